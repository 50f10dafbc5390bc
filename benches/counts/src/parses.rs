//! The parses, and the whole jobs, whose instructions are held to a figure.

use std::fs;
use std::hint::black_box;
use std::path::{Path, PathBuf};

use pleach::clean::Policy;
use pleach::edit::Edit;
use pleach::layers::article;
use pleach::stream::Handler;
use pleach::{Dtd, Parser, Selector};

pub const NAMES: &[&str] = &[
    "html",
    "html-bytes",
    "html-stream",
    "xml",
    "xml-stream",
    "sgml",
    "job-text",
    "job-markdown",
    "job-xml",
    "job-json",
    "job-article",
    "job-clean",
    "job-edit",
];

struct Idle;

impl Handler for Idle {}

/// Every `step`th file with this ending in a folder of the outside data.
fn files(folder: &str, ending: &str, step: usize) -> Vec<Vec<u8>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared").join(folder);
    let entries = fs::read_dir(folder).expect("the outside data must be in ../shared");
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|own| own == ending));
    paths.sort();
    paths.iter().step_by(step).map(|path| fs::read(path).unwrap()).collect()
}

pub fn run(name: &str, rounds: usize) -> bool {
    let (dtd, inputs) = match name.split('-').next() {
        Some("html") => (Dtd::html(), files("pages/utf8", "html", 4)),
        Some("job") => (Dtd::html(), files("pages/utf8", "html", 10)),
        Some("xml") => (Dtd::xml(), files("greenbutton", "xml", 2)),
        _ => (Dtd::builtin("ofx").unwrap(), files("sgml/ofx", "ofx", 1)),
    };
    let parser = Parser::new(&dtd);
    // A table works out its index when it is first used.
    drop(parser.parse("<a/>"));
    // So does a job with its lists, some of them only when a page needs them.
    let job = name.strip_prefix("job-");
    job.into_iter().for_each(|job| inputs.iter().for_each(|page| whole_job(job, &parser, page)));
    for bytes in &inputs {
        let text = String::from_utf8_lossy(bytes);
        for _ in 0..rounds {
            match name {
                _ if let Some(job) = job => whole_job(job, &parser, bytes),
                "html" | "xml" => drop(black_box(parser.parse(&text).unwrap())),
                "html-bytes" | "sgml" => drop(black_box(parser.parse_bytes(bytes).unwrap())),
                _ => parser.stream(&bytes[..]).unwrap().drive(&mut Idle).unwrap(),
            }
        }
    }
    !inputs.is_empty()
}

fn whole_job(job: &str, parser: &Parser, page: &[u8]) {
    let parse = || parser.parse_bytes(page).unwrap();
    match job {
        "article" => _ = black_box(article::extract(&parse()).text()),
        "clean" => _ = black_box(Policy::default().clean_tree(&parse()).unwrap()),
        "edit" => {
            _ = black_box(Edit::new(Selector::new("script").unwrap()).remove().apply(parser, page));
        }
        format => _ = black_box(parse().root().render(format.parse().unwrap()).unwrap()),
    }
}
