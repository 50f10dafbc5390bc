//! Where the manual lists all of something, the list is complete.

use std::process::Command;

use crate::pages::{self, read};

/// The words after `pleach` that name each command, with its help.
fn helps() -> Vec<(String, String)> {
    let (mut helps, mut waiting) = (Vec::new(), vec![String::new()]);
    while let Some(command) = waiting.pop() {
        let mut pleach = Command::new(env!("CARGO_BIN_EXE_pleach"));
        pleach.args(command.split_whitespace()).arg("-h").env_remove("CLICOLOR_FORCE");
        let help = String::from_utf8(pleach.output().unwrap().stdout).unwrap();
        let listed = help.lines().skip_while(|&line| line != "Commands:").skip(1);
        let names = listed.map_while(|line| line.split_whitespace().next());
        waiting
            .extend(names.filter(|&name| name != "help").map(|name| format!("{command} {name}")));
        helps.push((command, help));
    }
    helps
}

/// The long flags that a text names.
fn flags(text: &str) -> Vec<&str> {
    let words = text.split(|c: char| !c.is_ascii_lowercase() && c != '-');
    words.filter(|word| word.starts_with("--")).collect()
}

#[test]
fn every_command_flag_and_limit_is_listed() {
    let (cli, limits, helps) = (read("docs/cli.md"), read("docs/limits.md"), helps());
    assert!(helps.iter().any(|(command, help)| command == " dtd infer" && help.contains("--max-")));
    for (command, help) in &helps {
        assert!(cli.contains(&format!("`pleach{command}")), "docs/cli.md lacks pleach{command}");
        for flag in flags(help) {
            assert!(flags(&cli).contains(&flag), "docs/cli.md lacks {flag}");
            let is_limit = flag.starts_with("--max-");
            assert!(!is_limit || flags(&limits).contains(&flag), "docs/limits.md lacks {flag}");
        }
    }
}

/// The names in the first column of the table that has this first heading.
fn first_column<'a>(markdown: &'a str, heading: &str) -> Vec<&'a str> {
    let lines = markdown.lines().skip_while(|line| !line.starts_with(&format!("| {heading} |")));
    let cells = lines.map_while(|line| line.split('|').nth(1));
    cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).collect()
}

#[test]
fn the_page_on_rust_lists_every_feature() {
    let (manifest, library) = (read("Cargo.toml"), read("docs/library.md"));
    let section = manifest.lines().skip_while(|&line| line != "[features]");
    let entries = section.take_while(|line| !line.is_empty());
    let mut features: Vec<_> = entries.filter_map(|line| Some(line.split_once(" = ")?.0)).collect();
    let mut listed = [first_column(&library, "Feature"), vec!["default", "cli"]].concat();
    features.sort_unstable();
    listed.sort_unstable();
    assert_eq!(listed, features);
}

#[test]
fn the_readme_lists_every_page() {
    let readme = read("README.md");
    let index = readme.split_once("## Manual").unwrap().1;
    for page in pages::manual() {
        let link = format!("(docs/{})", page.file_name().unwrap().display());
        assert!(index.contains(&link), "the README's index lacks {link}");
    }
}

#[test]
fn the_architecture_lists_the_modules_in_their_order() {
    let library = read("src/lib.rs");
    let modules: Vec<_> = (library.lines())
        .filter_map(|line| line.strip_prefix("pub ").unwrap_or(line).strip_prefix("mod "))
        .filter_map(|rest| rest.strip_suffix(';'))
        .filter(|name| !["sections", "__private"].contains(name))
        .collect();
    assert_eq!(first_column(&read("docs/architecture.md"), "Room"), modules);
}
