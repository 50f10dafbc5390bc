//! `Format::Source`, and editing a file without touching its other bytes.

#[path = "../common/cli.rs"]
mod cli;
#[path = "../common/mod.rs"]
mod common;
#[path = "../common/folder.rs"]
mod folder;
#[path = "../common/soup.rs"]
mod soup;

mod actions;
mod command;
mod doubts;
mod encodings;
mod engines;
#[cfg(target_os = "linux")]
mod in_place;
mod layout;
mod properties;
mod random;
mod real;
mod rules;
mod source;
mod templates;
mod values;

use pleach::{Document, Dtd, Error, Format, Parser, Syntax, Writer};

fn parser(syntax: Syntax) -> Parser {
    let dtd = match syntax {
        Syntax::Html => Dtd::html(),
        Syntax::Xml => Dtd::xml(),
        other => Dtd::new(other),
    };
    Parser::new(&dtd).keep_source(true)
}

fn source_of(document: &Document) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    Writer::new(Format::Source).write(document.root(), &mut bytes).map(|()| bytes)
}
