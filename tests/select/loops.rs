//! A search from each of many rows. At these sizes a quadratic one would take many minutes.

use pleach::{Document, Node, NodeId, Selector};

use crate::matching::html;

const N: usize = 20_000;

fn table() -> Document {
    html(&format!("<table>{}</table>", "<tr><td>a<td>b".repeat(N)))
}

fn rows(document: &Document) -> Vec<Node<'_>> {
    document.select("tr").unwrap().collect()
}

#[test]
fn searching_from_each_row() {
    let document = table();
    for (selector, count) in [
        ("tr:nth-child(odd) td", N),
        ("tr:nth-last-of-type(2) > td", 2),
        (":scope:nth-child(2n of tr) td", N),
        ("table:contains(b) td:contains(a)", N),
        ("tr:not(:lang(en)) td", 2 * N),
        ("table:has(i) td, th ~ tr td", 0),
    ] {
        let selector = Selector::new(selector).unwrap();
        let found = rows(&document).into_iter().flat_map(|row| selector.select(row));
        assert_eq!(found.count(), count, "{selector:?}");
    }
}

#[test]
fn a_selector_that_is_compiled_for_each_row() {
    let document = table();
    let finds = |(place, row): &(usize, Node<'_>)| {
        let own = format!("tr:nth-child({}) td", place + 1);
        [&own, "tbody:contains(b) td"].iter().all(|text| row.select_first(text).unwrap().is_some())
    };
    assert_eq!(rows(&document).into_iter().enumerate().filter(finds).count(), N);
}

#[test]
fn testing_each_element_from_the_inside_out() {
    let (wide, deep) = (table(), html(&format!("{}x", "<span>".repeat(N))));
    for (document, selector, count) in [
        (&wide, "tr:nth-of-type(even)", N / 2),
        (&wide, "tbody:contains(a) > :lang(en)", 0),
        (&deep, "span:contains(x)", N),
        (&html(&format!("<select>{}", "<option>".repeat(N))), ":checked", 1),
    ] {
        let selector = Selector::new(selector).unwrap();
        let all: Vec<_> = document.select("*").unwrap().collect();
        assert_eq!(all.into_iter().rev().filter(|&node| selector.matches(node)).count(), count);
    }
}

#[test]
fn striping_rows_keeps_their_places() {
    let (mut document, odd) = (table(), Selector::new(":nth-child(odd)").unwrap());
    for row in rows(&document).into_iter().map(Node::id).collect::<Vec<_>>() {
        if odd.matches(document.get(row).unwrap()) {
            document.set_attribute(row, "class", "odd").unwrap();
        }
    }
    assert_eq!(document.select(".odd").unwrap().count(), N / 2);
}

#[test]
fn an_edit_changes_the_answers() {
    let mut document = html("<div><p>a<p>b</div>");
    let [div, first, second]: [NodeId; 3] =
        document.select("div, p").unwrap().map(Node::id).collect::<Vec<_>>().try_into().unwrap();
    let selectors = [":nth-child(2)", "div:contains(z) p", ":lang(en)", ".k p"];
    let answers = |document: &Document| {
        selectors.map(|text| Selector::new(text).unwrap().matches(document.get(second).unwrap()))
    };
    assert_eq!(answers(&document), [true, false, false, false]);
    let text = document.get(first).unwrap().first_child().unwrap().id();
    document.set_text(text, "z").unwrap();
    assert_eq!(answers(&document), [true, true, false, false]);
    document.set_attribute(div, "lang", "en").unwrap();
    document.set_attribute(div, "class", "k").unwrap();
    assert_eq!(answers(&document), [true; 4]);
    document.remove_attribute(div, "class").unwrap();
    assert_eq!(answers(&document), [true, true, true, false]);
    document.remove(first).unwrap();
    assert_eq!(answers(&document), [false, false, true, false]);
}
