//! `fixtures/released` holds tables that the first release exported, each with a document and the
//! tree that the release gave for it. They are never written again.

use std::fs;

use pleach::{Dtd, Format, Parser, Syntax};

use crate::common::fixture;

#[test]
fn the_releases_tables_load_and_give_its_trees() {
    for name in ["extended.html", "html-1993.sgml", "memo.sgml", "ofx.ofx", "order.xml"] {
        let path = fixture("released").join(name);
        let dtd = Dtd::from_toml_file(path.with_extension("toml"), Syntax::Html).unwrap();
        let document = Parser::new(&dtd).parse_bytes(&fs::read(&path).unwrap()).unwrap();
        let tree = fs::read_to_string(path.with_extension("tree")).unwrap();
        assert_eq!(document.root().render(Format::Test).unwrap(), tree, "{name}");
        // Nothing in the file was passed over.
        let stored = fs::read_to_string(path.with_extension("toml")).unwrap();
        assert!(dtd.to_toml() == stored, "{name} is exported otherwise");
    }
}
