//! The tags of an HTML document as they are written. The tree has lost those that it dropped.

use std::collections::HashMap;
use std::ops::Range;

use crate::base::diagnostic::Span;
use crate::base::error::Result;
use crate::dtd::rule::{Facts, Rule};
use crate::store::view::Token;
use crate::stream::tokenizer::Tokenizer;
use crate::tree::Document;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Sort {
    Start,
    End,
    /// A start tag that has no end tag, or a DOCTYPE.
    Lone,
}

pub(crate) struct Tag {
    pub range: Range<usize>,
    pub sort: Sort,
    /// A number that the tags of one name share.
    pub name: usize,
    pub rule: Rule,
    pub is_void: bool,
    pub may_omit_end: bool,
    /// Whether a server replaces it, as it does JSP's `c:if`. Such tags need not nest with HTML's.
    pub is_servers: bool,
}

impl Tag {
    /// Whether it is of the DOCTYPE or of an element that a page has only once, such as `body`.
    pub fn frames_page(&self) -> bool {
        self.rule.frames_page()
    }
}

/// All of them, in order.
pub(crate) fn read(document: &Document) -> Result<Vec<Tag>> {
    let (table, mut tags, mut names) = (document.dtd().table(), Vec::new(), HashMap::new());
    let mut tokens = Tokenizer::new(document.dtd(), document.original_text())?;
    while let Some(token) = tokens.next_token() {
        let range = token.span().map_or(0..0, Span::offsets);
        let (name, traits, row) = match token {
            Token::Start(tag) | Token::End(tag) => {
                (tag.name(), Some(tag.store.names().traits(tag.token.name)), tag.row())
            }
            Token::Doctype(_) => ("", None, None),
            _ => continue,
        };
        let has = |fact| traits.is_some_and(|own| own.facts.has(fact));
        let (rule, is_void) = (traits.map_or(Rule::Root, |own| own.rule), has(Facts::VOID));
        let sort = match token {
            Token::Start(tag) if !is_void && !tag.is_self_closing() => Sort::Start,
            Token::End(_) => Sort::End,
            _ => Sort::Lone,
        };
        let count = names.len();
        let name = *names.entry(table.key(name).into_owned()).or_insert(count);
        let may_omit_end = row.is_some_and(|row| row.0.omit_end);
        // A language that tells names apart by their case compiles its markup, which must nest.
        let is_servers = !table.case_sensitive && rule == Rule::Added && has(Facts::TRANSPARENT);
        tags.push(Tag { range, sort, name, rule, is_void, may_omit_end, is_servers });
    }
    Ok(tags)
}

/// Whether these tags end a page that they do not start, as those of a site's footer do.
pub(crate) fn end_another_file(tags: &[Tag]) -> bool {
    let mut frame = tags.iter().filter(|tag| tag.frames_page()).peekable();
    frame.peek().is_some() && frame.all(|tag| tag.sort == Sort::End)
}
