//! The reader's place, in a stack of entities.

use std::sync::Arc;

use super::{File, LONGEST_KEYWORD, Place, Reader, RequestKind, literal, malformed};
use crate::base::diagnostic::declarations as codes;
use crate::base::error::{Error, Result};
use crate::dtd::entity::External;
use crate::input::xml_declaration::{self, Declaration};

#[derive(Clone, Default)]
pub(super) struct Frame {
    pub text: Arc<String>,
    pub at: usize,
    /// The parameter entity that this is the text of.
    pub entity: Option<String>,
    pub file: Option<File>,
    /// Tells two references to one entity apart.
    pub serial: usize,
    /// What relative system identifiers start from.
    pub base: Option<Arc<str>>,
    /// The reference to it stands inside a declaration.
    pub is_within_declaration: bool,
    /// It is a file, or was referred to from one.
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

    /// Whether its line ends are as they were written.
    pub fn is_source(&self) -> bool {
        self.file.is_some() || self.entity.is_none()
    }
}

impl Reader<'_> {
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
        malformed(match self.rest().chars().next() {
            None if self.frame.entity.is_some() => {
                format!("expected {what} before the entity ends")
            }
            None => format!("expected {what} before the input ends"),
            Some(_) if !word.is_empty() => format!("expected {what}, not `{word:.40}`"),
            Some(next) => format!("expected {what}, not `{}`", next.escape_debug()),
        })
    }

    pub(super) fn skip_blanks(&mut self) -> bool {
        let length = self.rest().bytes().take_while(|&byte| literal::is_blank(byte, self.is_xml));
        let length = length.count();
        self.frame.at += length;
        length > 0
    }

    /// Moves past `mark`, and gives the length of the text before it.
    pub(super) fn skip_past(&mut self, mark: &str, what: &str) -> Result<usize> {
        let Some(length) = memchr::memmem::find(self.rest().as_bytes(), mark.as_bytes()) else {
            self.frame.at = self.frame.text.len();
            return Err(malformed(format!("{what} lacks its closing `{mark}`")));
        };
        if self.is_xml {
            literal::check_characters(&self.rest()[..length])?;
        }
        self.frame.at += length + mark.len();
        Ok(length)
    }

    /// Moves past `mark`, and gives the text before it.
    pub(super) fn take_until(&mut self, mark: &str, what: &str) -> Result<String> {
        let start = self.frame.at;
        let length = self.skip_past(mark, what)?;
        let text = &self.frame.text[start..start + length];
        Ok(if self.frame.is_source() { literal::with_line_feeds(text) } else { text.into() }.into())
    }

    /// Where the innermost file, or else the document, has been read to.
    pub(super) fn place(&self) -> Place {
        let mut frames = std::iter::once(&self.frame).chain(self.outer.iter().rev());
        let frame = frames.find(|frame| frame.is_source()).unwrap_or(&self.frame);
        Place { file: frame.file.clone(), range: frame.at..frame.at }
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

    /// Leaves an entity, unless no more than `floor` are open.
    pub(super) fn pop_above(&mut self, floor: usize) -> bool {
        let is_above = self.outer.len() > floor;
        self.outer.pop_if(|_| is_above).map(|outer| self.frame = outer).is_some()
    }

    /// `<?xml ... ?>` at the start of an external entity.
    pub(super) fn text_declaration(&mut self) -> Result<()> {
        if self.is_xml && xml_declaration::is_at_start(self.rest()) {
            match Declaration::of_entity(self.rest()) {
                Ok(declaration) => self.frame.at += declaration.length,
                Err((offset, cause)) => {
                    self.frame.at += offset;
                    return Err(malformed(cause));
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
            return Err(malformed(format!("`%{name};` refers to itself")));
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

    /// In XML it is an error only if no declaration can have been missed.
    pub(super) fn undeclared(&mut self, reference: &str) -> Result<()> {
        let message = format!("the entity `{reference};` is not declared");
        let is_certain = self.mode.is_standalone || !self.doctype.has_external_markup;
        if self.is_xml && is_certain && !self.frame.is_external {
            return Err(malformed(message));
        }
        self.report(codes::UNDECLARED_ENTITY, message);
        Ok(())
    }

    /// `None` if the file is not to be had.
    pub(super) fn open(
        &mut self,
        kind: RequestKind,
        name: &str,
        external: &External,
    ) -> Result<Option<Frame>> {
        match self.loader.open(kind, name, external, &self.table)? {
            Ok(file) => Ok(Some(Frame::file(file))),
            Err(message) => {
                let is_dtd = kind == RequestKind::Doctype;
                self.report(if is_dtd { codes::UNREAD_DTD } else { codes::UNREAD_ENTITY }, message);
                self.doctype.is_incomplete = true;
                Ok(None)
            }
        }
    }
}
