//! How `dump` and `select` write a node.

use std::io::Write;

use clap::builder::RangedU64ValueParser;
use pleach::__private::binding::chunk_json;
use pleach::__private::methods::*;
use pleach::chunks::Chunk;
use pleach::{Format, Node, Parser, Writer};

use crate::Result;
use crate::batch::{Input, Output};
use crate::console::{Color, TextGuard};

/// The values of `--format`.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum FormatName {
    /// An outline for people to read
    Tree,
    /// One line of JSON, which names its file
    #[value(alias = "jsonl")]
    Json,
    /// Plain JSON, with a member for each attribute and child, as xmltodict gives
    Object,
    /// The HTML standard's serialization
    Html,
    /// Well-formed XML
    Xml,
    /// The text that a reader sees
    Text,
    /// CommonMark, with GFM's tables
    #[value(alias = "md")]
    Markdown,
    /// The grid of each table
    Csv,
    /// The format of the html5lib tree-construction suite
    Test,
    /// SGML's element structure, as `onsgmls` writes it
    Esis,
    /// The bytes as they were read
    Source,
}

impl FormatName {
    pub fn format(self) -> Format {
        match self {
            FormatName::Tree => Format::Tree,
            FormatName::Json => Format::Json,
            FormatName::Object => Format::Object,
            FormatName::Html => Format::Html,
            FormatName::Xml => Format::Xml,
            FormatName::Text => Format::Text,
            FormatName::Markdown => Format::Markdown,
            FormatName::Csv => Format::Csv,
            FormatName::Esis => Format::Esis,
            FormatName::Test => Format::Test,
            FormatName::Source => Format::Source,
        }
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct PrintOptions {
    /// How to write it [default: tree; for `select`, html or xml as the document is]
    #[arg(short, long, ignore_case = true)]
    pub format: Option<FormatName>,

    /// Leave out what is more than this many levels down
    #[arg(long, value_name = "N")]
    depth: Option<usize>,

    /// Say where each node was written, in `tree` and `json`
    #[arg(long)]
    spans: bool,

    /// Break and indent lines where that changes no meaning
    #[arg(short, long)]
    pretty: bool,

    /// Leave hidden blocks, such as closed tabs, out of text, Markdown and CSV
    #[arg(long)]
    visible: bool,

    /// Keep images with a long `data:` URL in Markdown
    #[arg(long)]
    data_urls: bool,

    /// Put no apostrophe before a CSV cell that a spreadsheet would run as a formula
    #[arg(long)]
    no_formula_guard: bool,

    #[command(flatten)]
    color: Color,
}

impl PrintOptions {
    /// Has a parser keep what the format needs.
    pub fn configure(&self, parser: Parser) -> Parser {
        parser.keep_source(self.format == Some(FormatName::Source))
    }

    pub fn writer(&self, format: Format) -> Writer {
        Writer::new(format)
            .depth(self.depth.unwrap_or(usize::MAX))
            .spans(self.spans)
            .pretty(self.pretty)
            .visible(self.visible)
            .data_urls(self.data_urls)
            .formula_guard(!self.no_formula_guard)
            .color(self.color.is_on())
    }

    pub fn printer(&self, default: FormatName) -> Printer {
        let format = self.format.unwrap_or(default).format();
        let writer = self.writer(format);
        Printer { format, writer, guard: TextGuard::new(), needs_gap: false }
    }
}

/// The options for Markdown and text that `dump` and `article` share.
#[derive(clap::Args)]
#[command(next_help_heading = "Markdown and text")]
pub struct ProseOptions {
    /// Cut it into pieces of at most N characters, and write each as a line of JSON
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..))]
    pub chunks: Option<usize>,

    /// Write only the words of a link
    #[arg(long)]
    no_links: bool,

    /// Leave images out
    #[arg(long)]
    no_images: bool,

    /// Start with the title and the source, as YAML
    #[arg(long, conflicts_with = "chunks")]
    pub front_matter: bool,
}

impl ProseOptions {
    /// Whether any of them is given, so that the format must be Markdown or text.
    pub fn is_given(&self) -> bool {
        self.chunks.is_some() || self.no_links || self.no_images || self.front_matter
    }

    pub fn writer(&self, writer: Writer) -> Writer {
        writer.links(!self.no_links).images(!self.no_images)
    }
}

/// Writes each chunk as a line of JSON. `url` serves for an input that has none of its own.
pub fn write_chunks(
    chunks: &[Chunk],
    input: &Input,
    url: Option<&str>,
    output: &mut Output<'_>,
) -> Result<()> {
    let mut origin = input.object([]);
    origin.entry("url").or_insert(url.into());
    let guard = TextGuard::new();
    for chunk in chunks {
        let line = format!("{}\n", chunk_json(origin.clone(), chunk));
        guard.around(&mut *output).write_all(line.as_bytes())?;
    }
    Ok(())
}

pub struct Printer {
    format: Format,
    writer: Writer,
    guard: TextGuard,
    needs_gap: bool,
}

impl Printer {
    /// Among many documents, says which one follows. JSON says so on each line instead.
    pub fn heading(&self, input: &Input, output: &mut Output<'_>) -> Result<()> {
        match self.format {
            Format::Json | Format::Object => Ok(()),
            _ => input.write_heading(output),
        }
    }

    /// The same, with more options for its writer.
    pub fn with(&self, options: impl FnOnce(Writer) -> Writer) -> Printer {
        Printer { writer: options(self.writer.clone()), ..*self }
    }

    /// Sets each node apart from the last, in the formats in which two would run into one.
    pub fn with_gaps(self) -> Printer {
        Printer { needs_gap: matches!(self.format, Format::Markdown | Format::Csv), ..self }
    }

    /// Writes each node, and ends it with a newline unless it has one or wrote nothing.
    pub fn print<'a>(
        &self,
        nodes: impl IntoIterator<Item = Node<'a>>,
        input: &Input,
        output: &mut Output<'_>,
    ) -> Result<()> {
        let named = |writer: Writer, (key, value)| writer.member(key, value);
        let writer = input.members().fold(self.writer.clone(), named);
        for node in nodes {
            if self.needs_gap {
                output.leave_gap();
            }
            // A tree escapes control characters itself, and has colours of its own.
            if self.format == Format::Tree {
                writer.write(node, &mut *output)?;
            } else {
                writer.write(node, self.guard.around(&mut *output))?;
            }
            // A file's source must not gain a byte.
            if self.format != Format::Source || node.parent().is_some() || input.is_one_of_many() {
                output.end_line()?;
            }
        }
        Ok(())
    }
}
