//! A document, a form feed, and a table file with rows to add.

#![no_main]

use pleach::{Dtd, Parser};

pleach_fuzz::target!(|data| {
    let (document, rows) = pleach_fuzz::halves(data);
    let Ok(dtd) = Dtd::html().extend_toml(&String::from_utf8_lossy(rows)) else { return };
    pleach_fuzz::exercise(Parser::new(&dtd), document);
    pleach_fuzz::exercise(Parser::new(&dtd).fragment(true), document);
});
