//! Reads attribute definition list declarations, `<!ATTLIST ...>`.

use std::collections::HashSet;

use super::DtdReader;
use super::literal::{self, Normalizer};
use crate::base::error::Result;
use crate::dtd::attribute::{AttributeData, Presence, ValueType};
use crate::dtd::table::RowId;
use crate::dtd::{List, Str};

/// The keywords for an attribute's declared value. XML has only the first nine.
const TYPES: [(&str, ValueType); 15] = [
    ("CDATA", ValueType::Cdata),
    ("ID", ValueType::Id),
    ("IDREF", ValueType::IdRef),
    ("IDREFS", ValueType::IdRefs),
    ("ENTITY", ValueType::Entity),
    ("ENTITIES", ValueType::Entities),
    ("NMTOKEN", ValueType::NameToken),
    ("NMTOKENS", ValueType::NameTokens),
    ("NOTATION", ValueType::Notation),
    ("NAME", ValueType::Name),
    ("NAMES", ValueType::Names),
    ("NUMBER", ValueType::Number),
    ("NUMBERS", ValueType::Numbers),
    ("NUTOKEN", ValueType::NumberToken),
    ("NUTOKENS", ValueType::NumberTokens),
];

/// The keywords for an attribute's default. XML has only the first three.
const PRESENCES: [(&str, Presence); 5] = [
    ("#IMPLIED", Presence::Optional),
    ("#REQUIRED", Presence::Required),
    ("#FIXED", Presence::Fixed),
    ("#CURRENT", Presence::Current),
    ("#CONREF", Presence::ContentReference),
];

impl DtdReader<'_> {
    /// attlist = "#NOTATION"? names definition*
    pub(super) fn attlist(&mut self) -> Result<()> {
        let is_outside = self.floor > 0;
        let is_for_notations = !self.is_xml && self.keyword("#NOTATION");
        self.separators()?;
        let names = self.names()?;
        let mut definitions = Vec::new();
        while (self.separators()? || !self.is_xml) && self.peek() != Some(b'>') {
            definitions.push(self.definition()?);
        }
        if self.is_ignoring() {
            return Ok(());
        }
        let size: usize = definitions.iter().map(weight).sum();
        self.loader.charge(size.saturating_mul(names.len() - 1))?;
        let has_current = definitions.iter().any(|it| it.presence == Presence::Current);
        let mut first = None;
        for (definitions, name) in std::iter::repeat_n(definitions, names.len()).zip(names) {
            if is_for_notations {
                self.declared.data_attributes.entry(name).or_insert(definitions);
                continue;
            }
            let id = self.row(&name);
            if self.is_xml {
                self.note_origins(id, &definitions, is_outside);
            } else if has_current {
                self.declared.shared_lists.insert(id, *first.get_or_insert(id));
            }
            self.attributes.entry(id).or_default().extend(definitions);
        }
        Ok(())
    }

    fn note_origins(&mut self, id: RowId, definitions: &[AttributeData], is_outside: bool) {
        for key in definitions.iter().map(|definition| (id, definition.name.to_string())) {
            if self.xml_attributes.insert(key.clone()) && is_outside {
                self.doctype.outside_attributes.insert(key);
            }
        }
    }

    /// definition = name (type | "NOTATION"? group) (presence | "#FIXED"? value)
    fn definition(&mut self) -> Result<AttributeData> {
        let name = self.name()?.into();
        self.gap()?;
        let value_type = match self.peek() {
            Some(b'(') => ValueType::Enumeration,
            _ => self
                .one_of(if self.is_xml { &TYPES[..9] } else { &TYPES })
                .ok_or_else(|| self.expected("an attribute type such as `CDATA`"))?,
        };
        let values = match value_type {
            ValueType::Enumeration => self.group(Self::token)?,
            ValueType::Notation => self.gap().and_then(|()| self.group(Self::name))?,
            _ => Vec::new(),
        };
        self.gap()?;
        let presence = self.one_of(if self.is_xml { &PRESENCES[..3] } else { &PRESENCES });
        let default = match presence {
            None => Some(self.default_value(value_type)?),
            Some(Presence::Fixed) => {
                Some(self.gap().and_then(|()| self.default_value(value_type))?)
            }
            Some(_) => None,
        };
        let values = values.into_iter().map(Str::from).collect();
        let presence = presence.unwrap_or(Presence::Optional);
        Ok(AttributeData { name, value_type, values, default, presence, constraint: None })
    }

    pub(super) fn default_value(&mut self, value_type: ValueType) -> Result<Str> {
        let mut value = String::new();
        if self.is_xml || self.is_at_literal() {
            let written = self.quoted()?;
            let mut normalizer = Normalizer {
                table: &self.table,
                concrete: &self.declared.concrete,
                default_entity: self.declared.default_entity.as_ref(),
                is_standalone: self.mode.is_standalone && !self.frame.is_external,
                loader: self.loader,
            };
            let undeclared = normalizer.normalize(&written, &mut value)?;
            if let Some(reference) = undeclared.first().map(|name| format!("&{name}")) {
                self.undeclared(&reference)?;
            }
        } else {
            value.push_str(self.declared.concrete.token(self.rest()));
            self.token()?;
        }
        Ok(literal::typed(&value, value_type, &self.declared.concrete).into_owned().into())
    }

    /// Gives each row its attributes. The first definition of a name wins, also over the old row's.
    pub(super) fn attach_attributes(&mut self) {
        for (id, mut attributes) in std::mem::take(&mut self.attributes) {
            let earlier = self.table.rows.to_mut()[id as usize].attributes.take();
            attributes.extend(earlier.map(List::into_owned).unwrap_or_default());
            let mut seen = HashSet::with_capacity(attributes.len());
            attributes.retain(|it| seen.insert(self.declared.concrete.fold(&it.name).into_owned()));
            self.table.rows.to_mut()[id as usize].attributes = Some(attributes.into());
        }
    }
}

/// Estimates the bytes that a copy of the definition takes, for the expansion budget.
fn weight(attribute: &AttributeData) -> usize {
    let texts = attribute.values.iter().chain(&attribute.default).chain([&attribute.name]);
    texts.map(|text| text.len() + size_of::<Str>()).sum()
}
