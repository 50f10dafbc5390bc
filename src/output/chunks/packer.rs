//! Fills chunks with blocks, and splits a block that does not fit.

use super::cut::Joint;
use super::draft::{Draft, Placing};
use super::outline::Outline;
use super::pieces::{as_text, next_piece, part_of_word, skip_blanks};
use crate::output::flow::Listing;
use crate::output::markdown::{Body, Manner, Options, Part, Phrase, Setting};
use crate::tree::Node;

/// Quotes and items are not marked where their markers would take more than this part of a chunk.
const MARKERS_SHARE: usize = 4;

pub(super) struct Packer<'p, 'a> {
    pub most: usize,
    /// `None` for text.
    pub markdown: Option<Options>,
    top: Node<'a>,
    outline: Outline,
    done: Vec<Draft>,
    draft: Draft,
    /// Where the next piece of the current block goes, and an element near that block.
    pub placing: Placing<'p>,
    near: Node<'a>,
    /// The level of the current block, if it is a heading.
    heading: Option<u8>,
}

impl<'p, 'a> Packer<'p, 'a> {
    pub fn new(most: usize, markdown: Option<Options>, top: Node<'a>) -> Packer<'p, 'a> {
        let placing = Placing { block: 0, frames: &[], lead: None, is_tight: false };
        let (outline, draft) = (Outline::default(), Draft::default());
        Packer {
            most,
            markdown,
            top,
            outline,
            done: Vec::new(),
            draft,
            placing,
            near: top,
            heading: None,
        }
    }

    pub fn finish(mut self) -> Vec<Draft> {
        self.end_chunk();
        self.done
    }

    pub fn add(&mut self, part: &'p Part<'a>) {
        let Part { frames, lead, is_tight, .. } = part;
        self.placing = Placing { frames, lead: Some(lead), is_tight: *is_tight, ..self.placing };
        if self.markdown.is_none() || self.placing.cost("") > self.most / MARKERS_SHARE {
            let is_tight = *is_tight && self.markdown.is_none();
            self.placing = Placing { frames: &[], lead: Some(""), is_tight, ..self.placing };
        }
        (self.near, self.heading) = (part.near, None);
        if let Body::Heading(level, phrase, element) = &part.body {
            if self.draft.has_body {
                self.end_chunk();
            }
            self.outline.enter(
                *level,
                &phrase.write(0..phrase.words.len(), Manner::Text(" ")),
                *element,
            );
            self.heading = Some(*level);
        }
        self.place(&part.body);
        self.placing.block += 1;
    }

    fn place(&mut self, body: &Body<'a>) {
        let whole = if self.markdown.is_some() { body.markdown() } else { as_text(body).into() };
        let cost = self.placing.cost(&whole);
        if matches!(body, Body::Rule(_)) && (!self.draft.has_body || cost > self.room()) {
            return;
        }
        // A block stays whole if it can, unless that would leave its heading behind.
        let may_move = self.draft.has_body || self.heading.is_some();
        if cost > self.room() && may_move && (cost <= self.most || !self.draft.is_small(self.most))
        {
            self.end_chunk();
        }
        match body {
            _ if cost <= self.room() => self.push(&whole, self.first_line(body)),
            Body::Heading(_, phrase, _) | Body::Paragraph(phrase) => self.split_phrase(phrase),
            Body::Code(listing) => self.split_code(listing),
            Body::Table(sheet) => self.split_table(sheet),
            Body::Rule(_) => {}
        }
    }

    pub fn room(&self) -> usize {
        self.draft.room(&self.placing, self.most)
    }

    pub fn end_chunk(&mut self) {
        if !self.draft.text.is_empty() {
            self.done.push(std::mem::take(&mut self.draft));
        }
    }

    pub fn push(&mut self, text: &str, line: Option<u64>) {
        if text.trim().is_empty() {
            return;
        }
        let draft = &mut self.draft;
        if draft.text.is_empty() {
            draft.first_block = self.placing.block + usize::from(self.placing.lead.is_none());
            draft.level = self.heading.unwrap_or(self.outline.level() + 1);
        }
        draft.line = draft.line.or(line);
        if !draft.has_body {
            draft.section = self.outline.section(self.near);
        }
        draft.has_body |= self.heading.is_none();
        draft.push(text, &self.placing);
        self.placing.lead = None;
    }

    /// The line of some text, or of the element that holds it if it is HTML inside a feed.
    fn own_line(&self, line: Option<u64>, phrase_is_own: bool) -> Option<u64> {
        if phrase_is_own { line } else { Some(self.near.position()?.line()) }
    }

    fn line_of(
        &self,
        phrase: &Phrase<'a>,
        lines: &mut dyn FnMut(usize) -> Option<u64>,
        at: usize,
    ) -> Option<u64> {
        self.own_line(lines(at), phrase.is_from(self.top.document))
    }

    pub fn start_of(&self, phrase: &Phrase<'a>) -> Option<u64> {
        self.line_of(phrase, &mut phrase.lines(), skip_blanks(&phrase.words, 0))
    }

    fn first_line(&self, body: &Body<'a>) -> Option<u64> {
        match body {
            _ if self.draft.line.is_some() => None,
            Body::Heading(_, phrase, _) | Body::Paragraph(phrase) => self.start_of(phrase),
            Body::Code(listing) => self.line_of_code(listing),
            Body::Table(sheet) => self.start_of(&sheet.rows.first()?.first()?.1),
            Body::Rule(_) => None,
        }
    }

    pub fn line_of_code(&self, Listing { start, .. }: &Listing<'a>) -> Option<u64> {
        let line = start.position().map(|position| position.line());
        self.own_line(line, std::ptr::eq(start.document, self.top.document))
    }

    /// The ways to write a piece of a phrase, from the best to the shortest.
    pub fn manners(&self, setting: Setting, room: usize) -> Vec<Manner> {
        let Some(options) = self.markdown else {
            return vec![Manner::Text(if setting == Setting::Paragraph { "\n" } else { " " })];
        };
        let with_urls = |longest| Manner::Markdown(setting, options, longest);
        vec![with_urls(room), with_urls(room / 2), with_urls(0), Manner::Escaped(setting)]
    }

    pub fn split_phrase(&mut self, phrase: &Phrase<'a>) {
        let (words, mut lines) = (&phrase.words, phrase.lines());
        let mut from = skip_blanks(words, 0);
        while from < words.len() {
            let (room, placing, is_alone) = (self.room(), self.placing, self.draft.text.is_empty());
            let fits = |text: &str| placing.cost(text) <= room;
            let manners = self.manners(Setting::Paragraph, self.most);
            // After other blocks, only a whole sentence is worth starting, unless they are headings.
            let worst = if self.draft.has_body { Joint::Sentence } else { Joint::Word };
            let piece = match is_alone {
                true => next_piece(phrase, from, &manners, &fits).map(|(piece, _)| piece),
                false => next_piece(phrase, from, &manners[..1], &fits)
                    .and_then(|(piece, joint)| (joint >= worst).then_some(piece)),
            };
            let piece =
                piece.or_else(|| is_alone.then(|| part_of_word(phrase, from, &manners, &fits)));
            if let Some((text, end)) = piece {
                self.push(&text, self.line_of(phrase, &mut lines, from));
                from = skip_blanks(words, end);
            }
            if from < words.len() {
                self.end_chunk();
            }
        }
    }
}
