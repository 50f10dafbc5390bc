//! Gathers the problems, and finds the place and the words for each.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;

use crate::base::diagnostic::{Code, Diagnostic, Severity, Span, conformance, table};
use crate::base::error::{Error, Result};
use crate::base::limits::Limit;
use crate::store::token::Extent;
use crate::store::view::Attribute;
use crate::tree::{Document, Node, NodeId};

/// How many characters of a name or a value a message quotes.
const QUOTED: usize = 60;
/// How many alternatives a message lists.
pub(super) const LISTED: usize = 8;
/// How far into a tag an attribute's name is looked for, where its place was not kept.
const SEARCHED: usize = 2048;

pub(super) struct Report<'a> {
    document: &'a Document,
    problems: Vec<Diagnostic>,
    most: u64,
    /// For nodes that were not written, so that no ancestor is climbed past twice.
    borrowed_spans: HashMap<NodeId, Span>,
    has_whole_dtd: bool,
    /// The gravest code that each attribute has had, by its element and the address of its name.
    faulted: HashMap<(NodeId, u32), Code>,
}

impl<'a> Report<'a> {
    pub fn new(document: &'a Document) -> Report<'a> {
        let mut repairs = document.store.diagnostics_with_explanations();
        Report {
            document,
            problems: document.diagnostics().to_vec(),
            most: document.store.limits().get(Limit::Diagnostics),
            borrowed_spans: HashMap::new(),
            faulted: HashMap::new(),
            has_whole_dtd: !repairs.any(|repair| repair.code().is_loss()),
        }
    }

    /// Whether a name that the table lacks is surely undeclared, and not in a file left unread.
    pub fn has_whole_dtd(&self) -> bool {
        self.has_whole_dtd
    }

    /// Reports an element at its `<name`, or text without the blanks around it.
    pub fn node(&mut self, code: Code, node: Node<'_>, message: String) {
        let span = self.span_of(node);
        self.add(code, span, message);
    }

    /// Reports an attribute at its name.
    pub fn attribute(&mut self, code: Code, of: Node<'_>, which: Attribute<'_>, message: String) {
        self.value(code, of, which, 0..0, message);
    }

    /// Reports an attribute at `part` of its value, or at its name if that part is not written.
    /// Of several errors in one attribute, only the first is reported.
    pub fn value(
        &mut self,
        code: Code,
        of: Node<'_>,
        which: Attribute<'_>,
        part: Range<usize>,
        message: String,
    ) {
        let key = (of.id(), which.raw.name.start);
        let is_said = self.faulted.get(&key).is_some_and(|&earlier| match earlier.severity() {
            Severity::Error => code != table::UNKNOWN_ID || earlier != code,
            _ => code == table::UNKNOWN_ATTRIBUTE && earlier == conformance::OBSOLETE_ATTRIBUTE,
        });
        if is_said {
            return;
        }
        self.faulted.insert(key, code);
        let (store, value) = (&self.document.store, which.raw.value);
        let written = (!part.is_empty() && store.is_verbatim(value))
            .then(|| store.span(Extent { start: value.start, end: value.end }));
        let span = written.flatten().map(|whole| part_of(whole, part.start, part.len()));
        let span =
            span.or_else(|| self.span_of_attribute(of, which)).unwrap_or_else(|| self.span_of(of));
        self.add(code, span, message);
    }

    /// Reports the attribute of this name, or the element if it has none.
    #[cfg(feature = "conformance")]
    pub fn named(&mut self, code: Code, of: Node<'_>, name: Option<&str>, message: String) {
        let is_named =
            |name: &str| of.attributes().find(|each| each.name().eq_ignore_ascii_case(name));
        match name.and_then(is_named) {
            Some(attribute) => self.attribute(code, of, attribute, message),
            None => self.node(code, of, message),
        }
    }

    /// Reports an element, and points at another one too.
    #[cfg(feature = "conformance")]
    pub fn pair(
        &mut self,
        code: Code,
        node: Node<'_>,
        message: String,
        other: Node<'_>,
        note: &str,
    ) {
        let count = self.problems.len();
        self.node(code, node, message);
        if let (Some(problem), Some(span)) = (self.problems.get_mut(count), own_span(other)) {
            problem.relate(span, note.into());
        }
    }

    /// The problems so far.
    pub fn problems_mut(&mut self) -> &mut [Diagnostic] {
        &mut self.problems
    }

    fn add(&mut self, code: Code, span: Span, message: String) {
        if !self.document.store.ignores(code) {
            self.problems.push(Diagnostic::new(code, span, Some(message)));
        }
    }

    pub fn len(&self) -> usize {
        self.problems.len()
    }

    pub fn check_limit(&self) -> Result<()> {
        if self.problems.len() as u64 > self.most {
            return Err(Error::limit(Limit::Diagnostics, self.most));
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<Vec<Diagnostic>> {
        self.check_limit()?;
        self.problems.sort_by_key(|problem| (problem.span().source(), problem.span().start()));
        self.problems.dedup();
        Ok(self.problems)
    }

    fn span_of(&mut self, node: Node<'_>) -> Span {
        let mut unwritten = Vec::new();
        let found = std::iter::once(node).chain(node.ancestors()).find_map(|each| {
            let span = own_span(each).or_else(|| self.borrowed_spans.get(&each.id()).copied());
            unwritten.extend(span.is_none().then_some(each.id()));
            span
        });
        let span = found.unwrap_or(Span::new(0, 0, 0));
        self.borrowed_spans.extend(unwritten.into_iter().map(|id| (id, span)));
        span
    }

    fn span_of_attribute(&self, element: Node<'_>, attribute: Attribute<'_>) -> Option<Span> {
        let (store, name) = (&self.document.store, attribute.raw.name);
        if store.is_verbatim(name) {
            return store.span(Extent { start: name.start, end: name.end });
        }
        let (name, source) = (attribute.name().as_bytes(), element.source()?.as_bytes());
        let blank =
            source[..source.len().min(SEARCHED)].windows(name.len() + 2).position(|it| {
                let (before, written, after) = (it[0], &it[1..=name.len()], it[name.len() + 1]);
                before.is_ascii_whitespace()
                    && written.eq_ignore_ascii_case(name)
                    && (after.is_ascii_whitespace() || b"=/>".contains(&after))
            })?;
        Some(part_of(element.span()?, blank + 1, name.len()))
    }
}

pub(super) fn own_span(node: Node<'_>) -> Option<Span> {
    node.parent()?;
    let (span, source) = (node.span()?, node.source()?);
    Some(match node.name() {
        Some(name) if source.starts_with('<') => {
            part_of(span, 0, source.floor_char_boundary(1 + name.len()))
        }
        Some(_) => span,
        None => {
            let blanks = source.len() - source.trim_ascii_start().len();
            part_of(span, blanks, source.trim_ascii().len())
        }
    })
}

fn part_of(span: Span, offset: usize, length: usize) -> Span {
    let start = span.start() + offset as u64;
    Span::new(span.source() as u32, start, start + length as u64)
}

/// A name or a value, cut short if it is long.
pub(super) fn short(text: &str) -> Cow<'_, str> {
    match text.char_indices().nth(QUOTED) {
        Some((end, _)) => format!("{}...", &text[..end]).into(),
        None => text.into(),
    }
}

/// `<name>` in backticks, without the namespace that a row's name may start with.
pub(super) fn tag(name: &str) -> String {
    let name = short(name);
    format!("`<{}>`", name.rsplit(' ').next().unwrap_or_default())
}

pub(super) fn tag_of(element: Node<'_>) -> String {
    tag(element.name().unwrap_or_default())
}

/// An element, with its line if it has one.
pub(super) fn place_of(element: Node<'_>) -> String {
    let line = element.position().map(|at| format!(" on line {}", at.line()));
    tag_of(element) + &line.unwrap_or_default()
}

/// Says that an attribute takes `wanted`, and not the value that it has.
pub(super) fn refusal(element: Node<'_>, attribute: Attribute<'_>, wanted: &str) -> String {
    let (name, tag) = (short(attribute.name()), tag_of(element));
    match attribute.value() {
        "" => format!("`{name}` on {tag} takes {wanted}, but is empty"),
        blank if blank.trim_ascii().is_empty() => {
            format!("`{name}` on {tag} takes {wanted}, but is blank")
        }
        value => format!("`{name}` on {tag} takes {wanted}, not `{}`", short(value)),
    }
}

/// The valid word that `word` may be a slip for, if any is near enough.
#[cfg(feature = "toml")]
pub(super) fn nearest<'v>(word: &str, valid: impl Iterator<Item = &'v str>) -> Option<&'v str> {
    let (word, most) = (short(word).to_ascii_lowercase(), (word.len() / 3).clamp(1, 3));
    let letters = |text: &str| text.bytes().fold(0_u32, |all, byte| all | 1 << (byte & 31));
    let own = letters(&word);
    // A page can have thousands of unknown names, so most words are ruled out by cheap tests.
    let likely = valid.filter(|each| {
        each.len().abs_diff(word.len()) <= most
            && (letters(each) ^ own).count_ones() as usize <= 2 * most
            && !each.contains('*')
    });
    let distances =
        likely.map(|each| (strsim::osa_distance(&word, &each.to_ascii_lowercase()), each));
    distances
        .min()
        .filter(|&(distance, _)| distance <= most && distance < word.len())
        .map(|(_, each)| each)
}

/// Without the feature, the library that measures how near words are is left out.
#[cfg(not(feature = "toml"))]
pub(super) fn nearest<'v>(_: &str, _: impl Iterator<Item = &'v str>) -> Option<&'v str> {
    None
}

/// A clause that names the nearest valid name, or nothing if none is near.
pub(super) fn nearest_name<'v>(word: &str, valid: impl Iterator<Item = &'v str>) -> String {
    nearest(word, valid)
        .map_or_else(String::new, |near| format!("; the nearest valid name is `{near}`"))
}

/// "a, b or c".
pub(super) fn alternatives(all: impl IntoIterator<Item = String>) -> String {
    let mut listed: Vec<String> = all.into_iter().take(LISTED + 1).collect();
    if let Some(surplus) = listed.get_mut(LISTED) {
        *surplus = "others".into();
    }
    let last = listed.pop().unwrap_or_default();
    if listed.is_empty() { last } else { format!("{} or {last}", listed.join(", ")) }
}
