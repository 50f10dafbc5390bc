use pleach::{Document, Dtd, Parser, Row};

use crate::{find, fragment};

fn texts(document: &Document) -> Vec<String> {
    document.paragraphs().map(|paragraph| paragraph.text().to_owned()).collect()
}

#[test]
fn htext_joins_and_all_else_breaks() {
    let cases: [(&str, &[&str]); _] = [
        ("a<b>b</b> <i> c </i>\r\n\td<!--x-->e", &["ab c de"]),
        ("a<p>b</p>c<div> </div>d", &["a", "b", "c", "d"]),
        ("<a>a<div>b</div>c</a>", &["a", "b", "c"]),
        ("<br>a <br> b<br><br>c<br>", &["a\nb\n\nc"]),
        ("<p>a&nbsp; b<p>&nbsp;", &["a\u{A0} b"]),
        ("<pre>\n a\n\n<b>  b</b>\n</pre> c  d", &[" a\n\n  b", "c d"]),
        ("<title>x</title><style>x</style>a<script>x</script><template>x</template>b", &["ab"]),
        ("a<iframe><p>x</iframe><svg><title>x</title><text>b</text></svg>", &["a b"]),
        ("<table><td>a<td>b</table>", &["a", "b"]),
        ("a\x1B[2J\u{9B}", &["a\u{FFFD}[2J\u{FFFD}"]),
    ];
    for (html, expected) in cases {
        assert_eq!(texts(&pleach::parse(html).unwrap()), expected, "{html:?}");
    }
}

#[test]
fn the_table_says_what_is_htext() {
    let rows = [Row::new("p").htext(true), Row::new("b").htext(false)];
    let doc = Parser::new(&Dtd::html().extend(rows).unwrap()).parse("<p>a<p>b<b>c</b>");
    assert_eq!(texts(&doc.unwrap()), ["ab", "c"]);
}

#[test]
fn a_fallback_for_scripts_shows_only_without_them() {
    for (scripting, expected) in [(false, "ab"), (true, "a")] {
        let doc =
            Parser::new(&Dtd::html()).scripting(scripting).parse("a<noscript><i>b</noscript>");
        assert_eq!(texts(&doc.unwrap()), [expected]);
    }
}

#[test]
fn a_paragraph_knows_its_block() {
    let doc = fragment("<div>a<p><b>b</b></p>c</div>");
    let names: Vec<_> = doc.paragraphs().filter_map(|each| each.node().name()).collect();
    assert_eq!(names, ["div", "p", "div"]);
}

#[test]
fn any_node_gives_one_line() {
    let doc = fragment("<div> a<p>b<br>c</p><pre>d\n\te</pre><script>f\ng</script></div><hr>");
    assert_eq!(find(&doc, "div").text_line(), "a b c d e");
    assert_eq!(find(&doc, "script").text_line(), "f g");
    assert_eq!(find(&doc, "p").first_child().unwrap().text_line(), "b");
    assert_eq!(find(&doc, "hr").text_line(), "");
}

#[test]
fn a_blank_line_of_preformatted_text_starts_the_next_paragraph() {
    let doc = fragment("<pre><div>a</div><div><br></div><div>b</div><div><br></div></pre><p>c");
    assert_eq!(texts(&doc), ["a", "\nb", "c"]);
}

#[test]
fn the_node_that_was_asked_for_is_never_left_out() {
    let doc = fragment("<ruby>茶<rt>cha</ruby><video>No video</video><i hidden>a<b hidden>b");
    assert_eq!(texts(&doc), ["茶"]);
    let lines = ["rt", "video", "i"].map(|name| find(&doc, name).text_line());
    assert_eq!(lines, ["cha", "No video", "a"]);
    assert_eq!(doc.root().text(), "茶chaNo videoab");
}
