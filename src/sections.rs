//! Joins each job to its own section of a table file, so that `dtd` needs to know no job.

use crate::base::error::Result;
use crate::dtd::Dtd;

/// The top-level keys that belong to jobs. They load and are exported whichever features are on.
pub(crate) const NAMES: &[&str] = &["language", "check", "clean", "data", "wiki_template"];

/// Has the job read its section as soon as a file adds to it, so that a mistake is refused at once.
#[allow(unused_variables, clippy::match_single_binding, reason = "each job is a feature")]
pub(crate) fn verify(name: &str, dtd: &Dtd) -> Result<()> {
    match name {
        #[cfg(library)]
        "language" => crate::check::language::verify_section(dtd),
        #[cfg(all(library, feature = "conformance"))]
        "check" => crate::check::verify_section(dtd),
        #[cfg(all(library, feature = "clean"))]
        "clean" => crate::jobs::clean::verify_section(dtd),
        #[cfg(all(library, feature = "data"))]
        "data" => crate::jobs::data::verify_section(dtd),
        #[cfg(all(library, feature = "wikitext"))]
        "wiki_template" => crate::layers::wikitext::verify_section(dtd),
        _ => Ok(()),
    }
}
