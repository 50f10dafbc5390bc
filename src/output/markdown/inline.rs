//! The text of one block. A style is opened only when a word needs it, so none is empty, none has
//! blanks at its ends, and one that spans blocks is opened again in each.

use std::ops::Range;

use super::emphasis::{self, Mark, Markup};
use super::escape::{self, Setting};
use super::styles::{Style, Styles};
use crate::dtd::Kind;
use crate::output::flow::{Look, printable};
use crate::tree::Node;
use crate::tree::views::Image;

/// An image with a longer `data:` URL than this would bury the text around it.
const LONGEST_DATA_URL: usize = 256;

/// A link is written again in each block that it spans. One with a longer URL than this is written
/// once, which keeps the output linear.
const LONGEST_REPEATED_URL: usize = 2048;

#[derive(Default)]
pub(super) struct Inline<'a> {
    pub setting: Setting,
    keeps_data_urls: bool,
    styles: Styles<'a>,
    /// The styles of the last word: an emphasis with its place in `marks`, any other with its
    /// start in `text`.
    written: Vec<(Style<'a>, usize)>,
    /// Markdown, but for the delimiters of `marks`.
    text: String,
    marks: Vec<Mark>,
    /// The links, images, code spans and scripts in `text`, from the first mark on.
    markup: Vec<Markup>,
    /// Where the last line of `text` starts.
    line: usize,
    /// The code span that follows `text`.
    code: String,
    /// What has come since the last word.
    blanks: String,
    breaks: usize,
    /// The last word, if it was an image, with its URL.
    last_image: Option<(Image<'a>, &'a str)>,
}

impl<'a> Inline<'a> {
    pub fn new(keeps_data_urls: bool) -> Inline<'a> {
        Inline { keeps_data_urls, ..Inline::default() }
    }

    pub fn enter(&mut self, look: &Look<'a>) {
        if look.starts_word {
            self.push_blank(' ');
        }
        self.styles
            .enter(look, self.setting == Setting::Heading || matches!(look.kind, Kind::Heading));
        match look.kind {
            Kind::Break => self.breaks += 1,
            Kind::Image => look.node.view().into_iter().for_each(|image| self.push_image(image)),
            _ => {}
        }
    }

    #[inline]
    pub fn leave(&mut self, node: Node<'a>) {
        self.styles.leave(node);
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty() && self.code.is_empty()
    }

    pub fn push_script_mark(&mut self, mark: &str) {
        if self.styles.has_script_in_code {
            self.push_text(mark);
        }
    }

    /// Whether breaks have left a blank line since the last word.
    pub fn has_blank_line(&self) -> bool {
        self.breaks > 1
    }

    pub fn push_text(&mut self, mut text: &str) {
        while !text.is_empty() {
            let (phrase, rest) = text.split_at(escape::phrase_length(text));
            if !phrase.is_empty() {
                self.start_word(self.styles.is_code());
                if self.styles.is_code() {
                    self.code.extend(phrase.chars().map(printable));
                } else {
                    escape::push_words(
                        &mut self.text,
                        self.line,
                        phrase,
                        !rest.is_empty(),
                        self.setting,
                    );
                }
            }
            let Some(blank) = rest.chars().next() else { return };
            self.push_blank(blank);
            text =
                if blank.is_ascii() { rest.trim_ascii_start() } else { &rest[blank.len_utf8()..] };
        }
    }

    pub fn push_blank(&mut self, blank: char) {
        if blank.is_ascii() && self.blanks.ends_with(' ') {
            return;
        }
        if self.blanks.is_empty() {
            if !self.styles.is_code() {
                self.close_code();
            }
            self.close_styles(self.styles_kept());
        }
        self.blanks.push(if blank.is_ascii() { ' ' } else { blank });
    }

    fn push_image(&mut self, image: Image<'a>) {
        let is_safe = |url: &&str| !escape::runs_code(url) || escape::starts_as(url, "data:image/");
        let Some(url) = image.best_source().filter(is_safe) else { return };
        if url.len() > LONGEST_DATA_URL && escape::starts_as(url, "data:") && !self.keeps_data_urls
        {
            return;
        }
        if self.repeats_last_image(image, url) {
            return;
        }
        self.start_word(false);
        let start = self.text.len();
        self.text.push_str("![");
        let alt: Vec<&str> = image.alt().unwrap_or_default().split_ascii_whitespace().collect();
        escape::push_words(&mut self.text, self.line, &alt.join(" "), false, self.setting);
        self.text.push(']');
        escape::push_destination(&mut self.text, url);
        self.note_markup(start, None);
        self.last_image = Some((image, url));
    }

    /// An image that a script loads often has a copy beside it, for browsers without scripts.
    fn repeats_last_image(&self, image: Image<'a>, url: &str) -> bool {
        let is_fallback = |it: Image<'_>| it.parent().is_some_and(Node::is_script_fallback);
        self.last_image.is_some_and(|(last, last_url)| {
            let has_same_alt =
                || image.alt().is_some_and(|alt| !alt.is_empty()) && image.alt() == last.alt();
            is_fallback(last) != is_fallback(image) && (url == last_url || has_same_alt())
        })
    }

    /// Ends the block, and gives its Markdown.
    pub fn take(&mut self) -> String {
        self.blanks.clear();
        self.breaks = 0;
        if self.is_empty() {
            return String::new();
        }
        self.close_code();
        self.close_styles(0);
        (self.line, self.last_image) = (0, None);
        let text = std::mem::take(&mut self.text);
        if self.marks.is_empty() {
            return text;
        }
        emphasis::fit(&text, &mut self.marks, &self.markup);
        let text = emphasis::apply(&text, &self.marks);
        self.marks.clear();
        self.markup.clear();
        text
    }

    /// Whether the next word differs from the last in no more than emphasis.
    fn keeps_all_but_emphasis(&self) -> bool {
        let is_firm = |style: &Style<'_>| !style.is_emphasis();
        let wanted = self.styles.wanted.iter().map(|&(_, style)| style).filter(is_firm);
        wanted.eq(self.written.iter().map(|&(style, _)| style).filter(is_firm))
    }

    /// Notes that the text from `start` on is markup, with the words in `inner` if it has any.
    fn note_markup(&mut self, start: usize, inner: Option<Range<usize>>) {
        if !self.marks.is_empty() {
            self.markup.push(Markup { whole: start..self.text.len(), inner });
        }
    }

    fn styles_kept(&self) -> usize {
        self.written.iter().zip(&self.styles.wanted).take_while(|(old, new)| old.0 == new.1).count()
    }

    /// Writes all that stands between the last word and the next.
    fn start_word(&mut self, is_code: bool) {
        self.last_image = None;
        let kept = self.styles_kept();
        let is_adjacent = self.blanks.is_empty() && self.breaks == 0;
        if is_code && !self.code.is_empty() && self.breaks == 0 {
            // Two spans with no more than a mark between them would run together if it were dropped.
            let is_same = kept == self.written.len() && kept == self.styles.wanted.len();
            if is_same || (is_adjacent && self.keeps_all_but_emphasis()) {
                return self.code.extend(self.blanks.drain(..));
            }
        }
        self.close_code();
        let opens_link = self.styles.wanted[kept..].iter().any(|(_, style)| style.is_link());
        if opens_link && is_adjacent && self.text.ends_with('!') {
            self.text.insert(self.text.len() - 1, '\\');
        }
        self.close_styles(kept);
        self.push_gap();
        for &(_, style) in &self.styles.wanted[kept..] {
            let place = if style.is_emphasis() { self.marks.len() } else { self.text.len() };
            self.written.push((style, place));
            match style {
                Style::Emphasis(emphasis) => {
                    self.marks.push(Mark { emphasis, range: self.text.len()..0 })
                }
                Style::Link(..) => self.text.push('['),
                Style::Script(_, tag) => self.text.extend(["<", tag, ">"]),
            }
        }
    }

    fn push_gap(&mut self) {
        match self.breaks {
            _ if self.text.is_empty() => {}
            0 => self.text.push_str(&self.blanks),
            _ if self.setting == Setting::Paragraph => {
                self.text.push_str("\\\n");
                self.line = self.text.len();
            }
            _ => self.text.push(' '),
        }
        self.blanks.clear();
        self.breaks = 0;
    }

    #[inline]
    fn close_styles(&mut self, kept: usize) {
        if kept < self.written.len() {
            self.close_code();
            self.write_closers(kept);
        }
    }

    fn write_closers(&mut self, kept: usize) {
        while self.written.len() > kept
            && let Some((style, place)) = self.written.pop()
        {
            let end = self.text.len();
            match style {
                Style::Emphasis(_) => self.marks[place].range.end = end,
                Style::Script(_, tag) => {
                    self.text.extend(["</", tag, ">"]);
                    self.note_markup(place, Some(place + tag.len() + "<>".len()..end));
                }
                Style::Link(link) => {
                    let url = link.href().unwrap_or_default();
                    self.text.push(']');
                    escape::push_destination(&mut self.text, url);
                    self.note_markup(place, Some(place + "[".len()..end));
                    if url.len() > LONGEST_REPEATED_URL {
                        self.styles.wanted.retain(|&(_, wanted)| wanted != style);
                    }
                }
            }
        }
    }

    #[inline]
    fn close_code(&mut self) {
        if !self.code.is_empty() {
            self.write_code();
        }
    }

    fn write_code(&mut self) {
        let (mut code, is_in_cell) =
            (std::mem::take(&mut self.code), self.setting == Setting::Cell);
        // A span has no escapes, and these would define a link or end a cell before it is read.
        if (self.written.iter().any(|(style, _)| style.is_link()) && code.contains("]:"))
            || (is_in_cell && code.contains("\\|"))
        {
            return escape::push_words(&mut self.text, self.line, &code, false, self.setting);
        }
        if is_in_cell {
            code = code.replace('|', "\\|");
        }
        let fence = escape::fence_for(&code, 1);
        let padding = if code.starts_with('`') || code.ends_with('`') { " " } else { "" };
        let start = self.text.len();
        self.text.extend([&fence, padding, &code, padding, &fence]);
        self.note_markup(start, None);
    }
}
