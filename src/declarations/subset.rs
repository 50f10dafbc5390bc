//! Reads the document type declaration, with its internal and external subsets.

use super::{DtdReader, Malformed, RequestKind, Unsupported, concrete};
use crate::base::diagnostic::declarations as codes;
use crate::base::error::{ErrorKind, Result};
use crate::dtd::concrete::Concrete;
use crate::dtd::entity::External;

/// Reads the parameters of one sort of declaration.
type Read<R> = fn(&mut R) -> Result<()>;

/// The effective status of a marked section, in rising order of priority.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Default)]
pub(crate) enum Status {
    #[default]
    Include,
    Rcdata,
    Cdata,
    Ignore,
}

impl Status {
    /// The status keywords. XML has only the first two.
    pub const KEYWORDS: [(&str, Status); 5] = [
        ("INCLUDE", Status::Include),
        ("IGNORE", Status::Ignore),
        ("TEMP", Status::Include),
        ("RCDATA", Status::Rcdata),
        ("CDATA", Status::Cdata),
    ];

    /// The status of highest priority among `words`, or `None` if one of them is no keyword.
    pub fn of(words: &str) -> Option<Status> {
        let outside_comments = words.split("--").step_by(2);
        outside_comments.flat_map(str::split_ascii_whitespace).try_fold(
            Status::Include,
            |all, word| {
                let found =
                    Status::KEYWORDS.iter().find(|(each, _)| each.eq_ignore_ascii_case(word));
                Some(all.max(found?.1))
            },
        )
    }
}

/// The length of an ignored section's content, in which only nested `<![` and `]]>` count.
pub(crate) fn ignored_length(text: &str) -> Option<usize> {
    let (bytes, mut depth, mut at) = (text.as_bytes(), 0_usize, 0);
    loop {
        at += memchr::memchr2(b'<', b']', &bytes[at..])?;
        match &bytes[at..] {
            [b']', b']', b'>', ..] if depth == 0 => return Some(at),
            [b']', b']', b'>', ..] => (depth, at) = (depth - 1, at + 3),
            [b'<', b'!', b'[', ..] => (depth, at) = (depth + 1, at + 3),
            _ => at += 1,
        }
    }
}

impl DtdReader<'_> {
    /// doctype = "<!DOCTYPE" name external? ("[" declarations "]")? ">"
    pub(super) fn doctype(&mut self) -> Result<()> {
        if let Err(error) = self.doctype_as_written() {
            let may_go_on = !self.is_xml && error.kind() == ErrorKind::Syntax;
            if !(may_go_on && error.file().is_none() && self.rest().contains('>')) {
                return Err(error);
            }
            self.skip_declaration(0, error.message());
        }
        self.doctype.end = self.frame.at;
        // A complete table takes the place of the external subset, which is then not read.
        if let Some(external) = self.doctype.external.clone().filter(|_| !self.table.is_complete)
            && let Some(frame) =
                self.open(RequestKind::Doctype, &self.doctype.name.clone(), &external)?
        {
            self.push(frame)?;
            self.declarations(false)?;
            self.pop_above(0);
        }
        Ok(())
    }

    fn doctype_as_written(&mut self) -> Result<()> {
        self.expect("<!")?;
        if !self.keyword("DOCTYPE") {
            return Err(self.expected("`DOCTYPE`"));
        }
        self.gap()?;
        let start = self.frame.at;
        self.name()?;
        let written = self.frame.text[start..self.frame.at].to_owned();
        self.separators()?;
        let external = self.external(false)?;
        self.listed_declaration(external.clone().unwrap_or_default())?;
        self.doctype.name = self.declared.concrete.fold(&written).into_owned();
        self.table.root = Some(self.doctype.name.clone().into());
        self.doctype.has_external_markup = external.is_some();
        self.doctype.external = external;
        self.separators()?;
        if self.eat("[") {
            let start = self.frame.at;
            self.declarations(true)?;
            self.doctype.subset = Some(start..self.frame.at - 1);
            self.floor = 0;
            self.separators()?;
        }
        self.expect(">")
    }

    /// Takes the SGML declaration that a catalog has for this DTD, unless one was given.
    fn listed_declaration(&mut self, dtd: External) -> Result<()> {
        if self.is_xml || self.table.is_complete || self.declared.concrete.is_declared {
            return Ok(());
        }
        let dtd = External { public_id: dtd.public_id, ..External::default() };
        if let Ok(file) = self.loader.open(RequestKind::Declaration, "", &dtd, &self.table)? {
            let read =
                concrete::read(&file.text).map_err(|error| error.in_file(&*file.location))?;
            self.adopt(read);
        }
        Ok(())
    }

    /// Applies an SGML declaration, unless an earlier one already binds.
    fn adopt(&mut self, concrete: Concrete) {
        if !self.declared.concrete.is_declared {
            self.table = self.table.with_concrete(concrete);
            let declared = self.table.declarations.as_ref();
            self.declared.concrete = declared.map(|it| it.concrete.clone()).unwrap_or_default();
        }
    }

    /// file = (comment | instruction)* (doctype | declarations)
    pub(super) fn whole_file(&mut self) -> Result<()> {
        self.text_declaration()?;
        loop {
            self.skip_blanks();
            if self.rest().get(..9).is_some_and(|next| next.eq_ignore_ascii_case("<!DOCTYPE")) {
                return self.doctype();
            }
            if !self.is_xml && concrete::is_at_start(self.rest()) {
                let read = concrete::read(self.rest())?;
                self.frame.at += concrete::length(self.rest()).unwrap_or_default();
                self.adopt(read);
            } else if !self.comment_or_instruction()? {
                return self.declarations(false);
            }
        }
    }

    /// Reads declarations up to the `]` of an internal subset, or to the end of the current entity.
    fn declarations(&mut self, is_internal: bool) -> Result<()> {
        let depth = self.outer.len();
        // Each open marked section has the serial number and the depth of the frame it starts in.
        let mut sections: Vec<(usize, usize)> = Vec::new();
        loop {
            self.loader.check_problems(self.doctype.problems.len())?;
            self.skip_blanks();
            self.floor = self.outer.len();
            if self.peek().is_none() {
                let is_open = sections.last().is_some_and(|&(_, floor)| floor >= self.floor);
                if is_open && !self.frame.is_within_declaration {
                    return Err(self.expected("`]]>`"));
                } else if !self.pop_above(depth) {
                    return if is_internal { Err(self.expected("`]`")) } else { Ok(()) };
                }
            } else if !sections.is_empty() && self.eat("]]>") {
                let (serial, floor) = sections.pop().unwrap_or_default();
                if self.is_xml && floor < self.floor && !self.frame.is_within_declaration {
                    return Err(Malformed::SectionAcrossEntities.into());
                }
                self.check_nesting(serial, "a marked section");
            } else if is_internal && self.floor == depth && self.eat("]") {
                return Ok(());
            } else {
                let start = (self.frame.serial, self.floor);
                match self.declaration() {
                    Ok(opens_section) => sections.extend(opens_section.then_some(start)),
                    Err(error) if self.is_xml || error.kind() != ErrorKind::Syntax => {
                        return Err(error);
                    }
                    Err(error) => self.skip_declaration(start.1, error.message()),
                }
            }
        }
    }

    /// Reports a malformed SGML declaration, and resumes after its `>`.
    fn skip_declaration(&mut self, floor: usize, cause: &str) {
        self.report(codes::BAD_DECLARATION, cause.into());
        while self.pop_above(floor) {}
        self.frame.at += self.rest().find('>').map_or(self.rest().len(), |at| at + 1);
    }

    /// Reads one declaration, and says whether it opened an included marked section.
    fn declaration(&mut self) -> Result<bool> {
        if self.is_at_reference() {
            return self.enter_reference().map(|()| false);
        } else if self.comment_or_instruction()? {
            return Ok(false);
        } else if self.eat("<![") {
            return self.marked_section();
        } else if !self.eat("<!") {
            return Err(self.expected("a declaration"));
        }
        let serial = self.frame.serial;
        let all: [(&str, Read<Self>); 7] = [
            ("ENTITY", Self::entity),
            ("ELEMENT", Self::element),
            ("ATTLIST", Self::attlist),
            ("NOTATION", Self::notation),
            ("SHORTREF", Self::short_references),
            ("USEMAP", Self::use_map),
            ("LINKTYPE", |_| Err(Unsupported::Feature("LINK").into())),
        ];
        let Some(read) = self.one_of(if self.is_xml { &all[..4] } else { &all }) else {
            return Err(self.expected("`ELEMENT`, `ATTLIST`, `ENTITY` or `NOTATION`"));
        };
        self.gap()?;
        read(self)?;
        self.separators()?;
        self.expect(">")?;
        self.check_nesting(serial, "a declaration");
        Ok(false)
    }

    fn comment_or_instruction(&mut self) -> Result<bool> {
        if self.eat("<?") {
            self.instruction()?;
        } else if self.eat("<!--") {
            self.skip_past("--", "a comment")?;
            while !self.is_xml && (self.skip_blanks() | self.rest().starts_with("--")) {
                if self.eat("--") {
                    self.skip_past("--", "a comment")?;
                }
            }
            if !self.eat(">") {
                return Err(Malformed::HyphensInComment.into());
            }
        } else {
            return Ok(!self.is_xml && self.eat("<!>"));
        }
        Ok(true)
    }

    fn instruction(&mut self) -> Result<()> {
        if self.is_xml {
            let start = self.frame.at;
            let target = self.name()?;
            self.check_no_colon(&target)?;
            if target.eq_ignore_ascii_case("xml") {
                return Err(Malformed::LateTextDeclaration.into());
            } else if !self.rest().starts_with("?>") && !self.skip_blanks() {
                return Err(self.expected("a blank or `?>`"));
            }
            self.frame.at = start;
        }
        let close = if self.is_xml { "?>" } else { ">" };
        let text = self.take_until(close, "a processing instruction")?;
        self.doctype.instructions.push(text);
        Ok(())
    }

    /// section = "<![" keyword* "[" ... "]]>"
    fn marked_section(&mut self) -> Result<bool> {
        if self.is_xml && self.outer.is_empty() && !self.frame.is_external {
            return Err(Malformed::SectionInInternalSubset.into());
        }
        let serial = self.frame.serial;
        let mut status = None;
        self.separators()?;
        while let Some(next) = self.one_of(&Status::KEYWORDS[..if self.is_xml { 2 } else { 3 }]) {
            status = status.max(Some(next));
            self.separators()?;
            if self.is_xml {
                break;
            }
        }
        if self.is_xml && status.is_none() && !self.doctype.is_incomplete {
            return Err(self.expected("`INCLUDE` or `IGNORE`"));
        }
        self.expect("[")?;
        self.check_nesting(serial, "the head of a marked section");
        if status != Some(Status::Ignore) {
            return Ok(true);
        }
        while self.peek().is_none() && self.pop_above(self.floor) {}
        let length = ignored_length(self.rest()).unwrap_or(self.rest().len());
        if self.is_xml {
            super::literal::check_characters(&self.rest()[..length])?;
        }
        self.frame.at += length;
        self.expect("]]>").map(|()| false)
    }
}
