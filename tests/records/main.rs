//! Records: their fields, from trees and from streams, through the library and the command.

#![cfg(feature = "cli")]

#[path = "../common/cli.rs"]
mod cli;
#[path = "../select/random.rs"]
mod random;
#[path = "../common/soup.rs"]
mod soup;
#[path = "../common/warc.rs"]
mod warc;

mod command;
mod cuts;
mod data;
mod endings;
mod fields;
mod forms;
mod hints;
mod streams;

use pleach::{Dtd, Parser};

fn html() -> Parser {
    Parser::new(&Dtd::html())
}

fn xml() -> Parser {
    Parser::new(&Dtd::xml())
}
