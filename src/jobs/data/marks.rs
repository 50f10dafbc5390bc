//! The one walk over the document, which lists the elements that declare something.

use super::graph::Graph;
use crate::base::error::Result;
use crate::dtd::Kind;
use crate::tree::{Edge, Node};

/// An element that declares something, with the attributes that say what.
pub(super) struct Mark<'a> {
    pub node: Node<'a>,
    /// The place of the first mark that is not inside it.
    pub end: usize,
    /// How many nodes it holds.
    size: usize,
    pub has: Declarations<'a>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Declarations<'a> {
    pub itemscope: bool,
    pub itemprop: Option<&'a str>,
    pub itemref: Option<&'a str>,
    pub r#typeof: Option<&'a str>,
    pub property: Option<&'a str>,
    /// The value of `resource`, or else of `about`.
    pub resource: Option<&'a str>,
    pub vocab: Option<&'a str>,
    pub prefix: Option<&'a str>,
}

/// The marks in document order. Scripts and metadata are always among them. Elements that have only
/// an `id` are among them if some `itemref` may name one.
pub(super) fn find<'a>(graph: &mut Graph<'a>) -> Result<Vec<Mark<'a>>> {
    let marks = walk(graph, false)?;
    if marks.iter().any(|mark| mark.has.itemref.is_some()) { walk(graph, true) } else { Ok(marks) }
}

fn walk<'a>(graph: &mut Graph<'a>, wants_ids: bool) -> Result<Vec<Mark<'a>>> {
    let mut marks: Vec<Mark<'a>> = Vec::new();
    // Each open mark, with the number of nodes before it.
    let mut open: Vec<(usize, usize)> = Vec::new();
    let (mut walk, mut count) = (graph.document.root().walk(), 0);
    while let Some(edge) = walk.next() {
        let node = match edge {
            Edge::Enter(node) => node,
            Edge::Leave(node) => {
                if let Some((index, before)) = open.pop_if(|open| marks[open.0].node == node) {
                    (marks[index].end, marks[index].size) = (marks.len(), count - before);
                }
                continue;
            }
        };
        count += 1;
        let Some(kind) = node.kind() else { continue };
        let (has, attributes) = declarations(node, wants_ids);
        graph.budget.spend(attributes)?;
        if has.is_some() || matches!(kind, Kind::Metadata | Kind::Script) {
            graph.budget.spend(size_of::<Mark<'_>>())?;
            open.push((marks.len(), count));
            marks.push(Mark { node, end: 0, size: 0, has: has.unwrap_or_default() });
        }
        if node.is_template() {
            walk.skip_children();
        }
    }
    Ok(marks)
}

/// What an element declares, if anything, and how much was read to find that out. The parser's
/// copies of an unclosed element share its attributes, so that can be more than the document holds.
fn declarations(element: Node<'_>, wants_ids: bool) -> (Option<Declarations<'_>>, usize) {
    let (mut has, mut is_mark, mut read) = (Declarations::default(), false, 0);
    for attribute in element.attributes() {
        read += 1;
        let value = || Some(attribute.value());
        match attribute.name() {
            "itemscope" => has.itemscope = true,
            "itemprop" => has.itemprop = value().filter(|names| !names.trim_ascii().is_empty()),
            "itemref" => has.itemref = value(),
            "typeof" => has.r#typeof = value(),
            "property" => has.property = value(),
            "resource" => has.resource = value(),
            "about" => has.resource = has.resource.or_else(value),
            "vocab" => has.vocab = value(),
            "prefix" => has.prefix = value(),
            "id" if wants_ids => {}
            "itemtype" | "itemid" => {}
            _ => continue,
        }
        (is_mark, read) = (true, read + attribute.value().len());
    }
    (is_mark.then_some(has), read)
}

impl Mark<'_> {
    /// The element's text on one line.
    pub fn text(&self, graph: &mut Graph<'_>) -> Result<String> {
        // Elements inside one another read the same nodes and blanks again.
        let source = self.node.span().map_or(0, |span| span.range().count());
        graph.budget.spend(8 * self.size + source / 8)?;
        if matches!(self.node.kind(), Some(Kind::Metadata | Kind::Script)) {
            return Ok(self.node.text().trim().to_owned());
        }
        Ok(self.node.text_line())
    }
}
