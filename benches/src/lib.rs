//! What the benchmarks share: the outside data, peers from PyPI, and a fair race.

use std::path::{Path, PathBuf};
use std::process::Command;

use cpu_time::ProcessTime;

/// The project's top folder.
pub fn project() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))
}

/// A file or folder of the outside data, which must be there.
pub fn shared(path: &str) -> PathBuf {
    let path = project().join("../shared").join(path);
    assert!(path.exists(), "{} is missing: the benchmark needs the outside data", path.display());
    path
}

/// The real pages that are in UTF-8, in order.
pub fn page_files() -> Vec<PathBuf> {
    let entries = std::fs::read_dir(shared("pages/utf8")).unwrap();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|ending| ending == "html"));
    paths.sort();
    paths
}

/// Runs a command that must succeed, and gives what it prints.
pub fn output(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// A Python that has these packages, in an environment under `benches/target`.
pub fn python(requirements: &[&str]) -> PathBuf {
    let environment = project().join("benches/target/venv");
    let python = environment.join("bin/python");
    if !python.exists() {
        output(Command::new("python3").args(["-m", "venv"]).arg(&environment));
    }
    output(Command::new(&python).args(["-m", "pip", "install", "--quiet"]).args(requirements));
    python
}

/// The `pleach` command, built for release beside the benchmarks, whose library it shares.
pub fn command() -> PathBuf {
    let build = "build --release --quiet --package pleach-benches --package pleach --bin pleach";
    output(Command::new("cargo").args(build.split(' ')).current_dir(project().join("benches")));
    std::env::current_exe().unwrap().with_file_name("pleach")
}

/// The processor time, in seconds, that some work takes in this process.
pub fn seconds(work: impl FnOnce()) -> f64 {
    let start = ProcessTime::now();
    work();
    start.elapsed().as_secs_f64()
}

/// A name, and a run that gives its own time in seconds.
pub type Runner<'a> = (&'a str, &'a dyn Fn() -> f64);

/// Each runner's best time. They take turns, so that the machine's moods hit all alike.
pub fn best_times(rounds: usize, runners: &[Runner<'_>]) -> Vec<f64> {
    let mut best = vec![f64::INFINITY; runners.len()];
    for _ in 0..rounds {
        for (best, (_, run)) in best.iter_mut().zip(runners) {
            *best = best.min(run());
        }
    }
    best
}

/// Prints each runner's speed over `bytes` of input, and how many times as fast the first is.
pub fn race(title: &str, bytes: usize, rounds: usize, runners: &[Runner<'_>]) {
    println!("\n{title}: {:.1} MB, best of {rounds}", bytes as f64 / 1e6);
    let times = best_times(rounds, runners);
    for ((name, _), time) in runners.iter().zip(&times) {
        println!("  {name:<28} {:>8.1} MB/s {:>7.2}x", bytes as f64 / 1e6 / time, time / times[0]);
    }
}
