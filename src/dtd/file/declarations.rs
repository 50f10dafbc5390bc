//! `[declarations]`: what a DTD and its SGML declaration settle beside elements and entities.

use std::sync::Arc;

use super::value::Entry;
use super::{attributes, entities};
use crate::base::error::Result;
use crate::dtd::concrete::{Characters, Concrete};
use crate::dtd::entity::Declarations;
use crate::dtd::table::Table;
use crate::dtd::{Str, Syntax};

const KEYS: &[&str] = &[
    "concrete",
    "default_entity",
    "notation",
    "data_attributes",
    "shortref",
    "usemap",
    "elements",
    "shared_attributes",
];

const CONCRETE_KEYS: &[&str] = &[
    "name_starts",
    "name_characters",
    "fold_names",
    "fold_entities",
    "hex_references",
    "omit_tags",
    "short_tags",
    "functions",
    "renumbered",
    "unused",
    "short_references",
    "application",
    "declared",
];

pub(super) fn apply(table: &mut Table, entry: Entry<'_>) -> Result<()> {
    let concrete = match table.syntax {
        Syntax::Html => return Err(entry.error("a table for html has no `declarations`")),
        Syntax::Xml => Concrete::xml(),
        Syntax::Sgml => Concrete::default(),
    };
    let (folded_case, has_rows) = (table.folds_case(), !table.rows.is_empty());
    let fresh = || Arc::new(Declarations { concrete, ..Declarations::default() });
    let declared = Arc::make_mut(table.declarations.get_or_insert_with(fresh));
    for field in entry.fields(KEYS)? {
        match field.key {
            "concrete" => read_concrete(&mut declared.concrete, field)?,
            "default_entity" => declared.default_entity = Some(entities::read(field)?),
            "elements" | "shared_attributes" => {}
            _ => field.entries()?.try_for_each(|each| read_named(declared, field.key, each))?,
        }
    }
    if has_rows && table.folds_case() != folded_case {
        return Err(entry.error("an extension cannot change `fold_names`"));
    }
    Ok(())
}

/// Reads the keys that refer to rows. It must run after the rows have been added.
pub(super) fn link(table: &mut Table, entry: Entry<'_>) -> Result<()> {
    let row = |entry: Entry<'_>, name: &str| {
        table.find(name).ok_or_else(|| entry.error(format!("unknown element `{name}`")))
    };
    let (mut elements, mut shared) = (Vec::new(), Vec::new());
    if let Some(field) = entry.field("elements") {
        elements = field.items()?.map(|item| row(item, item.text()?)).collect::<Result<_>>()?;
    }
    if let Some(field) = entry.field("shared_attributes") {
        let pair = |each: Entry<'_>| Ok((row(each, each.key)?, row(each, each.text()?)?));
        shared = field.entries()?.map(pair).collect::<Result<_>>()?;
    }
    if let Some(declared) = table.declarations.as_mut().map(Arc::make_mut) {
        declared.elements.extend(elements);
        declared.shared_lists.extend(shared);
    }
    Ok(())
}

fn read_named(declared: &mut Declarations, sort: &str, entry: Entry<'_>) -> Result<()> {
    let name = entry.key.to_owned();
    match sort {
        "notation" => drop(declared.notations.insert(name, entities::read_external(entry)?)),
        "data_attributes" => {
            drop(declared.data_attributes.insert(name, attributes::read(entry)?.into_owned()))
        }
        "usemap" => drop(declared.used_maps.insert(name, entry.text()?.into())),
        _ => {
            let pairs = entry.entries()?.map(|pair| Ok((pair.key.into(), pair.text()?.into())));
            declared.maps.insert(name, pairs.collect::<Result<_>>()?);
        }
    }
    Ok(())
}

fn read_concrete(concrete: &mut Concrete, entry: Entry<'_>) -> Result<()> {
    for field in entry.fields(CONCRETE_KEYS)? {
        match field.key {
            "name_starts" => concrete.name_starts = read_characters(field)?,
            "name_characters" => concrete.name_characters = read_characters(field)?,
            "fold_names" => concrete.folds_names = field.flag()?,
            "fold_entities" => concrete.folds_entities = field.flag()?,
            "hex_references" => concrete.has_hex_references = field.flag()?,
            "omit_tags" => concrete.omits_tags = field.flag()?,
            "short_tags" => concrete.shortens_tags = field.flag()?,
            "functions" => {
                let function = |each: Entry<'_>| match each.text()?.parse() {
                    Ok(character) => Ok((each.key.to_owned(), character)),
                    Err(_) => Err(each.error(format!("`{}` takes one character", each.key))),
                };
                concrete.functions = field.entries()?.map(function).collect::<Result<_>>()?;
            }
            "renumbered" => {
                let moved = |item| numbers(item).map(|[first, last, code]| (first..=last, code));
                concrete.renumbered = field.items()?.map(moved).collect::<Result<_>>()?;
            }
            "unused" => concrete.unused = read_characters(field)?,
            "short_references" => {
                concrete.short_references = field.texts()?.iter().map(Str::to_string).collect();
            }
            "application" => concrete.application = Some(field.text()?.into()),
            _ => concrete.is_declared = field.flag()?,
        }
    }
    Ok(())
}

fn read_characters(entry: Entry<'_>) -> Result<Characters> {
    let ranges = entry.items()?.map(|item| numbers(item).map(|[first, last]| first..=last));
    let mut characters = Characters::default();
    characters.add(ranges.collect::<Result<Vec<_>>>()?);
    Ok(characters)
}

fn numbers<const N: usize>(entry: Entry<'_>) -> Result<[u32; N]> {
    let wrong = || entry.error(format!("`{}` takes lists of {N} character numbers", entry.key));
    let numbers = entry.items()?.map(|item| u32::try_from(item.number()?).map_err(|_| wrong()));
    numbers.collect::<Result<Vec<u32>>>()?.try_into().map_err(|_| wrong())
}
