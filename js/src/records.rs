//! Records, the rows of a table, and the data of a form.

use pleach::__private::binding::{self, CellTexts, Field};
use pleach::records::Record;
use pleach::{Error, suggest};
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::advice;
use crate::error::Result;
use crate::search::Query;
use crate::tree::Tree;

/// A field's name, its search, and the fields of a nested record.
#[derive(Deserialize)]
struct Given(String, Query, Option<Vec<Given>>);

fn fields(given: Vec<Given>) -> Vec<Field> {
    let field =
        |Given(name, query, inner)| Field { name, search: query.into(), inner: inner.map(fields) };
    given.into_iter().map(field).collect()
}

#[wasm_bindgen]
impl Tree {
    pub fn records(&self, node: u32, query: &str, given: &str) -> Result<String> {
        let search = serde_json::from_str::<Query>(query)?.into();
        let fields = binding::fields(&fields(serde_json::from_str(given)?))?;
        let (records, cut) =
            binding::records(self.node(node), &search, &fields, self.url.as_deref())?;
        Ok(with_warnings(&records, cut))
    }

    pub fn record(&self, node: u32, given: &str) -> Result<String> {
        let fields = binding::fields(&fields(serde_json::from_str(given)?))?;
        Ok(with_warnings(&[binding::record(self.node(node), &fields, self.url.as_deref())?], None))
    }

    pub fn rows(&self, node: u32) -> Result<String> {
        Ok(with_warnings(&binding::rows(self.node(node))?, None))
    }

    pub fn grid(&self, node: u32) -> Result<String> {
        let CellTexts { texts, rows } = binding::grid(self.node(node))?;
        Ok(serde_json::to_string(&(texts, rows))?)
    }

    #[wasm_bindgen(js_name = formData)]
    pub fn form_data(&self, node: u32, submitter: Option<u32>) -> Result<String> {
        let submitter = submitter.map(|button| self.node(button).id());
        Ok(json!(binding::form_data(self.node(node), submitter)?).to_string())
    }

    /// The lists of the page, or those that give the values of `example`.
    pub fn suggest(&self, example: &str) -> Result<String> {
        let (pages, example) =
            ([&self.document], serde_json::from_str::<Vec<(String, String)>>(example)?);
        let guesses = match example.is_empty() {
            true => suggest::lists(pages)?,
            false => suggest::by_example(pages, example.iter().map(|(name, it)| (&**name, &**it)))?,
        };
        let guesses = guesses.iter().map(|guess| {
            json!({
                "selector": guess.selector(),
                "count": guess.count(),
                "fields": Vec::from_iter(guess.fields()),
                "samples": Value::from_iter(guess.samples().iter().map(object)),
            })
        });
        Ok(Value::from_iter(guesses).to_string())
    }
}

/// The records, and what to warn of.
fn with_warnings(records: &[Record], cut: Option<Error>) -> String {
    let doubts = binding::first_doubts(records).map(advice::on_field);
    let warnings = Value::from_iter(cut.map(|cut| cut.to_string()).into_iter().chain(doubts));
    Value::from(vec![records.iter().map(object).collect(), warnings]).to_string()
}

fn object(record: &Record) -> Value {
    binding::record_json(record).into()
}
