//! `pleach article`

use std::path::PathBuf;

use clap::ValueHint;
use pleach::clean::Policy;
use pleach::layers::article::{self, Article, Extractor};
use pleach::{Document, Format, Limit, Node, Parser, Selector, Writer};
use serde_json::Value;

use crate::batch::{Input, Inputs, Output};
use crate::options::{ParseOptions, check_base};
use crate::print::{ProseOptions, write_chunks};
use crate::unmatched::quote;
use crate::{Result, Status, wrong_usage};

#[derive(clap::Args)]
pub struct ArticleCommand {
    /// How to write it
    #[arg(short, long, ignore_case = true, default_value = "json")]
    format: Layout,

    /// What the `text` field of JSON holds [default: text, or markdown with --chunks]
    #[arg(long, ignore_case = true)]
    content: Option<Content>,

    /// Keep the page's own HTML, with its event handlers and `javascript:` links
    #[arg(long)]
    no_clean: bool,

    /// Add the hints of this file to the built-in ones; may be repeated
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    hints: Vec<PathBuf>,

    /// Leave out the elements that match this CSS selector, with all inside them (repeatable)
    #[arg(short, long, value_name = "SELECTOR")]
    remove_nodes: Vec<String>,

    /// Make URLs absolute, as if the document had come from this one
    #[arg(short, long, value_name = "URL")]
    base: Option<String>,

    /// Make URLs absolute by the document's `<base>`, and by its URL in a crawl or else its canonical one
    #[arg(short = 'B', long)]
    detect_base: bool,

    #[command(flatten)]
    prose: ProseOptions,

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
    /// The headline and the content, as text
    Text,
    /// The headline and the content, as Markdown
    #[value(alias = "md")]
    Markdown,
    /// The content alone, as HTML that is safe to show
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
        check_base(self.base.as_deref())?;
        let selector = |text: &String| Selector::new(text).map_err(|e| quote("selector", text, &e));
        let unwanted = self.remove_nodes.iter().map(selector).collect::<Result<Vec<_>>>()?;
        // The parser refuses a page with too many nodes before it has built them all.
        let configure = |parser: Parser| match self.options.sets(Limit::Nodes) {
            true => parser,
            false => parser.limit(Limit::Nodes, article::MAX_NODES),
        };
        let extractor = extractor.max_nodes(u64::MAX);
        let tally = self.inputs.run(&self.options, configure, |input, output| {
            let mut document = input.parse(output)?;
            input.warn_of_omissions(&document, output);
            remove(&mut document, &unwanted)?;
            if self.detect_base || self.base.is_some() {
                let own = self.detect_base.then(|| input.base_url(output)).flatten();
                article::resolve_urls(&mut document, own.or(self.base.as_deref()))?;
            }
            let url = input.url().or(self.base.as_deref());
            self.print(&extractor.try_extract(&document, url)?, content, input, output)
        })?;
        Ok(tally.status(Status::Success))
    }

    fn print(
        &self,
        article: &Article<'_>,
        content: Content,
        input: &Input,
        output: &mut Output<'_>,
    ) -> Result<()> {
        let format = if content == Content::Text { Format::Text } else { Format::Markdown };
        let mut writer = self.prose.writer(Writer::new(format));
        if let Some(most) = self.prose.chunks {
            let url = self.base.as_deref().or(article.canonical());
            return write_chunks(&article.chunks(writer, most)?, input, url, output);
        }
        if self.prose.front_matter {
            let known = article.metadata().filter_map(|(name, value)| Some((name, value?)));
            writer = writer.front_matter(known.chain(input.origin()));
        }
        if self.format != Layout::Json {
            writer = writer.headline(article.title().unwrap_or_default());
        }
        let text = match content {
            Content::Html if self.no_clean => article.raw_html(),
            Content::Html => article.cleaned_html(&Policy::default())?,
            _ => article.render(writer)?,
        };
        let text = match self.format {
            Layout::Json => json(article, text, input),
            _ => input.write_heading(output).map(|()| text)?,
        };
        output.write_text(&text)?;
        Ok(output.end_line()?)
    }

    fn content(&self) -> Result<Content> {
        let of_format = match self.format {
            Layout::Json => None,
            Layout::Text => Some(Content::Text),
            Layout::Markdown => Some(Content::Markdown),
            Layout::Html => Some(Content::Html),
        };
        let usual = if self.prose.chunks.is_some() { Content::Markdown } else { Content::Text };
        let content = of_format.or(self.content).unwrap_or(usual);
        Err(wrong_usage(if self.content.is_some_and(|given| given != content) {
            "--content is for JSON; with another --format, leave it out"
        } else if content == Content::Html && self.prose.is_given() {
            "--chunks, --no-links, --no-images and --front-matter are for Markdown and text"
        } else if self.prose.front_matter && of_format.is_none() {
            "--front-matter needs --format markdown or text; JSON has those fields already"
        } else if self.no_clean && content != Content::Html {
            "--no-clean is for HTML; add --format html or --content html"
        } else {
            return Ok(content);
        }))
    }
}

fn remove(document: &mut Document, unwanted: &[Selector]) -> Result<()> {
    let found = unwanted.iter().flat_map(|selector| selector.select(document.root()));
    Vec::from_iter(found.map(Node::id)).into_iter().try_for_each(|node| document.remove(node))
}

fn json(article: &Article<'_>, text: String, input: &Input) -> String {
    let metadata = article.metadata().map(|(key, value)| (key, value.into()));
    Value::from(input.object(metadata.chain([("text", text.into())]))).to_string()
}
