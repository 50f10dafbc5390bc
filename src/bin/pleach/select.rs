//! `pleach select`

mod rows;
mod style;

use pleach::__private::methods::*;
use pleach::records::{Cleanup, Fields, Match, Query, Trees};
use pleach::{Document, Selector, stream, xpath};

use self::rows::Rows;
use self::style::{Content, Shape, Style};
use crate::batch::{Input, Inputs, Output};
use crate::options::{ParseOptions, check_base, pair};
use crate::print::{FormatName, PrintOptions};
use crate::unmatched::{
    Hint, Unmatched, explain, quote, warn_of_matches_in_code, with_likely_flag, with_namespace_flag,
};
use crate::{Result, Status, console, wrong_usage};

#[derive(clap::Args)]
pub struct Select {
    /// A CSS selector, such as 'main a[href]' or 'dt:contains(Price) + dd'; with -x, XPath
    selector: String,

    /// The selector and all fields are XPath expressions
    #[arg(short = 'x', long)]
    xpath: bool,

    /// Give an XPath prefix its namespace (repeatable)
    #[arg(long, value_name = "PREFIX=URI", requires = "xpath", value_parser = pair)]
    namespace: Vec<(String, String)>,

    /// Make each match a record with this field, such as 'url=a@href' or 'tags[]=.tag' (repeatable)
    #[arg(long, value_name = "NAME=SELECTOR", value_parser = pair, group = "records")]
    #[arg(conflicts_with_all = ["text", "raw", "inner", "attribute", "count"])]
    field: Vec<(String, String)>,

    /// Print each row of each table that matches, as JSON whose keys are the table's header
    #[arg(long, group = "records")]
    #[arg(conflicts_with_all = ["text", "raw", "inner", "attribute", "count"])]
    rows: bool,

    /// Add the columns `_file` and `_url` to each record or row
    #[arg(long, requires = "records")]
    with_source: bool,

    /// Print only the first match of each document
    #[arg(long)]
    first: bool,

    /// Print each match's text, on one line
    #[arg(short, long)]
    text: bool,

    /// Print each match's text as it stands, with all its blanks
    #[arg(long)]
    raw: bool,

    /// Print the markup inside each match
    #[arg(long, conflicts_with_all = ["text", "raw"])]
    inner: bool,

    /// Print this attribute of each match that has it (repeatable, for columns)
    #[arg(short, long, value_name = "NAME")]
    attribute: Vec<String>,

    /// Print how many matches each document has
    #[arg(short, long, conflicts_with_all = ["text", "raw", "inner", "attribute"])]
    count: bool,

    /// Leave out the elements that match this CSS selector, with all inside them (repeatable)
    #[arg(short, long, value_name = "SELECTOR")]
    remove_nodes: Vec<String>,

    /// Make URLs absolute, as if the document had come from this one
    #[arg(short, long, value_name = "URL")]
    base: Option<String>,

    /// Make URLs absolute by the document's `<base>` and, in a file that holds pages, its own URL
    #[arg(short = 'B', long)]
    detect_base: bool,

    /// Read documents of any size, and hold only one match at a time
    #[arg(long)]
    stream: bool,

    #[command(flatten)]
    print: PrintOptions,

    #[command(flatten)]
    inputs: Inputs,

    #[command(flatten)]
    options: ParseOptions,
}

/// The command, with all its selectors compiled.
struct Search<'a> {
    command: &'a Select,
    query: Query,
    cleanup: Cleanup,
    style: Style,
    unmatched: Unmatched,
}

impl Select {
    pub fn run(&self) -> Result<Status> {
        let search = self.compile()?;
        let tally = if self.stream {
            search.query.check_streamable(&search.cleanup)?;
            search.style.fields().map_or(Ok(()), Fields::check_inside)?;
            let job = |input: &_, reader, output: &mut Output<'_>| {
                search.in_stream(input, reader, output)
            };
            self.inputs.run_streamed(&self.options, job)?
        } else {
            let job = |input: &mut _, output: &mut Output<'_>| search.in_tree(input, output);
            self.inputs.run(&self.options, |parser| self.print.configure(parser), job)?
        };
        if !self.inputs.quiet {
            search
                .unmatched
                .warnings(&search.query, search.style.fields())
                .for_each(console::warning);
        }
        Ok(tally.status(if tally.found == 0 { Status::Negative } else { Status::Success }))
    }

    /// What would fail on every document fails here, once.
    fn compile(&self) -> Result<Search<'_>> {
        check_base(self.base.as_deref())?;
        let names = self.namespace.iter();
        let options =
            names.fold(xpath::Options::new(), |all, (prefix, uri)| all.namespace(prefix, uri));
        let query = match self.xpath {
            true => Query::xpath(&self.selector, &options),
            false => Query::css(&self.selector),
        };
        let query = query.map_err(|error| match quote("selector", &self.selector, &error) {
            error if self.xpath => error,
            error => with_likely_flag(error, &self.selector),
        })?;
        let cleanup = self.remove_nodes.iter().try_fold(Cleanup::new(), |all, text| {
            Selector::new(text)
                .map(|each| all.remove(each))
                .map_err(|e| quote("selector", text, &e))
        })?;
        let fields = self.field.iter().try_fold(Fields::new(), |all, (name, text)| {
            let fields = match self.xpath {
                true => options.compile(text).and_then(|each| all.xpath(name, each)),
                false => all.css(name, text),
            };
            fields.map_err(|error| quote(&format!("field `{name}`, selector"), text, &error))
        })?;
        let unmatched = Unmatched::new(self.field.len());
        Ok(Search { command: self, query, cleanup, style: self.style(fields)?, unmatched })
    }

    fn style(&self, fields: Fields) -> Result<Style> {
        use FormatName::{Csv, Html, Json, Source, Xml};

        let has_columns = self.text || self.raw || !self.attribute.is_empty();
        match self.print.format {
            None | Some(Json) => {}
            Some(Source) if self.stream => {
                return Err(wrong_usage("--stream takes no --format source"));
            }
            Some(Csv) if !self.field.is_empty() || self.rows => {}
            Some(Html | Xml) if self.inner => {}
            _ if !self.field.is_empty() => {
                return Err(wrong_usage("--field takes no --format but csv and json"));
            }
            _ if self.rows => return Err(wrong_usage("--rows takes no --format but csv and json")),
            _ if self.inner => {
                return Err(wrong_usage("--inner takes no --format but html, xml and json"));
            }
            _ if self.count || has_columns => {
                return Err(wrong_usage(
                    "--text, --attribute and --count take no --format but json, nor does --raw",
                ));
            }
            _ => {}
        }
        let (shape, print) = (self.shape(fields)?, &self.print);
        Ok(Style {
            shape,
            format: print.format,
            writer: print.writer(pleach::Format::Text),
            is_raw: self.raw,
            with_source: self.with_source,
            is_first_only: self.first,
        })
    }

    fn shape(&self, fields: Fields) -> Result<Shape> {
        let Select { print, attribute, .. } = self;
        let asked =
            [(self.inner, Content::Inner), (self.raw, Content::Raw), (self.text, Content::Text)];
        let content = asked.into_iter().find_map(|(is_asked, content)| is_asked.then_some(content));
        let is_taken = |name: &&str| self.with_source && rows::SOURCE_COLUMNS.contains(name);
        if let Some(name) = fields.names().find(is_taken) {
            return Err(wrong_usage(format!("--with-source adds a column `{name}` of its own")));
        }
        Ok(if self.count {
            Shape::Count
        } else if self.rows {
            Shape::TableRows
        } else if !self.field.is_empty() {
            Shape::Records(Box::new(fields.writers(|format| print.writer(format))))
        } else if content.is_some() || !attribute.is_empty() {
            Shape::Columns { attributes: attribute.clone(), content }
        } else {
            let defaults = [FormatName::Html, FormatName::Xml];
            Shape::Whole(Box::new(defaults.map(|default| print.printer(default).with_gaps())))
        })
    }
}

impl Search<'_> {
    fn in_tree(&self, input: &mut Input, output: &mut Output<'_>) -> Result<()> {
        let document = input.parse(output)?;
        input.warn_of_omissions(&document, output);
        let matches = self.query.find(&document).map_err(|error| explain(&self.query, error))?;
        self.warn_of_code(&document, input, output);
        if matches.is_empty() {
            self.unmatched.found_nothing(input, || Hint::of(&self.query, &document));
        }
        let cleaned = self.cleanup(input, output).apply(&document)?;
        let mut rows = Rows::new(&self.style, &self.query, &self.unmatched, input, output);
        rows.print(&cleaned, &matches).map_err(with_namespace_flag)?;
        if let Some(fields) = self.style.fields() {
            self.unmatched.found_records(fields, &self.query, &matches);
        }
        rows.finish()?;
        if rows.is_done() { Ok(()) } else { cleaned.check_whole() }
    }

    fn warn_of_code(&self, document: &Document, input: &Input, output: &mut Output<'_>) {
        let places = pleach::template::written_in_code(document, |root| {
            let matches = self.query.find(root.document()).unwrap_or_default();
            matches.iter().filter_map(Match::node).collect()
        });
        warn_of_matches_in_code(Some(&self.query), &places, input, output);
    }

    fn in_stream(
        &self,
        input: &Input,
        reader: stream::Reader<impl std::io::Read>,
        output: &mut Output<'_>,
    ) -> Result<()> {
        let trees = Trees::new(reader, &self.query, self.cleanup(input, output))?;
        let trees = self.style.fields().into_iter().fold(trees, Trees::for_fields);
        let mut trees =
            trees.tags_only(self.style.reads_only_tags()).first_only(self.command.first);
        let mut rows = Rows::new(&self.style, &self.query, &self.unmatched, input, output);
        let mut print_all = || {
            while !rows.is_done()
                && let Some(tree) =
                    trees.next_tree().map_err(|error| explain(&self.query, error))?
            {
                rows.print(tree.document(), tree.matches()).map_err(with_namespace_flag)?;
            }
            Ok(())
        };
        let printed = print_all();
        // A tree that is cut short has its count and its header too.
        let is_finished = printed.as_ref().err().is_none_or(pleach::__private::is_cut_short);
        let printed = if is_finished { rows.finish().and(printed) } else { printed };
        drop(rows);
        self.unmatched.found_nothing(input, || trees.in_other_case().map(Hint::OtherCase));
        input.warn_of_encoding(trees.encoding(), output);
        for notice in trees.notices() {
            input.warn_of(notice.diagnostic(), notice.position(), notice.count() - 1, output);
        }
        printed
    }

    fn cleanup(&self, input: &Input, output: &mut Output<'_>) -> Cleanup {
        let Select { base, detect_base, .. } = self.command;
        let own = if *detect_base { input.base_url(output) } else { None };
        match *detect_base || base.is_some() {
            true => self.cleanup.clone().resolve_urls(own.or(base.as_deref())),
            false if self.style.fields().is_some_and(Fields::reads_urls) => {
                self.cleanup.clone().location(input.base_url(output))
            }
            false => self.cleanup.clone(),
        }
    }
}
