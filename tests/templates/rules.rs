//! The rules of `docs/templates.md`, and each language's own way of ending code.

use pleach::{Format, Parser};

use crate::{assert_comes_back, fragment, leaves, table};

#[test]
fn code_comes_back_as_it_went_in() {
    assert_comes_back(
        "jinja",
        &[
            "<table><tbody>{% for r in rows %}<tr><td>{{ r }}</td></tr>{% endfor %}</tbody></table>",
            "<p>{% if a < b && c %}x{% endif %}</p>",
            r#"<a href="{{ url("x") }}">y</a>"#,
            "<option {% if a %}selected{% endif %} {% if b %}disabled{% endif %}>x</option>",
            "<option{% if a %} selected{% endif %}>x</option>",
            r#"<p>{{ "}}<b>" }}</p>"#,
            r#"<a href={{ f(a, "b >") }} title='{{ 'c' }} &amp; "d"'>x</a>"#,
            r#"<a {% if a %}class="x"{% else %}class="y"{% endif %} {{ k }}="v" data-{{ K }}-id="w"></a>"#,
            "<h{{ N }} id=\"a\">x</h{{ N }}><{{ tag }}>y</{{ tag }}>",
            r#"<script>a = {{ "</script>" }};</script><!-- {{ "-->" }} -->"#,
            "<textarea>{{ a < b }} &amp;lt; {{ '&amp;' }}</textarea>",
            "<select>{% for a in b %}<option>{{ a }}</option>{% endfor %}</select>",
            r#"<svg {% if a %}viewBox="0 0 1 1"{% endif %}>{{ b }}</svg>"#,
            "&{{ name }}; {% raw %}<b>{{ a }}</b>{% endraw %}",
        ],
    );
    assert_comes_back(
        "jsp",
        &[
            r#"<%@ page a="b" %><%-- <b> %> --%><p><%= a < b %> ${a > b ? "}" : c}</p>"#,
            r#"<a href="<c:url value="/x" />">y</a><title><c:out value="${a}"/></title>"#,
            r#"<option <c:if test="${a > b}">selected</c:if>>x</option>"#,
        ],
    );
    assert_comes_back(
        "email",
        &["<![if !mso]><p>a</p><![endif]><!--[if mso]><v:rect/><![endif]--><b>*|NAME|*</b>"],
    );
    assert_comes_back(
        "angular",
        &[
            r#"@if (a && b > 0) {<p *ngIf="a && b > 0" #ref>{{ a < b }}</p>} @else {@let c = 1 > 2;}"#,
        ],
    );
}

#[test]
fn code_ends_where_its_engine_ends_it() {
    for (extension, text, expected) in [
        ("jinja", "{{ f({a: {b: 1}}) }}}", &["{{ f({a: {b: 1}}) }}"][..]),
        ("jinja", r#"{{ "\"}}" }}{# it's #}"#, &[r#"{{ "\"}}" }}"#, "{# it's #}"]),
        (
            "jinja",
            "{%raw%}{{ a }}{% b %}{%- endraw %}{{c}}",
            &["{%raw%}", "{%- endraw %}", "{{c}}"],
        ),
        (
            "liquid",
            "{%-\n comment -%}<b>{{{%endcomment%}a",
            &["{%-\n comment -%}<b>{{{%endcomment%}"],
        ),
        ("liquid", "{% comment %}{{ it's }}", &["{% comment %}", "{{ it's }}"]),
        (
            "handlebars",
            "{{{a}}}{{!-- }} --}}{{! it's }}",
            &["{{{a}}}", "{{!-- }} --}}", "{{! it's }}"],
        ),
        ("go", r"{{/* it's }} */}}{{ `\` }}", &["{{/* it's }} */}}", r"{{ `\` }}"]),
        ("erb", r#"<%= "%>" %>"#, &[r#"<%= "%>"#]),
        ("ejs", "<%# it's %>", &["<%# it's %>"]),
        ("php", "<?php // it's ?>a<?= '?>' /* ?> */", &["<?php // it's ?>", "<?= '?>' /* ?> */"]),
        ("svelte", "{f({a: '}'})}<style>a{b:c}</style>", &["{f({a: '}'})}"]),
        ("angular", "me@forest.example @for (a of {b}) {", &["@for (a of {b}) {"]),
    ] {
        assert_eq!(leaves(&fragment(extension, text)), expected, "{extension}: {text}");
    }
}

#[test]
fn an_opener_that_is_never_closed_is_text() {
    let document = fragment("jinja", "a {{ b <i>{% c %}</i>");
    assert_eq!((document.root().text(), leaves(&document)), ("a {{ b ".into(), vec!["{% c %}"]));
    let [diagnostic] = document.diagnostics() else { panic!("{:?}", document.diagnostics()) };
    assert_eq!((diagnostic.code().name(), diagnostic.span().range()), ("unclosed-code", 2..4));
}

#[test]
fn code_between_attributes_is_an_attribute() {
    let text = "<a b{% if C %}D='1'{% else %} d=2 d=3 {% else %} {{ E }} = f>";
    let document = fragment("jinja", text);
    let all = document.root_element().unwrap().attributes();
    let all: Vec<String> = all.map(|each| format!("{}={}", each.name(), each.value())).collect();
    assert_eq!(all, ["b=", "{% if C %}=", "d=1", "{% else %}=", "d=2", "{% else %}=", "{{ E }}=f"]);
}

#[test]
fn code_after_a_name_with_no_row_is_part_of_it() {
    let document = fragment("jinja", "<h{{ n }}>a</h{{ n }}><P{{ attributes }}>");
    let all = document.root().children();
    let all: Vec<_> = all.map(|node| (node.name().unwrap(), node.row().is_some())).collect();
    assert_eq!(all, [("h{{ n }}", false), ("p", true)]);
}

#[test]
fn front_matter_does_not_cost_the_doctype() {
    let page =
        "---\na: <b>\n---\n<!DOCTYPE html><html><head>{% a %}</head><body>\n---\n</body></html>";
    for text in [page.to_owned(), format!("\u{FEFF}{}", page.replace('\n', "\r\n"))] {
        let document = Parser::new(&table("liquid")).parse_bytes(text.as_bytes()).unwrap();
        assert_eq!(document.quirks_mode(), pleach::QuirksMode::NoQuirks);
        assert_eq!(document.root().html(), page);
    }
}

#[test]
fn each_format_has_its_way_with_code() {
    let document = fragment("jinja", "<p>a {{ b<c }} d");
    let render = |format| document.root().render(format).unwrap();
    assert!(render(Format::Json).contains(r#"{"type":"code","text":"{{ b<c }}"}"#));
    assert!(render(Format::Tree).contains("─ {{ b<c }}\n"));
    assert_eq!((render(Format::Text), render(Format::Markdown)), ("a d\n".into(), "a d\n".into()));
}

#[test]
fn text_that_looks_like_code_stays_text() {
    assert_comes_back(
        "jinja",
        &[r#"<p title="&#123;{ a }} {{ b }}">&#123;% c %}&#123;{{ d }}</p>"#],
    );
    assert_comes_back(
        "erb",
        &[r#"<textarea title="&lt;%= a %>">&lt;%= b %&gt;<%= c %></textarea>"#],
    );
    let mut document = fragment("jinja", "<p title={{a}}>");
    let p = document.root_element().unwrap().id();
    document.set_attribute(p, "title", "{{ 7 * 7 }}").unwrap();
    document.set_text(p, "{% x %}").unwrap();
    assert_eq!(document.root().html(), r#"<p title="&#123;{ 7 * 7 }}">&#123;% x %}</p>"#);
}

#[test]
fn an_empty_jsp_tag_does_not_start_the_body() {
    let page =
        r#"<fmt:setLocale value="a"/><!DOCTYPE html><html><head></head><x:y/><body></body></html>"#;
    let document = Parser::new(&table("jsp")).diagnostics(true).parse(page).unwrap();
    assert_eq!((document.root().html().as_str(), document.diagnostics()), (page, &[][..]));
}

#[test]
fn an_element_that_holds_code_is_not_empty() {
    let document = fragment("jinja", "<b>{{ a }}</b><i><!-- a --></i>");
    let empty: Vec<_> = document.select(":empty").unwrap().filter_map(|it| it.name()).collect();
    assert_eq!(empty, ["i"]);
}
