//! Decides a path at each start tag of a stream, with no tree.
//!
//! Each step is one bit, and an element is tried against the steps that wait for it. Names and
//! predicates are left to the evaluator, on a document that holds just that one element.

use super::syntax::expr::{Axis, Expr, NodeTest, Path, Start, Step};
use super::syntax::function::Function;
use super::{Item, XPath};
use crate::base::error::{Cause, Error, ErrorKind, Result};
use crate::dtd::rule::Rule;
use crate::store::Store;
use crate::store::sink::findings::Findings;
use crate::store::sources::Source;
use crate::store::token::{Extent, Payload, RawAttribute};
use crate::store::view::Tag;
use crate::tree::arena::{Arena, Label, ROOT};
use crate::tree::prefixes::Declaration;
use crate::tree::{Document, Node};

type Steps = u128;

#[derive(Debug, thiserror::Error)]
#[error("selector `{path}`: a stream must decide at the start tag, and {cause}")]
struct Unstreamable {
    path: String,
    cause: Obstacle,
}

#[derive(Debug, thiserror::Error)]
enum Obstacle {
    #[error("this is not a path to elements")]
    NoPath,
    #[error("can do so for at most {} steps", Steps::BITS)]
    TooLong,
    #[error("the step `{0}` {1}")]
    Step(String, &'static str),
}

impl Cause for Unstreamable {
    fn kind(&self) -> ErrorKind {
        ErrorKind::Selector
    }
}

pub(crate) struct StreamPath {
    xpath: XPath,
    /// The steps that end a path, and the steps by their axis.
    last: Steps,
    descendant: Steps,
    sibling: Steps,
    /// What waits for the next child: of the document, and of each open element.
    waiting: Vec<Steps>,
    /// For each of those, how many children have reached each predicate that counts them.
    counts: Vec<usize>,
    predicates: usize,
    /// By a name of the stream's: the steps whose test it passes.
    by_name: Vec<Option<Steps>>,
    probe: Option<Document>,
}

/// The paths of a union, or `None` if it holds anything else.
fn paths(expr: &Expr) -> Option<Vec<&Path>> {
    match expr {
        Expr::Fixed(_, inner) => paths(inner),
        Expr::Union(all) => Some(all.iter().map(paths).collect::<Option<Vec<_>>>()?.concat()),
        Expr::Path(path @ Path { start: Start::Root | Start::Context, .. }) => Some(vec![path]),
        _ => None,
    }
}

/// The steps to elements of each path, and a last step from there to their attributes or text.
fn split(xpath: &XPath) -> Option<(Vec<&[Step]>, Option<&Step>)> {
    let is_to_leaves = |step: &Step| match step.axis {
        Axis::Child | Axis::Descendant => matches!(step.test, NodeTest::Text | NodeTest::Comment),
        axis => axis == Axis::Attribute,
    };
    let paths = paths(&xpath.0.expr)?;
    if let [only] = paths[..]
        && let [before @ .., last] = &only.steps[..]
        && is_to_leaves(last)
    {
        return Some((vec![before], Some(last)));
    }
    Some((paths.into_iter().map(|path| &path.steps[..]).collect(), None))
}

/// Why a start tag cannot decide this step.
fn objection(step: &Step, is_first: bool) -> Option<&'static str> {
    let counts_siblings = step.axis == Axis::Child || step.counts_by_parent;
    let is_forward = matches!(step.axis, Axis::Child | Axis::Descendant | Axis::FollowingSibling)
        || is_first && step.axis == Axis::DescendantOrSelf;
    let mut predicates = step.conditions.iter().chain(&step.predicates);
    if !is_forward {
        Some("is not on the child, descendant or following-sibling axis")
    } else if !step.test.is_for_names() {
        Some("does not name elements")
    } else if !counts_siblings && !step.predicates.is_empty() {
        Some("counts more than an element's siblings")
    } else if !predicates.all(|each| reads_only_tag(each, true)) {
        Some("has a predicate that reads more than the element's name, attributes and position")
    } else {
        None
    }
}

/// `is_opaque` says that no one reads the text of the nodes that it gives.
pub(super) fn reads_only_tag(expr: &Expr, is_opaque: bool) -> bool {
    use Function::{Boolean, Count, Id, Lang, Last, LocalName, Name, NamespaceUri, Not};

    let as_value = |each: &Expr| reads_only_tag(each, false);
    match expr {
        Expr::Number(_) | Expr::Literal(_) | Expr::Variable { .. } => true,
        Expr::Or(all) | Expr::And(all) => all.iter().all(|each| reads_only_tag(each, true)),
        Expr::Union(all) => all.iter().all(|each| reads_only_tag(each, is_opaque)),
        Expr::Compare(first, rest) => as_value(first) && rest.iter().all(|each| as_value(&each.1)),
        Expr::Arithmetic(first, rest) => {
            as_value(first) && rest.iter().all(|each| as_value(&each.1))
        }
        Expr::Contains(inner, _) | Expr::Matches(inner, _) => as_value(inner),
        Expr::Fixed(_, inner) | Expr::Remembered(inner) => reads_only_tag(inner, is_opaque),
        Expr::Call { function: Last | Id | Lang, .. } => false,
        Expr::Call { function, arguments, .. } => {
            let is_opaque =
                matches!(function, Boolean | Not | Count | Name | LocalName | NamespaceUri);
            arguments.iter().all(|each| reads_only_tag(each, is_opaque))
        }
        Expr::Path(Path { start: Start::Context, steps }) => match &steps[..] {
            [] => is_opaque,
            [step] if step.axis == Axis::Attribute => step.asks_only_under(0),
            [step] if step.axis == Axis::Itself => {
                let mut predicates = step.conditions.iter().chain(&step.predicates);
                is_opaque && predicates.all(|each| reads_only_tag(each, true))
            }
            _ => false,
        },
        Expr::Path(_) | Expr::Filter(..) => false,
    }
}

fn describe(step: &Step) -> String {
    match &step.test {
        NodeTest::Name(name) => name.to_string(),
        NodeTest::Prefixed { prefix, local, .. } => {
            format!("{prefix}:{}", local.as_deref().unwrap_or("*"))
        }
        NodeTest::AnyName => "*".into(),
        NodeTest::Node => "node()".into(),
        NodeTest::Text => "text()".into(),
        NodeTest::Comment => "comment()".into(),
        NodeTest::Instruction(_) => "processing-instruction()".into(),
    }
}

impl StreamPath {
    pub fn new(xpath: &XPath) -> Result<StreamPath> {
        let refusal = |cause| Error::from(Unstreamable { path: xpath.as_str().into(), cause });
        let is_sound = |paths: &[&[Step]]| paths.iter().all(|steps| !steps.is_empty());
        let (paths, tail) = split(xpath)
            .filter(|(paths, _)| is_sound(paths))
            .ok_or_else(|| refusal(Obstacle::NoPath))?;
        if let Some(tail) = tail.filter(|tail| !tail.asks_only_under(1)) {
            return Err(refusal(Obstacle::Step(describe(tail), "looks outside the match")));
        }
        if paths.iter().map(|steps| steps.len()).sum::<usize>() > Steps::BITS as usize {
            return Err(refusal(Obstacle::TooLong));
        }
        let (mut first, mut last, mut descendant, mut sibling, mut predicates) = (0, 0, 0, 0, 0);
        let placed =
            paths.iter().flat_map(|steps| (0..).zip(*steps).map(|each| (each, steps.len())));
        for (bit, ((place, step), length)) in placed.enumerate() {
            if let Some(cause) = objection(step, place == 0) {
                return Err(refusal(Obstacle::Step(describe(step), cause)));
            }
            let when = |condition: bool| Steps::from(condition) << bit;
            first |= when(place == 0);
            last |= when(place + 1 == length);
            descendant |= when(matches!(step.axis, Axis::Descendant | Axis::DescendantOrSelf));
            sibling |= when(step.axis == Axis::FollowingSibling);
            predicates += step.predicates.len();
        }
        Ok(StreamPath {
            xpath: xpath.clone(),
            last,
            descendant,
            sibling,
            waiting: vec![first & !sibling],
            counts: vec![0; predicates],
            predicates,
            by_name: Vec::new(),
            probe: None,
        })
    }

    /// Whether the element that starts here matches.
    #[inline]
    pub fn start(&mut self, tag: Tag<'_>) -> Result<bool> {
        let level = self.waiting.len() - 1;
        let waiting = self.waiting[level];
        let named = self.by_name.get(tag.token.name as usize).copied().flatten();
        let matched = match named {
            Some(named) if named & waiting == 0 => 0,
            _ => self.try_steps(tag, waiting, level)?,
        };
        let unlocked = (matched & !self.last) << 1;
        self.waiting[level] |= unlocked & self.sibling;
        let is_template = tag.store.names().traits(tag.token.name).rule == Rule::Template;
        let below = waiting & self.descendant | unlocked & !self.sibling;
        self.waiting.push(if is_template { 0 } else { below });
        self.counts.resize(self.waiting.len() * self.predicates, 0);
        Ok(matched & self.last != 0)
    }

    #[inline]
    pub fn end(&mut self) {
        self.waiting.pop();
        self.counts.truncate(self.waiting.len() * self.predicates);
    }

    /// Those of the waiting steps that the element passes.
    #[inline(never)]
    fn try_steps(&mut self, tag: Tag<'_>, waiting: Steps, level: usize) -> Result<Steps> {
        let probe = self.probe.get_or_insert_with(|| probe_under(tag));
        let element = show(probe, tag);
        let mut evaluator = self.xpath.evaluator(element.document())?;
        let (mut named, mut matched, mut counts) =
            (0, 0, &mut self.counts[level * self.predicates..]);
        let paths = split(&self.xpath).map(|(paths, _)| paths).unwrap_or_default();
        for (bit, step) in paths.into_iter().flatten().enumerate() {
            let own_counts = counts.split_off_mut(..step.predicates.len()).unwrap_or_default();
            let is_named = evaluator.passes_test(element, &step.test);
            let mut passes = is_named && waiting >> bit & 1 == 1;
            for condition in &step.conditions {
                passes = passes && evaluator.holds(condition, element, 1)?;
            }
            for (predicate, count) in step.predicates.iter().zip(own_counts) {
                *count += usize::from(passes);
                passes = passes && evaluator.holds(predicate, element, *count)?;
            }
            named |= Steps::from(is_named) << bit;
            matched |= Steps::from(passes) << bit;
        }
        self.by_name.resize(tag.store.names().len(), None);
        self.by_name[tag.token.name as usize] = Some(named);
        Ok(matched)
    }

    /// Whether its last step reads what an element holds.
    pub fn needs_content(&self) -> bool {
        let tail = split(&self.xpath).and_then(|(_, tail)| tail);
        tail.is_some_and(|tail| tail.axis != Axis::Attribute || !tail.asks_only_under(0))
    }

    /// What the whole path finds, given the elements of one tree that matched.
    pub fn finish<'a>(&self, elements: Vec<Item<'a>>) -> Result<Vec<Item<'a>>> {
        match (split(&self.xpath), elements.first()) {
            (Some((_, Some(tail))), Some(first)) => {
                self.xpath.evaluator(first.node().document())?.take_step(tail, &elements)
            }
            _ => Ok(elements),
        }
    }
}

/// A document of one element, whose prefixes are those of a stream with this root.
fn probe_under(root: Tag<'_>) -> Document {
    let (names, limits) = (root.store.names(), root.store.limits().clone());
    let mut store = Store::new(Source::default(), names.dtd().clone(), limits, false);
    store.copy_namespace(1, names);
    let mut arena = Arena::new(2, Extent::NONE);
    arena.push_child(ROOT, Label::TEXT, Payload::EMPTY, Extent::NONE);
    let mut probe = Document::new(store, arena, Findings::default());
    probe.outer = Some(Declaration::all_of(root, 0).collect());
    probe.use_root_of_stream();
    probe
}

/// Makes the probe's element a copy of this tag.
fn show<'a>(probe: &'a mut Document, tag: Tag<'_>) -> Node<'a> {
    let (store, names) = (&mut probe.store, tag.store.names());
    store.forget_tokens();
    for own in tag.attributes() {
        let namespace = store.copy_namespace(own.raw.namespace, names);
        let (name, value) = (store.write(own.name()), store.write(own.value()));
        store.push_attribute(RawAttribute { name, value, namespace });
    }
    let id = probe.arena[ROOT].first_child;
    probe.arena[id].label = Label::element(store.copy_name(tag.token.name, names));
    probe.arena[id].data = store.attributes_since(0).into();
    Node { document: probe, id }
}
