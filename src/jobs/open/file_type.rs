//! The sorts of document that each have a table.

use std::sync::LazyLock;

use crate::dtd::{Dtd, Syntax};

/// What a file holds, and so which table reads it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FileType {
    /// HTML, as a browser reads it.
    #[default]
    Html,
    /// XHTML. The HTML parser reads it, but `/>` ends every element and CDATA sections are text.
    Xhtml,
    /// XML of any vocabulary.
    Xml,
    /// SGML, by the DTD that its DOCTYPE names.
    Sgml,
    /// A bank's statement in Open Financial Exchange 1 or 2.
    Ofx,
}

impl FileType {
    /// The rules that it is parsed by.
    pub fn syntax(self) -> Syntax {
        match self {
            FileType::Html | FileType::Xhtml => Syntax::Html,
            FileType::Xml => Syntax::Xml,
            FileType::Sgml | FileType::Ofx => Syntax::Sgml,
        }
    }

    /// Its table.
    pub fn dtd(self) -> Dtd {
        match self {
            FileType::Html => Dtd::html(),
            FileType::Xhtml => XHTML.clone(),
            FileType::Xml => Dtd::xml(),
            FileType::Sgml => Dtd::new(Syntax::Sgml),
            FileType::Ofx => Dtd::builtin("ofx").unwrap_or_else(|_| Dtd::new(Syntax::Sgml)),
        }
    }
}

/// The most general type that has this syntax.
impl From<Syntax> for FileType {
    fn from(syntax: Syntax) -> FileType {
        match syntax {
            Syntax::Html => FileType::Html,
            Syntax::Xml => FileType::Xml,
            Syntax::Sgml => FileType::Sgml,
        }
    }
}

static XHTML: LazyLock<Dtd> = LazyLock::new(|| {
    let mut table = Dtd::html().table().clone();
    (table.self_closing, table.cdata_sections) = (true, true);
    Dtd::from_table(table)
});
