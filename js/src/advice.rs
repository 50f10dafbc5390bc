//! The options that get past an error or a doubt. The library names the cause, and no option.

use pleach::__private::{OpenError, advise, binding};
use pleach::files::{Doubt, FileType};
use pleach::records::{FieldDoubt, Unfinished};
use pleach::{Error, ErrorKind};

/// The error, with what the caller can do about it.
pub fn on_error(error: Error) -> Error {
    let advice = match (error.typed(), binding::undeclared_prefix(&error)) {
        (Some(OpenError::TableAsExtension(name)), _) => format!("; use dtd: {name:?}"),
        (Some(OpenError::ExtensionAsTable(name)), _) => format!("; use extend: [{name:?}]"),
        (_, Some(prefix)) => format!("; bind it with namespaces: {{ {prefix:?}: URI }}"),
        _ if error.kind() == ErrorKind::Risk => "; forcedBytes() goes ahead".into(),
        _ => return error,
    };
    advise(error, &advice)
}

/// A doubt about a document, and the option that settles it.
pub fn on_doubt(doubt: Doubt) -> String {
    let advice = match &doubt {
        Doubt::UnmarkedUtf16(label) => &format!("try encoding: {label:?}"),
        Doubt::ContradictedEncoding(_) => r#"try encoding: "utf-8""#,
        Doubt::MalformedBytes(_) => "if it is in another encoding, give that as `encoding`",
        Doubt::GuessedEncoding(_) => "give the right one as `encoding`",
        Doubt::OtherType(FileType::Ofx) => r#"try dtd: "ofx""#,
        Doubt::OtherType(_) => r#"try syntax: "xml""#,
        Doubt::SwallowedMarkup { .. } => r#"if this is XHTML, try syntax: "xml", extend: "xhtml""#,
        Doubt::DroppedTableParts => "try fragment: true",
        _ => return doubt.to_string(),
    };
    format!("{doubt}; {advice}")
}

/// A doubt about a field, and the option that settles it.
pub fn on_field(doubt: &FieldDoubt) -> String {
    let advice = if doubt.cause() == Unfinished::NoBase { "; parse it with `url`" } else { "" };
    format!("{doubt}{advice}")
}
