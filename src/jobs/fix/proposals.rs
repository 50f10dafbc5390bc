//! The change that would answer each sort of problem, where nothing outside the file speaks
//! against it. Whether the file's own tree stays the same is tried afterwards.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::foreign;
use crate::base::diagnostic::{Diagnostic, html, table};
use crate::check::placement::stands_for_code;
use crate::check::tags::{self, Sort};
use crate::dtd::Syntax;
use crate::dtd::rule::Rule;
use crate::output::source::misread;
use crate::output::source::original::Original;
use crate::store::token::Slice;
use crate::tree::arena::Id;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Proposal {
    pub title: &'static str,
    pub range: Range<usize>,
    pub text: &'static str,
}

pub(super) struct Proposer<'a> {
    original: &'a Original<'a>,
    /// By where an attribute's name starts: the attribute, with the blanks before it.
    attributes: OnceCell<HashMap<usize, Range<usize>>>,
    /// Where those end tags start that can close nothing in another file either.
    strays: OnceCell<HashSet<usize>>,
}

impl<'a> Proposer<'a> {
    pub fn new(original: &'a Original<'a>) -> Proposer<'a> {
        Proposer { original, attributes: OnceCell::new(), strays: OnceCell::new() }
    }

    pub fn propose(&self, problem: &Diagnostic) -> Option<Proposal> {
        let (range, text) = (problem.span().offsets(), self.original.text);
        let (written, after) = (text.get(range.clone())?, &text[range.end..]);
        // Markup that a framework compiles is read by other rules than a browser's.
        let is_for_browsers = self.original.is_html() && !self.original.table().case_sensitive;
        let escape = |title| Proposal { title, range: range.start..range.start + 1, text: "&amp;" };
        match problem.code() {
            _ if problem.span().source() != 0 => None,
            table::NOT_WELL_FORMED if self.original.table().syntax == Syntax::Xml => {
                let name = text[range.start..].strip_prefix('&')?;
                // The author of `&nbsp;` meant an entity, whether or not it is declared.
                let is_in_name = |each: char| each.is_alphanumeric() || "#:._-".contains(each);
                let is_bare = !name.trim_start_matches(is_in_name).starts_with(';');
                is_bare.then(|| escape("Write `&` as `&amp;`"))
            }
            _ if !is_for_browsers => None,
            html::DROPPED_END_TAG => {
                let is_stray =
                    self.strays.get_or_init(|| self.find_strays()).contains(&range.start);
                is_stray.then_some(Proposal { title: "Remove the end tag", range, text: "" })
            }
            html::DUPLICATE_ATTRIBUTE => {
                let range =
                    self.attributes.get_or_init(|| self.find_attributes()).get(&range.start)?;
                Some(Proposal {
                    title: "Remove the repeated attribute",
                    range: range.clone(),
                    text: "",
                })
            }
            // Code may write the rest of a reference.
            _ if !written.starts_with('&') || self.has_code(range.end..range.end + 1) => None,
            html::UNKNOWN_NAMED_CHARACTER_REFERENCE
            | html::ABSENCE_OF_DIGITS_IN_NUMERIC_CHARACTER_REFERENCE => {
                Some(escape("Write `&` as `&amp;`"))
            }
            html::MISSING_SEMICOLON_AFTER_CHARACTER_REFERENCE if !after.starts_with(';') => {
                // The author of `&region=eu` meant no `®`, and a `;` would hide that mistake.
                let is_in_word = |next: char| next.is_ascii_alphanumeric() || "=_".contains(next);
                if !written.starts_with("&#") && after.starts_with(is_in_word) {
                    return None;
                }
                let range = range.end..range.end;
                Some(Proposal { title: "End the reference with `;`", range, text: ";" })
            }
            _ => None,
        }
    }

    fn has_code(&self, range: Range<usize>) -> bool {
        let end = range.end.min(self.original.text.len());
        self.original.document.store.holds_code(Slice::new(range.start.min(end), end))
    }

    /// The elements that have a start tag, in the order of the source.
    fn written_elements(&self) -> impl Iterator<Item = Id> {
        let ids = 0..self.original.arena.len() as Id;
        ids.filter(|&id| self.original.name(id).is_some() && self.original.has_start_tag(id))
    }

    fn find_attributes(&self) -> HashMap<usize, Range<usize>> {
        let (original, mut found) = (self.original, HashMap::new());
        let ids = self.written_elements().filter(|&id| !stands_for_code(original.document.at(id)));
        for tag in ids.filter_map(|id| original.start_tag(id)) {
            if misread::sign(original, &tag).is_some() {
                continue;
            }
            for [before, own] in tag.attributes.array_windows() {
                // The blanks before it must stay if they are all that parts its neighbours.
                let is_parted = match original.text.as_bytes()[own.end..] {
                    [b'/', ..] => before.quote.is_some(),
                    [next, ..] => next == b'>' || next.is_ascii_whitespace(),
                    [] => false,
                };
                let start = if is_parted { before.end } else { own.name.start };
                found.insert(own.name.start, start..own.end);
            }
        }
        found
    }

    fn find_strays(&self) -> HashSet<usize> {
        let (original, document) = (self.original, self.original.document);
        let tags = tags::read(document).unwrap_or_default();
        let is_page = !tags::end_another_file(&tags) && !document.is_partial();
        let unseen_writer = foreign::first_unseen_writer(document);
        let contents = self
            .written_elements()
            .filter_map(|id| Some(original.content_start(id)?..original.end_tag(id)?.start));
        // `around` has the content of the elements with both their tags that hold the current one.
        let (mut contents, mut around) = (contents.peekable(), Vec::new());
        // An end tag that has a start tag is no stray, even if the parser dropped or closed that.
        let mut waiting = vec![0_usize; tags.len()];
        let unpaired = tags.iter().filter(|tag| {
            let (count, is_end) = (&mut waiting[tag.name], tag.sort == Sort::End);
            let is_unpaired = is_end && *count == 0;
            *count = (*count + usize::from(tag.sort == Sort::Start)).saturating_sub(is_end.into());
            is_unpaired
        });
        let strays = unpaired.filter(|tag| {
            let start = tag.range.start;
            around.extend(std::iter::from_fn(|| contents.next_if(|it| it.start <= start)));
            while around.pop_if(|it| it.end <= start).is_some() {}
            if self.has_code(tag.range.clone()) {
                false
            } else if tag.is_void {
                true
            } else if unseen_writer.is_some_and(|writer| writer < start) {
                false
            } else {
                // Code, or the page around a partial, may open any element. Only an inline one
                // would be misnested if it ended inside an element that has both its tags here.
                let is_inline = matches!(tag.rule, Rule::Ordinary | Rule::Formatting);
                let since = around.last().filter(|_| is_inline).map(|content| content.start);
                since.or(is_page.then_some(0)).is_some_and(|since| !self.has_code(since..start))
            }
        });
        strays.map(|tag| tag.range.start).collect()
    }
}
