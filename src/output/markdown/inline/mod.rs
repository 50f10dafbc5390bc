//! The text of one block. A style is opened only when a word needs it, so none is empty, none has
//! blanks at its ends, and one that spans blocks is opened again in each.

mod urls;

use std::ops::Range;

use self::urls::OpenUrl;
use super::emphasis::{self, Mark, Markup};
use super::escape::{self, Setting};
use super::math;
use super::styles::{Style, Styles};
use crate::base::byte_set::{ByteSet, without_indent};
use crate::dtd::Kind;
use crate::output::flow::{Look, printable};
use crate::output::scheme::starts_as;
use crate::tree::Node;
use crate::tree::views::Image;

/// An image with a longer `data:` URL than this would bury the text around it.
const LONGEST_DATA_URL: usize = 256;

/// A link is written again in each block that it spans. One with a longer URL than this is written
/// once, which keeps the output linear.
const LONGEST_REPEATED_URL: usize = 2048;

/// What is kept of the things that only Markdown can show.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Options {
    pub links: bool,
    pub images: bool,
    pub data_urls: bool,
}

impl Default for Options {
    fn default() -> Options {
        Options { links: true, images: true, data_urls: false }
    }
}

/// What a run of words is.
#[derive(Clone, Copy)]
pub(super) enum Content<'a> {
    Text,
    /// A line of preformatted text, in a block that can hold no fence.
    CodeLine,
    /// TeX, and whether it is displayed.
    Formula(bool),
    /// What stands for a superscript or a subscript where no tag can.
    ScriptMark,
    Break,
    /// An image, with the URL that was chosen for it.
    Image(Image<'a>, &'a str),
}

#[derive(Default)]
pub(super) struct Inline<'a> {
    pub setting: Setting,
    options: Options,
    pub styles: Styles<'a>,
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
    open_url: Option<OpenUrl>,
    /// Whether a code span in `text` has a dollar sign, before which a backslash is no escape.
    has_dollar_in_code: bool,
}

impl<'a> Inline<'a> {
    pub fn new(options: Options) -> Inline<'a> {
        Inline { options, ..Inline::default() }
    }

    #[inline]
    pub fn enter(&mut self, look: &Look<'a>) {
        let is_in_heading = self.setting == Setting::Heading || matches!(look.kind, Kind::Heading);
        self.styles.enter(look, is_in_heading, self.options.links);
    }

    #[inline]
    pub fn push(&mut self, content: Content<'a>, words: &str) {
        match content {
            Content::Text => self.push_text(words),
            Content::Formula(_) if self.styles.is_code() => self.push_text(words),
            Content::Formula(is_displayed) => self.push_formula(words, is_displayed),
            Content::ScriptMark if self.styles.has_script_in_code => self.push_text(words),
            Content::ScriptMark => {}
            Content::CodeLine if words.trim().is_empty() => {}
            Content::CodeLine => {
                self.start_word(true);
                self.code.push_str(words.trim_end());
            }
            Content::Break => self.breaks += 1,
            Content::Image(image, url) => self.push_image(image, url),
        }
    }

    #[inline]
    pub fn leave(&mut self, node: Node<'a>) {
        self.styles.leave(node);
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty() && self.code.is_empty()
    }

    /// Whether breaks have left a blank line since the last word.
    pub fn has_blank_line(&self) -> bool {
        self.breaks > 1
    }

    fn push_text(&mut self, mut text: &str) {
        const SLASH: ByteSet = ByteSet::of(b"/");
        let may_hold_url =
            self.styles.link().is_none() && (self.open_url.is_some() || SLASH.find(text).is_some());
        while !text.is_empty() {
            let (phrase, rest) = text.split_at(escape::phrase_length(text));
            if !phrase.is_empty() {
                self.start_word(self.styles.is_code());
                if self.styles.is_code() {
                    self.code.extend(phrase.chars().map(printable));
                } else if may_hold_url {
                    self.push_words_and_urls(phrase, !rest.is_empty());
                } else {
                    self.push_words(phrase, !rest.is_empty());
                }
            }
            let Some(blank) = rest.chars().next() else { return };
            self.push_blank(blank);
            text = if blank.is_ascii() { without_indent(rest) } else { &rest[blank.len_utf8()..] };
        }
    }

    fn push_words(&mut self, words: &str, is_whole: bool) {
        escape::push_words(&mut self.text, self.line, words, is_whole, self.setting);
    }

    fn push_formula(&mut self, tex: &str, is_displayed: bool) {
        if tex.trim().trim_end_matches('\\').is_empty() {
            return;
        }
        self.start_word(false);
        if self.text.ends_with('$') {
            self.text.push(' ');
        }
        let start = self.text.len();
        math::push(&mut self.text, tex, is_displayed, self.setting);
        self.note_markup(start, None);
    }

    #[inline]
    pub fn push_blank(&mut self, blank: char) {
        // A blank at the start of a block is never written.
        let is_idle = self.is_empty() || (blank.is_ascii() && self.blanks.ends_with(' '));
        if !is_idle {
            self.add_blank(blank);
        }
    }

    fn add_blank(&mut self, blank: char) {
        if self.blanks.is_empty() {
            if !self.styles.is_code() {
                self.close_code();
            }
            self.close_styles(self.styles_kept());
        }
        self.blanks.push(if blank.is_ascii() { ' ' } else { blank });
    }

    /// The URL to write for an image that comes next, unless it is left out.
    pub fn url_of(&self, image: Image<'a>) -> Option<&'a str> {
        let is_safe = |url: &&str| !escape::runs_code(url) || starts_as(url, "data:image/");
        let url = self.options.images.then(|| image.best_source())?.filter(is_safe)?;
        let is_long = url.len() > LONGEST_DATA_URL && starts_as(url, "data:");
        ((!is_long || self.options.data_urls) && !self.repeats_last_image(image, url))
            .then_some(url)
    }

    fn push_image(&mut self, image: Image<'a>, url: &'a str) {
        self.start_word(false);
        let start = self.text.len();
        self.text.push_str("![");
        let alt: Vec<&str> = image.alt().unwrap_or_default().split_ascii_whitespace().collect();
        self.push_words(&alt.join(" "), false);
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
    #[inline]
    pub fn take(&mut self) -> Option<String> {
        self.blanks.clear();
        self.breaks = 0;
        (!self.is_empty()).then(|| self.finish())
    }

    fn finish(&mut self) -> String {
        self.close_code();
        self.close_styles(0);
        (self.line, self.last_image, self.open_url) = (0, None, None);
        // The buffer keeps its room for the next block.
        let mut text = if self.marks.is_empty() {
            self.text.clone()
        } else {
            emphasis::fit(&self.text, &mut self.marks, &self.markup);
            emphasis::apply(&self.text, &self.marks)
        };
        self.text.clear();
        self.marks.clear();
        self.markup.clear();
        // One dollar sign alone opens no formula, and needs no escape.
        let mut dollars = memchr::memchr_iter(b'$', text.as_bytes());
        if let (false, Some(at), None) =
            (std::mem::take(&mut self.has_dollar_in_code), dollars.next(), dollars.next())
            && (at - text[..at].trim_end_matches('\\').len()) % 2 == 1
        {
            text.remove(at - 1);
        }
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
            _ if self.setting == Setting::Cell => self.text.push_str("<br>"),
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
            return self.push_words(&code, false);
        }
        if is_in_cell {
            code = code.replace('|', "\\|");
        }
        self.has_dollar_in_code |= code.contains('$');
        let fence = escape::fence_for(&code, 1);
        let padding = if code.starts_with('`') || code.ends_with('`') { " " } else { "" };
        let start = self.text.len();
        self.text.extend([&fence, padding, &code, padding, &fence]);
        self.note_markup(start, None);
    }
}
