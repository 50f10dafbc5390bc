//! JSON-LD, sound or not.

use serde_json::json;

use crate::{items, script};

#[test]
fn names_are_short_and_a_graph_is_flat() {
    let block = r#"[{"@context": "https://schema.org", "@graph": [
        {"@type": "http://schema.org/Product", "schema:name": {"@value": "Assam"}, "sku": 7},
        {"@type": ["Brand", "https://tea.test/Garden"], "name": {"@list": ["a", null]}}]}]"#;
    let expected = json!([
        {"@type": "Product", "name": "Assam", "sku": 7},
        {"@type": ["Brand", "https://tea.test/Garden"], "name": ["a", null]},
    ]);
    assert_eq!(items(&script(block)), expected);
}

#[test]
fn references_are_followed_across_blocks_and_stop_at_a_circle() {
    let book = script(r##"{"@type": "Book", "@id": "#b", "author": "#a", "name": "#a"}"##);
    let person = script(r##"{"@type": "Person", "@id": "#a", "owns": {"@id": "#b"}}"##);
    let (a, b) = ("https://tea.test/a/b#a", "https://tea.test/a/b#b");
    let author = json!({"@type": "Person", "@id": a, "owns": {"@id": b}});
    let expected = json!({"@type": "Book", "@id": b, "author": author, "name": "#a"});
    assert_eq!(items(&(book + &person))[0], expected);
}

#[test]
fn a_mention_keeps_a_type_that_the_definition_lacks() {
    let block = r#"[{"author": {"@type": ["Person", "Organization"], "@id": "x:1"}},
        {"@type": ["Patient", "Person"], "@id": "x:1", "name": "Ada"}]"#;
    let types = json!(["Patient", "Person", "Organization"]);
    assert_eq!(items(&script(block))[0]["author"]["@type"], types);
}

#[test]
fn things_that_only_share_an_id_stay_apart() {
    let block = r#"{"@type": "Article", "@id": "x:1", "name": "Tea",
        "review": [{"@id": "x:2", "name": "Good", "rating": 5}, {"@id": "x:2", "name": "Bad"}]}"#;
    assert_eq!(items(&script(block))[0]["review"][1], json!({"@id": "x:2", "name": "Bad"}));
}

#[test]
fn urls_are_absolute_and_other_texts_stay() {
    let block = script(r#"{"url": "../c", "image": ["//cdn.test/1.jpg"], "name": "/c"}"#);
    let expected =
        json!({"url": "https://tea.test/c", "image": ["https://cdn.test/1.jpg"], "name": "/c"});
    assert_eq!(items(&block)[0], expected);
    assert_eq!(items(&format!("<base href=/x/y/>{block}"))[0]["url"], "https://tea.test/x/c");
}

#[test]
fn json_is_read_as_sites_write_it() {
    for (block, name) in [
        (r#"<!-- {"name": "a"} -->"#, "a"),
        ("//<![CDATA[\r\n{\"name\": \"a\"}\r\n//]]>", "a"),
        (r#"//<![CDATA[{"name": "a"}//]]>"#, "a"),
        (r#"/*<![CDATA[*/{"name": "<!-- a -->",}/*]]>*/"#, "<!-- a -->"),
        ("\u{FEFF}{\"name\": \"a\n\tb\"};", "a\n\tb"),
        (r#"{"list": [1, 2, ], "name": "a, ]", }"#, "a, ]"),
        ("{\"url\": \"http://a.test/\" // The page.\n \"name\": \"a\"}}", "a"),
        (r#"{"name": "Tea&reg; &amp; caf&#233;?a=1&copy=2"}"#, "Tea® & café?a=1&copy=2"),
        (r#"{"name": "It\'s 5\d \ud83d \ud83c\udf75"}"#, "It's 5\\d \u{FFFD} 🍵"),
        (r#"{"name": "A "fine", dark tea"}"#, r#"A "fine", dark tea"#),
        (r#"{"price": , "name": "a"}"#, "a"),
        ("{'name': 'a'}", "a"),
        ("{&quot;name&quot;: &quot;a&quot;}", "a"),
    ] {
        assert_eq!(items(&script(block))[0]["name"], name, "{block}");
    }
    assert_eq!(items(&script(r#"{"a": 1}, {"a": 2}"#)), json!([{"a": 1}, {"a": 2}]));
    assert_eq!(
        items("<script type=' Application/LD+JSON; x'>{\"a\":1}</script>"),
        json!([{"a": 1}])
    );
    assert_eq!(items(&(script(" ") + "<script>{\"a\": 1}</script>")), json!([]));
}

#[test]
fn a_block_that_cannot_be_read_costs_only_itself() {
    for broken in
        [r#"{"name": "#, r#"{"name": "Ass"#, "tea", r#"{"a": {{ a }}}"#, &"[".repeat(100_000)]
    {
        let page = format!("\n{}{}", script(broken), script(r#"{"name": "b"}"#));
        let document = pleach::parse(&page).unwrap();
        let data = pleach::data::read(&document, None).unwrap();
        assert_eq!(Vec::from_iter(data.items().map(|item| item.text("name"))), [Some("b")]);
        let lines = data.warnings().iter().map(|warning| warning.position().unwrap().line());
        assert_eq!(Vec::from_iter(lines), [2]);
    }
}
