//! The store holds all that tokens and nodes point into. A tree keeps it, and a stream empties it.
//!
//! Each part has a file: [`sources`] for what was read, [`text`] for decoded text, [`attributes`],
//! [`names`], [`code`] for template code, and [`log`] for diagnostics.

mod attributes;
pub(crate) mod code;
mod log;
pub(crate) mod names;
pub(crate) mod reading;
pub(crate) mod sink;
pub(crate) mod sources;
mod spellings;
mod text;
pub(crate) mod token;
pub(crate) mod view;

use self::code::Marks;
use self::log::Log;
use self::names::Names;
use self::sources::{Source, Sources};
use self::token::RawAttribute;
use crate::base::error::{Error, Result};
use crate::base::limits::{Limit, Limits};
use crate::dtd::Dtd;

#[derive(Clone)]
pub(crate) struct Store {
    sources: Sources,
    /// Text that differs from its source. Its addresses start where the source's end.
    decoded: String,
    attributes: Vec<RawAttribute>,
    names: Names,
    /// Where template code stands. It is `None` for a document without any.
    marks: Option<Box<Marks>>,
    log: Log,
    limits: Limits,
}

impl Store {
    pub fn new(source: Source, dtd: Dtd, limits: Limits, wants_diagnostics: bool) -> Store {
        Store {
            sources: Sources::new(source),
            decoded: String::new(),
            attributes: Vec::new(),
            names: Names::new(dtd),
            marks: None,
            log: Log::new(wants_diagnostics, limits.get(Limit::Diagnostics)),
            limits,
        }
    }

    #[inline]
    pub fn names(&self) -> &Names {
        &self.names
    }

    #[inline]
    pub fn names_mut(&mut self) -> &mut Names {
        &mut self.names
    }

    /// Replaces the table. All name ids change, so none may be in use yet.
    pub fn change_table(&mut self, dtd: Dtd) {
        self.names = Names::new(dtd);
    }

    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    /// Takes the diagnostics of another parse of the same source, and whether they were asked for.
    pub fn take_log(&mut self, from: Store) {
        self.log = from.log;
    }

    /// Drops the text and the attributes of the tokens so far, and keeps their memory.
    pub fn forget_tokens(&mut self) {
        self.decoded.clear();
        self.attributes.clear();
        self.marks = None;
        self.log.forget_explanations();
    }

    /// Fails if the store has outgrown its addresses or its diagnostics, and so lost something.
    pub fn check_limits(&self) -> Result<()> {
        self.log.check_limit()?;
        let most = Limits::default().get(Limit::Size);
        if self.next_address().max(self.attributes.len()) as u64 > most {
            return Err(Error::limit(Limit::Size, most));
        }
        Ok(())
    }
}

/// How much to grow a buffer by. Doubling, as `Vec` does, would leave waste in every document.
fn growth(length: usize) -> usize {
    length / 4 + 16
}
