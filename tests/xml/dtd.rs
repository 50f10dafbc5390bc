//! Entities, defaults and normalisation, from the internal and the external subset.

use pleach::{AttributeType, Document, Dtd, Kind, Parser, Row};

use crate::{assert_errors, assert_trees, canonical, codes, parser, with_files};

#[test]
fn internal_entities() {
    assert_trees(
        &parser(),
        &[
            ("<!DOCTYPE a [<!ENTITY e 'x&f;z'><!ENTITY f 'y'>]><a>1&e;&e;2</a>", "<a>1xyzxyz2</a>"),
            ("<!DOCTYPE a [<!ENTITY e '1'><!ENTITY e '2'>]><a>&e;</a>", "<a>1</a>"),
            ("<!DOCTYPE a [<!ENTITY e ''>]><a b='&e;'>&e;</a>", "<a b=\"\"></a>"),
            (
                "<!DOCTYPE a [<!ENTITY e '1<b c=\"&f;\">&f;</b><?p?>'><!ENTITY f '2'>]><a>&e;3</a>",
                "<a>1<b c=\"2\">2</b><?p ?>3</a>",
            ),
            (
                "<!DOCTYPE a [<!ENTITY e '&#60;b/>&#38;#60;&lt;'>]><a>&e;</a>",
                "<a><b></b>&lt;&lt;</a>",
            ),
            ("<!DOCTYPE a [<!ENTITY e '<![CDATA[&f;]]>'>]><a>&e;</a>", "<a>&amp;f;</a>"),
            ("<!DOCTYPE a [<!ENTITY e ']]'>]><a>&e;></a>", "<a>]]&gt;</a>"),
            ("<!DOCTYPE a [<!ENTITY q '\"'>]><a b=\"&q;\"/>", "<a b=\"&quot;\"></a>"),
            (
                "<!DOCTYPE a [<!ENTITY e '&#13;&#10;\r\n'>]><a b='&e;'>&e;</a>",
                "<a b=\"   \">&#13;&#10;&#10;</a>",
            ),
            ("<!DOCTYPE a [<!ENTITY % p '<!ENTITY e \"1\">'>%p;]><a>&e;</a>", "<a>1</a>"),
            ("<!DOCTYPE a [<!ENTITY lt '&#38;#60;'>]><a b='&lt;'/>", "<a b=\"&lt;\"></a>"),
            (
                "<!DOCTYPE a [<!--']>--><?p ']>?><!ENTITY e ']>'>]><a>&e;</a>",
                "<?p ']>?><a>]&gt;</a>",
            ),
        ],
    );
}

#[test]
fn entities_that_are_not_well_formed() {
    assert_errors(
        &parser(),
        &[
            ("<!DOCTYPE a []>\n<a>&e;</a>", "2:4", "`e` is not declared"),
            ("<!DOCTYPE a [<!ENTITY e '&f;'><!ENTITY f '&e;'>]>\n<a>&e;</a>", "2:4", "itself"),
            ("<!DOCTYPE a [<!ENTITY e '<b c=\"&e;\"/>'>]>\n<a>&e;</a>", "2:4", "itself"),
            ("<!DOCTYPE a [<!ENTITY e '<b>'>]>\n<a>&e;</b></a>", "2:7", "different entities"),
            ("<!DOCTYPE a [<!ENTITY e '</b><b>'>]>\n<a><b>&e;</b></a>", "2:7", "different"),
            ("<!DOCTYPE a [<!ENTITY e '<b'>]>\n<a>&e;/></a>", "2:4", "in `&e;`: the entity ends"),
            ("<!DOCTYPE a [<!ENTITY e '&#38;'>]>\n<a>&e;lt;</a>", "2:4", "`&amp;`"),
            ("<!DOCTYPE a [<!ENTITY e '&#60;'>]>\n<a b='&e;'/>", "2:7", "holds `<`"),
            ("<!DOCTYPE a [<!ENTITY e '<a/>'>]>\n&e;", "2:1", "outside the root"),
            ("<!DOCTYPE a [<!ENTITY e SYSTEM 'e'>]>\n<a b='&e;'/>", "2:7", "external entity"),
            ("<!DOCTYPE a [<!ENTITY e SYSTEM 'e' NDATA n>]>\n<a>&e;</a>", "2:4", "not text"),
            ("<!DOCTYPE a [\n<!ELEMENT a>]><a/>", "2:12", "expected"),
            ("<!DOCTYPE a>\n<!DOCTYPE a><a/>", "2:1", "second DOCTYPE"),
        ],
    );
}

#[test]
fn defaults_and_normalisation() {
    let dtd = "<!DOCTYPE a [<!ATTLIST a b CDATA ' 1 ' c NMTOKENS ' 2  3 ' d ID #IMPLIED>\
               <!ATTLIST a b CDATA 'later' e (x|y) #FIXED 'x'>]>";
    let cases = [
        ("<a/>", r#"<a b=" 1 " c="2 3" e="x"></a>"#),
        ("<a e=' x' d=' 4\n' b='' z=' '/>", r#"<a b="" c="2 3" d="4" e="x" z=" "></a>"#),
        ("<a c='&#32;5&#10; 6'><z/></a>", r#"<a b=" 1 " c="5&#10; 6" e="x"><z></z></a>"#),
        (
            "<z y='1'><a b='2'/><a/></z>",
            r#"<z y="1"><a b="2" c="2 3" e="x"></a><a b=" 1 " c="2 3" e="x"></a></z>"#,
        ),
    ];
    for (body, expected) in cases {
        assert_trees(&parser(), &[(&format!("{dtd}{body}"), expected)]);
    }
}

#[test]
fn a_default_can_declare_a_namespace() {
    let text = "<!DOCTYPE a [<!ATTLIST a xmlns CDATA '1' xmlns:p CDATA '2' p:b CDATA ''>]><a/>";
    let document = parser().parse(text).unwrap();
    let root = document.root_element().unwrap();
    assert_eq!(root.namespace(), Some("1"));
    assert_eq!(root.attributes().last().unwrap().namespace(), Some("2"));
}

#[test]
fn added_rows_go_with_the_documents_own_dtd() {
    let size = AttributeType::new("size").with_default("small");
    let dtd = Dtd::xml().extend(Row::new("para").kind(Kind::Paragraph).attributes([size])).unwrap();
    for doctype in ["", "<!DOCTYPE para [<!ELEMENT para ANY>]>"] {
        let document = Parser::new(&dtd).parse(&format!("{doctype}<para/>")).unwrap();
        let root = document.root_element().unwrap();
        assert_eq!((root.kind(), root.attribute("size")), (Some(Kind::Paragraph), Some("small")));
    }
}

#[test]
fn the_internal_subset_comes_first() {
    let parser = with_files(&[
        (
            "a.dtd",
            "<?xml encoding='UTF-8'?><!ENTITY % on 'IGNORE'><![%on;[<!ATTLIST a b CDATA '1'>]]>\
         <!ENTITY e 'outer'><!ENTITY f SYSTEM 'f.xml'>",
        ),
        ("f.xml", "<?xml encoding='UTF-8'?>\r\n<b>&e;</b>"),
    ]);
    assert_trees(
        &parser,
        &[
            ("<!DOCTYPE a SYSTEM 'a.dtd'><a>&f;</a>", "<a>&#10;<b>outer</b></a>"),
            (
                "<!DOCTYPE a SYSTEM 'a.dtd' [<!ENTITY % on 'INCLUDE'><!ENTITY e 'inner'>]><a>&e;</a>",
                "<a b=\"1\">inner</a>",
            ),
        ],
    );
}

#[test]
fn spans_point_into_the_file_that_holds_the_text() {
    let text = "<!DOCTYPE a [<!ENTITY e SYSTEM 'e.xml'><!ENTITY i 'i<c/>'>]><a>1&e;4&i;</a>";
    let document = with_files(&[("e.xml", "2<b/>3")]).parse(text).unwrap();
    let spans = document.root_element().unwrap().children().map(|node| node.span().unwrap());
    let written: Vec<_> =
        spans.map(|span| (document.source_name(span), document.source(span).unwrap())).collect();
    assert_eq!(
        written,
        [(None, "1&e;"), (Some("e.xml"), "<b/>"), (Some("e.xml"), "3"), (None, "&i;")]
    );
}

#[test]
fn an_error_in_an_entity_names_its_file() {
    let text = "<!DOCTYPE a [<!ENTITY e SYSTEM 'e.xml'>]><a>&e;</a>";
    for (entity, place) in [("\n<b c/>", "e.xml:2:5:"), ("<?xml version='1.0'?>", "e.xml:1:20:")] {
        let error = with_files(&[("e.xml", entity)]).parse(text).unwrap_err().to_string();
        assert!(error.starts_with(place), "{error}");
    }
}

#[test]
fn an_ignored_section_still_holds_only_characters() {
    let parser = with_files(&[("a.dtd", "<![IGNORE[\u{C}]]>")]);
    assert_errors(&parser, &[("<!DOCTYPE a SYSTEM 'a.dtd'><a/>", "1:11", "U+000C")]);
}

#[test]
fn declarations_after_an_unread_entity_are_ignored() {
    let text = "<!DOCTYPE a [<!ENTITY % p SYSTEM 'p'>%p;<!ATTLIST a b CDATA '1'>]><a/>";
    assert_eq!(canonical::form(&parser().parse(text).unwrap()), "<a></a>");
    let standalone = parser().parse(&format!("{STANDALONE}{text}")).unwrap();
    assert_eq!(canonical::form(&standalone), "<a b=\"1\"></a>");
}

const STANDALONE: &str = "<?xml version='1.0' standalone='yes'?>";

fn diagnosed(parser: Parser, text: &str) -> Document {
    parser.diagnostics(true).parse(text).unwrap_or_else(|error| panic!("{text}: {error}"))
}

#[test]
fn a_standalone_document_cannot_lean_on_the_external_subset() {
    let dtd = "<!ELEMENT a (b?)><!ELEMENT b ANY><!ATTLIST b c NMTOKEN 'x'><!ENTITY e ''>";
    let parser = with_files(&[("a.dtd", dtd)]);
    let doctype = "<!DOCTYPE a SYSTEM 'a.dtd'>";
    for body in ["<a> </a>", "<a><b/></a>", "<a><b c=' x'/></a>"] {
        assert!(diagnosed(parser.clone(), &format!("{doctype}{body}")).diagnostics().is_empty());
        let document = diagnosed(parser.clone(), &format!("{STANDALONE}{doctype}{body}"));
        assert_eq!(codes(document.diagnostics()), ["not-standalone"], "{body}");
    }
    let sound = diagnosed(parser.clone(), &format!("{STANDALONE}{doctype}<a><b c='y'> </b></a>"));
    assert!(sound.diagnostics().is_empty());
    let text = format!("{STANDALONE}{doctype}\n<a>&e;</a>");
    assert_errors(&parser, &[(&text, "2:4", "declared outside")]);
}

#[test]
fn a_check_sees_the_declarations_and_how_text_was_written() {
    let cases = [
        ("<!ATTLIST a b ID #IMPLIED c ID #IMPLIED>", "<a/>", "more than one ID"),
        ("<!ATTLIST a b ID 'x'>", "<a/>", "cannot have a default"),
        ("<!ATTLIST a b (x|y) 'z'>", "<a b='x'/>", "the default"),
        ("<!ATTLIST c b ENTITY '+'>", "<a/>", "the default"),
        ("<!ATTLIST a b (x|x) #IMPLIED>", "<a/>", "`x` twice"),
        ("<!ATTLIST a b NOTATION (n) #IMPLIED>", "<a/>", "notation `n`"),
        ("<!ENTITY e SYSTEM 'e' NDATA n>", "<a/>", "notation `n`"),
        ("<!ATTLIST a b ID #IMPLIED>", "<a b='x:y'/>", "`:`"),
        ("<!ELEMENT a (a?)>", "<a><![CDATA[]]></a>", "CDATA section"),
        ("<!ELEMENT a (a?)><!ENTITY e '&#38;#32;'>", "<a>&e;</a>", "character reference"),
        ("<!ENTITY % p ''>%p;", "<a>&e;</a>", "`e` is not declared"),
    ];
    for (subset, body, cause) in cases {
        let document = diagnosed(parser(), &format!("<!DOCTYPE a [{subset}]>{body}"));
        let problems = document.check().unwrap();
        let [only] = &problems[..] else { panic!("{subset}: {problems:?}") };
        assert!(only.message().contains(cause), "{subset}: {only}");
    }
    let text = "<!DOCTYPE a [<!ELEMENT a (a?)><!ENTITY e '&#32;'>]><a>&e;</a>";
    assert!(diagnosed(parser(), text).diagnostics().is_empty());
}
