//! Any bytes, written back as they are and after an edit. The last two choose the table and the edit.

#![no_main]

use std::sync::LazyLock;

use pleach::edit::Edit;
use pleach::{Dtd, Format, Parser, Selector, Syntax, Writer};

static TABLES: LazyLock<Vec<Dtd>> = LazyLock::new(|| {
    let templates = ["jinja", "php", "svelte", "blade", "angular"]
        .map(|name| Dtd::html().extend_builtin(name).unwrap());
    [Dtd::html(), Dtd::xml(), Dtd::new(Syntax::Sgml)].into_iter().chain(templates).collect()
});

const ACTIONS: [fn(Edit) -> Edit; 15] = [
    |edit| edit.set("a", "é\"\n"),
    |edit| edit.unset("a").set("b", "{{ '\"' }}").raw(true),
    |edit| edit.add_class("b").remove_class("a"),
    |edit| edit.rename("div"),
    |edit| edit.set_text("\n<"),
    |edit| edit.before("<p>").after("</p>"),
    |edit| edit.prepend("<!---->").append("<b></b>"),
    |edit| edit.rename_attribute("a", "b").rename_class("a", "b c"),
    |edit| edit.add_token("a", "b").remove_token("a", "c"),
    |edit| edit.substitute("a", "(.)b|^", "{$1&").unwrap(),
    |edit| edit.replace("<p>\n</p>"),
    |edit| edit.after("<hr>").unwrap(),
    Edit::unwrap,
    Edit::remove,
    |edit| edit,
];

pleach_fuzz::target!(|data| {
    let Some((bytes, &[table, action])) = data.split_last_chunk() else { return };
    let (table, action) = (usize::from(table), usize::from(action));
    let parser = Parser::new(&TABLES[table % TABLES.len()]).keep_source(true);
    let Ok(document) = parser.parse_bytes(bytes) else { return };
    let mut source = Vec::new();
    Writer::new(Format::Source).write(document.root(), &mut source).unwrap();
    assert_eq!(source, bytes);
    for node in document.root().descendants() {
        assert!(node.attribute_span("a").is_none_or(|span| document.source(span).is_some()));
    }

    let selector =
        Selector::new(["[a]", ":first-child", "b, p, td"][action / ACTIONS.len() % 3]).unwrap();
    let action = action % ACTIONS.len();
    let edit = ACTIONS[action](Edit::new(selector)).force(table > 127);
    if let Ok(edited) = edit.apply(&parser, bytes) {
        assert!(!edited.is_changed() || (edited.matches() > 0 && action != ACTIONS.len() - 1));
    }
});
