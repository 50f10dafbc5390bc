//! A document, a form feed, and a content model for each of `a` to `d`, one on a line.

#![no_main]

use pleach::{Dtd, Parser, Row, Syntax};

pleach_fuzz::target!(|data| {
    let (document, models) = pleach_fuzz::halves(data);
    let models = String::from_utf8_lossy(models);
    for syntax in [Syntax::Sgml, Syntax::Xml] {
        let named = ["a", "b", "c", "d"].into_iter().zip(models.lines());
        let rows: Vec<Row> = named.map(|(name, model)| Row::new(name).content(model)).collect();
        let Ok(dtd) = Dtd::new(syntax).extend(rows) else { return };
        let exported = dtd.to_toml();
        assert_eq!(Dtd::from_toml(&exported, syntax).unwrap().to_toml(), exported);
        pleach_fuzz::exercise(Parser::new(&dtd), document);
    }
});
