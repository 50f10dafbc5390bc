//! Reads element declarations, `<!ELEMENT ...>`, and derives each element's parents from them.

use std::collections::HashSet;

use super::{DtdReader, Malformed, Unsupported};
use crate::base::diagnostic::declarations as codes;
use crate::base::error::Result;
use crate::dtd::element::RowData;
use crate::dtd::model::{Content, Declared, Occurs, Particle, Term};
use crate::dtd::table::RowId;
use crate::dtd::{List, Str};

/// A model group whose `)` is still to come.
struct OpenGroup {
    at: usize,
    connector: Option<Term>,
    serial: usize,
}

impl DtdReader<'_> {
    /// element = names minimization? content exclusions? inclusions?
    pub(super) fn element(&mut self) -> Result<()> {
        let is_outside = self.is_xml && self.floor > 0;
        let names = self.names()?;
        self.gap()?;
        if !self.is_xml && self.peek().is_some_and(|byte| byte.is_ascii_digit()) {
            return Err(Unsupported::Feature("RANK").into());
        }
        let (omit_start, omit_end) = (self.may_omit()?, self.may_omit()?);
        let mut content = Content::plain(self.declared_content()?);
        content.exclusions = self.exceptions("-")?;
        content.inclusions = self.exceptions("+")?;
        let weight = |term: &Term| match term {
            Term::Element(name) => size_of::<Particle>() + name.len(),
            _ => size_of::<Particle>(),
        };
        self.loader.charge((names.len() - 1).saturating_mul(content.terms().map(weight).sum()))?;
        for (content, name) in std::iter::repeat_n(content, names.len()).zip(names) {
            let id = self.row(&name);
            if !self.elements.insert(id) {
                let message = format!("the element `{name}` is already declared");
                self.report(codes::DUPLICATE_DECLARATION, message);
                continue;
            }
            self.doctype.outside_elements.extend(is_outside.then_some(id));
            let row = &mut self.table.rows.to_mut()[id as usize];
            (row.name, row.content, row.is_placeholder) = (name.into(), content, false);
            (row.omit_start, row.omit_end) = (omit_start, omit_end);
            row.self_closing &= self.is_xml;
            row.attributes.get_or_insert_default();
        }
        Ok(())
    }

    /// Finds the row of this name, or adds a placeholder, which counts as undeclared.
    pub(super) fn row(&mut self, name: &str) -> RowId {
        self.table.find(name).unwrap_or_else(|| {
            let name = name.to_owned().into();
            self.table.put(RowData { name, is_placeholder: true, ..RowData::DEFAULT })
        })
    }

    /// minimization = ("-" | "O") ("-" | "O")
    fn may_omit(&mut self) -> Result<bool> {
        let may_omit = !self.is_xml && !self.eat("-") && self.keyword("O");
        self.separators()?;
        Ok(may_omit)
    }

    fn declared_content(&mut self) -> Result<Declared> {
        if self.peek() == Some(b'(') {
            let particles = self.model()?;
            if self.is_xml {
                self.check_mixed(&particles)?;
            }
            return Ok(Declared::Model(particles.into()));
        }
        let keywords = [
            ("EMPTY", Declared::Empty),
            ("ANY", Declared::Any),
            ("CDATA", Declared::Cdata),
            ("RCDATA", Declared::Rcdata),
        ];
        let declared = self.one_of(if self.is_xml { &keywords[..2] } else { &keywords });
        declared.ok_or_else(|| self.expected("`EMPTY`, `ANY` or `(`"))
    }

    /// model = "(" particle (connector particle)* ")" occurs?
    fn model(&mut self) -> Result<Vec<Particle>> {
        let mut particles = Vec::new();
        let mut open: Vec<OpenGroup> = Vec::new();
        loop {
            while self.eat("(") {
                let serial = self.frame.serial;
                open.push(OpenGroup { at: particles.len(), connector: None, serial });
                particles.push(Particle { term: Term::Sequence, occurs: Occurs::Once, size: 1 });
                self.separators()?;
            }
            particles.push(self.primitive()?);
            self.separators()?;
            while let Some(group) = open.pop_if(|_| self.eat(")")) {
                self.check_nesting(group.serial, "a group");
                let size = (particles.len() - group.at) as u32;
                let term = group.connector.unwrap_or(Term::Sequence);
                particles[group.at] = Particle { term, occurs: self.occurs(), size };
                if open.is_empty() {
                    return Ok(particles);
                }
                self.separators()?;
            }
            let connector = match self.peek() {
                Some(b',') => Term::Sequence,
                Some(b'|') => Term::Choice,
                Some(b'&') if !self.is_xml => Term::All,
                _ => return Err(self.expected("`,`, `|` or `)`")),
            };
            let earlier = open.last_mut().and_then(|it| it.connector.replace(connector.clone()));
            if earlier.is_some_and(|earlier| earlier != connector) {
                return Err(Malformed::MixedConnectors.into());
            }
            self.frame.at += 1;
            self.separators()?;
        }
    }

    fn primitive(&mut self) -> Result<Particle> {
        match self.peek() {
            Some(b'[') if !self.is_xml => Err(Unsupported::Feature("DATATAG").into()),
            Some(b'#') if self.keyword("#PCDATA") => {
                Ok(Particle { term: Term::Text, occurs: Occurs::Once, size: 1 })
            }
            _ => {
                let term = Term::Element(self.name()?.into());
                Ok(Particle { term, occurs: self.occurs(), size: 1 })
            }
        }
    }

    fn occurs(&mut self) -> Occurs {
        let marked = [Occurs::Optional, Occurs::Repeated, Occurs::OptionalRepeated];
        marked.into_iter().find(|occurs| self.eat(occurs.name())).unwrap_or(Occurs::Once)
    }

    /// In XML: mixed = "(" "#PCDATA" ("|" name)* ")*" | "(" "#PCDATA" ")"
    fn check_mixed(&mut self, particles: &[Particle]) -> Result<()> {
        if particles.iter().all(|particle| particle.term != Term::Text) {
            return Ok(());
        }
        let is_name =
            |it: &Particle| matches!(it.term, Term::Element(_)) && it.occurs == Occurs::Once;
        let is_sound = match particles {
            [group, _] => matches!(group.occurs, Occurs::Once | Occurs::OptionalRepeated),
            [
                Particle { term: Term::Choice, occurs: Occurs::OptionalRepeated, .. },
                _,
                names @ ..,
            ] => names.iter().all(is_name),
            _ => false,
        };
        if !is_sound {
            return Err(Malformed::MixedContent.into());
        }
        let mut seen = HashSet::new();
        if let Some(again) = particles[2..].iter().find(|it| !seen.insert(it.term.to_string())) {
            self.report(
                codes::INVALID_DECLARATION,
                format!("the model names `{}` twice", again.term),
            );
        }
        Ok(())
    }

    fn exceptions(&mut self, sign: &str) -> Result<List<Term>> {
        self.separators()?;
        if self.is_xml || !self.eat(sign) {
            return Ok(List::default());
        }
        Ok(self.group(Self::name)?.into_iter().map(|name| Term::Element(name.into())).collect())
    }

    /// Sets the parents of each newly declared element: the rows whose model or inclusions name it.
    pub(super) fn derive_parents(&mut self) -> Result<()> {
        if self.elements.is_empty() {
            return Ok(());
        }
        let mut parents: Vec<Vec<RowId>> = vec![Vec::new(); self.table.rows.len()];
        for (id, row) in (0..).zip(self.table.rows.iter()) {
            let in_model = row.content.particles().iter().map(|particle| &particle.term);
            for term in in_model.chain(row.content.inclusions.iter()) {
                if let Term::Element(name) = term
                    && let Some(child) = self.table.find(name)
                    && parents[child as usize].last() != Some(&id)
                {
                    parents[child as usize].push(id);
                }
            }
        }
        for &id in &self.elements {
            let names = parents[id as usize].iter().map(|&parent| &self.table.row(parent).name);
            self.loader.charge(names.clone().map(|name| name.len()).sum())?;
            let derived: Vec<Str> = names.cloned().collect();
            self.table.rows.to_mut()[id as usize].parents = derived.into();
        }
        Ok(())
    }
}
