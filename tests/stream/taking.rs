//! Elements that are taken out of a stream as documents.

use pleach::stream::{Callbacks, Event, Flow};
use pleach::{Error, ErrorKind, Format, Limit, Node, Parser};

use crate::{html, xml};

/// What `describe` says of each element of this name.
fn each(parser: &Parser, text: &str, name: &str, describe: fn(Node<'_>) -> String) -> Vec<String> {
    let mut all = Callbacks::new(Vec::new()).on_element(name, |all, node| all.push(describe(node)));
    parser.stream(text.as_bytes()).unwrap().drive(&mut all).unwrap();
    all.into_state()
}

#[test]
fn each_record_is_as_in_the_tree_however_the_memory_is_reused() {
    let record = |n: usize| match n % 4 {
        0 => format!("<r id='{n}' t='a&amp;b'>\r\n<é>x &lt; {n}</é><![CDATA[<]]>y<!--c--></r>"),
        1 => format!("\n<r><n{}>{}</n{0}><?p {n}?></r>", n % 7, "long ".repeat(n % 900)),
        2 => format!("<r xmlns='urn:{}' k='&#65;'><r a='&#66;'>inner &amp;</r>tail</r>", n % 3),
        _ => "<r/>".to_owned(),
    };
    let feed = format!("<feed>{}</feed>", (0..2000).map(record).collect::<String>());
    let describe = |top: Node<'_>| {
        let nodes = std::iter::once(top).chain(top.descendants());
        let parts = nodes.map(|node| (node, node.namespace(), node.position(), node.source()));
        format!("{:?}", parts.collect::<Vec<_>>())
    };
    let whole = xml().parse(&feed).unwrap();
    let left = whole.root().walk().filter_map(|edge| match edge {
        pleach::Edge::Leave(node) if node.name() == Some("r") => Some(describe(node)),
        _ => None,
    });
    let taken = each(&xml(), &feed, "r", describe);
    assert_eq!(taken.len(), 2500);
    left.zip(taken).for_each(|(in_tree, taken)| assert_eq!(taken, in_tree));
}

#[test]
fn a_stop_at_an_elements_start_waits_until_it_is_delivered() {
    let mut reader = html().stream("<p>a<p>b".as_bytes()).unwrap();
    let mut texts = Callbacks::new(String::new())
        .on("p", |_, _| Flow::Stop)
        .on_element("p", |all, node| all.push_str(&node.text()));
    for expected in ["a", "ab", "ab"] {
        reader.drive(&mut texts).unwrap();
        assert_eq!(texts.state_mut(), expected);
    }
}

#[test]
fn elements_taken_inside_one_another_meet_the_limit_on_nodes() {
    let take_all = |parser: &Parser, depth: usize| {
        let nest = "<a>".repeat(depth) + &"</a>".repeat(depth);
        let mut count = Callbacks::new(0).on_element("a", |count, _| *count += 1);
        parser.stream(nest.as_bytes())?.drive(&mut count).map(|()| count.into_state())
    };
    assert_eq!(take_all(&xml(), 500).unwrap(), 500);
    let refusal: Error = take_all(&xml(), 50_000).unwrap_err();
    assert_eq!(refusal.kind(), ErrorKind::Limit(Limit::Nodes));
}

#[test]
fn text_that_lacks_an_entity_is_reported() {
    let feed = "<!DOCTYPE v [<!ENTITY x SYSTEM 'x.txt'>]><v>1&x;2</v>";
    let texts = || Callbacks::new(Vec::new()).on_text("v", |log, text| log.push(text.to_owned()));
    let error = xml().stream(feed.as_bytes()).unwrap().drive(&mut texts()).unwrap_err();
    assert_eq!((error.kind(), error.position().unwrap().column()), (ErrorKind::Data, 46));

    let mut log = texts().on_diagnostic(|log, fault, _| log.push(fault.code().to_string()));
    let with_callback = xml().stream(feed.as_bytes()).unwrap().drive(&mut log).unwrap_err();
    assert_eq!(with_callback.to_string(), error.to_string());
}

#[test]
fn a_record_keeps_the_declarations_that_it_uses() {
    let feed = "<f xmlns:a='urn:a' xmlns:b='urn:b' xmlns:q='urn:old' xmlns:unused='urn:u'>\
        <g xmlns:q='urn:q'><a:r b:k='1'/><r type='q:Price'/><r><code>q:Late</code></r></g>\
        <r type='q:Price' href='http://x'/></f>";
    let expected = [
        r#"<a:r xmlns:a="urn:a" xmlns:b="urn:b" b:k="1"/>"#,
        r#"<r xmlns:q="urn:q" type="q:Price"/>"#,
        r#"<r><code xmlns:q="urn:q">q:Late</code></r>"#,
        r#"<r xmlns:q="urn:old" type="q:Price" href="http://x"/>"#,
    ];
    let as_xml = |node: Node<'_>| node.render(Format::Xml).unwrap().trim_end().to_owned();
    assert_eq!(each(&xml(), feed, "r", as_xml), expected);
    let tree = xml().parse(feed).unwrap();
    let records = tree.root().descendants().filter(|node| node.local_name() == Some("r"));
    assert_eq!(records.map(as_xml).collect::<Vec<_>>(), expected);
}

#[test]
#[cfg(feature = "toml")]
fn a_templates_code_is_an_event_and_stays_code_in_a_record() {
    let parser = Parser::new(&pleach::Dtd::html().extend_builtin("jinja").unwrap());
    let item = "<li class='{{ a > b }}' {% if c %}hidden{% endif %}>{{ d<e }}\
        <textarea>{{ f & g }}</textarea><h{{ n }}>x</h{{ n }}></li>";
    assert_eq!(each(&parser, &item.repeat(3000), "li", |node| node.html()), [item; 3000]);
    assert!(crate::events(&parser, "<p>a{{ b }}c").contains("<p>{a}%{{ b }}{c}"));
}

#[test]
fn an_element_of_a_stream_without_namespaces_has_none() {
    let mut reader = xml().namespaces(false).stream("<a><b/></a>".as_bytes()).unwrap();
    while !matches!(reader.next_event().unwrap(), Event::Start(tag) if tag.name() == "b") {}
    let mut taken = reader.take_element().unwrap();
    taken.rename(taken.root_element().unwrap().id(), "p:b").unwrap();
    assert_eq!(taken.root_element().unwrap().name(), Some("p:b"));
}
