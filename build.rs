//! Compiles the table files in `dtd/`, with the reader that loads a user's file at run time.

#![allow(dead_code, unused_imports, reason = "the script needs only part of these modules")]

#[path = "src/base/mod.rs"]
mod base;
#[path = "src/dtd/mod.rs"]
mod dtd;
#[path = "src/output/rust.rs"]
mod rust;
#[path = "src/sections.rs"]
mod sections;

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use dtd::{Dtd, Syntax};

fn main() {
    println!("cargo::rerun-if-changed=dtd");
    println!("cargo::rustc-cfg=library");
    if let Err(error) = compile() {
        println!("cargo::error={error}");
    }
}

/// A file with a `syntax` key is a table, and is compiled. Any other is an extension: it can go
/// on top of any table, so it is checked here and kept as text.
fn compile() -> Result<(), Box<dyn Error>> {
    let html = Dtd::from_toml_file("dtd/html.toml", Syntax::Html)?;
    let mut paths = Vec::new();
    for entry in fs::read_dir("dtd")?.chain(fs::read_dir("dtd/templates")?) {
        paths.push(entry?.path());
    }
    paths.retain(|path| path.extension().is_some_and(|ending| ending == "toml"));
    paths.sort_by(|one, other| one.file_name().cmp(&other.file_name()));

    let mut code = format!("static HTML: Dtd = {};\n", html.to_rust());
    let (mut tables, mut extensions) = (String::new(), String::new());
    for path in paths {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let text = fs::read_to_string(&path)?;
        let description = top_key(&path, &text, "description")?.unwrap_or_default();
        if name == "html" {
            writeln!(tables, "({name:?}, {description:?}, &HTML),")?;
        } else if top_key(&path, &text, "syntax")?.is_some() {
            let table = Dtd::from_toml_file(&path, Syntax::Html)?.to_rust();
            writeln!(tables, "({name:?}, {description:?}, &{table}),")?;
        } else {
            html.extend_toml_file(&path)?;
            writeln!(extensions, "({name:?}, {description:?}, {text:?}),")?;
        }
    }
    let description = "HTML's kinds and htext, for XHTML or an SGML DTD of HTML";
    writeln!(extensions, "(\"xhtml\", {description:?}, {:?}),", meanings(&html)?)?;
    writeln!(code, "static TABLES: &[(&str, &str, &Dtd)] = &[{tables}];")?;
    writeln!(code, "#[cfg(feature = \"toml\")]")?;
    writeln!(code, "static EXTENSIONS: &[(&str, &str, &str)] = &[{extensions}];")?;
    Ok(fs::write(PathBuf::from(env::var("OUT_DIR")?).join("tables.rs"), code)?)
}

/// An extension that says what a table's elements mean, and nothing of how they are parsed.
fn meanings(dtd: &Dtd) -> Result<String, std::fmt::Error> {
    let mut text = String::new();
    for row in dtd.table().rows.iter().filter(|row| !row.name.contains([' ', '*'])) {
        writeln!(text, "[element.{}]\nkind = \"{}\"", row.name, row.kind)?;
        writeln!(text, "htext = {}\nurls = {:?}", row.htext, row.urls)?;
        writeln!(text, "display = {:?}", row.display.name())?;
        if row.level != 0 {
            writeln!(text, "level = {}", row.level)?;
        }
    }
    Ok(text)
}

fn top_key(path: &Path, text: &str, key: &str) -> Result<Option<String>, String> {
    let table = toml::de::DeTable::parse(text)
        .map_err(|error| format!("{}: {error}", path.display()).replace('\n', " "))?;
    let value = table.get_ref().get(key).and_then(|value| value.get_ref().as_str());
    Ok(value.map(str::to_owned))
}
