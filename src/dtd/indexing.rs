//! Works out a table's [`Index`].

use std::collections::HashMap;
use std::sync::Arc;

use super::element::{RowData, RowId};
use super::index::{Index, Traits, Words};
use super::model::{Declared, Term};
use super::patterns::PatternIndex;
use super::rule::{Facts, Rule};
use super::table::Table;

/// Up to this many patterns, trying each is quicker than an index.
const FEW_PATTERNS: usize = 16;

impl Table {
    #[inline]
    pub(crate) fn index(&self) -> &Arc<Index> {
        self.index.0.get_or_init(|| Arc::new(Index::of(self)))
    }

    /// The longest pattern that matches this name.
    pub(crate) fn find_pattern(&self, name: &str) -> Option<RowId> {
        let namespace = name.split_once(' ').map(|(namespace, _)| namespace);
        let fits = |id: RowId| {
            let row = self.row(id);
            row.split_name().0 == namespace && self.matches(&row.name, name)
        };
        if self.patterns.len() <= FEW_PATTERNS {
            return self.patterns.iter().copied().find(|&id| fits(id));
        }
        let place = self.index().patterns.first(&self.key(name), |at| fits(self.patterns[at]))?;
        Some(self.patterns[place])
    }
}

impl Index {
    fn of(table: &Table) -> Index {
        let mut index = Index {
            traits: Vec::with_capacity(table.rows.len()),
            namespaces: Vec::with_capacity(table.rows.len()),
            holds_no_text: Vec::with_capacity(table.rows.len()),
            members: vec![Vec::new(); Rule::KEYWORDS.len()],
            short_names: Words::new(),
            common_entities: Words::new(),
            foreign_attributes: foreign_attributes(table),
            patterns: PatternIndex::default(),
            longest_legacy_entity: 0,
            opens_code: [false; 256],
            longest_mark: 0,
        };
        for code in table.code.iter() {
            let spellings = code.spellings.iter().chain(code.value_spellings.iter());
            let starts = code.open.iter().chain(code.escapes.iter());
            let starts = starts.chain(spellings.map(|pair| &pair.close));
            let firsts = starts.clone().filter_map(|start| start.bytes().next());
            firsts.for_each(|first| index.opens_code[usize::from(first)] = true);
            let lengths = starts.chain(code.close.iter()).map(|mark| mark.len());
            index.longest_mark = lengths.fold(index.longest_mark, usize::max);
        }
        for (id, row) in (0..).zip(table.rows.iter()) {
            index.add(table, id, row);
        }
        for (place, &id) in table.patterns.iter().enumerate() {
            index.patterns.add(&table.key(&table.row(id).name), place);
        }
        for (name, entity) in table.entities.iter().filter(|(_, entity)| entity.is_legacy) {
            index.longest_legacy_entity = index.longest_legacy_entity.max(name.len());
            if let Ok(character) = entity.text.parse() {
                index.common_entities.offer(name, character);
            }
        }
        index
    }

    fn add(&mut self, table: &Table, id: RowId, row: &RowData) {
        let namespace = row.split_name().0.map_or(0, |name| table.namespace_id(name));
        let identity = row.like.as_ref().and_then(|like| table.find(like)).unwrap_or(id);
        let facts = row.all_facts() | Facts::SELF_CLOSING.when(table.self_closing);
        self.traits.push(Traits::new(identity, row.rule, facts, namespace != 0));
        self.namespaces.push(namespace);
        let has_text = row.content.terms().any(|term| matches!(term, Term::Text));
        self.holds_no_text.push(matches!(row.content.declared, Declared::Model(_)) && !has_text);

        let members = &mut self.members[row.rule as usize];
        if row.facts.has(Facts::SUPPLIED) {
            members.insert(0, id);
        } else if identity == id {
            members.push(id);
        }

        if !row.is_pattern() {
            self.short_names.offer(&table.key(&row.name), id);
        }
    }
}

fn foreign_attributes(table: &Table) -> Vec<HashMap<String, (String, u32)>> {
    let entry = |name: &str, namespace| (name.to_ascii_lowercase(), (name.to_owned(), namespace));
    let owned = (1..)
        .zip(table.namespaces.iter())
        .flat_map(|(id, namespace)| namespace.attributes.iter().map(move |name| entry(name, id)));
    let of_each = table.namespaces.iter().map(|namespace| {
        let spelled = namespace.spellings.iter().map(|name| entry(name, 0));
        spelled.chain(owned.clone()).collect()
    });
    of_each.collect()
}
