//! A layer of one's own: it understands headings and links, and offers just those to the next.
//!
//! `cargo run --example custom_layer < fixtures/tea.html`

use pleach::stream::{Flow, Handler};
use pleach::{Dtd, Error, Kind, Parser, Tag, Text};

/// What the layer offers. A user writes only the methods that they need.
trait OutlineHandler {
    fn heading(&mut self, _title: &str) {}
    fn link(&mut self, _url: &str) {}
}

/// The layer: a handler of markup that holds the handler above it.
struct Outline<H> {
    above: H,
    title: Option<String>,
}

impl<H: OutlineHandler> Handler for Outline<H> {
    fn start(&mut self, tag: Tag<'_>) -> Result<Flow, Error> {
        match (tag.kind(), tag.attribute("href")) {
            (Kind::Heading, _) => self.title = Some(String::new()),
            (Kind::Link, Some(url)) => self.above.link(url),
            _ => {}
        }
        Ok(Flow::Continue)
    }

    fn text(&mut self, text: Text<'_>) -> Result<Flow, Error> {
        if let Some(title) = &mut self.title {
            title.push_str(text.as_str());
        }
        Ok(Flow::Continue)
    }

    fn end(&mut self, tag: Tag<'_>) -> Result<Flow, Error> {
        if let Some(title) = self.title.take_if(|_| tag.kind() == Kind::Heading) {
            self.above.heading(title.trim());
        }
        Ok(Flow::Continue)
    }
}

/// The layer's user, who prints each link under its heading.
struct Printer;

impl OutlineHandler for Printer {
    fn heading(&mut self, title: &str) {
        println!("{title:?}");
    }

    fn link(&mut self, url: &str) {
        println!("  {url:?}");
    }
}

fn main() -> Result<(), Error> {
    let mut outline = Outline { above: Printer, title: None };
    Parser::new(&Dtd::html()).stream(std::io::stdin().lock())?.drive(&mut outline)
}
