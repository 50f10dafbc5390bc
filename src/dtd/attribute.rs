//! The `attributes` column.

use std::borrow::Cow;

use super::{List, Str};

keywords! {
    /// An attribute's declared value, in SGML's terms.
    #[doc(hidden)]
    pub enum ValueType {
        Cdata = "cdata",
        Id = "id",
        IdRef = "idref",
        IdRefs = "idrefs",
        Entity = "entity",
        Entities = "entities",
        Name = "name",
        Names = "names",
        NameToken = "nmtoken",
        NameTokens = "nmtokens",
        Number = "number",
        Numbers = "numbers",
        NumberToken = "nutoken",
        NumberTokens = "nutokens",
        /// One of `values`, each a notation.
        Notation = "notation",
        /// One of `values`.
        Enumeration = "enumeration",
    }
}

keywords! {
    /// What it means when a tag gives an attribute or leaves it out.
    #[doc(hidden)]
    pub enum Presence {
        Optional = "optional",
        Required = "required",
        /// It can only have its default.
        Fixed = "fixed",
        /// It defaults to the value that it was last given.
        Current = "current",
        /// Giving it makes the element empty.
        ContentReference = "conref",
    }
}

#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AttributeData {
    /// A name, or a pattern with `*`. A [`LITERAL_STAR`] is no part of a pattern.
    pub name: Str,
    pub value_type: ValueType,
    pub values: List<Str>,
    pub default: Option<Str>,
    pub presence: Presence,
    /// What a table file says of the value that a DTD could not, such as `type = "url"`. These are
    /// the keys of an inline TOML table, which the table keeps and does not read.
    pub constraint: Option<Str>,
}

/// How a row writes a `*` that is part of an attribute's name.
pub(crate) const LITERAL_STAR: &str = "\\*";

impl AttributeData {
    pub(crate) fn is_pattern(&self) -> bool {
        self.name.matches('*').count() > self.name.matches(LITERAL_STAR).count()
    }

    /// The name as a tag writes it.
    pub(crate) fn spelling(&self) -> Cow<'_, str> {
        match self.name.contains('\\') {
            true => self.name.replace(LITERAL_STAR, "*").into(),
            false => Cow::Borrowed(&self.name),
        }
    }
}

/// An attribute that a row declares. A plain name converts into one that takes any value.
///
/// ```
/// use pleach::{AttributeType, Row};
///
/// let size = AttributeType::new("size").one_of(["small", "large"]).with_default("small");
/// let row = Row::new("icon").attributes([AttributeType::new("name").required(), size]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AttributeType(pub(crate) AttributeData);

impl AttributeType {
    /// An optional attribute that takes any value. The name may be a pattern such as `data-*`.
    /// A star that is part of it is written `\*`, as in `\*ngIf`.
    pub fn new(name: impl Into<String>) -> AttributeType {
        AttributeType(AttributeData {
            name: Cow::Owned(name.into()),
            value_type: ValueType::Cdata,
            values: Cow::Borrowed(&[]),
            default: None,
            presence: Presence::Optional,
            constraint: None,
        })
    }

    /// Allows only these values.
    #[must_use]
    pub fn one_of(mut self, values: impl IntoIterator<Item: Into<String>>) -> AttributeType {
        self.0.value_type = ValueType::Enumeration;
        self.0.values = values.into_iter().map(|value| Cow::Owned(value.into())).collect();
        self
    }

    /// The value that XML and SGML give the attribute when a tag leaves it out.
    #[must_use]
    pub fn with_default(mut self, value: impl Into<String>) -> AttributeType {
        self.0.default = Some(Cow::Owned(value.into()));
        self
    }

    /// Makes it a breach to leave the attribute out.
    #[must_use]
    pub fn required(mut self) -> AttributeType {
        self.0.presence = Presence::Required;
        self
    }

    /// The name, as the row spells it.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The allowed values; none listed means any.
    pub fn values(&self) -> impl Iterator<Item = &str> {
        self.0.values.iter().map(|value| &**value)
    }

    /// The default value.
    pub fn default_value(&self) -> Option<&str> {
        self.0.default.as_deref()
    }

    /// Whether every tag must give it.
    pub fn is_required(&self) -> bool {
        self.0.presence == Presence::Required
    }
}

impl From<&str> for AttributeType {
    fn from(name: &str) -> AttributeType {
        AttributeType::new(name)
    }
}

impl From<String> for AttributeType {
    fn from(name: String) -> AttributeType {
        AttributeType::new(name)
    }
}
