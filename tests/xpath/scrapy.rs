//! The functions that Scrapy's users know, with the results that it gives.

use crate::{check, xml};

#[test]
fn several_classes_in_one_string_must_stand_together() {
    let document = xml("<r><a id='1' class='big arrow\n next'/><a id='2' class='next arrow'/></r>");
    check(
        &document,
        &[("//a[has-class('arrow next')]", "1"), ("//a[has-class('arrow', 'next')]", "1 2")],
    );
    assert!(document.xpath("//a[has-class(@id)]").is_err());
}

#[test]
fn patterns_mean_what_they_do_in_python() {
    let document = xml("<r/>");
    for (text, pattern, expected) in [
        ("a > b", r"a \> b", true),
        ("ab", r"ab\>", false),
        ("<b", r"\<b", true),
        ("5 €", r"\d \€", true),
        ("12\n", r"^\d+$", true),
        ("12\n", r"^\d+\Z", false),
        ("12\n\n", r"^\d+$", false),
        ("&", "[a&&b]", true),
        ("~", "[a~~b]", true),
        ("[", "[a[]", true),
        ("]", "[]a]", true),
        ("{a}", "{a}", true),
        ("aab", "^a{,2}b", true),
        ("a b", "(?x) a [ ] b", true),
        ("é", r"[[:digit:]\p{L}]", true),
    ] {
        let found = document.xpath(&format!("re:test('{text}', '{pattern}')")).unwrap();
        assert_eq!(found.to_boolean(), expected, "{pattern}");
    }
}

#[test]
fn replacing_and_sets() {
    check(
        &xml("<r><a id='1'>x</a><a id='2'>y</a><a id='3'>x</a></r>"),
        &[
            (r"re:replace('a1b2', '(\d)', '', '<\1>')", "a<1>b2"),
            (r"re:replace('a1B2', '(?P<l>[a-z])\d', 'gi', '\g<l>$')", "a$B$"),
            ("re:replace('ab\n', 'b$', '', 'c')", "ac\n"),
            ("set:difference(//a, //a[2])", "1 3"),
            ("set:intersection(//a[. = 'x'], //a[@id > 1])", "3"),
            ("set:distinct(//a)", "1 2"),
            ("set:leading(//a, //a[2])", "1"),
            ("set:trailing(//a, //a[2])", "3"),
            ("set:trailing(//a, /r)", ""),
            ("set:has-same-node(//a, /r)", "false"),
        ],
    );
}

#[test]
fn only_an_attribute_that_was_written_bare_is_written_so_again() {
    use pleach::__private::parsel::{Page, markup};

    let page = Page::parse("<p title='a b=1' a='' B>x</p>", false).unwrap();
    let element = page.document().select("p").unwrap().next().unwrap();
    assert_eq!(markup(element).unwrap(), r#"<p title="a b=1" a="" b>x</p>"#);
}
