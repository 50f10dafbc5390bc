//! `check` reports what is wrong in any rendering, and nothing that code may make right.

use pleach::{AttributeType, Dtd, Parser, Row};

use crate::table;

fn problems(dtd: &Dtd, text: &str) -> Vec<&'static str> {
    let document = Parser::new(dtd).fragment(true).diagnostics(true).parse(text).unwrap();
    document.check().unwrap().iter().map(|problem| problem.code().name()).collect()
}

#[test]
fn what_code_decides_is_not_judged() {
    for (extension, text) in [
        ("jinja", "<td colspan='{{ n }}' id='{{ a }} b' dir={{ d }}></td><td id='{{ a }} b'></td>"),
        ("jinja", "{% if a %}<b id=x></b>{% else %}<i id=x></i>{% endif %}"),
        ("jinja", "<a {% if a %}id='x'{% else %}id='x'{% endif %} {{ k }}=1></a>"),
        ("jinja", r#"<p id="a"{% if b %} class="b"{% endif %} title={{ "c" }}></p>"#),
        ("jinja", "<h{{ n }}>a</h{{ n }}><dl>{{ terms }}<dd>a</dd></dl>"),
        (
            "jinja",
            "<table>{% if a %}<caption></caption>{% else %}<caption></caption>{% endif %}</table>",
        ),
        (
            "jsp",
            "<c:choose><c:when test=a><b id=x></b></c:when><c:otherwise><b id=x></b></c:otherwise></c:choose>",
        ),
        ("vue", "<form method=POST @submit.prevent=a><Tea :b=c v-if=d /></form>"),
    ] {
        assert_eq!(problems(&table(extension), text), [""; 0], "{text}");
    }
}

#[test]
fn what_no_code_can_mend_is_reported() {
    for (text, expected) in [
        ("{{ a }}<b id=x></b><i id=x></i>", "duplicate-id"),
        ("<a {{ a }} title=x title=y></a>", "duplicate-attribute"),
        ("<ul>{% for a in b %}<p>a</p>{% endfor %}</ul>", "element-not-allowed"),
        ("<p dir=up title={{ a }}></p>", "bad-attribute-value"),
        (r#"<p id="a"class="b"></p>"#, "missing-whitespace-between-attributes"),
        ("<p title=a'{{ 'b' }}></p>", "unexpected-character-in-unquoted-attribute-value"),
        ("<p colour={{ a }}></p>", "unknown-attribute"),
    ] {
        assert_eq!(problems(&table("jinja"), text), [expected], "{text}");
    }
}

#[test]
fn a_row_adds_to_the_attributes_and_may_name_a_star() {
    let file = r"[element.a]
        add_attributes = ['\*ngIf', '\*app*', { name = 'target', values = ['top'] }]";
    let more = [r"\*ngIf".into(), r"\*app*".into(), AttributeType::new("target").one_of(["top"])];
    let in_code = Dtd::html().extend(Row::new("a").add_attributes(more)).unwrap();
    assert!(in_code.elements().eq(Dtd::html().extend_toml(file).unwrap().elements()));
    assert_eq!(problems(&in_code, "<a href=x *ngIf *appTea target=top></a>"), [""; 0]);
    let expected = ["unknown-attribute", "bad-attribute-value"];
    assert_eq!(problems(&in_code, "<a href=x xngIf target=x></a>"), expected);
    let document = Parser::new(&in_code).fragment(true).parse("<a *NGIF>").unwrap();
    assert_eq!(document.root().html(), r#"<a *ngIf=""></a>"#);
}

#[test]
fn a_tag_before_html_is_not_the_root() {
    let parser = Parser::new(&table("jsp")).diagnostics(true);
    let page = "<c:set var=a value='b'/>\n<!DOCTYPE html><html lang=en><head><title>t</title></head>\
        <body><% if (a) { %><div class=a><% } else { %><div class=b><% } %>x</div></body></html>";
    let document = parser.parse(page).unwrap();
    assert_eq!(document.root_element().unwrap().name(), Some("html"));
    assert_eq!(document.check().unwrap().len(), 0);
    assert!(!parser.parse("<c:set var=a /><html><p>").unwrap().is_partial());
    let fragment = parser.fragment(true).parse("<c:set var=a /><p>").unwrap();
    assert_eq!(fragment.root_element().unwrap().name(), Some("c:set"));
}
