//! Documents on which a quadratic evaluation would take billions of steps, and so never end.

use pleach::xpath::XPath;
use pleach::{Document, Dtd, ErrorKind, Limit, Node, Parser};

use crate::{check, xml};

const COUNT: usize = 50_000;

#[test]
fn deep_trees_are_searched_once() {
    let document = xml(&format!("<r><h/>{}<b/>{}</r>", "<a>".repeat(COUNT), "</a>".repeat(COUNT)));
    check(
        &document,
        &[
            ("count(//a//a//b)", "1"),
            ("count(//a/ancestor::a)", "49999"),
            ("count(//a[ancestor::r])", "50000"),
            ("count(//a/preceding::*[1])", "1"),
            ("count(//a/following::*[1])", "0"),
        ],
    );
}

#[test]
fn long_rows_are_searched_once() {
    let document = xml(&format!("<r><h3 k='v'/>{}<z/></r>", "<p k='v'/>".repeat(COUNT)));
    check(
        &document,
        &[
            ("count(//p/preceding::h3[1])", "1"),
            ("count(//p/following-sibling::*[1])", "50000"),
            ("count(//p/following-sibling::z[position() = 1])", "1"),
            ("count(//p/preceding-sibling::p)", "49999"),
            ("count(//p/following::p)", "49999"),
            ("count(//p[preceding-sibling::*[name() = 'h3'][1]/@k = 'v'])", "50000"),
            ("count(//p[count(//p) > 1][//z])", "50000"),
            ("count(//p[@k = //p/@k])", "50000"),
            ("count(//p[name() = //p/@k])", "0"),
        ],
    );
}

#[test]
fn an_evaluator_remembers_from_one_context_to_the_next() {
    let document = xml(&format!("<r><h3>a</h3>{}</r>", "<p/>".repeat(COUNT)));
    let field = XPath::new("concat(preceding::h3[1], count(//p))").unwrap();
    let mut field = field.evaluator(&document).unwrap();
    for row in XPath::new("//p").unwrap().select(document.root()).unwrap() {
        assert_eq!(field.evaluate(row).unwrap().to_string(), "a50000");
    }
}

#[test]
fn predicates_in_predicates_do_not_multiply() {
    let nested = format!("count(//a{}[b]{})", "[../a".repeat(30), "]".repeat(30));
    check(&xml("<r><a/><a/><a/></r>"), &[(&nested, "0")]);
}

#[test]
fn a_pattern_does_not_backtrack() {
    let document = xml(&format!("<r>{}</r>", "a".repeat(COUNT)));
    check(&document, &[("re:test(r, '^(a+)+b')", "false")]);
}

/// It takes at most so many steps for each node of the document.
#[track_caller]
fn limited(text: &str, steps: u64) -> Document {
    let nodes = text.matches('<').count() as u64;
    Parser::new(&Dtd::xml()).limit(Limit::Work, steps * nodes).parse(text).unwrap()
}

#[test]
fn nested_elements_share_their_searches() {
    for (inside, count) in [("", "0"), ("<q/>", "1999")] {
        let document =
            limited(&format!("{}{inside}{}", "<d>".repeat(2000), "</d>".repeat(2000)), 200);
        check(&document, &[("count(//d[.//d[.//q]])", count), ("count(//d[not(.//z)])", "2000")]);
    }
}

#[test]
fn rows_share_their_searches_of_a_parent() {
    let document = limited(&format!("<r>{}<t>x</t></r>", "<p>y</p>".repeat(5000)), 200);
    check(
        &document,
        &[
            ("count(//p[../t = 'x'])", "5000"),
            ("count(//p[ancestor::r[contains(., 'x')]])", "5000"),
        ],
    );
}

#[test]
fn a_document_remembers_from_one_call_to_the_next_until_it_is_edited() {
    const ROWS: usize = 5000;

    let mut document = xml(&format!("<r><h3 xml:id='a'>a</h3>{}</r>", "<p/>".repeat(ROWS)));
    let rows: Vec<_> = document.root_element().unwrap().children().skip(1).map(Node::id).collect();
    let at = |document: &Document, row, path| {
        document.get(row).unwrap().xpath(path).unwrap().to_string()
    };
    for &row in &rows {
        assert_eq!(at(&document, row, "concat(preceding::h3[1], id('a'), ../h3)"), "aaa");
    }
    for &row in &rows {
        document.set_attribute(row, "k", "v").unwrap();
        assert_eq!(at(&document, row, "preceding::h3[1]"), "a");
    }
    let last = rows[ROWS - 1];
    assert_eq!(at(&document, last, "count(preceding::*[@k = 'w'][1]) + count(//h3)"), "1");
    document.set_attribute(rows[0], "k", "w").unwrap();
    document.rename(rows[0], "h3").unwrap();
    assert_eq!(at(&document, last, "count(preceding::*[@k = 'w'][1]) + count(//h3)"), "3");
    assert_eq!(at(&document, last, "preceding::h3[1]"), "");
    for &row in &rows {
        document.set_text(row, "t").unwrap();
        assert_eq!(at(&document, row, "count(text() | @k)"), "2");
    }
}

#[test]
fn what_is_remembered_goes_by_the_variables() {
    let document = xml(&format!("<r><h k='1'>a</h><h k='2'>b</h>{}</r>", "<p/>".repeat(500)));
    let (path, last) = (
        XPath::new("preceding::h[@k = $k][1]").unwrap(),
        document.root_element().unwrap().last_child().unwrap(),
    );
    for (key, text) in [(1, "a"), (2, "b"), (1, "a"), (3, "")] {
        let found = path.evaluator(&document).unwrap().set("k", key).evaluate(last).unwrap();
        assert_eq!(found.to_string(), text);
    }
}

#[test]
fn work_is_limited() {
    let text = format!("<r k='(a{{99}}){{99}}b'>{}</r>", "<p>aaaaaaaaaa</p>".repeat(1000));
    let document = limited(&text, 500);
    for costly in [
        "count(//p[count(following::p) = 7])",
        "count(//p[translate(.., 'a', position()) = 'x'])",
        "re:test(/r, /r/@k)",
        "count(//p[re:test(., concat('a', position()))])",
        "string-length(re:replace(/r, 'a', 'g', /r))",
    ] {
        let error = document.xpath(costly).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Limit(Limit::Work), "{costly}");
    }
    check(&document, &[("count(//p[re:test(., '^a+$')])", "1000")]);
}
