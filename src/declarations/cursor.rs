//! Moves the DTD reader through its text, and in and out of parameter entities.

use std::sync::Arc;

use super::{DtdReader, Excerpt, File, LONGEST_KEYWORD, Malformed, RequestKind, literal};
use crate::base::diagnostic::declarations as codes;
use crate::base::error::{Error, Result};
use crate::dtd::entity::External;
use crate::input::xml_declaration::{self, Declaration};

/// An open text on the reader's stack: the document, a file or a parameter entity.
#[derive(Clone, Default)]
pub(super) struct Frame {
    pub text: Arc<String>,
    pub at: usize,
    /// The name of the parameter entity, if the frame holds one's replacement text.
    pub entity: Option<String>,
    pub file: Option<File>,
    /// A number unique to this frame, which tells two references to one entity apart.
    pub serial: usize,
    /// The location against which relative system identifiers are resolved.
    pub base: Option<Arc<str>>,
    /// Whether the reference that opened this frame stands inside a declaration.
    pub is_within_declaration: bool,
    /// Whether the text is an external file, or an entity that such a file refers to.
    pub is_external: bool,
    pub is_trusted: bool,
}

impl Frame {
    pub fn document(text: Arc<String>, at: usize, base: Option<Arc<str>>) -> Frame {
        Frame { text, at, base, ..Frame::default() }
    }

    pub fn file(file: File) -> Frame {
        Frame {
            text: Arc::clone(&file.text),
            base: Some(Arc::clone(&file.location)),
            is_external: true,
            is_trusted: file.is_trusted,
            file: Some(file),
            ..Frame::default()
        }
    }

    /// Whether the text comes straight from a file or the document, with line ends not normalised.
    pub fn is_source(&self) -> bool {
        self.file.is_some() || self.entity.is_none()
    }
}

impl DtdReader<'_> {
    pub(super) fn rest(&self) -> &str {
        &self.frame.text[self.frame.at..]
    }

    pub(super) fn peek(&self) -> Option<u8> {
        self.frame.text.as_bytes().get(self.frame.at).copied()
    }

    pub(super) fn eat(&mut self, mark: &str) -> bool {
        let is_next = self.rest().starts_with(mark);
        self.frame.at += if is_next { mark.len() } else { 0 };
        is_next
    }

    pub(super) fn expect(&mut self, mark: &str) -> Result<()> {
        if self.eat(mark) { Ok(()) } else { Err(self.expected(&format!("`{mark}`"))) }
    }

    pub(super) fn expected(&self, what: &str) -> Error {
        let word = self.declared.concrete.token(self.rest());
        let expected = what.to_owned();
        Error::from(match self.rest().chars().next() {
            None if self.frame.entity.is_some() => Malformed::EntityEnds(expected),
            None => Malformed::InputEnds(expected),
            Some(_) if !word.is_empty() => Malformed::Unexpected { expected, found: word.into() },
            Some(next) => Malformed::Unexpected { expected, found: next.escape_debug().collect() },
        })
    }

    pub(super) fn skip_blanks(&mut self) -> bool {
        let length = self.rest().bytes().take_while(|&byte| literal::is_blank(byte, self.is_xml));
        let length = length.count();
        self.frame.at += length;
        length > 0
    }

    /// Moves past `mark`, and gives the length of the text before it.
    pub(super) fn skip_past(
        &mut self,
        mark: &'static str,
        construct: &'static str,
    ) -> Result<usize> {
        let Some(length) = memchr::memmem::find(self.rest().as_bytes(), mark.as_bytes()) else {
            self.frame.at = self.frame.text.len();
            return Err(Malformed::Unclosed { construct, mark }.into());
        };
        if self.is_xml {
            literal::check_characters(&self.rest()[..length])?;
        }
        self.frame.at += length + mark.len();
        Ok(length)
    }

    /// Moves past `mark`, and gives the text before it.
    pub(super) fn take_until(
        &mut self,
        mark: &'static str,
        construct: &'static str,
    ) -> Result<String> {
        let start = self.frame.at;
        let length = self.skip_past(mark, construct)?;
        let text = &self.frame.text[start..start + length];
        Ok(if self.frame.is_source() { literal::with_line_feeds(text) } else { text.into() }.into())
    }

    /// The reader's position in the innermost open file, or else in the document.
    pub(super) fn place(&self) -> Excerpt {
        let mut frames = std::iter::once(&self.frame).chain(self.outer.iter().rev());
        let frame = frames.find(|frame| frame.is_source()).unwrap_or(&self.frame);
        Excerpt { file: frame.file.clone(), range: frame.at..frame.at }
    }

    pub(super) fn is_near_the_end(&self) -> bool {
        self.outer.is_empty() && self.rest().len() < LONGEST_KEYWORD
    }

    pub(super) fn push(&mut self, mut frame: Frame) -> Result<()> {
        self.loader.check_depth(self.outer.len() + 1)?;
        self.frames_opened += 1;
        frame.serial = self.frames_opened;
        self.outer.push(std::mem::replace(&mut self.frame, frame));
        if self.frame.file.is_some() { self.text_declaration() } else { Ok(()) }
    }

    /// Leaves the current entity if more than `floor` are open, and says whether it did.
    pub(super) fn pop_above(&mut self, floor: usize) -> bool {
        let is_above = self.outer.len() > floor;
        self.outer.pop_if(|_| is_above).map(|outer| self.frame = outer).is_some()
    }

    /// Skips the text declaration, `<?xml ...?>`, at the start of an external entity.
    pub(super) fn text_declaration(&mut self) -> Result<()> {
        if self.is_xml && xml_declaration::is_at_start(self.rest()) {
            match Declaration::of_entity(self.rest()) {
                Ok(declaration) => self.frame.at += declaration.length,
                Err((offset, cause)) => {
                    self.frame.at += offset;
                    return Err(Malformed::TextDeclaration(cause).into());
                }
            }
        }
        Ok(())
    }

    pub(super) fn is_at_reference(&self) -> bool {
        self.rest().strip_prefix('%').is_some_and(|rest| self.declared.concrete.starts_name(rest))
    }

    /// reference = "%" name ";"
    pub(super) fn enter_reference(&mut self) -> Result<()> {
        self.frame.at += 1;
        let name = self.entity_name()?;
        match literal::reference_close(self.rest(), self.is_xml) {
            Some(length) => self.frame.at += length,
            None => return Err(self.expected("`;`")),
        }
        self.doctype.has_external_markup = true;
        if self.outer.iter().chain([&self.frame]).any(|open| open.entity.as_ref() == Some(&name)) {
            return Err(Malformed::RecursiveEntity(format!("%{name}")).into());
        }
        let Some(parameter) = self.declared.parameters.get(&name) else {
            return self.undeclared(&format!("%{name}"));
        };
        let frame = match parameter.external.clone() {
            Some(external) => self.open(RequestKind::Parameter, &name, &external)?,
            None => {
                self.loader.charge(parameter.text.len())?;
                Some(Frame {
                    text: Arc::clone(&parameter.text),
                    base: self.frame.base.clone(),
                    is_external: self.frame.is_external,
                    is_trusted: parameter.is_trusted && self.frame.is_trusted,
                    ..Frame::default()
                })
            }
        };
        frame.map_or(Ok(()), |frame| self.push(Frame { entity: Some(name), ..frame }))
    }

    /// Reports an undeclared entity. In XML that is fatal, unless its declaration may be external.
    pub(super) fn undeclared(&mut self, reference: &str) -> Result<()> {
        let cause = Malformed::UndeclaredEntity(reference.into());
        let is_certain = self.mode.is_standalone || !self.doctype.has_external_markup;
        if self.is_xml && is_certain && !self.frame.is_external {
            return Err(cause.into());
        }
        self.report(codes::UNDECLARED_ENTITY, cause.to_string());
        Ok(())
    }

    /// Opens an external entity. If it cannot be read, reports that and returns `None`.
    pub(super) fn open(
        &mut self,
        kind: RequestKind,
        name: &str,
        external: &External,
    ) -> Result<Option<Frame>> {
        match self.loader.open(kind, name, external, &self.table)? {
            Ok(file) => Ok(Some(Frame::file(file))),
            Err(unread) => {
                let is_dtd = kind == RequestKind::Doctype;
                let code = if is_dtd { codes::UNREAD_DTD } else { codes::UNREAD_ENTITY };
                self.report(code, unread.to_string());
                self.doctype.is_incomplete = true;
                Ok(None)
            }
        }
    }
}
