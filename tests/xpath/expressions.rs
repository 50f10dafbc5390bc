//! What expressions give, above all where other engines depart from the specification.

use pleach::Place;
use pleach::xpath::{Value, XPath};

use crate::{check, show, xml};

const TREE: &str = "<!DOCTYPE r><r><a id='1' k='x'><b id='2'>4</b><a id='3'><b id='4'>5</b></a></a>\
                    <!--c--><?p d?><b id='5'>t<![CDATA[u]]></b></r>";

#[test]
fn axes_count_from_the_context_and_give_document_order() {
    check(
        &xml(TREE),
        &[
            ("/node()", "r"),
            ("/r/node()", "1 'c' p 5"),
            ("//a//b", "2 4"),
            ("//b[1]", "2 4 5"),
            ("(//b)[last()]", "5"),
            ("/descendant::b[2]", "4"),
            ("//a/*", "2 3 4"),
            ("//b/ancestor::*", "r 1 3"),
            ("//b[@id=4]/ancestor::*[2]", "1"),
            ("//b[@id=4]/ancestor-or-self::node()", "/ r 1 3 4"),
            ("//b[@id=5]/preceding::*", "1 2 3 4"),
            ("//b[@id=5]/preceding::a[1]", "3"),
            ("//b[@id=5]/preceding::*[position() < 3]", "3 4"),
            ("//b[@id=4]/preceding::*", "2"),
            ("string(//b[@id=5]/preceding::b)", "4"),
            ("//b/following::b", "4 5"),
            ("//@k/following::*", "2 3 4 5"),
            ("//@k/preceding::*", ""),
            ("//@k/following-sibling::node()", ""),
            ("//@k/descendant-or-self::node()", "k=x"),
            ("//@k/self::k", ""),
            ("//@k/..", "1"),
            ("//b/text() | //@k | //a", "1 k=x '4' 3 '5' 'tu'"),
            ("string(//processing-instruction('p'))", "d"),
        ],
    );
}

#[test]
fn numbers_are_read_and_written_without_exponents() {
    check(
        &xml("<r/>"),
        &[
            ("1 div 3", "0.3333333333333333"),
            ("1000000 * 1000000 * 1000000 * 1000", "1000000000000000000000"),
            ("1 div 10000000", "0.0000001"),
            ("concat(-0, ' ', 1 div -0, ' ', 0 div 0, ' ', 2.50)", "0 -Infinity NaN 2.5"),
            ("concat(number(' -.5 '), number('5.'))", "-0.55"),
            ("concat(number('1e3'), number('+1'), number('-'), number('inf'))", "NaNNaNNaNNaN"),
            ("concat(round(2.5), round(-2.5), round(0.49999999999999994))", "3-20"),
            ("1 div round(-0.2)", "-Infinity"),
            ("concat(5 mod -2, -5 mod 2)", "1-1"),
            ("--'2'", "2"),
        ],
    );
}

#[test]
fn comparisons_convert_their_sides() {
    check(
        &xml(TREE),
        &[
            ("//b = 5 and //b != 5 and 4 < //b and not(5 < //b)", "true"),
            ("//x = //x or //x != //x or //x = '' or //x != ''", "false"),
            ("//x = false() and //b > false()", "true"),
            ("//b[. = //@id]", "2 4"),
            ("//b[//a/@id > @id]", "2"),
            ("'1.0' = 1 and '1.0' != '1' and 'a' = true() and '10' > '9'", "true"),
            ("3 > 2 > 1", "false"),
        ],
    );
}

#[test]
fn a_word_is_an_operator_only_after_an_operand() {
    check(
        &xml("<div><div>6</div><or>2</or><a-1>7</a-1><text>t</text></div>"),
        &[
            ("div/div div div/or", "3"),
            ("*/or * */or", "4"),
            ("div/a-1 -1", "6"),
            ("div / child :: text / text ( )", "'t'"),
            ("\u{FEFF}\r\n(/) or or", "true"),
        ],
    );
}

#[test]
fn strings_are_counted_in_characters() {
    check(
        &xml("<r/>"),
        &[
            ("string-length('é🍵')", "2"),
            ("substring('a🍵é', 2, 1)", "🍵"),
            ("translate('é🍵a', '🍵éé', 'x')", "xa"),
            ("normalize-space(' a \u{A0} b ')", "a \u{A0} b"),
            ("concat(substring-after('ab', ''), '|', substring-before('ab', ''))", "ab|"),
        ],
    );
}

#[test]
fn scrapys_functions_test_classes_and_patterns() {
    check(
        &pleach::parse("<p id=1 class='a\tb'>ÉTÉ 12<p id=2 class=ab title='^\\d+$'>34").unwrap(),
        &[
            ("//p[has-class('a')]", "1"),
            ("//p[has-class('b', 'a')]", "1"),
            ("//p[has-class('a', 'c')]", ""),
            ("//p[re:test(., '^été \\d', 'i')]", "1"),
            ("//p[re:test(., 'été')]", ""),
            ("//p[@title][re:test(., @title)]", "2"),
            ("id('2 1 3')", "1 2"),
        ],
    );
}

#[test]
fn ids_are_those_that_the_dtd_declares() {
    let text =
        "<!DOCTYPE r [<!ATTLIST a k ID #IMPLIED>]><r><a k='x'/><b id='y'/><c xml:id='z'/></r>";
    check(&xml(text), &[("id('z y x')", "a c"), ("id(//@k)", "a")]);
}

#[test]
fn each_global_attribute_of_the_type_is_an_id() {
    let table = "global_attributes = [{ name = 'j', type = 'id' }, { name = 'k', type = 'id' }]";
    let parser = pleach::Parser::new(&pleach::Dtd::xml().extend_toml(table).unwrap());
    check(&parser.parse("<r><a j='x'/><b k='y'/></r>").unwrap(), &[("id('x y')", "a b")]);
}

#[test]
fn variables_hold_any_type_and_can_change() {
    let document = xml(TREE);
    let mut evaluator = XPath::new("(//b)[$v]").unwrap().evaluator(&document).unwrap();
    for (value, expected) in [(Value::from(2), "4"), ("".into(), ""), (true.into(), "2 4 5")] {
        assert_eq!(show(&evaluator.set("v", value).evaluate(document.root()).unwrap()), expected);
    }
    let mut items = XPath::new("//a").unwrap().select(document.root()).unwrap();
    items.reverse();
    let mut evaluator = XPath::new("$v[1]/b").unwrap().evaluator(&document).unwrap();
    assert_eq!(show(&evaluator.set("v", items).evaluate(document.root()).unwrap()), "2");
}

#[test]
fn results_are_in_document_order_after_edits() {
    let mut document = xml(TREE);
    check(&document, &[("//b | //a", "1 2 3 4 5")]);
    let ids: Vec<_> = document.root().descendants().filter(|node| node.is_element()).collect();
    let (first, last) = (ids[1].id(), ids[5].id());
    document.insert(Place::Before(first), last).unwrap();
    let new = document.create_element("b").unwrap();
    document.insert(Place::Before(last), new).unwrap();
    check(&document, &[("//b | //a", "b 5 1 2 3 4"), ("//*/b", "b 5 2 4")]);
}

#[test]
fn a_templates_content_is_searched_only_from_the_template() {
    let document = pleach::parse("<p id=1></p><template><p id=2>x</template><p id=3>").unwrap();
    check(
        &document,
        &[("//p", "1 3"), ("//template//p", ""), ("//p/following::p | //p/preceding::p", "1 3")],
    );
    let template = XPath::new("//template").unwrap().select(document.root()).unwrap()[0];
    assert_eq!(show(&template.node().xpath("p | .//text()").unwrap()), "2 'x'");
}

#[test]
fn a_large_document_is_searched_like_a_small_one() {
    let start = "<!--a--><table><tr><td><p id=2></tr><p id=1></table>\
                 <template><template><p></template><p>x</template><p id=3>y<p id=4>z";
    let mut document = pleach::parse(&format!("{start}{}", "<hr>".repeat(1000))).unwrap();
    check(&document, &[("//p", "1 2 3 4"), ("/*//comment() | //text()", "'y' 'z'")]);
    let id = |name| document.xpath(name).unwrap().as_nodes().unwrap()[0].node().id();
    let (first, third, fourth) = (id("id(1)"), id("id(3)"), id("id(4)"));
    document.remove(third).unwrap();
    document.insert(Place::Before(first), fourth).unwrap();
    document.create_element("p").unwrap();
    check(&document, &[("//p", "4 1 2"), ("//text()", "'z'")]);
}

#[test]
fn only_node_matches_template_code() {
    let dtd = pleach::Dtd::html().extend_builtin("jinja").unwrap();
    let document = pleach::Parser::new(&dtd).parse("<p>a{{ b }}</p>").unwrap();
    check(
        &document,
        &[
            ("count(//p/node())", "2"),
            ("//p/text() | //comment() | //p/*", "'a'"),
            ("string(//p)", "a"),
        ],
    );
}

#[test]
fn an_expression_knows_whether_it_stays_inside_its_context() {
    let stays = |text: &str| XPath::new(text).unwrap().stays_inside();
    for text in [".", "count(.//a[@b = 'c'])", "dt/following-sibling::dd[1]", "a/../@b"] {
        assert!(stays(text), "{text}");
    }
    for text in ["..", "//a", "a[/b]", ".//following-sibling::a", "id('a')", "(. | a)/.."] {
        assert!(!stays(text), "{text}");
    }
}
