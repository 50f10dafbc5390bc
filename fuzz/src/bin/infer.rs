//! Two samples, with a form feed between. The table that is inferred must load, and fit them.

#![no_main]

use pleach::infer::Samples;
use pleach::{Dtd, Parser, Syntax};

pleach_fuzz::target!(|data| {
    let texts = <[&[u8]; 2]>::from(pleach_fuzz::halves(data));
    for base in [Dtd::html(), Dtd::xml(), Dtd::new(Syntax::Sgml)] {
        let (parser, mut samples) = (Parser::new(&base), Samples::new());
        let used = Vec::from_iter(texts.into_iter().filter(|&it| samples.add(&parser, it).is_ok()));
        let Ok(table) = samples.to_toml() else { continue };
        let dtd = base.extend_toml(&table).unwrap();
        for text in used {
            let Ok(document) = Parser::new(&dtd).parse_bytes(text) else { continue };
            let problems = document.check().unwrap_or_default();
            // A document's own DTD may contradict it.
            let has_doctype = document.root().children().any(|node| node.as_doctype().is_some());
            match base.syntax() {
                Syntax::Html => {
                    assert!(problems.iter().all(|it| it.code().name() != "unknown-element"))
                }
                Syntax::Xml => assert!(has_doctype || problems.is_empty(), "{problems:?}"),
                _ => {}
            }
        }
    }
});
