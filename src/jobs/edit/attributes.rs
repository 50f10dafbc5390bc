//! Does to an element's start tag what a plan says.

use super::classes;
use super::plan::Plan;
use super::targets::Target;
use crate::base::error::Result;
use crate::output::source::Given;
use crate::output::source::escape::Escapes;
use crate::output::source::original::Original;
use crate::tree::arena::Id;
use crate::tree::{Document, Node};

const CLASS: &str = "class";

pub(super) fn edit(
    plan: &Plan,
    document: &mut Document,
    given: &mut Given,
    target: &Target,
) -> Result<()> {
    for name in &plan.unset {
        target
            .all()
            .try_for_each(|id| document.remove_attribute(document.id_of(id), name).map(drop))?;
    }
    for (name, value) in &plan.set {
        let written = plan.is_raw.then(|| vec![value.clone()]);
        set(document, given, target, (name, value), written)?;
    }
    if !(plan.add_classes.is_empty() && plan.remove_classes.is_empty())
        && let Some((value, written)) = with_classes(plan, document, target.element)?
    {
        set(document, given, target, (CLASS, &value), Some(written))?;
    }
    Ok(())
}

fn set(
    document: &mut Document,
    given: &mut Given,
    target: &Target,
    (name, value): (&str, &str),
    written: Option<Vec<String>>,
) -> Result<()> {
    for id in target.all() {
        document.set_attribute(document.id_of(id), name, value)?;
        if let Some(written) = &written {
            given.values.entry(id).or_default().push((name.to_owned(), written.clone()));
        }
    }
    Ok(())
}

/// The element's new classes as the tree has them, and as each of its `class` attributes is to be
/// written. `None` if they are as they were.
fn with_classes(plan: &Plan, document: &Document, id: Id) -> Result<Option<(String, Vec<String>)>> {
    let (original, element) = (Original::of(document)?, Node { document, id });
    let (table, escapes) = (original.table(), Escapes::of(&original));
    let old = written_classes(plan, &original, element);
    let edited = |(text, quote): &(String, char)| {
        let spell =
            |class: &str| if plan.is_raw { class.to_owned() } else { escapes.value(class, *quote) };
        classes::edited(table, text, plan, spell)
    };
    let new: Vec<String> = old.iter().map(edited).collect();
    let value =
        classes::edited(table, element.attribute(CLASS).unwrap_or_default(), plan, str::to_owned);
    Ok(old.iter().map(|(text, _)| text).ne(&new).then_some((value, new)))
}

/// Each value of `class` as it would be written now, with its quote mark. There is at least one.
fn written_classes(plan: &Plan, original: &Original<'_>, element: Node<'_>) -> Vec<(String, char)> {
    let (text, table, value) = (original.text, original.table(), element.attribute(CLASS));
    let attributes = original.start_tag(element.id).into_iter().flat_map(|tag| tag.attributes);
    let mut all: Vec<(String, char)> = attributes
        .filter(|each| value.is_some() && each.is_named(CLASS, text, table, None))
        .map(|each| {
            (each.value.map_or("", |value| &text[value]).to_owned(), each.quote.unwrap_or('"'))
        })
        .collect();
    let is_set = plan.set.iter().any(|(name, _)| table.key(name) == table.key(CLASS));
    if is_set || all.is_empty() {
        let (value, quote) =
            (value.unwrap_or_default(), all.first().map_or('"', |&(_, quote)| quote));
        let is_raw = is_set && plan.is_raw;
        all = vec![(
            if is_raw { value.into() } else { Escapes::of(original).value(value, quote) },
            quote,
        )];
    }
    all
}
