//! Counts instructions under valgrind, which no other load on the machine can disturb.
//!
//! With no argument it holds each parse to its figure in `figures.tsv`, and each hostile shape to
//! linear growth. `parses` and `shapes` do one of the two, and `record` writes the figures anew.

mod loops;
mod parses;
#[path = "../../src/bin/html/shapes.rs"]
mod shapes;

use std::process::{Command, ExitCode};
use std::{env, fs};

const FIGURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/figures.tsv");
const MOST_RISE: f64 = 1.03;

/// The size of a hostile shape.
const N: usize = 2_000;
/// How many times the instructions it may take at 10 N. Quadratic work would take 100.
const MOST_GROWTH: f64 = 13.0;

fn main() -> ExitCode {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let holds = match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] => hold_parses() & hold_shapes(),
        ["parses"] => hold_parses(),
        ["shapes"] => hold_shapes(),
        ["record"] => record(),
        ["parse", name, rounds] => parses::run(name, rounds.parse().unwrap()),
        ["shape", name, n, rounds] => loops::run(name, n.parse().unwrap(), rounds == "1"),
        _ => panic!("the argument is `parses`, `shapes`, `record` or none"),
    };
    if holds { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// What one round of a job takes, without the reading or the making of its input.
fn instructions(job: &[&str]) -> u64 {
    let count = |rounds| {
        let output = Command::new("valgrind")
            .args(["--tool=cachegrind", "--cache-sim=no", "--cachegrind-out-file=/dev/null"])
            .arg(env::current_exe().unwrap())
            .args(job)
            .arg(rounds)
            .output()
            .expect("valgrind must be installed");
        let report = String::from_utf8_lossy(&output.stderr).into_owned();
        assert!(output.status.success(), "{job:?}: {report}");
        let line = report.lines().find_map(|line| line.split_once("refs:")).unwrap().1;
        line.trim().replace(',', "").parse::<u64>().unwrap()
    };
    count("1") - count("0")
}

fn record() -> bool {
    let line = |name: &&str| format!("{name}\t{}\n", instructions(&["parse", name]));
    fs::write(FIGURES, parses::NAMES.iter().map(line).collect::<String>()).is_ok()
}

fn verdict(name: &str, count: u64, ratio: f64, most: f64) -> bool {
    println!("{name:<36} {count:>12} {ratio:>7.3}{}", if ratio > most { "  TOO MANY" } else { "" });
    ratio <= most
}

fn hold_parses() -> bool {
    println!("Instructions of each parse, and their ratio to its figure");
    let figures = fs::read_to_string(FIGURES).unwrap();
    parses::NAMES.iter().fold(true, |holds, name| {
        let figure = figures.lines().find_map(|line| line.strip_prefix(&format!("{name}\t")));
        let count = instructions(&["parse", name]);
        let ratio = count as f64 / figure.expect("run `record`").parse::<f64>().unwrap();
        holds & verdict(name, count, ratio, MOST_RISE)
    })
}

fn hold_shapes() -> bool {
    println!("Instructions of each shape at N = {}, and their ratio to those at {N}", 10 * N);
    loops::names().iter().fold(true, |holds, name| {
        let [small, large] = [N, 10 * N].map(|n| instructions(&["shape", name, &n.to_string()]));
        holds & verdict(name, large, large as f64 / small as f64, MOST_GROWTH)
    })
}
