//! Refuses a page whose article would take more memory than a machine can be expected to have.

use crate::__private::Cause;
use crate::{Document, Error, ErrorKind, Limit};

/// The most nodes of a page, unless [`Extractor::max_nodes`](super::Extractor::max_nodes) says
/// otherwise. Each takes up to 500 bytes while the content is chosen.
pub const MAX_NODES: u64 = 2_000_000;

/// The parser's copies of an unclosed element share its attributes, but HTML has to repeat them.
const MOST_ATTRIBUTE_BYTES: usize = 256 << 20;

#[derive(Debug, thiserror::Error)]
enum Excess {
    #[error("past the limit of {0} nodes")]
    Nodes(u64),
    #[error("past the limit of {} MiB of attributes in an article's page", MOST_ATTRIBUTE_BYTES >> 20)]
    Attributes,
}

impl Cause for Excess {
    fn kind(&self) -> ErrorKind {
        match self {
            Excess::Nodes(_) => ErrorKind::Limit(Limit::Nodes),
            Excess::Attributes => ErrorKind::Data,
        }
    }
}

pub fn check(document: &Document, most_nodes: u64) -> Result<(), Error> {
    let mut bytes = 0;
    for (node, count) in document.root().descendants().zip(1..) {
        // Only the parser's copies can add up to more than the input, and they are implied.
        if node.is_implied() {
            let lengths = node.attributes().map(|it| it.name().len() + it.value().len() + 4);
            bytes += lengths.sum::<usize>();
        }
        if count > most_nodes {
            return Err(Excess::Nodes(most_nodes).into());
        } else if bytes > MOST_ATTRIBUTE_BYTES {
            return Err(Excess::Attributes.into());
        }
    }
    Ok(())
}
