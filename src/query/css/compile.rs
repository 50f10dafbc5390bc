//! A selector's text to a [`Test`], or to an error with its position.

use cssparser::ToCss;
use selectors::attr::{NamespaceConstraint, ParsedAttrSelectorOperation};
use selectors::parser::{AnPlusB, Combinator, NthSelectorData, ParseRelative};

use super::fault::CssFault;
use super::forms;
use super::grammar::{self, Grammar, PseudoClass, Word};
use super::test::{Axis, Part, Siblings, Simple, Test, Value};
use crate::base::diagnostic::LineCounter;
use crate::base::error::Error;

pub(super) type Complex = selectors::parser::Selector<Grammar>;
pub(super) type Component = selectors::parser::Component<Grammar>;
type Result<T, E = CssFault> = std::result::Result<T, E>;

/// How many compound selectors may hang from one another. Matching recurses this deep.
const MOST_STEPS: usize = 128;

/// A compound selector, and the way to it from the one before. `:scope` itself has none.
pub(super) type Step = (Option<Axis>, Test);

pub(super) fn compile(text: &str) -> Result<Test, Error> {
    placed(text, |text| list(grammar::parse(text, ParseRelative::No)?.slice(), 0))
}

/// The steps of each selector in a list that starts at `:scope`, whether or not it says so.
pub(super) fn compile_relative(text: &str) -> Result<Vec<Vec<Step>>, Error> {
    placed(text, |text| {
        let list = grammar::parse(text, ParseRelative::ForHas)?;
        let chains: Vec<Vec<Step>> = list.slice().iter().map(steps).collect::<Result<_>>()?;
        check_steps(chains.iter().map(Vec::len).sum())?;
        Ok(chains)
    })
}

/// Gives a fault its position.
fn placed<T>(text: &str, read: impl Fn(&str) -> Result<T>) -> Result<T, Error> {
    read(text).map_err(|fault| {
        let sound = &text.as_bytes()[..sound_length(text, |start| read(start).is_ok())];
        Error::from(fault).at(LineCounter::default().after(sound).position())
    })
}

fn check_steps(count: usize) -> Result<()> {
    if count > MOST_STEPS {
        return Err(CssFault::TooLong(MOST_STEPS));
    }
    Ok(())
}

/// The length of the longest start of `text` that is a selector, or would be with a `*` after it.
/// The crate's errors have no position, so it is found by trial. The end of the text closes any
/// open brackets.
fn sound_length(text: &str, is_selector: impl Fn(&str) -> bool) -> usize {
    // A sound start can be a few tokens past the last one, as in `[*|href`.
    const LOOKAHEAD: usize = 8;

    let in_word = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_' | 0x80..);
    let is_cut = |at: usize| match (text.as_bytes()[at - 1], text.as_bytes().get(at)) {
        (before, Some(&byte)) => !(byte.is_ascii_whitespace() || in_word(before) && in_word(byte)),
        (_, None) => true,
    };
    let cuts: Vec<usize> = (1..=text.len()).filter(|&at| is_cut(at)).collect();
    let is_sound =
        |&end: &usize| ["", "*"].iter().any(|tail| is_selector(&[&text[..end], tail].concat()));
    let sound_cuts = cuts.partition_point(|cut| {
        cuts[cuts.partition_point(|other| other < cut)..].iter().take(LOOKAHEAD).any(is_sound)
    });
    cuts[..sound_cuts].last().copied().unwrap_or(0)
}

fn list(selectors: &[Complex], depth: usize) -> Result<Test> {
    let tests = selectors.iter().map(|selector| complex(selector, depth));
    tests.collect::<Result<_>>().map(Test::any)
}

/// `a > b c` is a `c` with an ancestor that is a `b` with a parent that is an `a`.
fn complex(selector: &Complex, depth: usize) -> Result<Test> {
    chain(selector.iter_raw_parse_order_from(0), depth, |combinator| match combinator {
        Combinator::Child => Axis::Parent,
        Combinator::NextSibling => Axis::Previous,
        Combinator::LaterSibling => Axis::Earlier,
        _ => Axis::Ancestor,
    })
}

/// `:has(> b c)` is an element with a child that is a `b` with a descendant that is a `c`.
fn relative(selector: &Complex, depth: usize) -> Result<Test> {
    chain(selector.iter_raw_match_order(), depth, forward)
}

fn forward(combinator: Combinator) -> Axis {
    match combinator {
        Combinator::Child => Axis::Child,
        Combinator::NextSibling => Axis::Next,
        Combinator::LaterSibling => Axis::Later,
        _ => Axis::Descendant,
    }
}

/// The compound selectors of a relative one, each after its combinator. One that is first and
/// says `:scope` has no combinator, and comes without that word.
pub(super) fn compounds(selector: &Complex) -> Vec<(Option<Combinator>, Vec<&Component>)> {
    let mut all: Vec<(_, Vec<_>)> = Vec::new();
    for component in selector.iter_raw_parse_order_from(0) {
        match (component, &mut all[..]) {
            (&Component::Combinator(combinator), _) => all.push((Some(combinator), Vec::new())),
            (Component::Scope, [(first @ Some(Combinator::Descendant), _)]) => *first = None,
            (_, [.., (_, pieces)]) => pieces.push(component),
            (_, []) => {}
        }
    }
    all
}

fn steps(selector: &Complex) -> Result<Vec<Step>> {
    let step = |(combinator, pieces): (Option<Combinator>, Vec<&Component>)| {
        let tests = pieces.into_iter().filter_map(|piece| simple(piece, 1).transpose());
        Ok((combinator.map(forward), Test::all(tests.collect::<Result<_>>()?)))
    };
    compounds(selector).into_iter().map(step).collect()
}

/// Hangs each compound selector from the next. The last is the element under test.
fn chain<'a>(
    components: impl Iterator<Item = &'a Component> + Clone,
    depth: usize,
    axis: fn(Combinator) -> Axis,
) -> Result<Test> {
    let depth = depth + 1 + components.clone().filter(|each| each.is_combinator()).count();
    check_steps(depth)?;
    let (mut compound, mut link) = (Vec::new(), None);
    for component in components {
        if let Some(combinator) = component.as_combinator() {
            let so_far = Test::all(compound.drain(..).chain(link).collect());
            link = Some(Test::related(axis(combinator), so_far));
        } else {
            compound.extend(simple(component, depth)?);
        }
    }
    Ok(Test::all(compound.into_iter().chain(link).collect()))
}

/// `None` for what every element passes.
fn simple(component: &Component, depth: usize) -> Result<Option<Test>> {
    Ok(Some(match component {
        Component::ExplicitUniversalType
        | Component::ExplicitAnyNamespace
        | Component::RelativeSelectorAnchor => return Ok(None),
        Component::Is(inner) | Component::Where(inner) => list(inner.slice(), depth)?,
        Component::Negation(inner) => Test::not(list(inner.slice(), depth)?),
        Component::Has(inner) => {
            let tests = inner.iter().map(|each| relative(&each.selector, depth));
            Test::any(tests.collect::<Result<_>>()?)
        }
        Component::Nth(data) => nth(data),
        Component::NthOf(of) => Test::Nth {
            part: Part::default(),
            place: of.nth_data().an_plus_b,
            from_end: of.nth_data().ty.is_from_end(),
            among: Siblings::Passing(Box::new(list(of.selectors(), depth)?)),
        },
        Component::Scope => Test::Scope,
        Component::Root => Test::Root,
        Component::Empty => Test::Empty,
        Component::NonTSPseudoClass(class) => match class {
            PseudoClass::Link => Test::Simple(Simple::Link),
            PseudoClass::Checked => Test::Checked(Part::default()),
            PseudoClass::Disabled => forms::disabled(),
            PseudoClass::Enabled => forms::enabled(),
            PseudoClass::Required => forms::required(),
            PseudoClass::Optional => forms::optional(),
            PseudoClass::Contains(text) => Test::Contains(Part::default(), text.0.clone()),
            PseudoClass::Language(tag) => Test::Language(Part::default(), tag.0.clone()),
        },
        other => Test::Simple(local(other)?),
    }))
}

fn local(component: &Component) -> Result<Simple> {
    let attribute = |name: &Word, in_any_namespace, value| Simple::Attribute {
        name: name.0.clone(),
        in_any_namespace,
        value,
    };
    Ok(match component {
        Component::LocalName(name) => Simple::Name(name.name.0.clone()),
        Component::ExplicitNoNamespace => Simple::NoNamespace,
        Component::ID(id) => Simple::Id(id.0.clone()),
        Component::Class(class) => Simple::Class(class.0.clone()),
        Component::AttributeInNoNamespaceExists { local_name, .. } => {
            attribute(local_name, false, None)
        }
        &Component::AttributeInNoNamespace {
            ref local_name,
            operator,
            ref value,
            case_sensitivity,
        } => {
            let value = Value { operator, text: value.0.clone(), case: case_sensitivity };
            attribute(local_name, false, Some(value))
        }
        Component::AttributeOther(other) => {
            let value = match other.operation.clone() {
                ParsedAttrSelectorOperation::Exists => None,
                ParsedAttrSelectorOperation::WithValue { operator, case_sensitivity, value } => {
                    Some(Value { operator, text: value.0, case: case_sensitivity })
                }
            };
            let in_any_namespace = matches!(other.namespace, Some(NamespaceConstraint::Any));
            attribute(&other.local_name, in_any_namespace, value)
        }
        other => return Err(CssFault::Unsupported(other.to_css_string())),
    })
}

fn nth(data: &NthSelectorData) -> Test {
    let (part, place) = (Part::default(), data.an_plus_b);
    let counted = |from_end| match (data.ty.is_of_type(), place) {
        (true, _) => Test::Nth { part, place, from_end, among: Siblings::OfItsType },
        (false, AnPlusB(0, 1)) => Test::none(if from_end { Axis::Next } else { Axis::Previous }),
        (false, _) => Test::Nth { part, place, from_end, among: Siblings::All },
    };
    if data.ty.is_only() {
        Test::All(vec![counted(false), counted(true)])
    } else {
        counted(data.ty.is_from_end())
    }
}
