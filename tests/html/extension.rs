use std::path::Path;

use pleach::{Dtd, Kind, Parser, Row};

use crate::common::{files, fixture, shared};
use crate::soup::{Random, soups};
use crate::suite::{assert_sound, cases, dump};

fn run_cases(folder: &Path) -> usize {
    let mut count = 0;
    for path in files(folder, ".dat") {
        let dtd = Dtd::html().extend_toml_file(path.with_extension("toml")).unwrap();
        for case in cases(&path) {
            let document = case.parsers(&dtd)[0].parse(&case.data).unwrap();
            assert_sound(&document);
            assert_eq!(dump(&document), case.tree, "{}", case.data);
            count += 1;
        }
    }
    count
}

#[test]
fn added_rows_give_the_recorded_trees() {
    assert!(run_cases(&fixture("extension")) >= 31);
}

#[test]
#[ignore = "needs ../shared"]
fn added_rows_give_the_shared_trees() {
    assert_eq!(run_cases(&shared("extension")), 31);
}

fn random_row(name: &str, random: &mut Random) -> Row {
    let mut row = Row::new(name);
    if random.below(3) == 0 {
        let elements: Vec<String> =
            Dtd::html().elements().map(|row| row.name().to_owned()).collect();
        row = row.like(&elements[random.below(elements.len())]);
    }
    if random.below(2) == 0 {
        row = row.content(random.pick(&[
            "empty",
            "any",
            "cdata",
            "rcdata",
            "transparent",
            "(p | li)*",
        ]));
    }
    if random.below(3) == 0 {
        row = row.parents([
            random.pick(&["div", "table", "tr", "ul", "body", "html", "head", "select", "b"])
        ]);
    }
    row.htext(random.below(2) == 0).self_closing(random.below(2) == 0).kind(Kind::Custom("thing"))
}

#[test]
fn new_rows_change_no_document_that_does_not_use_them() {
    let mut random = Random(3);
    for seed in 0..60 {
        let rows = ["new-one", "newTwo", "new:*"].map(|name| random_row(name, &mut random));
        let parser = Parser::new(&Dtd::html().extend(rows.clone()).unwrap());
        for text in soups(seed, 40) {
            assert_eq!(
                dump(&parser.parse(&text).unwrap()),
                dump(&pleach::parse(&text).unwrap()),
                "{text:?} with {rows:?}"
            );
        }
    }
}

#[test]
fn any_rows_give_a_sound_tree() {
    let mut random = Random(4);
    for seed in 0..300 {
        let names = [
            "span", "x-y", "em", "address", "tbody", "td", "table", "head", "body", "html",
            "template", "title", "select",
        ];
        let dtd = (0..3).fold(Dtd::html(), |dtd, _| {
            let row = random_row(random.pick(&names), &mut random);
            dtd.extend(row).unwrap_or(dtd)
        });
        for text in soups(seed, 20) {
            match Parser::new(&dtd).diagnostics(true).fragment(random.below(4) == 0).parse(&text) {
                Ok(document) => assert_sound(&document),
                Err(error) => assert_eq!(error.kind(), pleach::ErrorKind::Table),
            }
        }
    }
}

const TWIN: &str = "twin-";

/// Gives each tag of a built-in element its twin's name.
fn with_twins(text: &str, dtd: &Dtd) -> String {
    let swap = |piece: &str| {
        let (slash, rest) = piece.split_at(usize::from(piece.starts_with('/')));
        let name =
            rest.split(|c: char| c.is_ascii_whitespace() || c == '/' || c == '>').next().unwrap();
        let has_twin = dtd.element(&format!("{TWIN}{name}")).is_some();
        format!("<{slash}{}{rest}", if has_twin { TWIN } else { "" })
    };
    let mut pieces = text.split('<');
    pieces.next().unwrap().to_owned() + &pieces.map(swap).collect::<String>()
}

fn twins() -> Dtd {
    let html = Dtd::html();
    let plain = html.elements().filter(|row| !row.name().contains([' ', '*']));
    html.extend(plain.map(|row| Row::new(format!("{TWIN}{}", row.name())).like(row.name())))
        .unwrap()
}

fn is_foreign(text: &str) -> bool {
    ["svg", "math"].iter().any(|name| text.to_lowercase().contains(name))
}

#[test]
#[ignore = "needs ../shared"]
fn twins_give_the_suites_trees() {
    let (dtd, mut count) = (twins(), 0);
    for mut case in
        files(&shared("html5/tree-construction"), ".dat").iter().flat_map(|path| cases(path))
    {
        if is_foreign(&case.data) || case.context.as_deref().is_some_and(is_foreign) {
            continue;
        }
        case.context =
            case.context.map(|name| with_twins(&format!("<{name}"), &dtd)[1..].to_owned());
        for parser in case.parsers(&dtd) {
            let tree = dump(&parser.parse(&with_twins(&case.data, &dtd)).unwrap());
            assert_eq!(tree.replace(TWIN, ""), case.tree, "{}", case.data);
        }
        count += 1;
    }
    assert!(count > 1500, "{count}");
}

#[test]
fn twins_give_the_same_tree_for_tag_soup() {
    let dtd = twins();
    for text in soups(5, 1500).into_iter().filter(|text| !is_foreign(text)) {
        let swapped = with_twins(&text, &dtd);
        let tree = dump(&Parser::new(&dtd).parse(&swapped).unwrap());
        assert_eq!(tree.replace(TWIN, ""), dump(&pleach::parse(&text).unwrap()), "{swapped:?}");
    }
}
