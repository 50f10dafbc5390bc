//! Blocks of code: their text, and the language that a highlighter named.

use super::gutter;
use super::paragraphs::{Break, Flow};
use super::sight::Sight;
use crate::dtd::Kind;
use crate::dtd::rule::Rule;
use crate::tree::Node;
use crate::tree::views::{Preformatted, Table};

/// How many elements around a block may name its language.
const MOST_WRAPPERS: usize = 3;
const NEARBY_SIBLINGS: usize = 8;
const MOST_ATTRIBUTES: usize = 32;
const LONGEST_CLASS: usize = 512;

/// What a class that names a language starts with, on a wrapper or on the code itself.
const PREFIXES: [&str; 4] =
    ["language-", "highlight-source-", "highlight-text-", "mw-highlight-lang-"];

impl<'a> Preformatted<'a> {
    /// Its text as it is shown: a break or a block inside it ends a line. The last has no `\n`.
    pub fn code(self) -> String {
        lines(Flow::new(*self, Sight::of(*self)))
    }

    /// The language that a highlighter's class names, such as `language-NAME` or `lang-NAME` on it
    /// or on the first element in it, or `highlight-source-NAME` on a wrapper.
    pub fn language(self) -> Option<&'a str> {
        own_language(*self).or_else(|| wrappers_language(*self))
    }
}

/// A block of code, in whichever markup.
pub(crate) struct Listing<'a> {
    pub code: String,
    pub language: Option<&'a str>,
}

impl<'a> Listing<'a> {
    pub fn of(element: Preformatted<'a>, sight: Sight<'a>) -> Listing<'a> {
        Listing { code: lines(Flow::new(*element, sight)), language: element.language() }
    }

    /// The code of a table in which each row is line numbers beside code.
    pub fn beside_gutter(table: Table<'a>, sight: Sight<'a>) -> Option<Listing<'a>> {
        let cells = table.rows().map(|row| gutter::code_beside(row.content().next()?));
        let cells: Vec<Node<'a>> = cells.collect::<Option<_>>()?;
        let block_in = |cell: Node<'a>| cell.all::<Preformatted>().next();
        let language = block_in(*cells.first()?).and_then(Preformatted::language);
        let texts = cells.into_iter().map(|cell| {
            // With no such block, it is a style sheet that keeps the cell's blanks.
            let flow = Flow::new(cell, sight);
            lines(if block_in(cell).is_some() { flow } else { flow.verbatim() })
        });
        let code = texts.collect::<Vec<_>>().join("\n");
        let language = language.or_else(|| wrappers_language(*table));
        table.caption().is_none().then_some(Listing { code, language })
    }
}

fn lines(mut flow: Flow<'_>) -> String {
    let mut code = String::new();
    while let Some(Break { text, .. }) = flow.advance() {
        if !text.is_empty() {
            code.extend([text, "\n"]);
        }
    }
    code.pop();
    code
}

fn classes(node: Node<'_>) -> std::str::SplitAsciiWhitespace<'_> {
    node.attribute("class").unwrap_or_default().split_ascii_whitespace()
}

fn after_prefix<'a>(node: Node<'a>, prefixes: &[&str]) -> Option<&'a str> {
    classes(node).find_map(|class| prefixes.iter().find_map(|prefix| class.strip_prefix(prefix)))
}

fn own_language(block: Node<'_>) -> Option<&str> {
    let both = std::iter::once(block).chain(block.children().find(|node| node.is_element()));
    let by_convention = |node| {
        // SyntaxHighlighter writes `brush: NAME;`, and Pandoc `sourceCode NAME`.
        let next =
            classes(node).skip_while(|&class| !matches!(class, "brush:" | "sourceCode")).nth(1);
        let named = after_prefix(node, &["lang-"]).or(next.map(|name| name.trim_end_matches(';')));
        named.or_else(|| node.attribute("data-lang")).or_else(|| node.attribute("data-language"))
    };
    both.clone()
        .find_map(|node| after_prefix(node, &PREFIXES))
        .or_else(|| both.clone().find_map(by_convention))
}

fn is_alone(node: Node<'_>) -> bool {
    let before = node.previous_siblings().take(NEARBY_SIBLINGS);
    !before.chain(node.next_siblings().take(NEARBY_SIBLINGS)).any(Node::is_content)
}

/// No highlighter writes such a tag, and each block inside it would read it again.
fn is_crowded(wrapper: Node<'_>) -> bool {
    wrapper.attributes().nth(MOST_ATTRIBUTES).is_some()
        || wrapper.attribute("class").is_some_and(|class| class.len() > LONGEST_CLASS)
}

/// Further out than the parent, an element counts only while it holds nothing but the code. A
/// page's `language-en` is the language of its prose.
fn wrappers_language(block: Node<'_>) -> Option<&str> {
    let mut inner = block;
    for (distance, wrapper) in block.ancestors().take(MOST_WRAPPERS).enumerate() {
        let is_page = matches!(wrapper.rule(), Some(Rule::Body | Rule::Root));
        if is_page || wrapper.kind() == Some(Kind::Row) || is_crowded(wrapper) {
            break;
        }
        let is_alone = is_alone(inner);
        let prefixes = if is_alone { &PREFIXES[..] } else { &PREFIXES[1..] };
        // Sphinx writes `highlight-NAME` around `highlight`.
        let is_sphinx = classes(inner).any(|class| class.starts_with("highlight"));
        let sphinx = after_prefix(wrapper, &["highlight-"]).filter(|_| is_sphinx);
        let sphinx = sphinx.filter(|&name| !matches!(name, "default" | "none"));
        let named = after_prefix(wrapper, prefixes).or(sphinx);
        if named.is_some() || (!is_alone && distance > 0) {
            return named;
        }
        inner = wrapper;
    }
    None
}
