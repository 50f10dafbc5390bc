//! The one walk over the document, which lists the elements that declare something.

use super::graph::Graph;
use crate::base::error::Result;
use crate::dtd::Kind;
use crate::dtd::element::RowData;
use crate::store::token::Slice;
use crate::tree::Node;
use crate::tree::arena::{Id, NONE, ROOT};

/// An element that declares something, with the attributes that say what.
pub(super) struct Mark<'a> {
    pub node: Node<'a>,
    /// The place of the first mark that is not inside it.
    pub end: usize,
    /// How many nodes it holds.
    size: usize,
    pub has: Declarations<'a>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Declarations<'a> {
    pub itemscope: bool,
    pub itemprop: Option<&'a str>,
    pub itemref: Option<&'a str>,
    pub r#typeof: Option<&'a str>,
    pub property: Option<&'a str>,
    /// The value of `resource`, or else of `about`.
    pub resource: Option<&'a str>,
    pub vocab: Option<&'a str>,
    pub prefix: Option<&'a str>,
}

/// The marks in document order. Scripts and metadata are always among them. Elements that have only
/// an `id` are among them if some `itemref` may name one.
pub(super) fn find<'a>(graph: &mut Graph<'a>) -> Result<Vec<Mark<'a>>> {
    let marks = walk(graph, false)?;
    if marks.iter().any(|mark| mark.has.itemref.is_some()) { walk(graph, true) } else { Ok(marks) }
}

fn walk<'a>(graph: &mut Graph<'a>, wants_ids: bool) -> Result<Vec<Mark<'a>>> {
    let mut marks: Vec<Mark<'a>> = Vec::new();
    // Each open mark, with its place and the number of nodes before it.
    let mut open: Vec<(Id, usize, usize)> = Vec::new();
    let (document, mut id, mut count) = (graph.document, ROOT, 0);
    let (store, source) = (&document.store, document.original_text().as_bytes());
    loop {
        let mut data = &document.arena[id];
        let mut next = data.first_child;
        count += 1;
        if let Some(name) = data.label.name() {
            let (node, attributes) =
                (Node { document, id }, store.attributes(data.data.attributes()));
            let may_declare = wants_ids || attributes.iter().any(|it| may_declare(it.name, source));
            let (has, read) =
                if may_declare { declarations(node, wants_ids) } else { (None, attributes.len()) };
            graph.budget.spend(read)?;
            let is_listed = |row: &RowData| matches!(row.kind, Kind::Metadata | Kind::Script);
            if has.is_some() || store.names().row(name).is_some_and(is_listed) {
                graph.budget.spend(size_of::<Mark<'_>>())?;
                open.push((id, marks.len(), count));
                marks.push(Mark { node, end: 0, size: 0, has: has.unwrap_or_default() });
            }
            next = if node.is_template() { NONE } else { next };
        }
        while next == NONE {
            if let Some((_, index, before)) = open.pop_if(|open| open.0 == id) {
                (marks[index].end, marks[index].size) = (marks.len(), count - before);
            }
            next = data.next;
            if next == NONE {
                let Some(parent) = document.arena.get(data.parent) else { return Ok(marks) };
                (id, data) = (data.parent, parent);
            }
        }
        id = next;
    }
}

/// Rules out most attributes by the length and the first letter of the names that [`declarations`] reads.
#[inline]
fn may_declare(name: Slice, source: &[u8]) -> bool {
    let is_initial = |letter: &u8| matches!(letter, b'i' | b't' | b'p' | b'r' | b'a' | b'v');
    // A name that is not in the source was decoded or added.
    (5..=9).contains(&name.len()) && source.get(name.start as usize).is_none_or(is_initial)
}

/// What an element declares, if anything, and how much was read to find that out. The parser's
/// copies of an unclosed element share its attributes, so that can be more than the document holds.
fn declarations(element: Node<'_>, wants_ids: bool) -> (Option<Declarations<'_>>, usize) {
    let (mut has, mut is_mark, mut read) = (Declarations::default(), false, 0);
    for attribute in element.attributes() {
        read += 1;
        let value = || Some(attribute.value());
        match attribute.name() {
            "itemscope" => has.itemscope = true,
            "itemprop" => has.itemprop = value().filter(|names| !names.trim_ascii().is_empty()),
            "itemref" => has.itemref = value(),
            "typeof" => has.r#typeof = value(),
            "property" => has.property = value(),
            "resource" => has.resource = value(),
            "about" => has.resource = has.resource.or_else(value),
            "vocab" => has.vocab = value(),
            "prefix" => has.prefix = value(),
            "id" if wants_ids => {}
            "itemtype" | "itemid" => {}
            _ => continue,
        }
        (is_mark, read) = (true, read + attribute.value().len());
    }
    (is_mark.then_some(has), read)
}

impl Mark<'_> {
    /// The element's text on one line.
    pub fn text(&self, graph: &mut Graph<'_>) -> Result<String> {
        // Elements inside one another read the same nodes and blanks again.
        let source = self.node.span().map_or(0, |span| span.range().count());
        graph.budget.spend(8 * self.size + source / 8)?;
        if matches!(self.node.kind(), Some(Kind::Metadata | Kind::Script)) {
            return Ok(self.node.text().trim().to_owned());
        }
        Ok(self.node.text_line())
    }
}
