//! What each field gives.

use pleach::records::{Cleaned, Cleanup, Fields, Query, Value};
use pleach::xpath::{Options, XPath};
use pleach::{Document, ErrorKind, Node, Selector};

use crate::random::{page, selector};
use crate::soup::Random;

const SHOP: &str = "<div class=tea data-id=7><h2> Assam\n<b>gold</b></h2><a name=top></a>\
    <a href=/assam title='a@b::c'>More</a><i class=tag>black</i><p><i class=tag>malty</i></div>\
    <div class=tea><h2>Sencha</h2></div>";

/// The field's value in each record, with `|` between them and `-` for what is missing.
fn column(document: &Document, query: &str, fields: &Fields) -> String {
    let records = fields.records(&Query::css(query).unwrap(), document).unwrap();
    let show = |value: &Value| if value.is_missing() { "-".into() } else { value.to_string() };
    records.iter().map(|record| show(&record.values()[0])).collect::<Vec<_>>().join("|")
}

#[test]
fn css_fields() {
    let shop = pleach::parse(SHOP).unwrap();
    for (name, selector, expected) in [
        ("x", "h2", "Assam gold|Sencha"),
        ("x", "h2::text", "Assam gold|Sencha"),
        ("x", "h2::raw", " Assam\ngold|Sencha"),
        ("x", "b::HTML", "<b>gold</b>|-"),
        ("x", "h2::markdown", "## Assam **gold**|## Sencha"),
        ("x", "@data-id", "7|-"),
        ("x", "a@href", "/assam|-"),
        ("x", "[title='a@b::c'] @HREF", "/assam|-"),
        ("x", ".tag", "black|-"),
        ("x[]", ".tag", "black\nmalty|-"),
        ("x[]", "> .tag", "black|-"),
        ("x[]", ":scope > p > .tag, b", "gold\nmalty|-"),
        ("x", ":scope[data-id] h2", "Assam gold|-"),
        ("x", "div h2", "-|-"),
        ("x", "+ div h2", "Sencha|-"),
        ("x", "", "Assam gold Moreblack malty|Sencha"),
    ] {
        let fields = Fields::new().css(name, selector).unwrap();
        let found = column(&shop, ".tea", &fields);
        assert_eq!(found, expected, "{selector}");
    }
}

#[test]
fn xpath_fields_keep_their_types() {
    let expressions = [
        ("name", "h2"),
        ("url", "a/@href"),
        ("tags[]", ".//i/text()"),
        ("count", "count(.//i)"),
        ("is_first", "not(preceding-sibling::div)"),
    ];
    let fields = expressions.into_iter().fold(Fields::new(), |fields, (name, text)| {
        fields.xpath(name, XPath::new(text).unwrap()).unwrap()
    });
    let query = Query::xpath("//div", &Options::new()).unwrap();
    let records = fields.records(&query, &pleach::parse(SHOP).unwrap()).unwrap();
    let text = |text: &str| Value::Text(text.into());
    let tags = Value::List(vec![text("black"), text("malty")]);
    let first =
        [text("Assam gold"), text("/assam"), tags, Value::Number(2.0), Value::Boolean(true)];
    assert_eq!(records[0].values(), first);
    assert_eq!(records[1].get("url"), Some(&Value::Missing));
    assert_eq!(records[1].get("tags"), Some(&Value::List(Vec::new())));
}

#[test]
fn a_wrong_field_names_its_cause_and_column() {
    for (selector, column, cause) in [
        ("a >", 4, "after the combinator"),
        ("a@", 2, "name of one attribute"),
        ("a@href, img@src", 2, "name of one attribute"),
        ("a::attr(href)", 2, "`@NAME`"),
        ("> a:hover", 4, "`:hover`"),
    ] {
        let error = Fields::new().css("x", selector).unwrap_err();
        assert!(error.message().contains(cause), "{selector}: {error}");
        assert_eq!(error.position().unwrap().column(), column, "{selector}: {error}");
    }
    let one = || Fields::new().css("x", "a").unwrap();
    assert_eq!(one().css("x[]", "b").unwrap_err().kind(), ErrorKind::Usage);
    assert_eq!(one().css("[]", "b").unwrap_err().kind(), ErrorKind::Usage);
    assert!(one().css("y", &["a b"; 65].join(",")).unwrap_err().message().contains("128 steps"));
}

#[test]
fn fields_find_what_was_parsed_and_read_what_is_left() {
    let page = "<p><b class=ad>Buy</b><b>Tea<s class=ad>!</s></b><a href=/tea></a>";
    let document = pleach::parse(page).unwrap();
    let cleanup = Cleanup::new().remove(Selector::new(".ad").unwrap());
    let cleaned = cleanup.resolve_urls(Some("https://example.org/")).apply(&document).unwrap();
    let fields = Fields::new().css("a", "b").unwrap().css("b", ":nth-child(2)").unwrap();
    let fields = fields.css("c", "[href^='/']@href").unwrap();
    let fields = fields.xpath("d", XPath::new("a/@href").unwrap()).unwrap();
    let record = fields.extractor(&cleaned).record(document.select("p").unwrap().next().unwrap());
    let values: Vec<_> = record.unwrap().values().iter().map(Value::to_string).collect();
    assert_eq!(values, ["Tea", "Tea", "https://example.org/tea", "https://example.org/tea"]);
}

/// A field is matched forward from its record, and a selector backward from each element.
#[test]
fn a_field_finds_what_its_selector_does_after_the_records_own() {
    let (mut random, mut found) = (Random(21), 0);
    for _ in 0..12 {
        let mut document = pleach::parse(&page(&mut random)).unwrap();
        let elements: Vec<_> = document.select("body *").unwrap().map(Node::id).collect();
        for (number, &element) in elements.iter().enumerate() {
            document.set_attribute(element, "n", &number.to_string()).unwrap();
        }
        let cleaned = Cleaned::from(&document);
        for _ in 0..60 {
            let tail = Some(selector(&mut random, 0, true)).filter(|text| !text.contains(','));
            let chain = tail.map(|tail| format!("{} {tail}", random.pick(&["", ">", "+", "~"])));
            let Some(chain) = chain else { continue };
            let text = format!("{chain}, > span > a@n");
            let fields = Fields::new().css("all[]", &text).unwrap().css("first", &text).unwrap();
            let mut extractor = fields.extractor(&cleaned);
            for (number, &element) in elements.iter().enumerate() {
                let element = document.get(element).unwrap();
                let whole = format!("[n='{number}'] {chain}, [n='{number}'] > span > a");
                let expected = document.select(&whole).unwrap().filter_map(|it| it.attribute("n"));
                let expected: Vec<_> = expected.map(|n| Value::Text(n.into())).collect();
                let first = expected.first().cloned().unwrap_or(Value::Missing);
                found += expected.len();
                let record = extractor.record(element).unwrap();
                assert_eq!(record.values(), [Value::List(expected), first], "{whole}");
            }
        }
    }
    assert!(found > 1000, "{found}");
}

/// A search that began afresh for each record would take many minutes.
#[test]
fn fields_that_look_far_stay_linear() {
    const N: usize = 20_000;
    let document =
        pleach::parse(&format!("<dl>{}<hr id=end>", "<dt>a<dd>b</dd>".repeat(N))).unwrap();
    for (name, selector, count) in [
        ("x", "+ dd", N),
        ("x", "~ i", 0),
        ("x[]", "~ dd ~ hr@id", N),
        ("x", ":scope:nth-of-type(even)", N / 2),
    ] {
        let fields = Fields::new().css(name, selector).unwrap();
        let values = column(&document, "dt", &fields);
        assert_eq!(values.split('|').filter(|&value| value != "-").count(), count, "{selector}");
    }
}
