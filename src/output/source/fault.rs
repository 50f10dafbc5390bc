//! Why an edited document cannot be written as its source.

use crate::base::error::{Cause, Error, ErrorKind};
use crate::tree::Node;
use crate::tree::arena::ROOT;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Fault {
    #[error("the source was not kept: parse with `Parser::keep_source`")]
    NotKept,
    #[error("the document is not as this input was parsed")]
    OtherInput,

    #[error("this text is not in the file itself")]
    TextElsewhere,
    #[error("`{name}` {}, so the file has no written tag to change", origin(*.is_implied))]
    Unwritten { name: String, is_implied: bool },
    #[error("the value holds both quote marks, so neither can enclose it")]
    BothQuotes,

    #[cfg(feature = "toml")]
    #[error("the file's ending says that it is {0}, whose code cannot be told from its markup")]
    UnreadableLanguage(&'static str),
    #[error("this `{name}` tag may have been misread, since it holds `{sign:.40}`")]
    MisreadTag { name: String, sign: String },
    #[error("this `{0}` tag starts in one branch of the code and ends in another")]
    SplitTag(String),
    #[error("this `{0}` has no end tag, so it is unclear where it ends")]
    NoEndTag(String),
    #[error("HTML ignores the `/>` of this `{0}`, so it is unclear where it ends")]
    IgnoredSlash(String),
    #[error("it is unclear which end tag belongs to this `{0}`")]
    SplitElement(String),
    #[error("the `{0}` around this `{0}` lacks an end tag, so it is unclear whose is missing")]
    MayHaveOuterEnd(String),
    #[error("`{0}` is written in only some branches of this tag, and the others would go without")]
    InSomeBranches(String),
    #[error("the edit would drop the code `{0:.60}`")]
    DropsCode(String),
    #[error("the edited source would not parse: {0}")]
    Unparsable(Error),
    #[error("the edited source would have a new fault: {0}")]
    Worsens(String),
    #[error("the edit cannot be made in the source, which would be read as another tree{0}")]
    OtherTree(String),
}

fn origin(is_implied: bool) -> &'static str {
    if is_implied { "was implied" } else { "comes from an entity" }
}

impl Cause for Fault {
    fn kind(&self) -> ErrorKind {
        match self {
            Fault::NotKept | Fault::OtherInput => ErrorKind::Usage,
            Fault::TextElsewhere | Fault::Unwritten { .. } | Fault::BothQuotes => ErrorKind::Edit,
            _ => ErrorKind::Risk,
        }
    }
}

/// Gives an error the place where a node was written, or else the nearest one around it.
pub(crate) fn at_node(node: Node<'_>, error: impl Into<Error>) -> Error {
    let mut written = std::iter::once(node).chain(node.ancestors());
    match written.find(|node| node.span().is_some()).filter(|node| node.id != ROOT) {
        Some(node) => node.document.store.locate(error.into(), node.data().extent),
        None => error.into(),
    }
}
