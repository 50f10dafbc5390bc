//! The parser that the options make for one type of document.

use std::path::Path;
use std::sync::Arc;

use super::choice::Choice;
use super::doubt::Doubt;
use super::error::OpenError;
use super::file_type::FileType;
use super::label;
use super::options::Options;
use super::tables::TableSource;
use crate::base::diagnostic::{Code, Severity};
use crate::base::error::{Error, ErrorKind, Result};
use crate::check::language::Language;
use crate::dtd::{Dtd, Syntax};
use crate::parser::Parser;
use crate::tree::Document;

/// A parser, with what is known of why it was chosen.
#[derive(Clone, Debug)]
pub struct Setup {
    pub(super) parser: Parser,
    pub(super) choice: Choice,
    recovers: bool,
    /// Whether the syntax was chosen on purpose, and so is beyond doubt.
    is_chosen: bool,
    /// The language that the file's ending names, if no table describes it.
    pub(super) unreadable_language: Option<&'static str>,
    /// What a project says of codes. `None` is for one that it ignores.
    severities: Arc<[(Code, Option<Severity>)]>,
}

impl Setup {
    pub(super) fn new(options: &Options, choice: Choice) -> Result<Setup> {
        let (dtd, is_xml_template) = match options.xml_template(choice) {
            Some(dtd) => (dtd, true),
            None => (options.table(choice)?, false),
        };
        let recovers = options.recover.unwrap_or(choice.recovers());
        let mut parser = (options.parser_with_files(&dtd)?)
            .fragment(options.fragment || is_xml_template)
            .scripting(options.scripting)
            .recover(recovers)
            .namespaces(!options.ignores_namespaces);
        parser = options.context.iter().fold(parser, Parser::context);
        if let Some(label) = &options.encoding {
            parser = parser.encoding(label::standard_name(label)?);
        }
        // A context that would fail on every document fails here, once.
        if dtd.syntax() == Syntax::Html && options.context.is_some() {
            parser.parse("")?;
        }
        parser.limits = options.limits.clone();
        let severities = &options.from_project.severities;
        // Other jobs warn of what a parse left out, and a project must not silence them.
        if options.validates {
            parser = parser.ignore(severities.iter().filter(|it| it.1.is_none()).map(|it| it.0));
        }
        Ok(Setup {
            parser,
            choice,
            recovers,
            is_chosen: options.has_syntax() || is_xml_template,
            unreadable_language: None,
            severities: severities.as_slice().into(),
        })
    }

    /// The parser.
    pub fn parser(&self) -> &Parser {
        &self.parser
    }

    /// How much a problem matters in this file: as its project says, or else as
    /// [`Code::severity`] does. It is `None` if the project ignores the code.
    pub fn severity(&self, code: Code) -> Option<Severity> {
        let changed = self.severities.iter().find(|(each, _)| *each == code);
        changed.map_or(Some(code.severity()), |&(_, severity)| severity)
    }

    /// The path of the file that it is for, if it is for one.
    pub(crate) fn file(&self) -> Option<&str> {
        self.parser.location.as_deref()
    }

    /// The signs that a document of this parser's was misread: at most one about its bytes, and
    /// one about its tags.
    pub fn doubts(&self, document: &Document) -> impl Iterator<Item = Doubt> + use<> {
        let is_html = self.parser.dtd().syntax() == Syntax::Html;
        let drops_rows = document.dropped_table_parts() && !self.parser.is_for_fragments();
        let of_tags = || {
            (self.unreadable_language.map(Doubt::UnreadableLanguage))
                .or_else(|| Doubt::of_type(document).filter(|_| !self.is_chosen))
                .or_else(|| Doubt::of_raw_text(document))
                .or(drops_rows.then_some(Doubt::DroppedTableParts))
        };
        Doubt::of_bytes(document).into_iter().chain(is_html.then(of_tags).flatten())
    }

    /// As [`Parser::parse_bytes`], but a template that is only a part of a page is parsed as a
    /// fragment, so that its `<tr>` is kept.
    ///
    /// # Errors
    ///
    /// As [`Parser::parse_bytes`].
    pub fn parse_page_or_partial(&self, bytes: &[u8]) -> Result<Document, Error> {
        self.page_or_partial(|parser| parser.parse_bytes(bytes))
    }

    /// The same for text, with a last word on the parser.
    pub(crate) fn parse_text(
        &self,
        text: &str,
        configure: fn(Parser) -> Parser,
    ) -> Result<Document> {
        self.page_or_partial(|parser| configure(parser.clone()).parse(text))
    }

    fn page_or_partial(&self, parse: impl Fn(&Parser) -> Result<Document>) -> Result<Document> {
        let document = parse(&self.parser)?;
        if document.dtd().has_code() && !self.parser.is_for_fragments() && document.is_partial() {
            return parse(&self.parser.clone().fragment(true));
        }
        Ok(document)
    }

    /// Whether [`Options::recover`] would have got past this error of the parser's.
    pub(crate) fn could_recover(&self, error: &Error) -> bool {
        matches!(error.kind(), ErrorKind::Syntax | ErrorKind::Encoding)
            && error.position().is_some()
            && self.parser.dtd().syntax() == Syntax::Xml
            && !self.recovers
    }
}

impl Options {
    /// The table for documents of this type, with their language and the extensions on top.
    pub(super) fn table(&self, choice: Choice) -> Result<Dtd> {
        self.extended(self.base_table(choice.file_type())?, choice)
    }

    /// The table for a template of XML, if that is what the file's name or the extensions make it.
    /// XML's own rules cannot read one, because code stands where they allow none.
    fn xml_template(&self, choice: Choice) -> Option<Dtd> {
        let is_xml = self.syntax.unwrap_or(choice.file_type().syntax()) == Syntax::Xml;
        let may_have_code = choice.language().is_some()
            || !self.extensions.is_empty()
            || !self.from_project.extensions.is_empty();
        if !is_xml || !may_have_code || self.dtd.is_some() {
            return None;
        }
        let base = Dtd::builtin("xml-template").ok()?;
        let known = base.table().code.len();
        self.extended(base, choice).ok().filter(|dtd| dtd.table().code.len() > known)
    }

    /// The ending's language comes first, then the project's extensions, then the user's own. If
    /// those name a language, it takes the place of the built-in ones beneath.
    fn extended(&self, base: Dtd, choice: Choice) -> Result<Dtd> {
        let extend = |base| self.extensions.iter().try_fold(base, |dtd, each| each.extend(&dtd));
        let shared = &self.from_project.extensions;
        if choice.language().is_none() && shared.is_empty() {
            return extend(base);
        }
        let has_language = |dtd: &Dtd| Language::of(dtd).name.is_some();
        let with_own = extend(base.clone()).ok().filter(has_language);
        let mut dtd = match (with_own.clone(), choice.language()) {
            (Some(whole), _) if shared.is_empty() => return Ok(whole),
            // A file's ending is only a hint, and gives way to a table that it does not fit.
            (None, Some(language)) => base.extend_builtin(language).unwrap_or(base.clone()),
            _ => base.clone(),
        };
        for each in shared {
            let is_replaced = with_own.is_some()
                && matches!(each, TableSource::Builtin(_))
                && each.extend(&base).is_ok_and(|it| has_language(&it));
            // Rows for HTML mean nothing to a user who asks for another syntax.
            let is_moot = || self.from_project.is_overruled && each.extend(&Dtd::html()).is_ok();
            dtd = match each.extend(&dtd) {
                _ if is_replaced => dtd,
                Err(_) if is_moot() => dtd,
                extended => extended?,
            };
        }
        extend(dtd)
    }

    fn base_table(&self, file_type: FileType) -> Result<Dtd> {
        let syntax = self.syntax.unwrap_or(match file_type.syntax() {
            Syntax::Html if self.declaration.is_some() => Syntax::Sgml,
            syntax => syntax,
        });
        let Some(source) = &self.dtd else {
            let is_own = syntax == file_type.syntax();
            return self.declared(if is_own { file_type } else { syntax.into() }.dtd());
        };
        let dtd = source.load(syntax, |path| self.read_dtd(path, syntax))?;
        match (self.syntax, dtd.syntax()) {
            _ if source.is_declarations() => Ok(dtd),
            (Some(asked), own) if asked != own => {
                Err(OpenError::OtherSyntax { table: source.name(), own, asked }.into())
            }
            _ => self.declared(dtd),
        }
    }

    fn read_dtd(&self, path: &Path, syntax: Syntax) -> Result<Dtd> {
        let is_sgml = syntax == Syntax::Html && self.syntax.is_none();
        let base = FileType::from(if is_sgml { Syntax::Sgml } else { syntax }).dtd();
        self.parser_with_files(&self.declared(base)?)?
            .read_dtd_trusting(path, !self.from_project.has_dtd)
    }

    /// The table under the user's SGML declaration, if there is one.
    fn declared(&self, dtd: Dtd) -> Result<Dtd> {
        match &self.declaration {
            Some(path) => Parser::new(&dtd).read_declaration(path),
            None => Ok(dtd),
        }
    }
}
