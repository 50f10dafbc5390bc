//! How `select` prints one document's matches.

use std::borrow::Cow;
use std::cell::RefCell;
use std::io::{self, Write};

use pleach::__private::binding::{record_json, value_json};
use pleach::__private::methods::*;
use pleach::records::{Cleaned, Match, Query, Record, TableRows, Value};
use pleach::{Node, Syntax};
use serde_json::{Map, Value as Json};

use super::style::{Content, Shape, Style};
use crate::batch::{Input, Output};
use crate::print::FormatName;
use crate::unmatched::Unmatched;
use crate::{Result, console};

pub const SOURCE_COLUMNS: [&str; 2] = ["_file", "_url"];

/// Prints the matches of one document, which a stream gives in many parts.
pub struct Rows<'r, 'o> {
    style: &'r Style,
    query: &'r Query,
    unmatched: &'r Unmatched,
    input: &'r Input,
    output: &'r mut Output<'o>,
    csv: Option<csv::Writer<Line>>,
    tables: Option<TableRows>,
    count: usize,
    /// Whether the last match that was kept could be printed.
    has_printed: bool,
}

/// Holds a line of CSV until it is whole, so that a terminal's guard sees whole characters.
#[derive(Default)]
struct Line(RefCell<Vec<u8>>);

impl Write for Line {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.get_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl<'r, 'o> Rows<'r, 'o> {
    pub fn new(
        style: &'r Style,
        query: &'r Query,
        unmatched: &'r Unmatched,
        input: &'r Input,
        output: &'r mut Output<'o>,
    ) -> Self {
        Rows {
            style,
            query,
            unmatched,
            input,
            output,
            csv: None,
            tables: None,
            count: 0,
            has_printed: false,
        }
    }

    /// `matches` are those of the document as it was parsed.
    pub fn print(&mut self, document: &Cleaned<'_>, matches: &[Match<'_>]) -> Result<()> {
        let style = self.style;
        let is_printed = |found: &&Match<'_>| match (&style.shape, found.node()) {
            // A start tag is whole, whatever comes after it.
            (Shape::Columns { attributes, content: None }, Some(node)) => {
                !style.is_first_only || attributes.iter().any(|name| node.attribute(name).is_some())
            }
            (Shape::Count, Some(_)) => true,
            _ => document.is_whole(found),
        };
        let first;
        let mut matches = matches;
        if style.is_first_only {
            let all = matches.iter().filter(|found| document.get(found).is_some());
            first = Vec::from_iter(self.query.first_of(all.filter(is_printed)).cloned());
            matches = &first;
        }
        let kept = matches.iter().filter(is_printed);
        let mut kept = kept.filter_map(|found| Some((found, document.get(found)?))).peekable();
        if kept.peek().is_some() {
            self.unmatched.found_something();
            self.has_printed = true;
        }
        match &style.shape {
            Shape::Count => self.count += kept.count(),
            Shape::Records(fields) => {
                let mut extractor = fields.extractor(document);
                for (found, _) in kept {
                    let Some(record) = extractor.whole_record(found.clone())? else {
                        self.has_printed = false;
                        continue;
                    };
                    self.unmatched.found_record(self.input, &record, fields, found);
                    if self.csv.is_none() && !style.is_json() {
                        self.with_csv_line(self.header(fields.names()), Output::header)?;
                    }
                    self.print_record(&record)?;
                }
            }
            Shape::TableRows => kept
                .filter_map(|(_, found)| found.node())
                .try_for_each(|it| self.print_table(it))?,
            Shape::Columns { attributes, content } => {
                kept.try_for_each(|(_, found)| match found.node() {
                    Some(node) => self.print_columns(node, attributes, *content),
                    None if content.is_some() => self.print_value(found.into_value()),
                    None => Ok(()),
                })?
            }
            Shape::Whole(printers) => {
                while let Some((_, found)) = kept.next() {
                    let Some(first) = found.node() else {
                        self.print_value(found.into_value())?;
                        continue;
                    };
                    let rest =
                        std::iter::from_fn(|| kept.next_if(|it| it.1.node().is_some())?.1.node());
                    let is_xml = first.document().dtd().syntax() == Syntax::Xml;
                    self.output.found(1);
                    let nodes = std::iter::once(first).chain(rest);
                    printers[usize::from(is_xml)].print(nodes, self.input, self.output)?;
                }
            }
        }
        Ok(())
    }

    /// Whether it has printed all that is wanted of this document.
    pub fn is_done(&self) -> bool {
        self.style.is_first_only && self.has_printed
    }

    /// What is due once the whole document has been read.
    pub fn finish(&mut self) -> Result<()> {
        let count = self.count;
        self.output.found(count);
        match &self.style.shape {
            Shape::Count if self.style.is_json() => self.print_json([("count", count.into())]),
            Shape::Count if self.input.is_one_of_many() => {
                Ok(writeln!(self.output, "{}:{count}", console::printable(self.input.name()))?)
            }
            Shape::Count => Ok(writeln!(self.output, "{count}")?),
            Shape::Records(fields) if !self.style.is_json() && self.csv.is_none() => {
                self.with_csv_line(self.header(fields.names()), Output::header)
            }
            _ => Ok(()),
        }
    }

    /// Each table has a header of its own in CSV, and by default each row is a bare object.
    fn print_table(&mut self, table: Node<'_>) -> Result<()> {
        let tables = self.tables.get_or_insert_with(|| TableRows::new(self.style.writer.clone()));
        let records = tables.of(table)?;
        if let Some(first) = records.first().filter(|_| self.style.format == Some(FormatName::Csv))
        {
            self.output.leave_gap();
            let names = self.header(first.iter().map(|(name, _)| name));
            self.with_csv_line(names, Output::write_text)??;
        }
        for record in &records {
            if self.style.format.is_some() {
                self.print_record(record)?;
                continue;
            }
            let mut row = record_json(record);
            let source = SOURCE_COLUMNS.into_iter().zip(self.source());
            row.extend(source.map(|(name, text)| (name.into(), text.into())));
            self.output.found(1);
            self.output.write_text(&format!("{}\n", Json::from(row)))?;
        }
        Ok(())
    }

    fn print_record(&mut self, record: &Record) -> Result<()> {
        self.output.found(1);
        if self.style.is_json() {
            return self.print_json([("fields", record_json(record).into())]);
        }
        let values = record.values().iter();
        let cells =
            values.map(|value| value.as_str().map_or_else(|| value.to_string().into(), Cow::from));
        Ok(self.with_csv_line(cells.chain(self.source().map(Cow::from)), Output::write_text)??)
    }

    fn header<'n, N: Iterator<Item = &'n str>>(
        &self,
        names: N,
    ) -> impl Iterator<Item = Cow<'n, str>> + use<'n, N> {
        let count = if self.style.with_source { SOURCE_COLUMNS.len() } else { 0 };
        names.chain(SOURCE_COLUMNS.into_iter().take(count)).map(Cow::from)
    }

    /// The values of the [`SOURCE_COLUMNS`], if they are wanted.
    fn source(&self) -> impl Iterator<Item = &'r str> + use<'r> {
        let count = if self.style.with_source { SOURCE_COLUMNS.len() } else { 0 };
        [self.input.file(), self.input.url().unwrap_or_default()].into_iter().take(count)
    }

    fn with_csv_line<'c, T>(
        &mut self,
        cells: impl Iterator<Item = Cow<'c, str>>,
        print: impl FnOnce(&mut Output<'o>, &str) -> T,
    ) -> Result<T> {
        let csv = self.csv.get_or_insert_with(|| csv::Writer::from_writer(Line::default()));
        for cell in cells {
            csv.write_field(&*self.style.writer.csv_field(&cell)).map_err(io::Error::from)?;
        }
        csv.write_record(None::<&[u8]>).map_err(io::Error::from)?;
        csv.flush()?;
        let mut line = csv.get_ref().0.borrow_mut();
        let printed = print(self.output, str::from_utf8(&line).map_err(io::Error::other)?);
        line.clear();
        Ok(printed)
    }

    /// The attributes and then the content, unless the match has none of them.
    fn print_columns(
        &mut self,
        node: Node<'_>,
        attributes: &[String],
        content: Option<Content>,
    ) -> Result<()> {
        let values = attributes.iter().map(|name| node.attribute(name));
        let content = content.map(|content| self.style.content(node, content)).transpose()?;
        if content.is_none() && values.clone().all(|value| value.is_none()) {
            return Ok(());
        }
        self.output.found(1);
        if self.style.is_json() {
            let attributes: Map<_, _> =
                attributes.iter().cloned().zip(values.map(Json::from)).collect();
            let attributes = (!attributes.is_empty()).then(|| ("attributes", attributes.into()));
            let content = content.map(|(name, text)| (name, text.into()));
            return self.print_json(attributes.into_iter().chain(content));
        }
        let cells = values.map(|value| in_one_cell(value.unwrap_or_default()));
        for (place, cell) in cells.chain(content.map(|(_, text)| text.into())).enumerate() {
            if place > 0 {
                self.output.write_all(b"\t")?;
            }
            self.output.write_text(&cell)?;
        }
        Ok(self.output.write_all(b"\n")?)
    }

    /// What XPath finds that is not an element.
    fn print_value(&mut self, value: Value) -> Result<()> {
        self.output.found(1);
        if self.style.is_json() {
            return self.print_json([("value", value_json(&value))]);
        }
        let text = value.to_string();
        let line = if self.style.is_raw { text } else { text.replace(['\n', '\r'], " ") };
        Ok(self.output.write_text(&(line + "\n"))?)
    }

    fn print_json(
        &mut self,
        members: impl IntoIterator<Item = (&'static str, Json)>,
    ) -> Result<()> {
        let line = Json::from(self.input.object(members));
        Ok(self.output.write_text(&format!("{line}\n"))?)
    }
}

fn in_one_cell(value: &str) -> Cow<'_, str> {
    match memchr::memchr3(b'\t', b'\n', b'\r', value.as_bytes()) {
        Some(_) => value.replace(['\t', '\n', '\r'], " ").into(),
        None => value.into(),
    }
}
