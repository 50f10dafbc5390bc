//! JSON-LD, read as the plain JSON that its publishers take it for. No context is fetched.

use std::fmt;

use serde_json::{Map, Value};

use super::facts::short_name;
use super::graph::{Graph, Stored};
use super::limits::VALUE_BYTES;
use super::marks::Mark;
use super::repair::{decode_references, repair};
use crate::base::diagnostic::Position;
use crate::base::error::Result;
use crate::dtd::Kind;
use crate::tree::Node;

/// Parsed JSON can take forty times the memory of its text.
const LONGEST_BLOCK: usize = 16 << 20;

/// A block of JSON-LD that could not be read, or not to its end.
#[derive(Clone, Debug)]
pub struct Warning {
    position: Option<Position>,
    cause: String,
}

impl Warning {
    /// Where the block starts.
    pub fn position(&self) -> Option<Position> {
        self.position
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a block of JSON-LD cannot be read: {}", self.cause)
    }
}

pub(super) fn read<'a>(graph: &mut Graph<'a>, marks: &[Mark<'a>]) -> Result<Vec<Warning>> {
    let mut warnings = Vec::new();
    for script in marks.iter().map(|mark| mark.node).filter(|&node| is_block(node)) {
        let (values, fault) = parse(&script.text());
        warnings.extend(fault.map(|cause| Warning { position: script.position(), cause }));
        let mut block = Block { graph, script };
        values.into_iter().try_for_each(|value| block.top(value))?;
    }
    Ok(warnings)
}

fn is_block(node: Node<'_>) -> bool {
    let media_type = || node.attribute("type")?.split(';').next();
    node.kind() == Some(Kind::Script)
        && media_type().is_some_and(|it| it.trim().eq_ignore_ascii_case("application/ld+json"))
}

/// The values of a block, and what stopped the reading if something did.
fn parse(text: &str) -> (Vec<Value>, Option<String>) {
    if text.len() > LONGEST_BLOCK {
        return (Vec::new(), Some(format!("it is longer than {} MiB", LONGEST_BLOCK >> 20)));
    } else if let Ok(value @ (Value::Object(_) | Value::Array(_))) = serde_json::from_str(text) {
        return (vec![value], None);
    }
    // Some templates escape the whole block as if it were text.
    let json =
        repair(&if text.contains('"') { text.into() } else { decode_references(text.into()) });
    let mut values = Vec::new();
    for value in serde_json::Deserializer::from_str(&json).into_iter() {
        match value {
            Ok(value @ (Value::Object(_) | Value::Array(_))) => values.push(value),
            Ok(Value::Null) => {}
            Ok(_) => return (values, Some("expected an object".to_owned())),
            Err(error) => {
                // The error's own position is one in the repaired text, so quote that text.
                let end = json.floor_char_boundary(error.column());
                let before = &json[json.floor_char_boundary(end.saturating_sub(30))..end];
                let message = error.to_string();
                let cause = message.split(" at line ").next().unwrap_or_default();
                return (values, Some(format!("{cause} after `{before}`")));
            }
        }
    }
    (values, None)
}

/// Adds one script's values to the graph. `serde_json` refuses more than 128 levels, which bounds
/// the recursion.
struct Block<'g, 'a> {
    graph: &'g mut Graph<'a>,
    script: Node<'a>,
}

impl Block<'_, '_> {
    fn top(&mut self, value: Value) -> Result<()> {
        match value {
            Value::Array(values) => values.into_iter().try_for_each(|value| self.top(value)),
            Value::Object(mut object) => {
                let members = object.shift_remove("@graph");
                let says_more = |key: &String| key != "@context" && key != "@id";
                if object.keys().any(says_more) {
                    self.thing(object, true)?;
                }
                members.map_or(Ok(()), |members| self.top(members))
            }
            _ => Ok(()),
        }
    }

    fn thing(&mut self, object: Map<String, Value>, is_top: bool) -> Result<usize> {
        let thing = self.graph.add_thing(self.script, is_top)?;
        for (key, value) in object {
            match (key.as_str(), value) {
                ("@context", _) => {}
                ("@id", Value::String(id)) => {
                    let id = self.graph.resolve(&decode_references(id))?;
                    self.graph.things[thing].id = Some(id).filter(|id| !id.is_empty());
                }
                ("@id", Value::Number(id)) => self.graph.things[thing].id = Some(id.to_string()),
                ("@id", _) => {}
                ("@type", types) => {
                    let names =
                        types.as_array().map_or(std::slice::from_ref(&types), Vec::as_slice);
                    for name in names.iter().filter_map(Value::as_str) {
                        self.graph.add_type(thing, short_name(name))?;
                    }
                }
                (key, value) => {
                    let value = self.value(short_name(key), value)?;
                    self.graph.add_value(thing, short_name(key), value)?;
                }
            }
        }
        Ok(thing)
    }

    fn value(&mut self, property: &str, value: Value) -> Result<Stored> {
        Ok(match value {
            Value::String(text) => {
                Stored::Text(self.graph.text_for(property, decode_references(text))?)
            }
            Value::Array(values) => {
                self.graph.budget.spend(values.len() * VALUE_BYTES / 2)?;
                let values = values.into_iter().map(|value| self.value(property, value));
                Stored::List(values.collect::<Result<_>>()?)
            }
            Value::Object(mut object) => {
                // These only wrap a value (JSON-LD 1.1, sections 4.2 and 4.3).
                let is_wrapper =
                    object.keys().all(|key| key.starts_with('@') && key != "@language");
                let keys = ["@value", "@list", "@set", "@graph"].into_iter().filter(|_| is_wrapper);
                match keys.into_iter().find_map(|key| object.shift_remove(key)) {
                    Some(inner) => self.value(property, inner)?,
                    None => Stored::Thing(self.thing(object, false)?),
                }
            }
            literal => Stored::Literal(literal.to_string()),
        })
    }
}
