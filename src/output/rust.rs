//! Writes a table as Rust, for a build script.

use std::borrow::Cow;
use std::sync::Arc;

use crate::base::memo::Memo;
use crate::dtd::attribute::{AttributeData, Presence, ValueType};
use crate::dtd::code::{CodeData, Pair};
use crate::dtd::display::Display;
use crate::dtd::element::RowData;
use crate::dtd::entity::{Entity, EntityKind};
use crate::dtd::model::{Content, Declared, Occurs, Particle, Term};
use crate::dtd::quirks::Quirks;
use crate::dtd::rule::{Facts, Rule};
use crate::dtd::section::Section;
use crate::dtd::table::{LazyIndex, Lookup, Namespace, Table};
use crate::dtd::{Dtd, Kind, Syntax};

impl Dtd {
    /// The table as a constant Rust expression of type `Dtd`, with perfect hash tables.
    ///
    /// A build script writes it to `OUT_DIR`, and the crate includes it as a `static`. The text
    /// is meant for the release of pleach that wrote it, so do not commit it.
    pub fn to_rust(&self) -> String {
        let table = self.table().to_rust();
        format!(
            "{{\nuse ::pleach::__private::*;\nstatic TABLE: Table = {table};\ncompiled(&TABLE)\n}}\n"
        )
    }
}

trait ToRust {
    fn to_rust(&self) -> String;
}

/// Values whose `Debug` form is their Rust form.
macro_rules! literals {
    ($($type:ty),*) => {$(
        impl ToRust for $type {
            fn to_rust(&self) -> String {
                format!("{self:?}")
            }
        }
    )*};
}

/// Enums whose `Debug` form lacks only the type's name.
macro_rules! variants {
    ($($name:ident $(<$lifetime:lifetime>)?),*) => {$(
        impl ToRust for $name $(<$lifetime>)? {
            fn to_rust(&self) -> String {
                format!("{}::{self:?}", stringify!($name))
            }
        }
    )*};
}

/// Structs, field by field. A field that is not listed fails to compile.
macro_rules! structs {
    ($($name:ident { $($field:ident),* })*) => {$(
        impl ToRust for $name {
            fn to_rust(&self) -> String {
                let $name { $($field),* } = self;
                let fields = [$(format!("{}: {}", stringify!($field), $field.to_rust())),*];
                format!("{} {{ {} }}", stringify!($name), fields.join(", "))
            }
        }
    )*};
}

literals!(bool, u8, u32, Facts);
variants!(Syntax, Kind<'_>, Display, Rule, Occurs, ValueType, Presence, EntityKind);
structs! {
    Table {
        syntax, rows, row_ids, patterns, entities, global_attributes, namespaces, quirks,
        preserve_case, cdata_sections, trims_text, is_complete, root, declarations, index,
        case_sensitive, self_closing, code, sections, memo
    }
    CodeData {
        name, open, close, before, strings, comments, brackets, blocks, raw_blocks, in_text,
        in_tags, in_values, in_raw_text, in_comments, at_start, open_ended, escapes, spellings,
        value_spellings, heredoc, off_with, raw_with, component, directive, javascript,
        single_line, shorthand, in_quotes
    }
    Pair { open, close }
    Section { name, text }
    RowData {
        name, content, attributes, parents, kind, custom_kind, htext, level, groups, self_closing,
        omit_start, omit_end, like, rule, facts, target, breaks_out_with, urls, is_placeholder,
        display
    }
    Content { declared, exclusions, inclusions }
    Particle { term, occurs, size }
    AttributeData { name, value_type, values, default, presence, constraint }
    Entity { text, is_legacy, kind, external, is_from_outside }
    Namespace { name, uri, spellings, attributes }
    Quirks { public_ids, public_prefixes, system_ids, transitional_prefixes, limited_prefixes }
}

impl ToRust for Cow<'static, str> {
    fn to_rust(&self) -> String {
        format!("Borrowed(\"{}\")", self.escape_default())
    }
}

impl<T: ToRust + Clone> ToRust for Cow<'static, [T]> {
    fn to_rust(&self) -> String {
        let items: Vec<String> = self.iter().map(T::to_rust).collect();
        format!("Borrowed(&[{}])", items.join(",\n"))
    }
}

impl<T: ToRust> ToRust for Option<T> {
    fn to_rust(&self) -> String {
        self.as_ref().map_or("None".into(), |value| format!("Some({})", value.to_rust()))
    }
}

/// What only a DTD declares, such as parameter entities and the places of files, is left out.
impl<T> ToRust for Option<Arc<T>> {
    fn to_rust(&self) -> String {
        "None".into()
    }
}

impl<V: ToRust> ToRust for Lookup<V> {
    fn to_rust(&self) -> String {
        let mut map = phf_codegen::Map::new();
        map.phf_path("phf");
        for (key, value) in self.iter() {
            map.entry(key, value.to_rust());
        }
        format!("Lookup::compiled(&{})", map.build())
    }
}

impl ToRust for LazyIndex {
    fn to_rust(&self) -> String {
        "LazyIndex::new()".into()
    }
}

impl ToRust for Memo {
    fn to_rust(&self) -> String {
        "Memo::new()".into()
    }
}

impl ToRust for Declared {
    fn to_rust(&self) -> String {
        match self {
            Declared::Model(particles) => format!("Declared::Model({})", particles.to_rust()),
            keyword => format!("Declared::{keyword:?}"),
        }
    }
}

impl ToRust for Term {
    fn to_rust(&self) -> String {
        match self {
            Term::Element(name) => format!("Term::Element({})", name.to_rust()),
            Term::Group(name) => format!("Term::Group({})", name.to_rust()),
            plain => format!("Term::{plain:?}"),
        }
    }
}
