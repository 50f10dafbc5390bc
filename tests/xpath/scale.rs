//! Documents on which a quadratic evaluation would take billions of steps, and so never end.

use pleach::xpath::XPath;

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
