//! What generated tables, the command and the other languages' packages need, and no user does. It
//! makes no promise, and may change in any release.

#![allow(missing_docs, reason = "each item is described where it is defined")]

pub use std::borrow::Cow::Borrowed;

pub use phf;

pub use crate::base::error::{Cause, advise};
pub use crate::base::memo::Memo;
pub use crate::declarations::Unresolved;
pub use crate::dtd::attribute::{AttributeData, Presence, ValueType};
pub use crate::dtd::code::{CodeData, Pair};
pub use crate::dtd::display::Display;
pub use crate::dtd::element::RowData;
pub use crate::dtd::entity::{Entity, EntityKind};
#[cfg(feature = "toml")]
pub use crate::dtd::file::read_text;
#[cfg(feature = "toml")]
pub use crate::dtd::file::value::Entry;
pub use crate::dtd::model::{Content, Declared, Occurs, Particle, Term};
pub use crate::dtd::quirks::Quirks;
pub use crate::dtd::rule::{Facts, Rule};
pub use crate::dtd::section::Section;
pub use crate::dtd::table::{LazyIndex, Lookup, Namespace, Table};
pub use crate::dtd::{Kind, Syntax, compiled};
#[cfg(feature = "cli")]
pub use crate::jobs::assist;
#[cfg(all(feature = "edit", feature = "article"))]
pub use crate::jobs::binding;
#[cfg(feature = "cli")]
pub use crate::jobs::edit::rules::{INSIDE, ON_TAG};
#[cfg(feature = "cli")]
pub use crate::jobs::open::saved::{Carried, load, save};
#[cfg(feature = "files")]
pub use crate::jobs::open::{container::PartError, origin::UNNAMED_FILE, unread::LARGE_PAGE};
#[cfg(feature = "toml")]
pub use crate::jobs::open::{doubt::omissions, error::OpenError, options::with_advice};
#[cfg(feature = "select")]
pub use crate::jobs::records::cut::is_cut_short;
#[cfg(all(feature = "select", feature = "xpath"))]
pub use crate::jobs::records::parsel;
#[cfg(all(feature = "article", feature = "select"))]
pub use crate::layers::article::request::ArticleRequest;
#[cfg(feature = "xpath")]
pub use crate::query::xpath::eval::interruptible;

/// Each trait here lends a front some methods that are private to the crate.
pub mod methods {
    use std::borrow::Cow;
    use std::io::Read;
    use std::ops::Range;
    use std::path::Path;

    #[cfg(feature = "files")]
    use crate::files::{Contents, Opened, Picked, Picker, Unread};
    #[cfg(feature = "toml")]
    use crate::files::{Opener, Setup};
    #[cfg(feature = "select")]
    use crate::records::{Cleanup, Documents, Fields, Match, Query, Shortfall, Trees};
    use crate::{Document, Error, Node, Position, Span, Writer};

    macro_rules! lend {
        ($(
            $(#[$gate:meta])*
            $name:ident $([$($generics:tt)*])? for $type:ty {$(
                $(#[$own_gate:meta])*
                fn $method:ident $(<$($life:lifetime),*>)? ($this:ty $(, $argument:ident: $of:ty)*) -> $result:ty;
            )*}
        )*) => {$(
            $(#[$gate])*
            pub trait $name {$(
                $(#[$own_gate])*
                fn $method $(<$($life),*>)? (self: $this $(, $argument: $of)*) -> $result;
            )*}

            $(#[$gate])*
            impl $(<$($generics)*>)? $name for $type {$(
                $(#[$own_gate])*
                fn $method $(<$($life),*>)? (self: $this $(, $argument: $of)*) -> $result {
                    // The type's own method comes before the trait's.
                    Self::$method(self $(, $argument)*)
                }
            )*}
        )*};
    }

    lend! {
        DocumentMethods for Document {
            fn end_position(&Self, span: Span) -> Option<Position>;
        }
        SpanMethods for Span {
            fn offsets(Self) -> Range<usize>;
        }
        WriterMethods for Writer {
            #[cfg(feature = "json")]
            fn member(Self, name: &str, value: impl Into<serde_json::Value>) -> Writer;
            #[cfg(feature = "csv")]
            fn csv_field<'t>(&Self, text: &'t str) -> Cow<'t, str>;
        }

        #[cfg(feature = "toml")]
        OpenerMethods for Opener<'_> {
            fn verify(&Self, path: &Path) -> Result<(), Error>;
            fn encoding_for(&Self, path: &Path) -> Option<String>;
        }
        #[cfg(feature = "toml")]
        SetupMethods for Setup {
            fn could_recover(&Self, error: &Error) -> bool;
            fn file(&Self) -> Option<&str>;
        }
        #[cfg(feature = "files")]
        PickerMethods for Picker {
            fn pick_where(&Self, folder: impl AsRef<Path>, has_ending: impl Fn(&Path) -> bool) -> Picked;
        }
        #[cfg(feature = "files")]
        ContentsMethods for Contents {
            fn inflate_on(&Self, threads: usize) -> ();
            fn lack(&Self) -> Option<String>;
        }
        #[cfg(feature = "files")]
        UnreadMethods for Unread {
            fn bytes_held(&Self) -> u64;
        }
        #[cfg(feature = "files")]
        OpenedMethods for Opened {
            fn check_room(&Self) -> Result<(), Error>;
            fn is_unpacked(&Self) -> bool;
        }

        #[cfg(feature = "select")]
        QueryMethods for Query {
            fn check_streamable(&Self, cleanup: &Cleanup) -> Result<(), Error>;
            fn first_of<'m, 'a>(&Self, matches: impl Iterator<Item = &'m Match<'a>>) -> Option<&'m Match<'a>>;
            fn in_other_case(&Self, document: &Document) -> Option<String>;
            #[cfg(feature = "xpath")]
            fn in_other_namespace<'a>(&Self, document: &'a Document) -> Option<Node<'a>>;
        }
        #[cfg(feature = "select")]
        FieldsMethods for Fields {
            fn in_other_case(&Self, name: &str, element: Node<'_>) -> Option<String>;
            #[cfg(feature = "url")]
            fn reads_urls(&Self) -> bool;
            fn shortfall<'a>(&Self, name: &str, query: &Query, matches: &[Match<'a>]) -> Option<Shortfall>;
        }
        #[cfg(feature = "select")]
        ShortfallMethods for Shortfall {
            fn is_telling(&Self) -> bool;
        }
        #[cfg(feature = "select")]
        DocumentsMethods[R: Read] for Documents<R> {
            fn reuse(&mut Self, document: Document) -> ();
        }
        #[cfg(feature = "select")]
        TreesMethods[R: Read] for Trees<R> {
            fn first_only(Self, is_enough: bool) -> Self;
            fn in_other_case(&Self) -> Option<String>;
            fn tags_only(Self, is_enough: bool) -> Self;
        }
    }
}
