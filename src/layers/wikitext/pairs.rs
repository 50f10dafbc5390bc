//! The first pass: matches braces, double brackets, comments and extension tags.

use std::ops::Range;

use memchr::memmem;

use super::scan::{count_while, find_any, run_of, starts_with_in_any_case};
use super::tags::Tag;
use super::words;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PairKind {
    /// An opening delimiter that turned out to be text. Such a pair is empty.
    Unmatched,
    Template,
    Argument,
    Link,
    Comment,
    Tag(Tag),
}

/// Two matched delimiters. Pairs nest properly, and are listed in the order of their starts.
#[derive(Clone)]
pub struct Pair {
    pub kind: PairKind,
    pub span: Range<usize>,
    pub inner: Range<usize>,
    /// The index of the first pair that is not inside this one.
    pub after: usize,
}

/// Looks ahead at one level of nesting, stepping over each pair in constant time.
#[derive(Clone, Copy)]
pub struct Level<'a> {
    pub text: &'a [u8],
    pub pairs: &'a [Pair],
    /// The index of the next pair at this level.
    pub next: usize,
}

impl<'a> Level<'a> {
    /// The next pair, if it starts before `to`.
    #[inline]
    pub fn pair_before(&self, to: usize) -> Option<&'a Pair> {
        self.pairs.get(self.next).filter(|pair| pair.span.start < to)
    }

    /// Steps over the pair that starts at `at`, if one does.
    pub fn take_pair(&mut self, at: usize) -> Option<&'a Pair> {
        while let Some(pair) = self.pair_before(at + 1) {
            self.next = pair.after;
            if pair.span.end > at {
                return Some(pair);
            }
        }
        None
    }

    /// The position of the first of `needles` in `from..to` and outside any pair, or else `to`.
    #[inline(always)]
    pub fn find<const N: usize>(&mut self, mut from: usize, to: usize, needles: [u8; N]) -> usize {
        while let Some(pair) = self.pair_before(to) {
            let found = find_any(self.text, from, pair.span.start, needles);
            if found < pair.span.start {
                return found;
            }
            from = from.max(pair.span.end);
            self.next = pair.after;
        }
        find_any(self.text, from, to, needles)
    }
}

pub fn find(text: &[u8]) -> Vec<Pair> {
    let mut matcher = Matcher {
        text,
        at: 0,
        region: 0..text.len(),
        outer_regions: Vec::new(),
        pairs: Vec::with_capacity(text.len() / 64),
        braces: Vec::new(),
        links: Vec::new(),
        next_angle: 0,
        unclosed: Vec::new(),
    };
    matcher.run();
    matcher.pairs
}

/// A run of `{` that has two or more left to match.
struct OpenBraces {
    start: usize,
    count: usize,
    /// One past the last free slot. The innermost pair closes first, so slots fill backwards.
    free: usize,
}

struct OpenLink {
    start: usize,
    slot: usize,
    /// Whether a single `[` is open in the label, and so owns the first bracket of a `]]]`.
    inner_bracket: bool,
}

struct Matcher<'a> {
    text: &'a [u8],
    at: usize,
    /// The page, or the content of an extension tag. Nothing matches across its edges.
    region: Range<usize>,
    /// The regions around this one, each with the slot of the tag that interrupts it.
    outer_regions: Vec<(Range<usize>, usize)>,
    pairs: Vec<Pair>,
    braces: Vec<OpenBraces>,
    links: Vec<OpenLink>,
    /// Where the last search for `>` ended, so that no search covers the same ground.
    next_angle: usize,
    /// Likewise, each tag that is known to have no end tag before a position.
    unclosed: Vec<(Tag, usize)>,
}

impl Matcher<'_> {
    fn run(&mut self) {
        loop {
            self.at = find_any(self.text, self.at, self.region.end, *b"{}[]<");
            match self.text[self.at..self.region.end].first() {
                Some(b'{') => self.open_braces(),
                Some(b'}') => self.close_braces(),
                Some(b'[') => self.open_brackets(),
                Some(b']') => self.close_brackets(),
                Some(_) => self.angle(),
                None => match self.outer_regions.pop() {
                    Some((outer, slot)) => self.leave_tag(outer, slot),
                    None => return,
                },
            }
        }
    }

    fn run_of(&self, byte: u8) -> usize {
        run_of(&self.text[self.at..self.region.end], byte)
    }

    fn push(&mut self, kind: PairKind, span: Range<usize>, inner: Range<usize>) {
        let after = self.pairs.len() + 1;
        self.pairs.push(Pair { kind, span, inner, after });
    }

    fn reserve_slot(&mut self, at: usize) {
        self.push(PairKind::Unmatched, at..at, at..at);
    }

    /// Fills a slot with a pair whose delimiters are `width` wide, unless its title is no title.
    fn fill_slot(&mut self, slot: usize, kind: PairKind, span: Range<usize>, width: usize) {
        let inner = span.start + width..span.end - width;
        let level = Level { text: self.text, pairs: &self.pairs, next: slot + 1 };
        let valid = match kind {
            PairKind::Template => starts_with_template_name(level, inner.clone()),
            PairKind::Link => starts_with_link_target(level, inner.clone()),
            _ => true,
        };
        if valid {
            let after = self.pairs.len();
            self.pairs[slot] = Pair { kind, span, inner, after };
        } else {
            // The slots of a run share its start, and the next look at a name would pass them all.
            self.pairs[slot].span = span.start..span.start;
        }
    }

    fn open_braces(&mut self) {
        let (start, count) = (self.at, self.run_of(b'{'));
        self.at += count;
        if count >= 2 {
            for _ in 0..count / 2 {
                self.reserve_slot(start);
            }
            let free = self.pairs.len();
            self.braces.push(OpenBraces { start, count, free });
        }
    }

    fn close_braces(&mut self) {
        let end = self.at + self.run_of(b'}');
        while end - self.at >= 2
            && let Some(open) = self.braces.last_mut()
            && open.start >= self.region.start
        {
            let width = open.count.min(end - self.at).min(3);
            open.count -= width;
            open.free -= 1;
            let (slot, start) = (open.free, open.start + open.count);
            if open.count < 2 {
                self.braces.pop();
            }
            self.abandon_links_from(start);
            self.at += width;
            let kind = if width == 3 { PairKind::Argument } else { PairKind::Template };
            self.fill_slot(slot, kind, start..self.at, width);
        }
        self.at = end;
    }

    fn abandon_links_from(&mut self, start: usize) {
        while self.links.pop_if(|link| link.start >= start).is_some() {}
    }

    /// The innermost open link, unless braces or a tag were opened after it.
    fn current_link(&mut self) -> Option<&mut OpenLink> {
        let floor = self.braces.last().map_or(0, |open| open.start).max(self.region.start);
        self.links.last_mut().filter(|link| link.start >= floor)
    }

    fn open_brackets(&mut self) {
        let count = self.run_of(b'[');
        self.at += count;
        if count >= 2 {
            let (start, slot) = (self.at - 2, self.pairs.len());
            self.reserve_slot(start);
            self.links.push(OpenLink { start, slot, inner_bracket: false });
        } else if let Some(link) = self.current_link() {
            link.inner_bracket = true;
        }
    }

    fn close_brackets(&mut self) {
        let end = self.at + self.run_of(b']');
        while let left @ 1.. = end - self.at
            && let Some(link) = self.current_link()
        {
            if left == 1 || (link.inner_bracket && left > 2) {
                link.inner_bracket = false;
                self.at += 1;
            } else {
                let (slot, start) = (link.slot, link.start);
                self.links.pop();
                self.at += 2;
                self.fill_slot(slot, PairKind::Link, start..self.at, 2);
            }
        }
        self.at = end;
    }

    fn angle(&mut self) {
        let rest = &self.text[self.at + 1..self.region.end];
        if rest.starts_with(b"!--") {
            return self.comment();
        }
        let tag = Tag::named_at(rest).filter(|tag| tag.is_extension());
        if tag.and_then(|tag| self.extension_tag(tag)).is_none() {
            self.at += 1;
        }
    }

    /// A comment that is never closed runs to the end.
    fn comment(&mut self) {
        let (start, limit) = (self.at + "<!--".len(), self.region.end);
        let close = memmem::find(&self.text[start..limit], b"-->").map_or(limit, |at| start + at);
        let end = limit.min(close + "-->".len());
        self.push(PairKind::Comment, self.at..end, start..close);
        self.at = end;
    }

    /// An extension tag ends at its first end tag, whatever stands between. Without one it is text.
    fn extension_tag(&mut self, tag: Tag) -> Option<()> {
        if self.next_angle <= self.at {
            self.next_angle = find_any(self.text, self.at, self.text.len(), *b">");
        }
        let content = Some(self.next_angle + 1).filter(|&at| at <= self.region.end)?;
        let end_tag = if self.text[..content].ends_with(b"/>") {
            content..content
        } else {
            self.end_tag(tag, content)?
        };
        let inner = content..end_tag.start;
        self.push(PairKind::Tag(tag), self.at..end_tag.end, inner.clone());
        if tag.holds_wikitext() {
            self.at = content;
            let outer = std::mem::replace(&mut self.region, inner);
            self.outer_regions.push((outer, self.pairs.len() - 1));
        } else {
            self.at = end_tag.end;
        }
        Some(())
    }

    fn end_tag(&mut self, tag: Tag, from: usize) -> Option<Range<usize>> {
        let limit = self.region.end;
        self.unclosed.retain(|&(_, until)| from < until);
        if self.unclosed.iter().any(|&(other, _)| other == tag) {
            return None;
        }
        let found = memchr::memchr_iter(b'<', &self.text[from..limit]).find_map(|offset| {
            let rest = self.text[from + offset..limit].strip_prefix(b"</")?;
            let name = tag.name();
            let rest = starts_with_in_any_case(rest, name).then(|| &rest[name.len()..])?;
            let rest = rest.trim_ascii_start().strip_prefix(b">")?;
            Some(from + offset..limit - rest.len())
        });
        if found.is_none() {
            self.unclosed.push((tag, limit));
        }
        found
    }

    fn leave_tag(&mut self, outer: Range<usize>, slot: usize) {
        let start = self.region.start;
        while self.braces.pop_if(|open| open.start >= start).is_some() {}
        self.abandon_links_from(start);
        self.pairs[slot].after = self.pairs.len();
        self.at = self.pairs[slot].span.end;
        self.region = outer;
    }
}

/// A name is one line without brackets. After a colon it may be a function's argument, which is free.
fn starts_with_template_name(mut level: Level, inner: Range<usize>) -> bool {
    let (mut at, mut named, mut line_ended) = (inner.start, false, false);
    while at < inner.end {
        let stop = find_any(level.text, at, inner.end, *b"|:\n{}[]<");
        let word = &level.text[at..stop];
        if count_while(word, |byte| byte.is_ascii_whitespace()) < word.len() {
            if line_ended {
                return false;
            }
            named = true;
        }
        at = stop + 1;
        match level.text[stop..inner.end].first() {
            None | Some(b'|') => break,
            Some(b':') => return true,
            Some(b'\n') => line_ended = named,
            Some(&byte) => match level.take_pair(stop) {
                Some(pair) if pair.kind == PairKind::Link => return false,
                Some(pair) => {
                    named |= pair.kind != PairKind::Comment;
                    at = pair.span.end;
                }
                // `<noinclude>` and the like are gone before the name is looked up.
                None if byte == b'<' => {}
                None => return false,
            },
        }
    }
    named
}

/// A target is a title on one line, and not a URL.
fn starts_with_link_target(mut level: Level, inner: Range<usize>) -> bool {
    let text = level.text;
    if words::bracketed_scheme_len(&text[inner.clone()]).is_some() {
        return false;
    }
    let mut at = inner.start;
    loop {
        at = find_any(text, at, inner.end, *b"|\n{}[]<>");
        if at == inner.end || text[at] == b'|' {
            return !text[inner.start..at].trim_ascii_start().is_empty();
        }
        match level.take_pair(at) {
            Some(pair) if pair.kind != PairKind::Link => at = pair.span.end,
            _ => return false,
        }
    }
}
