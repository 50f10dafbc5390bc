//! Nodes for what the first pass matched: templates, wikilinks, comments and extension tags.

use super::super::Kind;
use super::super::pairs::{Pair, PairKind};
use super::super::scan::{count_while, is_blank};
use super::super::tags::{Content, Tag};
use super::super::words;
use super::{Builder, Mode};

/// Pairs stay text inside this many names, targets and headings. Each of those is reported with
/// all that it holds, so without a limit a list of them could be quadratic in size.
const MAX_NESTED_TITLES: u8 = 40;

impl Builder<'_> {
    pub(super) fn pair(&mut self, pair: &Pair) {
        if self.scope.titles >= MAX_NESTED_TITLES {
            self.level.next = pair.after;
            self.at = self.at.max(pair.span.end);
            return;
        }
        self.level.next += 1;
        match pair.kind {
            PairKind::Unmatched => {}
            PairKind::Template | PairKind::Argument => self.braces(pair),
            PairKind::Link => self.wikilink(pair),
            PairKind::Comment => self.comment(pair),
            PairKind::Tag(tag) => self.extension_tag(pair, tag),
        }
    }

    /// `{{name|parameters}}` or `{{{name|default}}}`
    fn braces(&mut self, pair: &Pair) {
        let end = pair.inner.end;
        let record = self.add(Kind::Template, pair.span.clone(), end..end);
        self.enter(record, pair.inner.clone(), pair.span.end, Mode::Parameters);
        let mut name = self.at..self.find(self.at, *b"|:");
        let mut mode = Mode::Entities;
        if self.text[name.end] == b':' {
            name.end = self.find(name.end, *b"|");
            if words::is_function_call(&self.source[name.clone()]) {
                self.records[record].kind = Kind::ParserFunction;
            }
            mode = Mode::Full;
        }
        if pair.kind == PairKind::Argument {
            self.records[record].kind = Kind::Argument;
        }
        self.enter_part(Kind::Name, name.clone(), name.end, mode);
    }

    /// `|value` or `|name=value`
    pub(super) fn parameter(&mut self) {
        let (start, mut level) = (self.at + 1, self.level);
        let first = level.find(start, self.scope.end, *b"|=");
        let has_equals = self.text[first] == b'=';
        let end = if has_equals { level.find(first, self.scope.end, *b"|") } else { first };
        let starts_heading =
            self.text[first - 1] == b'\n' && self.text[first..end].starts_with(b"==");
        let is_default = self.records[self.scope.record].kind == Kind::Argument;
        let is_named = has_equals && !starts_heading && !is_default;

        let value = if is_named { first + 1..end } else { start..end };
        let record = self.add(Kind::Parameter, self.at..end, value.clone());
        self.enter(record, value.clone(), end, Mode::Full);
        if is_named {
            // A URL with a query makes a name of its first half.
            let is_word = self.find(start, *b"=:") == first;
            let mode = if is_word { Mode::Entities } else { Mode::Full };
            self.enter_part(Kind::Name, start..first, value.start, mode);
        }
    }

    /// `[[target|label]]`
    fn wikilink(&mut self, pair: &Pair) {
        let (end, mut level) = (pair.inner.end, self.level);
        let first = level.find(pair.inner.start, end, *b"|:");
        let target = pair.inner.start..level.find(first, end, *b"|");
        let label = end.min(target.end + 1)..end;
        let kind = match self.text[first] {
            b':' => self.namespaces.link_kind(&self.source[target.clone()]),
            _ => Kind::Link,
        };
        let is_inline = || !label.is_empty() || !self.ends_sentence(pair.span.end);
        let kind = if kind == Kind::LanguageLink && is_inline() { Kind::Link } else { kind };
        let record = self.add(kind, pair.span.clone(), label.clone());
        self.enter(record, label.clone(), pair.span.end, Mode::Full);
        self.enter_part(Kind::Target, target, label.start, Mode::Entities);
    }

    /// Whether only a line break or more markup follows, as it does after a language link.
    fn ends_sentence(&self, at: usize) -> bool {
        let rest = self.rest(at);
        matches!(rest.get(count_while(rest, is_blank)), None | Some(b'\n' | b'[' | b'{' | b'<'))
    }

    /// `<!-- comment -->`
    fn comment(&mut self, pair: &Pair) {
        self.add(Kind::Comment, pair.span.clone(), pair.inner.clone());
        self.at = pair.span.end;
        if pair.span.start == self.line_start && self.scope.mode == Mode::Full {
            self.start_line(self.at);
        }
    }

    /// `<ref name="a">content</ref>` or `<ref name="a"/>`
    fn extension_tag(&mut self, pair: &Pair, tag: Tag) {
        let record = self.add(Kind::Tag, pair.span.clone(), pair.inner.clone());
        self.records[record].tag = Some(tag);
        let (content, mode) = match tag.content() {
            Content::Raw => (pair.inner.end..pair.inner.end, Mode::Entities),
            Content::Entities => (pair.inner.clone(), Mode::Entities),
            _ => (pair.inner.clone(), Mode::Full),
        };
        self.enter(record, content.clone(), pair.span.end, mode);
        self.attributes(self.attributes_of(tag, pair.span.start..pair.inner.start), content.start);
    }
}
