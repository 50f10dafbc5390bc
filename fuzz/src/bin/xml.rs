//! A document, a form feed, and the text of its external DTD and entities.

#![no_main]

use pleach::{Dtd, Parser};
use pleach_fuzz::{Always, exercise, halves};

pleach_fuzz::target!(|data| {
    let (document, external) = halves(data);
    let parser = Parser::new(&Dtd::xml()).namespaces(!data.len().is_multiple_of(5));
    let parser = parser.recover(!data.len().is_multiple_of(3));
    exercise(parser.resolver(Always(external.into())), document);
});
