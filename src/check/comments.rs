//! The comments `pleach-ignore` and `pleach-ignore-file`, by which a document excuses its problems.

use std::collections::HashMap;
use std::ops::Range;

use memchr::memmem;

use super::report::{nearest_name, short};
use super::tags;
use super::written::WrittenTag;
use crate::base::diagnostic::checking::UNUSED_IGNORE;
use crate::base::diagnostic::{Code, Diagnostic, Span};
use crate::base::error::Result;
use crate::dtd::Syntax;
use crate::store::token::Slice;
use crate::tree::{Document, NodeType};

const MARK: &str = "pleach-ignore";
const FOR_FILE: &str = "-file";
/// What may stand between two codes, beside blanks.
const SEPARATORS: &str = ",:\"'`()[]";

/// One code that a comment names, or with `None` all of them.
struct Excuse {
    code: Option<Code>,
    /// Where the code, or else the mark, is written.
    written: Range<usize>,
    /// `None` for the whole file.
    covers: Option<Range<usize>>,
    is_used: bool,
}

/// Takes out the problems that comments cover, and adds a warning for each that covers none.
pub(super) fn apply(document: &Document, problems: &mut Vec<Diagnostic>) -> Result<()> {
    let text = document.original_text();
    if memmem::find(text.as_bytes(), MARK.as_bytes()).is_none() {
        return Ok(());
    }
    let (tags, mut excuses, mut warnings) = (tag_ranges(document)?, Vec::new(), Vec::new());
    for (comment, mark) in marked_comments(document) {
        // A template's comment may stand inside the tag that it is about.
        let tag = tags.get(tags.partition_point(|tag| tag.end <= comment.end));
        let covers = tag.map_or(comment.end..text.len(), |tag| tag.start.min(comment.end)..tag.end);
        read(document, mark..comment.end, covers, &mut excuses, &mut warnings);
    }
    excuse(problems, &mut excuses);
    let is_idle = |it: &&Excuse| {
        !it.is_used && it.code.is_none_or(|it| it != UNUSED_IGNORE && !document.store.ignores(it))
    };
    warnings.extend(excuses.iter().filter(is_idle).map(|excuse| {
        let what = excuse.code.map_or("problem".into(), |code| format!("`{code}`"));
        let place = if excuse.covers.is_some() { "next tag" } else { "file" };
        warning(excuse.written.clone(), format!("the {place} has no {what} to ignore"))
    }));
    let is_silenced = |it: &Excuse| it.code == Some(UNUSED_IGNORE) && it.covers.is_none();
    if !document.store.ignores(UNUSED_IGNORE) && !excuses.iter().any(is_silenced) {
        problems.append(&mut warnings);
        problems.sort_by_key(|problem| (problem.span().source(), problem.span().start()));
    }
    Ok(())
}

fn excuse(problems: &mut Vec<Diagnostic>, excuses: &mut [Excuse]) {
    // By code: the excuses for the file, and those for tags, whose ranges end in order.
    let mut places: HashMap<(Option<Code>, bool), Vec<usize>> = HashMap::new();
    for (place, excuse) in excuses.iter().enumerate() {
        places.entry((excuse.code, excuse.covers.is_some())).or_default().push(place);
    }
    problems.retain(|problem| {
        let (code, start) = (Some(problem.code()), problem.span().start() as usize);
        let keys = [(code, true), (None, true), (code, false), (None, false)];
        let found = keys.iter().find_map(|key| {
            let all = places.get(key)?;
            let covers = |place: usize| excuses[place].covers.as_ref();
            let place =
                *all.get(all.partition_point(|&it| covers(it).is_some_and(|it| it.end <= start)))?;
            let is_inside =
                |range: &Range<usize>| problem.span().source() == 0 && range.start <= start;
            covers(place).is_none_or(is_inside).then_some(place)
        });
        found.map(|place| excuses[place].is_used = true).is_none()
    });
}

/// Reads the codes in a comment, of which `comment` is the part from the mark on.
fn read(
    document: &Document,
    comment: Range<usize>,
    covers: Range<usize>,
    excuses: &mut Vec<Excuse>,
    warnings: &mut Vec<Diagnostic>,
) {
    let (text, mark) = (&document.original_text()[..comment.end], comment.start);
    let word_at = |start: usize| {
        let length = text[start..].find(|it: char| !it.is_alphanumeric() && !"-_".contains(it));
        let word = length.map_or(&text[start..], |length| &text[start..start + length]);
        start..start + word.split("--").next().unwrap_or_default().trim_end_matches('-').len()
    };
    let own = word_at(mark);
    let covers = match &text[mark + MARK.len()..own.end] {
        "" => Some(covers),
        FOR_FILE => None,
        _ => {
            let message = format!(
                "`{}` is neither `{MARK}` nor `{MARK}{FOR_FILE}`",
                short(&text[own.clone()])
            );
            return warnings.push(warning(own, message));
        }
    };
    // Whatever is written around the first word, it must not pass for a comment with no codes.
    let first = text[own.end..].find(char::is_alphanumeric).map_or(text.len(), |it| own.end + it);
    let mut written = word_at(first);
    if names_no_code(document, &text[own.end..first], &text[written.clone()]) {
        return excuses.push(Excuse { code: None, written: own, covers, is_used: false });
    }
    let mut is_listed = true;
    loop {
        let word = &text[written.clone()];
        match Code::from_name(word) {
            code @ Some(_) => {
                excuses.push(Excuse {
                    code,
                    written: written.clone(),
                    covers: covers.clone(),
                    is_used: false,
                });
            }
            None if is_listed && !word.is_empty() => {
                let near = nearest_name(word, Code::all().map(|code| code.name()));
                warnings.push(warning(
                    written.clone(),
                    format!("there is no code `{}`{near}", short(word)),
                ));
            }
            // What follows the codes is the author's reason.
            None => break,
        }
        let end = written.end;
        let gap = text[end..].find(|it: char| !it.is_whitespace() && !SEPARATORS.contains(it));
        written = word_at(gap.map_or(text.len(), |length| end + length));
        is_listed = text[end..written.start].contains(',');
    }
}

/// Whether the first word after the mark and a gap starts a reason, or is past the comment's end.
fn names_no_code(document: &Document, gap: &str, word: &str) -> bool {
    let code = || document.dtd().table().code.iter();
    let starts_reason = gap.split_whitespace().next() == Some("--");
    let is_past_end = code().flat_map(|it| it.blocks.iter()).any(|it| *it.close == *word)
        || code()
            .flat_map(|it| it.comments.iter())
            .any(|it| gap.trim_start().starts_with(&*it.close));
    word.is_empty() || ((starts_reason || is_past_end) && Code::from_name(word).is_none())
}

fn warning(range: Range<usize>, message: String) -> Diagnostic {
    Diagnostic::new(
        UNUSED_IGNORE,
        Span::new(0, range.start as u64, range.end as u64),
        Some(message),
    )
}

/// The comments whose first word starts with the mark, in order, each with the offset of that.
fn marked_comments(document: &Document) -> Vec<(Range<usize>, usize)> {
    let text = document.original_text();
    let nodes = document.root().descendants().filter(|it| it.node_type() == NodeType::Comment);
    let spans = nodes.filter_map(|node| node.span()).filter(|span| span.source() == 0);
    let of_markup = spans.map(|span| (span.offsets(), false));
    let of_code = document.store.code_in(Slice::new(0, text.len())).map(|piece| (piece, true));
    let mut marked = Vec::from_iter(of_markup.chain(of_code).filter_map(|(range, is_code)| {
        let written = text.get(range.clone())?;
        let before = &written[..written.find(MARK)?];
        let is_first = if is_code { opens_comment(document, before) } else { has_no_words(before) };
        is_first.then(|| (range.clone(), range.start + before.len()))
    }));
    marked.sort_by_key(|(range, _)| range.start);
    marked.dedup_by_key(|&mut (_, mark)| mark);
    marked
}

fn has_no_words(text: &str) -> bool {
    !text.contains(|it: char| it.is_alphanumeric() || "\"'".contains(it))
}

/// Whether the start of a piece of code does no more than open a comment.
#[cfg(feature = "toml")]
fn opens_comment(document: &Document, start: &str) -> bool {
    super::language::after_comment_opener(document.dtd(), start).any(|rest| has_no_words(&rest))
}

/// A language's comments are named in its table file, which this build cannot read.
#[cfg(not(feature = "toml"))]
fn opens_comment(_: &Document, start: &str) -> bool {
    has_no_words(start)
}

/// The tags, in order. In XML and SGML, only start tags have problems of their own.
fn tag_ranges(document: &Document) -> Result<Vec<Range<usize>>> {
    if document.dtd().syntax() == Syntax::Html {
        return Ok(tags::read(document)?.into_iter().map(|tag| tag.range).collect());
    }
    let elements = document.root().descendants().filter(|node| node.is_element());
    let mut ranges = Vec::from_iter(elements.filter_map(|element| {
        let span = element.span().filter(|span| span.source() == 0)?;
        let range = span.offsets();
        let tag = WrittenTag::read(element, None, document.original_text(), range.clone())?;
        Some(range.start..tag.close.end)
    }));
    ranges.sort_by_key(|range| range.end);
    Ok(ranges)
}
