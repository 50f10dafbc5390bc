use crate::cli::pleach;

const SHOP: &str = "fixtures/extension/shop.toml";

fn words(text: &str) -> Vec<String> {
    text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
}

#[test]
fn show_prints_the_six_columns() {
    let shown = pleach(["dtd", "show", "X-TAB", "--extend", SHOP]).succeeds();
    let expected = [
        "name x-tab",
        "content any",
        "attributes any",
        "parents x-tabs",
        "kind composite",
        "htext false",
    ];
    assert_eq!(words(&shown), expected);
    assert!(pleach(["dtd", "show", "x-tab"]).fails().contains("no row for `x-tab`"));
    let all = pleach(["dtd", "show"]).succeeds();
    assert_eq!(all.split("\n\n").count(), pleach::Dtd::html().elements().count());
}

#[test]
fn list_names_what_is_built_in_and_the_elements_of_the_table() {
    let listed = words(&pleach(["dtd", "list", "--dtd", "xml", "--extend", "esi"]).succeeds());
    for start in ["table html ", "extension jsp ", "element esi:comment metadata"] {
        assert!(listed.iter().any(|line| line.starts_with(start)), "{start}");
    }
    assert!(!listed.contains(&"element p paragraph".into()));
}

#[test]
fn an_exported_table_parses_as_the_one_it_came_from() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("all.toml");
    std::fs::write(&path, pleach(["dtd", "export", "--extend", SHOP]).succeeds()).unwrap();
    let page = "<table><c:foreach><x-cell><icon>&shop;<script/><svg viewbox=1><clippath>";
    let expected = pleach(["--extend", SHOP]).stdin(page).succeeds();
    for flag in ["--dtd", "--extend"] {
        assert_eq!(pleach([flag]).arg(&path).stdin(page).succeeds(), expected);
    }
}
