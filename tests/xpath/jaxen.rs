//! Jaxen's cases, in strict mode.

use std::fs;

use pleach::xpath::{Item, Options, Value};
use pleach::{Document, Dtd, Error, Node, Parser};

use crate::common::shared;

/// Jaxen's own functions, which are not XPath 1.0.
const EXTENSIONS: &[&str] = &["evaluate(", "document(", "upper-case(", "lower-case(", "ends-with("];

fn read(path: &str) -> Document {
    let bytes = fs::read(shared("xpath/jaxen").join(path)).unwrap();
    Parser::new(&Dtd::xml()).parse_bytes(&bytes).unwrap()
}

/// Runs a case's `select`, with the prefixes and variables that it and its ancestors declare.
fn evaluate<'a>(case: Node<'_>, context: Item<'a>) -> Result<Value<'a>, Error> {
    let declared = |prefix| {
        let all = std::iter::once(case).chain(case.ancestors()).flat_map(Node::attributes);
        all.filter_map(move |own| Some((own.name().strip_prefix(prefix)?, own.value())))
    };
    let strict = Options::new().strict(true);
    let options = declared("xmlns:").fold(strict, |all, (prefix, uri)| all.namespace(prefix, uri));
    let xpath = options.compile(case.attribute("select").unwrap())?;
    let mut evaluator = xpath.evaluator(context.node().document())?;
    for (name, value) in declared("var:") {
        evaluator.set(name, value);
    }
    evaluator.evaluate(context)
}

/// Gives the number of cases that it ran.
fn run_children(parent: Node<'_>, context: Item<'_>) -> usize {
    let run = |case: Node<'_>| {
        let (text, result) = (case.attribute("select").unwrap(), evaluate(case, context));
        if EXTENSIONS.iter().any(|name| text.contains(name)) {
            assert!(result.is_err(), "{text}");
            return 0;
        }
        assert_eq!(result.is_err(), case.attribute("exception").is_some(), "{text}: {result:?}");
        let Ok(value) = result else { return 1 };
        if case.name() == Some("valueOf") {
            assert_eq!(value.to_string(), case.text(), "{text}");
            return 1;
        }
        let items = value.as_nodes().unwrap();
        match case.attribute("count") {
            Some(count) => assert_eq!(items.len().to_string(), count, "{text}"),
            None => assert!(!items.is_empty(), "{text}"),
        }
        let inner: usize = items.iter().map(|&item| run_children(case, item)).sum();
        inner + usize::from(case.name() == Some("test"))
    };
    parent.children().filter(|node| node.is_element()).map(run).sum()
}

#[test]
#[ignore = "needs ../shared"]
fn all_of_jaxens_cases_pass() {
    let suite = read("xml/test/tests.xml");
    let groups = suite.root().descendants().filter(|node| node.name() == Some("document"));
    let run =
        |group: Node<'_>| run_children(group, read(group.attribute("url").unwrap()).root().into());
    assert_eq!(groups.map(run).sum::<usize>(), 277);
}
