//! Reads a stream up to the end of its next match, and records that match.

use std::io::Read;
use std::sync::Arc;

use indexmap::IndexMap;

use super::cut::CutShort;
use super::query::{Language, Match, Query};
use crate::base::diagnostic::html::DIFFERS_FROM_TREE;
use crate::base::diagnostic::{Code, Diagnostic, Position, Span};
use crate::base::error::{Error, Result};
use crate::dtd::rule::{Facts, Rule};
use crate::query::css::Selector;
use crate::query::css::simple::Conventions;
use crate::query::css::streamed::StreamMatcher;
#[cfg(feature = "xpath")]
use crate::query::xpath::streamed::StreamPath;
use crate::store::view::Tag;
use crate::stream::taking::Taken;
use crate::stream::{Event, Reader};
use crate::tree::Node;

/// The first diagnostic of one code in a stream, with how many there have been.
#[derive(Clone, Debug)]
pub struct Notice {
    diagnostic: Diagnostic,
    position: Option<Position>,
    count: u64,
}

impl Notice {
    /// The first of them.
    pub fn diagnostic(&self) -> &Diagnostic {
        &self.diagnostic
    }

    /// The line and column at which that starts.
    pub fn position(&self) -> Option<Position> {
        self.position
    }

    /// How many have had its code, itself included.
    pub fn count(&self) -> u64 {
        self.count
    }
}

pub(super) enum Decider {
    Css(StreamMatcher),
    #[cfg(feature = "xpath")]
    XPath(Box<StreamPath>),
}

impl Decider {
    pub fn new(query: &Query) -> Result<Decider> {
        Ok(match &query.0 {
            Language::Css(selector) => Decider::Css(StreamMatcher::new(selector)?),
            #[cfg(feature = "xpath")]
            Language::XPath(xpath, _) => Decider::XPath(Box::new(StreamPath::new(xpath)?)),
        })
    }

    fn names_as_written(&self, tag: Tag<'_>) -> bool {
        match self {
            Decider::Css(css) => css.selector.names_as_written(tag),
            #[cfg(feature = "xpath")]
            Decider::XPath(_) => true,
        }
    }

    pub fn needs_content(&self) -> bool {
        match self {
            Decider::Css(_) => false,
            #[cfg(feature = "xpath")]
            Decider::XPath(path) => path.needs_content(),
        }
    }

    /// The matches in one tree, given its elements that were decided for.
    pub fn finish<'a>(&self, elements: impl Iterator<Item = Node<'a>>) -> Result<Vec<Match<'a>>> {
        Ok(match self {
            Decider::Css(_) => elements.map(Match::from).collect(),
            #[cfg(feature = "xpath")]
            Decider::XPath(path) => {
                let items = path.finish(elements.map(Node::into).collect())?;
                items.into_iter().map(Match::from).collect()
            }
        })
    }
}

/// An outermost match, and the matches inside it.
#[derive(Default)]
pub(super) struct Group {
    /// In document order, each with how many of the group's elements come before it.
    pub matches: Vec<(usize, Option<Taken>)>,
    /// The elements to leave out, counted in the same way.
    pub unwanted: Vec<usize>,
    /// The places in `matches` of those that are open.
    open: Vec<usize>,
    elements: usize,
    /// Whether the document's first `<base>` is among them.
    pub holds_base: bool,
    /// Whether the outermost is the document's root.
    pub is_root: bool,
    /// For a finder that notes names: the local name of the outermost, and whether the selector has
    /// its name as it is written.
    pub name: (String, bool),
    /// The language that holds around the outermost, if the judge follows languages.
    pub language: Option<Arc<str>>,
    /// Whether the stream failed before the outermost had ended.
    pub is_cut_short: bool,
}

/// What decides at each tag.
pub(super) struct Judge {
    pub wanted: Decider,
    unwanted: Vec<StreamMatcher>,
    depth: usize,
    /// The depth of the outermost open element that is left out.
    left_out: Option<usize>,
    /// The URL of the document's first `<base>`.
    pub base: Option<String>,
    pub needs_base: bool,
    /// The depth of the outermost open template, in which a `<base>` does not count.
    template: Option<usize>,
    /// Each language that is in force, with the depth of the elements that it holds for. It is
    /// `None` unless a field needs them.
    pub languages: Option<Vec<(usize, Arc<str>)>>,
    has_matched: bool,
    pub notices: IndexMap<Code, Notice>,
}

pub(super) struct Finder<R> {
    pub reader: Reader<R>,
    pub judge: Judge,
    pub group: Group,
    /// Whether a match is read to its end, and not just its start tag.
    pub takes_content: bool,
    pub notes_names: bool,
    /// It is given out after the matches that came before it.
    failure: Option<Error>,
    is_finished: bool,
}

impl<R: Read> Finder<R> {
    pub fn new(reader: Reader<R>, query: &Query, unwanted: &[Selector]) -> Result<Finder<R>> {
        let judge = Judge {
            wanted: Decider::new(query)?,
            unwanted: unwanted.iter().map(StreamMatcher::new).collect::<Result<_>>()?,
            depth: 0,
            left_out: None,
            base: None,
            needs_base: false,
            template: None,
            languages: None,
            has_matched: false,
            notices: IndexMap::new(),
        };
        let group = Group::default();
        Ok(Finder {
            reader,
            judge,
            group,
            takes_content: true,
            notes_names: false,
            failure: None,
            is_finished: false,
        })
    }

    /// Whether there is another group. After an error there is none.
    pub fn next_group(&mut self) -> Result<bool> {
        self.group.matches.clear();
        if !self.is_finished
            && let Err(error) = self.read_group()
        {
            (self.failure, self.is_finished) = (Some(error), true);
            self.abandon_open();
        }
        if self.group.matches.is_empty() {
            self.failure.take().map_or(Ok(false), Err)
        } else {
            Ok(true)
        }
    }

    /// Keeps the matches that have ended, and the outermost only to hold them.
    fn abandon_open(&mut self) {
        let group = &mut self.group;
        while let Some(place) = group.open.pop() {
            let taken = self.reader.stop_taking();
            group.matches[place].1 = (place == 0).then_some(taken);
        }
        group.is_cut_short = true;
        group.matches.retain(|(_, taken)| taken.is_some());
        if group.matches.len() == 1 {
            group.matches.clear();
        }
    }

    fn read_group(&mut self) -> Result<()> {
        let Finder { reader, judge, group, takes_content, notes_names, .. } = self;
        group.unwanted.clear();
        loop {
            let (event, mode) = reader.next_markup()?;
            match event {
                Event::Start(tag) => {
                    let had_base = judge.base.is_some();
                    let (is_match, is_unwanted) =
                        judge.start(tag, Conventions::new(tag.store.names().dtd(), mode))?;
                    if group.open.is_empty() {
                        if !is_match {
                            continue;
                        }
                        (group.elements, group.holds_base, group.is_root) =
                            (0, false, judge.depth == 1);
                        if *notes_names {
                            group.name =
                                (tag.local_name().into(), judge.wanted.names_as_written(tag));
                        }
                        group.language =
                            judge.languages.iter().flatten().next_back().map(|it| it.1.clone());
                    }
                    group.holds_base |= had_base != judge.base.is_some();
                    if is_match {
                        reader.start_taking()?;
                        group.open.push(group.matches.len());
                        group.matches.push((group.elements, None));
                    } else if is_unwanted {
                        group.unwanted.push(group.elements);
                    }
                    group.elements += 1;
                    if *takes_content {
                        continue;
                    }
                }
                Event::End(tag) => {
                    let name = tag.token.name;
                    if reader.has_reached_cut() {
                        return Err(CutShort(reader.names().spelling(name).to_owned()).into());
                    }
                    judge.end();
                    if !reader.has_taken() {
                        continue;
                    }
                }
                Event::Diagnostic(diagnostic, position) => {
                    judge.note(diagnostic, position);
                    continue;
                }
                Event::EndOfInput => {
                    self.is_finished = true;
                    return Ok(());
                }
                _ => continue,
            }
            if let Some(place) = group.open.pop() {
                group.matches[place].1 = Some(reader.stop_taking());
            }
            if group.open.is_empty() {
                judge.has_matched = true;
                return Ok(());
            }
        }
    }
}

impl Judge {
    /// Whether the element is a match, and whether it is the outermost that is left out.
    #[inline]
    fn start(&mut self, tag: Tag<'_>, conventions: Conventions) -> Result<(bool, bool)> {
        let (is_match, mut missed_language) = match &mut self.wanted {
            Decider::Css(css) => (css.start(tag, conventions), css.missed_language()),
            #[cfg(feature = "xpath")]
            Decider::XPath(path) => (path.start(tag)?, false),
        };
        for unwanted in &mut self.unwanted {
            if unwanted.start(tag, conventions) {
                self.left_out.get_or_insert(self.depth);
            }
            missed_language |= unwanted.missed_language();
        }
        if missed_language {
            self.depart(tag, "in the tree, this gives its language to all that declare none");
        }
        if self.needs_base && self.template.is_none() {
            let traits = tag.store.names().traits(tag.token.name);
            if traits.facts.has(Facts::DECLARES_BASE) {
                self.meet_base(tag);
            }
            self.template = (traits.rule == Rule::Template).then_some(self.depth);
        }
        if let Some(languages) = &mut self.languages {
            if let Some(of_page) = conventions.language_pragma(tag) {
                languages.retain(|&(depth, _)| depth > 0);
                languages.insert(0, (0, of_page.into()));
            }
            languages.extend(conventions.language(tag).map(|own| (self.depth + 1, own.into())));
        }
        let is_match = is_match && self.left_out.is_none();
        self.depth += 1;
        Ok((is_match, self.left_out == Some(self.depth - 1)))
    }

    #[inline]
    fn end(&mut self) {
        match &mut self.wanted {
            Decider::Css(css) => css.end(),
            #[cfg(feature = "xpath")]
            Decider::XPath(path) => path.end(),
        }
        self.unwanted.iter_mut().for_each(StreamMatcher::end);
        if let Some(languages) = &mut self.languages {
            languages.pop_if(|(depth, _)| *depth == self.depth);
        }
        self.depth -= 1;
        self.left_out.take_if(|depth| *depth == self.depth);
        self.template.take_if(|depth| *depth == self.depth);
    }

    #[cold]
    fn meet_base(&mut self, tag: Tag<'_>) {
        let Some(url) = tag.url() else { return };
        if self.has_matched {
            self.depart(tag, "in the tree, the first base holds for the matches before it too");
        }
        self.base.get_or_insert_with(|| url.to_owned());
    }

    #[cold]
    fn depart(&mut self, tag: Tag<'_>, how: &str) {
        let span = tag.span().unwrap_or(Span::new(0, 0, 0));
        self.note(&Diagnostic::new(DIFFERS_FROM_TREE, span, Some(how.into())), tag.position());
    }

    fn note(&mut self, diagnostic: &Diagnostic, position: Option<Position>) {
        let first = || Notice { diagnostic: diagnostic.clone(), position, count: 0 };
        self.notices.entry(diagnostic.code()).or_insert_with(first).count += 1;
    }
}
