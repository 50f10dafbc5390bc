//! Each type of value, through a row that names it.

use pleach::{Dtd, Parser};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::problems;

fn parser(type_name: &str) -> Parser {
    let row = format!("[element.x-a.attributes]\nv = {{ type = '{type_name}' }}");
    Parser::new(&Dtd::html().extend_toml(&row).unwrap()).fragment(true)
}

/// Each wrong value comes with the part of it that is pointed at.
#[track_caller]
fn assert_type(type_name: &str, valid: &[&str], wrong: &[(&str, &str)]) {
    let parser = parser(type_name);
    let found = |value: &str| problems(&parser, &format!("<x-a v='{value}'></x-a>"));
    for value in valid {
        assert_eq!(found(value), [""; 0], "{value}");
    }
    for (value, part) in wrong {
        assert_eq!(found(value), [format!("bad-attribute-value {part}")], "{value}");
    }
}

#[test]
fn a_url_is_valid_and_not_merely_parsed() {
    let valid = [
        "",
        " a/b?c=d#e ",
        "//a.example:8080",
        "https://[::1]/%C3%A9é",
        "https://bücher.example",
        "http://127.0.0.1",
        "mailto:a@b.example",
        "data:image/png;base64,AA==",
        "file:///a",
        "javascript: go(1, 2)",
    ];
    let wrong = [
        ("a b", " "),
        ("/a\\b", "\\"),
        ("?a[]=1", "["),
        ("100%", "%"),
        ("#a#b", "#"),
        ("https:a.example", "https:"),
        ("https://a:b@c.example", "a:b@"),
        ("https://", "https://"),
        ("http://a.example:99999", "99999"),
        ("http://0x7f.1", "0x7f.1"),
        ("http://a..b", "a..b"),
        ("http://[::g]", "[::g]"),
        ("data:text/plain", "text/plain"),
    ];
    assert_type("url", &valid, &wrong);
    assert_type("absolute-url", &["urn:tea"], &[("/tea", "/tea")]);
}

#[test]
fn dates_follow_the_calendar() {
    let wrong =
        [("2100-02-29", "29"), ("2025-13-01", "13"), ("25-01-01", "25"), ("2025-01-01Z", "Z")];
    assert_type("date", &["2000-02-29", "2025-12-31"], &wrong);
    assert_type("week", &["2020-W53"], &[("2021-W53", "53")]);
    assert_type("time", &["23:59", "00:00:59.999"], &[("24:00", "24"), ("10:00:00.1234", ".1234")]);
    let valid = ["2025-12-31T18:30Z", "2025-12-31 18:30:05-0530"];
    assert_type("global-date-time", &valid, &[("2025-12-31t18:30Z", "t")]);
    assert_type(
        "duration",
        &["P2D", "P1DT2H3.5S", "4h 18m 3s"],
        &[("PT1M1H", "H"), ("1h 2h", "h")],
    );
    let wrong = [("yesterday", "yesterday"), ("2025-02-30", "30")];
    assert_type("datetime", &["2025", "12-31", "+01:00", "2025-12"], &wrong);
    assert_eq!(problems(&parser("date"), "<x-a v=20025-01-01></x-a>"), ["doubtful-value 20025"]);
}

#[test]
fn numbers_are_written_as_html_writes_them() {
    assert_type("integer", &["0", "-12"], &[("+1", "+1"), ("1.0", "1.0"), ("", "v")]);
    assert_type("float", &["-.5", "1e-3"], &[("1.", "1."), ("NaN", "NaN"), ("inf", "inf")]);
    assert_type("boolean", &["", "V"], &[("false", "false")]);
}

#[test]
fn sets_of_images_and_their_sizes() {
    let wrong = [
        ("a 1x, b 1.0x", "1.0x"),
        ("a 100w, b 2x", "2x"),
        ("a 0w", "0w"),
        ("a 1x 2x", "1x 2x"),
        ("a|b 1x", "|"),
        ("a,", "a,"),
    ];
    assert_type("srcset", &["a", "a,b 2x", "a, b 1.5x", "a 100w,b 200w"], &wrong);
    let valid = ["0", "auto, 50vw", "(width > 40em) calc(50vw - 1em), /**/ 100vw"];
    let wrong =
        [("50%", "50%"), ("-1px", "-1px"), ("1px, 2px", "1px"), ("screen 1px, 2px", "screen")];
    assert_type("sizes", &valid, &wrong);
}

#[test]
fn media_queries_have_known_features() {
    let valid = [
        "",
        "print, only screen and (min-width: 40em) and (color)",
        "not (hover: none)",
        "(20em <= width < 40em) or (aspect-ratio: 16 / 9)",
        "(-webkit-min-device-pixel-ratio: 2)",
    ];
    let wrong = [
        ("tv", "tv"),
        ("(min-width: 40)", "40"),
        ("(widht: 1px)", "widht"),
        ("(min-hover: none)", "min-hover"),
        ("screen (color)", "(color)"),
        ("screen and (color) or (grid)", "or"),
        ("(color", "(color"),
    ];
    assert_type("media-query", &valid, &wrong);
    let deep = format!("<x-a v='{}'></x-a>", "(".repeat(100_000));
    assert_eq!(problems(&parser("media-query"), &deep), ["bad-attribute-value ("]);
}

#[test]
fn mime_types_languages_and_colours() {
    let valid = ["text/html", "video/mp4; codecs=\"a, \\\"b\""];
    assert_type("mime-type", &valid, &[("text", "text"), ("text/html,a", ",")]);
    assert_type("language", &["en", "zh-Hant-TW", "x-tea"], &[("en_GB", "en_GB"), ("eng", "eng")]);
    assert_type("color", &["#fff", "Teal", "rgb(1 2 3)"], &[("#ffff0", "#ffff0"), ("tea", "tea")]);
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    /// `problems` takes each span from the source, and so fails if one splits a character.
    #[test]
    fn a_problem_in_any_value_has_a_place(value in r"(https?://|data:|P|[0-9]{1,4}|[-:/.,;=%#@()\[\] TWxwé💩\\\x22]|/\*|url=){0,12}") {
        let tags = "<a href=§></a><time datetime=§></time><img alt srcset=§ sizes=§><link rel=a href=a media=§ type=§>\
            <meta http-equiv=refresh content=§><p lang=§ role=§ itemscope itemref=§ aria-owns=§><input type=color alpha value=§>";
        let found = problems(&crate::fragments(), &tags.replace('§', &format!("'{value}'")));
        prop_assert!(found.iter().any(|problem| problem.starts_with("bad-attribute-value")));
    }
}
