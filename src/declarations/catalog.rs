//! SGML Open catalogs (OASIS TR 9401), which say in which file an identifier's text is.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::{Malformed, Request, RequestKind, Unsupported, literal};
use crate::base::error::{Error, Result};

/// What an entry is looked up by.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Key {
    System(String),
    Public(String),
    Name(RequestKind, String),
    /// The SGML declaration of the DTD with this public identifier. `None` is the fallback.
    Declaration(Option<String>),
}

#[derive(Clone, Debug)]
struct Entry {
    file: PathBuf,
    /// The position of the entry's catalog in the order of reading. The lowest wins.
    rank: usize,
    /// Whether the entry applies even to a request with a system identifier (`OVERRIDE YES`).
    overrides: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Catalogs {
    entries: HashMap<Key, Entry>,
    read: HashSet<PathBuf>,
}

impl Catalogs {
    /// Reads a catalog and the catalogs that it names, passing over any of those that is missing.
    pub fn add(&mut self, path: &Path) -> Result<()> {
        let mut pending = self.read_one(path)?;
        while let Some(next) = pending.pop() {
            if next.is_file() {
                pending.extend(self.read_one(&next)?);
            }
        }
        Ok(())
    }

    /// Reads one catalog, and returns the catalogs that it names, in reverse order.
    fn read_one(&mut self, path: &Path) -> Result<Vec<PathBuf>> {
        let mut read = || {
            let real = path.canonicalize()?;
            if !self.read.insert(real.clone()) {
                return Ok(Vec::new());
            }
            let bytes = std::fs::read(path)?;
            // Debian links to catalogs from elsewhere, and their entries are relative to the target.
            let beside = if path.is_symlink() { &real } else { path };
            self.parse(&encoding_rs::UTF_8.decode(&bytes).0, beside)
        };
        read().map_err(|error| error.in_file(path.display().to_string()))
    }

    fn parse(&mut self, text: &str, path: &Path) -> Result<Vec<PathBuf>> {
        if text.trim_start().starts_with('<') {
            return Err(Unsupported::MarkupAsCatalog.into());
        }
        let mut folder = path.parent().unwrap_or(path).to_owned();
        let (mut words, mut overrides, mut named) = (Words(text), false, Vec::new());
        while let Some(keyword) = words.next()? {
            let keyword = keyword.to_ascii_uppercase();
            let mut argument = || {
                let lacking = || Error::from(Malformed::UnfinishedCatalogEntry(keyword.clone()));
                words.next()?.ok_or_else(lacking)
            };
            let key = match &*keyword {
                "SYSTEM" => Key::System(argument()?.into()),
                "PUBLIC" => Key::Public(literal::one_line(argument()?)),
                "DOCTYPE" => Key::named(RequestKind::Doctype, argument()?),
                "NOTATION" => Key::named(RequestKind::Notation, argument()?),
                "ENTITY" => match argument()? {
                    "%" => Key::named(RequestKind::Parameter, argument()?),
                    name if name.starts_with('%') => Key::named(RequestKind::Parameter, &name[1..]),
                    name => Key::named(RequestKind::General, name),
                },
                "DTDDECL" => Key::Declaration(Some(literal::one_line(argument()?))),
                "SGMLDECL" => Key::Declaration(None),
                other => {
                    match other {
                        "OVERRIDE" => overrides = argument()?.eq_ignore_ascii_case("YES"),
                        "BASE" => folder = folder.join(argument()?),
                        "CATALOG" => named.push(folder.join(argument()?)),
                        "DELEGATE" => named.push(folder.join(argument().and_then(|_| argument())?)),
                        _ => {}
                    }
                    continue;
                }
            };
            let entry = Entry { file: folder.join(argument()?), rank: self.read.len(), overrides };
            self.entries.entry(key).or_insert(entry);
        }
        named.reverse();
        Ok(named)
    }

    /// Finds the file for a request. With `is_last_resort`, an entry without `OVERRIDE YES` also
    /// applies to a request that has a system identifier.
    pub fn find(&self, request: &Request<'_>, is_last_resort: bool) -> Option<&Path> {
        let (public_id, system_id) = (request.public_id(), request.system_id());
        let get = |key| self.entries.get(&key);
        let entry = if request.kind() == RequestKind::Declaration {
            get(Key::Declaration(public_id.map(Into::into))).or_else(|| get(Key::Declaration(None)))
        } else {
            let applies = |entry: &&Entry| entry.overrides || system_id.is_none() || is_last_resort;
            let found = [
                system_id.and_then(|id| get(Key::System(id.into()))),
                public_id.and_then(|id| get(Key::Public(id.into()))).filter(applies),
            ];
            let by_name = || get(Key::named(request.kind(), request.name())).filter(applies);
            found.into_iter().flatten().min_by_key(|entry| entry.rank).or_else(by_name)
        };
        entry.map(|entry| &*entry.file)
    }
}

impl Key {
    fn named(kind: RequestKind, name: &str) -> Key {
        let is_entity = matches!(kind, RequestKind::General | RequestKind::Parameter);
        Key::Name(kind, if is_entity { name.into() } else { name.to_ascii_uppercase() })
    }
}

/// Splits a catalog or an SGML declaration into words and literals, and skips its comments.
pub(super) struct Words<'a>(pub &'a str);

impl<'a> Words<'a> {
    /// Whether the last word read was quoted. `whole` is the text before any word was read.
    pub fn is_after_literal(&self, whole: &str) -> bool {
        whole[..whole.len() - self.0.len()].ends_with(['"', '\''])
    }

    pub fn next(&mut self) -> Result<Option<&'a str>> {
        loop {
            let text = self.0.trim_start();
            let Some(mark) = ["--", "\"", "'"].into_iter().find(|mark| text.starts_with(mark))
            else {
                let ends_word = |each: char| each.is_whitespace() || matches!(each, '"' | '\'');
                let word;
                (word, self.0) = text.split_at(text.find(ends_word).unwrap_or(text.len()));
                return Ok(Some(word).filter(|word| !word.is_empty()));
            };
            let unclosed = Malformed::UnclosedWord(mark);
            let inside;
            (inside, self.0) = text[mark.len()..].split_once(mark).ok_or(unclosed)?;
            if mark != "--" {
                return Ok(Some(inside));
            }
        }
    }
}
