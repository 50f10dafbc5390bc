//! `[check.type.NAME]`, and the types that stand wherever one is wanted.

use toml::de::DeValue;

use super::definition::{Definition, Pattern, Separator, TypeId};
use super::judge::Types;
use super::primitive::PRIMITIVES;
use crate::base::error::Result;
use crate::check::files::{Parts, Sourced};
use crate::dtd::attribute::ValueType;
use crate::dtd::file::value::{Entry, suggestion};

const KEYS: &[&str] = &[
    "type",
    "any_of",
    "values",
    "pattern",
    "min",
    "max",
    "list",
    "unique",
    "empty",
    "expects",
    "members",
    "keys",
    "required",
    "items",
    "refers_to",
    "by",
    "within",
    "acyclic",
];
/// How many types may lie between a type and the last one that it is made of.
const DEEPEST: usize = 16;

pub(crate) struct TypeReader<'a> {
    types: Types,
    /// Where each type is defined.
    places: Vec<Option<Entry<'a>>>,
    /// The keys that make a type a reference. They hold selectors, which the rules read.
    pub reference_keys: Vec<(TypeId, Sourced<'a>)>,
}

impl<'a> TypeReader<'a> {
    pub fn new(named: &Parts<'a>) -> Result<TypeReader<'a>> {
        let (types, places, reference_keys) = Default::default();
        let mut reader = TypeReader { types, places, reference_keys };
        for primitive in PRIMITIVES {
            let id = reader.add(None);
            reader.types.all[id].primitive = Some(primitive);
            reader.types.by_name.insert(primitive.name.into(), id);
        }
        for (&name, parts) in named {
            let id = reader.add(parts.last().map(|part| part.entry));
            if reader.types.by_name.insert(name.into(), id).is_some() {
                return Err(parts[0].entry.error(format!("the type `{name}` is built in")));
            }
        }
        for (id, parts) in (PRIMITIVES.len()..).zip(named.values()) {
            parts.iter().try_for_each(|&part| reader.define(id, part))?;
        }
        Ok(reader)
    }

    fn add(&mut self, place: Option<Entry<'a>>) -> TypeId {
        self.types.all.push(Definition::default());
        self.places.push(place);
        self.places.len() - 1
    }

    /// A type's name, a list of the only values, or a table of a type's keys.
    pub fn read(&mut self, source: Sourced<'a>) -> Result<TypeId> {
        let entry = source.entry;
        if let DeValue::String(name) = entry.value {
            return self.named(name, entry);
        }
        let id = self.add(Some(entry));
        self.define(id, source)?;
        Ok(id)
    }

    /// The type that a row gives an attribute, among the attribute's other keys.
    pub fn read_attribute(&mut self, source: Sourced<'a>) -> Result<TypeId> {
        let id = self.add(Some(source.entry));
        for field in crate::dtd::file::attributes::constraints(source.entry) {
            self.set(id, source.with(field))?;
        }
        Ok(id)
    }

    pub fn named(&self, name: &str, entry: Entry<'_>) -> Result<TypeId> {
        self.types.by_name.get(&name.to_ascii_lowercase()).copied().ok_or_else(|| {
            let declared = ValueType::KEYWORDS.iter().map(|&(name, _)| name);
            let declared = declared.filter(|_| entry.row.is_some());
            let near = suggestion(name, self.types.by_name.keys().map(|it| &**it).chain(declared));
            entry.error(format!("unknown value `{name}` in `{}`{near}", entry.key))
        })
    }

    /// The TOML parser limits nesting to 80 levels, which bounds the recursion through here.
    fn define(&mut self, id: TypeId, source: Sourced<'a>) -> Result<()> {
        let entry = source.entry;
        match entry.value {
            DeValue::String(name) => self.types.all[id].base = Some(self.named(name, entry)?),
            DeValue::Array(_) => self.types.all[id].values = strings(entry)?,
            _ => {
                entry.fields(KEYS)?.into_iter().try_for_each(|it| self.set(id, source.with(it)))?
            }
        }
        Ok(())
    }

    fn set(&mut self, id: TypeId, source: Sourced<'a>) -> Result<()> {
        let (field, mut own) = (source.entry, std::mem::take(&mut self.types.all[id]));
        match field.key {
            "type" => own.base = Some(self.read(source)?),
            "any_of" => {
                own.any_of =
                    field.items()?.map(|it| self.read(source.with(it))).collect::<Result<_>>()?;
            }
            "values" => own.values = strings(field)?,
            "pattern" => own.pattern = Some(pattern(source)?),
            "min" => own.min = Some(number(field)?),
            "max" => own.max = Some(number(field)?),
            "list" => {
                let separators = [("space", Separator::Space), ("comma", Separator::Comma)];
                own.list = Some(field.keyword(&separators)?);
            }
            "unique" => own.is_unique = field.flag()?,
            "empty" => own.takes_empty = Some(field.flag()?),
            "expects" => own.expects = Some(field.text()?.into()),
            "members" => {
                let members = &mut own.json.get_or_insert_default().members;
                for member in field.entries()? {
                    members.retain(|(name, _)| name != member.key);
                    members.push((member.key.into(), self.read(source.with(member))?));
                }
            }
            "keys" => own.json.get_or_insert_default().keys = Some(self.read(source)?),
            "required" => own.json.get_or_insert_default().required = choices(field)?,
            "items" => own.json.get_or_insert_default().items = Some(self.read(source)?),
            _ => self.reference_keys.push((id, source)),
        }
        self.types.all[id] = own;
        Ok(())
    }

    pub fn finish(self) -> Result<Types> {
        let all = &self.types.all;
        let mut is_settled = vec![false; all.len()];
        for _ in 0..DEEPEST {
            is_settled = all.iter().map(|own| own.parts().all(|part| is_settled[part])).collect();
        }
        match is_settled.iter().position(|settled| !settled).and_then(|id| self.places[id]) {
            Some(entry) => Err(entry.error(format!(
                "`{}` is made of itself, or of types more than {DEEPEST} deep",
                entry.key
            ))),
            None => Ok(self.types),
        }
    }
}

pub(crate) fn strings(entry: Entry<'_>) -> Result<Vec<String>> {
    Ok(entry.one_or_more()?.iter().map(|each| each.to_string()).collect())
}

/// A list whose items are names, or lists of names of which any one will do.
pub(crate) fn choices(entry: Entry<'_>) -> Result<Vec<Vec<String>>> {
    if entry.value.is_array() {
        entry.items()?.map(strings).collect()
    } else {
        Ok(vec![strings(entry)?])
    }
}

fn number(entry: Entry<'_>) -> Result<f64> {
    let number = match entry.value {
        DeValue::Integer(whole) => {
            i64::from_str_radix(whole.as_str(), whole.radix()).ok().map(|whole| whole as f64)
        }
        DeValue::Float(float) => float.as_str().parse().ok(),
        _ => None,
    };
    number.ok_or_else(|| entry.error(format!("`{}` takes a number", entry.key)))
}

fn pattern(source: Sourced<'_>) -> Result<Pattern> {
    let text = source.entry.text()?;
    let pattern = Pattern::new(text);
    // Alone too, since `a)|(b` would be sound inside the group that anchors it.
    let fault = || regex::Regex::new(text).err().or_else(|| pattern.regex().clone().err());
    match if source.is_built_in { None } else { fault() } {
        Some(error) => {
            let reason = error.to_string();
            let reason = reason.lines().last().unwrap_or_default().trim_start_matches("error: ");
            Err(source.entry.error(format!("`pattern` is no regular expression: {reason}")))
        }
        None => Ok(pattern),
    }
}
