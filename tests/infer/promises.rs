//! The promises, over seeded random DTDs and documents made from them.

use std::collections::HashSet;
use std::fs;
use std::process::Command;

use pleach::{Dtd, Node, Parser, Place};

use crate::soup::{Random, soup};
use crate::{infer, problems, samples};

const NAMES: &[&str] = &["r", "a", "b", "c", "d", "any", "p:e", "f.g", "é"];

enum Model {
    Text,
    Child(usize),
    Sequence(Vec<Model>),
    Choice(Vec<Model>),
    /// The least and the most.
    Repeat(Box<Model>, usize, usize),
}

/// A model and some attributes for each of [`NAMES`]. An element holds only later ones, so that
/// documents end, or else optionally any.
struct Grammar(Vec<(Model, usize)>);

fn model(random: &mut Random, owner: usize, depth: usize) -> Model {
    let later = NAMES.len() - owner - 1;
    let parts = |random: &mut Random| {
        (0..2 + random.below(2)).map(|_| model(random, owner, depth - 1)).collect()
    };
    let term = match random.below(if depth == 0 { 1 } else { 4 }) {
        _ if later == 0 => Model::Text,
        0 if random.below(12) == 0 => Model::Text,
        0 if random.below(12) == 0 => return Model::Repeat(Box::new(Model::Child(owner)), 0, 1),
        0 => Model::Child(owner + 1 + random.below(later)),
        1 => Model::Choice(parts(random)),
        _ => Model::Sequence(parts(random)),
    };
    let (least, most) = [(1, 1), (1, 1), (0, 1), (0, 2), (1, 3)][random.below(5)];
    Model::Repeat(Box::new(term), least, most)
}

impl Grammar {
    fn new(random: &mut Random) -> Grammar {
        let row = |owner| match random.below(6) {
            0 if owner > 0 => (Model::Sequence(Vec::new()), random.below(4)),
            _ => (
                model(random, owner, if owner < 2 { 2 } else { usize::from(owner < 4) }),
                random.below(4),
            ),
        };
        Grammar((0..NAMES.len()).map(row).collect())
    }

    fn element(&self, random: &mut Random, name: usize, depth: usize) -> String {
        let (model, attribute_count) = &self.0[name];
        let attributes = [
            format!(" size='{}'", random.pick(&["s", "m", "l"])),
            random.pick(&["", " p:url='/a b'", " p:url='a.png'"]).to_owned(),
            format!(" n='{}'", random.below(50)),
        ];
        let own = attributes[..*attribute_count].concat();
        let declared = if depth == 0 { " xmlns:p='urn:p'" } else { "" };
        let (name, content) = (NAMES[name], self.content(random, model, depth + 1));
        format!("<{name}{declared}{own}>{content}</{name}>")
    }

    fn content(&self, random: &mut Random, model: &Model, depth: usize) -> String {
        match model {
            Model::Text => random.pick(&["x", "&amp;", "<![CDATA[ ]]>", "", "<!---->"]).to_owned(),
            Model::Child(name) => self.element(random, *name, depth) + random.pick(&["", "\n"]),
            Model::Sequence(all) => all.iter().map(|it| self.content(random, it, depth)).collect(),
            Model::Choice(all) => {
                let chosen = &all[random.below(all.len())];
                self.content(random, chosen, depth)
            }
            Model::Repeat(inner, least, most) => {
                let count = least + if depth > 3 { 0 } else { random.below(most - least + 1) };
                (0..count).map(|_| self.content(random, inner, depth)).collect()
            }
        }
    }
}

fn documents(seed: u64, count: usize) -> Vec<String> {
    let mut random = Random(seed);
    let grammar = Grammar::new(&mut random);
    (0..count).map(|_| grammar.element(&mut random, 0, 0)).collect()
}

#[test]
fn every_xml_sample_passes_its_table_in_whatever_order_they_came() {
    for seed in 0..120 {
        let mut texts = documents(seed, 1 + seed as usize % 5);
        let dtd = infer(&Dtd::xml(), &texts);
        for text in &texts {
            assert_eq!(problems(&dtd, text), [""; 0], "seed {seed}: {text}");
        }
        let table = samples(&Dtd::xml(), &texts).to_toml().unwrap();
        texts.reverse();
        assert_eq!(samples(&Dtd::xml(), &texts).to_toml().unwrap(), table);
    }
}

#[test]
#[ignore = "needs xmllint"]
fn xmllint_agrees() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: String, text: &str| {
        let path = folder.path().join(name);
        fs::write(&path, text).map(|()| path).unwrap()
    };
    for seed in 0..300 {
        let texts = documents(seed, 1 + seed as usize % 5);
        let declarations = samples(&Dtd::xml(), &texts).to_declarations().unwrap();
        let output = Command::new("xmllint")
            .args(["--noout", "--dtdvalid"])
            .arg(write("table.dtd".to_owned(), &declarations))
            .args(texts.iter().zip(0..).map(|(text, number)| write(format!("{number}.xml"), text)))
            .output()
            .expect("this test needs xmllint");
        // A model that is not deterministic gets a message, but not a status.
        let complaints = String::from_utf8_lossy(&output.stderr);
        assert_eq!((output.status.success(), &*complaints), (true, ""), "{declarations}");
    }
}

#[test]
fn an_element_moved_to_a_new_parent_is_reported() {
    let mut moves = 0;
    for seed in 0..100 {
        let (texts, mut random) = (documents(seed, 2), Random(seed));
        let parser = Parser::new(&infer(&Dtd::xml(), &texts));
        let all: Vec<_> = texts.iter().map(|text| parser.parse(text).unwrap()).collect();
        let nodes = all.iter().flat_map(|document| document.root().descendants());
        let seen: HashSet<_> =
            nodes.map(|node| (node.parent().unwrap().name(), node.name())).collect();
        let elements: Vec<Node<'_>> = all[0].select("*").unwrap().collect();
        for _ in 0..5 {
            let [parent, child] = [(); 2].map(|()| elements[random.below(elements.len())]);
            let is_inside = parent == child || parent.ancestors().any(|node| node == child);
            if is_inside || seen.contains(&(parent.name(), child.name())) {
                continue;
            }
            let mut moved = all[0].clone();
            moved.insert(Place::LastIn(parent.id()), child.id()).unwrap();
            let text = moved.root().render(pleach::Format::Xml).unwrap();
            assert!(problems(moved.dtd(), &text).contains(&"wrong-parent"), "seed {seed}: {text}");
            moves += 1;
        }
    }
    assert!(moves > 100, "{moves}");
}

#[test]
fn a_table_from_nine_tenths_accepts_most_of_the_rest() {
    let accepted = (0..15).map(|seed| {
        let texts = documents(seed, 40);
        let dtd = infer(&Dtd::xml(), &texts[..36]);
        texts[36..].iter().filter(|text| problems(&dtd, text).is_empty()).count()
    });
    let accepted: usize = accepted.sum();
    assert!(accepted >= 54, "{accepted} of 60");
}

#[test]
fn no_unknown_element_remains_in_html() {
    const TAGS: &[&str] = &[
        "<icon>",
        "<Icon a=1 />",
        "</icon>",
        "<x-a>",
        "<x-b>",
        "</x-b>",
        "<x-c/>",
        "<x-D>",
        "<c:if>",
        "</c:if>",
        "<a@b.c>",
        "<a<b>",
        "<q*>",
        "<a\u{A0}b \u{1}=c>",
        "<q\\>",
        "<blob>",
        "<any>",
    ];
    let mut random = Random(3);
    for _ in 0..150 {
        let mut page = || {
            let text = soup(&mut random);
            let pieces = text.split_inclusive('>').map(|it| [random.pick(TAGS), it].concat());
            pieces.collect::<String>()
        };
        let texts = [page(), page()];
        let dtd = infer(&Dtd::html(), &texts);
        for text in &texts {
            assert!(!problems(&dtd, text).contains(&"unknown-element"), "{text:?}");
        }
    }
}
