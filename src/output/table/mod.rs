//! Writes a table as a table file.

mod attributes;
mod code;
mod declarations;
mod entities;
mod sections;

use std::collections::HashSet;

use indexmap::IndexSet;

use crate::dtd::Dtd;
use crate::dtd::display::Display;
use crate::dtd::element::RowData;
use crate::dtd::file::FORMAT;
use crate::dtd::file::writer::{heading, list, section, text, texts, unless};
use crate::dtd::model::Term;
use crate::dtd::quirks::Quirks;
use crate::dtd::rule::{Facts, Rule};
use crate::dtd::table::Table;

impl Dtd {
    /// The whole table as the text of a table file, which [`Dtd::from_toml`] reads back.
    ///
    /// Of a table that was read from a DTD, only the parameter entities are left out.
    ///
    /// ```
    /// use pleach::{Dtd, Row, Syntax};
    ///
    /// let dtd = Dtd::html().extend(Row::new("x-cell").like("td"))?;
    /// let again = Dtd::from_toml(&dtd.to_toml(), Syntax::Html)?;
    /// assert!(again.elements().eq(dtd.elements()));
    /// # Ok::<(), pleach::Error>(())
    /// ```
    pub fn to_toml(&self) -> String {
        let table = self.table();
        let mut file = top(table);
        file.extend(table.code.iter().map(code::write));
        file.extend(table.rows.iter().map(row));
        for namespace in table.namespaces.iter() {
            let fields = vec![
                ("uri", Some(text(&namespace.uri))),
                ("spellings", texts(namespace.spellings.iter())),
                ("attributes", texts(namespace.attributes.iter())),
            ];
            file += &section(&["namespace", &namespace.name], fields);
        }
        file += &quirks(&table.quirks);
        file += &sections::write(table);
        if let Some(declared) = &table.declarations {
            file += &heading(&["declarations"]);
            file += &declarations::write(declared, table);
        }
        let all = entities::sorted(table).into_iter();
        file + &section(
            &["entity"],
            all.map(|(name, it)| (name, Some(entities::write(it)))).collect(),
        )
    }
}

fn top(table: &Table) -> String {
    let global = &table.global_attributes;
    let legacy = entities::sorted(table).into_iter().filter(|(_, entity)| entity.is_legacy);
    let fields = vec![
        ("format", Some(FORMAT.to_string())),
        ("syntax", Some(text(table.syntax.name()))),
        ("root", table.root.as_ref().map(text)),
        ("complete", unless(table.is_complete, false)),
        ("preserve_case", unless(table.preserve_case, false)),
        ("case_sensitive", unless(table.case_sensitive, false)),
        ("self_closing", unless(table.self_closing, false)),
        ("cdata_sections", unless(table.cdata_sections, false)),
        ("trim_text", unless(table.trims_text, false)),
        ("undeclared", texts(undeclared(table))),
        ("global_attributes", (!global.is_empty()).then(|| attributes::write(global))),
        ("legacy_entities", texts(legacy.map(|(name, _)| name))),
    ];
    section(&[], fields)
}

/// The elements and groups that the table refers to, but does not declare.
fn undeclared(table: &Table) -> IndexSet<String> {
    let groups = table.rows.iter().flat_map(|row| row.groups.iter());
    let groups: HashSet<String> = groups.map(|group| group.to_ascii_lowercase()).collect();
    let lacks = |name: &str| table.find(name).or_else(|| table.find_pattern(name)).is_none();
    let mut names = IndexSet::new();
    for row in table.rows.iter() {
        names.extend(row.is_placeholder.then(|| row.name.to_string()));
        names.extend(row.parents.iter().filter(|name| lacks(name)).map(|name| name.to_string()));
        let missing = row.content.terms().filter(|term| match term {
            Term::Element(name) => lacks(name),
            Term::Group(name) => !groups.contains(&name.to_ascii_lowercase()),
            _ => false,
        });
        names.extend(missing.map(Term::to_string));
    }
    names
}

fn row(row: &RowData) -> String {
    let is_added = row.rule == Rule::Added;
    let facts = Facts::KEYWORDS.iter().filter(|(_, fact)| row.facts.has(*fact));
    let fields = vec![
        ("content", (!row.is_placeholder).then(|| text(row.content.to_string()))),
        ("attributes", row.attributes.as_deref().map(attributes::write)),
        ("parents", Some(list(row.parents.iter().map(text)))),
        ("kind", Some(text(row.kind().to_string()))),
        ("htext", Some(row.htext.to_string())),
        ("display", (row.display != Display::Normal).then(|| text(row.display.name()))),
        ("level", unless(row.level, 0)),
        ("urls", texts(row.urls.iter())),
        ("groups", texts(row.groups.iter())),
        ("self_closing", unless(row.self_closing, is_added)),
        ("omit_start", unless(row.omit_start, false)),
        ("omit_end", unless(row.omit_end, false)),
        // Writing `like` would copy the other row again, with any changes made to it since.
        ("counts_as", row.like.as_ref().map(text)),
        ("rule", (!is_added).then(|| text(row.rule.name()))),
        ("facts", texts(facts.map(|(word, _)| word))),
        ("target", row.target.as_ref().map(text)),
        ("breaks_out_with", texts(row.breaks_out_with.iter())),
    ];
    section(&["element", &row.name], fields)
}

fn quirks(quirks: &Quirks) -> String {
    let fields = vec![
        ("public_ids", texts(quirks.public_ids.iter())),
        ("public_prefixes", texts(quirks.public_prefixes.iter())),
        ("system_ids", texts(quirks.system_ids.iter())),
        ("transitional_prefixes", texts(quirks.transitional_prefixes.iter())),
        ("limited_prefixes", texts(quirks.limited_prefixes.iter())),
    ];
    section(&["quirks"], fields)
}
