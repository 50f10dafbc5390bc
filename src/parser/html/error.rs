//! Why an HTML parse cannot start. Once it has, no markup makes it fail, short of a limit.

use crate::base::error::{Cause, ErrorKind};
use crate::dtd::Syntax;
use crate::dtd::rule::Rule;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Unfit {
    #[error("an HTML table needs a row with the rule `{}`: extend the built-in one", .0.name())]
    MissingRule(Rule),
    #[error("the context `{0}` is not an element's name, nor a namespace and a name")]
    Context(String),
    #[error("the tokenizer reads only HTML; read {} as a stream", .0.name())]
    NotHtml(Syntax),
}

impl Cause for Unfit {
    fn kind(&self) -> ErrorKind {
        match self {
            Unfit::MissingRule(_) => ErrorKind::Table,
            Unfit::Context(_) => ErrorKind::Usage,
            Unfit::NotHtml(_) => ErrorKind::Unsupported,
        }
    }
}
