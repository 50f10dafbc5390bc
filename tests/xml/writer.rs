//! `Format::Xml`.

use pleach::{Format, Writer};
use proptest::prelude::*;

use crate::{canonical, parser, seeded};

const DECLARATION: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";

#[test]
fn a_document_survives_a_round_trip() {
    let text = "<!--c-->\n<a xmlns=\"1\" b=\"&quot;&#9;&#10;&#13;&lt;\">]]&gt;&amp;&#13;<?p d?>\
                <p:e xmlns:p=\"2\" p:f=\"\" xml:lang=\"en\"/><g xmlns=\"\"/></a>\n<?q?>\n";
    for parser in [parser(), parser().namespaces(false)] {
        let written = parser.parse(text).unwrap().root().render(Format::Xml).unwrap();
        assert_eq!(written, format!("{DECLARATION}{text}"));
    }
}

#[test]
fn an_element_declares_what_it_inherits() {
    let document = parser().parse("<a xmlns='1' xmlns:p='2' xmlns:q='3'><b p:c=''><p:d/></b></a>");
    let document = document.unwrap();
    let inner = document.root_element().unwrap().first_child().unwrap();
    let expected = "<b xmlns=\"1\" xmlns:p=\"2\" p:c=\"\"><p:d/></b>\n";
    assert_eq!(inner.render(Format::Xml).unwrap(), expected);
}

#[test]
fn pretty_leaves_mixed_content_alone() {
    let text = "<a> <b><c/></b><p>x<i><j/></i></p><s xml:space='preserve'><t/></s><u> </u></a>";
    let document = parser().parse(text).unwrap();
    let written = Writer::new(Format::Xml).pretty(true).render(document.root()).unwrap();
    let expected = "<a>\n  <b>\n    <c/>\n  </b>\n  <p>x<i><j/></i></p>\n  \
                    <s xml:space=\"preserve\"><t/></s>\n  <u> </u>\n</a>\n";
    assert_eq!(written, format!("{DECLARATION}{expected}"));
}

#[test]
fn html_gets_its_namespaces_and_legal_names() {
    let html = "<!doctype html><o:p 1a=b xmlns=x>\u{1}<br><!--a---b--->\
                <svg><a xlink:href=#></a></svg>";
    let written = pleach::parse(html).unwrap().root().render(Format::Xml).unwrap();
    let expected = "<!DOCTYPE html>\n<html xmlns=\"http://www.w3.org/1999/xhtml\"><head></head>\
        <body><oU00003Ap U000031a=\"b\">\u{FFFD}<br/><!--a- - -b- -->\
        <svg xmlns=\"http://www.w3.org/2000/svg\">\
        <a xmlns:xlink=\"http://www.w3.org/1999/xlink\" xlink:href=\"#\"></a></svg>\
        </oU00003Ap></body></html>\n";
    assert_eq!(written, format!("{DECLARATION}{expected}"));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_html_becomes_well_formed(pieces in prop::collection::vec(prop::sample::select(&[
        "<a", "<x:y", "<svg", "<math", "<p", "<script", "<!--", "-", "-->", "<?", "?", "xml", ">",
        "</a>", " ", "=", "\"", "'", "xmlns", ":", "xlink:href", "xml:lang", "&", "&#1;", "]]>",
        "\u{FFFF}", "\u{C}", "\r", "<", "<!doctype", "é", "1",
    ][..]), 0..30)) {
        let written = pleach::parse(&pieces.concat()).unwrap().root().render(Format::Xml).unwrap();
        let document = parser().parse(&written).unwrap();
        let again = parser().parse(&document.root().render(Format::Xml).unwrap()).unwrap();
        prop_assert_eq!(canonical::form(&again), canonical::form(&document));
    }
}
