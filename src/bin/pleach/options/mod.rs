//! The options that say how to parse, which the commands share.

mod limits;
mod project;
mod table;

use pleach::Syntax;
use pleach::files::Options;

pub use self::limits::{LimitOptions, hide_idle_limits};
pub use self::project::ProjectOptions;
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

    #[arg(skip)]
    validates: bool,
}

impl ParseOptions {
    /// The flags as the library's options.
    pub fn options(&self) -> Result<Options> {
        let mut options = (self.table.options()?)
            .fragment(self.fragment)
            .scripting(self.scripting)
            .namespaces(!self.no_namespaces)
            .validate(self.validates);
        options = self.context.iter().fold(options, Options::context);
        options = self.encoding.iter().fold(options, Options::encoding);
        options = self.limits.chosen().fold(options, |it, (limit, most)| it.limit(limit, most));
        Ok(if self.recover { options.recover(true) } else { options })
    }

    /// The same options, for documents that are to be validated.
    pub fn validating(&self) -> ParseOptions {
        ParseOptions { validates: true, ..self.clone() }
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

    /// Whether the user set this limit.
    pub fn sets(&self, limit: pleach::Limit) -> bool {
        self.limit(limit).is_some()
    }

    /// What the user set this limit to.
    pub fn limit(&self, limit: pleach::Limit) -> Option<u64> {
        self.limits.chosen().find_map(|(chosen, most)| (chosen == limit).then_some(most))
    }

    pub fn is_fragment(&self) -> bool {
        self.fragment || self.context.is_some()
    }
}

/// A `--base` that is no absolute URL would fail on every document, so it fails here, once.
pub fn check_base(base: Option<&str>) -> Result<()> {
    pleach::parse("")?.base_url(base).map(drop).map_err(|error| error.in_file("--base"))
}

/// Reads an argument of the form `NAME=VALUE`.
pub fn pair(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("it needs a name and `=` before it")?;
    Ok((name.trim().to_owned(), value.to_owned()))
}
