use pleach::{Document, Node, NodeId, Place};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use crate::{find, fragment};

#[test]
fn nodes_sort_as_the_tree_has_them_and_not_as_they_were_written() {
    let doc = fragment("<table><tr><td><i></i></td><b></b></table><template><u>");
    let mut nodes = ["u", "i", "table", "b"].map(|name| find(&doc, name));
    nodes.sort();
    assert_eq!(nodes.map(|node| node.name().unwrap()), ["b", "table", "i", "u"]);
    assert!(doc.root() < nodes[0]);
}

#[test]
fn the_order_outlasts_many_insertions_at_one_place() {
    let mut doc = fragment("<a></a><b></b>");
    let (a, mut last) = (find(&doc, "a").id(), find(&doc, "b").id());
    for _ in 0..2000 {
        let new = doc.create_element("i").unwrap();
        doc.insert(Place::After(a), new).unwrap();
        assert!(doc.get(a) < doc.get(new) && doc.get(new) < doc.get(last));
        last = new;
    }
    assert!(doc.root().children().is_sorted_by(|one, other| one < other));
}

/// The order of two nodes that are in one tree, by a walk.
fn walked(doc: &Document, one: NodeId, other: NodeId) -> Option<std::cmp::Ordering> {
    let top: Node<'_> = doc.get(one)?.ancestors().last().or(doc.get(one))?;
    let place = |id| std::iter::once(top).chain(top.descendants()).position(|it| it.id() == id);
    Some(place(one)?.cmp(&place(other)?))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300,
        rng_seed: RngSeed::Fixed(12),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_order_follows_any_edits(
        steps in prop::collection::vec((0..9, any::<Index>(), any::<Index>()), 1..80),
    ) {
        let mut doc = fragment(&"<div><span>a</span><p><i>b</i>c</p></div>".repeat(3));
        let mut nodes: Vec<_> = doc.root().descendants().map(Node::id).collect();
        for (step, one, other) in steps {
            let (one, other) = (*one.get(&nodes), *other.get(&nodes));
            // One that is refused leaves the order as it was.
            let _ = match step {
                0 => doc.insert(Place::Before(one), other),
                1 => doc.insert(Place::LastIn(one), other),
                2 => doc.remove(one),
                3 => doc.unwrap(one),
                4 => doc.insert_html(Place::After(one), "<b>x</b>y").map(|new| nodes.extend(new)),
                5 => doc.create_element("u").map(|new| nodes.push(new)),
                _ => Ok(()),
            };
            for &third in &nodes[..step as usize] {
                for (one, other) in [(one, other), (third, one)] {
                    let order = doc.get(one).cmp(&doc.get(other));
                    prop_assert_eq!(walked(&doc, one, other).unwrap_or(order), order);
                    prop_assert_eq!(order.is_eq(), one == other);
                    prop_assert_eq!(doc.get(other).cmp(&doc.get(one)), order.reverse());
                }
            }
        }
    }
}
