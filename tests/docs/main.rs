//! Runs each `console` block of the README and of `docs/` against the real binary.
//!
//! A line that starts with `$ ` is a command for `sh`, and goes on in the next line if it ends in
//! `\` or `|`. The lines after it are what it prints, on standard output and standard error
//! together. A line of `...` stands for any lines. A block's commands share one shell, so
//! `echo $?` shows a status; `...` never stands for an error of pleach.

#![cfg(unix)]

#[path = "../common/mod.rs"]
mod common;
mod links;
mod lists;
mod pages;

use std::path::Path;
use std::process::{Command, Stdio};

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

use pages::root;

/// Printed before each command, to tell their outputs apart.
const SEPARATOR: char = '\u{1E}';

struct Example {
    command: String,
    expected: Vec<String>,
}

fn console_blocks(markdown: &str) -> Vec<String> {
    let (mut blocks, mut is_inside) = (Vec::new(), false);
    for event in Parser::new(markdown) {
        match event {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) if &*info == "console" => {
                blocks.push(String::new());
                is_inside = true;
            }
            Event::Text(text) if is_inside => blocks.last_mut().unwrap().push_str(&text),
            _ => is_inside = false,
        }
    }
    blocks
}

fn examples(block: &str) -> Vec<Example> {
    let mut examples: Vec<Example> = Vec::new();
    for line in block.lines() {
        match (examples.last_mut(), line.strip_prefix("$ ")) {
            (Some(last), _) if last.command.ends_with(['\\', '|']) => {
                last.command = format!("{}\n{line}", last.command);
            }
            (_, Some(command)) => {
                examples.push(Example { command: command.to_owned(), expected: Vec::new() });
            }
            (Some(last), None) => last.expected.push(line.to_owned()),
            (None, None) => panic!("a console block must start with `$ `:\n{block}"),
        }
    }
    examples
}

/// What each command prints.
fn run(examples: &[Example]) -> Vec<String> {
    let mut script = String::from("exec 2>&1\n");
    for Example { command, .. } in examples {
        script += &format!("status=$?; printf '{SEPARATOR}'; (exit $status)\n{command}\n");
    }
    let binaries = Path::new(env!("CARGO_BIN_EXE_pleach")).parent().unwrap();
    let output = Command::new("sh")
        .args(["-c", &script])
        .current_dir(root())
        .env("PATH", format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap()))
        .env_remove("CLICOLOR_FORCE")
        .stdin(Stdio::null())
        .output()
        .unwrap();
    let printed = String::from_utf8(output.stdout).unwrap();
    let parts: Vec<String> = printed.split(SEPARATOR).skip(1).map(str::to_owned).collect();
    assert_eq!(parts.len(), examples.len(), "the shell stopped early:\n{script}\n{printed}");
    parts
}

/// Blanks at the end of a line, and blank lines at the end, do not count.
fn agrees(expected: &[String], actual: &[&str]) -> bool {
    match (expected.split_first(), actual.split_first()) {
        (Some((first, rest)), _) if first.trim() == "..." => {
            (0..=actual.len()).any(|skipped| agrees(rest, &actual[skipped..]))
        }
        (Some((first, rest)), Some((line, lines))) => {
            first.trim_end() == line.trim_end() && agrees(rest, lines)
        }
        _ => expected.concat().trim().is_empty() && actual.concat().trim().is_empty(),
    }
}

/// A report on each command that prints something else than the page shows.
fn faults(markdown: &str) -> Vec<String> {
    let mut faults = Vec::new();
    for examples in console_blocks(markdown).iter().map(|block| examples(block)) {
        for (Example { command, expected }, actual) in examples.iter().zip(run(&examples)) {
            let hides_error = actual.lines().any(|line| {
                line.starts_with("pleach: error:") && !expected.iter().any(|shown| shown == line)
            });
            if hides_error || !agrees(expected, &actual.lines().collect::<Vec<_>>()) {
                let expected = expected.join("\n");
                faults.push(format!("$ {command}\n-- shown:\n{expected}\n-- printed:\n{actual}"));
            }
        }
    }
    faults
}

#[test]
fn the_commands_in_the_docs_print_what_is_shown() {
    let mut reports = Vec::new();
    for page in pages::all() {
        let faults = faults(&pages::read(&page));
        reports.extend(faults.iter().map(|fault| format!("{}\n{fault}", page.display())));
    }
    assert!(reports.is_empty(), "{}", reports.join("\n"));
}

#[test]
fn a_wrong_example_is_caught() {
    let count = |block: &str| faults(&format!("```console\n{block}\n```")).len();
    assert_eq!(count("$ printf 'a\\nb\\nc\\n' |\n  cat\na\n...\n$ false\n$ echo $?\n1"), 0);
    assert_eq!(count("$ echo a\nb"), 1);
    assert_eq!(count("$ echo a"), 1);
    assert_eq!(count("$ echo a\n...\nb"), 1);
    assert_eq!(count("$ pleach no-such-file\n..."), 1);
}
