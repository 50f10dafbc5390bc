//! A job that cannot be done gives one line and status 2.

use std::io::Read;

use crate::records::gzip;
use crate::{Folder, assert_has, pleach};

#[test]
fn a_wrong_argument_is_named() {
    for (arguments, cause) in [
        ("none.html", "none.html: "),
        ("--formt json", "--format"),
        ("--format yaml", "yaml"),
        ("--encoding klingon", "klingon"),
        ("--context <td>", "<td>"),
        ("--jobs 0", "--jobs"),
        ("--max-size big", "10M"),
        ("--files-from none.txt", "none.txt: "),
        ("- --files-from -", "only once"),
        ("select", "SELECTOR"),
        ("--fragment select p", "put `select` before"),
    ] {
        assert_has(&pleach(arguments).fails(), cause);
    }
}

#[test]
fn a_name_cannot_break_its_line_or_command_the_terminal() {
    assert_has(&pleach("").arg("a\n\x1B[2J").fails(), "a\\n\\u{1b}[2J");
}

#[test]
fn a_limit_names_its_flag() {
    let entities = "<!DOCTYPE a [<!ENTITY b 'tea'><!ENTITY c '&b;&b;'>]><a>&c;</a>";
    for (flag, arguments, input) in [
        ("--max-depth", "", "<div><div>"),
        ("--max-nodes", "", "<p><p><p>"),
        ("--max-size", "", "tea"),
        ("--max-cells", "-f csv", "<table><td colspan=9>"),
        ("--max-expansion", "--syntax xml", entities),
        ("--max-entity-depth", "--syntax xml", entities),
    ] {
        assert_has(&pleach(&format!("{arguments} {flag} 1")).stdin(input).fails(), flag);
        pleach(&format!("{arguments} {flag} 100")).stdin(input).succeeds();
    }
    assert_has(&pleach("").stdin("<div>".repeat(100_001)).fails(), "--max-depth");
}

#[test]
fn decompressed_size_counts_toward_the_limit() {
    let input = gzip(" ".repeat(100 << 10));
    assert!(input.len() < 10 << 10);
    assert_has(&pleach("--max-size 10K").stdin(&input).fails(), "--max-size");
    pleach("--max-size 100k").stdin(&input).succeeds();
    assert_has(&pleach("").stdin(&input[..input.len() - 9]).fails(), "<stdin>: gzip: ");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = Folder::new().with("a.html", "<p>tea".repeat(50_000));
    for command in ["dump a.html", "select p -t -j 3 a.html a.html a.html a.html"] {
        let mut child = folder.pleach(command).command.spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &[][..]), "{command}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_one_error() {
    let folder = Folder::new().with("small.html", "<p>").with("large.html", "<p>".repeat(50_000));
    for command in [
        "small.html",
        "large.html",
        "select p -j 2 .",
        "select p -c .",
        "completions zsh",
        "--help",
    ] {
        let mut run = folder.pleach(command);
        run.command.stdout(std::fs::File::create("/dev/full").unwrap());
        assert_has(&run.fails(), "standard output: No space left");
    }
}
