//! Small ids for what a content model can name.

use std::collections::HashMap;

use crate::dtd::Dtd;
use crate::dtd::model::Term;
use crate::dtd::table::RowId;

/// Text, an element's name, or a group of elements.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Symbol(u32);

impl Symbol {
    pub const TEXT: Symbol = Symbol(0);

    /// The symbol of the element that this row declares.
    #[inline]
    pub fn of_row(row: RowId) -> Symbol {
        Symbol(row + 1)
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

/// Assigns symbols: text first, then the table's rows, then other names and groups as they turn up.
pub(crate) struct Symbols {
    dtd: Dtd,
    others: Vec<Term>,
    /// The symbols that have no row, keyed by an element's folded name, or by `%` and a group's.
    other_ids: HashMap<String, Symbol>,
    /// A cache of [`Symbols::labels`] for each symbol. An empty list is not yet computed.
    labels: Vec<Box<[Symbol]>>,
}

impl Symbols {
    pub(super) fn new(dtd: &Dtd) -> Symbols {
        let labels = vec![Box::default(); dtd.table().rows.len() + 1];
        Symbols { dtd: dtd.clone(), others: Vec::new(), other_ids: HashMap::new(), labels }
    }

    pub(super) fn dtd(&self) -> &Dtd {
        &self.dtd
    }

    /// The symbol of any element, with a row or without.
    pub fn element(&mut self, name: &str) -> Symbol {
        let table = self.dtd.table();
        match table.find(name) {
            Some(row) => Symbol::of_row(row),
            None => self.other(table.key(name).into(), Term::Element(name.to_owned().into())),
        }
    }

    pub fn term(&mut self, term: &Term) -> Symbol {
        match term {
            Term::Element(name) => self.element(name),
            Term::Group(name) => self.group(name),
            _ => Symbol::TEXT,
        }
    }

    fn group(&mut self, name: &str) -> Symbol {
        self.other(format!("%{}", name.to_ascii_lowercase()), Term::Group(name.to_owned().into()))
    }

    fn other(&mut self, key: String, term: Term) -> Symbol {
        *self.other_ids.entry(key).or_insert_with(|| {
            self.others.push(term);
            self.labels.push(Box::default());
            Symbol(self.labels.len() as u32 - 1)
        })
    }

    /// The row with exactly the symbol's name. A pattern that matches it does not count.
    #[inline]
    pub fn row(&self, symbol: Symbol) -> Option<RowId> {
        symbol.0.checked_sub(1).filter(|&row| (row as usize) < self.dtd.table().rows.len())
    }

    /// The name of the element or group.
    pub fn name(&self, symbol: Symbol) -> &str {
        let rows = &self.dtd.table().rows;
        let other = || self.others.get(symbol.index().checked_sub(1 + rows.len())?);
        match (self.row(symbol), other()) {
            (Some(row), _) => &rows[row as usize].name,
            (_, Some(Term::Element(name) | Term::Group(name))) => name,
            _ => "#PCDATA",
        }
    }

    /// The symbol as a model writes it.
    pub fn to_term(&self, symbol: Symbol) -> Term {
        let table = self.dtd.table();
        match self.row(symbol) {
            Some(row) => Term::Element(table.row(row).name.clone()),
            None if symbol == Symbol::TEXT => Term::Text,
            None => self.others[symbol.index() - 1 - table.rows.len()].clone(),
        }
    }

    /// The symbols by which a model may name this child: its own, its pattern, the element that it
    /// is `like`, and its groups.
    #[inline]
    pub fn labels(&mut self, child: Symbol) -> &[Symbol] {
        if self.labels[child.index()].is_empty() {
            self.labels[child.index()] = self.find_labels(child).into();
        }
        &self.labels[child.index()]
    }

    #[cold]
    fn find_labels(&mut self, child: Symbol) -> Vec<Symbol> {
        let dtd = self.dtd.clone();
        let mut labels = vec![child];
        let pattern = match self.to_term(child) {
            Term::Element(name) if self.row(child).is_none() => dtd.table().find_pattern(&name),
            _ => None,
        };
        labels.extend(pattern.map(Symbol::of_row));
        if let Some(row) = self.row(child).or(pattern).map(|row| dtd.table().row(row)) {
            labels.extend(row.like.iter().map(|name| self.element(name)));
            labels.extend(row.groups.iter().map(|name| self.group(name)));
        }
        labels
    }
}
