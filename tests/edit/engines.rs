//! Real templates that compile in their own engine still do so after an edit.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use pleach::ErrorKind;
use pleach::edit::Edit;

use crate::actions::on;
use crate::common::{files, shared};
use crate::templates;

/// What would be code in some language, were it not escaped.
const HOSTILE: &str = "{{ {% {# <% <?php {a \"' \\";

fn edits() -> [Edit; 8] {
    [
        on("a, img, input, option")
            .set("data-note", HOSTILE)
            .rename_attribute("title", "data-title"),
        on("[class]").add_class("new").remove_class("btn").rename_class("row", "grid"),
        on("[href]").substitute("href", "^|/", "/a/").unwrap().add_token("rel", "me"),
        on("div").rename("section"),
        on("span, b").unwrap(),
        on("i, br, hr").remove(),
        on("h1, h2, h3, th, button").set_text(HOSTILE),
        on("li, p").before("<!--a-->").append("<b>b</b>"),
    ]
}

/// `command` runs a script of `tests/edit/engines`, which prints each path that compiles.
fn assert_compile(folder: &str, language: &str, command: [&str; 2], least: usize) {
    let (scratch, parser) = (tempfile::tempdir().unwrap(), templates::parser(language));
    let (originals, mut pairs) = (files(&shared("templates").join(folder), ""), Vec::new());
    for path in &originals {
        for edit in edits() {
            match edit.apply(&parser, &fs::read(path).unwrap()) {
                Ok(edited) if edited.is_changed() => {
                    let new = scratch.path().join(pairs.len().to_string());
                    fs::write(&new, edited.bytes()).unwrap();
                    pairs.push((path, new, edit));
                }
                Ok(_) => {}
                Err(error) => {
                    assert_eq!(error.kind(), ErrorKind::Risk, "{}: {error}", path.display())
                }
            }
        }
    }
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/edit/engines").join(command[1]);
    let paths = originals.iter().chain(pairs.iter().map(|(_, new, _)| new));
    let output = Command::new(command[0]).arg(script).args(paths).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let compiled: HashSet<PathBuf> =
        String::from_utf8_lossy(&output.stdout).lines().map(PathBuf::from).collect();
    pairs.retain(|(old, ..)| compiled.contains(*old));
    for (old, new, edit) in &pairs {
        assert!(compiled.contains(new), "{} does not compile after {edit:?}", old.display());
    }
    println!("{} edited templates compile with {}", pairs.len(), command[1]);
    assert!(pairs.len() >= least);
}

#[test]
#[ignore = "needs ../shared and python3-jinja2"]
fn in_jinja2() {
    assert_compile("jinja", "jinja", ["/usr/bin/python3", "in_jinja2.py"], 15);
}

#[test]
#[ignore = "needs ../shared and python3-django"]
fn in_django() {
    assert_compile("jinja", "django", ["/usr/bin/python3", "in_django.py"], 15);
}

#[test]
#[ignore = "needs ../shared and php-cli"]
fn in_php() {
    assert_compile("php", "php", ["php", "in_php.php"], 30);
}

#[test]
#[ignore = "needs ../shared and ruby-erubi"]
fn in_ruby() {
    assert_compile("erb", "erb", ["ruby", "in_ruby.rb"], 30);
}

#[test]
#[ignore = "needs ../shared, node, and svelte in NODE_PATH"]
fn in_svelte() {
    assert_compile("svelte", "svelte", ["node", "in_svelte.cjs"], 20);
}
