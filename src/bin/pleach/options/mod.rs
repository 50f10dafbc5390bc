//! The options that say how to parse, which the commands share.

mod files;
mod limits;
mod table;

use std::path::Path;

use pleach::files::Choice;
pub use pleach::files::FileType;
use pleach::{Dtd, ErrorKind, Limit, Parser, Syntax};

pub use self::limits::{LimitOptions, hide_idle_limits};
pub use self::table::TableOptions;
use crate::Result;

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Parsing")]
pub struct ParseOptions {
    #[command(flatten)]
    pub table: TableOptions,

    /// Parse any fragment of HTML, a bare `<tr>` included
    #[arg(long, conflicts_with = "context")]
    fragment: bool,

    /// Parse a fragment of HTML inside this element, such as `td` or "svg path"
    #[arg(long, value_name = "ELEMENT")]
    context: Option<String>,

    /// Parse `noscript` as a browser with scripts does
    #[arg(long)]
    scripting: bool,

    /// Repair XML that is not well formed, and warn of it
    #[arg(long)]
    recover: bool,

    /// Read XML without namespaces, so that a prefix needs no declaration
    #[arg(long)]
    no_namespaces: bool,

    /// Read the bytes in this encoding, whatever the document declares
    #[arg(long, value_name = "LABEL")]
    pub encoding: Option<String>,

    #[command(flatten)]
    limits: LimitOptions,
}

impl ParseOptions {
    /// A parser for this table. An option that would fail on every document fails here, once.
    pub fn parser(&self, dtd: &Dtd) -> Result<Parser> {
        let mut parser = self
            .table
            .parser(dtd)?
            .fragment(self.fragment)
            .scripting(self.scripting)
            .recover(self.recover)
            .namespaces(!self.no_namespaces);
        if let Some(element) = &self.context {
            parser = parser.context(element);
        }
        if let Some(label) = &self.encoding {
            parser = parser.encoding(label);
        }
        if let Err(error) = parser.parse_bytes(b"")
            && (dtd.syntax() == Syntax::Html || error.kind() == ErrorKind::Encoding)
        {
            return Err(error);
        }
        Ok(self.limits.apply(parser))
    }

    /// How to parse a file, or `None` if that is up to its content.
    pub fn choose(&self, path: &Path) -> Option<Choice> {
        self.overrule(Choice::by_ending(path))
    }

    /// What is left of the choice that an ending or a server suggests. The flags come first.
    pub fn overrule(&self, suggested: Option<Choice>) -> Option<Choice> {
        let means_html = self.is_fragment() || self.scripting;
        match suggested.map(|choice| self.table.overrule(choice)) {
            Some(choice) if choice.recovers() && means_html => Some(Choice::default()),
            None if means_html || self.table.has_syntax() => Some(Choice::default()),
            choice => choice,
        }
    }

    /// The same options, for documents that are to be validated.
    pub fn validating(&self) -> ParseOptions {
        let mut options = self.clone();
        options.table.files.validates = true;
        options
    }

    /// The same options, for input that is HTML whatever its name or its start. It is read as the
    /// content of `context`, unless the user chose another.
    pub fn as_html(&self, context: Option<&str>) -> ParseOptions {
        let mut options = self.clone();
        if !self.table.has_syntax() {
            options.table.syntax = Some(Syntax::Html);
        }
        if !self.is_fragment() && options.table.syntax == Some(Syntax::Html) {
            options.context = context.map(str::to_owned);
        }
        options
    }

    pub fn recovers(&self) -> bool {
        self.recover
    }

    pub fn max_size(&self) -> u64 {
        self.limits.apply(Parser::new(&Dtd::html())).limit_on(Limit::Size)
    }

    pub fn max_page_size(&self) -> u64 {
        self.limits.max_page_size()
    }

    pub fn is_fragment(&self) -> bool {
        self.fragment || self.context.is_some()
    }
}
