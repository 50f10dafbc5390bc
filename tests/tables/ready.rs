use pleach::{Document, Dtd, Parser};

use crate::common;

/// For each extension: selectors, each with how often it matches in the fixture.
const SHAPES: &[(&str, &[(&str, usize)])] = &[
    (
        "confluence",
        &[
            (r"p > time:empty", 1),
            (r"ac\:layout-cell > p:empty", 1),
            (r"p > ac\:structured-macro > ac\:rich-text-body > p", 1),
            (r"ac\:link > ri\:page + ac\:plain-text-link-body:not(:empty)", 1),
            (r"ac\:task-list > ac\:task", 2),
            (r"ri\:attachment > ri\:page", 1),
        ],
    ),
    (
        "esi",
        &[
            (r"head > esi\:include:empty ~ title", 1),
            (r"ul > esi\:choose > * > li", 2),
            (r"tbody > esi\:try > esi\:except > tr > td", 1),
            (r"body > esi\:include + esi\:remove", 1),
        ],
    ),
    (
        "jsp",
        &[
            (r"head > c\:if > link", 1),
            (r"table > c\:forEach tr > c\:choose > * > td", 2),
            (r"select > c\:forEach > option", 1),
            (r"shop\:searchBox:empty + button", 1),
            (r"body > jsp\:scriptlet:not(:has(*)) + h1", 1),
        ],
    ),
    (
        "office",
        &[
            (r"head > xml ~ title", 1),
            (r"v\:formulas > v\:f", 2),
            (r"p > v\:roundrect > v\:textbox p", 1),
            (r".WordSection1 > p > o\:p", 4),
        ],
    ),
];

fn parse(dtd: &Dtd, name: &str) -> Document {
    let page = std::fs::read(common::fixture(&format!("tables/{name}.html"))).unwrap();
    Parser::new(dtd).fragment(name == "confluence").diagnostics(true).parse_bytes(&page).unwrap()
}

fn count(document: &Document, selector: &str) -> usize {
    document.root().select(selector).unwrap().count()
}

#[test]
fn each_extension_keeps_its_page_as_written_where_a_browser_does_not() {
    for (name, shapes) in SHAPES {
        let extended = parse(&Dtd::html().extend_builtin(name).unwrap(), name);
        for (selector, expected) in *shapes {
            assert_eq!(count(&extended, selector), *expected, "{name}: {selector}");
        }
        assert_eq!(extended.check().unwrap(), [], "{name}");
        let plain = parse(&Dtd::html(), name);
        assert!(shapes.iter().any(|(selector, expected)| count(&plain, selector) != *expected));
    }
}

#[test]
fn the_extensions_can_be_used_together() {
    let all = SHAPES.iter().fold(Dtd::html(), |dtd, (name, _)| dtd.extend_builtin(name).unwrap());
    for (name, shapes) in SHAPES {
        let document = parse(&all, name);
        for (selector, expected) in *shapes {
            assert_eq!(count(&document, selector), *expected, "{name}: {selector}");
        }
    }
}
