//! Decides a document's quirks mode from its DOCTYPE (HTML §13.2.6.4.1).

use super::{List, Str};

/// How closely a browser follows the standards, by a document's DOCTYPE.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum QuirksMode {
    /// The browser follows the standards. XML and SGML documents and fragments are in this mode.
    #[default]
    NoQuirks,
    /// Only the heights of lines differ from the standards. The tree is the same.
    LimitedQuirks,
    /// The browser acts as those of the 1990s did. A `table` does not close a `p`.
    Quirks,
}

/// The DOCTYPE identifiers that put a browser into one of its quirks modes.
#[doc(hidden)]
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Quirks {
    pub public_ids: List<Str>,
    pub public_prefixes: List<Str>,
    pub system_ids: List<Str>,
    /// These public prefixes mean quirks without a system identifier, and limited quirks with one.
    pub transitional_prefixes: List<Str>,
    pub limited_prefixes: List<Str>,
}

impl Quirks {
    /// The mode for a DOCTYPE's identifiers. The caller passes a missing one as empty.
    pub(crate) fn mode(&self, public: &str, system: &str) -> QuirksMode {
        let is_among =
            |id: &str, list: &[Str]| list.iter().any(|each| each.eq_ignore_ascii_case(id));
        let public_starts = |list: &[Str]| {
            list.iter().any(|prefix| {
                public.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix))
            })
        };
        let is_transitional = public_starts(&self.transitional_prefixes);
        if is_among(public, &self.public_ids)
            || is_among(system, &self.system_ids)
            || public_starts(&self.public_prefixes)
            || (is_transitional && system.is_empty())
        {
            QuirksMode::Quirks
        } else if is_transitional || public_starts(&self.limited_prefixes) {
            QuirksMode::LimitedQuirks
        } else {
            QuirksMode::NoQuirks
        }
    }
}
