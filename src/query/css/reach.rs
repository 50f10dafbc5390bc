//! How far each piece of a selector looks, which decides whether a stream can use it.

use cssparser::ToCss;
use selectors::parser::{Combinator, ParseRelative};

use super::compile::{Complex, Component, compounds};
use super::grammar::{self, PseudoClass};

/// The first piece of a selector that a start tag and what came before it cannot decide.
pub(super) fn first_looking_ahead(text: &str) -> Option<String> {
    let list = grammar::parse(text, ParseRelative::No).ok()?;
    let mut pieces = list.slice().iter().flat_map(|each| each.iter_raw_parse_order_from(0));
    pieces.find_map(looking_ahead)
}

fn looking_ahead(piece: &Component) -> Option<String> {
    let looks_ahead = match piece {
        Component::Has(_) | Component::Empty => true,
        Component::Nth(nth) => nth.ty.is_from_end() || nth.ty.is_only(),
        Component::NthOf(of) => of.nth_data().ty.is_from_end(),
        Component::NonTSPseudoClass(class) => {
            matches!(class, PseudoClass::Contains(_) | PseudoClass::Checked)
        }
        _ => false,
    };
    looks_ahead.then(|| piece.to_css_string()).or_else(|| inside(piece).find_map(looking_ahead))
}

/// The first piece of a relative selector that may look outside the element at which it starts
/// or, with `has_parent`, outside that element's parent.
pub(crate) fn first_looking_outside(text: &str, has_parent: bool) -> Option<String> {
    let list = grammar::parse(text, ParseRelative::ForHas).ok()?;
    list.slice().iter().find_map(|selector| {
        let mut is_at_scope = !has_parent;
        compounds(selector).into_iter().find_map(|(combinator, pieces)| {
            if let Some(sibling) = combinator.filter(|each| is_at_scope && each.is_sibling()) {
                return Some(sibling.to_css_string().trim().to_owned());
            }
            is_at_scope = !has_parent && combinator.is_none();
            let outside = pieces.into_iter().find(|piece| looks_outside(piece, is_at_scope));
            outside.map(ToCss::to_css_string)
        })
    })
}

fn looks_outside(piece: &Component, is_at_scope: bool) -> bool {
    match piece {
        Component::Root => true,
        Component::Nth(_) | Component::NthOf(_) if is_at_scope => true,
        Component::NonTSPseudoClass(class) => !matches!(
            class,
            PseudoClass::Link
                | PseudoClass::Contains(_)
                | PseudoClass::Required
                | PseudoClass::Optional
        ),
        Component::Combinator(combinator) => is_at_scope || !combinator.is_sibling(),
        // Its own combinators lead down or on, never up.
        Component::Has(_) => inside(piece).any(|inner| match inner.as_combinator() {
            Some(Combinator::Child | Combinator::Descendant) => false,
            Some(_) => is_at_scope,
            None => looks_outside(inner, false),
        }),
        _ => inside(piece).any(|inner| looks_outside(inner, is_at_scope)),
    }
}

/// The pieces of the selectors between a piece's brackets.
fn inside(piece: &Component) -> impl Iterator<Item = &Component> {
    let selectors: Vec<&Complex> = match piece {
        Component::Is(list) | Component::Where(list) | Component::Negation(list) => {
            list.slice().iter().collect()
        }
        Component::NthOf(of) => of.selectors().iter().collect(),
        Component::Has(list) => list.iter().map(|each| &each.selector).collect(),
        _ => Vec::new(),
    };
    selectors.into_iter().flat_map(|each| each.iter_raw_parse_order_from(0))
}
