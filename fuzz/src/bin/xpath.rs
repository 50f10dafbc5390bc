//! A document, a form feed, and an expression.

#![no_main]

use pleach::xpath::{Value, XPath};
use pleach::{Dtd, Parser};

pleach_fuzz::target!(|data| {
    let (document, expression) = pleach_fuzz::halves(data);
    let xpath = match XPath::new(&String::from_utf8_lossy(expression)) {
        Ok(xpath) => xpath,
        Err(error) => return assert!(error.position().is_some()),
    };
    for dtd in [Dtd::html(), Dtd::xml()] {
        let Ok(document) = Parser::new(&dtd).parse_bytes(document) else { continue };
        let Ok(mut evaluator) = xpath.evaluator(&document) else { continue };
        for context in document.root().descendants().take(8) {
            // What an evaluator remembers must change nothing.
            let (value, afresh) = (evaluator.evaluate(context), xpath.evaluate(context));
            assert_eq!(format!("{value:?}"), format!("{afresh:?}"));
            if let Ok(Value::Nodes(items)) = value {
                assert!(items.is_sorted_by(|one, next| one != next && one.node() <= next.node()));
            }
        }
    }
});
