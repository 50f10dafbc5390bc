//! A stream gives the matches that the tree gives.

use pleach::__private::methods::*;
use pleach::records::{Cleaned, Cleanup, Documents, Fields, Match, Query, Trees};
use pleach::xpath::{Options, XPath};
use pleach::{ErrorKind, Format, Limit, Parser, Selector};

use crate::random::{page, selector};
use crate::soup::Random;
use crate::{html, xml};

fn show(document: &Cleaned<'_>, matches: &[Match<'_>]) -> Vec<String> {
    let show = |found: Match<'_>| match found.node() {
        Some(node) => node.render(Format::Xml).unwrap_or_else(|_| node.html()),
        None => found.into_value().to_string(),
    };
    matches.iter().filter_map(|found| document.get(found)).map(show).collect()
}

/// Gives how many matches there are, or `None` if the stream says that it differs.
#[track_caller]
fn compare(parser: &Parser, text: &str, query: &Query, cleanup: &Cleanup) -> Option<usize> {
    let reader = parser.stream(text.as_bytes()).unwrap();
    let (mut trees, mut streamed) = (Trees::new(reader, query, cleanup.clone()).unwrap(), vec![]);
    while let Some(tree) = trees.next_tree().unwrap() {
        streamed.extend(show(tree.document(), tree.matches()));
    }
    if trees.notices().any(|each| each.diagnostic().code().to_string() == "differs-from-tree") {
        return None;
    }
    let whole = parser.parse_bytes(text.as_bytes()).unwrap();
    let expected = show(&cleanup.apply(&whole).unwrap(), &query.find(&whole).unwrap());
    assert_eq!(streamed, expected, "{} in {text}", query.as_str());
    Some(streamed.len())
}

fn xpath(text: &str) -> Query {
    Query::xpath(text, &Options::new()).unwrap()
}

#[test]
fn random_selectors() {
    let (mut random, mut found) = (Random(8), 0);
    let pages: Vec<String> = (0..40).map(|_| page(&mut random)).collect();
    for number in 0..4000 {
        let text =
            selector(&mut random, 1, false).replace("last-", "").replace(":of-", ":first-of-");
        let query = Query::css(&text).unwrap();
        let unwanted = Selector::new(random.pick(&["i", ".k", "span + div"])).unwrap();
        let cleanup = Cleanup::new().remove(unwanted);
        if query.check_streamable(&cleanup).is_ok() {
            found += compare(&html(), &pages[number % 40], &query, &cleanup).unwrap_or(0);
        }
    }
    assert!(found > 1000, "{found}");
}

#[test]
fn paths() {
    let feed = "<f xmlns='urn:f' xmlns:m='urn:m'><e id='1' k='a b'>x<t>1</t><e id='2'>y</e>z</e>\
        <m:e id='3' m:k='5'/><g xmlns='urn:g'><e id='4'/></g><e id='5' k='b'><t>2</t><t>3</t></e></f>";
    for (path, count) in [
        ("/f/e", 2),
        ("f/e/t", 3),
        ("//e", 3),
        ("//m:e | //t[2]", 2),
        ("//*[local-name() = 'e']", 5),
        ("//e[@k][2]", 1),
        ("//e[position() mod 2 = 1 and not(@k)]", 1),
        ("//*[self::t or @m:k > 4]", 4),
        ("//e[contains(@k, 'a')]//e", 1),
        ("//m:*/following-sibling::e", 1),
        ("//e/@id", 3),
        ("//@id", 5),
        ("//e/text()", 3),
        ("/f/e//text()[1]", 5),
    ] {
        assert_eq!(compare(&xml(), feed, &xpath(path), &Cleanup::new()), Some(count), "{path}");
    }
}

#[test]
fn what_a_stream_cannot_decide_is_named() {
    let css = |text| Query::css(text).unwrap();
    for (query, part) in [
        (css("li:last-child"), "`:last-child`"),
        (css("a, :not(p:has(> b)) i"), "`:has(> b)`"),
        (css("td:contains(x) + td"), "`:contains(x)`"),
        (css(":only-of-type"), "`:only-of-type`"),
        (css("p:empty"), "`:empty`"),
        (css("option:checked"), "`:checked`"),
        (xpath("//item[price > 3]"), "step `item`"),
        (xpath("//a[last()]"), "step `a`"),
        (xpath("//a[. = 'x']/b"), "step `a`"),
        (xpath("//a/.."), "step `node()`"),
        (xpath("count(//a)"), "not a path"),
    ] {
        let error = query.check_streamable(&Cleanup::new()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Selector);
        assert!(error.message().contains(part), "{error}");
    }
}

#[test]
fn a_field_must_stay_inside() {
    let check = |text| Fields::new().css("x", text).unwrap().check_inside();
    for inside in ["", "@id", "> a + b:last-child", "p:has(b ~ i):contains(x)", ":scope:has(a) b"] {
        check(inside).unwrap();
    }
    for (outside, part) in [
        ("+ dd", "`+`"),
        (":scope ~ p", "`~`"),
        (":scope:first-child", "`:first-child`"),
        (":scope:has(+ p)", "`:has(+ p)`"),
        ("a:not(nav a)", "`:not(nav a)`"),
        ("p:lang(en)", "`:lang(en)`"),
    ] {
        assert!(check(outside).unwrap_err().message().contains(part), "{outside}");
    }
    let above = Fields::new().xpath("x", XPath::new("../@id").unwrap()).unwrap();
    assert!(above.check_inside().unwrap_err().message().starts_with("field `x`"));
}

#[test]
fn a_field_of_a_match_gives_what_the_tree_gives_or_an_error() {
    let feed = "<f id='7'><t>T</t><e n='1'><k>a</k><v>1</v></e><e n='2'><k>b</k><v>2</v></e></f>";
    let (css, path) = (
        |text| Fields::new().css("x", text).unwrap(),
        |text| Fields::new().xpath("x", XPath::new(text).unwrap()).unwrap(),
    );
    let whole = xml().parse(feed).unwrap();
    for (record, fields, is_inside) in [
        ("e", path("concat(k, v, @n, count(k/following-sibling::*))"), true),
        ("e", path("string(..)"), false),
        ("e", path("concat(../t, k)"), false),
        ("e", path("count(preceding-sibling::e)"), false),
        ("e", path("k[ancestor::f]"), false),
        ("e", path("//k"), false),
        ("e", css("+ e"), false),
        ("e", css("k").holding(path("string(../@n)")), true),
        ("e", css("k").holding(path("string(../../@id)")), false),
        ("k", css("+ v"), true),
        ("k", css(":scope:not(f k)"), false),
        ("k", path("sum(../v)"), true),
        ("k", path("count(preceding::k)"), false),
    ] {
        let (record, reader) =
            (Query::css(record).unwrap(), xml().stream(feed.as_bytes()).unwrap());
        let matches = Documents::new(reader, &Query::css("e").unwrap()).unwrap();
        let streamed: Result<Vec<_>, _> =
            matches.map(|each| fields.records(&record, &each.unwrap())).collect();
        match streamed {
            Ok(records) => assert_eq!(records.concat(), fields.records(&record, &whole).unwrap()),
            Err(error) => assert!(!is_inside && error.message().contains("outside"), "{error}"),
        }
    }
}

#[test]
fn the_base_holds_for_what_follows_it() {
    let cleanup = Cleanup::new().resolve_urls(Some("https://example.org/a/b"));
    let query = Query::css("head, a").unwrap();
    let early = "<base href=c/><a href=d></a><base href=/other/><a href=e></a>";
    assert_eq!(compare(&html(), early, &query, &cleanup), Some(3));
    assert_eq!(compare(&html(), "<a href=d></a><base href=c/>", &query, &cleanup), None);

    let query = Query::css("a").unwrap();
    let inert = "<template><template></template><base href=b/></template><base href=c/><a href=d>";
    assert_eq!(compare(&html(), inert, &query, &cleanup), Some(1));
    let own = pleach::Dtd::html().extend_toml("[element.x-base]\nlike = 'base'\nurls = ['to']");
    let text = "<x-base to=c/><a href=d></a>";
    assert_eq!(compare(&Parser::new(&own.unwrap()), text, &query, &cleanup), Some(1));
}

fn documents(parser: &Parser, text: &str, selector: &str) -> Vec<Result<String, ErrorKind>> {
    let reader = parser.stream(text.as_bytes()).unwrap();
    let all: Vec<_> = Documents::new(reader, &Query::css(selector).unwrap()).unwrap().collect();
    all.into_iter().map(|each| each.map(|it| it.root().text()).map_err(|it| it.kind())).collect()
}

#[test]
fn each_match_is_a_document_of_its_own_in_document_order() {
    let texts = documents(&xml(), "<f><e>a<e>&amp;<e>c</e></e><e>d</e></e><e>e</e></f>", "e");
    assert_eq!(texts, ["a&cd", "&c", "c", "d", "e"].map(|text| Ok(text.to_owned())));
}

#[test]
fn at_a_fault_all_that_ended_before_it_is_out() {
    let broken = "<f><e>a</e><e><e>b</e><e><e>c</e></oops>";
    let expected = [Ok("a".into()), Ok("b".into()), Ok("c".into()), Err(ErrorKind::Syntax)];
    assert_eq!(documents(&xml(), broken, "e"), expected);

    let reader = xml().stream(broken.as_bytes()).unwrap();
    let mut trees = Trees::new(reader, &Query::css("e").unwrap(), Cleanup::new()).unwrap();
    let mut texts = String::new();
    while let Ok(Some(tree)) = trees.next_tree() {
        texts.extend(tree.matches().iter().map(|found| found.node().unwrap().text()));
    }
    assert_eq!(texts, "abc");
}

#[test]
fn the_limit_on_size_is_for_one_match() {
    let (parser, feed) =
        (xml().limit(Limit::Size, 99), format!("<f>{}</f>", "<e>x</e>".repeat(99)));
    assert_eq!(documents(&parser, &feed, "e").into_iter().flatten().count(), 99);
    assert_eq!(documents(&parser, &feed, "f"), [Err(ErrorKind::Limit(Limit::Size))]);

    let reader = parser.stream(feed.as_bytes()).unwrap();
    let trees = Trees::new(reader, &Query::css("*").unwrap(), Cleanup::new()).unwrap();
    let mut trees = trees.tags_only(true);
    let counts = std::iter::from_fn(|| trees.next_tree().unwrap().map(|tree| tree.matches().len()));
    assert_eq!(counts.sum::<usize>(), 100);
}
