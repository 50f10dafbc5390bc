//! What a file's name says of its syntax and its template language.

use std::path::Path;

use super::choice::{Choice, unpacked_name};
use crate::check::language::ending_of;

#[derive(Clone, Copy, Default)]
pub(super) struct Ending {
    pub choice: Option<Choice>,
    /// The name of a built-in extension.
    pub language: Option<&'static str>,
    pub unreadable_language: Option<&'static str>,
    /// Whether a folder gives the file.
    pub is_document: bool,
}

impl Ending {
    pub fn of(path: &Path) -> Ending {
        let name = unpacked_name(path);
        let Some(ending) = ending_of(&name) else {
            let choice = Choice::by_ending(path);
            return Ending { choice, is_document: choice.is_some(), ..Ending::default() };
        };
        // `rss.xml.j2` is a template of XML, and `nginx.conf.j2` one of no markup at all.
        let choice = Choice::by_ending(path).or_else(|| Choice::by_ending(ending.stem));
        let is_markup = choice.is_some() || !ending.wraps || !ending.stem.contains('.');
        Ending {
            choice,
            language: ending.is_readable.then_some(ending.language),
            unreadable_language: (!ending.is_readable).then_some(ending.language),
            is_document: ending.is_readable && is_markup,
        }
    }
}
