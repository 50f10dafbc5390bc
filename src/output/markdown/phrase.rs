//! The text of one block or cell. For chunks it keeps its runs, so any part can be written again.

use std::ops::Range;

use super::escape::Setting;
use super::inline::{Content, Inline, Options};
use super::styles::{Style, Styles};
use crate::output::flow::Line;
use crate::tree::{Document, Node};

/// What stands in [`Phrase::words`] for an image with no `alt`.
pub(super) const IMAGE: &str = "\u{FFFC}";

#[derive(Clone, Default)]
pub(crate) struct Phrase<'a> {
    pub markdown: String,
    /// The text of its runs, with its blanks as they were written.
    pub words: String,
    runs: Vec<Run<'a>>,
}

#[derive(Clone)]
struct Run<'a> {
    /// Its place in `words`.
    range: Range<usize>,
    content: Content<'a>,
    styles: Styles<'a>,
    /// The node that it came from, and how many lines into that node it starts.
    source: Option<(Node<'a>, usize)>,
}

/// How to write a part of a phrase.
#[derive(Clone, Copy)]
pub(crate) enum Manner {
    /// As text, in which a break is this string.
    Text(&'static str),
    /// As Markdown, without the links and images whose URL has more bytes than this.
    Markdown(Setting, Options, usize),
    /// As Markdown with no markup but escapes.
    Escaped(Setting),
}

impl<'a> Phrase<'a> {
    /// The runs of some plain text, which starts where the node does.
    pub fn of_text(text: &str, source: Node<'a>) -> Phrase<'a> {
        let mut phrase = Phrase::default();
        phrase.push_run(Content::Text, text, Styles::default(), Some((source, 0)));
        phrase
    }

    pub(super) fn push_run(
        &mut self,
        content: Content<'a>,
        words: &str,
        styles: Styles<'a>,
        source: Option<(Node<'a>, usize)>,
    ) {
        let range = self.words.len()..self.words.len() + words.len();
        self.words.push_str(words);
        self.runs.push(Run { range, content, styles, source });
    }

    /// Adds another phrase, after a blank if `is_apart`.
    pub fn append(&mut self, other: &Phrase<'a>, is_apart: bool) {
        if is_apart && !self.markdown.is_empty() {
            self.markdown.push(' ');
            self.push_run(Content::Text, " ", Styles::default(), None);
        }
        self.markdown.push_str(&other.markdown);
        let shift = self.words.len();
        self.words.push_str(&other.words);
        self.runs.extend(other.runs.iter().map(|run| Run {
            range: shift + run.range.start..shift + run.range.end,
            ..run.clone()
        }));
    }

    fn runs_in(&self, range: &Range<usize>) -> &[Run<'a>] {
        let rest = &self.runs[self.runs.partition_point(|run| run.range.end <= range.start)..];
        &rest[..rest.partition_point(|run| run.range.start < range.end)]
    }

    /// Writes a part of its words, with each style that is open there closed at its ends.
    pub fn write(&self, range: Range<usize>, manner: Manner) -> String {
        let parts = self.runs_in(&range).iter().map(|run| {
            let own = run.range.start.max(range.start)..run.range.end.min(range.end);
            (run, own == run.range, &self.words[own])
        });
        let (setting, options, longest_url) = match manner {
            Manner::Markdown(setting, options, longest_url) => {
                (setting, options, Some(longest_url))
            }
            Manner::Escaped(setting) => {
                (setting, Options { links: false, ..Options::default() }, None)
            }
            Manner::Text(line_end) => {
                let mut line = Line::default();
                parts.for_each(|(run, _, words)| match run.content {
                    Content::Break if line_end == "\n" => line.push_break(),
                    Content::Image(..) => {}
                    _ => line.push_collapsed(words),
                });
                return line.into_trimmed();
            }
        };
        let fits = |url: Option<&str>| url.map(str::len) <= longest_url;
        let mut inline = Inline::new(options);
        inline.setting = setting;
        for (run, is_whole, words) in parts {
            inline.styles = longest_url.map(|_| run.styles.clone()).unwrap_or_default();
            inline
                .styles
                .wanted
                .retain(|(_, it)| !matches!(it, Style::Link(link) if !fits(link.href())));
            match run.content {
                Content::Image(_, url) if !is_whole || !fits(Some(url)) => {
                    inline.push(Content::Text, &format!(" {} ", words.replace(IMAGE, "")));
                }
                Content::Formula(_) | Content::CodeLine if longest_url.is_none() => {
                    inline.push(Content::Text, words);
                }
                content => inline.push(content, words),
            }
        }
        inline.take().unwrap_or_default()
    }

    /// Whether a cut at this place would go through a link, an image, a formula or a code span.
    pub fn is_in_markup(&self, at: usize) -> bool {
        let ([before], [after]) = (self.runs_in(&(at - 1..at)), self.runs_in(&(at..at + 1))) else {
            return false;
        };
        let is_whole = matches!(after.content, Content::Image(..) | Content::Formula(_));
        (is_whole && before.range == after.range)
            || (before.styles.is_code() && after.styles.is_code())
            || (before.styles.link().is_some() && before.styles.link() == after.styles.link())
    }

    /// Whether one image ends at this place, and another starts.
    pub fn is_between_images(&self, at: usize) -> bool {
        let is_image = |run: &Run<'_>| matches!(run.content, Content::Image(..));
        matches!(self.runs_in(&(at - 1..at + 1)), [one, other] if is_image(one) && is_image(other))
    }

    /// Whether a break starts at this place.
    pub fn is_break_at(&self, at: usize) -> bool {
        matches!(self.runs_in(&(at..at + 1)), [Run { content: Content::Break, .. }])
    }

    /// Whether its text stands in this document, and not in HTML that the document holds as text.
    pub fn is_from(&self, document: &Document) -> bool {
        let first = self.runs.first().and_then(|run| run.source);
        first.is_none_or(|(node, _)| std::ptr::eq(node.document, document))
    }

    /// Turns places in `words`, which must be asked for in order, into lines of the source.
    pub fn lines(&self) -> impl FnMut(usize) -> Option<u64> {
        // The place that was asked for last, and the line ends before it in its run.
        let (mut last, mut ends) = (0, 0);
        move |at| {
            let run = self.runs_in(&(at..at + 1)).first()?;
            if last < run.range.start {
                (last, ends) = (run.range.start, 0);
            }
            ends += self.words[std::mem::replace(&mut last, at)..at].matches('\n').count();
            let (node, skipped) = run.source?;
            Some(node.position()?.line() + (skipped + ends) as u64)
        }
    }
}
