//! Writes entities.

use crate::dtd::entity::{Entity, EntityKind, External};
use crate::dtd::file::entities::KINDS;
use crate::dtd::file::writer::{inline, list, text, texts};
use crate::dtd::table::Table;

pub(super) fn write(entity: &Entity) -> String {
    if entity.kind == EntityKind::Cdata && entity.external.is_none() {
        return text(&entity.text);
    }
    inline(vec![
        ("kind", KINDS.iter().find(|(_, kind)| *kind == entity.kind).map(|(word, _)| text(word))),
        ("text", entity.external.is_none().then(|| text(&entity.text))),
        ("external", entity.external.as_deref().map(write_external)),
    ])
}

pub(super) fn write_external(external: &External) -> String {
    let attributes =
        external.attributes.iter().filter_map(|(name, value)| texts(name.iter().chain([value])));
    inline(vec![
        ("public", external.public_id.as_ref().map(text)),
        ("system", external.system_id.as_ref().map(text)),
        ("base", external.base.as_ref().filter(|_| external.system_id.is_some()).map(text)),
        ("notation", external.notation.as_ref().map(text)),
        ("attributes", (!external.attributes.is_empty()).then(|| list(attributes))),
    ])
}

/// The table's entities sorted by name, since a compiled table keeps no order.
pub(super) fn sorted(table: &Table) -> Vec<(&str, &Entity)> {
    let mut all: Vec<_> = table.entities.iter().collect();
    all.sort_unstable_by_key(|&(name, _)| name);
    all
}
