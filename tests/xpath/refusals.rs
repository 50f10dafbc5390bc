//! Wrong expressions, and the limit on nesting.

use pleach::ErrorKind;
use pleach::xpath::XPath;

use crate::{check, xml};

#[test]
fn an_error_names_its_cause_and_its_column() {
    let document = xml("<r k='('/>");
    for (text, column, cause) in [
        ("", 1, "expected an expression, but the expression ends"),
        ("//é[@b", 7, "expected `]`"),
        ("//a/", 5, "expected a name"),
        ("a b", 3, "found `b`"),
        ("a[. = 'x]", 7, "closes this string"),
        ("a[. == 1]", 6, "found `=`"),
        ("1e3", 2, "found `e3`"),
        ("a/sibling::b", 3, "`sibling` is not an axis"),
        ("a/string()", 3, "cannot be a step"),
        ("a[ends-with(., 'x')]", 3, "`ends-with()` is not a function"),
        ("substring('a')", 1, "takes 2 or 3 arguments, not 1"),
        ("concat('a', )", 13, "expected an expression"),
        ("count('a')", 7, "needs nodes, and this is a string"),
        ("a | 1", 5, "needs nodes"),
        ("'a'/b", 1, "needs nodes"),
        ("a[re:test(., '(?=a)')]", 3, "look-around"),
        ("re:test(., 'a', 'q')", 1, "'q' is not one of the flags"),
        ("r[re:test(., @k)]", 3, "unclosed group"),
        ("r/p:a", 3, "the prefix `p` has no namespace"),
        ("r[@k = $v]", 8, "`$v` has no value"),
    ] {
        let error = document.xpath(text).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Selector);
        assert!(error.message().contains(cause), "{text}: {error}");
        assert_eq!(error.position().unwrap().column(), column, "{text}: {error}");
    }
}

#[test]
fn values_of_the_wrong_type_or_document_are_refused() {
    let (document, other) = (xml("<r/>"), xml("<r/>"));
    let error = XPath::new("1").unwrap().select(document.root()).unwrap_err();
    assert_eq!(error.message(), "the expression gives a number, not nodes");

    let mut evaluator = XPath::new("count($v/r)").unwrap().evaluator(&document).unwrap();
    let error = evaluator.set("v", 1).evaluate(document.root()).unwrap_err();
    assert!(error.message().contains("`$v` is a number"), "{error}");
    assert!(evaluator.evaluate(document.root()).is_err());
    let error = evaluator.set("v", other.root()).evaluate(document.root()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Usage);
    evaluator.set("v", document.root());
    assert_eq!(evaluator.evaluate(other.root()).unwrap_err().kind(), ErrorKind::Usage);
    assert_eq!(evaluator.evaluate(document.root()).unwrap().to_number(), 1.0);
}

#[test]
fn brackets_nest_64_deep() {
    let document = xml("<r/>");
    for (open, close) in
        [("(", ")"), ("not(", ")"), ("0 or 1 and 1 = 2 < 3 + 4 * -/r[", "]/@a | a")]
    {
        let nested = |depth| format!("{}1{}", open.repeat(depth), close.repeat(depth));
        document.xpath(&nested(64)).unwrap();
        for depth in [65, 100_000] {
            let error = XPath::new(&nested(depth)).unwrap_err();
            assert!(error.message().contains("more than 64 nested brackets"), "{error}");
        }
    }
}

#[test]
fn long_runs_are_not_nesting() {
    let run = |first: &str, each: &str| format!("{first}{}", each.repeat(10_000));
    check(
        &xml("<r/>"),
        &[
            (&run("0", " + 1"), "10000"),
            (&run("0", " or 0"), "false"),
            (&run("1", " = 1"), "true"),
            (&run("r", " | r"), "r"),
            (&run("r", "/../r"), "r"),
            (&run("r", "[1]"), "r"),
            (&(run("", "-") + "1"), "1"),
        ],
    );
}
