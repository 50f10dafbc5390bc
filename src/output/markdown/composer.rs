//! Puts the text of a block together from the steps of a walk.

use super::escape::Setting;
use super::inline::{Content, Inline, Options};
use super::phrase::{IMAGE, Phrase};
use crate::base::byte_set::{ByteSet, without_indent};
use crate::dtd::Kind;
use crate::output::flow::{Listing, Look, Sight, Step, Steps, delimited};
use crate::tree::Node;
use crate::tree::views::Image;

/// Markdown has these kinds only as blocks, whatever their `htext`.
pub(super) fn is_block(look: &Look<'_>) -> bool {
    use Kind::{
        Cell, HeaderCell, Heading, Item, List, OrderedList, Preformatted, Quote, Row, Rule, Table,
    };
    look.is_block
        || matches!(
            look.kind,
            Heading
                | Quote
                | Preformatted
                | Rule
                | List
                | OrderedList
                | Item
                | Table
                | Row
                | Cell
                | HeaderCell
        )
}

pub(super) struct Composer<'a> {
    pub inline: Inline<'a>,
    /// Whether phrases keep their runs, which only chunks need.
    keeps_runs: bool,
    phrase: Phrase<'a>,
    /// The node in which a formula that has been written ends, and how many of its bytes that took.
    formula_end: Option<(Node<'a>, usize)>,
}

impl<'a> Composer<'a> {
    pub fn new(options: Options, keeps_runs: bool) -> Composer<'a> {
        Composer {
            inline: Inline::new(options),
            keeps_runs,
            phrase: Phrase::default(),
            formula_end: None,
        }
    }

    #[inline]
    pub fn enter(&mut self, look: &Look<'a>) {
        if look.starts_word {
            self.push(Content::Text, " ", None);
        }
        self.inline.enter(look);
        match look.kind {
            Kind::Break if self.formula_end.is_some() => {}
            Kind::Break => self.push(Content::Break, "\n", None),
            Kind::Image => {
                let Some(image) = look.node.view::<Image>() else { return };
                let Some(url) = self.inline.url_of(image) else { return };
                let alt = image.alt().map(str::trim).filter(|alt| !alt.is_empty());
                self.push(Content::Image(image, url), alt.unwrap_or(IMAGE), Some((look.node, 0)));
            }
            _ => {}
        }
    }

    /// Takes a step inside a block. `source` is where its text came from.
    #[inline]
    pub fn step(&mut self, step: &Step<'a>, source: Node<'a>) {
        match step {
            Step::Enter(look) => self.enter(look),
            Step::Leave(look) => self.inline.leave(look.node),
            Step::Text(text) => self.text(text, source),
            Step::Formula(tex) => {
                self.push(Content::Formula(tex.is_displayed), &tex.source, Some((source, 0)))
            }
            Step::ScriptMark(mark) => self.push(Content::ScriptMark, mark, None),
        }
    }

    /// The rest of the element that is open as one line, for the blocks that can hold no others.
    pub fn line(
        &mut self,
        steps: &mut Steps<'a>,
        setting: Setting,
        sight: Sight<'a>,
    ) -> Option<Phrase<'a>> {
        self.inline.setting = setting;
        let outer_depth = steps.depth().saturating_sub(1);
        while let Some(step) = steps.next() {
            self.step(&step, steps.source());
            if let Step::Enter(look) | Step::Leave(look) = &step
                && is_block(look)
            {
                // The cells of an inner table share the line of their row.
                let is_cell = matches!(look.kind, Kind::Cell | Kind::HeaderCell);
                let (content, gap) =
                    if is_cell { (Content::Text, " ") } else { (Content::Break, "\n") };
                self.push(content, gap, None);
            }
            if let Step::Enter(look @ Look { kind: Kind::Preformatted, .. }) = &step
                && let Some(block) = look.node.view()
            {
                steps.skip_children();
                let Listing { code, start, .. } = Listing::of(block, sight);
                for (number, line) in code.lines().enumerate() {
                    self.push(Content::CodeLine, line, Some((start, number)));
                    self.push(Content::Break, "\n", None);
                }
            }
            if steps.depth() == outer_depth {
                break;
            }
        }
        let phrase = self.take();
        self.inline.setting = Setting::Paragraph;
        phrase
    }

    /// Adds the text of a node, which may have formulas in it.
    #[inline]
    fn text(&mut self, mut text: &str, node: Node<'a>) {
        if let Some((last, taken)) = self.formula_end {
            if node.parent() == last.parent() && node != last {
                return;
            }
            text = text.get(if node == last { taken } else { 0 }..).unwrap_or_default();
            self.formula_end = None;
            if text.is_empty() {
                return;
            }
        }
        if !self.keeps_runs && without_indent(text).is_empty() {
            return self.inline.push_blank(' ');
        }
        const SIGNS_OF_TEX: ByteSet = ByteSet::of(b"\\$^_");
        let may_be_tex = || SIGNS_OF_TEX.find(text).is_some();
        let (mut from, mut lines) = (0, 0);
        if !self.inline.styles.is_code() && may_be_tex() {
            for (place, tex) in delimited::in_text(text, node) {
                self.push(Content::Text, &text[from..place.start], Some((node, lines)));
                lines += text[from..place.start].matches('\n').count();
                self.push(Content::Formula(tex.is_displayed), &tex.source, Some((node, lines)));
                lines += text[place.clone()].matches('\n').count();
                from = place.end;
            }
            if let Some((start, tex, last, taken)) = delimited::across_breaks(&text[from..], node) {
                self.push(Content::Text, &text[from..][..start], Some((node, lines)));
                self.formula_end = Some((last, taken));
                return self.push(Content::Formula(true), &tex.source, Some((node, lines)));
            }
        }
        self.push(Content::Text, &text[from..], Some((node, lines)));
    }

    #[inline]
    pub fn push(&mut self, content: Content<'a>, words: &str, source: Option<(Node<'a>, usize)>) {
        self.inline.push(content, words);
        if self.keeps_runs && !words.is_empty() && !self.inline.is_empty() {
            self.phrase.push_run(content, words, self.inline.styles.in_force(), source);
        }
    }

    /// Ends the block, and gives its phrase if it has any words.
    #[inline]
    pub fn take(&mut self) -> Option<Phrase<'a>> {
        self.formula_end = None;
        self.phrase.markdown = self.inline.take()?;
        Some(std::mem::take(&mut self.phrase))
    }
}
