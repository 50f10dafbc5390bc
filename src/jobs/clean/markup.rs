//! The output, with the elements that are open in it.

use super::attributes::{AttributeCleaner, CleanTag};
use super::element::{Element, Fate};
use super::links;
use super::nesting::Spot;
use super::rules::Rules;
use super::spelling::push_text;
use crate::dtd::Kind;
use crate::dtd::rule::{Facts, Rule};

/// How deep a node of the input is. Each element of the output ends with the node that owns it.
pub(super) type Owner = u32;

struct Open<'a> {
    element: &'a Element,
    owner: Owner,
    /// Where its start tag was written.
    around: Spot,
}

pub(super) struct Markup<'a> {
    rules: &'a Rules,
    cleaner: &'a AttributeCleaner<'a>,
    out: String,
    open: Vec<Open<'a>>,
    spot: Spot,
    /// The length of the output at which a parser would drop a line feed.
    drops_line_feed_at: Option<usize>,
    /// The text since the last tag, if its URLs are to become links.
    unlinked: String,
    ends_in_word: bool,
    /// Whether something that parted two words has been removed since the last text.
    has_gap: bool,
}

impl<'a> Markup<'a> {
    pub fn new(rules: &'a Rules, cleaner: &'a AttributeCleaner<'a>, room: usize) -> Markup<'a> {
        Markup {
            rules,
            cleaner,
            out: String::with_capacity(room),
            open: Vec::new(),
            spot: Spot::TOP,
            drops_line_feed_at: None,
            unlinked: String::new(),
            ends_in_word: false,
            has_gap: false,
        }
    }

    pub fn finish(mut self) -> String {
        self.close_owned(0);
        self.write_links();
        self.out
    }

    #[inline]
    pub fn spot(&self) -> &Spot {
        &self.spot
    }

    /// Writes markup that the input has no part in.
    pub fn push_constant(&mut self, markup: &str) {
        self.write_links();
        self.out += markup;
    }

    /// Keeps the next word apart from the last.
    pub fn leave_gap(&mut self) {
        self.has_gap = true;
    }

    /// The spot that `element` would be written in, and the element that would hold it.
    #[inline]
    pub fn place_for(&self, element: &Element) -> (&Spot, Option<&'a Element>) {
        let depth = self.spot.depth_for(element) as usize;
        let parent = depth.checked_sub(1).map(|place| self.open[place].element);
        (self.open.get(depth).map_or(&self.spot, |closed| &closed.around), parent)
    }

    /// Writes a start tag, which the spot of [`Markup::place_for`] must admit.
    #[inline]
    pub fn start(&mut self, element: &'a Element, tag: &CleanTag, owner: Owner) {
        for _ in self.spot.depth_for(element)..self.spot.depth {
            self.end();
        }
        if element.is_block || element.traits.rule == Rule::LineBreak {
            self.ends_in_word = false;
        } else if self.has_gap && self.ends_in_word {
            self.text(" ", owner);
        }
        self.write_links();
        self.out += &element.tags[0];
        if !tag.text.is_empty() {
            self.out.pop();
            self.out += &tag.text;
            self.out.push('>');
        }
        if element.traits.rule.drops_line_end() {
            self.drops_line_feed_at = Some(self.out.len());
        }
        if !element.traits.facts.has(Facts::VOID) {
            self.open.push(Open { element, owner, around: self.spot });
            self.spot = self.spot.enter(element, tag.encoding.as_deref());
        }
    }

    #[inline(always)]
    fn end(&mut self) {
        self.write_links();
        let Some(Open { element, around, .. }) = self.open.pop() else { return };
        self.out += &element.tags[1];
        self.spot = around;
        self.ends_in_word &= !element.is_block;
    }

    /// Ends the elements that belong to a node of this depth, or to one inside it.
    #[inline]
    pub fn close_owned(&mut self, owner: Owner) {
        while self.open.last().is_some_and(|open| open.owner >= owner) {
            self.end();
        }
    }

    /// Between the cells of a table, opens the parts that must stand around one with this rule.
    pub fn make_way_for(&mut self, part: Rule, owner: Owner) {
        if self.spot.rule == Rule::ColumnGroup && part != Rule::Column {
            self.end();
        }
        loop {
            match (self.spot.rule, part) {
                (Rule::Table, Rule::Column) => self.supply(Rule::ColumnGroup, owner),
                (Rule::Table, Rule::Row | Rule::Cell) => self.supply(Rule::Section, owner),
                (Rule::Section, Rule::Cell) => self.supply(Rule::Row, owner),
                _ => return,
            }
        }
    }

    /// Opens a cell for content that a parser would otherwise move out of its table.
    pub fn supply_cell(&mut self, owner: Owner) {
        self.make_way_for(Rule::Cell, owner);
        self.supply(Rule::Cell, owner);
    }

    /// Opens an element that the input lacks, with only the attributes that its row gives it.
    pub fn supply(&mut self, rule: Rule, owner: Owner) {
        let (element, mut tag) = (self.rules.supplied(rule), CleanTag::default());
        if let Fate::Keep(allowed) = &element.fate {
            self.cleaner.clean((element, allowed), std::iter::empty(), &mut tag);
        }
        self.start(element, &tag, owner);
    }

    #[inline]
    pub fn text(&mut self, text: &str, owner: Owner) {
        let (Some(first), Some(last)) = (text.bytes().next(), text.bytes().last()) else { return };
        let takes_only_blanks = self.spot.is_between_cells() || self.spot.rule == Rule::Head;
        if takes_only_blanks && !text.trim_ascii().is_empty() {
            if self.spot.rule == Rule::Head {
                return;
            }
            self.supply_cell(owner);
        }
        if self.has_gap && self.ends_in_word && !first.is_ascii_whitespace() {
            self.push_run(" ");
        }
        self.push_run(text);
        (self.has_gap, self.ends_in_word) = (false, !last.is_ascii_whitespace());
    }

    #[inline(always)]
    fn push_run(&mut self, text: &str) {
        match self.cleaner.urls.settings.linkify && !self.spot.forbids_links {
            true => self.unlinked += text,
            false => self.write_text(text),
        }
    }

    #[inline(always)]
    fn write_text(&mut self, mut text: &str) {
        if self.drops_line_feed_at == Some(self.out.len()) && text.starts_with('\n') {
            self.out.push('\n');
        }
        // At the start of a file, this character would be taken for a byte order mark.
        if self.out.is_empty()
            && let Some(rest) = text.strip_prefix('\u{FEFF}')
        {
            self.out += "&#65279;";
            text = rest;
        }
        push_text(&mut self.out, text);
    }

    #[inline]
    fn write_links(&mut self) {
        if !self.unlinked.is_empty() {
            let text = std::mem::take(&mut self.unlinked);
            self.write_with_links(&text);
        }
    }

    #[inline(never)]
    fn write_with_links(&mut self, text: &str) {
        let (anchor, cleaner) = (self.rules.supplied(Rule::Anchor), self.cleaner);
        let row = cleaner.html.rows.iter().find(|row| row.kind == Kind::Link);
        let (Fate::Keep(allowed), Some(name)) =
            (&anchor.fate, row.and_then(|row| row.urls.first()))
        else {
            return self.write_text(text);
        };
        let (spot, parent) = self.place_for(anchor);
        if !spot.admits(anchor) || !allowed.may_stand_in(parent.map(|it| [&*it.name, &*it.key])) {
            return self.write_text(text);
        }
        let tag_for = |url: &str| {
            let mut tag = CleanTag::default();
            let is_complete =
                cleaner.clean((anchor, allowed), [(&**name, url)].into_iter(), &mut tag);
            (is_complete && tag.losses.is_empty()).then_some(tag)
        };
        // The search must see what will be written, or cleaning the output would find more links.
        let text = &text.replace('\0', "\u{FFFD}");
        let mut rest = 0;
        for (place, url) in links::find(text, |url| tag_for(url).is_some()) {
            let Some(tag) = tag_for(&url) else { continue };
            self.write_text(&text[rest..place.start]);
            self.out.extend(["<", &anchor.name, &tag.text, ">"]);
            self.write_text(&text[place.clone()]);
            self.out += &anchor.tags[1];
            rest = place.end;
        }
        self.write_text(&text[rest..]);
    }
}
