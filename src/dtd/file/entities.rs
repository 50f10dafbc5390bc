//! `[entity]`: named references, read and written.

use std::sync::Arc;

use super::value::{Entry, suggestion};
use crate::base::error::Result;
use crate::dtd::Syntax;
use crate::dtd::entity::{Entity, EntityKind, External};
use crate::dtd::table::Table;

pub(crate) const KINDS: &[(&str, EntityKind)] = &[
    ("cdata", EntityKind::Cdata),
    ("text", EntityKind::Text),
    ("sdata", EntityKind::Sdata),
    ("pi", EntityKind::Instruction),
    ("ndata", EntityKind::Ndata),
];

pub(super) fn add(table: &mut Table, entry: Entry<'_>) -> Result<()> {
    let (name, is_html) = (entry.key, table.syntax == Syntax::Html);
    let is_reachable = name.bytes().all(|byte| byte.is_ascii_alphanumeric());
    if is_html && !is_reachable {
        return Err(entry
            .error(format!("`{name}`: in HTML a reference's name is ASCII letters and digits")));
    }
    if name.is_empty() || name.contains(['&', ';', ' ']) {
        return Err(entry.error(format!("`{name}`: give a reference's name without `&` and `;`")));
    }
    let entity =
        if is_html { Entity::new(EntityKind::Cdata, entry.owned()?) } else { read(entry)? };
    let is_legacy = table.entities.get(name).is_some_and(|old| old.is_legacy);
    table.entities.insert(name, Entity { is_legacy, ..entity });
    Ok(())
}

pub(super) fn make_legacy(table: &mut Table, item: Entry<'_>) -> Result<()> {
    let name = item.text()?;
    let Some(entity) = table.entities.get(name).cloned() else {
        let nearest = suggestion(name, table.entities.iter().map(|(name, _)| name));
        return Err(item.error(format!("unknown entity `{name}`{nearest}")));
    };
    table.entities.insert(name, Entity { is_legacy: true, ..entity });
    Ok(())
}

/// Reads an entity: a string of plain characters, or a TOML table that mirrors an `<!ENTITY`.
pub(super) fn read(entry: Entry<'_>) -> Result<Entity> {
    if !entry.value.is_table() {
        return Ok(Entity::new(EntityKind::Cdata, entry.owned()?));
    }
    let mut entity = Entity::new(EntityKind::Cdata, "".into());
    for field in entry.fields(&["kind", "text", "external"])? {
        match field.key {
            "kind" => entity.kind = field.keyword(KINDS)?,
            "text" => entity.text = field.owned()?,
            _ => entity.external = Some(Arc::new(read_external(field)?)),
        }
    }
    Ok(entity)
}

/// Reads an external identifier. It is untrusted, as the file may be any document's exported DTD.
pub(super) fn read_external(entry: Entry<'_>) -> Result<External> {
    let mut external = External::default();
    for field in entry.fields(&["public", "system", "base", "notation", "attributes"])? {
        match field.key {
            "public" => external.public_id = Some(field.text()?.into()),
            "system" => external.system_id = Some(field.text()?.into()),
            "base" => external.base = Some(field.text()?.into()),
            "notation" => external.notation = Some(field.text()?.into()),
            _ => external.attributes = field.items()?.map(data_attribute).collect::<Result<_>>()?,
        }
    }
    Ok(external)
}

/// Reads a data attribute, which is `[name, value]` or `[value]`.
fn data_attribute(item: Entry<'_>) -> Result<(Option<String>, String)> {
    match &*item.texts()? {
        [value] => Ok((None, value.to_string())),
        [name, value] => Ok((Some(name.to_string()), value.to_string())),
        _ => Err(item.error("a data attribute is `[name, value]` or `[value]`")),
    }
}
