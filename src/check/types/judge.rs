//! Holds a value against a type.

use std::collections::HashSet;

use rustc_hash::FxHashMap;

use super::definition::{Definition, Separator, TypeId};
use super::flaw::{Flaw, Verdict, passes};
use super::primitive::BOOLEAN;
use crate::check::report::{alternatives, nearest, short};

/// A type that has read more of a value than this many bytes is likely the one that was meant.
const TELLING: usize = 4;

/// The types that a table knows.
#[derive(Default)]
pub(crate) struct Types {
    pub(super) all: Vec<Definition>,
    pub(super) by_name: FxHashMap<String, TypeId>,
}

impl Types {
    /// The type itself, the one that it narrows, and so on.
    pub fn lineage(&self, id: TypeId) -> impl Iterator<Item = TypeId> {
        std::iter::successors(Some(id), |&id| self.all[id].base)
    }

    /// Whether an attribute of this type is written without a value.
    pub fn is_boolean(&self, id: TypeId) -> bool {
        self.lineage(id).any(|id| self.all[id].primitive.is_some_and(|it| it.name == BOOLEAN))
    }

    /// As `judge`, but a boolean attribute may also have its own name for a value.
    pub fn judge_attribute(&self, id: TypeId, name: &str, value: &str) -> Verdict {
        match value.eq_ignore_ascii_case(name) && self.is_boolean(id) {
            true => Ok(()),
            false => self.judge(id, value),
        }
    }

    /// The reader bounds how deep types are made of types, and so the recursion here.
    pub fn judge(&self, id: TypeId, value: &str) -> Verdict {
        let own = &self.all[id];
        match own.takes_empty {
            Some(true) if value.is_empty() => return Ok(()),
            Some(false) if value.trim_ascii().is_empty() => return Err(Flaw::whole(value, "")),
            _ => {}
        }
        match own.list {
            None if own.json.is_some() => self.judge_json_text(id, value),
            None => self.judge_item(own, value),
            Some(Separator::Space) => self.judge_list(own, value, value.split_ascii_whitespace()),
            Some(Separator::Comma) => {
                self.judge_list(own, value, value.split(',').map(str::trim_ascii))
            }
        }
    }

    fn judge_list<'v>(
        &self,
        own: &Definition,
        value: &str,
        items: impl Iterator<Item = &'v str>,
    ) -> Verdict {
        let (mut seen, mut doubt) = (HashSet::new(), Ok(()));
        for item in items {
            let verdict = self
                .judge_item(own, item)
                .map_err(|flaw| flaw.or_not(item, &self.expects_of_item(own)).within(value, item));
            match verdict {
                Ok(()) => {}
                _ if passes(&verdict) => doubt = verdict,
                _ => return verdict,
            }
            let key =
                || if own.values.is_empty() { item.into() } else { item.to_ascii_lowercase() };
            if own.is_unique && !seen.insert(key()) {
                return Err(Flaw::of_part(value, item, format!("`{}` is repeated", short(item))));
            }
        }
        doubt
    }

    fn judge_item(&self, own: &Definition, value: &str) -> Verdict {
        let mut verdict = match (own.primitive, own.base) {
            (Some(primitive), _) => (primitive.judge)(value, &|name, part| {
                let id = *self.by_name.get(name)?;
                Some(self.judge_word(id, part))
            }),
            (None, Some(base)) => self.judge(base, value),
            (None, None) => Ok(()),
        };
        if passes(&verdict) && !own.any_of.is_empty() {
            verdict = self.judge_any(&own.any_of, value);
        }
        if !passes(&verdict) {
            return verdict;
        }
        if !own.values.is_empty() && !own.values.iter().any(|it| it.eq_ignore_ascii_case(value)) {
            let near = nearest(value, own.values.iter().map(String::as_str));
            let reason = near.map(|near| format!("the nearest valid value is `{near}`"));
            return Err(Flaw::whole(value, reason.unwrap_or_default()));
        }
        let is_in_range = |number: f64| {
            own.min.is_none_or(|min| number >= min) && own.max.is_none_or(|max| number <= max)
        };
        let fits = own.pattern.as_ref().is_none_or(|pattern| {
            pattern.regex().as_ref().is_ok_and(|regex| regex.is_match(value))
        });
        if !fits || (own.min.or(own.max).is_some() && !value.parse().is_ok_and(is_in_range)) {
            return Err(Flaw::whole(value, ""));
        }
        verdict
    }

    /// Judges a word for a primitive. Only its own keys count, so that no type can lead back to
    /// the primitive that asked.
    fn judge_word(&self, id: TypeId, word: &str) -> Verdict {
        let own = &self.all[id];
        let is_flat =
            |id: TypeId| self.all[id].primitive.is_none() && self.all[id].parts().count() == 0;
        match own.primitive.is_none() && own.parts().all(is_flat) {
            true => self.judge(id, word).map_err(|flaw| flaw.or_not(word, &self.expects(id))),
            false => Ok(()),
        }
    }

    /// Where no type fits, the flaw is that of the one which read furthest.
    fn judge_any(&self, types: &[TypeId], value: &str) -> Verdict {
        let mut best = Flaw::whole(value, "");
        for &id in types {
            match self.judge(id, value) {
                Err(flaw) if flaw.is_doubt => return Err(flaw),
                Err(flaw) if flaw.range.start > best.range.start.max(TELLING) => best = flaw,
                // Of a list of keywords, it is the one that is nearest.
                Err(flaw) if best.reason.is_empty() && !self.all[id].values.is_empty() => {
                    best = flaw
                }
                Err(_) => {}
                Ok(()) => return Ok(()),
            }
        }
        Err(best)
    }

    /// What a message says that an attribute of this type takes.
    pub fn expects(&self, id: TypeId) -> String {
        let own = &self.all[id];
        match (&own.expects, own.list) {
            (Some(words), _) => words.clone(),
            (None, Some(Separator::Space)) => "a list with spaces between its items".into(),
            (None, Some(Separator::Comma)) => "a list with commas between its items".into(),
            (None, None) => self.expects_of_item(own),
        }
    }

    fn expects_of_item(&self, own: &Definition) -> String {
        let quoted = |value: &String| match value.as_str() {
            "" => "no value".to_owned(),
            value => format!("`{}`", short(value)),
        };
        let sort = match (own.primitive, own.base, &own.pattern) {
            _ if !own.values.is_empty() => alternatives(own.values.iter().map(quoted)),
            _ if !own.any_of.is_empty() => alternatives(own.parts().map(|id| self.expects(id))),
            (.., Some(pattern)) => format!("text that matches `{}`", short(&pattern.source)),
            (Some(primitive), ..) => primitive.expects.into(),
            (_, Some(base), _) => self.expects(base),
            _ if own.min.or(own.max).is_some() => "a number".into(),
            _ => "some text".into(),
        };
        match (own.min, own.max) {
            (Some(min), Some(max)) => format!("{sort} from {min} to {max}"),
            (Some(min), None) => format!("{sort} of at least {min}"),
            (None, Some(max)) => format!("{sort} of at most {max}"),
            (None, None) => sort,
        }
    }
}
