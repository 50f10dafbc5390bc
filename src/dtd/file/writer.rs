//! Lays out the text of a table file.

use std::fmt::Display;

use toml_writer::{ToTomlKey, ToTomlValue, TomlStringBuilder};

/// A list that is longer than this gets a line for each item.
const WIDTH: usize = 100;

/// Keys, each with its value in TOML. A key without a value is left out.
pub(crate) type Fields<'a> = Vec<(&'a str, Option<String>)>;

/// `[path]` and its keys, or nothing if there are none. An empty path is the top of the file.
pub(crate) fn section(path: &[&str], fields: Fields<'_>) -> String {
    let lines: String = pairs(fields).map(|pair| pair + "\n").collect();
    if path.is_empty() || lines.is_empty() { lines } else { heading(path) + &lines }
}

pub(crate) fn heading(path: &[&str]) -> String {
    let path: Vec<String> = path.iter().map(|key| key.to_toml_key()).collect();
    format!("\n[{}]\n", path.join("."))
}

pub(crate) fn inline(fields: Fields<'_>) -> String {
    match pairs(fields).collect::<Vec<_>>().join(", ") {
        pairs if pairs.is_empty() => "{}".into(),
        pairs => format!("{{ {pairs} }}"),
    }
}

fn pairs(fields: Fields<'_>) -> impl Iterator<Item = String> {
    fields
        .into_iter()
        .filter_map(|(key, value)| Some(format!("{} = {}", key.to_toml_key(), value?)))
}

/// Writes a string on one line, so that no change of the file's line ends can change it.
pub(crate) fn text(text: impl AsRef<str>) -> String {
    TomlStringBuilder::new(text.as_ref()).as_basic().to_toml_value()
}

pub(crate) fn list(items: impl IntoIterator<Item = String>) -> String {
    let items: Vec<String> = items.into_iter().collect();
    match items.join(", ") {
        line if line.len() <= WIDTH => format!("[{line}]"),
        _ => format!("[\n    {},\n]", items.join(",\n    ")),
    }
}

/// Writes a list of strings, or gives `None` if there are none.
pub(crate) fn texts(items: impl IntoIterator<Item: AsRef<str>>) -> Option<String> {
    let mut items = items.into_iter().map(text).peekable();
    items.peek().is_some().then(|| list(items))
}

/// Writes a flag or a number, or gives `None` if it has its default value.
pub(crate) fn unless<T: PartialEq + Display>(value: T, default: T) -> Option<String> {
    (value != default).then(|| value.to_string())
}
