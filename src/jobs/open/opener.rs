//! Chooses how each document is parsed, from the options and from what the document shows.

use std::collections::HashMap;
use std::fmt;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use super::choice::Choice;
use super::content;
use super::doubt::Doubt;
use super::ending::Ending;
use super::file_type::FileType;
use super::options::Options;
use super::setup::Setup;
use crate::base::error::{Error, Result};
use crate::dtd::{Dtd, Syntax};
use crate::parser::Parser;

/// Opens documents as the command does. One opener can serve many files and threads, and builds
/// each table once.
pub struct Opener<'a> {
    pub(super) options: Options,
    configure: Box<dyn Fn(Parser) -> Parser + Send + Sync + 'a>,
    setups: Mutex<HashMap<Choice, Result<Setup>>>,
}

impl<'a> Opener<'a> {
    /// No table is loaded until a document needs it.
    pub fn new(options: Options) -> Opener<'a> {
        Opener::configuring(options, std::convert::identity)
    }

    /// As [`Opener::new`], but `configure` has the last word on each parser, as to ask for
    /// [diagnostics](Parser::diagnostics).
    pub fn configuring(
        options: Options,
        configure: impl Fn(Parser) -> Parser + Send + Sync + 'a,
    ) -> Opener<'a> {
        Opener { options, configure: Box::new(configure), setups: Mutex::default() }
    }

    /// The table for documents of which nothing is known.
    ///
    /// # Errors
    ///
    /// If a table or an extension is wrong.
    pub fn table(&self) -> Result<Dtd, Error> {
        self.options.table(Choice::default())
    }

    /// How to parse a file, by its name and by its content or the first 64 KB of that.
    ///
    /// # Errors
    ///
    /// If a table, an extension or another option is wrong.
    pub fn for_file(&self, path: Option<&Path>, content: &[u8]) -> Result<Setup, Error> {
        let ending = path.map(|path| self.ending(path)).unwrap_or_default();
        let choice = self.overrule(ending.choice).or_else(|| Choice::by_content(content));
        let mut setup =
            self.fitting(choice.unwrap_or_default().in_language(ending.language), content)?;
        setup.parser = path.iter().fold(setup.parser, Parser::location);
        setup.unreadable_language = ending.unreadable_language;
        Ok(setup)
    }

    /// How to parse what a server sent from `url`, by its media type and its charset. The options
    /// come before both.
    ///
    /// # Errors
    ///
    /// As [`Opener::for_file`].
    pub fn for_response(
        &self,
        media_type: &str,
        charset: Option<&str>,
        url: Option<&str>,
        content: &[u8],
    ) -> Result<Setup, Error> {
        let choice = self.overrule(Choice::by_media_type(media_type));
        let choice = choice.or_else(|| Choice::by_content(content)).unwrap_or_default();
        let mut setup = self.fitting(choice, content)?;
        let charset = charset.filter(|_| self.options.encoding.is_none());
        setup.parser = charset.into_iter().fold(setup.parser, Parser::encoding);
        setup.parser = url.into_iter().fold(setup.parser, Parser::url);
        Ok(setup)
    }

    /// How to parse markup that is in no file. It is HTML, unless the options say otherwise.
    ///
    /// # Errors
    ///
    /// As [`Opener::for_file`].
    pub fn for_markup(&self, content: &[u8]) -> Result<Setup, Error> {
        self.fitting(Choice::default(), content)
    }

    /// Fails if the options cannot serve a file of this name, whatever it holds. A program with
    /// many files calls it first, to report a wrong option once.
    ///
    /// # Errors
    ///
    /// As [`Opener::for_file`].
    pub(crate) fn verify(&self, path: &Path) -> Result<(), Error> {
        let ending = self.ending(path);
        if let Some(choice) = self.overrule(ending.choice) {
            return self.setup(choice.in_language(ending.language)).map(drop);
        }
        let fits = |file_type: FileType| self.setup(file_type.into()).is_ok();
        let html = self.setup(Choice::default().in_language(ending.language)).map(drop);
        html.or_else(|error| {
            (fits(FileType::Xml) || fits(FileType::Ofx)).then_some(()).ok_or(error)
        })
    }

    /// One who asks for HTML by name wants the browser's tree, and no template language.
    fn ending(&self, path: &Path) -> Ending {
        match Ending::of(path) {
            ending if self.options.syntax != Some(Syntax::Html) => ending,
            ending => Ending { choice: ending.choice, ..Ending::default() },
        }
    }

    /// What is left of the choice that an ending or a server suggests. `None` leaves it to the
    /// content.
    fn overrule(&self, suggested: Option<Choice>) -> Option<Choice> {
        let options = &self.options;
        let means_html = options.is_fragment() || options.scripting;
        let Some(choice) = suggested else {
            return (means_html || options.has_syntax()).then(Choice::default);
        };
        let has_own_table = options.dtd.as_ref().is_some_and(|source| !source.is_declarations());
        let gives_way = means_html || has_own_table || options.declaration.is_some();
        Some(match choice.file_type() {
            FileType::Xhtml if options.has_syntax() => Choice::default(),
            file_type if options.syntax.is_some() => file_type.into(),
            _ if choice.recovers() && gives_way => Choice::default(),
            _ => choice,
        })
    }

    /// As [`Opener::setup`], but XHTML that says so is read as that where HTML's rules would lose
    /// its text. Any other page keeps the tree that a browser gives it.
    fn fitting(&self, choice: Choice, content: &[u8]) -> Result<Setup> {
        let setup = self.setup(choice)?;
        let loses_text = || {
            let trial = setup.parser.clone().diagnostics(false).parse_bytes(content);
            trial.is_ok_and(|document| Doubt::of_raw_text(&document).is_some())
        };
        let is_html = choice.file_type() == FileType::Html && !self.options.has_syntax();
        if is_html && content::is_declared_xhtml(content) && loses_text() {
            return self.setup(Choice::from(FileType::Xhtml).in_language(choice.language()));
        }
        Ok(setup)
    }

    /// A type that was only inferred gives way to HTML if the extensions fit only that.
    pub(super) fn setup(&self, choice: Choice) -> Result<Setup> {
        let load = |choice| {
            let mut setup = Setup::new(&self.options, choice)?;
            setup.parser = (self.configure)(setup.parser);
            Ok(setup)
        };
        let mut setups = self.setups.lock().unwrap_or_else(PoisonError::into_inner);
        let setup = setups.entry(choice).or_insert_with(|| match load(choice) {
            Err(error) if choice.recovers() => load(Choice::default()).or(Err(error)),
            loaded => loaded,
        });
        setup.clone()
    }
}

impl fmt::Debug for Opener<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Opener").field("options", &self.options).finish_non_exhaustive()
    }
}
