//! `pleach wiki`

use serde_json::{Value, json};

use crate::cli::{Run, pleach};
use crate::mediawiki::{bzip2, gzip, multistream, teawiki};

fn wiki(options: &[&str]) -> Run {
    pleach([&["wiki"], options].concat()).stdin(teawiki())
}

pub fn lines(output: &str) -> Vec<Value> {
    output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn column(output: &str, field: &str) -> Value {
    lines(output).iter().map(|line| line[field].clone()).collect()
}

#[test]
fn a_line_for_each_revision_from_a_file_or_standard_input() {
    let output = wiki(&["fixtures/layers/teawiki.xml"]).stdin("").succeeds();
    assert_eq!(column(&output, "revision_id"), json!([10, 11, 20, 30, 40]));
    assert_eq!(lines(&output)[0]["text"], Value::Null);
    assert_eq!(
        output.lines().nth(2).unwrap(),
        r##"{"title":"Sencha","ns":0,"id":2,"redirect":"Green tea","revision_id":20,"timestamp":"2024-02-01T00:00:00Z","text":"#WEITERLEITUNG [[Green tea]]"}"##
    );
    for packed in [gzip(&teawiki()), bzip2(&teawiki())] {
        assert_eq!(wiki(&["-"]).stdin(packed).succeeds(), output);
    }
}

#[test]
fn prose_in_the_sites_language_and_other_models_as_they_are() {
    let texts = column(&wiki(&["--content", "text"]).succeeds(), "text");
    assert_eq!(
        texts,
        json!([null, "Green tea is a drink.\n\nUse\n\nHot.", "", "", "return {{minutes}}"])
    );
}

#[test]
fn structure() {
    let output = wiki(&["--content", "structure"]).succeeds();
    assert_eq!(column(&output, "templates"), json!([[], [["cite", ["url"]]], [], [], []]));
    let tea = &lines(&output)[1];
    assert_eq!(tea["wikilinks"], json!(["drink", "Kategorie:Tee"]));
    assert_eq!(tea["external_links"], json!(["https://tea.example"]));
    assert_eq!(tea["headings"], json!([[2, "Use"]]));
    assert_eq!(tea["template_values"], json!([{"url": "https://tea.example"}]));
    assert_eq!(column(&output, "text"), column(&wiki(&[]).succeeds(), "text"));
}

#[test]
fn a_file_says_what_more_templates_show() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("more.toml");
    let run = || wiki(&["--content", "text", "--templates", path.to_str().unwrap()]);
    std::fs::write(&path, "[wiki_template]\ncup = '{1} cups'").unwrap();
    let dump = teawiki().replace("Hot.", "{{Cup|2}}");
    assert!(run().stdin(dump).succeeds().contains("Use\\n\\n2 cups"));
    std::fs::write(&path, "[element.cup]").unwrap();
    assert!(run().fails().contains("reads only [wiki_template]"));
}

#[test]
fn filters() {
    for (options, ids) in [
        (&["--namespace", "0"][..], json!([10, 11, 20])),
        (&["--ns", "datei,828"], json!([30, 40])),
        (&["--ns", "0", "--no-redirects"], json!([10, 11])),
        (&["--title", "green_tea", "--title", "Modul:Steep"], json!([10, 11, 40])),
    ] {
        assert_eq!(column(&wiki(options).succeeds(), "revision_id"), ids, "{options:?}");
    }
    assert!(wiki(&["--namespace", "Talk"]).fails().contains("6 for Datei"));

    let outcome = wiki(&["--title", "Sencha", "--title", "Coffee"]).run();
    assert_eq!((outcome.status, outcome.stdout.lines().count()), (1, 1));
    assert_eq!(outcome.stderr, "pleach: warning: no page has the title \"Coffee\"\n");
}

#[test]
fn early_schemas_are_filtered_by_title_and_text() {
    let without =
        |text: String, line| text.lines().filter(|it| !it.contains(line)).collect::<String>();
    let unnamed = teawiki().replace("<redirect title=\"Green tea\"", "<redirect");
    assert_eq!(lines(&wiki(&[]).stdin(unnamed).succeeds())[2]["redirect"], "Green tea");

    let unmarked = without(teawiki().replace("<redirect", "<ns><redirect"), "<ns>");
    let output = wiki(&["--ns", "0,6", "--no-redirects"]).stdin(unmarked).succeeds();
    assert_eq!(column(&output, "revision_id"), json!([10, 11, 30]));
    assert_eq!(column(&output, "ns"), json!([null, null, null]));
}

#[test]
fn an_index_fetches_a_title_from_a_dump_that_is_damaged_elsewhere() {
    let (mut dump, index) = multistream(&teawiki());
    let first_page: usize = index.split(':').next().unwrap().parse().unwrap();
    dump[first_page + 5] ^= 0xFF;
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("dump");
    std::fs::write(&path, dump).unwrap();

    let fetch = wiki(&["--index", "-", "--title", "sencha"]).arg(&path).stdin(bzip2(&index));
    assert_eq!(column(&fetch.succeeds(), "revision_id"), json!([20]));
    assert!(wiki(&[]).arg(&path).fails().contains("damaged"));
    assert!(
        wiki(&["--index", "gone", "--title", "A"]).arg(&path).fails().contains("error: gone: ")
    );
    assert!(wiki(&["--index", "gone", "--title", "A"]).fails().contains("must be a file"));
    assert!(wiki(&["--index", "gone"]).fails().contains("--title"));
}

#[test]
fn a_truncated_dump_gives_its_whole_pages_and_says_where_it_stopped() {
    let xml = teawiki();
    let outcome = wiki(&[]).stdin(&xml[..xml.find("mediainfo").unwrap()]).run();
    assert_eq!((outcome.status, column(&outcome.stdout, "revision_id")), (2, json!([10, 11, 20])));
    assert!(outcome.stderr.starts_with("pleach: error: <stdin>:70:"), "{outcome:?}");
    assert!(outcome.stderr.contains("stopped in the page \"Datei:Cup & saucer.jpg\""));
}

#[test]
fn limits_apply() {
    assert!(wiki(&["--max-depth", "2"]).fails().contains("--max-depth"));
}

#[test]
fn a_bad_file_in_a_folder_costs_no_other() {
    let folder = tempfile::tempdir().unwrap();
    let dump = "<mediawiki><page><title>Tea</title><ns>0</ns><id>1</id><revision><id>2</id>\
        <timestamp>2020-01-01T00:00:00Z</timestamp><text>hot</text></revision></page></mediawiki>";
    for (name, text) in [("a.xml", "<mediawiki><page"), ("b.xml-p1p9", dump), ("c.html", "<p>")] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let outcome = pleach(["wiki", "-q"]).arg(folder.path()).run();
    let lines = [&outcome.stdout, &outcome.stderr].map(|text| text.lines().count());
    assert_eq!((outcome.status, lines), (2, [1, 1]), "{outcome:?}");
}
