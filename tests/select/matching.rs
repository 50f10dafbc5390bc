//! What each selector finds.

use pleach::{Document, Dtd, Node, Parser, Selector};

fn ids<'a>(nodes: impl Iterator<Item = Node<'a>>) -> String {
    let label = |node: Node<'a>| node.attribute("id").or(node.name()).unwrap();
    nodes.map(label).collect::<Vec<_>>().join(" ")
}

/// Each selector finds the elements with these ids or, where they have none, names.
#[track_caller]
pub fn check(document: &Document, cases: &[(&str, &str)]) {
    for &(text, expected) in cases {
        let selector = Selector::new(text).unwrap();
        assert_eq!(ids(selector.select(document.root())), expected, "{text}");
        let shown = document.select("*").unwrap();
        assert_eq!(
            ids(shown.filter(|&node| selector.matches(node))),
            expected,
            "{text}, one by one"
        );
    }
}

pub fn html(text: &str) -> Document {
    pleach::parse(&format!("<!doctype html>{text}")).unwrap()
}

#[test]
fn combinators() {
    check(
        &html(
            "<div id=a><p id=b><i id=c></i></p> <!-- --><p id=d></p><hr id=e><p id=f></div><p id=g>",
        ),
        &[
            ("div p", "b d f"),
            ("div > i", ""),
            ("div > * > i", "c"),
            ("p + p", "d"),
            ("p ~ p", "d f"),
            ("div + p, i, #c", "c g"),
            ("body > * p + hr ~ p", "f"),
        ],
    );
}

#[test]
fn attributes() {
    check(
        &html(
            "<a id=a href='/x.PDF' rel='no follow' lang=en-GB class='p\tq'></a><a id=b href='' title=T></a><a id=c>",
        ),
        &[
            ("[href], :any-link", "a b"),
            ("[href='']", "b"),
            ("[href^=''], [href$=''], [href*=''], [rel~='']", ""),
            ("[href^='/'][href*=x][href$='.pdf' i]", "a"),
            ("[href$='.pdf'], [title=t], .P, #A", ""),
            ("A[REL~=FOLLOW][lang|=en]", "a"),
            ("[rel~=FOLLOW s]", ""),
            (".q.p:lang(EN)", "a"),
        ],
    );
}

#[test]
fn a_language_is_inherited_or_comes_from_the_pragma() {
    let pragma = |tags| format!("<meta http-equiv=Content-Language content='{tags}'>");
    let page = ["fr", " de-AT", "it, es"].map(pragma).concat()
        + "<p id=a><p lang=en><b id=b></b><i lang=''>";
    check(&html(&page), &[("body :lang(de)", "a"), ("p :lang(en)", "b"), (":lang(it)", "")]);
}

#[test]
fn classes_and_ids_ignore_case_in_quirks_mode() {
    check(&pleach::parse("<p id=a class=b>").unwrap(), &[("#A.B", "a"), ("[class=B]", "")]);
}

#[test]
fn places_among_siblings() {
    check(
        &html(
            "<dl><dt id=a class=x><dd id=b><dt id=c>1<dd id=d class=x><b id=e> </b><dd id=f class=x></dl>",
        ),
        &[
            ("dl > :first-child", "a"),
            ("dl :last-child", "e f"),
            ("dl :only-child", "e"),
            ("dl > :nth-child(odd)", "a c f"),
            ("dl > :nth-last-child(-n + 2)", "d f"),
            ("dl > :nth-of-type(2)", "c d"),
            ("dl > :last-of-type", "c f"),
            (":nth-child(2 of .x)", "d"),
            ("dl :empty", "a b f"),
            (":root", "html"),
        ],
    );
}

#[test]
fn logic_and_has() {
    check(
        &html("<ul><li id=a><b><i></i></b><li id=b><i></i><li id=c></ul>"),
        &[
            ("li:has(i)", "a b"),
            ("li:has(> i)", "b"),
            ("li:has(+ li > i)", "a"),
            ("li:has(~ #c, b)", "a b"),
            ("li:has(ul i)", ""),
            ("li:not(:has(*), #a)", "c"),
            (":is(#c, #a):where(ul > *)", "a c"),
        ],
    );
}

#[test]
fn contains_reads_across_elements() {
    check(
        &html("<p id=a>Green <b id=b>te</b>a<p id=c>a, b (2)<!--Green--><p id=d>Gre<p id=e>en"),
        &[
            ("p:contains(Green tea)", "a"),
            ("body :contains(tea)", "a"),
            ("body :contains('te')", "a b"),
            ("p:contains(green)", ""),
            ("p:contains(Green)", "a"),
            ("p:contains(\"a, b (2)\") + p", "d"),
            ("p:not(:contains(a))", "d e"),
        ],
    );
}

#[test]
fn a_search_is_under_its_node_but_sees_the_whole_document() {
    let document = html("<main>Menu<div id=a><p id=b><i id=c></i></div><p id=d></main>");
    let div = document.select("div").unwrap().next().unwrap();
    let cases = [("main p", "b"), ("div", ""), (":scope > *", "b"), ("main:contains(Menu) i", "c")];
    for (selector, expected) in cases {
        assert_eq!(ids(div.select(selector).unwrap()), expected, "{selector}");
    }
}

#[test]
fn a_templates_content_is_searched_only_from_the_template() {
    let document = html("<body><template id=a><p id=b>x</template>");
    check(&document, &[("p, :has(p), :contains(x)", ""), ("template:empty", "a")]);
    let template = document.select("template").unwrap().next().unwrap();
    assert_eq!(ids(template.select("p:contains(x)").unwrap()), "b");
}

#[test]
fn xml_names_keep_their_case_and_may_drop_their_prefix() {
    let text = "<r xmlns:m='urn:m'><Item id='a' m:k='1'/><item id='b'/><m:item id='c'/></r>";
    check(
        &Parser::new(&Dtd::xml()).parse(text).unwrap(),
        &[
            ("Item", "a"),
            ("item", "b c"),
            ("m\\:item", "c"),
            ("|item", "b"),
            ("[m\\:k], [ID]", "a"),
            ("[*|k='1']", "a"),
        ],
    );
}

#[test]
fn one_selector_serves_many_threads() {
    let selector: Selector = "p:last-child".parse().unwrap();
    std::thread::scope(|scope| {
        for id in ["a", "b"] {
            let selector = &selector;
            let page = format!("<p><p id={id}>");
            scope.spawn(move || assert_eq!(ids(selector.select(html(&page).root())), id));
        }
    });
}

/// A matcher that recursed on depth would overflow here, and a quadratic one would take hours.
#[test]
fn deep_and_wide_trees() {
    const N: usize = 50_000;
    let deep = html(&format!("{}<b>x", "<span>".repeat(N)));
    let wide = html(&format!("{}<hr>", "<p></p>".repeat(N)));
    for (document, selector, count) in [
        (&deep, "i span span span", 0),
        (&deep, "span:has(b)", N),
        (&deep, "span:has(span i)", 0),
        (&deep, "span:contains(x):not(:lang(en))", N),
        (&wide, "i ~ p ~ p", 0),
        (&wide, "p:has(~ hr)", N),
        (&wide, "p:nth-last-of-type(2n):nth-child(n of p)", N / 2),
        (&wide, ":has(> i) > p", 0),
    ] {
        assert_eq!(document.select(selector).unwrap().count(), count, "{selector}");
    }
}

#[test]
fn a_link_has_its_url_where_its_row_says() {
    let text = "<para><ulink id='a' url='/a'/><ulink id='b'/><ulink id='c' href='/c'/></para>";
    let docbook = Parser::new(&Dtd::xml().extend_builtin("docbook").unwrap());
    check(&docbook.parse(text).unwrap(), &[(":link", "a c"), (":any-link", "a c")]);
}
