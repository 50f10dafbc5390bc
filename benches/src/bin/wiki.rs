//! Wikitext against parse-wiki-text-2, and `pleach wiki` against wikiextractor.

use std::fs::{self, File};
use std::hint::black_box;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use bzip2::Compression;
use bzip2::read::{BzEncoder, MultiBzDecoder};
use pleach::layers::mediawiki::Dump;
use pleach::layers::wikitext;
use pleach_benches::{command, output, project, python, race, seconds, shared};

const DUMPS: [&str; 4] = ["enwiki-2016", "elwiki-2023", "jawiki-2023", "enwiktionary-2018"];
/// A dump's pages are repeated up to this size, so that starting Python does not count.
const LARGE: usize = 16_000_000;
/// As in Wikimedia's multistream dumps.
const PAGES_IN_A_STREAM: usize = 100;

fn main() {
    let dumps = DUMPS.map(|name| {
        let file = File::open(shared(&format!("wiki/{name}.xml.bz2"))).unwrap();
        (name, io::read_to_string(MultiBzDecoder::new(file)).unwrap())
    });
    for (name, xml) in &dumps {
        parsing(name, xml);
    }
    multistream(&dumps[0].1);
    let (pleach, python) = (command(), python(&["wikiextractor==3.1.0"]));
    for (name, xml) in &dumps {
        extraction(name, xml, &pleach, &python);
    }
}

fn parsing(name: &str, xml: &str) {
    let (mut dump, mut texts) = (Dump::new(xml.as_bytes()).unwrap(), Vec::new());
    while let Some(page) = dump.next_page().unwrap() {
        if page.namespace() == Some(0) {
            let revision = dump.next_revision().unwrap().unwrap();
            texts.extend(revision.text().map(str::to_owned));
        }
    }
    let peer = parse_wiki_text_2::Configuration::default();
    let each = |parse: &dyn Fn(&str)| seconds(|| texts.iter().for_each(|text| parse(text)));
    race(
        &format!("Wikitext of the articles in {name}"),
        texts.iter().map(String::len).sum(),
        15,
        &[
            ("pleach", &|| each(&|text| drop(black_box(wikitext::parse(text))))),
            ("parse-wiki-text-2", &|| each(&|text| drop(black_box(peer.parse(text))))),
        ],
    );
}

/// Both write the prose of the articles as JSON Lines, without expanding templates.
fn extraction(name: &str, xml: &str, pleach: &Path, python: &Path) {
    let xml = enlarged(xml).concat();
    let file = scratch_file("dump.xml", xml.as_bytes());
    let ours = "wiki --content text --namespace 0 --no-redirects";
    let theirs = "-m wikiextractor.WikiExtractor --json --no-templates --processes 1 -q -o -";
    race(
        &format!("{name} to text, processor time"),
        xml.len(),
        3,
        &[
            ("pleach wiki", &|| command_seconds(pleach, ours, &file)),
            ("wikiextractor", &|| command_seconds(python, theirs, &file)),
        ],
    );
}

fn multistream(xml: &str) {
    let (parts, mut packed) = (enlarged(xml), Vec::new());
    for stream in parts.chunks(PAGES_IN_A_STREAM).map(<[_]>::concat) {
        BzEncoder::new(stream.as_bytes(), Compression::best()).read_to_end(&mut packed).unwrap();
    }
    let elapsed = |input: &mut dyn Read| {
        let start = Instant::now();
        let mut dump = Dump::new(input).unwrap();
        while dump.next_page().unwrap().is_some() {
            black_box(dump.next_revision().unwrap());
        }
        start.elapsed().as_secs_f64()
    };
    race(
        "A multistream dump's revisions, elapsed time",
        parts.iter().map(|part| part.len()).sum(),
        5,
        &[
            ("on all cores", &|| elapsed(&mut &packed[..])),
            ("through one bzip2 decoder", &|| elapsed(&mut MultiBzDecoder::new(&packed[..]))),
        ],
    );
}

/// The head, the pages over and over, and the end tag.
fn enlarged(xml: &str) -> Vec<&str> {
    let (head, rest) = xml.split_at(xml.find("  <page>").unwrap());
    let (pages, end) = rest.split_at(rest.rfind("</mediawiki>").unwrap());
    let pages: Vec<_> = pages.split_inclusive("</page>\n").collect();
    [vec![head], pages.repeat(LARGE.div_ceil(xml.len())), vec![end]].concat()
}

fn scratch_file(name: &str, content: &[u8]) -> PathBuf {
    let path = project().join("benches/target").join(name);
    fs::write(&path, content).unwrap();
    path
}

/// The processor time of a command and its children.
fn command_seconds(program: &Path, arguments: &str, file: &Path) -> f64 {
    let script = "TIMEFORMAT='%U %S'; { time \"$@\" >/dev/null 2>&3; } 3>&2 2>&1";
    let mut shell = Command::new("bash");
    shell
        .env("LC_NUMERIC", "C")
        .args(["-c", script, "bash"])
        .arg(program)
        .args(arguments.split(' '));
    output(shell.arg(file)).split_whitespace().map(|time| time.parse::<f64>().unwrap()).sum()
}
