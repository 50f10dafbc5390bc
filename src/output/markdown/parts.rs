//! The blocks of Markdown, before they are set inside quotes and list items.

use std::borrow::Cow;

use super::escape;
use super::phrase::Phrase;
use super::tables::Sheet;
use crate::output::flow::Listing;
use crate::tree::Node;

pub(crate) enum Body<'a> {
    /// A heading, with its level and, unless it is the caller's headline, its element.
    Heading(u8, Phrase<'a>, Option<Node<'a>>),
    Paragraph(Phrase<'a>),
    Code(Listing<'a>),
    Table(Sheet<'a>),
    Rule(&'static str),
}

impl Body<'_> {
    pub fn markdown(&self) -> Cow<'_, str> {
        match self {
            Body::Heading(level, phrase, _) => {
                [&"######"[..usize::from(*level)], " ", &phrase.markdown].concat().into()
            }
            Body::Paragraph(phrase) => phrase.markdown.as_str().into(),
            Body::Code(listing) => {
                let (opening, closing) = fences(listing);
                [&*opening, &listing.code, &closing].join("\n").into()
            }
            Body::Table(sheet) => sheet.markdown().into(),
            Body::Rule(rule) => (*rule).into(),
        }
    }
}

/// The lines before and after a block of code.
pub(crate) fn fences(Listing { code, language, .. }: &Listing<'_>) -> (String, String) {
    let is_plain =
        |name: &&str| name.chars().all(|c| c.is_ascii_alphanumeric() || "+-#._".contains(c));
    let fence = escape::fence_for(code, 3);
    ([&fence, language.filter(is_plain).unwrap_or_default()].concat(), fence)
}

/// A block with its surroundings, as chunks need it.
pub(crate) struct Part<'a> {
    pub body: Body<'a>,
    /// The quotes and items around it, the outermost first.
    pub frames: Vec<Frame>,
    /// What comes between its item's marker and its text, such as a check box.
    pub lead: String,
    /// Whether it needs no blank line before it.
    pub is_tight: bool,
    /// The element that was entered last before it ended.
    pub near: Node<'a>,
}

/// A quote or a list item.
#[derive(Clone)]
pub(crate) struct Frame {
    /// What starts its first line.
    pub marker: String,
    pub is_quote: bool,
    /// The number of the first block in it.
    pub first_block: usize,
}
