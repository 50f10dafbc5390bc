//! Small pages that declare a great deal.

use pleach::ErrorKind;

use crate::script;

fn json(page: &str) -> Result<String, pleach::Error> {
    pleach::data::read(&pleach::parse(page)?, None)?.json()
}

#[test]
fn items_that_all_refer_to_each_other_are_followed_less_far() {
    let all = Vec::from_iter((0..40).map(|n| format!(r#"{{"@id": "x:{n}"}}"#))).join(",");
    let items = (0..40).map(|n| format!(r#"{{"@id": "x:{n}", "n": {n}, "knows": [{all}]}}"#));
    let text = json(&script(&Vec::from_iter(items).join(","))).unwrap();
    let data: serde_json::Value = serde_json::from_str(&text).unwrap();
    assert!(text.len() < 5 << 20);
    assert_eq!(data["items"][0]["knows"][39]["n"], 39);
}

#[test]
fn depth_is_refused_and_takes_no_stack() {
    let error = json(&"<div itemprop=a itemscope>".repeat(50_000)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Data);
    assert!(error.message().contains("256 nested items"), "{error}");
}

#[test]
fn a_value_that_many_items_share_is_refused() {
    let value = format!("<meta id=v itemprop=a content={}>", "x".repeat(1 << 20));
    let error = json(&(value + &"<p itemscope itemref=v>".repeat(300))).unwrap_err();
    assert!(error.message().contains("256 MiB"), "{error}");
}
