//! `[check.role.NAME]` and `[check.semantics.SELECTOR]`: ARIA's roles, and who may have them.

use indexmap::{IndexMap, IndexSet};

use super::grammar::SelectorReader;
use super::rule::keys;
use super::selector::TestId;
use crate::base::error::Result;
use crate::check::files::CheckSection;
use crate::check::types::strings;
use crate::dtd::file::value::{Entry, suggestion};

/// The name under which a table lists what every role allows. In a list, it stands for all names.
pub(crate) const EVERY_ROLE: &str = "*";

pub(crate) fn lists(names: &[String], name: &str) -> bool {
    names.iter().any(|each| each == name || each == EVERY_ROLE)
}

#[derive(Default)]
pub(crate) struct Role {
    pub allows: Vec<String>,
    pub requires: Vec<String>,
    pub forbids: Vec<String>,
}

impl Role {
    pub fn takes(&self, property: &str) -> bool {
        lists(&self.allows, property) || lists(&self.requires, property)
    }
}

/// Why an element cannot have a property.
pub(crate) enum Bar {
    /// The element takes only others, whatever its role.
    ByElement,
    ByRole,
    /// Only other roles take it.
    LacksRole,
}

/// What ARIA in HTML says of the elements that a selector matches.
#[derive(Default)]
pub(crate) struct Semantics {
    pub on: TestId,
    /// The role that they have without the attribute.
    pub role: Option<String>,
    /// The other roles that they may be given.
    pub roles: Vec<String>,
    /// Properties that they may have beside those of their role.
    pub allows: Vec<String>,
    /// If given, the only properties that they may have.
    pub only: Option<Vec<String>>,
    /// Properties whose work their own attributes do, so that no role requires them.
    pub supplies: Vec<String>,
}

#[derive(Default)]
pub(crate) struct Aria {
    pub roles: IndexMap<String, Role>,
    /// Every property that some role allows.
    pub properties: IndexSet<String>,
    /// Of those that match an element, the last counts.
    pub semantics: Vec<Semantics>,
}

impl Aria {
    /// The name of the role that a word of the attribute gives, in any letter case.
    pub fn role_name(&self, word: &str) -> Option<&str> {
        let found = (self.roles.get_key_value(word))
            .or_else(|| self.roles.get_key_value(&word.to_ascii_lowercase()));
        found.map(|(name, _)| name.as_str()).filter(|&name| name != EVERY_ROLE)
    }

    /// What keeps an element from having a property. Semantics or a role that is not known does not.
    pub fn bar(
        &self,
        property: &str,
        semantics: Option<&Semantics>,
        role: Option<&Role>,
    ) -> Option<Bar> {
        if semantics.and_then(|it| it.only.as_ref()).is_some_and(|only| !lists(only, property)) {
            return Some(Bar::ByElement);
        }
        if lists(&role?.forbids, property) {
            return Some(Bar::ByRole);
        }
        let is_allowed = role?.takes(property)
            || self.roles.get(EVERY_ROLE).is_some_and(|every| every.takes(property))
            || semantics.is_some_and(|it| lists(&it.allows, property));
        (!is_allowed).then_some(Bar::LacksRole)
    }

    pub(super) fn read<'a>(
        section: &CheckSection<'a>,
        reader: &mut SelectorReader<'a>,
    ) -> Result<Aria> {
        let (mut aria, table) = (Aria::default(), reader.table);
        for (name, parts) in &section.roles {
            let role = aria.roles.entry(name.to_ascii_lowercase()).or_default();
            for part in parts {
                for field in part.entry.fields(&["allows", "requires", "forbids"])? {
                    *match field.key {
                        "allows" => &mut role.allows,
                        "requires" => &mut role.requires,
                        _ => &mut role.forbids,
                    } = keys(field, table)?;
                }
            }
            aria.properties.extend(role.allows.iter().chain(&role.requires).cloned());
        }
        for (selector, parts) in &section.semantics {
            let mut own =
                Semantics { on: reader.read_text(selector, parts[0])?, ..Semantics::default() };
            for part in parts {
                for field in part.entry.fields(&["role", "roles", "allows", "only", "supplies"])? {
                    match field.key {
                        "role" => own.role = aria.role_names(field)?.pop(),
                        "roles" => own.roles = aria.role_names(field)?,
                        "allows" => own.allows = keys(field, table)?,
                        "only" => own.only = Some(keys(field, table)?),
                        _ => own.supplies = keys(field, table)?,
                    }
                }
            }
            aria.semantics.push(own);
        }
        Ok(aria)
    }

    fn role_names(&self, entry: Entry<'_>) -> Result<Vec<String>> {
        let names = strings(entry)?;
        match names.iter().find(|name| !self.roles.contains_key(*name)) {
            Some(name) => {
                let near = suggestion(name, self.roles.keys().map(String::as_str));
                Err(entry.error(format!("unknown role `{name}`{near}")))
            }
            None => Ok(names),
        }
    }
}
