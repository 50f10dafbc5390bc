//! Streams: their events, the layers on top, and their limits.

#[path = "../common/mod.rs"]
mod common;
#[path = "../common/soup.rs"]
mod soup;
#[path = "../common/suite.rs"]
mod suite;

mod cuts;
mod events;
mod layers;
mod limits;
mod taking;

use std::io::Read;

use pleach::stream::{Event, Reader};
use pleach::{Dtd, Error, Parser};

fn html() -> Parser {
    Parser::new(&Dtd::html())
}

fn xml() -> Parser {
    Parser::new(&Dtd::xml())
}

/// What `describe` says of each event, and the error that ended them, if one did.
fn collect(
    mut reader: Reader<impl Read>,
    describe: impl Fn(Event<'_>) -> String,
) -> (Vec<String>, Option<Error>) {
    let mut events = Vec::new();
    loop {
        match reader.next_event() {
            Ok(Event::EndOfInput) => return (events, None),
            Ok(event) => events.push(describe(event)),
            Err(error) => return (events, Some(error)),
        }
    }
}

fn brief(event: Event<'_>) -> String {
    match event {
        Event::Start(tag) => format!("{tag:?}"),
        Event::End(tag) => format!("</{}>", tag.name()),
        Event::Text(text) => format!("{{{}}}", text.as_str()),
        Event::Cdata(text) => format!("[{}]", text.as_str()),
        Event::Comment(text) => format!("<!--{}-->", text.as_str()),
        Event::Code(text) => format!("%{}", text.as_str()),
        Event::Directive(doctype) => format!("<!{}>", doctype.name().unwrap_or_default()),
        Event::Instruction(instruction) => {
            format!("<?{} {}>", instruction.target(), instruction.data())
        }
        Event::Diagnostic(diagnostic, _) => format!("({})", diagnostic.code()),
        other => panic!("{other:?}"),
    }
}

/// The events of a sound document, as one line.
fn events(parser: &Parser, text: &str) -> String {
    let (events, error) = collect(parser.stream(text.as_bytes()).unwrap(), brief);
    assert!(error.is_none(), "{error:?} in {text:?}");
    events.concat()
}
