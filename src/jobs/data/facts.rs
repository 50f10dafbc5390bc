//! The `[data]` section of a table file, on top of the built-in one in `dtd/data/web.toml`.

use std::borrow::Cow;
use std::sync::OnceLock;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::error::Result;
use crate::dtd::Dtd;
use crate::dtd::file::value::{self, Entry};
use crate::tree::Node;

const BUILT_IN: &str = include_str!("../../../dtd/data/web.toml");

/// The attribute in which an element keeps its value.
pub(super) struct Holder {
    pub attribute: String,
    pub is_url: bool,
}

#[derive(Default)]
pub(super) struct Vocabulary {
    /// By the element's name, in lower case.
    holders: FxHashMap<String, Holder>,
    pub urls: FxHashSet<String>,
    pub references: FxHashSet<String>,
    opengraph: FxHashSet<String>,
}

impl Vocabulary {
    /// No section can be wrong here, because each was verified when its file was loaded.
    pub fn of(table: &Dtd) -> &Vocabulary {
        let kept = table.memo::<OnceLock<Vocabulary>>();
        kept.get_or_init(|| Vocabulary::read(table).unwrap_or_default())
    }

    pub fn read(table: &Dtd) -> Result<Vocabulary> {
        let (mut vocabulary, file) = (Vocabulary::default(), value::parse(BUILT_IN)?);
        Entry::root(BUILT_IN, &file).entries()?.try_for_each(|section| vocabulary.add(section))?;
        let mut own = Vocabulary::default();
        table.read_section("data", |section| own.add(section))?;
        vocabulary.holders.extend(own.holders);
        vocabulary.urls.extend(own.urls);
        vocabulary.references.extend(own.references);
        vocabulary.opengraph.extend(own.opengraph);
        Ok(vocabulary)
    }

    /// A list replaces that of an earlier file, as it does when the table is exported.
    fn add(&mut self, section: Entry<'_>) -> Result<()> {
        for field in section.fields(&["url", "value", "urls", "references", "opengraph"])? {
            let names = match field.key {
                "urls" => &mut self.urls,
                "references" => &mut self.references,
                "opengraph" => &mut self.opengraph,
                key => {
                    for row in field.entries()? {
                        let holder = Holder { attribute: row.text()?.into(), is_url: key == "url" };
                        self.holders.insert(row.key.to_ascii_lowercase(), holder);
                    }
                    continue;
                }
            };
            *names = field.texts()?.iter().map(|name| name.to_string()).collect();
        }
        Ok(())
    }

    pub fn holder(&self, element: Node<'_>) -> Option<&Holder> {
        self.holders.get(&*lower_case(element.name()?))
    }

    pub fn is_opengraph(&self, name: &str) -> bool {
        let name = name.trim();
        let colon = name.bytes().position(|byte| byte == b':');
        colon.is_some_and(|colon| self.opengraph.contains(&*lower_case(&name[..colon])))
    }
}

fn lower_case(name: &str) -> Cow<'_, str> {
    let has_capitals = name.bytes().any(|byte| byte.is_ascii_uppercase());
    if has_capitals { name.to_ascii_lowercase().into() } else { name.into() }
}

/// A type or a property of schema.org without its namespace, however that is spelled.
pub(super) fn short_name(name: &str) -> &str {
    let name = name.trim();
    let address = after(name, "https://").or_else(|| after(name, "http://")).unwrap_or(name);
    let term = after(after(address, "www.").unwrap_or(address), "schema.org/");
    let term = term.or_else(|| after(name, "schema:")).map(|term| term.trim_matches('/'));
    term.filter(|term| !term.is_empty()).unwrap_or(name)
}

fn after<'t>(text: &'t str, start: &str) -> Option<&'t str> {
    let (own, rest) = text.split_at_checked(start.len())?;
    own.eq_ignore_ascii_case(start).then_some(rest)
}
