//! How `dump` and `select` write a node.

use std::io::Write;

use pleach::{Format, Node, Writer};

use crate::Result;
use crate::batch::{Input, Output};
use crate::console::{self, Color, TextGuard};

/// The values of `--format`.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum FormatName {
    /// An outline for people to read
    Tree,
    /// One line of JSON, which names its file
    Json,
    /// The HTML standard's serialization
    Html,
    /// The format of the html5lib tree-construction suite
    Test,
}

impl FormatName {
    fn format(self) -> Format {
        match self {
            FormatName::Tree => Format::Tree,
            FormatName::Json => Format::Json,
            FormatName::Html => Format::Html,
            FormatName::Test => Format::Test,
        }
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct PrintOptions {
    /// How to write it [default: tree, or html for `select`]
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

    #[command(flatten)]
    color: Color,
}

impl PrintOptions {
    pub fn printer(&self, default: FormatName) -> Printer {
        let format = self.format.unwrap_or(default).format();
        let writer = Writer::new(format)
            .depth(self.depth.unwrap_or(usize::MAX))
            .spans(self.spans)
            .pretty(self.pretty)
            .color(self.color.is_on());
        Printer { format, writer, guard: TextGuard::new() }
    }
}

pub struct Printer {
    format: Format,
    writer: Writer,
    guard: TextGuard,
}

impl Printer {
    /// Among many documents, says which one follows. JSON says so on each line instead.
    pub fn heading(&self, input: &Input, output: &mut Output<'_>) -> Result<()> {
        if input.is_one_of_many() && self.format != Format::Json {
            writeln!(output, "==> {} <==", console::printable(input.name()))?;
        }
        Ok(())
    }

    /// Writes each node, and ends it with a newline unless it has one or wrote nothing.
    pub fn print<'a>(
        &self,
        nodes: impl IntoIterator<Item = Node<'a>>,
        input: &Input,
        output: &mut Output<'_>,
    ) -> Result<()> {
        let writer = input
            .origin()
            .fold(self.writer.clone(), |writer, (key, text)| writer.member(key, text));
        for node in nodes {
            // A tree escapes control characters itself, and has colours of its own.
            if self.format == Format::Tree {
                writer.write(node, &mut *output)?;
            } else {
                writer.write(node, self.guard.around(&mut *output))?;
            }
            output.end_line()?;
        }
        Ok(())
    }
}
