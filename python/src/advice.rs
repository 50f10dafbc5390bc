//! The keywords that get past an error or a doubt. The library names the cause, and no keyword.

use pleach::__private::{OpenError, PartError, Unresolved, advise};
use pleach::Error;
use pleach::files::{Doubt, FileType};

/// The error, with what the caller can do about it.
pub fn on_error(error: Error) -> Error {
    let advice = match (error.typed(), error.typed()) {
        (Some(OpenError::TableAsExtension(name)), _) => format!("; use dtd='{name}'"),
        (Some(OpenError::ExtensionAsTable(name)), _) => format!("; use extend=['{name}']"),
        (Some(OpenError::FileTooLarge(_) | OpenError::FileOutgrowsMemory), _) => {
            "; pleach.iterparse reads a file of any size".into()
        }
        (Some(OpenError::NoDocuments), _) => "; choose its files with `glob`".into(),
        (_, Some(PartError::NoKey { .. })) => "; name the page's key with `html_key`".into(),
        _ if error.kind() == pleach::ErrorKind::Risk => "; forced_bytes() goes ahead".into(),
        _ => return error,
    };
    advise(error, &advice)
}

/// The reason why a DTD was not read, with the keywords that admit it.
pub fn on_unread_file(error: Error) -> Error {
    let advice = match error.typed() {
        Some(Unresolved::NotAllowed(_)) => ": add its folder to `allow_dirs`",
        Some(Unresolved::Url(_) | Unresolved::NotListed(_)) => ": give `catalogs` or `dtd`",
        _ => "",
    };
    advise(error, advice)
}

/// A doubt, and the keyword that settles it.
pub fn on_doubt(doubt: Doubt) -> String {
    let advice = match &doubt {
        Doubt::UnmarkedUtf16(label) => &format!("try encoding='{label}'"),
        Doubt::ContradictedEncoding(_) => "try encoding='utf-8'",
        Doubt::MalformedBytes(_) => "if it is in another encoding, give that as `encoding`",
        Doubt::GuessedEncoding(_) => "give the right one as `encoding`",
        Doubt::OtherType(FileType::Ofx) => "try dtd='ofx'",
        Doubt::OtherType(_) => "try syntax='xml'",
        Doubt::SwallowedMarkup { .. } => "if this is XHTML, try syntax='xml', extend='xhtml'",
        Doubt::DroppedTableParts => "try fragment=True",
        _ => return doubt.to_string(),
    };
    format!("{doubt}; {advice}")
}
