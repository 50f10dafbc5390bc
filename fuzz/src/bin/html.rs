//! Any bytes as a document, a fragment, or the content of an element.

#![no_main]

use pleach::{Dtd, Parser};

const CONTEXTS: [&str; 8] =
    ["td", "tr", "table", "select", "template", "frameset", "svg path", "math mi"];

pleach_fuzz::target!(|data| {
    let choice = usize::from(data.last().copied().unwrap_or_default());
    let parser = Parser::new(&Dtd::html()).scripting(choice & 1 == 1).fragment(choice & 6 == 0);
    let parser = CONTEXTS.get(choice / 8).into_iter().copied().fold(parser, Parser::context);
    pleach_fuzz::exercise(parser, data);
});
