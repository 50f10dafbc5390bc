//! The parts that declarations are made of: separators, names, groups and literals.

use super::literal::{self, Reference};
use super::{DtdReader, Malformed};
use crate::base::diagnostic::declarations as codes;
use crate::base::error::Result;
use crate::dtd::entity::External;
use crate::input::characters::is_public_id_character;

impl DtdReader<'_> {
    /// separators = (blank | reference | entity end | comment)*
    pub(super) fn separators(&mut self) -> Result<bool> {
        let mut has_any = false;
        loop {
            has_any |= self.skip_blanks();
            match self.peek() {
                None if self.pop_above(self.floor) => {}
                // In XML, a declaration that runs past the end of such an entity is only invalid.
                None if self.is_xml && self.frame.is_within_declaration && self.pop_above(0) => {
                    self.floor = self.outer.len();
                }
                Some(b'%') if self.is_at_reference() => {
                    let depth = self.outer.len();
                    self.reference_in_declaration()?;
                    self.frame.is_within_declaration |= self.outer.len() > depth;
                }
                Some(b'-') if !self.is_xml && self.eat("--") => {
                    self.skip_past("--", "a comment")?;
                }
                _ => return Ok(has_any),
            }
            has_any = true;
        }
    }

    fn reference_in_declaration(&mut self) -> Result<()> {
        if self.is_xml && !self.frame.is_external {
            return Err(Malformed::ReferenceInInternalSubset.into());
        }
        self.enter_reference()
    }

    /// Reads separators that XML requires and SGML lets an author leave out.
    pub(super) fn gap(&mut self) -> Result<()> {
        if self.separators()? || !self.is_xml { Ok(()) } else { Err(self.expected("a blank")) }
    }

    /// Reports a construct that started in the frame numbered `serial` and ends in another.
    pub(super) fn check_nesting(&mut self, serial: usize, what: &str) {
        if self.frame.serial != serial {
            let message = format!("{what} starts and ends in different entities");
            self.report(codes::INVALID_DECLARATION, message);
        }
    }

    pub(super) fn keyword(&mut self, keyword: &str) -> bool {
        let (is_reserved, rest) =
            self.rest().strip_prefix('#').map_or((0, self.rest()), |r| (1, r));
        let word = &self.rest()[..is_reserved + self.declared.concrete.token(rest).len()];
        let is_next = word == keyword || (!self.is_xml && word.eq_ignore_ascii_case(keyword));
        self.frame.at += if is_next { keyword.len() } else { 0 };
        is_next
    }

    /// Consumes the next word if it is one of `keywords`, and returns the value paired with it.
    pub(super) fn one_of<T: Clone>(&mut self, keywords: &[(&str, T)]) -> Option<T> {
        keywords.iter().find(|(word, _)| self.keyword(word)).map(|(_, meaning)| meaning.clone())
    }

    pub(super) fn token(&mut self) -> Result<String> {
        let concrete = &self.declared.concrete;
        let token = concrete.fold(concrete.token(self.rest())).into_owned();
        self.frame.at += token.len();
        if token.is_empty() { Err(self.expected("a name")) } else { Ok(token) }
    }

    pub(super) fn name(&mut self) -> Result<String> {
        if !self.declared.concrete.starts_name(self.rest()) {
            return Err(self.expected("a name"));
        }
        self.token()
    }

    pub(super) fn entity_name(&mut self) -> Result<String> {
        let concrete = &self.declared.concrete;
        let name = concrete.name(self.rest()).ok_or_else(|| self.expected("a name"))?;
        let name = concrete.fold_entity(name).into_owned();
        self.frame.at += name.len();
        Ok(name)
    }

    /// With namespaces, only the names of elements and attributes may hold a colon.
    pub(super) fn check_no_colon(&self, name: &str) -> Result<()> {
        if self.mode.has_namespaces && name.contains(':') {
            return Err(Malformed::ColonInName(name.into()).into());
        }
        Ok(())
    }

    /// group = "(" item (connector item)* ")"
    pub(super) fn group(&mut self, item: fn(&mut Self) -> Result<String>) -> Result<Vec<String>> {
        self.expect("(")?;
        let mut items = Vec::new();
        loop {
            self.separators()?;
            items.push(item(self)?);
            self.separators()?;
            if !(self.eat("|") || (!self.is_xml && (self.eat(",") || self.eat("&")))) {
                return self.expect(")").map(|()| items);
            }
        }
    }

    /// Reads a name or, in SGML, a name group.
    pub(super) fn names(&mut self) -> Result<Vec<String>> {
        match self.peek() {
            Some(b'(') if !self.is_xml => self.group(Self::name),
            _ => Ok(vec![self.name()?]),
        }
    }

    pub(super) fn is_at_literal(&self) -> bool {
        matches!(self.peek(), Some(b'"' | b'\''))
    }

    fn open_quote(&mut self) -> Result<&'static str> {
        let quote = ["\"", "'"].into_iter().find(|quote| self.eat(quote));
        quote.ok_or_else(|| self.expected("a quoted text"))
    }

    /// Reads a literal without replacing its references.
    pub(super) fn quoted(&mut self) -> Result<String> {
        let quote = self.open_quote()?;
        self.take_until(quote, "a quoted text")
    }

    /// Reads a literal, replacing its parameter entities and character references. Also says
    /// whether all of it comes from DTDs that the user chose.
    pub(super) fn parameter_literal(&mut self) -> Result<(String, bool)> {
        let quote = self.open_quote()?.as_bytes()[0];
        let depth = self.outer.len();
        let (mut text, mut is_trusted) = (String::new(), true);
        loop {
            is_trusted &= self.frame.is_trusted;
            let rest = self.rest();
            let stop = memchr::memchr3(quote, b'%', b'&', rest.as_bytes());
            let run = &rest[..stop.unwrap_or(rest.len())];
            if self.is_xml {
                literal::check_characters(run)?;
            }
            text +=
                &if self.frame.is_source() { literal::with_line_feeds(run) } else { run.into() };
            self.frame.at += run.len();
            match self.peek() {
                None if self.pop_above(depth) => {}
                None => return Err(Malformed::UnclosedLiteral.into()),
                Some(b'&') => self.reference_in_literal(&mut text)?,
                Some(b'%') if self.is_xml || self.is_at_reference() => {
                    self.reference_in_declaration()?;
                }
                Some(mark) => {
                    self.frame.at += 1;
                    if mark == quote && self.outer.len() == depth {
                        return Ok((text, is_trusted));
                    }
                    text.push(mark.into());
                }
            }
        }
    }

    /// Replaces a character reference. A general entity reference is bypassed (XML §4.4.7).
    fn reference_in_literal(&mut self, text: &mut String) -> Result<()> {
        let rest = self.rest();
        let (reference, length) = Reference::at(rest, &self.declared.concrete, self.is_xml)?;
        match reference {
            Reference::Number(each) | Reference::Function(each) if self.is_xml => text.push(each),
            Reference::Number(each) | Reference::Function(each) => {
                text.push(literal::as_record_mark(each));
            }
            Reference::Entity(_) | Reference::None if self.is_xml => text.push_str(&rest[..length]),
            Reference::Entity(_) | Reference::None => {
                text.push('&');
                self.frame.at += 1;
                return Ok(());
            }
        }
        self.frame.at += length;
        Ok(())
    }

    /// external = "SYSTEM" literal? | "PUBLIC" literal literal?
    pub(super) fn external(&mut self, may_lack_system_id: bool) -> Result<Option<External>> {
        let Some(is_public) = self.one_of(&[("SYSTEM", false), ("PUBLIC", true)]) else {
            return Ok(None);
        };
        let mut external = External { base: self.frame.base.clone(), ..External::default() };
        if is_public {
            self.gap()?;
            external.public_id = Some(self.public_id()?);
        }
        let has_gap = self.separators()?;
        if self.is_at_literal() || (self.is_xml && !(is_public && may_lack_system_id)) {
            if self.is_xml && !has_gap {
                return Err(self.expected("a blank and a system identifier"));
            }
            external.is_trusted = self.frame.is_trusted;
            external.system_id = Some(self.quoted()?);
        }
        Ok(Some(external))
    }

    fn public_id(&mut self) -> Result<String> {
        let id = self.quoted()?;
        match id.chars().find(|&each| self.is_xml && !is_public_id_character(each)) {
            Some(bad) => Err(Malformed::PublicIdCharacter(bad).into()),
            None => Ok(literal::one_line(&id)),
        }
    }
}
