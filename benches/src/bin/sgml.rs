//! The command against OpenSP's `onsgmls`, each as a whole process.
//!
//! A large document is a real one with its body repeated, so it is still valid but for its IDs.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use pleach_benches::{best_times, command, project, race, shared};

const ROUNDS: usize = 7;
const LARGE: usize = 20_000_000;

struct Family {
    name: &'static str,
    file: &'static str,
    /// The body runs from the first of one mark to the last of the other.
    body: [&'static str; 2],
    /// The flag and the file that come before the document.
    prefix: Option<[&'static str; 2]>,
}

const FAMILIES: [Family; 4] = [
    Family {
        name: "DocBook",
        file: "docbook/ldp-Program-Library-HOWTO.sgml",
        body: ["<sect1", "</article>"],
        prefix: None,
    },
    Family {
        name: "LinuxDoc",
        file: "linuxdoc/cc65-cc65.sgml",
        body: ["<sect>", "</article>"],
        prefix: None,
    },
    Family {
        name: "HTML 4.01",
        file: "html/401-swig-SWIG.html",
        body: ["<H1", "</body>"],
        prefix: Some(["--declaration", "/usr/share/sgml/html/dtd/4.01/HTML4.decl"]),
    },
    Family {
        name: "OFX",
        file: "ofx/rubyofx-bb.ofx",
        body: ["<STMTTRN>", "</BANKTRANLIST>"],
        prefix: Some(["--dtd", "/usr/share/libofx7/libofx/dtd/ofx160.dtd"]),
    },
];

fn main() {
    let (pleach, path) = (command(), project().join("benches/target/large.sgml"));
    for family in &FAMILIES {
        let text = enlarge(family);
        fs::write(&path, &text).unwrap();
        let ours = || ours(&pleach, &path, family.prefix);
        let theirs = || theirs(&path, family.prefix);
        assert!(esis(ours()) == esis(theirs()), "{}: the outputs differ", family.name);
        race(
            &format!("{} to ESIS", family.name),
            text.len(),
            ROUNDS,
            &[("pleach", &|| time(ours())), ("onsgmls", &|| time(theirs()))],
        );
    }

    let empty = r#"<!DOCTYPE para PUBLIC "-//OASIS//DTD DocBook V4.1//EN"><para></para>"#;
    fs::write(&path, empty).unwrap();
    let (ours, theirs) = (|| time(ours(&pleach, &path, None)), || time(theirs(&path, None)));
    let times = best_times(3 * ROUNDS, &[("pleach", &ours), ("onsgmls", &theirs)]);
    println!(
        "\nLoading DocBook 4.1: pleach {:.1} ms, onsgmls {:.1} ms",
        times[0] * 1e3,
        times[1] * 1e3
    );
}

/// Each copy of the body gets IDs of its own.
fn enlarge(family: &Family) -> Vec<u8> {
    let text: String =
        fs::read(shared("sgml").join(family.file)).unwrap().into_iter().map(char::from).collect();
    let text = &text[text.find('<').unwrap()..];
    let (start, end) = (text.find(family.body[0]).unwrap(), text.rfind(family.body[1]).unwrap());
    let mut large = text[..end].to_owned();
    while large.len() < LARGE {
        large += &text[start..end].replace(" id=\"", &format!(" id=\"c{}", large.len()));
    }
    (large + &text[end..]).chars().map(|each| each as u8).collect()
}

fn ours(pleach: &Path, path: &Path, prefix: Option<[&str; 2]>) -> Command {
    let mut command = Command::new(pleach);
    command
        .args(["--format", "esis", "--encoding", "iso-8859-1"])
        .args(prefix.iter().flatten())
        .arg(path);
    command
}

fn theirs(path: &Path, prefix: Option<[&str; 2]>) -> Command {
    let mut command = Command::new("onsgmls");
    command.envs([("SP_CHARSET_FIXED", "YES"), ("SP_ENCODING", "iso-8859-1")]);
    command.arg("-butf-8").args(prefix.map(|[_, file]| file)).arg(path);
    command
}

fn esis(mut command: Command) -> Vec<u8> {
    let output = command.output().unwrap();
    assert!(output.stdout.ends_with(b"\nC\n"), "{:.500}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

/// The processor time of a process, as the shell's `times` gives it for its children.
fn time(command: Command) -> f64 {
    let mut shell = Command::new("bash");
    shell.args(["-c", r#""$@" > /dev/null && times"#, "bash"]).arg(command.get_program());
    shell.args(command.get_args()).stdin(Stdio::null()).env("LC_ALL", "C");
    shell.envs(command.get_envs().filter_map(|(key, value)| Some((key, value?))));
    let seconds = |time: &str| {
        let (minutes, seconds) = time.trim_end_matches('s').split_once('m').unwrap();
        60.0 * minutes.parse::<f64>().unwrap() + seconds.parse::<f64>().unwrap()
    };
    pleach_benches::output(&mut shell).split_whitespace().skip(2).map(seconds).sum()
}
