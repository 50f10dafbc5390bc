//! Which values a declared attribute takes.

use std::borrow::Cow;
use std::collections::HashSet;

use super::report::{alternatives, short};
use crate::dtd::Syntax;
use crate::dtd::attribute::{AttributeData, Presence, ValueType};
use crate::dtd::concrete::Concrete;
use crate::dtd::entity::EntityKind;
use crate::dtd::table::Table;

/// A declared attribute, ready for values to be looked up.
pub(super) struct Declared<'a> {
    pub data: &'a AttributeData,
    /// By [`key`].
    values: HashSet<Cow<'a, str>>,
}

impl<'a> Declared<'a> {
    pub fn new(data: &'a AttributeData, table: &Table) -> Declared<'a> {
        Declared { data, values: data.values.iter().map(|value| key(value, table)).collect() }
    }
}

/// HTML's keywords are in any letter case, even where its names are not.
fn key<'v>(value: &'v str, table: &Table) -> Cow<'v, str> {
    if table.case_sensitive { value.to_ascii_lowercase().into() } else { table.key(value) }
}

pub(super) struct Values<'a> {
    table: &'a Table,
    names: Cow<'a, Concrete>,
}

impl<'a> Values<'a> {
    pub fn new(table: &'a Table) -> Values<'a> {
        let names = match &table.declarations {
            Some(declarations) => Cow::Borrowed(&declarations.concrete),
            // Without a declaration to narrow them, names are as wide as XML's.
            None => Cow::Owned(Concrete::xml()),
        };
        Values { table, names }
    }

    /// The tokens of a value. In XML, a blank other than the space is no separator.
    pub fn tokens<'v>(&self, value: &'v str) -> impl Iterator<Item = &'v str> + use<'v> {
        let is_xml = self.table.syntax == Syntax::Xml;
        let separates = move |c: char| c == ' ' || (!is_xml && c.is_ascii_whitespace());
        value.split(separates).filter(|token| !token.is_empty())
    }

    /// The spelling by which an ID is compared. Letter case matters but in SGML.
    pub fn id<'v>(&self, token: &'v str) -> Cow<'v, str> {
        if self.table.syntax == Syntax::Sgml { self.table.key(token) } else { token.into() }
    }

    /// What the attribute takes, if this value is not that.
    pub fn wanted(&self, declared: &Declared<'_>, value: &str) -> Option<String> {
        let AttributeData { value_type, values, default, presence, .. } = declared.data;
        if let (Presence::Fixed, Some(fixed)) = (presence, default) {
            let is_token = *value_type != ValueType::Cdata;
            if fixed != value && !(is_token && self.table.key(fixed) == self.table.key(value)) {
                return Some(format!("only `{}`", short(fixed)));
            }
        }
        if !values.is_empty() {
            let quoted = values.iter().map(|each| match &**each {
                "" => "no value".to_owned(),
                each => format!("`{}`", short(each)),
            });
            let is_listed = declared.values.contains(&key(value, self.table));
            return (!is_listed).then(|| alternatives(quoted));
        }
        let (one, many, fits) = self.token_rule(*value_type)?;
        let is_sound = match many {
            Some(_) => {
                self.tokens(value).next().is_some() && self.tokens(value).all(|it| fits(self, it))
            }
            None => !value.is_empty() && fits(self, value),
        };
        (!is_sound).then(|| many.unwrap_or(one).to_owned())
    }

    /// What one token is called, what a list of them is called if the type is one, and the test.
    fn token_rule(&self, value_type: ValueType) -> Option<TokenRule<'a>> {
        use ValueType::*;

        let plural = |words| {
            let lists = [IdRefs, Entities, Names, NameTokens, Numbers, NumberTokens];
            lists.contains(&value_type).then_some(words)
        };
        Some(match value_type {
            Cdata | Notation | Enumeration => return None,
            Id | IdRef | IdRefs if self.table.syntax == Syntax::Html => {
                ("an ID without blanks", plural("IDs"), |_, token| {
                    !token.contains(|c: char| c.is_ascii_whitespace())
                })
            }
            Id | IdRef | IdRefs | Name | Names => {
                ("a name", plural("names"), |values, token| values.names.name(token) == Some(token))
            }
            NameToken | NameTokens => ("a name token", plural("name tokens"), |values, token| {
                values.names.token(token) == token
            }),
            Number | Numbers => ("a whole number", plural("whole numbers"), |_, token| {
                token.bytes().all(|byte| byte.is_ascii_digit())
            }),
            NumberToken | NumberTokens => {
                ("a number token", plural("number tokens"), |values, token| {
                    token.starts_with(|c: char| c.is_ascii_digit())
                        && values.names.token(token) == token
                })
            }
            Entity | Entities => {
                ("the name of a data entity", plural("names of data entities"), Self::names_data)
            }
        })
    }

    fn names_data(&self, name: &str) -> bool {
        let default = || self.table.declarations.as_ref()?.default_entity.as_ref();
        let entity = self.table.entities.get(&self.names.fold_entity(name)).or_else(default);
        entity.is_some_and(|entity| match entity.kind {
            EntityKind::Ndata => true,
            EntityKind::Cdata | EntityKind::Sdata => self.table.syntax == Syntax::Sgml,
            EntityKind::Text | EntityKind::Instruction => false,
        })
    }
}

type TokenRule<'a> = (&'static str, Option<&'static str>, fn(&Values<'a>, &str) -> bool);
