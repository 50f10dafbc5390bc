use pleach::{
    Composite, Document, Dtd, ErrorKind, Field, Form, Heading, Image, Kind, Link, List, Parser,
    Preformatted, Row,
};

use crate::{find, fragment};

#[test]
fn a_node_has_only_the_view_of_its_kind() {
    let doc = fragment("<a href=x>text</a><x-new></x-new><template><a href=y></a></template>");
    let link = find(&doc, "a");
    assert!(link.view::<Link>().is_some() && link.view::<Composite>().is_none());
    assert!(link.first_child().unwrap().view::<Composite>().is_none());
    assert!(find(&doc, "x-new").view::<Composite>().is_some());
    assert_eq!(doc.all::<Link>().map(Link::href).collect::<Vec<_>>(), [Some("x")]);
    assert_eq!(find(&doc, "template").all::<Link>().count(), 1);
}

#[test]
fn a_heading_has_the_level_of_its_row_or_else_of_its_section() {
    let rows = [Row::new("x-h").like("h4"), Row::new("x-title").kind(Kind::Heading)];
    let parser = Parser::new(&Dtd::html().extend(rows).unwrap());
    let levels =
        |html| parser.parse(html).unwrap().all::<Heading>().map(Heading::level).collect::<Vec<_>>();
    assert_eq!(levels("<h2></h2><x-h></x-h>"), [2, 4]);
    assert_eq!(levels("<div><x-title/><div><div><x-title/>"), [1, 2]);
}

#[test]
fn a_row_names_the_attributes_that_hold_urls() {
    let rows = [
        Row::new("ulink").kind(Kind::Link).urls(["url"]),
        Row::new("ref").kind(Kind::Link),
        Row::new("pic").kind(Kind::Image),
    ];
    let xml = "<r><ulink href='no' url='a'/><ref href='b'/><pic src='c' alt='C'/></r>";
    let doc = Parser::new(&Dtd::xml().extend(rows).unwrap()).parse(xml).unwrap();
    assert_eq!(doc.all::<Link>().filter_map(Link::href).collect::<Vec<_>>(), ["a", "b"]);
    let image = doc.all::<Image>().next().unwrap();
    assert_eq!((image.src(), image.alt()), (Some("c"), Some("C")));

    let doc = fragment("<svg><a xlink:href=d></a></svg>");
    assert_eq!(doc.all::<Link>().next().unwrap().href(), Some("d"));
}

#[test]
fn urls_resolve_as_in_a_browser() {
    let here = Some("https://example.org/a/b.html");
    let cases = [
        ("<a href=c>", here, Some("https://example.org/a/c")),
        ("<a href=' ../c\n?x=&eacute; '>", here, Some("https://example.org/c?x=%C3%A9")),
        (
            "<a href=c></a><base><base href=/z/><base href=/y/>",
            here,
            Some("https://example.org/z/c"),
        ),
        ("<base href=http://example.net/><a href=c>", None, Some("http://example.net/c")),
        ("<base href=data:,x><a href=c>", here, Some("https://example.org/a/c")),
        ("<template><base href=/z/></template><a href=c>", here, Some("https://example.org/a/c")),
        ("<a href=c>", None, None),
        ("<a href=http://[>", here, None),
        ("<a name=c>", here, None),
    ];
    for (html, location, expected) in cases {
        let doc = pleach::parse(html).unwrap();
        let base = doc.base_url(location).unwrap();
        assert_eq!(doc.all::<Link>().next().unwrap().resolve(&base).as_deref(), expected, "{html}");
    }
    assert_eq!(fragment("").base_url(Some("a/b")).unwrap_err().kind(), ErrorKind::Usage);
}

#[test]
fn a_query_is_in_the_encoding_of_its_page() {
    let doc = Parser::new(&Dtd::html()).parse_bytes(b"<meta charset=latin1><img src=\xE9?\xE9>");
    let doc = doc.unwrap();
    let base = doc.base_url(Some("http://example.org")).unwrap();
    let url = doc.all::<Image>().next().unwrap().resolve(&base);
    assert_eq!(url.unwrap(), "http://example.org/%C3%A9?%E9");
}

#[test]
fn every_url_can_be_made_absolute() {
    let mut doc = fragment(
        "<base href=z/><video src=a poster=b title=c></video><a href=http://[></a><form action=''></form>",
    );
    let expected = concat!(
        r#"<base href="http://e.org/z/"><video src="http://e.org/z/a" poster="http://e.org/z/b" "#,
        r#"title="c"></video><a href="http://["></a><form action=""></form>"#
    );
    for _ in 0..2 {
        doc.resolve_urls(Some("http://e.org/")).unwrap();
        assert_eq!(doc.root().html(), expected);
    }
}

#[test]
fn a_list_has_its_own_items() {
    let doc =
        fragment("<ol start=' -3rd'><li>a<ul><li>b</ul></li><div><li>c</div><ol><li>d</ol></ol>");
    let describe = |list: List<'_>| (list.start(), list.items().map(|item| item.text()).collect());
    let lists: Vec<(_, Vec<String>)> = doc.all().map(describe).collect();
    assert_eq!(lists[0], (Some(-3), vec!["ab".into(), "c".into()]));
    assert_eq!(lists[1], (None, vec!["b".into()]));
    assert_eq!(lists[2], (Some(1), vec!["d".into()]));
}

#[test]
fn preformatted_text_keeps_its_lines() {
    let doc = fragment("<pre><code class='x language-rust'>a  <b>b</b><br>\tc<div>d</div>\n\ne\n");
    let pre = doc.all::<Preformatted>().next().unwrap();
    assert_eq!(pre.code(), "a  b\n\tc\nd\n\n\ne");
    assert_eq!(pre.language(), Some("rust"));
}

fn field_names(html: &str) -> Vec<String> {
    let doc = pleach::parse(html).unwrap();
    doc.all::<Form>().map(|form| form.fields().filter_map(Field::field_name).collect()).collect()
}

#[test]
fn a_form_has_the_fields_that_a_browser_sends() {
    let html = "<input name=a form=f><form id=f><input name=b><input name=c form=g></form>\
                <input name=d><form id=g><select name=e></select></form><input name=f form=f>";
    assert_eq!(field_names(html), ["abf", "ce"]);
    let html = "<table><form><tr><td><input name=a></tr></form><form><tr><td><input name=b></table>\
                <input name=c>";
    assert_eq!(field_names(html), ["a", "bc"]);

    let doc = fragment("<form method=POST action=/go></form><form method=put></form>");
    let forms: Vec<_> = doc.all::<Form>().map(|form| (form.method(), form.action())).collect();
    assert_eq!(forms, [("post", Some("/go")), ("get", None)]);
}

#[test]
fn the_fields_of_a_form_follow_edits() {
    let mut doc = fragment("<form id=f><input></form><select></select>");
    let [form, input, select] = ["form", "input", "select"].map(|name| find(&doc, name).id());
    let count = |doc: &Document| doc.get(form).unwrap().view::<Form>().unwrap().fields().count();
    assert_eq!(count(&doc), 1);
    doc.set_attribute(select, "form", "f").unwrap();
    assert_eq!(count(&doc), 2);
    doc.remove(form).unwrap();
    assert_eq!(count(&doc), 1);
    doc.remove(input).unwrap();
    assert_eq!(count(&doc), 0);
}

#[test]
fn a_field_starts_with_a_value() {
    let cases = [
        ("<input value=a>", Some("a")),
        ("<input>", None),
        ("<textarea value=no>\n a&lt;</textarea>", Some(" a<")),
        (
            "<select><option disabled>a<optgroup disabled><option>b</optgroup><option> c  d",
            Some("c d"),
        ),
        ("<select><option selected>a<option selected value=2>b", Some("2")),
        ("<select multiple><option>a<option selected>b<option selected>c", Some("b")),
        ("<select size=3><option>a", None),
    ];
    for (html, expected) in cases {
        let doc = fragment(html);
        assert_eq!(doc.all::<Field>().next().unwrap().field_value().as_deref(), expected, "{html}");
    }
    let doc = fragment("<input type=radio checked>");
    let field = doc.all::<Field>().next().unwrap();
    assert_eq!(
        (field.field_type(), field.is_checked(), field.is_disabled()),
        (Some("radio"), true, false)
    );
}
