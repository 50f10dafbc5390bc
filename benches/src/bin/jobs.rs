//! Two jobs against one, by the clock on the wall: it needs two idle cores.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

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

fn main() {
    let (pleach, once) = (command(), page_files());
    let pages: Vec<PathBuf> = std::iter::repeat_n(&once, COPIES).flatten().cloned().collect();
    let bytes = pages.iter().map(|path| path.metadata().unwrap().len() as usize).sum();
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
