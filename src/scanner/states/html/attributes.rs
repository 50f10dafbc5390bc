//! What becomes of an attribute once it has been read: its faults are reported, it is spelled as
//! the table does, and it is dropped if it is a repeat.

use std::collections::HashSet;
use std::ops::Range;

use super::Html;
use super::decode::Decoding;
use crate::base::diagnostic::{Code, html as codes};
use crate::base::search::{ends_name, skip_blanks};
use crate::dtd::rule::Facts;
use crate::scanner::Scanner;
use crate::store::Store;
use crate::store::code::{Quotes, Writing};
use crate::store::names::NameId;
use crate::store::reading::code::Site;
use crate::store::reading::code_search::Role;
use crate::store::reading::tags::html::WrittenAttribute;
use crate::store::token::{AttributeRange, Extent, RawAttribute, Slice};

/// Up to this many attributes, comparing each pair is quicker than hashing.
const FEW: usize = 24;

/// Whether `name` may be among the attributes from `first` on.
#[inline(never)]
pub(super) fn may_repeat(store: &Store, first: usize, name: &str) -> bool {
    let earlier = store.attributes_since(first);
    earlier.len() > FEW || store.find_attribute(earlier, name).is_some()
}

impl Scanner<Html> {
    /// Tidies the attributes from `first` on, whose names are still as they were written.
    #[inline(never)]
    pub(super) fn tidy_attributes(&mut self, element: NameId, first: usize) {
        let store = &mut self.store;
        let is_many = store.attribute_count() - first > FEW;
        let respells = store.names().traits(element).facts.has(Facts::RESPELLS);
        let mut seen = None;
        // A template may write an attribute again after code, in another branch.
        let (mut kept, mut since_code) = (first, first);
        for place in first..store.attribute_count() {
            let mut attribute = store.attribute_at(place);
            let written = attribute.name;
            if store.holds_code(written) {
                *store.attribute_at_mut(kept) = attribute;
                (kept, since_code, seen) = (kept + 1, kept + 1, None);
                continue;
            }
            let value_has_code = store.holds_code(attribute.value);
            if respells
                || store.text(written).bytes().any(|byte| byte.is_ascii_uppercase() || byte == 0)
            {
                attribute.name = respell(store, element, written);
            }
            let name = store.text(attribute.name);
            let is_repeat = if value_has_code {
                (since_code, seen) = (kept + 1, None);
                false
            } else if is_many {
                !seen
                    .get_or_insert_with(HashSet::new)
                    .insert(store.names().table().key(name).into_owned())
            } else {
                store.find_attribute(AttributeRange::new(since_code, kept), name).is_some()
            };
            if is_repeat {
                let extent = Extent { start: written.start, end: written.end };
                store.report_with(codes::DUPLICATE_ATTRIBUTE, extent, |store| {
                    format!("the repeated attribute `{}` is dropped", store.text(written))
                });
            } else {
                *store.attribute_at_mut(kept) = attribute;
                kept += 1;
            }
        }
        store.truncate_attributes(kept);
    }
}

fn respell(store: &mut Store, element: NameId, name: Slice) -> Slice {
    let (written, names) = (store.text(name), store.names());
    let table = names.table();
    let mut spelling = written.replace('\0', "\u{FFFD}");
    if table.case_sensitive {
        // It is spelled as it was written.
    } else if table.preserve_case || names.traits(element).facts.has(Facts::RESPELLS) {
        let own = names.row(element).map_or(&[][..], |row| row.declared_attributes());
        let mut declared = own.iter().chain(table.global_attributes.iter());
        match declared.find(|each| each.spelling().eq_ignore_ascii_case(written)) {
            Some(declared) => spelling = declared.spelling().into_owned(),
            None if table.preserve_case => {}
            None => spelling.make_ascii_lowercase(),
        }
    } else {
        spelling.make_ascii_lowercase();
    }
    if spelling == written { name } else { store.respell(name, &spelling) }
}

impl Scanner<Html> {
    /// Stores an attribute with its code marked, and with how it was written.
    pub(super) fn push_template_attribute(&mut self, input: &str, written: &WrittenAttribute) {
        let (start, word) = (written.name.start, written.word(input));
        let has_code = self.states.code.passed.iter().any(|piece| {
            piece.range.start < written.name.end && matches!(piece.role, Role::Code { .. })
        });
        let whole = self.decode_around_code(input, written.name.clone(), Decoding::Raw);
        let name = if has_code && !written.is_shorthand {
            whole
        } else {
            Slice::new(word.start, word.end)
        };
        // An engine decodes no references in the values of its own tags.
        let decoding = self.states.code.own_tag.map_or(Decoding::Value, |_| Decoding::Raw);
        let (value, quotes) = match (written.value.clone(), written.quote) {
            (None, _) if written.is_shorthand => (whole, Quotes::Shorthand),
            (None, _) => (Slice::EMPTY, Quotes::NoValue),
            (Some(value), quote) => {
                let quotes = quote.map_or(Quotes::Unquoted, Quotes::of);
                (self.decode_around_code(input, value, decoding), quotes)
            }
        };
        let follows_blank = matches!(input.as_bytes()[start - 1], b'/' | ..=b' ');
        self.store.note_writing(name, Writing { follows_blank, quotes });
        self.store.push_attribute(RawAttribute::new(name, value));
    }

    /// Reports the faults in an attribute that has just been read.
    #[cold]
    #[inline(never)]
    pub(super) fn report_attribute(&mut self, input: &str, written: &WrittenAttribute) {
        let (bytes, name) = (input.as_bytes(), written.name.clone());
        let code = codes::UNEXPECTED_EQUALS_SIGN_BEFORE_ATTRIBUTE_NAME;
        self.report_each(code, input, name.start..name.start + 1, b"=");
        let code = codes::UNEXPECTED_CHARACTER_IN_ATTRIBUTE_NAME;
        self.report_each(code, input, name.clone(), b"\"'<");
        if !self.has_code() {
            // A template's names are decoded, which reports this.
            self.report_each(codes::UNEXPECTED_NULL_CHARACTER, input, name.clone(), b"\0");
        }
        let (Some(value), next) = (written.value.clone(), bytes.get(written.end)) else { return };
        if written.quote.is_some() {
            // Code may print the blank, as in `a="b"{% if c %} d{% endif %}`.
            if next.is_some_and(|&next| !ends_name(next))
                && matches!(self.search(input).code_at(written.end, Site::Tag), Some(None))
            {
                self.report(codes::MISSING_WHITESPACE_BETWEEN_ATTRIBUTES, input, written.end);
            }
        } else if value.is_empty() && next.is_some() {
            self.report(codes::MISSING_ATTRIBUTE_VALUE, input, skip_blanks(bytes, name.end));
        } else {
            let code = codes::UNEXPECTED_CHARACTER_IN_UNQUOTED_ATTRIBUTE_VALUE;
            self.report_each(code, input, value, b"\"'<=`");
        }
    }

    /// Reports each of `bytes` in `range` that is not in a piece of code.
    fn report_each(&mut self, code: Code, input: &str, range: Range<usize>, bytes: &[u8]) {
        for at in range.filter(|&at| bytes.contains(&input.as_bytes()[at])) {
            let passed = &self.states.code.passed;
            let next = passed.get(passed.partition_point(|piece| piece.range.end <= at));
            if next.is_none_or(|piece| at < piece.range.start) {
                self.report(code, input, at);
            }
        }
    }
}
