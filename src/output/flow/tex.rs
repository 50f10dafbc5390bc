//! Finds the TeX of a formula: in a script, in an attribute, or behind an image.

use std::borrow::Cow;

use percent_encoding::percent_decode_str;

use super::conventions::{
    DISPLAY_PARTS, RENDERING_PREFIXES, TEX_ATTRIBUTES, TEX_COMMANDS, TEX_SCRIPT_TYPES, class,
};
use crate::dtd::Kind;
use crate::tree::Node;

/// How many wrappers may stand between a formula and the element that has its TeX.
const MOST_WRAPPERS: usize = 3;
/// No more bytes than this are searched for one formula, which keeps each search linear.
pub(super) const LONGEST_FORMULA: usize = 4096;

/// Each pair of delimiters, and whether it sets a formula on a line of its own.
pub(super) const DELIMITERS: [(&str, &str, bool); 4] =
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
pub(super) fn find_unescaped(text: &str, wanted: &str) -> Option<usize> {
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

/// Whether it has two plain words in a row and no command, which TeX seldom does.
pub(super) fn is_prose(text: &str) -> bool {
    let is_word = |word: &str| word.len() > 2 && word.chars().all(char::is_alphabetic);
    let words = || text.split_whitespace().map(is_word);
    !text.contains('\\') && words().zip(words().skip(1)).any(|(one, next)| one && next)
}
