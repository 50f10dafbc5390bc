//! Whether a file is only part of a page.

use crate::dtd::Syntax;
use crate::dtd::rule::Rule;
use crate::tree::{Document, Node};

impl Document {
    /// Whether it is HTML with no DOCTYPE and no `html`, `head` or `body` tag. Such a file is better
    /// parsed as a [fragment](crate::Parser::fragment).
    ///
    /// ```
    /// assert!(pleach::parse("<li>Tea")?.is_partial());
    /// assert!(!pleach::parse("<body><li>Tea")?.is_partial());
    /// # Ok::<(), pleach::Error>(())
    /// ```
    pub fn is_partial(&self) -> bool {
        let frame = self.root_element().into_iter().flat_map(|root| root.children().chain([root]));
        let is_written = |node: Node<'_>| {
            node.rule().is_some_and(Rule::frames_page)
                && (!node.is_implied() || node.attributes().len() > 0)
        };
        self.dtd().syntax() == Syntax::Html
            && !self.root().children().any(|node| node.as_doctype().is_some())
            && !frame.into_iter().any(is_written)
    }
}
