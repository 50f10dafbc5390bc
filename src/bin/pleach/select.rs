//! `pleach select`

use std::collections::HashSet;
use std::io::Write;

use pleach::{Document, Error, Node, NodeId, Selector, Syntax};
use serde_json::{Map, Value};

use crate::batch::{Input, Inputs, Output};
use crate::console;
use crate::options::ParseOptions;
use crate::print::{FormatName, PrintOptions};
use crate::{Result, Status, wrong_usage};

#[derive(clap::Args)]
pub struct Select {
    /// A CSS selector, such as 'main a[href]' or 'dt:contains(Price) + dd'
    selector: String,

    /// Print each match's text, on one line
    #[arg(short, long)]
    text: bool,

    /// Print this attribute of each match that has it (repeatable, for columns)
    #[arg(short, long, value_name = "NAME")]
    attribute: Vec<String>,

    /// Print how many matches each document has
    #[arg(short, long, conflicts_with_all = ["text", "attribute"])]
    count: bool,

    /// Leave out the elements that match this, with all inside them (repeatable)
    #[arg(short, long, value_name = "SELECTOR")]
    remove_nodes: Vec<String>,

    /// Make URLs absolute, as if the document had come from this one
    #[arg(short, long, value_name = "URL")]
    base: Option<String>,

    /// Make URLs absolute by the document's `<base>` and, in a WARC file, its own URL
    #[arg(short = 'B', long)]
    detect_base: bool,

    #[command(flatten)]
    print: PrintOptions,

    #[command(flatten)]
    inputs: Inputs,

    #[command(flatten)]
    options: ParseOptions,
}

impl Select {
    pub fn run(&self) -> Result<Status> {
        self.check_usage()?;
        let selector = compile(&self.selector)?;
        let unwanted: Vec<Selector> =
            self.remove_nodes.iter().map(|text| compile(text)).collect::<Result<_>>()?;
        let [for_html, for_xml] = [FormatName::Html, FormatName::Xml]
            .map(|default| self.print.printer(default).with_gaps());
        let tally = self.inputs.run(&self.options, std::convert::identity, |input, output| {
            let mut document = input.parse(output)?;
            input.warn_of_omissions(&document, output);
            let found = find(&mut document, &selector, &unwanted)?;
            if self.detect_base || self.base.is_some() {
                let own = input.url().filter(|_| self.detect_base);
                document.resolve_urls(own.or(self.base.as_deref()))?;
            }
            let mut matches = found.iter().filter_map(|&id| document.get(id));
            if self.count {
                self.print_count(found.len(), input, output)
            } else if self.has_columns() {
                matches.try_for_each(|node| self.print_row(node, input, output))
            } else {
                output.found(found.len());
                let is_xml = document.dtd().syntax() == Syntax::Xml;
                let printer = if is_xml { &for_xml } else { &for_html };
                printer.print(matches, input, output)
            }
        })?;
        Ok(tally.status(if tally.found == 0 { Status::Negative } else { Status::Success }))
    }

    fn has_columns(&self) -> bool {
        self.text || !self.attribute.is_empty()
    }

    fn is_json(&self) -> bool {
        self.print.format == Some(FormatName::Json)
    }

    /// What would fail on every document fails here, once.
    fn check_usage(&self) -> Result<()> {
        if (self.count || self.has_columns()) && self.print.format.is_some() && !self.is_json() {
            return Err(wrong_usage("--text, --attribute and --count take no --format but json"));
        }
        let base = pleach::parse("")?.base_url(self.base.as_deref());
        base.map(drop).map_err(|error| error.in_file("--base"))
    }

    fn print_count(&self, count: usize, input: &Input, output: &mut Output<'_>) -> Result<()> {
        output.found(count);
        if self.is_json() {
            print_json([("count", count.into())], input, output)
        } else if input.is_one_of_many() {
            Ok(writeln!(output, "{}:{count}", console::printable(input.name()))?)
        } else {
            Ok(writeln!(output, "{count}")?)
        }
    }

    /// The attributes and then the text, unless the match has none of them.
    fn print_row(&self, node: Node<'_>, input: &Input, output: &mut Output<'_>) -> Result<()> {
        let values = self.attribute.iter().map(|name| node.attribute(name));
        let text = self.text.then(|| node.text_line());
        if text.is_none() && values.clone().all(|value| value.is_none()) {
            return Ok(());
        }
        output.found(1);
        if self.is_json() {
            let attributes: Map<_, _> =
                self.attribute.iter().cloned().zip(values.map(Value::from)).collect();
            let attributes = (!attributes.is_empty()).then(|| ("attributes", attributes.into()));
            let text = text.map(|text| ("text", text.into()));
            return print_json(attributes.into_iter().chain(text), input, output);
        }
        let values = values.map(|value| value.unwrap_or_default().replace(['\t', '\n', '\r'], " "));
        let line = values.chain(text).collect::<Vec<_>>().join("\t") + "\n";
        Ok(output.write_text(&line)?)
    }
}

/// The error quotes the selector, since there may be several.
fn compile(text: &str) -> Result<Selector> {
    Selector::new(text).map_err(|error| {
        let place = match error.position() {
            Some(at) if at.line() > 1 => format!(", line {}, column {}", at.line(), at.column()),
            Some(at) => format!(", column {}", at.column()),
            None => String::new(),
        };
        Error::new(error.kind(), format!("selector `{text}`{place}: {}", error.message()))
    })
}

/// Every selector sees the document as it was parsed: a removal moves no `:nth-child`.
fn find(document: &mut Document, wanted: &Selector, unwanted: &[Selector]) -> Result<Vec<NodeId>> {
    let ids = |selector: &Selector| selector.select(document.root()).map(Node::id);
    let found: Vec<NodeId> = ids(wanted).collect();
    let removed: Vec<NodeId> = unwanted.iter().flat_map(ids).collect();
    if removed.is_empty() {
        return Ok(found);
    }
    removed.into_iter().try_for_each(|id| document.remove(id))?;
    let found: HashSet<NodeId> = found.into_iter().collect();
    Ok(document.root().descendants().map(Node::id).filter(|id| found.contains(id)).collect())
}

fn print_json(
    members: impl IntoIterator<Item = (&'static str, Value)>,
    input: &Input,
    output: &mut Output<'_>,
) -> Result<()> {
    let members = input.origin().map(|(name, text)| (name, text.into())).chain(members);
    let line = members.map(|(name, value)| (name.to_owned(), value)).collect::<Value>();
    Ok(output.write_text(&format!("{line}\n"))?)
}
