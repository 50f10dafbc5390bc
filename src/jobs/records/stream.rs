//! The matches of a stream, each as a small tree.

use std::fmt;
use std::io::Read;

use super::cleanup::{Cleaned, Cleanup};
use super::fields::Fields;
use super::finder::{Decider, Finder, Group, Notice};
use super::query::{Match, Query};
use super::spelling::respelled;
use crate::base::error::{Error, Result};
use crate::input::Encoding;
use crate::query::css::streamed::StreamMatcher;
use crate::stream::Reader;
use crate::tree::{Document, Node};

impl Query {
    /// Makes sure that a stream can decide it at each start tag: by names, attributes, ancestors
    /// and earlier siblings. The same must hold for what `cleanup` removes.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Selector`](crate::ErrorKind::Selector), which names a part that needs more.
    pub(crate) fn check_streamable(&self, cleanup: &Cleanup) -> Result<(), Error> {
        Decider::new(self)?;
        cleanup.unwanted.iter().try_for_each(|selector| StreamMatcher::new(selector).map(drop))
    }
}

/// Each element of a stream that matches, as a document of its own, in document order.
///
/// ```
/// use pleach::records::{Documents, Query};
///
/// let feed = "<teas><tea sold='out'>Assam</tea><tea>Sencha</tea></teas>";
/// let reader = pleach::Parser::new(&pleach::Dtd::xml()).stream(feed.as_bytes())?;
/// for tea in Documents::new(reader, &Query::css("teas > tea:not([sold])")?)? {
///     assert_eq!(tea?.root().text(), "Sencha");
/// }
/// # Ok::<(), pleach::Error>(())
/// ```
///
/// At a fault, the matches that ended before it come first, and the error is the last item. A match
/// inside another is built for each, and those nodes count toward
/// [`Limit::Nodes`](crate::Limit::Nodes). An XPath that ends in an attribute or in `text()` gives
/// the elements before that step.
pub struct Documents<R> {
    finder: Finder<R>,
    /// The place in the group of the next match.
    next: usize,
    has_failed: bool,
}

impl<R: Read> Documents<R> {
    /// The encoding that the bytes are read in.
    pub fn encoding(&self) -> Encoding {
        self.finder.reader.encoding()
    }

    /// `reader` must be at the start of its document.
    ///
    /// # Errors
    ///
    /// If the query needs more than a stream has seen at a start tag.
    pub fn new(reader: Reader<R>, query: &Query) -> Result<Documents<R>, Error> {
        Ok(Documents { finder: Finder::new(reader, query, &[])?, next: 0, has_failed: false })
    }

    /// The stream's diagnostics so far, one for each code.
    pub fn notices(&self) -> impl Iterator<Item = &Notice> {
        self.finder.judge.notices.values()
    }

    /// Takes a document that is no longer needed. If it is one of the last two, and was not edited,
    /// the next is built in its memory, which is faster.
    pub(crate) fn reuse(&mut self, document: Document) {
        self.finder.reader.take_back(document);
    }

    fn next_document(&mut self) -> Result<Option<Document>> {
        loop {
            let next = self.finder.group.matches.get_mut(self.next);
            if let Some(taken) = next.and_then(|(_, taken)| taken.take()) {
                self.next += 1;
                return self.finder.reader.build_owned(taken).map(Some);
            }
            if !self.finder.next_group()? {
                return Ok(None);
            }
            self.next = usize::from(self.finder.group.is_cut_short);
        }
    }
}

impl<R: Read> Iterator for Documents<R> {
    type Item = Result<Document, Error>;

    fn next(&mut self) -> Option<Result<Document, Error>> {
        let next = if self.has_failed { None } else { self.next_document().transpose() };
        self.has_failed |= matches!(next, Some(Err(_)));
        next
    }
}

/// Lends the matches of a stream, one tree at a time. Each is built in the memory of the last.
///
/// ```
/// use pleach::records::{Cleanup, Fields, Query, Trees};
///
/// let feed = "<teas><tea id='1'><name>Assam</name></tea></teas>";
/// let reader = pleach::Parser::new(&pleach::Dtd::xml()).stream(feed.as_bytes())?;
/// let fields = Fields::new().css("id", "@id")?.css("name", "name")?;
/// let mut trees = Trees::new(reader, &Query::css("tea")?, Cleanup::new())?;
/// while let Some(tree) = trees.next_tree()? {
///     for tea in tree.matches() {
///         let record = fields.extractor(tree.document()).record(tea.clone())?;
///         assert_eq!(record.values()[1].as_str(), Some("Assam"));
///     }
/// }
/// # Ok::<(), pleach::Error>(())
/// ```
pub struct Trees<R> {
    finder: Finder<R>,
    query: Query,
    cleanup: Cleanup,
    /// A match with a prefix, which is the first only if none with its name and no prefix follows.
    reserve: Option<(Document, Group)>,
}

/// An outermost match of a stream, with all inside it.
#[derive(Debug)]
pub struct Tree<'a> {
    document: Cleaned<'a>,
    matches: Vec<Match<'a>>,
}

impl<'a> Tree<'a> {
    /// The document that holds it.
    pub fn document(&self) -> &Cleaned<'a> {
        &self.document
    }

    /// That match and those inside it, in document order, as they were parsed.
    pub fn matches(&self) -> &[Match<'a>] {
        &self.matches
    }
}

impl<R: Read> Trees<R> {
    /// `reader` must be at the start of its document.
    ///
    /// # Errors
    ///
    /// If the query needs more than a stream has seen at a start tag.
    pub fn new(reader: Reader<R>, query: &Query, cleanup: Cleanup) -> Result<Trees<R>, Error> {
        let mut finder = Finder::new(reader, query, &cleanup.unwanted)?;
        finder.judge.needs_base = cleanup.resolves_urls;
        Ok(Trees { finder, query: query.clone(), cleanup, reserve: None })
    }

    /// Says that only the matches' start tags will be read. Then even the largest takes no memory.
    #[must_use]
    pub(crate) fn tags_only(mut self, is_enough: bool) -> Trees<R> {
        self.finder.takes_content = !is_enough || self.finder.judge.wanted.needs_content();
        self
    }

    /// Says which fields will be read. `::url` and `::number` then know the base and the language
    /// that hold around each match.
    #[must_use]
    pub fn for_fields(mut self, fields: &Fields) -> Trees<R> {
        let judge = &mut self.finder.judge;
        #[cfg(feature = "url")]
        {
            judge.needs_base |= fields.reads_urls();
        }
        judge.languages = fields.reads_numbers().then(Vec::new);
        self
    }

    /// Says that only the match that [`Query::first_of`] would choose is wanted.
    #[must_use]
    pub(crate) fn first_only(mut self, is_enough: bool) -> Trees<R> {
        self.finder.notes_names = is_enough;
        self
    }

    fn next_group(&mut self) -> Result<bool> {
        while self.finder.next_group()? {
            let Finder { reader, group, notes_names, .. } = &mut self.finder;
            let (name, is_as_written) = &group.name;
            match &self.reserve {
                Some((_, first)) if !*is_as_written || first.name.0 != *name => {}
                None if *notes_names && !*is_as_written => {
                    let document = group.matches[0].1.take().map(|it| reader.build_owned(it));
                    self.reserve = document.transpose()?.map(|it| (it, std::mem::take(group)));
                }
                _ => return Ok(true),
            }
        }
        Ok(false)
    }

    /// Reads to the end of the next match that is in no other.
    ///
    /// # Errors
    ///
    /// As [`Reader::next_event`] or [`Cleaned::check_whole`], after all the matches that ended
    /// before the fault.
    pub fn next_tree(&mut self) -> Result<Option<Tree<'_>>, Error> {
        let has_group = self.next_group()?;
        let Finder { reader, judge, group, .. } = &mut self.finder;
        let document = match (has_group, &mut self.reserve) {
            (true, _) if let Some(taken) = group.matches[0].1.take() => reader.build(taken)?,
            (false, Some((document, own))) if !own.matches.is_empty() => {
                *group = std::mem::take(own);
                &*document
            }
            _ => return Ok(None),
        };
        #[cfg(feature = "xpath")]
        if !group.is_root {
            document.use_root_of_stream();
        }

        let mut elements: Vec<Node<'_>> = Vec::new();
        if group.matches.len() > 1 || !group.unwanted.is_empty() {
            elements.extend(document.root().descendants().filter(|node| node.is_element()));
        }
        let at = |place: usize| elements.get(place).copied().or_else(|| document.root_element());
        let whole = group.matches.iter().skip(group.is_cut_short.into());
        let matches = judge.wanted.finish(whole.filter_map(|&(place, _)| at(place)))?;
        let unwanted: Vec<_> =
            group.unwanted.iter().filter_map(|&place| Some(at(place)?.id())).collect();

        #[cfg(feature = "url")]
        if !group.holds_base
            && judge.needs_base
            && let Some(base) = &judge.base
        {
            // From here on, the base stands in for the document's own URL.
            self.cleanup.rebase(document, base)?;
            judge.needs_base = false;
        }
        let mut document = self.cleanup.apply_without(document, &unwanted)?;
        document.outer_language = group.language.clone();
        Ok(Some(Tree { document, matches }))
    }

    /// The stream's diagnostics so far, one for each code.
    pub fn notices(&self) -> impl Iterator<Item = &Notice> {
        self.finder.judge.notices.values()
    }

    /// The encoding that the bytes are read in.
    pub fn encoding(&self) -> Encoding {
        self.finder.reader.encoding()
    }

    /// For a query that found nothing: its text with its elements' names in the letter case that
    /// the stream has had them in, if that is another and case matters.
    pub(crate) fn in_other_case(&self) -> Option<String> {
        let names = self.finder.reader.names();
        let spellings = (0..names.len() as u32).map(|id| names.spelling(id));
        respelled(self.query.as_str(), spellings)
            .into_iter()
            .next()
            .filter(|_| !names.table().folds_case())
    }
}

impl<R> fmt::Debug for Documents<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Documents").field("reader", &self.finder.reader).finish_non_exhaustive()
    }
}

impl<R> fmt::Debug for Trees<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Trees").field("query", &self.query).finish_non_exhaustive()
    }
}
