use pleach::{Document, Dtd, FileResolver, Format, Parser, Row, Syntax, Writer};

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
    let again =
        reloaded(&Dtd::html().extend_toml_file(common::fixture("extension/shop.toml")).unwrap());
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

fn esis(document: &Document) -> String {
    let mut bytes = Vec::new();
    Writer::new(Format::Esis).write(document.root(), &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

#[test]
fn an_sgml_dtd_loads_again_with_its_short_references_and_notations() {
    let doctype = r#"<!DOCTYPE memo [
        <!ELEMENT memo O O (item | fig)+ +(absent)> <!ELEMENT (item | fig) - O (#PCDATA)>
        <!ATTLIST (item | fig) rank NUMBER #CURRENT file ENTITY #CONREF>
        <!NOTATION eps SYSTEM "view"> <!ATTLIST #NOTATION eps scale NUMBER 1 tone (grey | red) red>
        <!ENTITY pot SYSTEM "pot.eps" NDATA eps [scale=2 grey]>
        <!ENTITY next STARTTAG "item"> <!ENTITY dash SDATA "[dash]"> <!ENTITY #DEFAULT "?">
        <!SHORTREF list "&#RS;B" next "--" dash> <!USEMAP list memo>
    ]>"#;
    let body = "<item rank=3>Tea -- &what;\n  Milk<fig file=pot>";
    let original = Parser::new(&Dtd::new(Syntax::Sgml)).parse(&format!("{doctype}{body}")).unwrap();
    let again = Parser::new(&reloaded(original.dtd())).parse(body).unwrap();
    assert_eq!(esis(&again), esis(&original));
    assert_eq!(esis(&again).matches("ARANK TOKEN 3").count(), 3);
}

#[test]
#[ignore = "needs ../shared"]
fn real_dtds_load_again_and_give_the_same_esis() {
    let samples = [
        ("docbook/ldp-ATA-RAID-HOWTO.sgml", "/etc/sgml/docbook.cat"),
        ("linuxdoc/ldp-MGR-HOWTO.sgml", "/etc/sgml/linuxdoc-tools.cat"),
        ("html/401-swig-CCache.html", "/etc/sgml/sgml-data.cat"),
    ];
    for (name, catalog) in samples {
        let bytes = std::fs::read(common::shared("sgml").join(name)).unwrap();
        let resolver = FileResolver::new().catalog(catalog).unwrap();
        let resolver = resolver.catalog("/etc/sgml/sgml-data.cat").unwrap();
        let parser = Parser::new(&Dtd::new(Syntax::Sgml)).resolver(resolver);
        let original = parser.parse_bytes(&bytes).unwrap();
        assert!(original.dtd().elements().count() > 50, "{name}");
        let again = Parser::new(&reloaded(original.dtd())).parse_bytes(&bytes).unwrap();
        assert!(esis(&again) == esis(&original), "{name}");
    }
}
