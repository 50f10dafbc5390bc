//! Applies rows to a table, and refuses wrong ones.

use std::collections::{HashMap, HashSet};

use super::attribute::{AttributeData, AttributeType};
use super::display::Display;
use super::element::RowData;
use super::model::{Content, Declared, Term};
use super::row::{Keys, Row};
use super::rule::{Facts, Rule};
use super::table::Table;
use super::{Dtd, Kind, List, Str, Syntax};
use crate::base::error::{Error, ErrorKind};

impl Dtd {
    /// This table with one row or several on top. Rows given together may refer to one another.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Table`] for a bad name or content model, an unknown `like` or parent, or a
    /// cycle of `like`. Since rows in code can come one call at a time, an HTML row may name a
    /// custom element (one with a hyphen) that has no row yet as its parent or content.
    pub fn extend(&self, rows: impl IntoIterator<Item = Row>) -> Result<Dtd, Error> {
        let mut table = self.table().clone();
        let rows: Vec<Row> = rows.into_iter().collect();
        let is_html = table.syntax == Syntax::Html;
        table
            .apply(&rows, |name| is_html && name.contains('-') && !name.starts_with('%'))
            .map_err(|fault| Error::new(ErrorKind::Table, fault.describe(&rows)))?;
        Ok(Dtd::from_table(table))
    }
}

/// What is wrong with a row.
pub(crate) struct Fault {
    /// The index of the faulty row among the rows given.
    pub row: usize,
    pub key: &'static str,
    pub message: String,
    /// An unknown name, and the names that would have been valid.
    pub unknown: Option<(String, Vec<String>)>,
}

impl Fault {
    fn new(key: &'static str, message: String) -> Fault {
        Fault { row: 0, key, message, unknown: None }
    }

    fn unknown<'a>(
        key: &'static str,
        what: &str,
        name: &str,
        valid: impl Iterator<Item = &'a str>,
    ) -> Fault {
        let unknown = Some((name.to_owned(), valid.map(str::to_owned).collect()));
        Fault { unknown, ..Fault::new(key, format!("unknown {what} `{name}` in `{key}`")) }
    }

    pub fn describe(&self, rows: &[Row]) -> String {
        format!("row `{}`: {}", rows[self.row].name, self.message)
    }
}

impl Table {
    /// Adds or changes rows. `may_be_undeclared` picks the names they may use without a row.
    pub(crate) fn apply(
        &mut self,
        rows: &[Row],
        may_be_undeclared: impl Fn(&str) -> bool,
    ) -> Result<(), Fault> {
        let in_row = |row| move |fault| Fault { row, ..fault };
        let order = self.order_by_like(rows)?;
        for (place, row) in rows.iter().enumerate() {
            self.check_name(&row.name).map_err(in_row(place))?;
            // Reserving the row now keeps the given order, though `like` may resolve in another.
            if self.find(&row.name).is_none() {
                self.put(RowData { name: row.name.clone().into(), ..RowData::DEFAULT });
            }
        }
        for place in order {
            let resolved = self.resolve(&rows[place]).map_err(in_row(place))?;
            self.put(resolved);
        }
        for (place, row) in rows.iter().enumerate() {
            self.check_references(row, &may_be_undeclared).map_err(in_row(place))?;
        }
        Ok(())
    }

    /// Orders the rows' indexes so that each comes after the row that it is `like`.
    fn order_by_like(&self, rows: &[Row]) -> Result<Vec<usize>, Fault> {
        let mut places = HashMap::new();
        for (place, row) in rows.iter().enumerate() {
            if places.insert(self.key(&row.name), place).is_some() {
                let fault = Fault::new("", "an earlier row has the same name".into());
                return Err(Fault { row: place, ..fault });
            }
        }
        let like = |place: usize| places.get(&self.key(rows[place].keys.like.as_ref()?)).copied();
        let mut order = Vec::with_capacity(rows.len());
        let mut reached_from = vec![None; rows.len()];
        for start in 0..rows.len() {
            let chain_start = order.len();
            for place in std::iter::successors(Some(start), |&place| like(place)) {
                match reached_from[place] {
                    None => reached_from[place] = Some(start),
                    Some(earlier) if earlier != start => break,
                    Some(_) => {
                        let chain = order[chain_start..].iter().chain([&place]);
                        let names: Vec<&str> = chain.map(|&each| &*rows[each].name).collect();
                        let message = format!("`like` makes a cycle: {}", names.join(" -> "));
                        return Err(Fault { row: start, ..Fault::new("like", message) });
                    }
                }
                order.push(place);
            }
            order[chain_start..].reverse();
        }
        Ok(order)
    }

    fn check_name(&self, full_name: &str) -> Result<(), Fault> {
        let name = match full_name.split_once(' ') {
            Some((namespace, name)) if self.namespace_id(namespace) != 0 => name,
            _ => full_name,
        };
        let ends_name = |c: char| c.is_whitespace() || c.is_control() || "<>/".contains(c);
        let starts_tag = name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '*');
        if name.is_empty() || name.contains(ends_name) {
            Err(Fault::new("", "a name cannot be empty, or hold a blank, `<`, `>` or `/`".into()))
        } else if self.syntax == Syntax::Html && !starts_tag {
            Err(Fault::new("", "an HTML tag's name starts with an ASCII letter".into()))
        } else {
            Ok(())
        }
    }

    fn unknown_element(&self, key: &'static str, name: &str) -> Fault {
        let keywords = Content::keywords().filter(|_| key == "content");
        let names = self.rows.iter().map(|row| &*row.name);
        Fault::unknown(key, "element", name, keywords.map(|word| word as &str).chain(names))
    }

    /// The row that `row`'s keys apply to: a copy of the one it is `like`, or else its own.
    fn starting_point(&self, row: &Row) -> Result<RowData, Fault> {
        let own = self.find(&row.name).map_or(RowData::DEFAULT, |id| self.row(id).clone());
        let Some(like) = &row.keys.like else {
            return Ok(own);
        };
        let id = self.find(like).ok_or_else(|| self.unknown_element("like", like))?;
        let model = self.row(id);
        Ok(RowData {
            name: own.name,
            like: Some(model.like.as_ref().unwrap_or(&model.name).clone()),
            facts: model.facts.without(Facts::SUPPLIED),
            ..model.clone()
        })
    }

    fn resolve(&self, row: &Row) -> Result<RowData, Fault> {
        let (keys, mut data) = (row.keys.clone(), self.starting_point(row)?);
        if let Some(content) = &keys.content {
            let content = Content::parse(content)
                .map_err(|cause| Fault::new("content", format!("bad content model: {cause}")))?;
            data.set_content(content);
        }
        if let Some(kind) = &keys.kind {
            (data.kind, data.custom_kind) = parse_kind(kind)?;
        }
        if let Some(display) = &keys.display {
            data.display = parse_display(display)?;
        }
        if keys.level.is_some_and(|level| !(1..=6).contains(&level)) {
            return Err(Fault::new("level", "`level` is from 1 to 6".into()));
        }
        // The standard's own elements ignore `/>`.
        if keys.rule.is_some_and(|rule| rule != Rule::Added) && data.rule == Rule::Added {
            data.self_closing = false;
        }
        let mut data = data.with(keys);
        // An element with no list takes any attribute, and goes on doing so.
        if !row.keys.add_attributes.is_empty() {
            let all = data.attributes.get_or_insert_with(|| vec![AttributeType::new("*").0].into());
            self.add_attributes(all, &row.keys.add_attributes);
        }
        Ok(data)
    }

    fn add_attributes(&self, all: &mut List<AttributeData>, added: &[AttributeData]) {
        let names: HashSet<_> = added.iter().map(|each| self.key(&each.name)).collect();
        all.to_mut().retain(|old| !names.contains(&self.key(&old.name)));
        all.to_mut().extend_from_slice(added);
    }

    fn check_references(
        &self,
        row: &Row,
        may_be_undeclared: impl Fn(&str) -> bool,
    ) -> Result<(), Fault> {
        let Some(data) = self.find(&row.name).map(|id| self.row(id)) else {
            return Ok(());
        };
        let check = |key, name: &str| match self.find(name).or_else(|| self.find_pattern(name)) {
            None if !may_be_undeclared(name) => Err(self.unknown_element(key, name)),
            _ => Ok(()),
        };
        for parent in row.keys.parents.iter().flat_map(|parents| parents.iter()) {
            check("parents", parent)?;
        }
        for term in data.content.terms().filter(|_| row.keys.content.is_some()) {
            match term {
                Term::Element(name) => check("content", name)?,
                Term::Group(name) if !may_be_undeclared(&term.to_string()) => {
                    self.check_group(name)?
                }
                _ => {}
            }
        }
        if let Some(name) = row.keys.counts_as.as_deref().filter(|name| self.find(name).is_none()) {
            return Err(self.unknown_element("counts_as", name));
        }
        let target = data.target.as_deref().unwrap_or_default();
        match data.rule {
            Rule::Alias if self.find(target).is_none() => {
                Err(self.unknown_element("target", target))
            }
            Rule::Formula | Rule::Drawing if self.namespace_id(target) == 0 => {
                let valid = self.namespaces.iter().map(|namespace| &*namespace.name);
                Err(Fault::unknown("target", "namespace", target, valid))
            }
            _ => Ok(()),
        }
    }

    fn check_group(&self, name: &str) -> Result<(), Fault> {
        let groups = || self.rows.iter().flat_map(|row| row.groups.iter()).map(|group| &**group);
        if groups().any(|group| group.eq_ignore_ascii_case(name)) {
            return Ok(());
        }
        let valid: HashSet<&str> = groups().collect();
        Err(Fault::unknown("content", "group", name, valid.into_iter()))
    }
}

impl RowData {
    fn set_content(&mut self, content: Content) {
        let is_leaf = |content: &Content| {
            matches!(content.declared, Declared::Empty | Declared::Cdata | Declared::Rcdata)
        };
        let is_transparent = |content: &Content| content.declared == Declared::Transparent;
        // HTML's rules allow no children in a void or raw text element, and treat no element as
        // transparent. A row that now needs either must follow the rules for added elements.
        let outgrows_rule = (is_leaf(&self.content) && !is_leaf(&content))
            || (is_transparent(&content) && !is_transparent(&self.content));
        if outgrows_rule && self.rule != Rule::Added && !self.facts.has(Facts::SUPPLIED) {
            (self.rule, self.facts, self.like) = (Rule::Added, Facts::NONE, None);
        }
        self.content = content;
    }

    fn with(self, keys: Keys) -> RowData {
        RowData {
            attributes: keys.attributes.or(self.attributes),
            parents: keys.parents.unwrap_or(self.parents),
            htext: keys.htext.unwrap_or(self.htext),
            level: keys.level.unwrap_or(self.level),
            urls: keys.urls.unwrap_or(self.urls),
            groups: keys.groups.unwrap_or(self.groups),
            self_closing: keys.self_closing.unwrap_or(self.self_closing),
            omit_start: keys.omit_start.unwrap_or(self.omit_start),
            omit_end: keys.omit_end.unwrap_or(self.omit_end),
            like: keys.counts_as.or(self.like),
            is_placeholder: keys.content.is_none() && (keys.is_placeholder || self.is_placeholder),
            rule: keys.rule.unwrap_or(self.rule),
            facts: keys.facts.unwrap_or(self.facts),
            target: keys.target.or(self.target),
            breaks_out_with: keys.breaks_out_with.unwrap_or(self.breaks_out_with),
            ..self
        }
    }
}

fn parse_display(text: &str) -> Result<Display, Fault> {
    let found = Display::KEYWORDS.iter().find(|(word, _)| word.eq_ignore_ascii_case(text));
    found.map(|&(_, display)| display).ok_or_else(|| {
        Fault::unknown("display", "value", text, Display::KEYWORDS.iter().map(|(word, _)| *word))
    })
}

fn parse_kind(text: &str) -> Result<(Kind<'static>, Str), Fault> {
    let custom = text.split_at_checked(Kind::CUSTOM_PREFIX.len());
    if let Some((prefix, name)) = custom
        && prefix.eq_ignore_ascii_case(Kind::CUSTOM_PREFIX)
        && !name.is_empty()
    {
        return Ok((Kind::Custom(""), name.to_owned().into()));
    }
    match Kind::KEYWORDS.iter().find(|(word, _)| word.eq_ignore_ascii_case(text)) {
        Some(&(_, kind)) => Ok((kind, Str::default())),
        None => {
            Err(Fault::unknown("kind", "kind", text, Kind::KEYWORDS.iter().map(|(word, _)| *word)))
        }
    }
}
