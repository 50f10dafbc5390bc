use pleach::stream::Event;
use pleach::{Document, Dtd, Edge, NodeType, Parser, Row};

use crate::common::{files, shared};
use crate::soup::soups;
use crate::{brief, collect, events, html, xml};

const DIFFERS: &str = "(differs-from-tree)";

fn fragment(text: &str) -> String {
    events(&html().fragment(true), text)
}

/// The events that would describe a tree.
fn events_of(document: &Document) -> String {
    let describe = |edge| match edge {
        Edge::Enter(node) => match node.node_type() {
            NodeType::Element => {
                let attributes = node.attributes().map(|attribute| format!(" {attribute:?}"));
                format!("<{}{}>", node.name().unwrap(), attributes.collect::<String>())
            }
            NodeType::Text => format!("{{{}}}", node.text()),
            NodeType::Comment => format!("<!--{}-->", node.value().unwrap()),
            NodeType::Doctype => brief(Event::Directive(node.as_doctype().unwrap())),
            NodeType::Instruction => brief(Event::Instruction(node.as_instruction().unwrap())),
            _ => String::new(),
        },
        Edge::Leave(node) => node.name().map_or(String::new(), |name| format!("</{name}>")),
    };
    document.root().walk().map(describe).collect()
}

/// Says whether the stream claimed to describe the tree, and so was compared with it.
fn agrees_with_the_tree(bytes: &[u8]) -> bool {
    let as_text = |event: Event<'_>| match event {
        Event::Cdata(text) => brief(Event::Text(text)),
        event => brief(event),
    };
    let (events, error) = collect(html().stream(bytes).unwrap(), as_text);
    assert!(error.is_none(), "{error:?}");
    let document = html().parse_bytes(bytes).unwrap();
    let is_same = !events.iter().any(|event| event == DIFFERS);
    if is_same {
        let join_runs = |events: String| events.replace("}{", "");
        let text = String::from_utf8_lossy(bytes);
        assert!(join_runs(events.concat()) == join_runs(events_of(&document)), "{text:.500}");
    }
    is_same
}

#[test]
fn omitted_ends_are_supplied_also_in_a_table_within_a_table() {
    assert_eq!(fragment("<tr><td>a<tr>"), "<tr><td>{a}</td></tr><tr></tr>");
    assert_eq!(
        fragment("<td><table><tr><td>a<tr></table>b<td>"),
        "<td><table><tbody><tr><td>{a}</td></tr><tr></tr></tbody></table>{b}</td><td></td>"
    );
}

#[test]
fn events_follow_an_extension() {
    let dtd = Dtd::html().extend(Row::new("x-tab").parents(["x-tabs"])).unwrap();
    assert_eq!(
        events(&Parser::new(&dtd).fragment(true), "<x-tabs><x-tab>a<x-tab>b"),
        "<x-tabs><x-tab>{a}</x-tab><x-tab>{b}</x-tab></x-tabs>"
    );
}

#[test]
fn each_sort_of_event_arrives_with_its_span() {
    let text = "<!DOCTYPE a><?p d?><a x='1'>t&amp;<![CDATA[c]]><!--n--><b/></a>";
    let with_source = |event: Event<'_>| {
        let source = event.span().map(|span| &text[span.start() as usize..span.end() as usize]);
        format!("{} {}", brief(event), source.unwrap_or("-"))
    };
    let expected = [
        "<!a> <!DOCTYPE a>",
        "<?p d> <?p d?>",
        "<a x=\"1\"> <a x='1'>",
        "{t&} t&amp;",
        "[c] <![CDATA[c]]>",
        "<!--n--> <!--n-->",
        "<b> <b/>",
        "</b> -",
        "</a> </a>",
    ];
    assert_eq!(collect(xml().stream(text.as_bytes()).unwrap(), with_source).0, expected);
}

#[test]
fn a_run_of_text_arrives_whole_around_a_dropped_tag() {
    assert_eq!(fragment("a</x>b&lt;</y>c"), "{ab<c}");
    let reporting = html().fragment(true).diagnostics(true);
    assert_eq!(
        events(&reporting, "a</x>b<i x x></i>"),
        "(dropped-end-tag){ab}(duplicate-attribute)<i x=\"\"></i>"
    );
}

#[test]
fn what_the_tree_would_move_stays_in_place_with_a_diagnostic() {
    assert_eq!(
        fragment("<table>a<tr>"),
        format!("<table>{DIFFERS}{{a}}<tbody><tr></tr></tbody></table>")
    );
    assert_eq!(fragment("<b>1<p>2</b>3</p>4"), format!("<b>{{1}}<p>{DIFFERS}{{23}}</p></b>{{4}}"));
    assert_eq!(
        events(&html(), "<body><body id=a>"),
        format!("<html><head></head><body>{DIFFERS}</body></html>")
    );
}

#[test]
fn comments_after_the_body_wait_for_its_end() {
    assert_eq!(
        events(&html(), "a</body><!--1--> </html><!--2--> "),
        "<html><head></head><body>{a  }</body><!--1--></html><!--2-->"
    );
}

#[test]
fn tag_soup_gives_the_trees_events_or_says_that_it_does_not() {
    let compared =
        soups(11, 4000).iter().filter(|text| agrees_with_the_tree(text.as_bytes())).count();
    assert!(compared > 2000, "only {compared} were compared");
}

#[test]
fn tag_soup_is_balanced_and_loses_no_text() {
    let sorted = |text: &str| {
        let mut characters: Vec<char> = text.chars().collect();
        characters.sort_unstable();
        characters
    };
    for text in soups(12, 4000) {
        let mut reader = html().stream(text.as_bytes()).unwrap();
        let (mut open, mut delivered) = (Vec::new(), String::new());
        loop {
            match reader.next_event().unwrap() {
                Event::Start(tag) => open.push(tag.name().to_owned()),
                Event::End(tag) => assert_eq!(open.pop().as_deref(), Some(tag.name()), "{text:?}"),
                Event::Text(run) | Event::Cdata(run) => delivered += run.as_str(),
                Event::EndOfInput => break,
                _ => {}
            }
        }
        assert!(open.is_empty(), "{text:?}");
        // A frameset throws away the body before it, with its text.
        if !text.contains("<frameset") {
            let document = html().parse(&text).unwrap();
            let held: String = document
                .root()
                .descendants()
                .filter(|node| node.node_type() == NodeType::Text)
                .map(|node| node.text())
                .collect();
            assert_eq!(sorted(&delivered), sorted(&held), "{text:?}");
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn real_pages_give_the_trees_events_or_say_that_they_do_not() {
    let pages = files(&shared("pages/utf8"), ".html");
    let compared =
        pages.iter().filter(|path| agrees_with_the_tree(&std::fs::read(path).unwrap())).count();
    assert!(compared > pages.len() / 2, "only {compared} were compared");
}
