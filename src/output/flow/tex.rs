//! Finds the TeX of a formula: in a script, in an attribute, behind an image, or in running text.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::OnceLock;

use percent_encoding::percent_decode_str;

use super::conventions::{
    DISPLAY_PARTS, FORMULA_PARTS, RENDERER_PARTS, RENDERING_PREFIXES, TEX_ATTRIBUTES, TEX_COMMANDS,
    TEX_SCRIPT_TYPES, class,
};
use crate::dtd::Kind;
use crate::tree::Node;

/// How many wrappers may stand between a formula and the element that has its TeX.
const MOST_WRAPPERS: usize = 3;
/// How many nodes at each end of a page are searched for a renderer. Each edit repeats the search.
const NODES_AT_AN_END: usize = 2048;
/// A delimiter with no partner within this many bytes is text, which keeps the search linear.
const LONGEST_FORMULA: usize = 4096;
/// The search of one text ends after this many such delimiters.
const MOST_MISSES: usize = 64;

/// Each pair of delimiters, and whether it sets a formula on a line of its own.
const DELIMITERS: [(&str, &str, bool); 4] =
    [("$$", "$$", true), ("\\[", "\\]", true), ("\\(", "\\)", false), ("$", "$", false)];

/// A formula's source.
pub(crate) struct Tex<'a> {
    pub source: Cow<'a, str>,
    /// Whether it stands on a line of its own.
    pub is_displayed: bool,
}

impl<'a> Tex<'a> {
    /// Takes off any delimiters, and puts it on one line, for which its comments must go.
    pub fn new(written: &str, is_displayed: bool) -> Tex<'a> {
        let written = written.trim();
        let enclosed = DELIMITERS.iter().find_map(|&(open, close, is_displayed)| {
            let inner = written.strip_prefix(open)?.strip_suffix(close)?;
            (!inner.contains(close)).then_some((inner, is_displayed))
        });
        let (body, is_marked) = enclosed.unwrap_or((written, false));
        let joined: Cow<'_, str> = match body.contains('\n') {
            true => body.split_inclusive('\n').map(without_comment).collect::<String>().into(),
            false => body.into(),
        };
        let source = joined.split_ascii_whitespace().collect::<Vec<_>>().join(" ").into();
        Tex { source, is_displayed: is_displayed || is_marked }
    }
}

fn without_comment(line: &str) -> &str {
    &line[..find_unescaped(line, "%").unwrap_or(line.len())]
}

/// The first place of `wanted` that no backslash escapes.
fn find_unescaped(text: &str, wanted: &str) -> Option<usize> {
    let is_escaped = |at: usize| (at - text[..at].trim_end_matches('\\').len()) % 2 == 1;
    text.match_indices(wanted).map(|(at, _)| at).find(|&at| !is_escaped(at))
}

/// The TeX of a script that is meant for a renderer.
pub(super) fn of_script(script: Node<'_>) -> Option<Tex<'_>> {
    let mode = TEX_SCRIPT_TYPES.strip(script.attribute("type")?.trim_start())?;
    Some(Tex::new(script.first_child()?.value()?, DISPLAY_PARTS.is_in(mode)))
}

/// The TeX that an image shows, from its `alt` or from the URL that asks for it to be drawn.
pub(super) fn of_image(image: Node<'_>) -> Option<Tex<'_>> {
    let has_command = |text: &str| {
        let names = text.split('\\').skip(1);
        let mut names = names.filter_map(|it| it.split(|c: char| !c.is_ascii_alphabetic()).next());
        !text.contains(":\\") && names.any(|name| TEX_COMMANDS.has(name))
    };
    let is_alone = || {
        image.parent().is_some_and(|parent| {
            parent.kind() == Some(Kind::Paragraph) && parent.only_content() == Some(image)
        })
    };
    if let Some(alt) = image.attribute("alt").filter(|alt| !alt.trim().is_empty()) {
        return (alt.contains('\\') && has_command(alt)).then(|| Tex::new(alt, is_alone()));
    }
    let url =
        image.url().filter(|url| url.len() <= LONGEST_FORMULA && url.contains(['%', '\\']))?;
    let (path, query) = url.split_once('?').unwrap_or((url, ""));
    let values = query.split('&').map(|field| match field.split_once('=') {
        Some((name, value)) if name.chars().all(char::is_alphanumeric) => value,
        _ => field,
    });
    let mut parts = values.chain(path.rsplit('/').next());
    let decoded = |part| percent_decode_str(part).decode_utf8().ok().filter(|it| has_command(it));
    parts.find_map(decoded).map(|source| Tex::new(&source, is_alone()))
}

/// The TeX in an attribute of a rendered formula, or of a wrapper that holds nothing else.
pub(super) fn of_rendering(formula: Node<'_>) -> Option<Tex<'_>> {
    let holders = std::iter::successors(Some(formula), |&inner| {
        inner.parent().filter(|wrapper| wrapper.only_content() == Some(inner))
    });
    holders.take(1 + MOST_WRAPPERS).find_map(|holder| {
        let source = TEX_ATTRIBUTES.values(holder).find(|source| !source.trim().is_empty())?;
        Some(Tex::new(source, DISPLAY_PARTS.is_in(class(holder))))
    })
}

/// Whether it is what a renderer has made of a formula, or its placeholder for that.
pub(super) fn is_rendering(element: Node<'_>) -> bool {
    RENDERING_PREFIXES.strip(class(element)).is_some()
}

/// The formulas in the text of a node, each with its place. Delimiters count only where something
/// says that they are rendered: the class of an element around them, or a script of the page.
pub(crate) fn in_text<'t>(text: &'t str, node: Node<'_>) -> Vec<(Range<usize>, Tex<'t>)> {
    let names_formula = |holder: Node<'_>| {
        FORMULA_PARTS.is_in(class(holder))
            || holder.name().is_some_and(|it| FORMULA_PARTS.is_in(it))
    };
    let holder = node.ancestors().take(2).find(|&holder| names_formula(holder));
    let mut found = Vec::new();
    if holder.is_some() || (text.contains(['\\', '$']) && has_renderer(node)) {
        let (mut from, mut misses) = (0, 0);
        while misses < MOST_MISSES
            && let Some(at) = text[from..].find(['\\', '$']).map(|at| from + at)
        {
            let rest = &text[at..text.floor_char_boundary(at + LONGEST_FORMULA)];
            let Some(length) = delimited(rest) else {
                let is_escape = rest.starts_with("\\$") || rest.starts_with("\\\\");
                (from, misses) = (at + 1 + usize::from(is_escape), misses + 1);
                continue;
            };
            from = at + length;
            found.push((at..from, Tex::new(&rest[..length], rest.starts_with("\\begin"))));
        }
    }
    // Such an element may also hold its TeX with no delimiters.
    let is_whole = |holder: &Node<'_>| {
        holder.only_content() == Some(node) && holder.kind() == Some(Kind::Composite)
    };
    if let Some(holder) = holder.filter(is_whole)
        && found.is_empty()
        && text.contains(['\\', '^', '_'])
        && !is_prose(text)
    {
        let is_displayed = !holder.is_htext() || DISPLAY_PARTS.is_in(class(holder));
        found.push((0..text.len(), Tex::new(text, is_displayed)));
    }
    found
}

/// The length of the formula that the text starts with, delimiters included.
fn delimited(text: &str) -> Option<usize> {
    if let Some((name, _)) = text.strip_prefix("\\begin{").and_then(|rest| rest.split_once('}')) {
        let end = format!("\\end{{{name}}}");
        return Some(text.find(&end)? + end.len());
    }
    let &(open, close, _) = DELIMITERS.iter().find(|(open, ..)| text.starts_with(open))?;
    let rest = &text[open.len()..];
    let (inner, after) = rest.split_at(find_unescaped(rest, close)?);
    // Two prices in a sentence are no formula: "$5 or $6", "5$ or 6$", "$5-$6".
    let is_money = open == "$"
        && (inner.starts_with(char::is_whitespace)
            || inner.ends_with(char::is_whitespace)
            || after[1..].starts_with(|next: char| next.is_ascii_digit())
            || is_prose(inner));
    (!is_money && !inner.trim().is_empty()).then_some(open.len() + inner.len() + close.len())
}

/// Whether it has two plain words in a row and no command, which TeX seldom does.
pub(super) fn is_prose(text: &str) -> bool {
    let is_word = |word: &str| word.len() > 2 && word.chars().all(char::is_alphabetic);
    let words = || text.split_whitespace().map(is_word);
    !text.contains('\\') && words().zip(words().skip(1)).any(|(one, next)| one && next)
}

#[derive(Default)]
struct HasRenderer(OnceLock<bool>);

fn has_renderer(node: Node<'_>) -> bool {
    let root = node.document.root();
    let loads_renderer = |node: Node<'_>| {
        let text =
            || node.first_child().and_then(Node::value).filter(|it| it.len() <= LONGEST_FORMULA);
        node.kind() == Some(Kind::Script)
            && node.url().or_else(text).is_some_and(|it| RENDERER_PARTS.is_in(it))
    };
    *node.document.memo::<HasRenderer>().0.get_or_init(|| {
        let backwards = std::iter::successors(Some(root), |&node| {
            let mut around = std::iter::once(node).chain(node.ancestors());
            node.last_child().or_else(|| around.find_map(Node::previous_sibling))
        });
        let first = root.descendants().take(NODES_AT_AN_END);
        first.chain(backwards.take(NODES_AT_AN_END)).any(loads_renderer)
    })
}
