//! `pleach::fix`, and `check --fix` and `--diff`.

use std::fs;

use pleach::{Dtd, Parser, fix};

use crate::folder::{Folder, assert_has, pleach};
use crate::{fragments, partials};

fn fixed(parser: &Parser, bytes: &[u8]) -> Vec<u8> {
    let document = parser.clone().diagnostics(true).keep_source(true).parse_bytes(bytes).unwrap();
    let problems = document.check().unwrap();
    let fixes = fix::find(&document, &problems).unwrap();
    assert!(fixes.iter().all(|fix| problems.contains(fix.diagnostic())));
    fix::apply(&document, &fixes).unwrap()
}

#[track_caller]
fn assert_fixes(parser: &Parser, cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        assert_eq!(String::from_utf8(fixed(parser, text.as_bytes())).unwrap(), *expected);
    }
}

#[track_caller]
fn assert_stays(parser: &Parser, texts: &[&str]) {
    assert_fixes(parser, &Vec::from_iter(texts.iter().map(|&text| (text, text))));
}

#[test]
fn stray_end_tags_repeated_attributes_and_bare_ampersands_are_fixed() {
    assert_fixes(
        &fragments(),
        &[
            ("<P>a</B></I></P>\r\n<input></input>", "<P>a</P>\r\n<input>"),
            ("<p id=a\n  ID='b' id class=c>", "<p id=a class=c>"),
            (r#"<p id=a id="b"class=c>"#, "<p id=a class=c>"),
            (r#"<br id=a id="b"/><br id="c" id="d"/>"#, r#"<br id=a /><br id="c"/>"#),
            (
                "AT&T; &#x &copy 1906 &#65<a href='?a&b;'></a>",
                "AT&amp;T; &amp;#x &copy; 1906 &#65;<a href='?a&amp;b;'></a>",
            ),
        ],
    );
    assert_fixes(
        &Parser::new(&Dtd::xml()).recover(true),
        &[("<a b='c&d'>e & f &nbsp;</a>", "<a b='c&amp;d'>e &amp; f &nbsp;</a>")],
    );
}

#[test]
fn a_fix_that_would_change_the_tree_is_left_out_and_the_others_are_made() {
    assert_fixes(
        &fragments(),
        &[
            ("<p></i>&am</b>p; <</b>a></i></p>", "<p>&am</b>p; <</b>a></p>"),
            ("<pre></b>\na</i></pre>", "<pre></b>\na</pre>"),
        ],
    );
    assert_stays(
        &fragments(),
        &[
            "a</p>b</br>",
            "Tea & milk<a href='?a=1&copy=2'></a>",
            "<b><i>a</b></i>",
            "<!-- pleach-ignore dropped-end-tag --><br></br>",
        ],
    );
}

#[test]
fn nothing_is_fixed_that_code_or_another_file_may_need() {
    assert_stays(
        &fragments(),
        &[
            "</div><footer></footer>",
            "<p>a</p></div></body></html>",
            "{% if a %}<p id=a {% else %} id=b{% endif %}></b>",
            "<p onclick={() id=a id=b>",
        ],
    );
    assert_stays(
        &partials("jinja"),
        &[
            "<p>a</p></div>",
            "<p>{{ opener }}</b></p>",
            "{% if a %}<b>{% endif %}x</b>",
            "&#{{ n }}; &copy{{ x }}",
            "<p>{</b>{ a }}</p>",
        ],
    );
    assert_stays(&partials("vue"), &["<p class=a class=b></b></p>"]);
    assert_fixes(
        &partials("jinja"),
        &[(
            "{{ a }}<p id=a id=b>&copy b</b>{{ c }}</p><br></br ></img>",
            "{{ a }}<p id=a>&copy; b{{ c }}</p><br></br >",
        )],
    );
}

#[test]
fn a_file_with_front_matter_that_its_table_does_not_know_stays() {
    let texts = [
        "---\nlink: /q?a=1&copy 2\n---\n<p>x</p>",
        "\u{FEFF}\r\n+++\r\ntitle = 'AT&T;'\r\n+++\r\n<p>x</p>",
        "{\n\"title\": \"&copy 1\"\n}\n<p>x</p>",
    ];
    for parser in [Parser::default(), fragments(), partials("erb")] {
        assert_stays(&parser, &texts);
    }
    assert_fixes(
        &partials("liquid"),
        &[("\n---\na: &copy 1\n---\n&copy 1", "\n---\na: &copy 1\n---\n&copy; 1")],
    );
}

#[test]
fn a_reference_that_is_only_the_start_of_a_word_is_not_ended() {
    assert_stays(&fragments(), &["/q?a=1&region=eu", "/q?a=1&copy=2", "/q?a=1&reg_id=2"]);
    assert_fixes(&fragments(), &[("&#65x &reg.", "&#65;x &reg;.")]);
}

#[test]
fn an_end_tag_stays_if_something_unseen_may_open_its_element() {
    let page = |body: &str| format!("<!DOCTYPE html><title>x</title>{body}");
    for body in [
        r#"<script>document.write("<b>")</script>x</b>y"#,
        "<script src=a.js></script><p>x</b>y</p>",
        r#"<!--#include virtual="open.html" -->x</div>y"#,
        "<esi:include src=a></esi:include>x</div>y",
        "<noscript><b></noscript>x</b>y",
    ] {
        assert_stays(&Parser::default(), &[&page(body)]);
    }
    let [stray, mended] =
        ["</div>", ""].map(|tag| page(&format!("<!-- Tea -->x{tag}y<script></script>")));
    assert_fixes(&Parser::default(), &[(&stray, &mended)]);
    assert_stays(
        &fragments(),
        &[
            "<div><!--[if IE]><span><![endif]-->x</span></div>",
            "<p>x</p>\n</main></div>\n<footer>f</footer>",
            "<p>x</a>y",
        ],
    );
}

#[test]
fn nothing_is_fixed_that_an_engine_may_escape_or_use_as_a_key() {
    let (faulty, mended) = ("<p>x</b> &copy 1</p>", "<p>x &copy; 1</p>");
    for (language, block, is_plain) in [
        ("liquid", "{% highlight html %}{% if a %}|{% endif %}{% endhighlight %}", false),
        ("django", "{% filter force_escape %}|{% endfilter %}", false),
        ("django", "{% blocktrans %}|{% endblocktrans %}", false),
        ("jinja", "{% filter e %}|{% endfilter %}", false),
        ("jinja", "{% set a %}|{% endset %}", false),
        ("handlebars", "{{#t}}|{{/t}}", false),
        ("go", "{{< highlight html >}}|{{< /highlight >}}", false),
        ("blade", "<x-code>|</x-code>", false),
        ("jsp", "<c:set var=a>|</c:set>", false),
        ("django", "{% block a %}{% for b in c %}|{% endfor %}{% endblock %}", true),
        ("handlebars", "{{#if a}}|{{/if}}", true),
    ] {
        let text = block.replace('|', faulty) + faulty;
        let expected = block.replace('|', if is_plain { mended } else { faulty }) + mended;
        assert_fixes(&partials(language), &[(&text, &expected)]);
    }
}

#[test]
fn an_end_tag_that_has_a_start_tag_stays() {
    assert_stays(
        &Parser::default(),
        &["<tr><td>a</td></tr>", "<form><form></form></form>", "<span><div></span></div>"],
    );
}

#[test]
fn the_encoding_and_its_mark_are_kept() {
    let utf16 = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    assert_eq!(
        fixed(&fragments(), &utf16("\u{FEFF}<p>é</b>&x;</p>")),
        utf16("\u{FEFF}<p>é&amp;x;</p>")
    );
    assert_eq!(
        fixed(&fragments().encoding("latin1"), b"<p>\xE9\xE9</b>\xE9</p>"),
        b"<p>\xE9\xE9\xE9</p>"
    );
    assert_eq!(
        fixed(&fragments(), "\u{FEFF}<p>é</b></p>".as_bytes()),
        "\u{FEFF}<p>é</p>".as_bytes()
    );
}

#[test]
fn the_command_fixes_files_and_reports_what_is_left() {
    let folder = Folder::new()
        .with("a.html", "<p></b><tt>a</tt></p>\n")
        .with("b.html", "<p>&copy b\n")
        .with("c.cshtml", "<p></b></p>");
    let read = |name| fs::read_to_string(folder.0.path().join(name)).unwrap();

    let shown = folder.pleach("check --fragment --diff b.html").run();
    assert_eq!(
        shown.stdout,
        "--- a/b.html\n+++ b/b.html\n@@ -1,1 +1,1 @@\n-<p>&copy b\n+<p>&copy; b\n"
    );
    assert_eq!((shown.status, &*shown.stderr), (1, "pleach: 1 fix; 1 of 1 file would change\n"));
    folder.pleach("check --fragment --fix --ignore dropped-end-tag a.html").run();
    folder.pleach("check --fragment --fix c.cshtml").run();
    assert_eq!(
        [read("a.html"), read("b.html"), read("c.cshtml")],
        ["<p></b><tt>a</tt></p>\n", "<p>&copy b\n", "<p></b></p>"]
    );

    let left = folder.pleach("check --fragment --fix -f short a.html").run();
    assert_eq!(
        (left.status, &*left.stdout),
        (1, "a.html:1:4: `<tt>` is obsolete [obsolete-element]\n")
    );
    assert_eq!(folder.pleach("check --fragment --fix -q b.html").succeeds(), "");
    assert_eq!([read("a.html"), read("b.html")], ["<p><tt>a</tt></p>\n", "<p>&copy; b\n"]);
}

#[test]
fn a_code_that_the_project_ignores_is_not_fixed() {
    let settings = "format = 1\n[[files]]\nglob = '*.html'\nignore = ['dropped-end-tag']";
    let folder = Folder::new().with("pleach.toml", settings).with("a.html", "<p></b>&copy</p>");
    folder.pleach("check --fragment --fix -q a.html").succeeds();
    assert_eq!(fs::read_to_string(folder.0.path().join("a.html")).unwrap(), "<p></b>&copy;</p>");
}

#[test]
fn fixed_standard_input_is_printed_whole() {
    let outcome = pleach("check --fragment --fix").stdin("<tt>a</b></tt>").run();
    assert_eq!((outcome.status, &*outcome.stdout), (1, "<tt>a</tt>"));
    assert_has(&outcome.stderr, "<stdin>:1:1: `<tt>` is obsolete");
    let outcome = pleach("check --syntax xml --fix").stdin("<a>&</b>").run();
    assert_eq!((outcome.status, &*outcome.stdout), (1, "<a>&</b>"));
    assert_has(&pleach("check --fix -f sarif").fails(), "--format");
}
