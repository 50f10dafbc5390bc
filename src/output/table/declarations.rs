//! Writes what only a DTD declares.

use std::ops::RangeInclusive;

use super::{attributes, entities};
use crate::dtd::concrete::{Characters, Concrete};
use crate::dtd::entity::Declarations;
use crate::dtd::file::writer::{Fields, heading, inline, list, section, text, texts, unless};
use crate::dtd::table::{RowId, Table};

/// Writes all that stands under the heading `[declarations]`.
pub(super) fn write(declared: &Declarations, table: &Table) -> String {
    let from_dtd = (0..).zip(table.rows.iter()).filter(|(id, _)| declared.elements.contains(id));
    let own = vec![
        ("default_entity", declared.default_entity.as_ref().map(entities::write)),
        ("elements", texts(from_dtd.map(|(_, row)| &row.name))),
    ];
    let name = |&id: &RowId| &*table.row(id).name;
    let shared = declared.shared_lists.iter().map(|(own, first)| (name(own), text(name(first))));
    let notations =
        declared.notations.iter().map(|(name, id)| (&**name, entities::write_external(id)));
    let data = declared.data_attributes.iter().map(|(name, all)| (&**name, attributes::write(all)));
    let used = declared.used_maps.iter().map(|(element, map)| (&**element, text(map)));

    let mut file = section(&[], own);
    file += &section(&["declarations", "concrete"], write_concrete(&declared.concrete));
    file += &section(&["declarations", "shared_attributes"], sorted(shared));
    file += &section(&["declarations", "notation"], sorted(notations));
    file += &section(&["declarations", "data_attributes"], sorted(data));
    for (name, map) in &declared.maps {
        let pairs = map.iter().map(|(delimiter, entity)| (&**delimiter, Some(text(entity))));
        file += &heading(&["declarations", "shortref", name]);
        file += &section(&[], pairs.collect());
    }
    file + &section(&["declarations", "usemap"], sorted(used))
}

fn sorted<'a>(pairs: impl Iterator<Item = (&'a str, String)>) -> Fields<'a> {
    let mut fields: Fields<'a> = pairs.map(|(key, value)| (key, Some(value))).collect();
    fields.sort_unstable();
    fields
}

fn write_concrete(concrete: &Concrete) -> Fields<'static> {
    let functions = concrete.functions.iter();
    let functions = functions.map(|(name, each)| (&**name, Some(text(each.to_string()))));
    let moved = concrete.renumbered.iter();
    let moved = moved.map(|(from, to)| format!("[{}, {}, {to}]", from.start(), from.end()));
    vec![
        ("name_starts", Some(write_characters(&concrete.name_starts))),
        ("name_characters", Some(write_characters(&concrete.name_characters))),
        ("fold_names", Some(concrete.folds_names.to_string())),
        ("fold_entities", Some(concrete.folds_entities.to_string())),
        ("hex_references", Some(concrete.has_hex_references.to_string())),
        ("omit_tags", Some(concrete.omits_tags.to_string())),
        ("short_tags", Some(concrete.shortens_tags.to_string())),
        ("functions", Some(inline(functions.collect()))),
        ("renumbered", (!concrete.renumbered.is_empty()).then(|| list(moved))),
        ("unused", Some(write_characters(&concrete.unused))),
        ("short_references", Some(list(concrete.short_references.iter().map(text)))),
        ("application", concrete.application.as_ref().map(text)),
        ("declared", unless(concrete.is_declared, false)),
    ]
}

fn write_characters(characters: &Characters) -> String {
    let mut ranges: Vec<RangeInclusive<u32>> = Vec::new();
    for code in ('\0'..=char::MAX).filter(|&each| characters.has(each)).map(u32::from) {
        let start = ranges.pop_if(|last| last.end() + 1 == code).map_or(code, |last| *last.start());
        ranges.push(start..=code);
    }
    list(ranges.iter().map(|range| format!("[{}, {}]", range.start(), range.end())))
}
