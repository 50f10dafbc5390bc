//! The whole command against a loop in memory, and two jobs against one. It goes by the clock on
//! the wall, and so needs two idle cores.

use std::fs;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::slice::from_ref;
use std::time::Instant;

use pleach::{Document, Parser, Selector};
use pleach_benches::{command, output, page_files, project, python, race};

/// How many times each page is read in a run.
const COPIES: usize = 10;

fn wall_seconds(pleach: &Path, jobs: &str, files: &[PathBuf]) -> f64 {
    let mut command = Command::new(pleach);
    command.args(["select", "a[href]", "--attribute=href", "--quiet", jobs]).args(files);
    let start = Instant::now();
    assert!(command.stdout(Stdio::null()).status().unwrap().success());
    start.elapsed().as_secs_f64()
}

fn archive(name: &str, pages: &[PathBuf]) -> PathBuf {
    let (python, path) = (python(&["warcio==1.8.2"]), project().join("benches/target").join(name));
    let script = project().join("tests/spark/write_warc.py");
    output(Command::new(python).arg(script).arg(&path).args(pages));
    path
}

fn against_a_loop(pleach: &Path, pages: &[PathBuf]) {
    let folder = project().join("benches/target/folder");
    fs::create_dir_all(&folder).unwrap();
    let pages: Vec<Vec<u8>> = pages.iter().map(|path| fs::read(path).unwrap()).collect();
    let copies = || std::iter::repeat_n(&pages, COPIES).flatten();
    for (number, page) in copies().enumerate() {
        fs::write(folder.join(format!("{number}.html")), page).unwrap();
    }
    let (parser, links) = (Parser::default(), Selector::new("a[href]").unwrap());
    let in_memory = |work: &dyn Fn(Document)| {
        let start = Instant::now();
        copies().for_each(|page| work(parser.parse_bytes(page).unwrap()));
        start.elapsed().as_secs_f64()
    };
    let select = |document: Document| {
        links.select(document.root()).for_each(|link| _ = black_box(link.attribute("href")));
    };
    race(
        "A folder of pages",
        copies().map(Vec::len).sum(),
        9,
        &[
            ("parses in memory", &|| in_memory(&drop)),
            ("parses and searches", &|| in_memory(&select)),
            ("pleach select, one job", &|| wall_seconds(pleach, "--jobs=1", from_ref(&folder))),
            ("pleach select, two jobs", &|| wall_seconds(pleach, "--jobs=2", from_ref(&folder))),
        ],
    );
}

fn main() {
    let (pleach, once) = (command(), page_files());
    let pages: Vec<PathBuf> = std::iter::repeat_n(&once, COPIES).flatten().cloned().collect();
    let bytes = pages.iter().map(|path| path.metadata().unwrap().len() as usize).sum();
    against_a_loop(&pleach, &once);
    let archives = vec![archive("pages.warc.gz", &once); COPIES];
    let one_archive = vec![archive("copies.warc.gz", &pages)];
    for (title, files) in [
        ("HTML files", pages),
        ("gzipped WARC files", archives),
        ("gzipped WARC file", one_archive),
    ] {
        let time = |jobs| wall_seconds(&pleach, jobs, &files);
        let (two, one) = (|| time("--jobs=2"), || time("--jobs=1"));
        race(
            &format!("{} {title}", files.len()),
            bytes,
            9,
            &[("two jobs", &two), ("one job", &one)],
        );
    }
}
