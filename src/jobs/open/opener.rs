//! Chooses how each document is parsed, from the options and from what the document shows.

use std::collections::HashMap;
use std::fmt;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use super::choice::Choice;
use super::file_type::FileType;
use super::options::Options;
use super::profile::Profile;
#[cfg(feature = "files")]
use super::project::Project;
use super::setup::Setup;
use crate::base::error::{Error, Result};
use crate::dtd::{Dtd, Syntax};
use crate::parser::Parser;

/// Opens documents as the command does. One opener can serve many files and threads, and builds
/// each table once.
pub struct Opener<'a> {
    own: Arc<Profile>,
    configure: Box<dyn Fn(Parser) -> Parser + Send + Sync + 'a>,
    #[cfg(feature = "files")]
    project: Option<Project>,
    /// By the places of the project's sections that match a file.
    profiles: Mutex<HashMap<Vec<usize>, Arc<Profile>>>,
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
        Opener {
            own: Profile::new(options).into(),
            configure: Box::new(configure),
            #[cfg(feature = "files")]
            project: None,
            profiles: Mutex::default(),
        }
    }

    /// Reads each file as the sections of the project that match it say. The options win over them.
    #[cfg(feature = "files")]
    #[must_use]
    pub fn project(self, project: impl Into<Option<Project>>) -> Opener<'a> {
        Opener { project: project.into(), profiles: Mutex::default(), ..self }
    }

    /// The table for documents of which nothing is known.
    ///
    /// # Errors
    ///
    /// If a table or an extension is wrong.
    pub fn table(&self) -> Result<Dtd, Error> {
        self.options().table(Choice::default())
    }

    /// How to parse a file, by its name and by its content or the first 64 KB of that.
    ///
    /// # Errors
    ///
    /// If a table, an extension or another option is wrong.
    pub fn for_file(&self, path: Option<&Path>, content: &[u8]) -> Result<Setup, Error> {
        let profile = self.profile(path);
        let ending = path.map(|path| profile.ending(path)).unwrap_or_default();
        let choice = profile.overrule(ending.choice).or_else(|| Choice::by_content(content));
        let choice = choice.unwrap_or_default().in_language(ending.language);
        let mut setup = profile.fitting(choice, content, &self.configure)?;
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
        self.for_part(None, media_type, charset, url, content)
    }

    /// As [`Opener::for_response`], for a page of the container at `path`.
    pub(super) fn for_part(
        &self,
        path: Option<&Path>,
        media_type: &str,
        charset: Option<&str>,
        url: Option<&str>,
        content: &[u8],
    ) -> Result<Setup> {
        let profile = self.profile(path);
        let choice = profile.overrule(Choice::by_media_type(media_type));
        let choice = choice.or_else(|| Choice::by_content(content)).unwrap_or_default();
        let mut setup = profile.fitting(choice, content, &self.configure)?;
        let charset = charset.filter(|_| profile.options.encoding.is_none());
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
        self.own.fitting(Choice::default(), content, &self.configure)
    }

    /// Fails if the options cannot serve a file of this name, whatever it holds. A program with
    /// many files calls it first, to report a wrong option once.
    ///
    /// # Errors
    ///
    /// As [`Opener::for_file`].
    pub(crate) fn verify(&self, path: &Path) -> Result<(), Error> {
        let profile = self.profile(Some(path));
        let (ending, setup) =
            (profile.ending(path), |choice| profile.setup(choice, &self.configure));
        if let Some(choice) = profile.overrule(ending.choice) {
            return setup(choice.in_language(ending.language)).map(drop);
        }
        let fits = |file_type: FileType| setup(file_type.into()).is_ok();
        let html = setup(Choice::default().in_language(ending.language)).map(drop);
        html.or_else(|error| {
            (fits(FileType::Xml) || fits(FileType::Ofx)).then_some(()).ok_or(error)
        })
    }

    /// The encoding that the options or the project name for a file.
    pub(crate) fn encoding_for(&self, path: &Path) -> Option<String> {
        self.profile(Some(path)).options.encoding.clone()
    }

    /// The user's own options, without a project's.
    pub(super) fn options(&self) -> &Options {
        &self.own.options
    }

    /// The syntax of the pages that a container at this path is searched for.
    pub(super) fn syntax_in(&self, path: Option<&Path>) -> Result<Syntax> {
        Ok(self.profile(path).setup(Choice::default(), &self.configure)?.parser.dtd().syntax())
    }

    /// The options for a file, with the sections of the project that match it.
    #[cfg_attr(not(feature = "files"), allow(unused_variables))]
    fn profile(&self, path: Option<&Path>) -> Arc<Profile> {
        #[cfg(feature = "files")]
        if let Some((project, path)) = self.project.as_ref().zip(path) {
            let sections = project.sections_for(path);
            let mut profiles = self.profiles.lock().unwrap_or_else(PoisonError::into_inner);
            let new = |sections: &Vec<usize>| {
                Profile::new(project.beneath(self.options(), sections)).into()
            };
            return Arc::clone(profiles.entry(sections).or_insert_with_key(new));
        }
        Arc::clone(&self.own)
    }
}

impl fmt::Debug for Opener<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Opener").field("options", self.options()).finish_non_exhaustive()
    }
}
