//! A document, a form feed, and the text of its external DTD and entities. One with no DOCTYPE is
//! read by a built-in table.

#![no_main]

use pleach::{Dtd, Parser, Syntax};
use pleach_fuzz::{Always, exercise, halves};

pleach_fuzz::target!(|data| {
    let (document, external) = halves(data);
    let dtd = match document.first() {
        Some(b'O') => Dtd::builtin("ofx").unwrap(),
        Some(b'<') => Dtd::new(Syntax::Sgml),
        _ => Dtd::builtin("html-1993").unwrap(),
    };
    exercise(Parser::new(&dtd).pedantic(true).resolver(Always(external.into())), document);
});
