//! The table: one row for each element, with entities and the other facts of a vocabulary.
//!
//! `build.rs` includes this module, so that the built-in tables pass through the same reader as a
//! user's. It sets `cfg(library)`, which marks what exists only once the script has run.

/// Declares an enum whose variants a table file names by a keyword.
macro_rules! keywords {
    ($(#[$meta:meta])* pub enum $name:ident {
        $($(#[$doc:meta])* $variant:ident = $word:literal,)*
    }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $name { $($(#[$doc])* $variant,)* }

        impl $name {
            #[allow(dead_code, reason = "some are read only from table files")]
            pub(crate) const KEYWORDS: &[(&str, $name)] = &[$(($word, $name::$variant)),*];

            /// The keyword that names this in a table file.
            pub fn name(self) -> &'static str {
                match self { $($name::$variant => $word,)* }
            }
        }
    };
}

pub(crate) mod attribute;
#[cfg(library)]
mod builtin;
pub(crate) mod code;
pub(crate) mod concrete;
pub(crate) mod display;
pub(crate) mod element;
pub(crate) mod entity;
pub(crate) mod extend;
#[cfg(any(feature = "toml", not(library)))]
pub(crate) mod file;
pub(crate) mod index;
mod indexing;
mod kind;
pub(crate) mod matcher;
pub(crate) mod model;
mod options;
mod patterns;
pub(crate) mod quirks;
pub(crate) mod row;
pub(crate) mod rule;
pub(crate) mod section;
pub(crate) mod table;

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

pub use attribute::AttributeType;
pub use element::ElementType;
pub use kind::Kind;
pub use row::Row;
use table::Table;

use crate::base::error::{Error, choose};

/// A string that is borrowed in a compiled table, and owned in one made at run time.
pub(crate) type Str = Cow<'static, str>;
pub(crate) type List<T> = Cow<'static, [T]>;

keywords! {
    /// The rules by which tokens become a tree.
    #[non_exhaustive]
    pub enum Syntax {
        /// The HTML standard's tree construction.
        Html = "html",
        /// XML 1.0, which must be well formed.
        Xml = "xml",
        /// SGML, where content models say which tags were left out.
        Sgml = "sgml",
    }
}

/// `html`, `xml` or `sgml`, in any letter case.
impl FromStr for Syntax {
    type Err = Error;

    fn from_str(name: &str) -> Result<Syntax, Error> {
        choose("syntax", name, Syntax::KEYWORDS.iter().copied())
    }
}

/// A table of elements and entities. It is cheap to clone and can be shared between threads.
///
/// ```
/// use pleach::{Dtd, Row};
///
/// let dtd = Dtd::html().extend(Row::new("icon").content("empty"))?;
/// assert_eq!(dtd.element("icon").unwrap().content(), "empty");
/// assert!(Dtd::html().element("icon").is_none());
/// # Ok::<(), pleach::Error>(())
/// ```
#[derive(Clone)]
pub struct Dtd(Storage);

#[derive(Clone)]
enum Storage {
    Compiled(&'static Table),
    Shared(Arc<Table>),
}

#[doc(hidden)]
pub const fn compiled(table: &'static Table) -> Dtd {
    Dtd(Storage::Compiled(table))
}

impl Dtd {
    /// A table with no rows. For XML and SGML, a document's own DTD fills it.
    pub fn new(syntax: Syntax) -> Dtd {
        Dtd::from_table(Table::new(syntax))
    }

    pub(crate) fn from_table(table: Table) -> Dtd {
        Dtd(Storage::Shared(Arc::new(table)))
    }

    #[inline]
    pub(crate) fn table(&self) -> &Table {
        match &self.0 {
            Storage::Compiled(table) => table,
            Storage::Shared(table) => table,
        }
    }

    /// The rules that documents of this table are parsed by.
    pub fn syntax(&self) -> Syntax {
        self.table().syntax
    }

    /// The row for this name: its own, or else that of a pattern that matches it. Letter case
    /// matters only in XML. SVG and MathML elements are named as in `"svg path"`.
    pub fn element(&self, name: &str) -> Option<ElementType<'_>> {
        let table = self.table();
        let id = table.find(name).or_else(|| table.find_pattern(name))?;
        Some(ElementType(table.row(id)))
    }

    /// Every row, in the order of declaration.
    pub fn elements(&self) -> impl Iterator<Item = ElementType<'_>> {
        self.table().rows.iter().map(ElementType)
    }

    /// What a job has worked out from this table, such as its compiled section. It starts as
    /// `T::default()`, and is shared by every clone.
    pub(crate) fn memo<T: Default + Send + Sync + 'static>(&self) -> &T {
        self.table().memo.get()
    }

    /// The text that `&name;` stands for. An external entity has none.
    pub fn entity(&self, name: &str) -> Option<&str> {
        Some(&self.table().entities.get(name).filter(|entity| entity.external.is_none())?.text)
    }
}

impl fmt::Debug for Dtd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Dtd")
            .field("syntax", &self.syntax())
            .field("rows", &self.table().rows.len())
            .finish_non_exhaustive()
    }
}
