use pleach::{Document, Dtd, Error, ErrorKind, Format, NodeId, NodeType, Parser, Place, Row};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::{find, fragment};

fn ids<const N: usize>(document: &Document, names: [&str; N]) -> [NodeId; N] {
    names.map(|name| find(document, name).id())
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(
    document: &mut Document,
    cause: &str,
    edit: impl FnOnce(&mut Document) -> Result<T, Error>,
) {
    let before = document.root().html();
    let error = edit(document).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Edit);
    assert!(error.message().contains(cause), "{error}");
    assert_eq!(document.root().html(), before);
}

#[test]
fn nodes_are_moved_replaced_unwrapped_and_removed() {
    let mut doc = fragment("<p><a>1</a><b>2</b><i>3</i></p>");
    let [p, a, b, i] = ids(&doc, ["p", "a", "b", "i"]);
    let mut after = |edit: &dyn Fn(&mut Document) -> Result<(), Error>| {
        edit(&mut doc).unwrap();
        doc.root().html()
    };
    assert_eq!(after(&|doc| doc.insert(Place::After(i), a)), "<p><b>2</b><i>3</i><a>1</a></p>");
    assert_eq!(after(&|doc| doc.insert(Place::Before(b), b)), "<p><b>2</b><i>3</i><a>1</a></p>");
    assert_eq!(after(&|doc| doc.insert(Place::FirstIn(b), i)), "<p><b><i>3</i>2</b><a>1</a></p>");
    assert_eq!(after(&|doc| doc.replace(b, i)), "<p><i>3</i><a>1</a></p>");
    assert_eq!(after(&|doc| doc.remove(a)), "<p><i>3</i></p>");
    assert_eq!(after(&|doc| doc.insert(Place::LastIn(p), b)), "<p><i>3</i><b>2</b></p>");
    assert_eq!(after(&|doc| doc.unwrap(p)), "<i>3</i><b>2</b>");
    assert_eq!(after(&|doc| doc.set_text(i, "")), "<i></i><b>2</b>");
}

#[test]
fn what_would_not_be_a_tree_is_refused() {
    let mut doc = fragment("<p><b><i>x</i></b><br><textarea></textarea><svg></svg>");
    let [p, i, br, area, svg] = ids(&doc, ["p", "i", "br", "textarea", "svg"]);
    let (root, text) = (doc.root().id(), find(&doc, "i").first_child().unwrap().id());
    assert_refused(&mut doc, "inside itself", |doc| doc.insert(Place::LastIn(p), p));
    assert_refused(&mut doc, "inside itself", |doc| doc.insert(Place::After(i), p));
    assert_refused(&mut doc, "inside itself", |doc| doc.replace(text, p));
    assert_refused(&mut doc, "root", |doc| doc.remove(root));
    assert_refused(&mut doc, "no parent", |doc| doc.insert(Place::Before(root), i));
    assert_refused(&mut doc, "only an element", |doc| doc.insert(Place::LastIn(text), br));
    assert_refused(&mut doc, "can hold nothing", |doc| doc.set_text(br, "x"));
    assert_refused(&mut doc, "only text", |doc| doc.insert(Place::LastIn(area), i));
    assert_refused(&mut doc, "namespace", |doc| doc.insert(Place::LastIn(svg), i));
    assert_refused(&mut doc, "not an element", |doc| doc.set_attribute(text, "a", "b"));
    assert_refused(&mut doc, "cannot name", |doc| doc.set_attribute(p, "a onclick", "b"));
    assert_refused(&mut doc, "cannot name", |doc| doc.create_element("p><script"));
    assert_refused(&mut fragment(""), "another document", |doc| doc.remove(svg));
}

#[test]
fn an_id_is_valid_in_its_own_document_and_its_clones_alone() {
    let (mut doc, mut other) = (fragment("<p>a"), fragment("<p>a"));
    let [p] = ids(&doc, ["p"]);
    assert!(other.get(p).is_none());
    assert_refused(&mut other, "another document", |other| other.remove(p));

    let earlier = doc.create_element("b").unwrap();
    let mut clone = doc.clone();
    let [own, clones] = [&mut doc, &mut clone].map(|each| each.create_element("i").unwrap());
    clone.insert(Place::LastIn(p), earlier).unwrap();
    assert_refused(&mut clone, "another document", |clone| clone.insert(Place::LastIn(p), own));
    assert_refused(&mut doc, "another document", |doc| doc.insert(Place::LastIn(p), clones));
    let mut second = clone.clone();
    second.insert(Place::LastIn(earlier), clones).unwrap();
    assert_eq!(second.root().html(), "<p>a<b><i></i></b></p>");
}

#[test]
fn a_forms_fields_follow_edits() {
    let mut doc = fragment("<form id=a><p><input></p></form><form id=b></form><textarea>");
    let [form, p, area] = ids(&doc, ["form", "p", "textarea"]);
    let mut after = |edit: &dyn Fn(&mut Document) -> Result<(), Error>| {
        edit(&mut doc).unwrap();
        doc.all::<pleach::Form>().map(|form| form.fields().count()).collect::<Vec<_>>()
    };
    assert_eq!(after(&|doc| doc.set_attribute(area, "name", "a")), [1, 0]);
    assert_eq!(after(&|doc| doc.set_attribute(area, "FORM", "b")), [1, 1]);
    assert_eq!(after(&|doc| doc.set_attribute(form, "id", "b")), [2, 0]);
    assert_eq!(after(&|doc| doc.remove(p)), [1, 0]);
}

#[test]
fn attributes_are_set_and_removed() {
    let mut doc = fragment("<p><b a=1 c=2>x<p>y<svg/>");
    let [b, svg] = ids(&doc, ["b", "svg"]);
    doc.set_attribute(b, "A", "\"<&\r").unwrap();
    doc.set_attribute(svg, "viewbox", "0").unwrap();
    doc.set_attribute(b, "NEW", "").unwrap();
    assert!(doc.remove_attribute(b, "c").unwrap() && !doc.remove_attribute(b, "c").unwrap());
    // The parser's copy of `b` keeps its own attributes.
    let expected = concat!(
        r#"<p><b a="&quot;&lt;&amp;&#13;" new="">x</b></p>"#,
        r#"<p><b a="1" c="2">y<svg viewBox="0"></svg></b></p>"#
    );
    assert_eq!(doc.root().html(), expected);
}

#[test]
fn an_edit_leaves_the_source_alone() {
    let mut doc = fragment("<P id=a>x</P>");
    let [p] = ids(&doc, ["p"]);
    doc.set_attribute(p, "id", "b").unwrap();
    let added = doc.insert_html(Place::LastIn(p), "<br>").unwrap()[0];
    assert_eq!(doc.get(p).unwrap().source(), Some("<P id=a>x</P>"));
    let added = doc.get(added).unwrap();
    assert!(added.span().is_none() && !added.is_implied());
}

#[test]
fn html_is_parsed_in_its_context() {
    let cases = [
        ("table", "<td>a", "<tbody><tr><td>a</td></tr></tbody>"),
        ("div", "<td>a<?b c>", "a<?b c?>"),
        ("textarea", "<b>&amp;", "&lt;b&gt;&amp;"),
        ("svg", "<clippath viewbox=0 />", r#"<clipPath viewBox="0"></clipPath>"#),
        ("template", "<tr>", "<tr></tr>"),
    ];
    for (name, html, expected) in cases {
        let mut doc = fragment(&format!("<{name}><!--old--></{name}>"));
        let [element] = ids(&doc, [name]);
        doc.set_inner_html(element, html).unwrap();
        assert_eq!(find(&doc, name).inner_html(), expected);
    }
}

#[test]
fn a_fallback_that_a_pattern_names_is_guarded_by_its_own_name() {
    let dtd = Dtd::html().extend(Row::new("x-*").like("noscript")).unwrap();
    let html = "<x-a><style></style></x-a><noscript><p><!--</x-b>--></p></noscript>";
    let mut doc = Parser::new(&dtd).fragment(true).parse(html).unwrap();
    let [style, p] = ids(&doc, ["style", "p"]);
    assert_refused(&mut doc, "end the `x-a`", |doc| doc.set_text(style, "</X-A>"));
    assert_refused(&mut doc, "end the `x-b`", |doc| doc.rename(p, "x-b"));
}

#[test]
fn text_that_would_become_markup_is_refused() {
    let dtd = Dtd::html().extend(Row::new("x-raw").content("cdata")).unwrap();
    let html = "<script></script><x-raw></x-raw><noscript><style></style></noscript><!---->";
    let mut doc = Parser::new(&dtd).fragment(true).parse(html).unwrap();
    let [script, raw, style] = ids(&doc, ["script", "x-raw", "style"]);
    let comment = doc.root().last_child().unwrap().id();
    let cases = [
        (script, "</SCRIPT >"),
        (script, "<!--<script>"),
        (raw, "</x-raw>"),
        (style, "</style/"),
        (style, "</noscript>"),
        (comment, "a--!>"),
        (comment, "->"),
    ];
    for (node, text) in cases {
        assert_refused(&mut doc, "end", |doc| doc.set_text(node, text));
    }

    doc.set_text(script, "a < '</scripts>' && '</scr").unwrap();
    let [gap, rest] = [" ", "ipt>"].map(|text| doc.create_text(text).unwrap());
    assert_refused(&mut doc, "end", |doc| doc.insert(Place::LastIn(script), rest));
    doc.insert(Place::LastIn(script), gap).unwrap();
    doc.insert(Place::LastIn(script), rest).unwrap();
    assert_refused(&mut doc, "end", |doc| doc.remove(gap));
}

#[test]
fn xml_is_edited_by_its_own_rules() {
    let mut doc = Parser::new(&Dtd::xml()).parse("<r><script/></r>").unwrap();
    let [script] = ids(&doc, ["script"]);
    doc.set_text(script, "</script>").unwrap();
    doc.set_attribute(script, "Été", "\n").unwrap();
    let again = Parser::new(&Dtd::xml()).parse(&doc.root().render(Format::Xml).unwrap()).unwrap();
    let read = find(&again, "script");
    assert_eq!((&*read.text(), read.attribute("Été")), ("</script>", Some("\n")));
    assert_eq!(find(&fragment(&doc.root().html()), "script").next_sibling(), None);
    assert_refused(&mut doc, "U+0001", |doc| doc.set_text(script, "\x01"));
    assert_refused(&mut doc, "comment", |doc| doc.create_comment("a--b"));
    assert_refused(&mut doc, "cannot name", |doc| doc.create_element("1st"));
    assert!(doc.set_inner_html(script, "<b>").is_err());
}

#[test]
fn an_xml_name_takes_the_namespace_of_its_prefix() {
    let parser = Parser::new(&Dtd::xml());
    let mut doc = parser.parse("<r xmlns='urn:d' xmlns:p='urn:p'/>").unwrap();
    let [root] = ids(&doc, ["r"]);
    for name in ["a", "p:b"] {
        let element = doc.create_element(name).unwrap();
        doc.insert(Place::LastIn(root), element).unwrap();
        doc.set_attribute(element, "p:c", "1").unwrap();
    }
    let again = parser.parse(&doc.root().render(Format::Xml).unwrap()).unwrap();
    assert_eq!(find(&again, "a").namespace(), Some("urn:d"));
    assert_eq!(find(&again, "p:b").namespace(), Some("urn:p"));
    assert_eq!(find(&again, "a").attributes().next().unwrap().namespace(), Some("urn:p"));
}

const PIECES: &[&str] = &[
    "<",
    "</",
    ">",
    "/",
    "<!--",
    "-->",
    "--!>",
    "-",
    "script",
    "SCRIPT",
    "style",
    "title",
    "textarea",
    "<script>",
    "</script>",
    "&",
    "&lt;",
    "\n",
    " ",
    "\"",
    "<![CDATA[",
    "]]>",
    "é",
];

fn risky_text() -> impl Strategy<Value = String> {
    prop::collection::vec(select(PIECES), 1..7).prop_map(|pieces| pieces.concat())
}

#[track_caller]
fn assert_links_are_sound(document: &Document, nodes: &[NodeId]) {
    for node in nodes.iter().map(|&id| document.get(id).unwrap()) {
        assert!(node.ancestors().nth(nodes.len() * 9).is_none(), "a cycle");
        let mut children: Vec<_> = node.children().collect();
        assert!(children.iter().all(|child| child.parent() == Some(node)));
        assert_eq!(children.pop(), node.last_child());
        let backwards = node.last_child().into_iter().flat_map(|last| last.previous_siblings());
        assert!(backwards.eq(children.into_iter().rev()));
        match node.parent() {
            Some(parent) => assert_eq!(parent.children().filter(|each| *each == node).count(), 1),
            None => assert_eq!((node.previous_sibling(), node.next_sibling()), (None, None)),
        }
    }
}

/// The elements and comments, each with all its text.
fn skeleton(document: &Document) -> Vec<String> {
    let nodes = document.root().descendants().filter(|node| node.node_type() != NodeType::Text);
    nodes.map(|node| format!("{:?} {node:?} {:?}", node.namespace(), node.text())).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_edits_leave_a_tree_that_reads_back(
        edits in prop::collection::vec((0..11, any::<Index>(), any::<Index>(), risky_text()), 1..30),
    ) {
        let mut doc = fragment(
            "<div><span>a</span><pre>b</pre><br></div><script>c</script><style>d</style><!--e-->\
             <textarea>f</textarea><svg><style>g</style><desc><title>h</title></desc></svg>",
        );
        let mut nodes: Vec<_> = doc.root().descendants().map(|node| node.id()).collect();
        nodes.push(doc.root().id());
        for (edit, one, other, text) in edits {
            let (one, other, before) = (*one.get(&nodes), *other.get(&nodes), doc.root().html());
            let result = match edit {
                0 => doc.insert(Place::Before(one), other),
                1 => doc.insert(Place::After(one), other),
                2 => doc.insert(Place::FirstIn(one), other),
                3 => doc.insert(Place::LastIn(one), other),
                4 => doc.replace(one, other),
                5 => doc.remove(one),
                6 => doc.unwrap(one),
                7 => doc.set_attribute(one, "x", &text),
                8 => doc.create_text(&text).and_then(|new| {
                    nodes.push(new);
                    doc.insert(Place::LastIn(one), new)
                }),
                _ => doc.set_text(one, &text),
            };
            prop_assert!(result.is_ok() || doc.root().html() == before);
            assert_links_are_sound(&doc, &nodes);
        }
        let html = doc.root().html();
        prop_assert_eq!(skeleton(&fragment(&html)), skeleton(&doc), "{}", html);
    }
}

#[test]
fn an_attribute_that_decides_the_childrens_namespace_is_kept() {
    let mut doc = fragment("<math><annotation-xml encoding=text/html><style><img></style>");
    let [annotation] = ids(&doc, ["annotation-xml"]);
    assert_refused(&mut doc, "namespace", |doc| doc.remove_attribute(annotation, "ENCODING"));
    assert_refused(&mut doc, "namespace", |doc| doc.set_attribute(annotation, "encoding", "x"));
    doc.set_attribute(annotation, "encoding", "application/xhtml+xml").unwrap();
}

#[test]
fn the_copies_of_a_link_share_one_resolved_url_until_one_is_edited() {
    let mut doc = fragment("<p><a href=t>1<p>2<p>3");
    doc.resolve_urls(Some("https://example.org/")).unwrap();
    let links: Vec<_> = doc.all::<pleach::Link>().map(|link| link.id()).collect();
    doc.set_attribute(links[0], "href", "u").unwrap();
    let urls: Vec<_> = doc.all::<pleach::Link>().map(|link| link.href().unwrap()).collect();
    assert_eq!(urls, ["u", "https://example.org/t", "https://example.org/t"]);
    assert!(std::ptr::eq(urls[1], urls[2]));
}
