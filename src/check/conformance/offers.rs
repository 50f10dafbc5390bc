//! The attributes that an element may have, and their values, by its row and the rules that it meets.

use indexmap::{IndexMap, IndexSet};

use super::facts::{Subject, Truth};
use super::scope::{ID, Scope};
use crate::base::error::Result;
use crate::check::offers::content_root;
use crate::check::rules::{ConditionalRule, EVERY_ROLE, Rulebook, Semantics, lists};
use crate::check::together::Together;
use crate::check::types::{TypeId, passes};
use crate::dtd::attribute::{AttributeData, Presence, ValueType};
use crate::dtd::table::Table;
use crate::tree::Node;

const ROLE: &str = "role";

/// How soon a writer is likely to want an attribute.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Need {
    Required,
    Own,
    Global,
    /// A rule forbids it as the tag stands. Another attribute may yet change that.
    Forbidden,
}

/// What the table says of one attribute of one element.
#[derive(Debug)]
pub(crate) struct AttributeOffer {
    pub name: String,
    pub need: Need,
    /// Whether it is written without a value.
    pub is_boolean: bool,
    pub is_list: bool,
    /// What its type takes, in the words of a message.
    pub expects: Option<String>,
    pub default: Option<String>,
    pub values: Vec<String>,
}

pub(crate) struct AttributeOffers<'a> {
    element: Node<'a>,
    table: &'a Table,
    book: Option<&'a Rulebook>,
    /// The rules that apply, and whether they surely do.
    rules: Vec<(&'a ConditionalRule, bool)>,
    semantics: Option<&'a Semantics>,
    /// Whether ARIA's roles and properties apply.
    follows_html: bool,
}

impl<'a> AttributeOffers<'a> {
    pub fn of(element: Node<'a>) -> Result<AttributeOffers<'a>> {
        let (dtd, document) = (element.document.dtd(), element.document);
        let (table, book) = (dtd.table(), Rulebook::of(dtd)?);
        let mut offers = AttributeOffers {
            element,
            table,
            book,
            rules: Vec::new(),
            semantics: None,
            follows_html: false,
        };
        let Some(book) = book else { return Ok(offers) };
        let together = Together::new(document);
        let subject = Subject::new(document, book, &together);
        let Some(plan) = subject.plan(element) else { return Ok(offers) };
        let mut scope = Scope::new(&subject, content_root(element));
        for rule in book.rules.iter().filter(|rule| !rule.is_built_in || plan.follows_html) {
            let answer = scope.test(rule.on, element);
            offers.rules.extend((answer != Truth::No).then_some((rule, answer == Truth::Yes)));
        }
        let mut all = plan.semantics.iter().map(|&place| &book.aria.semantics[place]);
        offers.semantics = all.find(|each| scope.test(each.on, element) != Truth::No);
        offers.follows_html = plan.follows_html;
        Ok(offers)
    }

    /// Every attribute that has a name of its own, and not only a pattern.
    pub fn all(&self) -> Vec<AttributeOffer> {
        let declared = self.declarations().filter(|it| !it.is_pattern());
        let mut names = Vec::from_iter(declared.map(|it| it.spelling().into_owned()));
        for (rule, _) in &self.rules {
            // A rule may give a type to attributes that only some of its elements have.
            let typed = rule.types.keys().filter(|name| self.declaration(name).is_some());
            let mut own = Vec::from_iter(rule.allows.spellings().chain(typed.map(String::as_str)));
            own.sort_unstable();
            names.extend(own.into_iter().map(String::from));
        }
        let properties = self.book.filter(|_| self.follows_html).map(|book| &book.aria.properties);
        names.extend(properties.into_iter().flatten().cloned());
        let mut by_key = IndexMap::new();
        for name in &names {
            by_key.entry(self.table.key(name)).or_insert(name);
        }
        by_key.into_values().filter_map(|name| self.get(name)).collect()
    }

    /// `None` if the table says nothing of the name.
    pub fn get(&self, name: &str) -> Option<AttributeOffer> {
        let (key, declared, types) =
            (self.table.key(name), self.declaration(name), self.types(name));
        let is_listed = self.rules.iter().any(|(rule, _)| rule.allows.contains(&key, self.table));
        if declared.is_none() && !is_listed {
            return None;
        }
        let sure = || self.rules.iter().filter(|(_, is_sure)| *is_sure).map(|(rule, _)| rule);
        let is_alone =
            |names: &Vec<String>| matches!(&names[..], [only] if self.table.key(only) == key);
        let is_own = self.own_declarations().iter().any(|it| it.spelling() == name);
        let need = if declared.is_some_and(|it| it.presence == Presence::Required)
            || sure().any(|rule| rule.requires.iter().any(is_alone))
        {
            Need::Required
        } else if sure().any(|rule| {
            rule.forbids.contains(&key, self.table) && !(rule.is_built_in && self.is_added(name))
        }) || !self.role_takes(&key)
        {
            Need::Forbidden
        } else if is_own || declared.is_none() {
            Need::Own
        } else {
            Need::Global
        };
        let mut offer = AttributeOffer {
            name: name.into(),
            need,
            is_boolean: false,
            is_list: declared.is_some_and(|it| it.value_type == ValueType::IdRefs),
            expects: None,
            default: declared.and_then(|it| it.default.as_deref()).map(Into::into),
            values: Vec::new(),
        };
        let mut values = IndexSet::<&str>::from_iter(
            declared.into_iter().flat_map(|it| it.values.iter().map(|it| &**it)),
        );
        if let Some(all) = self.book.map(|book| &book.types) {
            if values.is_empty() {
                values.extend(types.iter().flat_map(|&id| all.words(id)));
            }
            values.retain(|value| types.iter().all(|&id| passes(&all.judge(id, value))));
            offer.is_boolean = types.iter().any(|&id| all.is_boolean(id));
            offer.is_list |= types.iter().any(|&id| all.is_list(id));
            offer.expects = types.last().map(|&id| all.expects(id));
        }
        if key == ROLE && values.is_empty() {
            values.extend(self.roles());
        }
        offer.values = values.into_iter().filter(|it| !it.is_empty()).map(Into::into).collect();
        Some(offer)
    }

    /// The IDs in the document that the attribute may name, if it is a reference.
    pub fn targets(&self, name: &str) -> Vec<&'a str> {
        let (top, document) = (content_root(self.element), self.element.document);
        let elements = top.live_descendants().filter(|&it| it.is_element() && it != self.element);
        let reference = self.book.and_then(|book| {
            Some((book, self.types(name).into_iter().find_map(|id| book.reference(id))?))
        });
        let is_declared =
            |it: &AttributeData| matches!(it.value_type, ValueType::IdRef | ValueType::IdRefs);
        let ids: IndexSet<&str> = match reference {
            Some((book, reference)) if reference.by.is_none() => {
                let together = Together::new(document);
                let subject = Subject::new(document, book, &together);
                let (mut scope, test) = (Scope::new(&subject, top), reference.target.as_ref());
                let fits =
                    |&node: &Node<'a>| test.is_none_or(|it| scope.test(it.0, node) != Truth::No);
                elements.filter(fits).filter_map(|node| node.attribute(ID)).collect()
            }
            None if self.declaration(name).is_some_and(is_declared) => {
                let id_of = |node: Node<'a>| {
                    self.table.id_attributes(node.row_data()).find_map(|name| node.attribute(name))
                };
                elements.filter_map(id_of).collect()
            }
            _ => IndexSet::new(),
        };
        ids.into_iter().filter(|id| !id.is_empty() && !document.reads_as_code(id)).collect()
    }

    fn own_declarations(&self) -> &'a [AttributeData] {
        self.element.row_data().map_or(&[], |row| row.declared_attributes())
    }

    fn declarations(&self) -> impl Iterator<Item = &'a AttributeData> + use<'a> {
        self.own_declarations().iter().chain(&*self.table.global_attributes)
    }

    /// A name wins over a pattern.
    fn declaration(&self, name: &str) -> Option<&'a AttributeData> {
        let (table, key) = (self.table, self.table.key(name));
        let named =
            self.declarations().find(|it| !it.is_pattern() && table.key(&it.spelling()) == key);
        named.or_else(|| {
            self.declarations()
                .find(|it| it.is_pattern() && table.matches_attribute(&it.name, name))
        })
    }

    /// Whether a table file has added or changed the attribute, so that HTML's rules leave it alone.
    fn is_added(&self, name: &str) -> bool {
        let (names, own) = (self.element.document.store.names(), self.element.data().label.name());
        let plan = self.book.zip(own).map(|(book, own)| book.plan(names, own));
        plan.is_some_and(|plan| plan.own_attributes.contains(&*self.table.key(name)))
    }

    /// The types that a value must have, the most particular last.
    fn types(&self, name: &str) -> Vec<TypeId> {
        let (key, is_added) = (self.table.key(name), self.is_added(name));
        let constraint = self.declaration(name).and_then(|it| it.constraint.as_deref());
        let own = self.book.zip(constraint).and_then(|(book, text)| book.constraints.get(text));
        let rules =
            self.rules.iter().filter(|(rule, is_sure)| *is_sure && !(rule.is_built_in && is_added));
        rules.filter_map(|(rule, _)| rule.types.get(&*key)).chain(own).copied().collect()
    }

    /// The roles that the element may be given.
    fn roles(&self) -> impl Iterator<Item = &'a str> {
        let all = self
            .book
            .filter(|_| self.follows_html)
            .into_iter()
            .flat_map(|book| book.aria.roles.keys());
        let fits = |name: &&str| {
            *name != EVERY_ROLE
                && self
                    .semantics
                    .is_none_or(|it| it.role.as_deref() != Some(name) && lists(&it.roles, name))
        };
        all.map(String::as_str).filter(fits)
    }

    /// Whether the element's role lets it have the attribute. It bears only on ARIA's properties.
    fn role_takes(&self, key: &str) -> bool {
        let aria = self.book.map(|book| &book.aria).filter(|aria| aria.properties.contains(key));
        let Some((aria, semantics)) = aria.zip(self.semantics) else { return true };
        let written =
            self.element.attribute(ROLE).and_then(|it| it.split_ascii_whitespace().next());
        let name = match written {
            Some(word) => aria.role_name(word),
            None => Some(semantics.role.as_deref().unwrap_or(EVERY_ROLE)),
        };
        aria.bar(key, Some(semantics), name.and_then(|name| aria.roles.get(name))).is_none()
    }
}
