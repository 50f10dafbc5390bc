//! Blocks of code: their text, and the language that a highlighter named.

use super::conventions::{
    CODE_LANGUAGE_PREFIXES, LANGUAGE_ATTRIBUTES, LANGUAGE_MARKERS, LANGUAGE_PREFIXES, LANGUAGES,
    LOOSE_LANGUAGE_ATTRIBUTES, LOOSE_LANGUAGE_PREFIXES, NO_LANGUAGE, WRAPPER_LANGUAGE_PREFIXES,
    Words, classes,
};
use super::gutter;
use super::look::Look;
use super::paragraphs::{Break, Flow};
use super::sight::Sight;
use crate::dtd::Kind;
use crate::dtd::rule::Rule;
use crate::tree::Node;
use crate::tree::views::{Preformatted, Table};

/// How many elements around a block may name its language.
const MOST_WRAPPERS: usize = 3;
const NEARBY_SIBLINGS: usize = 8;
const NEARBY_DESCENDANTS: usize = 32;
const MOST_ATTRIBUTES: usize = 32;

impl<'a> Preformatted<'a> {
    /// Its text as it is shown: a break or a block inside it ends a line. The last has no `\n`.
    pub fn code(self) -> String {
        lines(Flow::new(*self, Sight::of(*self)))
    }

    /// The language that a highlighter's class names, such as `language-NAME` or `lang-NAME` on it
    /// or on the first element in it, or `highlight-source-NAME` on a wrapper.
    pub fn language(self) -> Option<&'a str> {
        let named = own_language(*self).or_else(|| wrappers_language(*self));
        named.or_else(|| labelled_language(*self)).filter(|name| !NO_LANGUAGE.has(name))
    }
}

/// A block of code, in whichever markup.
pub(crate) struct Listing<'a> {
    pub code: String,
    pub language: Option<&'a str>,
    /// Its first text, which says on which line of the source it starts.
    pub start: Node<'a>,
}

impl<'a> Listing<'a> {
    pub fn of(element: Preformatted<'a>, sight: Sight<'a>) -> Listing<'a> {
        let code = lines(Flow::new(*element, sight));
        Listing { code, language: element.language(), start: first_text(*element) }
    }

    /// The code of a table in which each row is line numbers beside code.
    pub fn beside_gutter(table: Table<'a>, sight: Sight<'a>) -> Option<Listing<'a>> {
        let cells = table.rows().map(|row| gutter::code_beside(row.content().next()?));
        let cells: Vec<Node<'a>> = cells.collect::<Option<_>>()?;
        let block_in = |cell: Node<'a>| cell.all::<Preformatted>().next();
        let language = block_in(*cells.first()?).and_then(Preformatted::language);
        let start = first_text(*cells.first()?);
        let texts = cells.into_iter().map(|cell| {
            // With no such block, it is a style sheet that keeps the cell's blanks.
            let flow = Flow::new(cell, sight);
            lines(if block_in(cell).is_some() { flow } else { flow.verbatim() })
        });
        let code = texts.collect::<Vec<_>>().join("\n");
        let language = language.or_else(|| wrappers_language(*table));
        table.caption().is_none().then_some(Listing { code, language, start })
    }
}

fn first_text(block: Node<'_>) -> Node<'_> {
    block.descendants().take(NEARBY_DESCENDANTS).find(|node| node.is_words()).unwrap_or(block)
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

fn after_prefix<'a>(node: Node<'a>, prefixes: &Words) -> Option<&'a str> {
    classes(node).find_map(|class| prefixes.strip(class))
}

fn known_after_prefix(node: Node<'_>) -> Option<&str> {
    let mut names = classes(node).filter_map(|class| LOOSE_LANGUAGE_PREFIXES.strip(class));
    names.find(|name| LANGUAGES.has(name))
}

fn own_language<'a>(block: Node<'a>) -> Option<&'a str> {
    let code =
        block.descendants().take(NEARBY_DESCENDANTS).find(|it| it.kind() == Some(Kind::Code));
    let inner = code.or_else(|| block.children().find(|node| node.is_element()));
    let first = |find: fn(Node<'a>) -> Option<&'a str>| find(block).or_else(|| find(inner?));
    let by_prefix = |node| {
        after_prefix(node, &LANGUAGE_PREFIXES)
            .or_else(|| after_prefix(node, &WRAPPER_LANGUAGE_PREFIXES))
    };
    let by_convention = |node| {
        let next = classes(node).skip_while(|class| !LANGUAGE_MARKERS.has(class)).nth(1);
        (after_prefix(node, &CODE_LANGUAGE_PREFIXES))
            .or(next.map(|name| name.trim_end_matches(';')))
            .or_else(|| LANGUAGE_ATTRIBUTES.values(node).next())
            .or_else(|| known_after_prefix(node))
    };
    // A token's class, such as `c` for a comment, is no language.
    let by_name = |node: Node<'a>| {
        let mut words =
            LOOSE_LANGUAGE_ATTRIBUTES.values(node).flat_map(str::split_ascii_whitespace);
        words.find(|word| LANGUAGES.has(word))
    };
    (first(by_prefix).or_else(|| first(by_convention)))
        .or_else(|| by_name(block).or_else(|| by_name(code?)))
}

/// The language on a label that starts the block.
fn labelled_language(block: Node<'_>) -> Option<&str> {
    let firsts = std::iter::successors(block.content().next(), |node| node.content().next());
    let is_label =
        |node: &Node<'_>| node.is_element() && gutter::is_beside_code(&Look::of(*node), true);
    gutter::label(firsts.take(MOST_WRAPPERS).find(is_label)?)
}

fn is_alone(node: Node<'_>) -> bool {
    let before = node.previous_siblings().take(NEARBY_SIBLINGS);
    !before.chain(node.next_siblings().take(NEARBY_SIBLINGS)).any(Node::is_content)
}

/// No highlighter writes such a tag, and each block inside it would read it again.
fn is_crowded(wrapper: Node<'_>) -> bool {
    wrapper.attributes().nth(MOST_ATTRIBUTES).is_some()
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
        // Sphinx writes `highlight-NAME` around `highlight`, for any name.
        let by_pair = classes(wrapper).find_map(|class| {
            let name = LOOSE_LANGUAGE_PREFIXES.strip(class)?;
            let start = class[..class.len() - name.len()].trim_end_matches('-');
            classes(inner).any(|class| class.starts_with(start)).then_some(name)
        });
        let named = (after_prefix(wrapper, &LANGUAGE_PREFIXES).filter(|_| is_alone))
            .or_else(|| after_prefix(wrapper, &WRAPPER_LANGUAGE_PREFIXES))
            .or_else(|| known_after_prefix(wrapper))
            .or(by_pair);
        if named.is_some() || (!is_alone && distance > 0) {
            return named;
        }
        inner = wrapper;
    }
    None
}
