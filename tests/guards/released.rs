//! `fixtures/released` holds tables that releases exported, each with a document and the
//! tree that the release gave for it. They are never written again.

use std::collections::HashSet;
use std::fs;

use pleach::{Dtd, Format, Parser, Syntax};

use crate::common::fixture;

const NAMES: &str = "extended.html feed.xml html-1993.sgml jinja.html jsp.html memo.sgml ofx.ofx \
    order.xml";

#[test]
fn the_releases_tables_load_and_give_its_trees() {
    for name in NAMES.split(' ') {
        let path = fixture("released").join(name);
        let dtd = Dtd::from_toml_file(path.with_extension("toml"), Syntax::Html).unwrap();
        let document = Parser::new(&dtd).parse_bytes(&fs::read(&path).unwrap()).unwrap();
        let tree = fs::read_to_string(path.with_extension("tree")).unwrap();
        assert_eq!(document.root().render(Format::Test).unwrap(), tree, "{name}");
        // Nothing in the file was passed over.
        let stored = fs::read_to_string(path.with_extension("toml")).unwrap();
        let exported = dtd.to_toml();
        let kept: HashSet<_> = keys(&exported).collect();
        let lost: Vec<_> = keys(&stored).filter(|key| !kept.contains(key)).collect();
        assert_eq!(lost, [], "{name}");
    }
}

#[test]
#[cfg(feature = "wikitext")]
fn a_stored_section_of_wiki_templates_is_read() {
    let table = Dtd::from_toml_file(fixture("released/wikitext.toml"), Syntax::Html).unwrap();
    let dialect = pleach::layers::wikitext::Dialect::new().templates(&table);
    assert_eq!(dialect.parse("{{convert|3|km}}, {{lang-de|Tee}}").prose(), "3 km, Tee");
}

/// Each key of a table file, with the heading that it stands under.
fn keys(file: &str) -> impl Iterator<Item = (&str, String)> {
    let mut heading = "";
    file.lines().filter_map(move |line| {
        heading = if line.starts_with('[') { line } else { heading };
        Some((heading, line.split_once(" = ")?.0.to_lowercase())).filter(|_| !line.starts_with(' '))
    })
}
