//! A page, a form feed, and an example's value. Every suggestion must compile, and a node's
//! selector must find that node alone.

#![no_main]

use pleach::{Dtd, ErrorKind, Limit, Parser, suggest};

pleach_fuzz::target!(|data| {
    let (bytes, value) = pleach_fuzz::halves(data);
    let parser = Parser::new(&Dtd::html()).limit(Limit::Depth, 100);
    let Ok(page) = parser.parse_bytes(bytes) else { return };
    let value = String::from_utf8_lossy(value);
    for found in [suggest::lists([&page]), suggest::by_example([&page], [("it", &*value)])] {
        assert!(!found.is_err_and(|error| error.kind() == ErrorKind::Selector));
    }
    for node in page.select("*").unwrap().take(20) {
        let selector = node.selector().unwrap();
        assert!(page.select(&selector).unwrap().eq([node]), "{selector}");
    }
});
