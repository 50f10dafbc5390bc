use pleach::{Dtd, Format, Parser};

use crate::fragment;

/// The XML of the last element, which must read back as it is.
fn last_as_xml(html: &str) -> String {
    let doc = fragment(html);
    let strict = Parser::new(&Dtd::xml());
    strict.parse(&doc.root().render(Format::Xml).unwrap()).unwrap();
    let last = doc.root().descendants().filter(|node| node.is_element()).last().unwrap();
    let xml = last.render(Format::Xml).unwrap();
    strict.parse(&xml).unwrap();
    xml.replace(" xmlns=\"http://www.w3.org/1999/xhtml\"", "").trim_end().to_owned()
}

#[test]
fn a_name_keeps_a_prefix_that_the_html_declares() {
    for (html, expected) in [
        ("<div xmlns:epub=u><p epub:type=a>", r#"<p epub:type="a" xmlns:epub="u"></p>"#),
        ("<div xmlns:o=u><o:p xmlns:o=v>", r#"<o:p xmlns:o="v"></o:p>"#),
        ("<div><i xmlns:a=u></i><p a:b=c>", r#"<p aU00003Ab="c"></p>"#),
        ("<p xmlns:a='' a:b=c>", r#"<p xmlnsU00003Aa="" aU00003Ab="c"></p>"#),
        (
            "<div xmlns:a=u xmlns:b=u><p a:c b:c>",
            r#"<p a:c="" bU00003Ac="" xmlns:a="u" xmlns:b="u"></p>"#,
        ),
    ] {
        assert_eq!(last_as_xml(html), expected);
    }
    assert!(last_as_xml("<p xmlns:xlink=u><svg xlink:a xlink:href=b>").contains("1999/xlink"));

    let page = pleach::parse("<html xmlns:epub=u><p epub:type=a>").unwrap();
    let xml = page.root().render(Format::Xml).unwrap();
    assert!(xml.contains(r#" xmlns:epub="u"><head></head><body><p epub:type="a">"#), "{xml}");
}
