//! Values that are JSON of a given shape, as an import map is.

use serde_json::Value;

use super::definition::{JsonShape, TypeId};
use super::flaw::{Flaw, Verdict, passes};
use super::judge::Types;
use crate::check::report::{alternatives, nearest_name, short};

/// How a value misses its shape.
struct Mismatch {
    /// How many objects and arrays around the fault had the right shape.
    depth: usize,
    reason: String,
}

fn mismatch(reason: String) -> Result<(), Mismatch> {
    Err(Mismatch { depth: 0, reason })
}

impl Types {
    pub(super) fn judge_json_text(&self, id: TypeId, text: &str) -> Verdict {
        let value = serde_json::from_str(text)
            .map_err(|error| Flaw::whole(text, format!("it is not JSON ({error})")))?;
        self.judge_json(id, &value, "it").map_err(|mismatch| Flaw::whole(text, mismatch.reason))
    }

    /// `serde_json` limits nesting to 128 levels, which bounds the recursion. Messages call the
    /// value `name`.
    fn judge_json(&self, id: TypeId, value: &Value, name: &str) -> Result<(), Mismatch> {
        let own = &self.all[id];
        let not = |sort: &str| {
            mismatch(format!("{name} must be {}", own.expects.as_deref().unwrap_or(sort)))
        };
        match (&own.json, value) {
            (Some(JsonShape { items: Some(item), .. }), Value::Array(items)) => {
                if items.is_empty() && own.takes_empty == Some(false) {
                    return mismatch(format!("{name} must not be empty"));
                }
                let name = format!("each item of {name}");
                items.iter().try_for_each(|each| self.judge_inside(*item, each, &name))
            }
            (Some(JsonShape { items: Some(_), .. }), _) => not("an array"),
            (Some(shape), Value::Object(members)) => self.judge_members(shape, members, name),
            (Some(_), _) => not("an object"),
            (None, Value::String(text)) if !self.is_json(id) => match self.judge(id, text) {
                verdict if passes(&verdict) => Ok(()),
                _ => not(&self.expects(id)),
            },
            (None, _) if own.parts().count() == 0 => not("a string"),
            (None, _) => {
                let mut mismatches = Vec::new();
                for part in own.parts() {
                    let Err(mismatch) = self.judge_json(part, value, name) else { return Ok(()) };
                    mismatches.push(mismatch);
                }
                match mismatches.into_iter().rev().max_by_key(|each| each.depth) {
                    Some(best) if best.depth > 0 || own.expects.is_none() => Err(best),
                    _ => not(""),
                }
            }
        }
    }

    fn is_json(&self, id: TypeId) -> bool {
        self.all[id].json.is_some() || self.all[id].parts().any(|part| self.is_json(part))
    }

    fn judge_inside(&self, id: TypeId, value: &Value, name: &str) -> Result<(), Mismatch> {
        self.judge_json(id, value, name).map_err(|it| Mismatch { depth: it.depth + 1, ..it })
    }

    fn judge_members(
        &self,
        shape: &JsonShape,
        members: &serde_json::Map<String, Value>,
        name: &str,
    ) -> Result<(), Mismatch> {
        let type_of = |key: &str| {
            let fits = |listed: &str| {
                listed.strip_prefix('*').map_or(listed == key, |it| key.ends_with(it))
            };
            shape.members.iter().find(|(listed, _)| fits(listed)).map(|&(_, id)| id)
        };
        // The names come first, so that a shape that does not fit is left before its values are read.
        if let Some(keys) =
            shape.required.iter().find(|all| !all.iter().any(|it| members.contains_key(it)))
        {
            let keys = alternatives(keys.iter().map(|key| format!("`{key}`")));
            return mismatch(format!("{name} needs the member {keys}"));
        }
        for key in members.keys() {
            if type_of(key).is_none() {
                let near =
                    nearest_name(key, shape.members.iter().map(|(listed, _)| listed.as_str()));
                return mismatch(format!("{name} cannot have `{}`{near}", short(key)));
            }
            if let Some(keys) = shape.keys.filter(|&keys| !passes(&self.judge(keys, key))) {
                return mismatch(format!("each key of {name} must be {}", self.expects(keys)));
            }
        }
        members.iter().try_for_each(|(key, value)| match type_of(key) {
            Some(id) => self.judge_inside(id, value, &format!("`{}`", short(key))),
            None => Ok(()),
        })
    }
}
