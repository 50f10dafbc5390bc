//! `pleach data`

use serde_json::{Value, json};

use crate::folder::{Folder, assert_has, pleach};
use crate::{script, warc};

const PAGE: &str = include_str!("../../fixtures/data/assam.html");

fn lines(printed: &str) -> Vec<Value> {
    printed.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_line_for_each_page() {
    let folder = Folder::new().with("a.html", PAGE).with("b.html", "");
    let found = lines(&folder.pleach("data a.html b.html").succeeds());
    assert_eq!(found[0]["url"], "https://shop.test/assam");
    assert_eq!(found[0]["opengraph"], json!({"og:image": "https://shop.test/assam.jpg"}));
    let empty = json!({"file": "b.html", "url": null, "items": [], "opengraph": {}, "meta": {}});
    assert_eq!(found[1], empty);
}

#[test]
fn a_type_gives_each_such_item_once() {
    let folder = Folder::new().with("a.html", PAGE);
    let offer = json!({"@type": "Offer", "price": 4.5, "priceCurrency": "EUR"});
    let found = lines(&folder.pleach("data --type offer a.html").succeeds());
    assert_eq!(found, [json!({"file": "a.html", "item": offer})]);
    let found =
        lines(&folder.pleach("data -t https://schema.org/Product -t Brand a.html").succeeds());
    let names = found.iter().map(|line| line["item"]["name"].as_str().unwrap());
    assert_eq!(Vec::from_iter(names), ["Assam®", "The Tea Shop", "Ceylon"]);
    assert_eq!(folder.pleach("data --type Recipe a.html").run().status, 1);
}

#[test]
fn a_crawl_or_a_flag_gives_the_base() {
    let folder = Folder::new().with("crawl.warc", warc::page("a/", PAGE));
    assert_has(&folder.pleach("data crawl.warc").succeeds(), "http://tea.test/ceylon");
    assert_has(&pleach("data -b https://b.test/").stdin(PAGE).succeeds(), "https://b.test/ceylon");
    assert_has(&pleach("data --base nowhere").fails(), "--base");
}

#[test]
fn a_broken_block_is_a_warning() {
    let outcome =
        Folder::new().with("a.html", script("{\"a\": ") + PAGE).pleach("data a.html").run();
    assert_eq!(
        (outcome.status, lines(&outcome.stdout)[0]["items"].as_array().unwrap().len()),
        (0, 3)
    );
    assert_has(&outcome.stderr, "a.html:1:1: a block of JSON-LD cannot be read");
}
