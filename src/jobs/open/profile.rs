//! One set of options, and the parser that it makes for each type of document.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use super::choice::Choice;
use super::content;
use super::doubt::Doubt;
use super::ending::Ending;
use super::file_type::FileType;
use super::options::Options;
use super::setup::Setup;
use crate::base::error::Result;
use crate::dtd::Syntax;
use crate::parser::Parser;

/// What has the last word on each parser.
type Configure<'a> = &'a dyn Fn(Parser) -> Parser;

pub(super) struct Profile {
    pub options: Options,
    setups: Mutex<HashMap<Choice, Result<Setup>>>,
}

impl Profile {
    pub fn new(options: Options) -> Profile {
        Profile { options, setups: Mutex::default() }
    }

    /// One who asks for HTML by name wants the browser's tree, and no template language.
    pub fn ending(&self, path: &Path) -> Ending {
        match Ending::of(path) {
            ending if self.options.syntax != Some(Syntax::Html) => ending,
            ending => Ending { choice: ending.choice, ..Ending::default() },
        }
    }

    /// What is left of the choice that an ending or a server suggests. `None` leaves it to the
    /// content.
    pub fn overrule(&self, suggested: Option<Choice>) -> Option<Choice> {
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

    /// As [`Profile::setup`], but XHTML that says so is read as that where HTML's rules would lose
    /// its text. Any other page keeps the tree that a browser gives it.
    pub fn fitting(
        &self,
        choice: Choice,
        content: &[u8],
        configure: Configure<'_>,
    ) -> Result<Setup> {
        let setup = self.setup(choice, configure)?;
        let loses_text = || {
            let trial = setup.parser.clone().diagnostics(false).parse_bytes(content);
            trial.is_ok_and(|document| Doubt::of_raw_text(&document).is_some())
        };
        let is_html = choice.file_type() == FileType::Html && !self.options.has_syntax();
        if is_html && content::is_declared_xhtml(content) && loses_text() {
            return self
                .setup(Choice::from(FileType::Xhtml).in_language(choice.language()), configure);
        }
        Ok(setup)
    }

    /// A type that was only inferred gives way to HTML if the extensions fit only that.
    pub fn setup(&self, choice: Choice, configure: Configure<'_>) -> Result<Setup> {
        let load = |choice| {
            let mut setup = Setup::new(&self.options, choice)?;
            setup.parser = configure(setup.parser);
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
