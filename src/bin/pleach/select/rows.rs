//! How `select` prints one document's matches.

use std::borrow::Cow;
use std::cell::RefCell;
use std::io::{self, Write};

use pleach::records::{Cleaned, Fields, Match, Record, Value};
use pleach::{Format, Node, Syntax, Writer};
use serde_json::{Map, Value as Json};

use super::Select;
use crate::batch::{Input, Output};
use crate::print::{FormatName, Printer};
use crate::unmatched::Unmatched;
use crate::{Result, console, wrong_usage};

const SOURCE_COLUMNS: [&str; 2] = ["_file", "_url"];

/// What the flags ask to have printed for each match.
pub struct Style {
    shape: Shape,
    format: Option<FormatName>,
    writer: Writer,
    is_raw: bool,
}

enum Shape {
    Count,
    Records {
        fields: Box<Fields>,
        with_source: bool,
    },
    Columns {
        attributes: Vec<String>,
        content: Option<Content>,
    },
    /// For HTML and SGML, and for XML.
    Whole(Box<[Printer; 2]>),
}

#[derive(Clone, Copy)]
enum Content {
    Text,
    Raw,
    Inner,
}

impl Style {
    pub fn new(command: &Select, fields: Fields) -> Result<Style> {
        let Select { print, attribute, with_source, .. } = command;
        let asked = [
            (command.inner, Content::Inner),
            (command.raw, Content::Raw),
            (command.text, Content::Text),
        ];
        let content = asked.into_iter().find_map(|(is_asked, content)| is_asked.then_some(content));
        if let Some(name) =
            fields.names().find(|name| *with_source && SOURCE_COLUMNS.contains(name))
        {
            return Err(wrong_usage(format!("--with-source adds a column `{name}` of its own")));
        }
        let shape = if command.count {
            Shape::Count
        } else if !command.field.is_empty() {
            let fields = Box::new(fields.writers(|format| print.writer(format)));
            Shape::Records { fields, with_source: *with_source }
        } else if content.is_some() || !attribute.is_empty() {
            Shape::Columns { attributes: attribute.clone(), content }
        } else {
            let defaults = [FormatName::Html, FormatName::Xml];
            Shape::Whole(Box::new(defaults.map(|default| print.printer(default).with_gaps())))
        };
        Ok(Style {
            shape,
            format: print.format,
            writer: print.writer(Format::Text),
            is_raw: command.raw,
        })
    }

    pub fn fields(&self) -> Option<&Fields> {
        match &self.shape {
            Shape::Records { fields, .. } => Some(fields),
            _ => None,
        }
    }

    pub fn reads_only_tags(&self) -> bool {
        matches!(self.shape, Shape::Count | Shape::Columns { content: None, .. })
    }

    fn is_json(&self) -> bool {
        self.format == Some(FormatName::Json)
    }

    /// The content, and its name in JSON.
    fn content(&self, node: Node<'_>, content: Content) -> Result<(&'static str, String)> {
        let is_xml = match self.format {
            Some(FormatName::Html) => false,
            format => {
                format == Some(FormatName::Xml) || node.document().dtd().syntax() == Syntax::Xml
            }
        };
        Ok(match content {
            Content::Text => ("text", self.writer.line(node)),
            Content::Raw => ("text", node.text()),
            Content::Inner if is_xml => ("inner", node.inner_xml()?),
            Content::Inner => ("inner", node.inner_html()),
        })
    }
}

/// Prints the matches of one document, which a stream gives in many parts.
pub struct Rows<'r, 'o> {
    style: &'r Style,
    unmatched: &'r Unmatched,
    input: &'r Input,
    output: &'r mut Output<'o>,
    csv: Option<csv::Writer<Line>>,
    count: usize,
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
        unmatched: &'r Unmatched,
        input: &'r Input,
        output: &'r mut Output<'o>,
    ) -> Self {
        Rows { style, unmatched, input, output, csv: None, count: 0 }
    }

    /// `matches` are those of the document as it was parsed.
    pub fn print(&mut self, document: &Cleaned<'_>, matches: &[Match<'_>]) -> Result<()> {
        let mut kept =
            matches.iter().filter_map(|found| Some((found, document.get(found)?))).peekable();
        if kept.peek().is_some() {
            self.unmatched.found_something();
        }
        match &self.style.shape {
            Shape::Count => self.count += kept.count(),
            Shape::Records { fields, with_source } => {
                let mut extractor = fields.extractor(document);
                for (found, _) in kept {
                    let record = extractor.record(found.clone())?;
                    self.unmatched.found_record(&record, fields, found);
                    self.print_record(&record, fields, *with_source)?;
                }
            }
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
            Shape::Records { fields, with_source } if !self.style.is_json() => {
                self.start_csv(fields, *with_source)
            }
            _ => Ok(()),
        }
    }

    fn print_record(&mut self, record: &Record, fields: &Fields, with_source: bool) -> Result<()> {
        self.output.found(1);
        if self.style.is_json() {
            let fields: Map<_, _> =
                record.iter().map(|(name, value)| (name.into(), json(value))).collect();
            return self.print_json([("fields", fields.into())]);
        }
        self.start_csv(fields, with_source)?;
        let values = record.values().iter();
        let cells =
            values.map(|value| value.as_str().map_or_else(|| value.to_string().into(), Cow::from));
        let input = self.input;
        let source = with_source.then(|| input.origin().map(|(_, text)| text).chain([""]).take(2));
        self.with_csv_line(
            cells.chain(source.into_iter().flatten().map(Cow::from)),
            Output::write_text,
        )?
        .map_err(Into::into)
    }

    fn start_csv(&mut self, fields: &Fields, with_source: bool) -> Result<()> {
        if self.csv.is_some() {
            return Ok(());
        }
        let names = fields.names().chain(SOURCE_COLUMNS.into_iter().filter(|_| with_source));
        self.with_csv_line(names.map(Cow::from), Output::header)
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
            return self.print_json([("value", json(&value))]);
        }
        let text = value.to_string();
        let line = if self.style.is_raw { text } else { text.replace(['\n', '\r'], " ") };
        Ok(self.output.write_text(&(line + "\n"))?)
    }

    fn print_json(
        &mut self,
        members: impl IntoIterator<Item = (&'static str, Json)>,
    ) -> Result<()> {
        let members = self.input.members().chain(members);
        let line = members.map(|(name, value)| (name.to_owned(), value)).collect::<Json>();
        Ok(self.output.write_text(&format!("{line}\n"))?)
    }
}

fn in_one_cell(value: &str) -> Cow<'_, str> {
    match memchr::memchr3(b'\t', b'\n', b'\r', value.as_bytes()) {
        Some(_) => value.replace(['\t', '\n', '\r'], " ").into(),
        None => value.into(),
    }
}

/// A whole number has no decimal point. JSON has no NaN and no infinity, so those are `null`.
fn json(value: &Value) -> Json {
    match *value {
        Value::Text(ref text) => text.as_str().into(),
        Value::Number(number) if number.fract() == 0.0 && number.abs() < 1e18 => {
            (number as i64).into()
        }
        Value::Number(number) => number.into(),
        Value::Boolean(boolean) => boolean.into(),
        Value::List(ref items) => items.iter().map(json).collect(),
        _ => Json::Null,
    }
}
