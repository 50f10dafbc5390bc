//! `--format sarif`: one log for the whole run. The sections are those of SARIF 2.1.0.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use indexmap::IndexMap;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use pleach::check::Explanation;
use pleach::{Code, Position};
use serde_json::{Value, json};
use url::Url;

use super::problem::{Problem, portable};
use crate::Result;
use crate::batch::Input;
use crate::console::{self, TextGuard};

const SCHEMA: &str =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

/// All but `/` and the unreserved characters of RFC 3986.
const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_').remove(b'~');

/// Each result as its code and its JSON. They are kept by document, so that the log is the same
/// however the threads ran.
#[derive(Default)]
pub struct Log(Mutex<BTreeMap<String, Vec<(Code, String)>>>);

impl Log {
    pub fn add(&self, problem: &Problem<'_>, input: &Input) {
        let url = input.url().filter(|_| problem.entity.is_none());
        let uri = uri(url, problem.entity.unwrap_or(input.name()));
        let place = |region: Value| json!({ "artifactLocation": { "uri": uri }, "region": region });
        let start = |at: Position| json!({ "startLine": at.line(), "startColumn": at.column() });
        let mut region = start(problem.position);
        region["endLine"] = problem.end.line().into();
        region["endColumn"] = problem.end.column().into();
        let mut result = json!({
            "ruleId": problem.code.name(),
            "level": problem.severity.name(),
            "message": message(problem.message),
            "locations": [{ "physicalLocation": place(region) }],
        });
        if let Some((_, at, note)) = problem.related {
            let related = json!({ "physicalLocation": place(start(at)), "message": message(note) });
            result["relatedLocations"] = json!([related]);
        }
        let mut results = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        results.entry(input.place()).or_default().push((problem.code, result.to_string()));
    }

    /// `is_complete` says that every document could be checked.
    pub fn write(self, is_complete: bool) -> Result<()> {
        let results = self.0.into_inner().unwrap_or_else(PoisonError::into_inner);
        let mut rules = IndexMap::new();
        for &(code, _) in results.values().flatten() {
            if !rules.contains_key(&code) {
                rules.insert(code, rule(code)?);
            }
        }
        let rules = Vec::from_iter(rules.into_values());
        let tool = json!({ "driver": { "name": "pleach", "version": env!("CARGO_PKG_VERSION"), "rules": rules } });
        let mut out = TextGuard::new().around(console::stdout());
        write!(out, r#"{{"$schema":"{SCHEMA}","version":"2.1.0","runs":[{{"tool":{tool},"#)?;
        write!(out, r#""invocations":[{{"executionSuccessful":{is_complete}}}],"#)?;
        write!(out, r#""columnKind":"unicodeCodePoints","results":["#)?;
        for (place, (_, result)) in results.values().flatten().enumerate() {
            write!(out, "{}\n{result}", if place == 0 { "" } else { "," })?;
        }
        writeln!(out, "]}}]}}")?;
        Ok(out.flush()?)
    }
}

/// §3.49, a `reportingDescriptor`.
fn rule(code: Code) -> Result<Value> {
    let explanation = Explanation::of(code)?;
    Ok(json!({
        "id": code.name(),
        "shortDescription": message(code.summary()),
        "fullDescription": message(explanation.rule()),
        "help": message(&format!("{} See {}.", explanation.rule(), explanation.section())),
        "defaultConfiguration": { "level": code.severity().name() },
    }))
}

/// A message in which no text is a placeholder (§3.11.5) or a link (§3.11.6).
fn message(text: &str) -> Value {
    let mut text = text.replace('{', "{{").replace('}', "}}");
    if text.contains("](") {
        text = text.replace('\\', r"\\").replace('[', r"\[").replace(']', r"\]");
    }
    json!({ "text": text })
}

/// §3.4.3: a page's URL, or else a reference that is relative if the file's name is.
fn uri(url: Option<&str>, file: &str) -> String {
    let absolute = url.and_then(|url| Url::parse(url).ok());
    match absolute.or_else(|| Url::from_file_path(Path::new(file)).ok()) {
        Some(url) => url.into(),
        None => utf8_percent_encode(&portable(file), ESCAPED).to_string(),
    }
}
