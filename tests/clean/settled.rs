//! Trees that would change if they were simply written and read again, one for each rule of the
//! parser that could change them.

use pleach::clean::Policy;

use crate::{assert_cleans, from_toml, policy};

fn allowing(names: &str) -> Policy {
    let rows = names.split(',').map(|name| format!("[element.'{}']\n", name.trim()));
    from_toml(&rows.collect::<String>())
}

#[test]
fn a_block_ends_its_paragraph() {
    assert_cleans(
        &policy("prose"),
        &[
            ("<p><b>a<button><div>b</div></button>c", "<p><b>a</b></p><div>b</div>c"),
            ("<p><object><p>a", "<p></p><p>a</p>"),
        ],
    );
}

#[test]
fn an_element_is_not_written_where_it_would_end_its_own_sort() {
    assert_cleans(
        &policy("prose"),
        &[
            ("<li>a<form><li>b", "<li>a b</li>"),
            ("<dd>a<center><dt>b", "<dd>a b</dd>"),
            ("<h1>a<font><h2>b", "<h1>a b</h1>"),
            ("<a>a<object><a>b", "<a>a b</a>"),
            (
                "<a><table><td><a>b",
                "<a><table><tbody><tr><td><a>b</a></td></tr></tbody></table></a>",
            ),
        ],
    );
    assert_cleans(
        &allowing("form, div, button, nobr, select, option, input, ruby, rb"),
        &[
            ("<form><div></form><form>a", "<form><div>a</div></form>"),
            ("<button><object><button>a", "<button>a</button>"),
            ("<nobr><object><nobr>a", "<nobr>a</nobr>"),
            ("<select><object><select></select><input>", "<select></select>"),
            ("<option><b><option>a", "<option>a</option>"),
            ("<ruby><rb><b><rb>a", "<ruby><rb>a</rb></ruby>"),
        ],
    );
}

#[test]
fn no_element_changes_its_namespace() {
    let foreign =
        "form, img, a, p, math math, math mtext, math mglyph, math annotation-xml, svg svg, svg a";
    assert_cleans(
        &allowing(foreign),
        &[
            (
                "<form><math><mtext></form><form><mglyph><style><img>",
                "<form><math><mtext></mtext></math></form>",
            ),
            ("<svg><foreignObject><p>a</p><a>b", "<svg>a b</svg>"),
            (
                "<math><annotation-xml encoding=text/html><p>a",
                "<math><annotation-xml>a</annotation-xml></math>",
            ),
            ("<math><mi><svg><a>b", "<math>b</math>"),
        ],
    );
}

#[test]
fn raw_text_cannot_be_left_through_a_value() {
    assert_cleans(
        &policy("prose"),
        &[
            (
                "<noscript><p title='</noscript><img src=a>'>",
                "<p title=\"&lt;/noscript&gt;&lt;img src=a&gt;\"></p>",
            ),
            ("<svg><style><![CDATA[</style><img>]]></style><![CDATA[<b>]]>", "&lt;b&gt;"),
        ],
    );
    assert_cleans(
        &allowing("iframe, textarea"),
        &[(
            "<iframe><!--</iframe>--><textarea>&lt;/textarea>",
            "<iframe></iframe>--&gt;<textarea>&lt;/textarea&gt;</textarea>",
        )],
    );
}

#[test]
fn a_table_keeps_its_shape_when_parts_are_not_allowed() {
    assert_cleans(
        &allowing("table, b, form"),
        &[(
            "<table><caption><b>a</b><thead><tr><th><th>b<tbody><form><td>c",
            "<table><tbody><tr><td><b>a</b></td></tr></tbody><tbody><tr><td></td><td>b</td></tr></tbody>\
             <tbody><tr><td>c</td></tr></tbody></table>",
        )],
    );
    assert_cleans(&allowing("tr, td"), &[("<table><td>a<td>b", "a b")]);
}

#[test]
fn characters_that_a_parser_would_drop_or_change_survive() {
    assert_cleans(
        &policy("prose"),
        &[
            ("<pre>\n\na</pre><pre><font>\nb", "<pre>\n\na</pre><pre>\n\nb</pre>"),
            ("&#xFEFF;a&#13;\u{1B}\u{A0}", "&#65279;a&#13;&#27;&nbsp;"),
        ],
    );
}

#[test]
fn nesting_stops_before_a_browser_would_flatten_it() {
    let deep = "<div>".repeat(50_000) + "a";
    let flat = "<div>".repeat(400) + "a" + &"</div>".repeat(400);
    assert_cleans(&policy("prose"), &[(&deep, &flat)]);
}
