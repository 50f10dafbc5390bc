//! A document, a form feed, a selector, and a field on each further line. A stream must find in XML
//! what the tree has.

#![no_main]

use pleach::records::{Documents, Fields, Query};
use pleach::{Dtd, Parser, xpath};

pleach_fuzz::target!(|data| {
    let (bytes, lines) = pleach_fuzz::halves(data);
    let lines = String::from_utf8_lossy(lines);
    let mut lines = lines.lines().take(4);
    let selector = lines.next().unwrap_or_default();
    let query =
        Query::css(selector).or_else(|_| Query::xpath(selector, &xpath::Options::default()));
    let fields = ["a", "b[]", "c"].into_iter().zip(lines);
    let fields = fields.into_iter().try_fold(Fields::new(), |all, (name, it)| all.css(name, it));
    let (Ok(query), Ok(fields)) = (query, fields) else { return };
    drop(fields.check_inside());

    for (dtd, is_xml) in [(Dtd::html(), false), (Dtd::xml(), true)] {
        let parser = Parser::new(&dtd).limit(pleach::Limit::Depth, 100);
        let Ok(document) = parser.parse_bytes(bytes) else { continue };
        let Ok(records) = fields.records(&query, &document) else { continue };
        let Ok(taken) = parser.stream(bytes).and_then(|it| Documents::new(it, &query)) else {
            continue;
        };
        let count = taken.map(|each| each.map(|_| 1)).sum::<Result<usize, _>>();
        assert!(!is_xml || count.ok().is_none_or(|count| count == records.len()));
    }
});
