//! The text of one block. A style is opened only when a word needs it, so none is empty, none has
//! blanks at its ends, and one that spans blocks is opened again in each.

use super::emphasis::{self, Emphasis, Mark};
use super::escape::{self, Setting};
use crate::dtd::Kind;
use crate::tree::paragraphs::printable;
use crate::tree::views::{Image, Link};
use crate::tree::{Node, NodeId};

/// A link is written again in each block that it spans. One with a longer URL than this is written
/// once, which keeps the output linear.
const LONGEST_REPEATED_URL: usize = 2048;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Style<'a> {
    Emphasis(Emphasis),
    Link(Link<'a>),
}

#[derive(Default)]
pub(super) struct Inline<'a> {
    pub setting: Setting,
    /// The open elements that give a style: only the outermost of each sort.
    wanted: Vec<(NodeId, Style<'a>)>,
    code_element: Option<NodeId>,
    /// The styles of the last word, each with its place in `marks`.
    written: Vec<(Style<'a>, usize)>,
    /// Markdown, but for the delimiters of `marks`.
    text: String,
    marks: Vec<Mark>,
    /// Where the last line of `text` starts.
    line: usize,
    /// The code span that follows `text`.
    code: String,
    /// What has come since the last word.
    blanks: String,
    breaks: usize,
}

impl<'a> Inline<'a> {
    pub fn enter(&mut self, node: Node<'a>, kind: Kind<'_>) {
        if node.starts_word() {
            self.push_blank(' ');
        }
        let style = match kind {
            Kind::Code | Kind::Preformatted => {
                self.code_element.get_or_insert(node.id());
                None
            }
            // Such a target is an id, not a URL.
            Kind::Link if node.stand_in().is_some_and(|target| !target.contains(':')) => None,
            Kind::Link => {
                let is_safe =
                    |link: &Link<'_>| link.href().is_some_and(|url| !escape::runs_code(url));
                node.view()
                    .filter(is_safe)
                    .filter(|_| self.wanted_link().is_none())
                    .map(Style::Link)
            }
            _ if self.code_element.is_some() => None,
            Kind::Emphasis => Some(Style::Emphasis(Emphasis::Plain)),
            Kind::Strong => Some(Style::Emphasis(Emphasis::Strong)),
            Kind::Deleted => Some(Style::Emphasis(Emphasis::Deleted)),
            _ => None,
        };
        let is_new = |style: &Style<'_>| self.wanted.iter().all(|(_, open)| open != style);
        self.wanted.extend(style.filter(is_new).map(|style| (node.id(), style)));
        match kind {
            Kind::Break => self.breaks += 1,
            Kind::Link => self.push_text(node.stand_in().unwrap_or_default()),
            Kind::Image => node.view().into_iter().for_each(|image| self.push_image(image)),
            _ => {}
        }
    }

    pub fn leave(&mut self, node: Node<'a>) {
        self.wanted.pop_if(|(element, _)| *element == node.id());
        self.code_element.take_if(|element| *element == node.id());
    }

    /// Whether breaks have left a blank line since the last word.
    pub fn has_blank_line(&self) -> bool {
        self.breaks > 1
    }

    pub fn push_text(&mut self, mut text: &str) {
        while !text.is_empty() {
            let (phrase, rest) = text.split_at(phrase_length(text));
            if !phrase.is_empty() {
                self.start_word(self.code_element.is_some());
                if self.code_element.is_some() {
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
            text = rest.trim_start_matches(is_blank);
            rest[..rest.len() - text.len()].chars().for_each(|blank| self.push_blank(blank));
        }
    }

    pub fn push_blank(&mut self, blank: char) {
        if blank.is_ascii() && self.blanks.ends_with(' ') {
            return;
        }
        if self.blanks.is_empty() {
            if self.code_element.is_none() {
                self.close_code();
            }
            self.close_styles(self.styles_kept());
        }
        self.blanks.push(if blank.is_ascii() { ' ' } else { blank });
    }

    fn push_image(&mut self, image: Image<'a>) {
        let is_safe = |url: &&str| !escape::runs_code(url) || escape::starts_as(url, "data:image/");
        let url = image.src().filter(|url| !url.trim_ascii().is_empty());
        let Some(url) = url.filter(is_safe) else { return };
        self.start_word(false);
        self.text.push_str("![");
        let alt: Vec<&str> = image.alt().unwrap_or_default().split_ascii_whitespace().collect();
        escape::push_words(&mut self.text, self.line, &alt.join(" "), false, self.setting);
        self.text.push(']');
        escape::push_destination(&mut self.text, url);
    }

    /// Ends the block, and gives its Markdown.
    pub fn take(&mut self) -> String {
        self.close_code();
        self.close_styles(0);
        self.blanks.clear();
        (self.line, self.breaks) = (0, 0);
        let text = std::mem::take(&mut self.text);
        let text = if self.marks.is_empty() { text } else { emphasis::apply(&text, &self.marks) };
        self.marks.clear();
        text
    }

    fn wanted_link(&self) -> Option<Style<'a>> {
        self.wanted.iter().map(|&(_, style)| style).find(is_link)
    }

    fn written_link(&self) -> Option<Style<'a>> {
        self.written.iter().map(|&(style, _)| style).find(is_link)
    }

    fn styles_kept(&self) -> usize {
        self.written.iter().zip(&self.wanted).take_while(|(old, new)| old.0 == new.1).count()
    }

    /// Writes all that stands between the last word and the next.
    fn start_word(&mut self, is_code: bool) {
        let kept = self.styles_kept();
        let is_adjacent = self.blanks.is_empty() && self.breaks == 0;
        if is_code && !self.code.is_empty() && self.breaks == 0 {
            // Two spans with no more than a mark between them would run together if it were dropped.
            let is_same = kept == self.written.len() && kept == self.wanted.len();
            if is_same || (is_adjacent && self.wanted_link() == self.written_link()) {
                return self.code.extend(self.blanks.drain(..));
            }
        }
        self.close_code();
        let opens_link = self.wanted[kept..].iter().any(|(_, style)| is_link(style));
        if opens_link && is_adjacent && self.text.ends_with('!') {
            self.text.insert(self.text.len() - 1, '\\');
        }
        self.close_styles(kept);
        self.push_gap();
        for &(_, style) in &self.wanted[kept..] {
            self.written.push((style, self.marks.len()));
            match style {
                Style::Emphasis(emphasis) => {
                    self.marks.push(Mark { emphasis, range: self.text.len()..0 })
                }
                Style::Link(..) => self.text.push('['),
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

    fn close_styles(&mut self, kept: usize) {
        if kept < self.written.len() {
            self.close_code();
        }
        for (style, place) in self.written.drain(kept..).rev() {
            match style {
                Style::Emphasis(_) => self.marks[place].range.end = self.text.len(),
                Style::Link(link) => {
                    let url = link.href().unwrap_or_default();
                    self.text.push(']');
                    escape::push_destination(&mut self.text, url);
                    if url.len() > LONGEST_REPEATED_URL {
                        self.wanted.retain(|&(_, wanted)| wanted != style);
                    }
                }
            }
        }
    }

    fn close_code(&mut self) {
        if self.code.is_empty() {
            return;
        }
        let (mut code, is_in_cell) =
            (std::mem::take(&mut self.code), self.setting == Setting::Cell);
        // A span has no escapes, and these would define a link or end a cell before it is read.
        if (self.written_link().is_some() && code.contains("]:"))
            || (is_in_cell && code.contains("\\|"))
        {
            return escape::push_words(&mut self.text, self.line, &code, false, self.setting);
        }
        if is_in_cell {
            code = code.replace('|', "\\|");
        }
        let fence = escape::fence_for(&code, 1);
        let padding = if code.starts_with('`') || code.ends_with('`') { " " } else { "" };
        self.text.extend([&fence, padding, &code, padding, &fence]);
    }
}

fn is_link(style: &Style<'_>) -> bool {
    matches!(style, Style::Link(..))
}

/// How far the text goes on as words with single spaces between them, which need no collapsing.
fn phrase_length(text: &str) -> usize {
    let joins_words = |at: usize| {
        at > 0 && matches!(text.as_bytes()[at..], [b' ', next, ..] if next.is_ascii_graphic())
    };
    let end = text.char_indices().find(|&(at, each)| is_blank(each) && !joins_words(at));
    end.map_or(text.len(), |(at, _)| at)
}

fn is_blank(character: char) -> bool {
    character.is_ascii_whitespace() || (character.is_whitespace() && !character.is_control())
}
