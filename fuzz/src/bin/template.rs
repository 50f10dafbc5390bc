//! Any bytes as a template. The last one chooses its language.

#![no_main]

use std::sync::LazyLock;

use pleach::{Dtd, Parser};

static TABLES: LazyLock<Vec<Dtd>> = LazyLock::new(|| {
    Dtd::builtin_extensions().map(|(name, _)| Dtd::html().extend_builtin(name).unwrap()).collect()
});

pleach_fuzz::target!(|data| {
    let Some((&choice, template)) = data.split_last() else { return };
    let parser = Parser::new(&TABLES[usize::from(choice) % TABLES.len()]);
    pleach_fuzz::exercise(parser.fragment(choice > 127), template);
});
