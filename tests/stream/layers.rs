use pleach::stream::{Callbacks, Event, Flow, Handler};
use pleach::{Error, ErrorKind, Format, Text};

use crate::soup::soups;
use crate::suite::assert_sound;
use crate::{events, html, xml};

#[test]
fn callbacks_share_the_state_and_nest() {
    let mut log = Callbacks::new(Vec::new())
        .on("LI", |log, tag| log.push(format!("start {}", tag.attribute("id").unwrap())))
        .on_element("li", |log, node| log.push(node.html()))
        .on_text("li", |log, text| log.push(format!("text {text}")))
        .on_end("li", |log, _| log.push("end".into()));
    let page = "<li id=1>a<ul><li id=2>b</ul>c";
    html().stream(page.as_bytes()).unwrap().drive(&mut log).unwrap();
    let expected = [
        "start 1",
        "start 2",
        "text b",
        "end",
        r#"<li id="2">b</li>"#,
        "text abc",
        "end",
        r#"<li id="1">a<ul><li id="2">b</li></ul>c</li>"#,
    ];
    assert_eq!(log.into_state(), expected);
}

#[test]
fn an_xml_name_matches_with_or_without_its_prefix_but_in_its_own_case() {
    let mut texts = ["v", "e:v", "V"].into_iter().fold(Callbacks::new(Vec::new()), |all, name| {
        all.on_text(name, move |texts, text| texts.push(format!("{name}={text}")))
    });
    let feed = "<a xmlns:e='urn:e'><e:v>1<![CDATA[<]]></e:v><v>2</v></a>";
    xml().stream(feed.as_bytes()).unwrap().drive(&mut texts).unwrap();
    assert_eq!(texts.into_state(), ["v=1<", "e:v=1<", "v=2"]);
}

#[test]
fn reading_goes_on_after_a_stop() {
    let mut reader = html().stream("<p>a<p>b".as_bytes()).unwrap();
    let mut texts = Callbacks::new(String::new())
        .on_text("p", |all, text| {
            all.push_str(text);
            Flow::Stop
        })
        .on_element("p", |all, _| all.push('.'));
    for expected in ["a", "a.b", "a.b.", "a.b."] {
        reader.drive(&mut texts).unwrap();
        assert_eq!(texts.state_mut(), expected);
    }
    assert!(matches!(reader.next_event().unwrap(), Event::EndOfInput));
}

#[derive(Debug, PartialEq)]
enum Mine {
    NotANumber(String),
    Markup(ErrorKind),
}

impl From<Error> for Mine {
    fn from(error: Error) -> Mine {
        Mine::Markup(error.kind())
    }
}

#[test]
fn a_handler_returns_its_own_error() {
    struct Sum(u32);
    impl Handler<Mine> for Sum {
        fn text(&mut self, text: Text<'_>) -> Result<Flow, Mine> {
            let number = text.as_str().parse::<u32>();
            self.0 += number.map_err(|_| Mine::NotANumber(text.as_str().into()))?;
            Ok(Flow::Continue)
        }
    }
    let sum = |text: &str| {
        let mut sum = Sum(0);
        xml().stream(text.as_bytes())?.drive(&mut sum).map(|()| sum.0)
    };
    assert_eq!(sum("<a>1<b/>2</a>"), Ok(3));
    assert_eq!(sum("<a>1<b/>x</a>"), Err(Mine::NotANumber("x".into())));
    assert_eq!(sum("<a>1</b>"), Err(Mine::Markup(ErrorKind::Syntax)));

    let mut failing =
        Callbacks::with_error(()).on("a", |(), _| Err::<(), _>(Mine::NotANumber("a".into())));
    let outcome = xml().stream("<a/>".as_bytes()).unwrap().drive(&mut failing);
    assert_eq!(outcome, Err(Mine::NotANumber("a".into())));
}

#[test]
fn only_an_element_that_has_just_started_can_be_taken() {
    let mut reader = xml().stream("<a>b</a>".as_bytes()).unwrap();
    assert_eq!(reader.take_element().unwrap_err().kind(), ErrorKind::Usage);
    reader.next_event().unwrap();
    reader.next_event().unwrap();
    assert_eq!(reader.take_element().unwrap_err().kind(), ErrorKind::Usage);
}

#[test]
fn a_taken_root_is_the_trees_root() {
    for text in soups(14, 2000) {
        let mut reader = html().stream(text.as_bytes()).unwrap();
        reader.next_child().unwrap();
        let taken = reader.take_element().unwrap();
        assert_sound(&taken);
        let whole = html().parse(&text).unwrap();
        let [taken_root, root] =
            [&taken, &whole].map(|doc| doc.root_element().unwrap().render(Format::Test).unwrap());
        let differs = events(&html(), &text).contains("(differs-from-tree)");
        assert!(taken_root == root || differs, "{text:?}");
    }
}

#[test]
fn a_reader_can_move_to_another_thread() {
    let mut reader = xml().stream("<a>b</a>".as_bytes()).unwrap();
    reader.next_child().unwrap();
    let text = std::thread::spawn(move || reader.read_text().unwrap().to_owned());
    assert_eq!(text.join().unwrap(), "b");
}

#[test]
fn text_that_lacks_an_entity_is_not_read_as_if_it_were_whole() {
    let mut reader = xml().stream("<!DOCTYPE v SYSTEM 'v.dtd'><v>1&x;2</v>".as_bytes()).unwrap();
    reader.next_child().unwrap();
    let error = reader.read_text().unwrap_err();
    assert_eq!((error.kind(), error.position().unwrap().column()), (ErrorKind::Data, 32));
}
