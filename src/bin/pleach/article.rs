//! `pleach article`

use std::io::Write;
use std::path::PathBuf;

use clap::ValueHint;
use pleach::layers::article::{Article, Extractor};
use serde_json::{Map, Value};

use crate::batch::{Input, Inputs, Output};
use crate::console::{self, TextGuard};
use crate::options::ParseOptions;
use crate::{Result, Status, wrong_usage};

#[derive(clap::Args)]
pub struct ArticleCommand {
    /// How to write it
    #[arg(short, long, ignore_case = true, default_value = "json")]
    format: Layout,

    /// What the `text` field of JSON holds [default: text]
    #[arg(long, ignore_case = true)]
    content: Option<Content>,

    /// Add the hints of this file to the built-in ones; may be repeated
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    hints: Vec<PathBuf>,

    /// Make URLs absolute, as if the document had come from this one
    #[arg(short, long, value_name = "URL")]
    base: Option<String>,

    /// Make URLs absolute by the document's `<base>` and, in a WARC file, its own URL
    #[arg(short = 'B', long)]
    detect_base: bool,

    #[command(flatten)]
    inputs: Inputs,

    #[command(flatten)]
    options: ParseOptions,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Layout {
    /// One line of JSON for each page, with its title, author and date
    #[value(alias = "jsonl")]
    Json,
    /// The content alone, as text
    Text,
    /// The content alone, as Markdown
    #[value(alias = "md")]
    Markdown,
    /// The content alone, as HTML
    Html,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Content {
    Text,
    #[value(alias = "md")]
    Markdown,
    Html,
}

impl ArticleCommand {
    pub fn run(&self) -> Result<Status> {
        let content = self.content()?;
        let extractor = self
            .hints
            .iter()
            .try_fold(Extractor::new(), |so_far, file| so_far.extend_toml_file(file))?;
        pleach::parse("")?
            .base_url(self.base.as_deref())
            .map_err(|error| error.in_file("--base"))?;
        let guard = TextGuard::new();
        let tally = self.inputs.run(&self.options, std::convert::identity, |input, output| {
            let mut document = input.parse(output)?;
            input.warn_of_omissions(&document, output);
            if self.detect_base || self.base.is_some() {
                let own = self.detect_base.then(|| input.base_url(output)).flatten();
                document.resolve_urls(own.or(self.base.as_deref()))?;
            }
            let article = extractor.extract(&document, input.url().or(self.base.as_deref()));
            let text = match content {
                Content::Text => article.text(),
                Content::Markdown => article.markdown()?,
                Content::Html => article.html(),
            };
            let text = match self.format {
                Layout::Json => json(&article, text, input),
                _ => heading(input, output).map(|()| text)?,
            };
            guard.around(&mut *output).write_all(text.as_bytes())?;
            Ok(output.end_line()?)
        })?;
        Ok(tally.status(Status::Success))
    }

    fn content(&self) -> Result<Content> {
        let of_format = match self.format {
            Layout::Json => return Ok(self.content.unwrap_or(Content::Text)),
            Layout::Text => Content::Text,
            Layout::Markdown => Content::Markdown,
            Layout::Html => Content::Html,
        };
        if self.content.is_some_and(|content| content != of_format) {
            return Err(wrong_usage("--content is for JSON; with another --format, leave it out"));
        }
        Ok(of_format)
    }
}

fn heading(input: &Input, output: &mut Output<'_>) -> Result<()> {
    if input.is_one_of_many() {
        writeln!(output, "==> {} <==", console::printable(input.name()))?;
    }
    Ok(())
}

fn json(article: &Article<'_>, text: String, input: &Input) -> String {
    let metadata = article.metadata().map(|(key, value)| (key, value.into()));
    let fields = input.members().chain(metadata);
    let mut fields: Map<_, _> = fields.map(|(key, value)| (key.to_owned(), value)).collect();
    fields.insert("text".to_owned(), text.into());
    Value::Object(fields).to_string()
}
