//! What is read from a node, in the same way in each language.

use indexmap::IndexMap;

use super::queries::{Search, selector};
use crate::base::error::{Error, ErrorKind, Result};
use crate::jobs::data;
use crate::jobs::records::{Cleanup, FieldDoubt, Fields, InField, Match, Record};
use crate::output::{Writer, chunks};
use crate::query::xpath::XPathFault;
use crate::tree::views::{Form, Table};
use crate::tree::{Document, Node, NodeId, NodeType};

/// A node's number in its document, which no edit changes. The root's is the lowest.
pub fn number_of(node: Node<'_>) -> u32 {
    node.id().0
}

/// The node of this number.
pub fn numbered(document: &Document, number: u32) -> Option<Node<'_>> {
    ((number as usize) < document.arena.len()).then(|| document.at(number))
}

pub fn type_name(node: Node<'_>) -> &'static str {
    match node.node_type() {
        NodeType::Document => "document",
        NodeType::Element => "element",
        NodeType::Text => "text",
        NodeType::Comment => "comment",
        NodeType::Doctype => "doctype",
        NodeType::Instruction => "instruction",
        _ => "code",
    }
}

/// Whether it is an element with one of these names, or any element if there are none.
pub fn is_named(node: Node<'_>, names: &[String]) -> bool {
    node.name().is_some_and(|own| names.is_empty() || names.iter().any(|it| it == own))
}

/// All the text in a node, or the own text of a comment or an instruction.
pub fn text_of(node: Node<'_>) -> String {
    let own = node.value().or_else(|| Some(node.as_instruction()?.data()));
    own.map_or_else(|| node.text(), str::to_owned)
}

/// A node as it was written, if its document is not edited and it was not implied.
pub fn as_written(node: Node<'_>) -> Option<&str> {
    let document = node.document();
    if node == document.root() { Some(document.original_text()) } else { node.source() }
}

/// `writer`, with front matter that has the document's title, and its file and URL if it has them.
pub fn with_front_matter(
    writer: Writer,
    document: &Document,
    [file, url]: [Option<&str>; 2],
) -> Writer {
    let title = chunks::title(document);
    let fields = [("title", title.as_deref()), ("file", file), ("url", url)];
    writer.front_matter(fields.into_iter().filter_map(|(name, it)| Some((name, it?))))
}

/// The page's URL, its data as JSON, the JSON of the items of some types, and the warnings.
pub type Declared = (Option<String>, String, Vec<String>, Vec<String>);

pub fn declared(page: &Document, url: Option<&str>, types: &[String]) -> Result<Declared> {
    let data = data::read(page, url)?;
    let warnings = data.warnings().iter().map(|warning| match warning.position() {
        Some(at) => format!("line {}: {warning}", at.line()),
        None => warning.to_string(),
    });
    let url = data.url().map(str::to_owned);
    Ok((url, data.json()?, data.json_of_types(types)?, warnings.collect()))
}

/// The prefix that an expression or a field uses without a namespace, if that is the error.
pub fn undeclared_prefix(error: &Error) -> Option<&str> {
    match error.typed::<InField>().map_or(error, |field| &field.error).typed()? {
        XPathFault::UndeclaredPrefix(prefix) => Some(prefix),
        _ => None,
    }
}

/// The records under `scope` that are whole, and the error if the document is cut short.
pub fn records(
    scope: Node<'_>,
    search: &Search,
    fields: &Fields,
    url: Option<&str>,
) -> Result<(Vec<Record>, Option<Error>)> {
    let matches: Vec<Match<'_>> = match search {
        Search::Css(text) => selector(text)?.select(scope).map(Into::into).collect(),
        Search::XPath(xpath) => {
            xpath.compiled()?.select(scope)?.into_iter().map(Into::into).collect()
        }
    };
    let document = Cleanup::new().location(url).apply(scope.document())?;
    let mut extractor = fields.extractor(&document);
    let whole = matches.into_iter().filter_map(|it| extractor.whole_record(it).transpose());
    let cut = document.check_whole().err().filter(|_| !document.is_whole(&scope.into()));
    Ok((whole.collect::<Result<_>>()?, cut))
}

/// The record whose fields start at `node`.
pub fn record(node: Node<'_>, fields: &Fields, url: Option<&str>) -> Result<Record> {
    fields.extractor(&Cleanup::new().location(url).apply(node.document())?).record(node)
}

/// The first doubt about each field.
pub fn first_doubts(records: &[Record]) -> impl Iterator<Item = &FieldDoubt> {
    let mut doubted = IndexMap::new();
    for doubt in records.iter().flat_map(Record::doubts) {
        doubted.entry(doubt.field()).or_insert(doubt);
    }
    doubted.into_values()
}

/// A record for each row of a table.
pub fn rows(table: Node<'_>) -> Result<Vec<Record>> {
    table.view::<Table>().ok_or_else(|| misuse("only a table has rows"))?.records()
}

/// The text of a table's cells. A cell that covers many places is read once.
pub struct CellTexts {
    pub texts: Vec<String>,
    /// For each place of each row, the number of its text.
    pub rows: Vec<Vec<Option<usize>>>,
}

pub fn grid(table: Node<'_>) -> Result<CellTexts> {
    let grid = table.view::<Table>().ok_or_else(|| misuse("only a table has a grid"))?.grid()?;
    let mut texts = IndexMap::new();
    let mut number = |cell: Node<'_>| {
        let entry = texts.entry(cell.id());
        let number = entry.index();
        entry.or_insert_with(|| cell.text_line());
        number
    };
    let rows = grid.rows().map(|row| row.map(|cell| cell.map(&mut number)).collect()).collect();
    Ok(CellTexts { rows, texts: texts.into_values().collect() })
}

/// The names and values that a browser would send for a form.
pub fn form_data(form: Node<'_>, submitter: Option<NodeId>) -> Result<Vec<(String, String)>> {
    let view = form.view::<Form>().ok_or_else(|| misuse("only a form has data"))?;
    let of_other = || misuse("the button is of another document");
    view.entries(submitter.map(|id| form.document().get(id).ok_or_else(of_other)).transpose()?)
}

fn misuse(message: &str) -> Error {
    Error::new(ErrorKind::Usage, message)
}
