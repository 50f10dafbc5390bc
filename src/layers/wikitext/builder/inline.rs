//! Markup within a line: entities, HTML tags, external links and behaviour switches.

use std::ops::Range;

use super::super::Kind;
use super::super::pairs::PairKind;
use super::super::scan::{count_back_while, count_while, is_blank};
use super::super::tags::{self, Content, Display, Tag};
use super::super::words;
use super::{Builder, Mode, Role};

impl Builder<'_> {
    /// `&name;`, `&#38;` or `&#x26;`
    pub(super) fn entity(&mut self) -> Option<()> {
        let rest = self.rest(self.at + 1);
        let name = count_while(rest, |byte| byte.is_ascii_alphanumeric() || byte == b'#');
        let end = (rest.get(name) == Some(&b';')).then_some(self.at + name + 2)?;
        tags::decode(&self.source[self.at..end])?;
        self.leaf(Kind::Entity, end);
        Some(())
    }

    /// `__NOTOC__`, or its like in another language
    pub(super) fn switch(&mut self) -> Option<()> {
        let rest = self.rest(self.at);
        let len = words::switch_len(rest).or_else(|| {
            // Programs have such names too.
            let tag = self.frames.last().and_then(|frame| self.records[frame.record].tag);
            let is_code = tag.is_some_and(|tag| tag.display() == Display::Literal);
            words::local_switch_len(&self.source[self.at..self.scope.end]).filter(|_| !is_code)
        })?;
        self.leaf(Kind::Switch, self.at + len);
        Some(())
    }

    /// `<span attributes>`, `<br/>` or `</span>`
    pub(super) fn html_tag(&mut self) -> Option<()> {
        let is_end = self.rest(self.at).starts_with(b"</");
        let name = self.at + 1 + usize::from(is_end);
        let tag = Tag::named_at(self.rest(name)).filter(|tag| !tag.is_extension())?;
        let close = self.find(name, *b"<>");
        let span = self.rest(close).starts_with(b">").then_some(self.at..close + 1)?;
        let is_void = tag.content() == Content::Empty;

        let record = if is_end {
            // An end tag has no attributes, so a pair in it means that it is something else.
            if self.level.pair_before(close).is_some() {
                return None;
            }
            if let Some(depth) = self.depth_of(Role::Tag(tag)) {
                self.close_with(depth, span);
                return Some(());
            }
            self.leaf(if is_void { Kind::Tag } else { Kind::StrayEndTag }, span.end)
        } else {
            let record = if is_void || self.text[close - 1] == b'/' {
                let record = self.leaf(Kind::Tag, span.end);
                self.enter(record, span.end..span.end, span.end, Mode::Entities);
                record
            } else {
                self.open(Kind::Tag, Role::Tag(tag), span.clone())
            };
            self.attributes(self.attributes_of(tag, span.clone()), span.end);
            record
        };
        self.records[record].tag = Some(tag);
        Some(())
    }

    /// The part of a start tag between its name and its `>` or `/>`.
    pub(super) fn attributes_of(&self, tag: Tag, start_tag: Range<usize>) -> Range<usize> {
        let slash = usize::from(self.text[..start_tag.end].ends_with(b"/>"));
        start_tag.start + 1 + tag.name().len()..start_tag.end - 1 - slash
    }

    /// `[https://example.org label]`
    pub(super) fn bracketed_url(&mut self) -> Option<()> {
        let start = self.at + 1;
        if start <= self.scope.no_bracket_until {
            return None;
        }
        let host = start + words::bracketed_scheme_len(self.rest(start))?;
        let url = Some(start..self.url_tail(host).end).filter(|url| url.end > host)?;
        let close = self.find(url.end, *b"]\n");
        if !self.rest(close).starts_with(b"]") {
            self.scope.no_bracket_until = close;
            return None;
        }
        let label = url.end + count_while(self.rest(url.end), is_blank)..close;
        let record = self.add(Kind::ExternalLink, self.at..close + 1, label.clone());
        self.enter(record, label.clone(), close + 1, Mode::Label);
        self.enter_part(Kind::Target, url, label.start, Mode::Entities);
        Some(())
    }

    /// `https://example.org`, found by its colon.
    pub(super) fn bare_url(&mut self) -> Option<()> {
        let letters = count_back_while(&self.text[..self.at], |byte| byte.is_ascii_alphabetic());
        let start = self.at - letters;
        let host = start + words::scheme_len(self.rest(start))?;
        if self.source[..start].ends_with(|c: char| c.is_alphanumeric() || c == '_') {
            return None;
        }
        let tail = self.url_tail(host);
        let end = tail.start + without_closing_punctuation(&self.text[tail]);
        if end == host {
            return None;
        }
        let record = self.add(Kind::ExternalLink, start..end, end..end);
        self.enter(record, end..end, end, Mode::Entities);
        self.enter_part(Kind::Target, start..end, end, Mode::Entities);
        Some(())
    }

    /// The end of a URL, from the last of the templates and comments that are part of it.
    fn url_tail(&self, mut start: usize) -> Range<usize> {
        let (mut at, mut level) = (start, self.level);
        loop {
            at += count_while(self.rest(at), |byte| !MAY_END_URL[usize::from(byte)]);
            let rest = self.rest(at);
            at += match rest {
                [b'{' | b'<', ..] => match level.take_pair(at) {
                    Some(pair) if !matches!(pair.kind, PairKind::Tag(_)) => {
                        start = pair.span.end;
                        pair.span.len()
                    }
                    None if rest[0] == b'{' => 1,
                    _ => return start..at,
                },
                [b'\'', b'\'', ..] => return start..at,
                [b'|', b'|', ..] if self.scope.cell_line.is_some() => return start..at,
                [b'\'' | b'|', ..] => 1,
                [0x80..=0xFF, ..] if !self.source[at..].starts_with(char::is_whitespace) => 1,
                _ => return start..at,
            };
        }
    }
}

/// The bytes that need a second look in a URL. The last four can start a wide space in UTF-8.
const MAY_END_URL: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0;
    while byte < table.len() {
        table[byte] = matches!(
            byte as u8,
            0..=b' ' | b'[' | b']' | b'<' | b'>' | b'"' | b'\'' | b'{' | b'|' | 0xC2 | 0xE1..=0xE3
        );
        byte += 1;
    }
    table
};

/// The length of a bare URL without the punctuation of the sentence around it.
fn without_closing_punctuation(url: &[u8]) -> usize {
    let opens_parenthesis = url.contains(&b'(');
    let is_punctuation = |byte| b",;.:!?\\".contains(&byte) || (byte == b')' && !opens_parenthesis);
    let len = url.len() - count_back_while(url, is_punctuation);
    let name = count_back_while(&url[..len], |byte| byte.is_ascii_alphanumeric() || byte == b'#');
    let ends_in_entity = url[len..].starts_with(b";") && url[..len - name].ends_with(b"&");
    len + usize::from(ends_in_entity)
}
