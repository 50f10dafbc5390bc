//! Seeded random edits give a source that parses to the edited tree, or the error.

use pleach::{Document, Edge, Error, ErrorKind, Node, NodeType, Parser, Place, Syntax};

use crate::soup::{Random, soups};
use crate::{parser, source_of};

const TEXTS: &[&str] = &["x", "a b", "", "<i>&amp;", "\"'", "é茶", "\n", "-->", "hidden", "/"];
const NAMES: &[&str] = &["id", "class", "x", "type", "color", "href"];

fn edit(document: &mut Document, random: &mut Random) -> Result<(), Error> {
    let nodes: Vec<_> =
        document.root().descendants().filter(|node| node.span().is_some()).collect();
    let elements: Vec<_> = nodes.iter().copied().filter(|node| node.is_element()).collect();
    if elements.is_empty() {
        return Ok(());
    }
    let (element, node) =
        (elements[random.below(elements.len())], nodes[random.below(nodes.len())]);
    let own = element.attributes().next().map_or("id", |first| first.name()).to_owned();
    let (element, node, text) = (element.id(), node.id(), random.pick(TEXTS));
    let places = [Place::Before, Place::After, Place::FirstIn, Place::LastIn];
    let place = places[random.below(4)](element);
    match random.below(12) {
        0 | 1 => document.set_attribute(element, random.pick(NAMES), text),
        2 => document.set_attribute(element, &own, text),
        3 => document.remove_attribute(element, &own).map(drop),
        4 => document.rename(element, random.pick(&["span", "div", "em"])),
        5 => document.set_text(node, text),
        6 => document.remove(node),
        7 => document.unwrap(element),
        8 => document.insert(place, node),
        9 => document.create_text(text).and_then(|new| document.insert(place, new)),
        10 => document.create_comment("c").and_then(|new| document.replace(node, new)),
        _ => document.create_element("span").and_then(|new| document.insert(place, new)),
    }
}

/// The tree in a form that does not tell how its text is split.
fn outline(document: &Document) -> Vec<String> {
    // A DTD supplies and normalises attributes.
    let has_plain_attributes = document.dtd().syntax() == Syntax::Html;
    let describe = |node: Node<'_>| {
        let attributes = node.attributes().filter(|_| has_plain_attributes);
        let mut attributes: Vec<_> = attributes.map(|each| (each.name(), each.value())).collect();
        attributes.sort_unstable();
        format!("{:?} {:?} {attributes:?}", node.name(), node.value())
    };
    let mut lines = vec![String::new()];
    for edge in document.root().walk() {
        match edge {
            Edge::Enter(node) if node.node_type() == NodeType::Text => {
                *lines.last_mut().unwrap() += node.value().unwrap();
            }
            Edge::Enter(node) => lines.extend([describe(node), String::new()]),
            Edge::Leave(node) if node.is_element() => lines.extend(["end".into(), String::new()]),
            Edge::Leave(_) => {}
        }
    }
    lines
}

/// Makes a few edits, and says whether their source could be written.
#[track_caller]
pub fn try_edits(parser: &Parser, document: &Document, random: &mut Random) -> bool {
    let (mut edited, seed) = (document.clone(), random.0);
    for _ in 0..=random.below(3) {
        // One that is refused changes nothing.
        let _ = edit(&mut edited, random);
    }
    let bytes = match source_of(&edited) {
        Ok(bytes) => bytes,
        Err(error) => {
            assert!(matches!(error.kind(), ErrorKind::Edit | ErrorKind::Risk), "{error}");
            return false;
        }
    };
    let label = document.encoding().map_or("utf-8", |encoding| encoding.name());
    let again = parser.clone().encoding(label).parse_bytes(&bytes).unwrap();
    let (expected, found) = (outline(&edited), outline(&again));
    // The blanks after `</body>` are read as the body's last, whatever was added before that tag.
    let old = document.root().source().unwrap();
    let has_late_tag = || ["</body", "</html"].iter().any(|tag| old.to_lowercase().contains(tag));
    let bare = |text: &str| text.split_ascii_whitespace().collect::<String>();
    let differ = |(one, other): &(&String, &String)| {
        one != other && !(bare(one) == bare(other) && has_late_tag())
    };
    let difference = expected.iter().zip(&found).find(differ);
    assert!(difference.is_none(), "{difference:?} with the seed {seed} in {old:.2000?}");
    assert_eq!(expected.len(), found.len());
    true
}

#[test]
fn edits_of_tag_soup_are_read_back_or_refused() {
    let count = std::env::var("PLEACH_ROUNDS").map_or(2000, |count| count.parse().unwrap());
    let (mut random, mut written) = (Random(13), 0);
    for (number, soup) in soups(13, count).iter().enumerate() {
        let parser = parser(Syntax::Html).fragment(number % 2 == 0).scripting(number % 3 == 0);
        let document = parser.parse(soup).unwrap();
        assert_eq!(source_of(&document).unwrap(), soup.as_bytes());
        written += (0..3).filter(|_| try_edits(&parser, &document, &mut random)).count();
    }
    assert!(2 * written > 3 * count, "only {written} of {} were written", 3 * count);
}
