//! A table as it was guessed, with the reasons, and the two ways to write it.

use crate::dtd::file::writer::{heading, inline, list, text, texts};
use crate::dtd::{Kind, Syntax};

pub(super) struct Draft {
    pub syntax: Syntax,
    /// The lines of the comment at the top of the file.
    pub notes: Vec<String>,
    /// The keys at the top, with their values in TOML.
    pub options: Vec<(&'static str, Guess<String>)>,
    pub rows: Vec<DraftRow>,
}

/// A value, and the evidence for it if the row's own comment does not give that.
#[derive(Clone)]
pub(super) struct Guess<T> {
    pub value: T,
    pub evidence: String,
}

pub(super) fn guess<T>(value: T, evidence: impl Into<String>) -> Option<Guess<T>> {
    Some(Guess { value, evidence: evidence.into() })
}

#[derive(Clone, Default)]
pub(super) struct DraftRow {
    pub name: String,
    pub evidence: String,
    pub content: Option<Guess<String>>,
    /// The element's attributes. `None` allows any.
    pub attributes: Option<Vec<DraftAttribute>>,
    pub parents: Option<Guess<Vec<String>>>,
    pub omits_end: bool,
    pub kind: Option<Guess<Kind<'static>>>,
    pub htext: Option<Guess<bool>>,
    pub urls: Option<Guess<Vec<String>>>,
}

#[derive(Clone, Default)]
pub(super) struct DraftAttribute {
    pub name: String,
    pub is_required: bool,
    pub values: Vec<String>,
    pub evidence: String,
}

impl Draft {
    pub fn to_toml(&self) -> String {
        let mut out: String = self.notes.iter().map(|note| comment(note) + "\n").collect();
        out += &format!("\nformat = 1\nsyntax = {}\n", text(self.syntax.name()));
        for (key, option) in &self.options {
            out += &line(key, Some(option), String::clone);
        }
        for row in &self.rows {
            let names = |names: &Vec<String>| list(names.iter().map(text));
            out += &format!("\n{}{}", comment(&row.evidence), heading(&["element", &row.name]));
            out += &line("content", row.content.as_ref(), |content| text(content));
            out += &row.attributes.as_deref().map(attribute_lines).unwrap_or_default();
            out += &line("parents", row.parents.as_ref(), names);
            out += if row.omits_end { "omit_end = true\n" } else { "" };
            out += &line("kind", row.kind.as_ref(), |kind| text(kind.to_string()));
            out += &line("htext", row.htext.as_ref(), bool::to_string);
            out += &line("urls", row.urls.as_ref(), names);
        }
        out
    }

    pub fn to_declarations(&self) -> String {
        let mut out = format!("<!-- {} -->\n", self.notes[0]);
        for DraftRow { name, evidence, content, attributes, .. } in &self.rows {
            let (omission, model) = match content.as_ref().map_or("ANY", |it| &it.value) {
                "empty" => ("- O ", "EMPTY"),
                model => ("- - ", model),
            };
            let omission = if self.syntax == Syntax::Sgml { omission } else { "" };
            out += &format!("\n<!-- {evidence} -->\n<!ELEMENT {name} {omission}{model}>\n");
            let list: String = attributes.iter().flatten().map(definition).collect();
            if !list.is_empty() {
                out += &format!("<!ATTLIST {name}{list}>\n");
            }
        }
        out
    }
}

/// Writes a TOML comment. It replaces control characters, which could end it or drive a terminal.
fn comment(words: &str) -> String {
    format!("# {}", words.replace(char::is_control, "\u{FFFD}")).trim_end().to_owned()
}

fn remark(evidence: &str) -> String {
    if evidence.is_empty() { String::new() } else { format!("  {}", comment(evidence)) }
}

fn line<T>(key: &str, guess: Option<&Guess<T>>, write: impl Fn(&T) -> String) -> String {
    let line = guess.map(|it| format!("{key} = {}{}\n", write(&it.value), remark(&it.evidence)));
    line.unwrap_or_default()
}

/// Writes the `attributes` key: a list of names, or a line for each if any has more than a name.
fn attribute_lines(all: &[DraftAttribute]) -> String {
    let is_plain = |each: &DraftAttribute| !each.is_required && each.values.is_empty();
    if all.iter().all(is_plain) {
        return format!("attributes = {}\n", list(all.iter().map(|each| text(&each.name))));
    }
    let lines = all.iter().map(|each| {
        let fields = vec![
            ("name", Some(text(&each.name))),
            ("values", texts(&each.values)),
            ("required", each.is_required.then(|| true.to_string())),
        ];
        let value = if is_plain(each) { text(&each.name) } else { inline(fields) };
        format!("    {value},{}\n", remark(&each.evidence))
    });
    format!("attributes = [\n{}]\n", lines.collect::<String>())
}

fn definition(attribute: &DraftAttribute) -> String {
    let declared = match &*attribute.name {
        // The xml:id Recommendation, §4, requires this type.
        "xml:id" => "ID".to_owned(),
        _ if attribute.values.is_empty() => "CDATA".to_owned(),
        _ => format!("({})", attribute.values.join(" | ")),
    };
    let presence = if attribute.is_required { "#REQUIRED" } else { "#IMPLIED" };
    format!("\n  {} {declared} {presence}", attribute.name)
}
