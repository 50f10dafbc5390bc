//! How names match in each syntax.

use pleach::xpath::Options;
use pleach::{Document, Dtd, Parser};

use crate::{check, show, xml};

const FEED: &str = "<feed xmlns='urn:f' xmlns:m='urn:m'><e id='1' m:k='v' xml:lang='en-GB'/>\
                    <e id='2' xmlns=''/><e id='3' xmlns='urn:m'/><m:e id='4' xmlns:m='urn:x'/></feed>";

const PAGE: &str = "<html lang=de><P ID=1><fb:like id=2></fb:like>\
                    <svg viewbox=v xmlns=http://www.w3.org/2000/svg><clippath id=3 /><a xlink:href=h>";

fn with(options: &Options, document: &Document, expression: &str) -> String {
    show(&options.compile(expression).unwrap().evaluate(document.root()).unwrap())
}

#[test]
fn the_root_gives_an_xml_documents_prefixes() {
    let document = xml(FEED);
    check(
        &document,
        &[
            ("/feed/e", "1 2"),
            ("//m:e", "3"),
            ("//m:*", "3"),
            ("//E | //@k | /*/@*", ""),
            ("//@m:k | //@xml:lang", "m:k=v xml:lang=en-GB"),
            ("//*[lang('EN')]", "1"),
            ("concat(name(/*/*[4]), local-name(/*/*[4]), namespace-uri(/*/*[4]))", "m:eeurn:x"),
            ("//*[@id=2]/namespace::*[name() != 'xml']", "m=urn:m"),
        ],
    );
    let options = Options::new().namespace("m", "urn:x").namespace("", "urn:m");
    assert_eq!(with(&options, &document, "//m:e"), "4");
    assert_eq!(with(&options, &document, "//e"), "2 3");
}

#[test]
fn strict_mode_takes_nothing_from_the_document() {
    let strict = Options::new().strict(true).namespace("f", "urn:f");
    assert_eq!(with(&strict, &xml(FEED), "//e"), "2");
    assert_eq!(with(&strict, &xml(FEED), "//f:e[@xml:lang]"), "1");
    assert!(strict.compile("//m:e").is_err());
}

#[test]
fn without_namespaces_a_prefix_is_part_of_the_name() {
    let document = Parser::new(&Dtd::xml()).namespaces(false).parse("<a:b c:d='e'/>").unwrap();
    check(&document, &[("/a:b/@c:d", "c:d=e"), ("/b", "")]);
}

#[test]
fn html_names_match_as_in_css() {
    let document = pleach::parse(PAGE).unwrap();
    check(
        &document,
        &[
            ("//p | //FB:LIKE | //svg/clipPath", "1 2 3"),
            ("//CLIPPATH/@Id", "id=3"),
            ("//svg/@*", "viewBox=v"),
            ("//@xlink:href", "xlink:href=h"),
            ("//@href | //like", ""),
            ("//p[lang('de')]", "1"),
        ],
    );
    let strict = Options::new().strict(true).namespace("s", "http://www.w3.org/2000/svg");
    assert_eq!(with(&strict, &document, "//P | //svg | //s:clipPath"), "1 3");
}

#[test]
fn sgml_names_match_in_any_case() {
    let document = Parser::new(&Dtd::builtin("ofx").unwrap())
        .parse("<OFX><SONRS><INTU.BID>7</SONRS></OFX>")
        .unwrap();
    check(&document, &[("number(//intu.bid)", "7")]);
}
