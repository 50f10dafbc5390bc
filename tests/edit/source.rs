//! The library's edits, written as source.

use pleach::{Document, Error, ErrorKind, Format, NodeId, Place, Syntax};

use crate::parser;

fn first(document: &Document, selector: &str) -> NodeId {
    document.select(selector).unwrap().next().unwrap().id()
}

fn edited(
    syntax: Syntax,
    text: &str,
    edit: impl FnOnce(&mut Document) -> Result<(), Error>,
) -> Result<String, Error> {
    let mut document = parser(syntax).parse(text).unwrap();
    edit(&mut document)?;
    document.root().render(Format::Source)
}

#[track_caller]
fn html(text: &str, edit: impl FnOnce(&mut Document) -> Result<(), Error>) -> String {
    edited(Syntax::Html, text, edit).unwrap()
}

#[test]
fn a_document_comes_back_as_it_was_read() {
    let text = "\u{FEFF}<!doctype HTML>\r\n<P Class=a b = 'c'>&copy x</b ><table>y<tr>\0";
    assert_eq!(html(text, |_| Ok(())), text);
}

#[test]
fn a_format_is_read_from_its_name() {
    assert_eq!("Source".parse::<Format>().unwrap(), Format::Source);
    assert_eq!("md".parse::<Format>().unwrap(), Format::Markdown);
    assert!("yaml".parse::<Format>().unwrap_err().message().contains("source"));
}

#[test]
fn it_must_be_asked_for_when_parsing() {
    let error = pleach::parse("<p>").unwrap().root().render(Format::Source).unwrap_err();
    assert!(error.message().contains("keep_source"), "{error}");
}

#[test]
fn what_is_moved_keeps_its_spelling() {
    let text = "<UL>\n<LI id=a>&copy;<br/></LI >\n<li id='b'>B</li>\n</UL>";
    let moved = html(text, |doc| doc.insert(Place::After(first(doc, "#b")), first(doc, "#a")));
    assert_eq!(moved, "<UL>\n\n<li id='b'>B</li><LI id=a>&copy;<br/></LI >\n</UL>");

    let wrapped = html("<P>a <I x=1>b</I >", |doc| {
        let (new, old) = (doc.create_element("span")?, first(doc, "i"));
        doc.replace(old, new)?;
        doc.insert(Place::LastIn(new), old)?;
        doc.set_attribute(old, "y", "2")
    });
    assert_eq!(wrapped, "<P>a <span><I x=1 y=\"2\">b</I ></span>");
}

#[test]
fn text_and_comments_change_in_place() {
    let changed = html("<p>\r\n<!--a--><b>&lt</b>", |doc| {
        let bold = doc.get(first(doc, "b")).unwrap();
        let [comment, text] =
            [bold.previous_sibling(), bold.first_child()].map(|it| it.unwrap().id());
        doc.set_text(comment, "1\n2")?;
        doc.set_text(text, "<\n")
    });
    assert_eq!(changed, "<p>\r\n<!--1\r\n2--><b>&lt;\r\n</b>");
}

#[test]
fn a_tree_that_is_not_in_source_order_is_edited_where_it_was_written() {
    let text = "<table><tr><td>a</td><b>out</b></tr></table>";
    assert_eq!(html(text, |doc| doc.remove(first(doc, "table"))), "<b>out</b>");
    assert_eq!(html(text, |doc| doc.remove(first(doc, "b"))), "<table><tr><td>a</td></tr></table>");
    let marked = html(text, |doc| doc.set_attribute(first(doc, "b"), "c", "d"));
    assert_eq!(marked, text.replace("<b>", "<b c=\"d\">"));
}

#[test]
fn what_the_source_cannot_say_is_an_error() {
    let refusal = |text, edit: &dyn Fn(&mut Document) -> Result<(), Error>| {
        let error = edited(Syntax::Html, text, edit).unwrap_err();
        assert!(matches!(error.kind(), ErrorKind::Edit | ErrorKind::Risk));
        error.to_string()
    };
    let implied = refusal("\n<table><tr>", &|doc| doc.set_attribute(first(doc, "tbody"), "a", ""));
    assert!(implied.starts_with("line 2, column 1: `tbody` was implied"), "{implied}");
    let one_twin = refusal("<p><b>1<p>2", &|doc| doc.set_attribute(first(doc, "b"), "a", ""));
    assert!(one_twin.contains("another tree"), "{one_twin}");
    let block = refusal("<p>1</p>", &|doc| {
        doc.insert_html(Place::LastIn(first(doc, "p")), "<hr>").map(drop)
    });
    assert!(block.contains("another tree"), "{block}");
}

#[test]
fn a_part_of_a_document_is_written_with_its_edits() {
    let mut doc = parser(Syntax::Html).parse("<DIV a=1><B>x</B ><i>y</i></DIV>").unwrap();
    let div = first(&doc, "div");
    let written = |doc: &Document| doc.get(div).unwrap().render(Format::Source).unwrap();
    assert_eq!(written(&doc), "<DIV a=1><B>x</B ><i>y</i></DIV>");
    doc.remove(first(&doc, "i")).unwrap();
    assert_eq!(written(&doc), "<DIV a=1><B>x</B ></DIV>");
}

#[test]
fn an_element_is_renamed_if_the_new_one_can_hold_its_content() {
    let renamed =
        |text, old, new| edited(Syntax::Html, text, |doc| doc.rename(first(doc, old), new));
    assert_eq!(renamed("<p><xmp>a<b</xmp>", "xmp", "div").unwrap(), "<p><div>a&lt;b</div>");
    assert_eq!(renamed("<svg><g/></svg>", "g", "clipPath").unwrap(), "<svg><clipPath/></svg>");
    let refusals = [
        ("<p>a", "br", "can hold nothing"),
        ("<p><b>", "title", "only text"),
        ("<p>&lt;/style>", "style", "ends"),
        ("<p><b>", "svg", "namespace"),
        ("<p>", "a b", "cannot name"),
    ];
    for (text, new, cause) in refusals {
        assert!(renamed(text, "p", new).unwrap_err().message().contains(cause), "{text}");
    }
}

#[test]
fn xml_is_inserted_and_renamed_with_the_prefixes_in_force() {
    let text = "<!DOCTYPE r [<!ENTITY e 'é'>]><r xmlns='urn:d' xmlns:p='urn:p'><a /></r>";
    let mut doc = parser(Syntax::Xml).parse(text).unwrap();
    let a = first(&doc, "a");
    let new = doc.insert_xml(Place::LastIn(a), "<b p:c='1'/>&e;").unwrap();
    doc.rename(a, "p:a").unwrap();
    let b = doc.get(new[0]).unwrap();
    assert_eq!(b.namespace(), Some("urn:d"));
    assert_eq!(b.attributes().next().unwrap().namespace(), Some("urn:p"));
    assert_eq!(doc.get(a).unwrap().namespace(), Some("urn:p"));
    let expected = text.replace("<a />", "<p:a ><b p:c=\"1\"/>é</p:a>");
    assert_eq!(doc.root().render(Format::Source).unwrap(), expected);

    assert!(doc.rename(a, "q:a").unwrap_err().message().contains("xmlns:q"));
    let error = doc.insert_xml(Place::LastIn(a), "<b></c>").unwrap_err();
    assert!(error.message().starts_with("in the new markup, at 1:4"), "{error}");
}

#[test]
fn an_element_from_an_entity_has_no_tag_to_change() {
    let text = "<!DOCTYPE r [<!ENTITY e '<a/>'>]><r>&e;</r>";
    let error = edited(Syntax::Xml, text, |doc| doc.set_attribute(first(doc, "a"), "b", ""));
    assert!(error.unwrap_err().message().contains("comes from an entity"));
}

#[test]
fn an_attribute_and_its_value_have_spans() {
    let sgml = "<!DOCTYPE a [<!ELEMENT a - O ANY><!ATTLIST a k (l|r) l n CDATA #IMPLIED>]>";
    let cases = [
        (Syntax::Html, "<a x='>' N=1/2 n=3>".to_owned(), "n", Some("N=1/2"), Some("1/2")),
        (Syntax::Html, "<a/n = \"&amp;\"m>".into(), "n", Some("n = \"&amp;\""), Some("&amp;")),
        (Syntax::Xml, "<a N='1' n=''/>".into(), "n", Some("n=''"), Some("")),
        (Syntax::Sgml, format!("{sgml}<a n=x/y/"), "n", Some("n=x"), Some("x")),
        (Syntax::Sgml, format!("{sgml}<a r>"), "k", Some("r"), None),
        (Syntax::Sgml, format!("{sgml}<a>"), "k", None, None),
    ];
    for (syntax, text, name, whole, value) in cases {
        let doc = parser(syntax).parse(&text).unwrap();
        let a = doc.get(first(&doc, "a")).unwrap();
        let spans = [a.attribute_span(name), a.attribute_value_span(name)];
        assert_eq!(spans.map(|span| doc.source(span?)), [whole, value], "{text}");
    }
}
