//! What a document remembers of earlier searches must outlast edits, and never go wrong by them.

use pleach::xpath::XPath;
use pleach::{Document, Limit, NodeId, Parser, Place};

use crate::soup::Random;

fn ids(document: &Document, path: &str) -> Vec<NodeId> {
    found(document, &XPath::new(path).unwrap(), document.root().id())
}

fn found(document: &Document, path: &XPath, from: NodeId) -> Vec<NodeId> {
    let items = path.select(document.get(from).unwrap()).unwrap();
    items.into_iter().map(|item| item.node().id()).collect()
}

#[test]
fn an_edit_of_each_row_does_not_make_each_search_start_anew() {
    let text = format!("<h3 id=a>a</h3>{}", "<p><b>tea</b>".repeat(2000));
    let mut document = Parser::default().limit(Limit::Work, 500).parse(&text).unwrap();
    let named = |name| {
        let all = document.root().descendants().filter(|node| node.name() == Some(name));
        Vec::from_iter(all.map(|node| node.id()))
    };
    let (heading, rows) = (named("h3"), named("p"));
    // No one search may go back over all the rows, so each needs the marks of those before it.
    let path = XPath::new("preceding::h3[1] | id('a')").unwrap();
    for (number, row) in rows.into_iter().enumerate() {
        match number % 3 {
            0 => document.set_text(row, "milk").unwrap(),
            1 => document.rename(row, "div").unwrap(),
            _ => {
                let rule = document.create_element("hr").unwrap();
                document.insert(Place::Before(row), rule).unwrap();
            }
        }
        assert_eq!(found(&document, &path, row), heading);
    }
}

#[test]
fn after_random_edits_a_search_finds_what_it_does_in_a_new_copy() {
    let paths = [
        "preceding::h3[1]",
        "following::h3[1]",
        "preceding-sibling::h3[1] | following-sibling::h3[1]",
        "ancestor::*/descendant::h3[1] | ../h3",
        "id('a') | id('b')",
    ]
    .map(|text| XPath::new(text).unwrap());
    let mut random = Random(5);
    let rows = "<p><i>x</i></p>".repeat(40);
    let text =
        format!("<div><h3 id=a></h3>{rows}</div><template><h3 id=b></h3></template>").repeat(3);
    for _ in 0..12 {
        let mut document = pleach::parse(&text).unwrap();
        let mut elements = ids(&document, "//body//*");
        for _ in 0..60 {
            let [one, other] = [(); 2].map(|()| elements[random.below(elements.len())]);
            let rare = ids(&document, "//h3 | //div | //template");
            let one = rare.get(random.below(4 * rare.len() + 1)).copied().unwrap_or(one);
            // An edit may be refused, which must spoil nothing either.
            let _ = match random.below(7) {
                0 => document.remove(one),
                1 => document.unwrap(one),
                2 => document.insert(Place::Before(other), one),
                3 => document.insert(Place::LastIn(other), one),
                4 => document.rename(one, random.pick(&["h3", "div", "template", "b"])),
                5 => document.set_attribute(one, "id", random.pick(&["a", "b", "c"])),
                _ => {
                    elements.push(document.create_element("h3").unwrap());
                    document.insert(Place::After(one), elements[elements.len() - 1])
                }
            };
            for from in [one, other, elements[random.below(elements.len())]] {
                let copy = document.clone();
                for path in &paths {
                    assert_eq!(found(&document, path, from), found(&copy, path, from), "{path:?}");
                }
            }
        }
    }
}
