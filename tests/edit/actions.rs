//! Each action of an `Edit`, as pairs of input and output.

use pleach::edit::Edit;
use pleach::{Parser, Selector, Syntax};

use crate::parser;

pub fn on(selector: &str) -> Edit {
    Edit::new(Selector::new(selector).unwrap())
}

/// An expected text that starts with `!` is part of the error.
#[track_caller]
pub fn assert_edits(parser: &Parser, edit: &Edit, cases: &[(&str, &str)]) {
    let wrong = cases.iter().filter_map(|&(input, expected)| {
        let found = match edit.apply(parser, input.as_bytes()) {
            Ok(edited) => String::from_utf8(edited.bytes().to_vec()).unwrap(),
            Err(error) => format!("!{error}"),
        };
        let is_its_error = |cause| found.starts_with('!') && found.contains(cause);
        let is_right = expected.strip_prefix('!').map_or(found == expected, is_its_error);
        (!is_right).then(|| format!("{input:?} gave {found:?}, not {expected:?}\n"))
    });
    let wrong: String = wrong.collect();
    assert!(wrong.is_empty(), "{wrong}");
}

#[track_caller]
pub fn html(edit: Edit, cases: &[(&str, &str)]) {
    assert_edits(&Parser::default(), &edit, cases);
}

#[test]
fn a_value_changes_in_place_and_a_new_attribute_goes_last() {
    html(
        on("a").set("k", "v"),
        &[
            ("<A K = 'x' b>", "<A K = 'v' b>"),
            ("<a k=x>", "<a k=v>"),
            ("<a k>", "<a k=\"v\">"),
            ("<a k=>", "<a k=v>"),
            ("<a k=&#118;>", "<a k=&#118;>"),
            ("<a k=1 K='2'>", "<a k=v K='v'>"),
            ("<a\n  b=1\n/>", "<a\n  b=1 k=\"v\"\n/>"),
            ("<a b=1/>", "<a b=1/ k=\"v\">"),
            ("<a b=>", "<a k=\"v\" b=>"),
        ],
    );
    html(on("p a").set("k", ""), &[("<p><template><a>", "<p><template><a k=\"\">")]);
    html(
        on("a").set("onClick", "'<\"&\n"),
        &[
            ("<a onclick=x>\r\n", "<a onclick=\"'&lt;&quot;&amp;\r\n\">\r\n"),
            ("<a onclick=''>", "<a onclick='&#39;&lt;\"&amp;\n'>"),
            ("<a>", "<a onClick=\"'&lt;&quot;&amp;\n\">"),
        ],
    );
    html(on("a").set("k", "\"&amp;").raw(true), &[("<a k=\"\">", "<a k='\"&amp;'>")]);
    html(on("a").set("k", "\"'").raw(true), &[("<a>", "!both quote marks")]);
    html(on("a").set("k", "1").set("K", "2"), &[("<a>", "<a k=\"2\">")]);
}

#[test]
fn an_attribute_goes_with_the_blanks_before_it() {
    html(
        on("a").unset("k"),
        &[
            ("<a\n  b\n  K='1'\n  c>", "<a\n  b\n  c>"),
            ("<a k k=2>", "<a>"),
            ("<a b k='1'c>", "<a b c>"),
            ("<svg><a b=1 k='1'/></svg>", "<svg><a b=1 /></svg>"),
            ("<a b>", "<a b>"),
        ],
    );
}

#[test]
fn other_classes_stay_as_they_are() {
    html(
        on("a").add_class("n"),
        &[
            ("<a class='x&#45;y\n  z'>", "<a class='x&#45;y\n  z n'>"),
            ("<a class=x>", "<a class=\"x n\">"),
            ("<a class=' n '>", "<a class=' n '>"),
            ("<a class>", "<a class=\"n\">"),
            ("<a>", "<a class=\"n\">"),
        ],
    );
    html(
        on("a").remove_class("o p"),
        &[
            ("<a class='o x  o-y p z o'>", "<a class='x  o-y z'>"),
            ("<a class=o>", "<a class=\"\">"),
            ("<a>", "<a>"),
        ],
    );
    html(
        on("a").set("class", "o x").remove_class("o").add_class("n"),
        &[("<a>", "<a class=\"x n\">")],
    );
}

#[test]
fn both_tags_are_renamed() {
    html(
        on("p, h1, br").rename("div"),
        &[
            ("<P a>x</P >", "<div a>x</div >"),
            ("<h1>x</h2>", "<div>x</div>"),
            ("<p>1<p>2", "<div>1</div><div>2</div>"),
            ("<br>x", "<div></div>x"),
        ],
    );
    html(on("i").rename("hr"), &[("<i></i>", "<hr>"), ("<i>x</i>", "!can hold nothing")]);
}

#[test]
fn text_stays_text() {
    html(
        on("p, pre, script").set_text("\n<&"),
        &[
            ("<p>a<b>c</b></p>", "<p>\n&lt;&amp;</p>"),
            ("<script>a</script>", "<script>\n<&</script>"),
            ("<pre></pre>", "<pre>\n\n&lt;&amp;</pre>"),
            ("<pre>\r\na</pre>", "<pre>\r\n\r\n&lt;&amp;</pre>"),
        ],
    );
    html(on("script").set_text("</script>"), &[("<script></script>", "!raw text has no escapes")]);
    html(on("p").set_text("<B>&copy</B>").raw(true), &[("<p>a</p>", "<p><B>&copy</B></p>")]);
    html(on("body").set_text("b"), &[("<body>a\n</body>\n</html>\n", "<body>b</body>\n</html>\n")]);
}

#[test]
fn elements_are_removed_and_unwrapped() {
    html(
        on(".x").remove(),
        &[
            ("a<div class=x>b</u><div class=x></div></div>c", "ac"),
            ("<ul><li>1\n<li class=x>2\n<li>3\n</ul>", "<ul><li>1\n<li>3\n</ul>"),
            ("<table>\n<tr class=x></tr>\n<tr></table>", "<table>\n<tr></table>"),
            ("<tr><td class=x>1<td>2", "<tr><td>2"),
            ("<p>a<div class=x></div>b", "<p>a</p>b"),
        ],
    );
    html(
        on("font, tbody, pre").unwrap(),
        &[
            ("<FONT a>1<font>2</u></font></FONT >", "12</u>"),
            ("<pre>\na</pre>", "a"),
            ("<table><tr><td>1</table>", "!no written tag"),
        ],
    );
}

#[test]
fn markup_is_written_as_it_was_given() {
    let all = on("li").before("<!--1-->").prepend("<B>2</B>").append("3\n").after("<LI x=4>");
    html(
        all,
        &[("<ul>\r\n<li>a</li></ul>", "<ul>\r\n<!--1--><li><B>2</B>a3\r\n</li><LI x=4></ul>")],
    );
    html(
        on("body").append("<hr>"),
        &[("<body>\n</body>\n</html>\n", "<body>\n<hr>\n</body>\n</html>\n")],
    );
    html(
        on("table").append("<tr>"),
        &[("<table><tr><td>1</table>", "<table><tr><td>1<tr></table>")],
    );
    html(
        on("img").before("<figure>").after("</figure>"),
        &[("a<img>b", "a<figure><img></figure>b")],
    );
    html(on("b").before("<em>").after("</em>").unwrap(), &[("a<b>c</b>", "a<em>c</em>")]);
    html(on("img").before("<hr>").remove(), &[("a<img>b", "a<hr>b")]);
    html(on("img").append("x"), &[("<img>", "!can hold nothing")]);
    html(on("g").append("<path/>"), &[("<svg><g/></svg>", "<svg><g><path/></g></svg>")]);
}

#[test]
fn a_fallback_that_its_content_would_end_is_refused() {
    let refused = [
        ("a<div><p><!--</NOSCRIPT >--></div>", "!would end the `noscript`"),
        ("<noscript><div>a<p><!--</noscript>--></div></noscript>", "!would end the `noscript`"),
        ("a<div><div><style></a></noscript></style></div></div>", "!would end the `noscript`"),
    ];
    let wrap = on("div").before("<noscript>").after("</noscript>");
    html(wrap.clone(), &refused);
    html(on("div").rename("noscript"), &refused);
    html(wrap, &[("a<div><!--</b>--></div>", "a<noscript><div><!--</b>--></div></noscript>")]);
}

#[test]
fn an_edit_that_changes_how_the_rest_is_read_needs_force() {
    let edit = on("img").before("<div>");
    html(edit.clone(), &[("<img>a", "!another tree")]);
    html(edit.force(true), &[("<img>a", "<div><img>a")]);
}

#[test]
fn a_tag_that_the_tree_holds_twice_is_edited_once() {
    let (reopened, carried) = ("<p><b>1<p>2</b>", "<b k>1<p>2</b>3");
    html(on("b").set("a", "1"), &[(reopened, "<p><b a=\"1\">1<p>2</b>")]);
    html(on("p > b").add_class("c"), &[(carried, "<b k class=\"c\">1<p>2</b>3")]);
    html(on("b").rename("strong"), &[(reopened, "<p><strong>1<p>2</strong>")]);
    html(on("b").unwrap(), &[(reopened, "<p>1<p>2"), (carried, "1<p>23")]);
    assert_eq!(on("b").apply(&Parser::default(), reopened.as_bytes()).unwrap().matches(), 1);
}

#[test]
fn a_partial_still_has_a_body_for_a_selector_that_needs_one() {
    html(on("body > p").set("a", "1"), &[("<p>", "<p a=\"1\">")]);
    html(on("*").set("a", "1"), &[("<p>", "<p a=\"1\">")]);
    html(on("body").set("a", "1"), &[("<p>", "!no written tag")]);
}

#[test]
fn force_passes_over_an_element_with_no_written_tag() {
    let (edit, text) = (on("p, br").set("a", "1"), "<p></p></p></br>");
    html(edit.clone(), &[(text, "!no written tag")]);
    html(edit.force(true), &[(text, "<p a=\"1\"></p></p></br>"), ("<b></br>", "!no written tag")]);
}

#[test]
fn text_is_appended_before_the_end_tag_of_the_body() {
    html(on("body").append("b"), &[("<body>a\n</body>\n", "<body>a\nb</body>\n")]);
}

#[test]
fn xml_is_edited_by_its_own_rules() {
    let xml = |edit: Edit, input, expected| {
        assert_edits(&parser(Syntax::Xml), &edit, &[(input, expected)])
    };
    xml(on("a").set("K", "\n"), "<a k='1'/>", "<a k='1' K=\"&#10;\"/>");
    xml(on("a").set("p:k", ""), "<a/>", "!would not parse");
    xml(on("a").set_text("]]>"), "<a><![CDATA[x]]></a>", "<a>]]&gt;</a>");
    xml(on("a").set_text("b"), "<a/>", "<a>b</a>");
    xml(on("a").append("<b  c='1'></b>"), "<a>x</a>", "<a>x<b  c='1'></b></a>");
    xml(on("a").append("<b>"), "<a/>", "!in the new markup");
    xml(on("a").remove(), "<a/>", "!no root element");
}

#[test]
fn sgml_keeps_its_short_forms() {
    let dtd = "<!DOCTYPE r [<!ELEMENT r O O (p+)><!ELEMENT p - O (#PCDATA|e|f)*>\
               <!ELEMENT (e|f) - - (#PCDATA)><!ATTLIST p k (l|r) l n CDATA #IMPLIED>]>\n";
    let sgml = |edit: Edit, input: &str, expected: &str| {
        let [input, expected] = [input, expected].map(|text| format!("{dtd}{text}"));
        assert_edits(&parser(Syntax::Sgml), &edit, &[(&input, &expected)]);
    };
    sgml(on("p").set("n", "a&b"), "<p>x<p r>y", "<p n=\"a&#38;b\">x<p r n=\"a&#38;b\">y");
    sgml(on("p").set("k", "l"), "<p r>x", "<p k=\"l\">x");
    sgml(on("p").unset("k"), "<p r>x", "<p>x");
    sgml(on("e").rename("f"), "<p><e/a/<e>b</><E>c</E>", "<p><f/a/<f>b</><f>c</f>");
    sgml(on("e").unwrap(), "<p><e/a/<e>b</>", "<p>ab");
    sgml(on("p").set_text("b"), "<p>\na\n</p>", "<p>\nb\n</p>");
    sgml(on("p").append("<e>b</e>"), "<p>a</p>", "<p>a<e>b</e></p>");
}

#[test]
fn a_field_of_a_statement_keeps_its_line() {
    let parser = Parser::new(&pleach::Dtd::builtin("ofx").unwrap());
    let [old, new] =
        ["-4.50", "6"].map(|sum| format!("<STMTTRN>\r\n <TRNAMT>{sum}\r\n <FITID>1\r\n</STMTTRN>"));
    assert_edits(&parser, &on("TRNAMT").set_text("6"), &[(&old, &new)]);
}
