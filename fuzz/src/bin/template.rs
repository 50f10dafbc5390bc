//! Any bytes as a template. The last one chooses its language.

#![no_main]

use std::sync::LazyLock;

use pleach::{Dtd, Parser};

static TABLES: LazyLock<Vec<Dtd>> = LazyLock::new(|| {
    let names = "jinja liquid handlebars go erb ejs php svelte vue angular email jsp".split(' ');
    names.map(|name| Dtd::html().extend_builtin(name).unwrap()).collect()
});

pleach_fuzz::target!(|data| {
    let Some((&choice, template)) = data.split_last() else { return };
    let parser = Parser::new(&TABLES[usize::from(choice) % TABLES.len()]);
    pleach_fuzz::exercise(parser.fragment(choice > 127), template);
});
