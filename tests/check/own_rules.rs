//! Types and rules from a user's table file.

use pleach::{Dtd, ErrorKind, Parser, Syntax};

use crate::{assert_cases, assert_pages};

const EVENTS: &str = r#"
[element.x-event.attributes]
href = { type = "url" }
starts = { type = "date", required = true }
seats = { type = "integer", min = 1, max = 500 }
code = { pattern = "[A-Z]{3}" }
host = { refers_to = "address" }
tags = { type = "tags" }
status = { values = ["open", "moved"] }
moved-to = {}

[check.type.tags]
list = "comma"
unique = true
values = ["tea", "cake"]

[check.rule.moved]
on = "x-event[status=moved]"
requires = "moved-to"
forbids = "seats"
types.moved-to = "date"

[check.rule.in-agenda]
on = "x-event"
must = "section x-event"
code = "discouraged"

[check.rule.alt]
enabled = false

[check.semantics.x-event]
role = "article"
"#;

fn events() -> Dtd {
    Dtd::html().extend_toml(EVENTS).unwrap()
}

#[test]
fn an_added_element_has_a_url_a_date_and_a_condition() {
    let cases: &[(&str, &[&str])] = &[
        ("href=/a starts=2025-12-31 seats=500 code=TEA host=a tags='tea, cake' aria-label=a", &[]),
        ("href='a b' starts=2025-02-30", &["bad-attribute-value  ", "bad-attribute-value 30"]),
        (
            "starts=2025-12-31 seats=0 code=TEAS",
            &["bad-attribute-value 0", "bad-attribute-value TEAS"],
        ),
        (
            "starts=2025-12-31 tags=tea,tea host=b",
            &["bad-attribute-value tea", "wrong-reference b"],
        ),
        (
            "starts=2025-12-31 status=moved seats=1",
            &["missing-attribute <x-event", "attribute-not-allowed seats"],
        ),
        ("starts=2025-12-31 status=moved moved-to=soon", &["bad-attribute-value s"]),
        ("starts=2025-12-31 role=button", &["role-not-allowed button"]),
    ];
    let exported = Dtd::from_toml(&events().to_toml(), Syntax::Html).unwrap();
    for dtd in [events(), exported] {
        for (attributes, expected) in cases {
            let body = format!(
                "<address id=a></address><section><h2 id=b>a</h2><x-event {attributes} /></section>"
            );
            assert_pages(&dtd, &[(&body, expected)]);
        }
        assert_pages(
            &dtd,
            &[("<img src=a><x-event starts=2025-12-31 />", &["discouraged <x-event"])],
        );
    }
}

#[test]
fn a_row_that_is_like_another_has_its_rules_unless_it_has_other_attributes() {
    let rows = "[element]\nx-img.like = 'img'\nx-icon = { like = 'img', attributes = ['name'] }";
    let dtd = Dtd::html().extend_toml(rows).unwrap();
    assert_pages(&dtd, &[("<x-img src=a><x-icon name=a>", &["missing-attribute <x-img"])]);
}

#[test]
fn an_attribute_that_a_file_declares_anew_is_judged_by_that_alone() {
    let dtd = Dtd::html().extend_toml("[element.p]\nadd_attributes = ['lang', 'align']").unwrap();
    assert_pages(
        &dtd,
        &[("<p lang=scss align=left><b lang=scss></b>", &["bad-attribute-value scss"])],
    );
}

#[test]
fn xml_has_types_and_rules_but_none_of_htmls() {
    let rules = "[element.Order.attributes]\nplaced = { type = 'date' }\n\
        [check.rule.total]\non = 'Order > Total'\ntext = 'float'\nonce_in = 'Order'";
    assert_cases(
        &Parser::new(&Dtd::xml().extend_toml(rules).unwrap()),
        &[
            ("<Order placed='2025-12-31'><Total> 1.5 </Total><img/></Order>", &[]),
            ("<Order placed='2025-12-32'/>", &["bad-attribute-value 32"]),
            (
                "<Order><Total>1</Total><Total>a</Total></Order>",
                &["repeated-element <Total", "bad-text <Total"],
            ),
        ],
    );
}

#[test]
fn a_mistake_is_refused_with_its_line() {
    for (text, line, words) in [
        ("[element.x-a.attributes]\n\nb = { type = 'urll' }", 3, "the nearest valid name is `url`"),
        ("global_attributes = [\n{ name = 'a', pattern = 'a)|(b' }]", 2, "no regular expression"),
        ("[check.rule.a]\non = 'p'\nrequire = 'id'", 3, "`requires`"),
        ("[check.rule.a]\non = 'imgg'\nnever = true", 2, "`img`"),
        ("[check.rule.a]\non = 'p[id'\nnever = true", 2, "needs `]`"),
        ("[check.rule.a]\non = 'p.note'\nnever = true", 2, "before `.note`"),
        ("[check.rule.a]\non = ':headin'\nnever = true", 2, "`heading`"),
        ("[check.rule.a]\non = 'p'", 1, "asks for nothing"),
        ("[check.rule.altt]\nenabled = false", 1, "the nearest valid name is `alt`"),
        ("[check.selector]\na = 'p:a'", 2, "holds itself"),
        ("[check.type]\na = 'b'\nb = { any_of = ['a'] }", 2, "made of itself"),
        ("[check.type]\nurl = 'text'", 2, "built in"),
        ("[check.semantics.p]\nrole = 'buton'", 2, "`button`"),
    ] {
        let error = Dtd::html().extend_toml(text).unwrap_err();
        assert_eq!(
            (error.kind(), error.position().map(|at| at.line())),
            (ErrorKind::Table, Some(line)),
            "{error}"
        );
        assert!(error.message().contains(words), "{error}");
    }
}

/// A user's patterns and names of elements are verified as they load, but the built-in ones are not.
#[test]
fn the_built_in_rules_load_as_a_users_would() {
    for name in ["types", "html", "aria", "foreign"] {
        let path = format!("{}/dtd/check/{name}.toml", env!("CARGO_MANIFEST_DIR"));
        Dtd::html().extend_toml_file(path).unwrap();
    }
}
