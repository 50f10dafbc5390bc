//! Whole tables, for XML and SGML.

use pleach::{Dtd, ErrorKind, Kind, Parser, Syntax};

use crate::{infer, problems, samples};

#[test]
fn models_are_as_a_person_would_write_them() {
    for (contents, expected) in [
        ("tay taa", "(t, a+, y?)"),
        ("abd acd", "(a, (b | c), d)"),
        ("ab ac a", "(a, b?, c?)"),
        ("tabcz tcbaz tz", "(t, (a | b | c)*, z)"),
        ("ab ba", "(a | b)+"),
        ("tdtd ttdtdtd", "(t+, d)+"),
        ("abca cbax", "(a | b | c | x)+"),
        ("a ", "(a?)"),
    ] {
        let element = |names: &str| names.chars().map(|it| format!("<{it}/>")).collect::<String>();
        let texts: Vec<_> =
            contents.split(' ').map(|it| format!("<r>{}</r>", element(it))).collect();
        let declarations = samples(&Dtd::xml(), &texts).to_declarations().unwrap();
        assert!(declarations.contains(&format!("<!ELEMENT r {expected}>")), "{declarations}");
    }
}

#[test]
fn only_an_element_with_nothing_in_it_is_empty() {
    let text = "<!DOCTYPE r [<!ENTITY e ''>]><r><a></a><b> </b><c><!----></c><d>&e;</d>\
                <any><![CDATA[]]><empty/></any></r>";
    let dtd = infer(&Dtd::xml(), &[text]);
    let contents = ["a", "b", "c", "d", "any"].map(|name| dtd.element(name).unwrap().content());
    assert_eq!(contents, ["empty", "(#PCDATA)", "(#PCDATA)", "(#PCDATA)", "(#PCDATA | empty)*"]);
    assert_eq!(problems(&dtd, text), [""; 0]);
}

#[test]
fn attributes_are_required_or_enumerated_only_on_evidence() {
    let file = |language: &str, rows: usize| {
        let row = |n: usize| {
            let (size, rare) = (["s", "l"][n % 2], if n == 0 { " note='x'" } else { "" });
            format!("<a n='n{n}' size='{size}' lang='{language}'{rare}/>")
        };
        let subset = "<!DOCTYPE r [<!ATTLIST a unit CDATA 'g'>]>";
        format!("{subset}<r xmlns='urn:r'>{}</r>", (0..rows).map(row).collect::<String>())
    };
    let list = |rows| samples(&Dtd::xml(), &[file("en", rows), file("de", rows)]).to_declarations();
    let expected = "<!ATTLIST a\n  lang CDATA #REQUIRED\n  n CDATA #REQUIRED\n  note CDATA #IMPLIED\n  \
                    size (l | s) #REQUIRED\n  unit CDATA #IMPLIED>";
    assert!(list(20).unwrap().contains(expected), "{}", list(20).unwrap());
    assert!(list(20).unwrap().contains("xmlns CDATA #IMPLIED"));
    assert!(list(3).unwrap().contains("size CDATA #REQUIRED"));
}

#[test]
fn kinds_and_htext_come_from_how_elements_stand() {
    let row = "<line><v>1</v><v>2</v></line>";
    let text = format!(
        "<doc><p>See <ref to='https://tea.test/'>this</ref><em>!</em></p><pic file='a.png'/>\
         <grid><top>{row}</top><rest>{row}{row}</rest></grid><code xml:space='preserve'>a</code></doc>"
    );
    let dtd = infer(&Dtd::xml(), &[&text]);
    for (name, kind, htext) in [
        ("p", Kind::Composite, false),
        ("em", Kind::Composite, true),
        ("ref", Kind::Link, true),
        ("pic", Kind::Image, false),
        ("grid", Kind::Table, false),
        ("rest", Kind::Composite, false),
        ("line", Kind::Row, false),
        ("v", Kind::Cell, false),
        ("code", Kind::Preformatted, false),
    ] {
        let row = dtd.element(name).unwrap();
        assert_eq!((row.kind(), row.htext()), (kind, htext), "{name}");
    }
    let document = Parser::new(&dtd).parse(&text).unwrap();
    assert_eq!(document.root().render(pleach::Format::Csv).unwrap(), "1,2\n1,2\n1,2\n");
}

#[test]
fn a_block_may_stand_in_a_paragraph_but_not_in_a_sentence() {
    let part = "<s><term>a</term><list>b</list><p>The <term>c</term> is: <list>d</list></p></s>";
    let dtd = infer(&Dtd::xml(), &[part; 5]);
    assert_eq!(["term", "list"].map(|name| dtd.element(name).unwrap().htext()), [true, false]);
}

#[test]
fn sgml_needs_its_end_tags() {
    let (sgml, text) =
        (Dtd::new(Syntax::Sgml), "<memo><To x=1>Ada</to>\n<cc></cc><p>a<b>b</b></p></memo>");
    let dtd = infer(&sgml, &[text]);
    assert_eq!(dtd.element("memo").unwrap().content(), "(TO, CC, P)");
    assert_eq!(problems(&dtd, text), [""; 0]);

    let mut all = samples(&sgml, &[text]);
    assert!(all.to_declarations().unwrap().contains("<!ELEMENT CC - - (#PCDATA)>"));
    let before = all.to_toml().unwrap();
    let error = all.add(&Parser::new(&sgml), "<memo><new>a</memo>".as_bytes()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Data);
    assert!(error.message().contains("the end tag of <NEW> is left out"), "{error}");
    assert_eq!(all.to_toml().unwrap(), before);
}

#[test]
fn deep_and_wide_documents_get_their_tables() {
    let names = || (0..3000).map(|number| format!("n{number}"));
    let wide = format!("<r>{}</r>", names().map(|it| format!("<{it}/>")).collect::<String>());
    let tags =
        names().map(|it| format!("<{it}>")).chain(names().rev().map(|it| format!("</{it}>")));
    for text in [wide, tags.collect()] {
        assert_eq!(problems(&infer(&Dtd::xml(), &[&text]), &text), [""; 0]);
    }
}

#[test]
fn a_blank_that_is_written_as_a_reference_needs_a_model_with_text() {
    let text = "<r>\r\n<a>&#13;\n<b/></a><c> &#32;<b/></c></r>";
    let dtd = infer(&Dtd::xml(), &[text]);
    let contents = ["r", "a", "c"].map(|name| dtd.element(name).unwrap().content());
    assert_eq!(contents, ["(a, c)", "(#PCDATA | b)*", "(#PCDATA | b)*"]);
    assert_eq!(problems(&dtd, text), [""; 0]);
}
