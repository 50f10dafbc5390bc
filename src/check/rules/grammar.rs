//! Reads a selector.

use std::collections::HashMap;

use super::selector::{Axis, Selectors, Test, TestId, ValueTest};
use crate::base::error::{Error, Result};
use crate::check::files::{Parts, Sourced};
use crate::check::types::TypeReader;
use crate::dtd::file::value::suggestion;
use crate::dtd::table::Table;

/// How deep tests may nest. It bounds the recursion in reading them and in matching them.
const DEEPEST: usize = 48;
const PSEUDO_CLASSES: [&str; 9] =
    ["is", "not", "has", "surely", "valid", "named-by", "root", "empty", "custom"];

pub(super) struct SelectorReader<'a> {
    pub table: &'a Table,
    pub types: TypeReader<'a>,
    pub selectors: Selectors,
    /// How deep each test is.
    depths: Vec<usize>,
    /// How many selectors are being read, one inside another.
    nesting: usize,
    named: &'a Parts<'a>,
    read_already: HashMap<&'a str, TestId>,
}

/// The part of a selector that is still to be read.
struct Rest<'a> {
    text: &'a str,
    source: Sourced<'a>,
}

impl<'a> Rest<'a> {
    fn take(&mut self, token: &str) -> bool {
        self.text.strip_prefix(token).map(|after| self.text = after).is_some()
    }

    /// As `take`, with any blanks around the token.
    fn take_spaced(&mut self, token: &str) -> bool {
        let after = self.text.trim_start().strip_prefix(token);
        after.map(|after| self.text = after.trim_start()).is_some()
    }

    fn expect(&mut self, token: &str) -> Result<()> {
        let after = self.text.trim_start().strip_prefix(token);
        self.text = after.ok_or_else(|| self.lacks(&format!("`{token}`")))?;
        Ok(())
    }

    fn lacks(&self, what: &str) -> Error {
        let place = match self.text.trim() {
            "" => "at its end".to_owned(),
            rest => format!("before `{}`", rest.chars().take(20).collect::<String>()),
        };
        self.source.entry.error(format!("the selector needs {what} {place}"))
    }

    /// Reads up to a blank or one of `ends`. A backslash makes the next character part of the word.
    fn word(&mut self, ends: &str) -> String {
        let (mut word, mut characters) = (String::new(), self.text.chars());
        while let Some(next) =
            characters.next().filter(|it| !it.is_whitespace() && !ends.contains(*it))
        {
            word.extend(if next == '\\' { characters.next() } else { Some(next) });
            self.text = characters.as_str();
        }
        word
    }

    fn name(&mut self, ends: &str) -> Result<String> {
        Some(self.word(ends)).filter(|word| !word.is_empty()).ok_or_else(|| self.lacks("a name"))
    }

    /// `a|"b c"|d`
    fn values(&mut self) -> Result<Vec<String>> {
        let mut values = Vec::new();
        while values.is_empty() || self.take("|") {
            let quote = ["\"", "'"].into_iter().find(|quote| self.take(quote));
            values.push(match quote {
                Some(quote) => {
                    let (value, after) =
                        self.text.split_once(quote).ok_or_else(|| self.lacks("a closing quote"))?;
                    self.text = after;
                    value.into()
                }
                None => self.name("|]")?,
            });
        }
        Ok(values)
    }
}

/// What ends the name of an element or of a pseudo-class.
const NAME_ENDS: &str = "[]():,>~+|.#*";

impl<'a> SelectorReader<'a> {
    pub fn new(table: &'a Table, types: TypeReader<'a>, named: &'a Parts<'a>) -> Result<Self> {
        let (selectors, depths, read_already) = Default::default();
        let mut reader =
            SelectorReader { table, types, selectors, depths, nesting: 0, named, read_already };
        for name in named.keys() {
            reader.read_named(name)?;
        }
        Ok(reader)
    }

    /// The selector that is the entry's value.
    pub fn read(&mut self, source: Sourced<'a>) -> Result<TestId> {
        self.read_text(source.entry.text()?, source)
    }

    pub fn read_text(&mut self, text: &'a str, source: Sourced<'a>) -> Result<TestId> {
        let mut rest = Rest { text, source };
        let test = self.list(&mut rest, Self::complex)?;
        if rest.text.trim().is_empty() { Ok(test) } else { Err(rest.lacks("a comma")) }
    }

    fn read_named(&mut self, name: &str) -> Result<Option<TestId>> {
        let found = self.named.get_key_value(name);
        let Some((&name, &source)) = found.and_then(|(name, parts)| Some((name, parts.last()?)))
        else {
            return Ok(None);
        };
        if !self.read_already.contains_key(name) {
            let test = self.read(source)?;
            self.read_already.insert(name, test);
        }
        Ok(self.read_already.get(name).copied())
    }

    fn add(&mut self, test: Test, rest: &Rest<'_>) -> Result<TestId> {
        let parts = match &test {
            Test::All(parts) | Test::Any(parts) if parts.len() == 1 => return Ok(parts[0]),
            Test::All(parts) | Test::Any(parts) => &parts[..],
            Test::Not(part)
            | Test::Surely(part)
            | Test::Related(_, part)
            | Test::NamedBy(_, part) => std::slice::from_ref(part),
            _ => &[],
        };
        let depth = parts.iter().map(|&part| self.depths[part] + 1).max().unwrap_or(0);
        if depth > DEEPEST {
            return Err(too_deep(rest));
        }
        self.depths.push(depth);
        self.selectors.tests.push(test);
        Ok(self.depths.len() - 1)
    }

    /// `a, b`
    fn list(
        &mut self,
        rest: &mut Rest<'a>,
        item: fn(&mut Self, &mut Rest<'a>) -> Result<TestId>,
    ) -> Result<TestId> {
        self.nesting += 1;
        if self.nesting > DEEPEST {
            return Err(too_deep(rest));
        }
        let mut parts = Vec::new();
        rest.text = rest.text.trim_start();
        while parts.is_empty() || rest.take_spaced(",") {
            parts.push(item(self, rest)?);
        }
        self.nesting -= 1;
        self.add(Test::Any(parts), rest)
    }

    /// `a b > c ~ d`
    fn complex(&mut self, rest: &mut Rest<'a>) -> Result<TestId> {
        let mut test = self.compound(rest)?;
        loop {
            let axis = match rest.text.trim_start() {
                _ if rest.take_spaced(">") => Axis::Parent,
                _ if rest.take_spaced("~") => Axis::Earlier,
                next if next.is_empty() || next.starts_with([',', ')']) => return Ok(test),
                next if next.len() == rest.text.len() => return Err(rest.lacks("a comma")),
                _ => Axis::Ancestor,
            };
            rest.text = rest.text.trim_start();
            let parts = vec![self.compound(rest)?, self.add(Test::Related(axis, test), rest)?];
            test = self.add(Test::All(parts), rest)?;
        }
    }

    /// What `:has()` holds: `a`, `> a` or `~ a`.
    fn relative(&mut self, rest: &mut Rest<'a>) -> Result<TestId> {
        let axis = match () {
            () if rest.take_spaced(">") => Axis::Child,
            () if rest.take_spaced("~") => Axis::Later,
            () => Axis::Descendant,
        };
        let test = self.compound(rest)?;
        self.add(Test::Related(axis, test), rest)
    }

    /// `a[b]:c`
    fn compound(&mut self, rest: &mut Rest<'a>) -> Result<TestId> {
        let mut parts = Vec::new();
        if !rest.take("*") && !rest.text.starts_with(['[', ':']) {
            let test = self.element(rest)?;
            parts.push(self.add(test, rest)?);
        }
        loop {
            parts.push(if rest.take("[") {
                let test = self.attribute(rest)?;
                self.add(test, rest)?
            } else if rest.take(":") {
                self.pseudo_class(rest)?
            } else {
                return self.add(Test::All(parts), rest);
            });
        }
    }

    /// `a`, `svg|a` or `svg|*`
    fn element(&mut self, rest: &mut Rest<'a>) -> Result<Test> {
        let mut name = rest.name(NAME_ENDS)?;
        if rest.take("|") {
            // The first namespace is that of the table's own elements, whose rows have no prefix.
            let namespace = if self.table.namespace_id(&name) == 1 { String::new() } else { name };
            if rest.take("*") {
                return Ok(Test::Namespace(namespace));
            }
            name = format!("{namespace} {}", rest.name(NAME_ENDS)?).trim_start().into();
        }
        let is_known =
            || self.table.find(&name).or_else(|| self.table.find_pattern(&name)).is_some();
        // A custom element needs no row.
        if !rest.source.is_built_in && self.table.is_complete && !name.contains('-') && !is_known()
        {
            let near = suggestion(&name, self.table.rows.iter().map(|row| &*row.name));
            return Err(rest
                .source
                .entry
                .error(format!("the table has no row for `{name}`{near}")));
        }
        let next = self.selectors.names.len();
        Ok(Test::Name(*self.selectors.names.entry(self.table.key(&name).into()).or_insert(next)))
    }

    /// What follows `[`.
    fn attribute(&mut self, rest: &mut Rest<'a>) -> Result<Test> {
        let name = self.table.key(&rest.name("]=~^")?).into_owned();
        let test = match () {
            () if rest.take_spaced("=") => ValueTest::Equals(rest.values()?),
            () if rest.take_spaced("~=") => ValueTest::HasWord(rest.values()?),
            () if rest.take_spaced("^=") => ValueTest::StartsWith(rest.values()?),
            () => ValueTest::Present,
        };
        rest.expect("]")?;
        Ok(Test::Attribute(name, test))
    }

    /// What follows `:`.
    fn pseudo_class(&mut self, rest: &mut Rest<'a>) -> Result<TestId> {
        let name = rest.name(NAME_ENDS)?;
        let test = match &*name {
            "root" => return self.add(Test::Root, rest),
            "custom" => return self.add(Test::Custom, rest),
            "empty" => return self.add(Test::Empty, rest),
            _ if !PSEUDO_CLASSES.contains(&&*name) => {
                return self.read_named(&name)?.ok_or_else(|| {
                    let near = suggestion(&name, self.named.keys().copied().chain(PSEUDO_CLASSES));
                    rest.source.entry.error(format!("no selector is named `{name}`{near}"))
                });
            }
            _ if !rest.take_spaced("(") => return Err(rest.lacks("`(`")),
            "is" => Test::Any(vec![self.list(rest, Self::complex)?]),
            "not" => Test::Not(self.list(rest, Self::complex)?),
            "surely" => Test::Surely(self.list(rest, Self::complex)?),
            "has" => Test::Any(vec![self.list(rest, Self::relative)?]),
            _ => {
                let attribute = self.table.key(&rest.name(",)")?).into_owned();
                rest.expect(",")?;
                rest.text = rest.text.trim_start();
                if name == "valid" {
                    let id = self.types.named(&rest.name(")")?, rest.source.entry)?;
                    Test::Attribute(attribute, ValueTest::Valid(id))
                } else {
                    Test::NamedBy(attribute, self.list(rest, Self::complex)?)
                }
            }
        };
        rest.expect(")")?;
        self.add(test, rest)
    }
}

fn too_deep(rest: &Rest<'_>) -> Error {
    rest.source.entry.error(format!("the selector holds itself, or is more than {DEEPEST} deep"))
}
