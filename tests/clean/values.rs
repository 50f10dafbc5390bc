//! URLs, CSS and names in attributes.

use crate::{assert_cleans, assert_keeps, from_toml, policy};

#[test]
fn a_scheme_is_found_as_a_browser_finds_it() {
    let scripts = [
        "javascript:f()",
        "JavaScript:f()",
        " \u{1}javascript:f()",
        "ja&#9;va&#10;scr&#13;ipt:f()",
        "&#106;avascript&colon;f()",
        "javascript://[",
    ];
    for (url, name) in scripts.iter().flat_map(|url| [(url, "prose"), (url, "standard")]) {
        assert_cleans(&policy(name), &[(&format!("<a href='{url}'>a</a>"), "<a>a</a>")]);
    }
    for url in ["vbscript:f()", "data:text/html,a", "data:image/png,a", "file:///a", "blob:a"] {
        assert_cleans(&policy("prose"), &[(&format!("<a href='{url}'>a</a>"), "<a>a</a>")]);
    }
    for url in ["java script:a", "./javascript:a", "?a:b", "", "HTTP://a.test", "mailto:a@b.test"] {
        assert_keeps(&policy("prose"), &[&format!("<a href=\"{url}\">a</a>")]);
    }
}

#[test]
fn a_data_url_stays_only_as_an_image_that_cannot_run() {
    assert_keeps(&policy("prose"), &["<img src=\"data:IMAGE/gif;base64,AA\">"]);
    assert_cleans(
        &policy("prose"),
        &[("<img src=data:image/svg+xml,a><img src=data:,a>", "<img><img>")],
    );
    let without = from_toml("[clean]\nextends = 'prose'\ndata_images = false");
    assert_cleans(&without, &[("<img src=data:image/gif,a>", "<img>")]);
}

#[test]
fn each_source_of_a_set_is_judged() {
    assert_cleans(
        &policy("prose"),
        &[
            ("<img srcset='javascript:a 1x,b,c.png\n2x'>", "<img srcset=\"b,c.png 2x\">"),
            ("<img srcset='a (, file:b 1x'>", "<img>"),
        ],
    );
}

#[test]
fn a_base_comes_before_the_judgement() {
    let prose = policy("prose").resolve_urls(Some("https://a.test/b/")).unwrap();
    assert_cleans(
        &prose,
        &[
            (
                "<a href=../c></a><a href=#d></a>",
                "<a href=\"https://a.test/c\"></a><a href=\"#user-content-d\"></a>",
            ),
            ("<base href=javascript:f()//><img src=c>", "<img src=\"https://a.test/b/c\">"),
            ("<base href=file:///><img src=c>", "<img>"),
        ],
    );
    assert!(policy("prose").resolve_urls(Some("a.test")).is_err());
    let absolute = from_toml("[clean]\nextends = 'prose'\nrelative_urls = false");
    assert_cleans(&absolute, &[("<a href=/a></a><a href=//a.test></a>", "<a></a><a></a>")]);
}

#[test]
fn names_and_what_refers_to_them_get_the_prefix() {
    assert_cleans(
        &policy("prose"),
        &[
            (
                "<a name=cookie href=' #top'></a>",
                "<a name=\"user-content-cookie\" href=\"#user-content-top\"></a>",
            ),
            ("<a id href=#></a>", "<a id=\"\" href=\"#\"></a>"),
            (
                "<table><td headers='a  b'>",
                "<table><tbody><tr><td headers=\"user-content-a user-content-b\"></td></tr></tbody></table>",
            ),
        ],
    );
}

#[test]
fn a_style_keeps_its_allowed_declarations() {
    let cases = [
        ("COLOR:red!important;;position:fixed", "color: red!important"),
        ("font: 1em/2 'A;b', serif", "font: 1em/2 &quot;A;b&quot;, serif"),
        ("width:calc((1px + 2%)*3", "width: calc((1px + 2%)*3)"),
        ("c\\6flor:/**/red/*", "color: red"),
        ("background:\\75rl(a.png)", "background: url(&quot;a.png&quot;)"),
        ("color:red;background:\\75rl(//a.test)", "color: red"),
        ("color:red;background:url('\\2f/a.test')", "color: red"),
        ("color:red;background:image-set('//a.test' 1x)", "color: red"),
        ("color:red;background:var(--a, url(//a.test))", "color: red"),
        ("color:red;width:expression(f())", "color: red"),
        ("color:red;background:url(javascript:f)", "color: red"),
        ("width:{;position:fixed};color:red", "color: red"),
        ("@import 'a';color:red;font:'a\nb'", "color: red"),
    ];
    for (style, kept) in cases {
        let (input, output) =
            (format!("<p style=\"{style}\">"), format!("<p style=\"{kept}\"></p>"));
        assert_cleans(&policy("email"), &[(&input, &output)]);
    }
    let deep = format!("<p style='width:{}'>", "(".repeat(100_000));
    assert_cleans(&policy("email"), &[(&deep, "<p></p>")]);
}
