//! Real dumps and utilities' files, against what other parsers make of them.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use pleach::layers::green_button::Decimal;
use pleach::layers::mediawiki::Dump;
use pleach::layers::wikitext;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::cli::pleach;
use crate::common::{files, shared};
use crate::wiki_command::lines;
use crate::wikitext::assert_spans_nest;

fn json_lines(path: impl AsRef<Path>) -> Vec<Value> {
    lines(&fs::read_to_string(path).unwrap())
}

fn hash(text: &Value) -> Value {
    let hex =
        |text| Sha256::digest(text).iter().map(|byte| format!("{byte:02x}")).collect::<String>();
    json!(text.as_str().map(hex))
}

#[test]
#[ignore = "needs ../shared"]
fn every_dump_gives_its_pages() {
    for dump in files(&shared("wiki"), ".xml.bz2") {
        let expected = json_lines(dump.with_extension("").with_extension("pages.jsonl"));
        let actual = lines(&pleach(["wiki"]).arg(&dump).succeeds());
        assert_eq!(actual.len(), expected.len(), "{dump:?}");
        for (actual, expected) in actual.iter().zip(&expected) {
            for field in ["title", "ns", "id", "redirect", "revision_id", "timestamp"] {
                assert_eq!(actual[field], expected[field], "{field} of {expected}");
            }
            assert_eq!(hash(&actual["text"]), expected["text_sha256"], "{expected}");
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn spans_cover_every_real_page() {
    for path in files(&shared("wiki"), ".xml.bz2") {
        let mut dump = Dump::new(fs::File::open(path).unwrap()).unwrap();
        while dump.next_page().unwrap().is_some() {
            while let Some(revision) = dump.next_revision().unwrap() {
                let text = revision.text().unwrap_or_default();
                assert_spans_nest(&wikitext::parse(text), text);
            }
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn a_real_index_fetches_from_each_stream() {
    let file = |ending| shared(&format!("wiki/enwiktionary-20150224-multistream{ending}"));
    for expected in json_lines(file(".pages.jsonl")).iter().step_by(49) {
        let fetch = pleach(["wiki", "--title", expected["title"].as_str().unwrap(), "--index"]);
        let found = lines(&fetch.arg(file("-index.txt.bz2")).arg(file(".xml.bz2")).succeeds());
        assert_eq!(found.len(), 1, "{expected}");
        assert_eq!(hash(&found[0]["text"]), expected["text_sha256"], "{expected}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn structure_is_that_on_which_two_other_parsers_agree() {
    let mut expected = json_lines(shared("wiki/wikitext-structure.jsonl"));
    expected.retain(|page| {
        page["wikitextparser_agrees"].as_object().unwrap().values().all(|it| it == true)
    });
    let mut dumps = HashMap::new();
    let differs = |page: &&Value| {
        let by_hash = dumps.entry(page["dump"].to_string()).or_insert_with(|| {
            let dump = shared("wiki").join(page["dump"].as_str().unwrap());
            let output = pleach(["wiki", "--content", "structure"]).arg(dump).succeeds();
            lines(&output)
                .into_iter()
                .map(|line| (hash(&line["text"]), line))
                .collect::<HashMap<_, _>>()
        });
        let actual = &by_hash[&page["text_sha256"]];
        ["templates", "wikilinks", "external_links", "headings"]
            .iter()
            .any(|list| actual[list] != page[list])
    };
    let different: Vec<_> = expected.iter().filter(differs).map(|page| &page["title"]).collect();
    println!("{} of {} pages are exact", expected.len() - different.len(), expected.len());
    assert!(!expected.is_empty() && different.len() * 50 <= expected.len(), "{different:?}");
}

#[test]
#[ignore = "needs ../shared"]
fn green_button_counts_and_sums() {
    let table = fs::File::open(shared("greenbutton/expected.tsv")).unwrap();
    let expected = records(csv::ReaderBuilder::new().delimiter(b'\t').from_reader(table));
    for file in files(&shared("greenbutton"), ".xml") {
        let output = pleach(["green-button", "--quiet"]).arg(&file).succeeds();
        let mut rest = records(csv::Reader::from_reader(output.as_bytes()));
        for series in expected.iter().filter(|series| file.ends_with(&series["file"])) {
            let rows: Vec<_> = rest
                .extract_if(.., |row| row["meter_reading"] == series["meter_reading"])
                .collect();
            assert_eq!(rows.len().to_string(), series["count"], "{series:?}");
            for field in ["usage_point", "currency"] {
                assert!(
                    rows.iter().all(|row| row[field] == series[field]),
                    "{field} of {series:?}"
                );
            }
            let power = series["power_of_ten_multiplier"].parse().unwrap_or(0);
            for (field, power) in [("value", power), ("cost", -5)] {
                let terms = rows.iter().filter_map(|row| Decimal::parse(&row[field]));
                let sum = terms.reduce(|sum, term| sum.checked_add(term).unwrap());
                let raw = Decimal::parse(&series[&format!("sum_{field}")]);
                assert_eq!(
                    sum,
                    raw.and_then(|raw| raw.times_ten_to(power)),
                    "{field} of {series:?}"
                );
            }
            let costs = rows.iter().filter(|row| !row["cost"].is_empty());
            assert_eq!(costs.count().to_string(), series["cost_count"], "{series:?}");
        }
        assert!(rest.is_empty(), "{file:?}");
    }
}

fn records(mut reader: csv::Reader<impl std::io::Read>) -> Vec<HashMap<String, String>> {
    reader.deserialize().map(Result::unwrap).collect()
}
