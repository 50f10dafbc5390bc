//! References and attribute values, which read the same in a DTD and in a document.

use std::borrow::Cow;

use super::{Loader, Malformed};
use crate::base::error::Result;
use crate::dtd::Syntax;
use crate::dtd::attribute::ValueType;
use crate::dtd::concrete::{Concrete, RECORD_END, RECORD_START};
use crate::dtd::entity::{Entity, EntityKind};
use crate::dtd::table::Table;
use crate::input::characters;

/// Two noncharacters that enclose the text of an SDATA entity in an attribute's value.
pub(crate) const SDATA_START: char = '\u{FDD0}';
pub(crate) const SDATA_END: char = '\u{FDD1}';

#[inline]
pub(crate) fn is_blank(byte: u8, is_xml: bool) -> bool {
    matches!(byte, b' ' | b'\t' | b'\n' | b'\r')
        || (!is_xml && matches!(char::from(byte), RECORD_END | RECORD_START))
}

pub(super) fn check_characters(text: &str) -> Result<()> {
    match text.chars().find(|&each| !characters::is_allowed(each)) {
        Some(bad) => Err(Malformed::ForbiddenCharacter(bad).into()),
        None => Ok(()),
    }
}

pub(crate) fn with_line_feeds(text: &str) -> Cow<'_, str> {
    match memchr::memchr(b'\r', text.as_bytes()) {
        Some(_) => text.replace("\r\n", "\n").replace('\r', "\n").into(),
        None => text.into(),
    }
}

/// The words of `text`, one space apart.
pub(crate) fn one_line(text: &str) -> String {
    text.split_ascii_whitespace().collect::<Vec<_>>().join(" ")
}

/// Trims spaces and collapses each run of them, as XML does for every type but CDATA (§3.3.3).
pub(crate) fn collapse(value: &str) -> Cow<'_, str> {
    if !value.starts_with(' ') && !value.ends_with(' ') && !value.contains("  ") {
        return value.into();
    }
    value.split(' ').filter(|token| !token.is_empty()).collect::<Vec<_>>().join(" ").into()
}

/// Maps CR and LF to the marks that stand for SGML's record end (RE) and record start (RS).
pub(crate) fn as_record_mark(character: char) -> char {
    match character {
        '\r' => RECORD_END,
        '\n' => RECORD_START,
        other => other,
    }
}

/// The length of the `;` that closes a reference. SGML also accepts a line end, or nothing.
#[inline]
pub(crate) fn reference_close(text: &str, is_xml: bool) -> Option<usize> {
    match text.as_bytes() {
        [b';', ..] => Some(1),
        _ if is_xml => None,
        [b'\r', b'\n', ..] => Some(2),
        [b'\r' | b'\n', ..] => Some(1),
        [byte, ..] if char::from(*byte) == RECORD_END => Some(1),
        _ => Some(0),
    }
}

/// What an `&` starts.
pub(crate) enum Reference<'t> {
    Entity(&'t str),
    /// A numeric character reference such as `&#13;`, which is data wherever it stands.
    Number(char),
    /// A named character reference such as `&#RE;`, which acts as the character itself would.
    Function(char),
    /// In SGML, an `&` that starts no reference is data.
    None,
}

impl<'t> Reference<'t> {
    /// The reference that `text` starts with, and its length.
    pub fn at(text: &'t str, concrete: &Concrete, is_xml: bool) -> Result<(Reference<'t>, usize)> {
        let found = match text[1..].strip_prefix('#') {
            Some(rest) => Self::character(rest, concrete, is_xml)?.map(|(it, end)| (it, end + 2)),
            None => concrete.name(&text[1..]).map(|name| (Reference::Entity(name), name.len() + 1)),
        };
        let Some((reference, length)) = found else {
            let bare = || Malformed::BareAmpersand.into();
            return if is_xml { Err(bare()) } else { Ok((Reference::None, 1)) };
        };
        match reference_close(&text[length..], is_xml) {
            Some(close) => Ok((reference, length + close)),
            None => Err(Malformed::UnclosedReference(text[..length].into()).into()),
        }
    }

    fn character(text: &str, concrete: &Concrete, is_xml: bool) -> Result<Option<(Self, usize)>> {
        let is_hex = match text.as_bytes() {
            [b'x', digit, ..] => digit.is_ascii_hexdigit(),
            [b'X', digit, ..] => digit.is_ascii_hexdigit() && !is_xml,
            _ => false,
        };
        let (start, radix) = if is_hex && concrete.has_hex_references { (1, 16) } else { (0, 10) };
        let digits = text[start..].chars().take_while(|each| each.is_digit(radix)).count();
        if digits > 0 {
            let written = &text[..start + digits];
            let number = u32::from_str_radix(&written[start..], radix).ok();
            return match number.and_then(|number| concrete.character(number)) {
                Some(found) if characters::is_allowed(found) || (!is_xml && found != '\0') => {
                    Ok(Some((Reference::Number(found), written.len())))
                }
                _ => Err(Malformed::CharacterNumber(written.into()).into()),
            };
        }
        let Some(name) = concrete.name(text).filter(|_| !is_xml) else { return Ok(None) };
        let added = concrete.functions.iter().map(|(name, character)| (&**name, *character));
        let mut all = [("RE", '\r'), ("RS", '\n'), ("SPACE", ' ')].into_iter().chain(added);
        match all.find(|(each, _)| each.eq_ignore_ascii_case(name)) {
            Some((_, found)) => Ok(Some((Reference::Function(found), name.len()))),
            None => Err(Malformed::FunctionName(name.into()).into()),
        }
    }
}

/// Replaces the references and line ends in attribute values.
pub(crate) struct Normalizer<'a> {
    pub table: &'a Table,
    pub concrete: &'a Concrete,
    pub default_entity: Option<&'a Entity>,
    pub loader: &'a mut Loader,
    /// Whether entities declared outside the document count as undeclared (`standalone="yes"`).
    pub is_standalone: bool,
}

impl<'a> Normalizer<'a> {
    /// Adds the value of `literal`, given without its quotes, to `value`. Gives the names of the
    /// entities that are not declared; the references to them stay as they are written.
    pub fn normalize(&mut self, literal: &'a str, value: &mut String) -> Result<Vec<&'a str>> {
        let is_xml = self.table.syntax == Syntax::Xml;
        let mut undeclared = Vec::new();
        let mut open: Vec<(&str, &str)> = Vec::new();
        let mut rest = literal;
        loop {
            let stop = rest.bytes().position(|byte| matches!(byte, b'&' | b'<' | ..b' '));
            let (run, from_stop) = rest.split_at(stop.unwrap_or(rest.len()));
            value.push_str(run);
            rest = from_stop;
            let Some(mark) = rest.chars().next() else {
                let Some((_, outer)) = open.pop() else { return Ok(undeclared) };
                rest = outer;
                continue;
            };
            if mark != '&' {
                let is_line_end = open.is_empty() && rest.starts_with("\r\n");
                value.extend(plain(mark, is_xml)?);
                rest = &rest[1 + usize::from(is_line_end)..];
                continue;
            }
            let (reference, length) = Reference::at(rest, self.concrete, is_xml)?;
            let written;
            (written, rest) = rest.split_at(length);
            match reference {
                Reference::None => value.push('&'),
                Reference::Number(each) => {
                    value.push(if is_xml { each } else { as_record_mark(each) })
                }
                Reference::Function(each) => value.extend(plain(as_record_mark(each), is_xml)?),
                Reference::Entity(_)
                    if is_xml
                        && let Some((each, _)) = characters::predefined(written.as_bytes()) =>
                {
                    value.push(each);
                }
                Reference::Entity(name) => match self.entity(name)? {
                    Some(entity) if entity.kind == EntityKind::Text => {
                        if open.iter().any(|(other, _)| *other == name) {
                            return Err(Malformed::RecursiveEntity(format!("&{name}")).into());
                        }
                        open.push((name, std::mem::replace(&mut rest, &entity.text)));
                        self.loader.check_depth(open.len())?;
                    }
                    Some(entity) if entity.kind == EntityKind::Sdata => {
                        value.extend([SDATA_START].into_iter().chain(entity.text.chars()));
                        value.push(SDATA_END);
                    }
                    Some(entity) => value.push_str(&entity.text),
                    None => {
                        undeclared.push(name);
                        value.push_str(written);
                    }
                },
            }
        }
    }

    fn entity(&mut self, name: &str) -> Result<Option<&'a Entity>> {
        let entity = self.table.entities.get(&self.concrete.fold_entity(name));
        let entity = entity.filter(|entity| !(self.is_standalone && entity.is_from_outside));
        let Some(entity) = entity.or(self.default_entity) else { return Ok(None) };
        if entity.external.is_some() || entity.kind == EntityKind::Instruction {
            return Err(Malformed::EntityInAttribute(name.into()).into());
        }
        self.loader.charge(entity.text.len())?;
        Ok(Some(entity))
    }
}

/// What a control character or `<` in a value becomes.
fn plain(character: char, is_xml: bool) -> Result<Option<char>> {
    match character {
        '\t' | '\n' | '\r' => Ok(Some(' ')),
        '<' if is_xml => Err(Malformed::LessThanInAttribute.into()),
        _ if is_xml => check_characters(character.encode_utf8(&mut [0; 4])).map(|()| None),
        RECORD_END => Ok(Some(' ')),
        RECORD_START => Ok(None),
        other => Ok(Some(other)),
    }
}

/// Collapses the spaces of a normalised value and folds its case, as its declared type requires.
pub(crate) fn typed<'v>(
    value: &'v str,
    value_type: ValueType,
    concrete: &Concrete,
) -> Cow<'v, str> {
    let fold = match value_type {
        ValueType::Cdata => return value.into(),
        ValueType::Entity | ValueType::Entities => Concrete::fold_entity,
        _ => Concrete::fold,
    };
    match collapse(value) {
        Cow::Borrowed(tokens) => fold(concrete, tokens),
        Cow::Owned(tokens) => fold(concrete, &tokens).into_owned().into(),
    }
}
