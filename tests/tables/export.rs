use pleach::{Dtd, Parser, Row, Syntax};

use crate::common;

#[track_caller]
fn reloaded(dtd: &Dtd) -> Dtd {
    let file = dtd.to_toml();
    let again = Dtd::from_toml(&file, Syntax::Html).unwrap();
    assert_eq!(again.elements().count(), dtd.elements().count());
    for (before, after) in dtd.elements().zip(again.elements()) {
        assert_eq!(before, after);
    }
    assert!(again.to_toml() == file, "the second export differs");
    again
}

#[test]
fn every_built_in_table_and_extension_loads_again() {
    for (name, _) in Dtd::builtin_tables() {
        reloaded(&Dtd::builtin(name).unwrap());
    }
    for (name, _) in Dtd::builtin_extensions() {
        reloaded(&Dtd::html().extend_builtin(name).unwrap());
    }
    let again = reloaded(&Dtd::html().extend_file(common::fixture("extension/shop.toml")).unwrap());
    let entities = ["shop", "nLt", "NewLine"].map(|name| again.entity(name).unwrap());
    assert_eq!(entities, ["Acme", "\u{226A}\u{20D2}", "\n"]);
}

#[test]
fn rows_that_changed_after_they_were_copied_load_again() {
    let steps = [
        Row::new("x-a").parents(["x-nowhere"]),
        Row::new("x-b").like("x-a"),
        Row::new("x-a").like("x-b").attributes(["quote\"d"]),
        Row::new("br").content("any"),
        Row::new("hgroup").groups(["lonely"]),
        Row::new("x-c").content("%lonely;"),
        Row::new("hgroup").groups(["flow"]),
    ];
    reloaded(&steps.into_iter().fold(Dtd::html(), |dtd, row| dtd.extend(row).unwrap()));
}

#[test]
fn an_xml_dtd_loads_again_with_its_entities_and_its_verdicts() {
    let doctype = r#"<!DOCTYPE any [
        <!ELEMENT any ANY> <!ELEMENT list (empty+, absent?)> <!ELEMENT empty EMPTY>
        <!ATTLIST empty photo ENTITY #IMPLIED unit CDATA #FIXED 'g"'> <!ATTLIST ghost a CDATA "b">
        <!NOTATION png PUBLIC "png"> <!ENTITY cup SYSTEM "cup.png" NDATA png>
        <!ENTITY two "<empty/>&#10;<empty/>">
    ]>"#;
    let body = "<any><empty photo='cup'/><list>&two;</list><ghost/></any>";
    let parser = Parser::new(&Dtd::xml()).diagnostics(true);
    let original = parser.parse(&format!("{doctype}{body}")).unwrap();
    let again = Parser::new(&reloaded(original.dtd())).diagnostics(true).parse(body).unwrap();
    let [original, again] = [original, again].map(|document| {
        let codes: Vec<_> = document.check().unwrap().iter().map(|it| it.code().name()).collect();
        let tags = document.root().descendants().filter(|node| node.is_element());
        (tags.map(|node| format!("{node:?}")).collect::<Vec<_>>(), codes)
    });
    assert_eq!(again, original);
    assert_eq!((again.0.len(), again.1), (6, vec!["unknown-element"]));
}
