//! The flags that get past an error or a doubt. The library names the cause, and no flag.

use pleach::__private::{OpenError, PartError, Unresolved, advise};
use pleach::files::{Doubt, FileType};
use pleach::{Diagnostic, Error, ErrorKind, Syntax};

const OTHER_FILES: &str = "name other files, or choose them with --glob";

/// What to print after an error's message.
pub fn on_error(error: &Error) -> String {
    let of_kind = match error.kind() {
        ErrorKind::Limit(limit) => format!(" (set by --max-{})", limit.name()),
        ErrorKind::Encoding => " (see --encoding)".into(),
        _ => String::new(),
    };
    of_kind + &on_cause(error).map(|advice| format!("; {advice}")).unwrap_or_default()
}

fn on_cause(error: &Error) -> Option<String> {
    if let Some(PartError::NoKey { .. }) = error.typed() {
        return Some("name the page's key with --html-key".into());
    }
    Some(match error.typed()? {
        OpenError::TableAsExtension(name) => format!("use --dtd {name}"),
        OpenError::ExtensionAsTable(name) => format!("use --extend {name}"),
        OpenError::OtherSyntax { .. } => "change --dtd or --syntax".into(),
        OpenError::FileTooLarge(_) | OpenError::FileOutgrowsMemory => {
            "`select --stream` reads a file of any size".into()
        }
        OpenError::NoDocuments => OTHER_FILES.into(),
        OpenError::OnlyIgnored => "--no-gitignore reads them".into(),
        OpenError::NoMatches => "check --glob".into(),
        _ => return None,
    })
}

/// The warning about the files that a folder did not give.
pub fn passed_over(count: u64) -> String {
    let files = if count == 1 { "file or link" } else { "files or links" };
    format!("passed over {count} {files} without the ending of a document; {OTHER_FILES}")
}

/// The reason why a DTD was not read, with the flags that admit it.
pub fn on_unread_file(error: Error) -> Error {
    let advice = match (error.typed(), error.typed()) {
        (Some(Unresolved::NotAllowed(id)), _) => {
            let message = format!("`{id}` is in no directory that --allow-dir admits");
            return Error::new(error.kind(), message);
        }
        (Some(Unresolved::Url(_)), _) => ": name a copy with --catalog or --dtd",
        (Some(Unresolved::NotListed(_)), _) => ": name one with --catalog, or use --dtd",
        (_, Some(OpenError::OnlyInSystemCatalog)) => ": add --system-catalog",
        _ => "",
    };
    advise(error, advice)
}

/// What to print after a diagnostic's message, in a document of this syntax.
pub fn on_diagnostic(diagnostic: &Diagnostic, syntax: Syntax) -> &'static str {
    match (diagnostic.code().name(), syntax) {
        ("missing-doctype", Syntax::Sgml) => ": use --dtd",
        ("unread-entity", _) => ": give the rest with --allow-dir, --catalog or --dtd",
        _ => "",
    }
}

/// A doubt, and the flag that settles it.
pub fn on_doubt(doubt: &Doubt) -> String {
    let advice = match doubt {
        Doubt::UnmarkedUtf16(label) => &format!("try --encoding {label}"),
        Doubt::ContradictedEncoding(_) => "try --encoding utf-8",
        Doubt::MalformedBytes(_) => "if it is in another encoding, name that with --encoding",
        Doubt::GuessedEncoding(_) => "name the right one with --encoding",
        Doubt::OtherType(FileType::Ofx) => "try --dtd ofx",
        Doubt::OtherType(_) => "try --syntax xml",
        Doubt::SwallowedMarkup { .. } => {
            "if this is XHTML, give it the ending .xhtml or try --syntax xml --extend xhtml"
        }
        Doubt::DroppedTableParts => "try --fragment",
        _ => return doubt.to_string(),
    };
    format!("{doubt}; {advice}")
}
