//! DTDs and documents that would take a careless parser exponential or quadratic time. A failure
//! here shows as a test that never ends.

use pleach::{ErrorKind, Limit};

use crate::{codes, parse, parser};

#[track_caller]
fn assert_refused(text: &str, limit: Limit) {
    let error = parser().limit(Limit::Expansion, 100_000).parse(text).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit(limit), "{error}");
}

fn joined(count: usize, separator: &str, each: impl Fn(usize) -> String) -> String {
    (0..count).map(each).collect::<Vec<_>>().join(separator)
}

#[test]
fn entity_bombs_are_refused() {
    let bomb = |sign: &str, mark: &str| {
        let each =
            |n| format!("<!entity {sign} e{} '{}'>", n + 1, format!("{mark}e{n};").repeat(9));
        format!("<!entity {sign} e0 'x'>{}", joined(30, "", each))
    };
    let start = "<!doctype a [<!element a o o any><!attlist a v cdata #implied>";
    let general = bomb("", "&");
    assert_refused(&format!("{start}{general}]>&e30;"), Limit::Expansion);
    assert_refused(&format!("{start}{general}]><a v='&e30;'>"), Limit::Expansion);
    assert_refused(
        &format!("{start}{general}<!shortref m '~' e30><!usemap m a>]><a>~"),
        Limit::Expansion,
    );
    assert_refused(&format!("{start}{}]>", bomb("%", "%")), Limit::Expansion);
    let chain = joined(100, "", |n| format!("<!entity e{} '&e{n};'>", n + 1));
    assert_refused(&format!("{start}{chain}]>&e100;"), Limit::EntityDepth);
}

#[test]
fn defaults_count_as_expansion() {
    let dtd = format!("<!element a o o any><!attlist a v cdata '{}'>", "x".repeat(5000));
    assert_refused(&format!("<!doctype a [{dtd}]>{}", "<a>".repeat(100)), Limit::Expansion);
}

#[test]
fn very_long_lists_of_inclusions_count_as_expansion() {
    let dtd = format!(
        "<!element a o o (b*)><!element b - o any +({})>",
        joined(5000, "|", |n| format!("e{n}"))
    );
    assert_refused(&format!("<!doctype a [{dtd}]>{}", "<b></b>".repeat(100)), Limit::Expansion);
}

#[test]
fn copies_of_a_long_name_count_as_expansion() {
    let (long, many) = ("n".repeat(5000), joined(100, "|", |n| format!("e{n}")));
    let parents = format!("<!element {long} - - ({many})><!element ({many}) - o empty>");
    assert_refused(&format!("<!doctype a [{parents}]>"), Limit::Expansion);
    assert_refused(&format!("<!doctype a [<!element ({many}) - - ({long})>]>"), Limit::Expansion);
    assert_refused(
        &format!("<{long}>{}", "<>".repeat(100)).replacen(
            '<',
            "<!doctype a [<!element a o o any>]><",
            1,
        ),
        Limit::Expansion,
    );
    let document = parse(&format!("<!doctype a [<!element a - - ({long})>]><a></a><{long}>"));
    let lengths: Vec<usize> = document.diagnostics().iter().map(|it| it.message().len()).collect();
    assert!(lengths.len() == 3 && lengths.iter().all(|&length| length < 200), "{lengths:?}");
}

#[test]
fn the_faults_of_a_dtd_are_bounded() {
    let text = format!("<!doctype a [<!entity % e '{}'>{}]>", ">".repeat(100), "%e;".repeat(100));
    assert_refused(&text, Limit::Expansion);
    let error = parser().limit(Limit::Diagnostics, 50).parse(&text).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit(Limit::Diagnostics));
}

#[test]
fn the_keywords_of_marked_sections_are_read_once() {
    let dtd = format!("<!element a o o any><!entity % k '{}'>", "temp ".repeat(100_000));
    assert_eq!(
        codes(&parse(&format!("<!doctype a [{dtd}]>{}", "<![%k;[]]>".repeat(50_000)))),
        [""; 0]
    );
}

#[test]
fn an_entity_that_refers_to_itself_stays_as_written() {
    let document = parse("<!doctype a [<!element a o o any><!entity e 'x&e;'>]>&e;");
    assert_eq!((document.root().text(), codes(&document)), ("x&e;".into(), vec!["bad-reference"]));
}

#[test]
fn a_large_and_group_is_followed() {
    let names = |separator| joined(60, separator, |n| format!("e{n}"));
    let dtd = format!("<!element a o o ({})><!element ({}) - o empty>", names("&"), names("|"));
    let tags = joined(60, "", |n| format!("<e{}>", n * 7 % 60));
    assert_eq!(codes(&parse(&format!("<!doctype a [{dtd}]>{tags}"))), [""; 0]);
}

#[test]
fn a_model_with_exponentially_many_states_is_given_up() {
    let dtd =
        format!("<!element a o o ((b|c)*,b{})><!element (b|c) - o empty>", ",(b|c)".repeat(40));
    let mut random = crate::soup::Random(1);
    let tags: String = (0..100_000).map(|_| random.pick(&["<b>", "<c>"])).collect();
    assert_eq!(codes(&parse(&format!("<!doctype a [{dtd}]>{tags}"))), ["model-too-complex"]);
}

#[test]
fn deep_groups_and_elements_that_require_each_other_end() {
    let model = format!("{}b{}", "(".repeat(100_000), ")".repeat(100_000));
    let document = parse(&format!("<!doctype a [<!element a o o {model}><!element b o o (a)>]>x"));
    assert_eq!(document.root().text(), "x");
}

#[test]
fn misplaced_tags_under_a_deep_stack_take_linear_time() {
    let dtd = "<!doctype a [<!element a - o (a?)><!element b - o empty>]>";
    let text = format!("{dtd}{}{}", "<a>".repeat(40_000), "<b></c>".repeat(20_000));
    assert_eq!(codes(&parse(&text)).len(), 40_000);
    let error = parser().limit(Limit::Depth, 100).parse(&text).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit(Limit::Depth));
}

#[test]
fn many_undeclared_names_and_attributes_take_linear_time() {
    let tags = joined(50_000, "", |n| format!("<e{n}>x"));
    let attributes = joined(50_000, " ", |n| format!("v{n}=1"));
    let document = parse(&format!("<a {attributes}>{tags}</a>"));
    let root = document.root_element().unwrap();
    assert_eq!((root.attributes().len(), root.children().count()), (50_000, 50_000));
}
