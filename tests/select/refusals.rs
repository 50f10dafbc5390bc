//! A selector that is wrong or unsupported is an error, with its position.

use pleach::{ErrorKind, Selector};

use crate::soup::Random;

#[test]
fn the_error_names_the_cause_and_its_column() {
    for (selector, column, cause) in [
        ("", 1, "expected a selector"),
        ("p >", 4, "after the combinator"),
        ("p, , a", 4, "expected a selector"),
        ("p.", 2, "incomplete"),
        ("p. a", 2, "name of a class"),
        ("a[href=/x]", 7, "needs quotes"),
        ("ul li:hover", 6, "`:hover` is not a supported"),
        ("p:is(a, :hover)", 9, "`:hover`"),
        ("option:selected", 7, "`:checked`"),
        ("é p::before", 4, "pseudo-element"),
        ("ac:image", 3, "written `\\:`"),
        ("svg|a", 4, "no namespace"),
        ("p:has(a:has(b))", 8, "nested"),
        ("p:contains(it's) a", 14, "needs quotes"),
        ("//div", 1, "selector"),
    ] {
        let error = Selector::new(selector).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Selector);
        assert!(error.message().contains(cause), "{selector}: {error}");
        assert_eq!(error.position().unwrap().column(), column, "{selector}: {error}");
    }
}

#[test]
fn a_huge_selector_is_refused() {
    for (piece, cause) in [("a ", "steps"), (":not(", "brackets")] {
        let error = Selector::new(&(piece.repeat(10_000) + "a")).unwrap_err();
        assert!(error.message().contains(cause), "{error}");
    }
}

#[test]
fn any_text_gives_a_selector_or_a_position_within_it() {
    let pieces: Vec<&str> =
        "p é * | . # : :: ( ) [ ] = ~ + > , ' \" \\ /* & \0 \r \n :has( :is( :contains( :nth-child( 2n of :host"
            .split(' ')
            .chain([" "])
            .collect();
    let document = pleach::parse("<p class=é>é<p>").unwrap();
    let (mut random, mut accepted) = (Random(5), 0);
    for _ in 0..5000 {
        let text: String = (0..random.below(7)).map(|_| random.pick(&pieces)).collect();
        match document.select(&text) {
            Ok(mut found) => accepted += usize::from(found.all(|node| node.is_element())),
            Err(error) => assert!(error.position().unwrap().column() <= text.len() as u64 + 1),
        }
    }
    assert!(accepted > 50, "{accepted}");
}
