//! Invalid documents.

use pleach::{Dtd, Format, Parser, Row, Syntax};

use crate::soup::Random;
use crate::{codes, esis, outline, parse, parser, random};

const DTD: &str = "<!doctype doc [
<!element doc - - (p | list | pair)*>
<!element p - o (#pcdata | em)*>
<!element (em | stray) - - (#pcdata)>
<!element list - - (item+)>
<!element (item | key | value) - o (#pcdata)>
<!element pair - - (key, value)>
<!attlist p id id #implied>
]>";

#[track_caller]
fn assert_repair(body: &str, expected: &str, faults: &[&str]) {
    let text = format!("{DTD}<doc>{body}</doc>");
    let document = parse(&text);
    assert_eq!((outline(&document), codes(&document)), (format!("doc({expected})"), faults.into()));
    assert!(!esis(&text).ends_with("\nC\n"));
}

#[test]
fn an_element_closes_up_to_one_that_may_hold_it() {
    let faults = ["element-not-allowed", "unclosed-element"];
    assert_repair("<list><item>a<p>b", r#"list(item("a")) p("b")"#, &faults);
    assert_repair("<pair><value>v</pair>", r#"pair(value("v"))"#, &faults[..1]);
}

#[test]
fn else_its_first_parent_is_supplied() {
    let faults = ["element-not-allowed", "implied-start-tag"];
    assert_repair("<p>a<item>b<item>c<p>", r#"p("a") list(item("b") item("c")) p()"#, &faults);
}

#[test]
fn else_it_stays_where_it_is() {
    assert_repair("<p>a<stray>b</stray>c", r#"p("a" stray("b") "c")"#, &["element-not-allowed"]);
    assert_repair("a\nb <p>", r#""a\nb " p()"#, &["text-not-allowed"]);
}

#[test]
fn an_undeclared_element_without_an_end_tag_ends_at_the_next_tag() {
    let unknown = ["unknown-element"; 2];
    let expected = r#"pair(key("k") x.y("1") z() value("v"))"#;
    assert_repair("<pair><key>k<x.y>1<z><value>v</pair>", expected, &unknown);
    assert_repair("<p><x>a<em>b</em></x><y/>c", r#"p(x("a" em("b")) y() "c")"#, &unknown);
}

#[test]
fn faults_within_a_token_lose_no_text() {
    assert_repair("<p>AT&T\nx", r#"p("AT&T\nx")"#, &["undeclared-entity"]);
    assert_repair("<p>a]]>b</em>", r#"p("a]]>b")"#, &["bad-markup", "dropped-end-tag"]);
    assert_repair(
        "<p>&#0;<em@x>",
        r#"p("&#0;" em("@x>"))"#,
        &["bad-character", "bad-tag", "unclosed-element"],
    );
    assert_repair("<p id=a id=b>", "p[id=A]()", &["duplicate-attribute"]);
    assert_repair("<p id=a><p id=A>", "p[id=A]() p[id=A]()", &["duplicate-id"]);
    assert_repair("<list></list>", "list()", &["missing-content"]);
}

#[test]
fn a_damaged_or_missing_doctype_still_gives_a_tree() {
    let document = parse("<!doctype a [<!element a o o any><!element b>] oops>x");
    assert_eq!(
        (outline(&document), codes(&document)),
        (r#"a("x")"#.into(), vec!["bad-declaration"; 2])
    );
    let document = parse("<a><b>x<c>y</a>");
    assert_eq!(
        (outline(&document), codes(&document)),
        (r#"a(b("x") c("y"))"#.into(), vec!["missing-doctype"])
    );
}

#[test]
fn characters_past_the_declared_set_are_reported_and_kept() {
    let text =
        "<!SGML '' CHARSET BASESET '' DESCSET 0 256 0 CAPACITY SYNTAX PUBLIC '' FEATURES APPINFO>
        <!doctype a [<!element a o o any>]>é&#233;&#8212;—";
    assert_eq!(
        (parse(text).root().text(), codes(&parse(text))),
        ("éé——".into(), vec!["bad-character"; 2])
    );
}

#[test]
fn listed_parents_place_an_element_where_models_say_nothing() {
    let rows = [Row::new("menu"), Row::new("dish").parents(["menu"]), Row::new("b")];
    let dtd = Dtd::new(Syntax::Sgml).extend(rows).unwrap();
    let document = Parser::new(&dtd).parse("<menu><dish>a<b>x<dish>b</menu>").unwrap();
    assert_eq!(outline(&document), r#"menu(dish("a" b("x")) dish("b"))"#);
}

#[test]
fn damaged_documents_give_a_sound_tree_or_an_error() {
    let mut trees = 0;
    for seed in 0..1500 {
        let mut random = Random(seed);
        let mut text: Vec<char> = random::document(&mut random).chars().collect();
        for _ in 0..=random.below(6) {
            let at =
                text.len() - 1 - random.below(text.len().min(if seed % 4 == 0 { 900 } else { 90 }));
            let other = random
                .pick(&["", "<", ">", "</", "/", "&", "'", "]]>", "<![", "--", "é", "\r", "<x>"]);
            text.splice(at..text.len().min(at + random.below(4)), other.chars());
        }
        let text: String = text.into_iter().collect();
        let Ok(document) = parser().parse(&text) else { continue };
        trees += 1;
        for node in document.root().descendants() {
            assert_eq!(node.span().is_some(), node.source().is_some(), "{node:?} in {text}");
        }
        for problem in document.check().unwrap() {
            assert!(document.source(problem.span()).is_some(), "{problem} in {text}");
        }
        document.root().render(Format::Esis).unwrap();
    }
    assert!(trees > 1000);
}
