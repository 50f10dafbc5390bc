//! Reads `<!ENTITY`, `<!NOTATION`, `<!SHORTREF` and `<!USEMAP` declarations.

use std::sync::Arc;

use super::{DtdReader, Malformed, RequestKind, Unsupported};
use crate::base::diagnostic::declarations as codes;
use crate::base::error::Result;
use crate::dtd::attribute::ValueType;
use crate::dtd::entity::{Entity, EntityKind, External, Parameter};

const DEFAULT: &str = "#DEFAULT";

/// SGML's keywords before a literal: the kind of entity, and what goes around its text.
const INTERNAL_KINDS: [(&str, (EntityKind, &str, &str)); 7] = [
    ("CDATA", (EntityKind::Cdata, "", "")),
    ("SDATA", (EntityKind::Sdata, "", "")),
    ("PI", (EntityKind::Instruction, "", "")),
    ("STARTTAG", (EntityKind::Text, "<", ">")),
    ("ENDTAG", (EntityKind::Text, "</", ">")),
    ("MS", (EntityKind::Text, "<![", "]]>")),
    ("MD", (EntityKind::Text, "<!", ">")),
];

/// The keywords that make an external entity a data entity. XML has only the first.
const DATA_KINDS: [(&str, EntityKind); 3] =
    [("NDATA", EntityKind::Ndata), ("CDATA", EntityKind::Cdata), ("SDATA", EntityKind::Sdata)];

impl DtdReader<'_> {
    /// entity = "%"? name (kind? literal | external (kind notation)?)
    pub(super) fn entity(&mut self) -> Result<()> {
        let (base, is_from_outside) = (self.frame.base.clone(), self.floor > 0);
        let is_parameter = self.eat("%");
        if is_parameter {
            self.gap()?;
        }
        let is_default = !self.is_xml && !is_parameter && self.keyword(DEFAULT);
        let name = if is_default { DEFAULT.into() } else { self.entity_name()? };
        self.check_no_colon(&name)?;
        self.gap()?;
        let (mut entity, is_trusted) = match self.external(false)? {
            Some(external) => (self.external_entity(&name, External { base, ..external })?, false),
            None => self.internal_entity()?,
        };
        entity.is_from_outside = is_from_outside;
        if is_parameter && entity.external.is_some() && entity.kind != EntityKind::Text {
            return Err(Malformed::ParameterWithNotation.into());
        }
        let key = if is_parameter { format!("%{name}") } else { name.clone() };
        if self.is_ignoring() || !self.entities.insert(key) {
            return Ok(());
        }
        if is_parameter {
            let (text, external) =
                (entity.text.into_owned(), entity.external.map(Arc::unwrap_or_clone));
            let parameter = Parameter { text: Arc::new(text), external, is_trusted };
            self.declared.parameters.insert(name, parameter);
        } else if is_default {
            self.declared.default_entity = Some(entity);
        } else {
            self.table.entities.insert(&name, entity);
        }
        Ok(())
    }

    fn internal_entity(&mut self) -> Result<(Entity, bool)> {
        let marked = if self.is_xml { None } else { self.one_of(&INTERNAL_KINDS) };
        let (kind, before, after) = marked.unwrap_or((EntityKind::Text, "", ""));
        self.separators()?;
        let (mut text, is_trusted) = self.parameter_literal()?;
        text.insert_str(0, before);
        Ok((Entity::new(kind, (text + after).into()), is_trusted))
    }

    fn external_entity(&mut self, name: &str, mut external: External) -> Result<Entity> {
        let mut kind = EntityKind::Text;
        if self.separators()? || !self.is_xml {
            if !self.is_xml && self.keyword("SUBDOC") {
                return Err(Unsupported::Feature("SUBDOC").into());
            }
            if let Some(data) =
                self.one_of(if self.is_xml { &DATA_KINDS[..1] } else { &DATA_KINDS })
            {
                self.gap()?;
                (kind, external.notation) = (data, Some(self.name()?));
                external.attributes = self.data_attributes()?;
                external.listed_file = self.loader.locate(RequestKind::General, name, &external);
            }
        }
        Ok(Entity { external: Some(Arc::new(external)), ..Entity::new(kind, "".into()) })
    }

    /// attributes = "[" (name "=" value | value)* "]"
    fn data_attributes(&mut self) -> Result<Vec<(Option<String>, String)>> {
        let mut attributes = Vec::new();
        self.separators()?;
        if self.is_xml || !self.eat("[") {
            return Ok(attributes);
        }
        while self.separators().map(|_| !self.eat("]"))? {
            let first = self.token()?;
            attributes.push(if self.separators().map(|_| self.eat("="))? {
                self.separators()?;
                (Some(first), self.default_value(ValueType::Cdata)?.into_owned())
            } else {
                (None, first)
            });
        }
        Ok(attributes)
    }

    /// notation = name external
    pub(super) fn notation(&mut self) -> Result<()> {
        let name = self.name()?;
        self.check_no_colon(&name)?;
        self.gap()?;
        let external = self.external(true)?.ok_or_else(|| self.expected("`SYSTEM` or `PUBLIC`"))?;
        if self.declared.notations.contains_key(&name) {
            let message = format!("the notation `{name}` is already declared");
            self.report(codes::DUPLICATE_DECLARATION, message);
        }
        self.declared.notations.entry(name).or_insert(external);
        Ok(())
    }

    /// shortref = name (literal entity)+
    pub(super) fn short_references(&mut self) -> Result<()> {
        let name = self.name()?;
        let mut map = Vec::new();
        while self.separators().map(|_| self.is_at_literal())? {
            let (delimiter, _) = self.parameter_literal()?;
            if !self.declared.concrete.short_references.contains(&delimiter) {
                let message = format!("{delimiter:?} is not a short reference delimiter");
                self.report(codes::INVALID_DECLARATION, message);
            }
            self.separators()?;
            map.push((delimiter, self.entity_name()?));
        }
        self.declared.maps.entry(name).or_insert(map);
        Ok(())
    }

    /// usemap = (name | "#EMPTY") names
    pub(super) fn use_map(&mut self) -> Result<()> {
        let map = if self.keyword("#EMPTY") { "#EMPTY".into() } else { self.name()? };
        self.separators()?;
        for element in self.names()? {
            self.loader.charge(map.len())?;
            self.declared.used_maps.entry(element).or_insert_with(|| map.clone());
        }
        Ok(())
    }
}
