//! What the parser needs to know of each element type, worked out once for a table.

use crate::dtd::Dtd;
use crate::dtd::element::RowData;
use crate::dtd::entity::Declarations;
use crate::dtd::matcher::{Exceptions, Matcher, Progress, Symbol};
use crate::dtd::model::{Declared, Term};
use crate::dtd::table::{RowId, Table};
use crate::scanner::states::sgml::Mode;
use crate::scanner::states::sgml::short_references::MapId;

#[derive(Clone, Copy)]
pub(super) struct Type {
    pub mode: Mode,
    pub is_empty: bool,
    /// Whether the content model allows text but no elements.
    pub is_leaf: bool,
    pub has_exceptions: bool,
    pub omits_start: bool,
    pub omits_end: bool,
    /// Whether the row's `parents` come from a table file, and so add to what the models say.
    has_listed_parents: bool,
    /// The short reference map. `None` inherits the parent's, and `Some(None)` is `#EMPTY`.
    pub map: Option<Option<MapId>>,
}

impl Type {
    pub const UNDECLARED: Type = Type {
        mode: Mode::Mixed,
        is_empty: false,
        is_leaf: false,
        has_exceptions: false,
        omits_start: false,
        omits_end: true,
        has_listed_parents: false,
        map: None,
    };

    #[cold]
    fn of(id: RowId, row: &RowData, declared: Option<&Declarations>) -> Type {
        let terms = || row.content.particles().iter().map(|particle| &particle.term);
        let mode = match &row.content.declared {
            Declared::Cdata => Mode::Cdata,
            Declared::Rcdata => Mode::Rcdata,
            Declared::Model(_) if !terms().any(|term| *term == Term::Text) => Mode::Elements,
            _ => Mode::Mixed,
        };
        let is_model = matches!(row.content.declared, Declared::Model(_));
        let is_empty = row.content.declared == Declared::Empty;
        let has_children = terms().any(|term| matches!(term, Term::Element(_) | Term::Group(_)));
        let omits = declared.is_none_or(|declared| declared.concrete.omits_tags);
        let may_be_implied = !is_empty && matches!(mode, Mode::Elements | Mode::Mixed);
        let map = declared.and_then(|declared| {
            let name = declared.used_maps.get(&*row.name)?;
            Some(declared.maps.get_index_of(name).map(|place| place as MapId))
        });
        Type {
            mode,
            is_empty,
            is_leaf: is_model && !has_children,
            has_exceptions: !(row.content.exclusions.is_empty()
                && row.content.inclusions.is_empty()),
            omits_start: omits && row.omit_start && may_be_implied,
            omits_end: omits && row.omit_end,
            has_listed_parents: !row.parents.is_empty()
                && declared.is_none_or(|declared| !declared.elements.contains(&id)),
            map,
        }
    }
}

/// An element or text that needs a place.
#[derive(Clone, Copy)]
pub(super) struct Child {
    pub symbol: Symbol,
    /// The child's row. Text and undeclared elements have none.
    pub row: Option<RowId>,
}

impl Child {
    pub const TEXT: Child = Child { symbol: Symbol::TEXT, row: None };

    pub fn of_row(row: RowId) -> Child {
        Child { symbol: Symbol::of_row(row), row: Some(row) }
    }
}

/// Why a parent accepts a child.
#[derive(Clone, Copy)]
pub(super) enum Fit {
    /// The parent's content model allows the child. Holds the model's state after it.
    Model(Progress),
    Inclusion,
}

pub(super) struct Types {
    pub dtd: Dtd,
    pub matcher: Matcher,
    pub exceptions: Exceptions,
    by_row: Vec<Option<Type>>,
}

impl Types {
    pub fn new(dtd: &Dtd) -> Types {
        let table = dtd.table();
        Types {
            dtd: dtd.clone(),
            matcher: Matcher::new(dtd),
            exceptions: Exceptions::default(),
            by_row: vec![None; table.rows.len()],
        }
    }

    #[inline]
    pub fn table(&self) -> &Table {
        self.dtd.table()
    }

    #[inline(always)]
    pub fn get(&mut self, row: Option<RowId>) -> Type {
        let Some(row) = row else { return Type::UNDECLARED };
        *self.by_row[row as usize].get_or_insert_with(|| {
            let table = self.dtd.table();
            Type::of(row, table.row(row), table.declarations.as_deref())
        })
    }

    /// The document element. A bare DTD names none, so a parentless row with `omit_start` is taken.
    pub fn root(&self) -> Option<RowId> {
        let table = self.table();
        match &table.root {
            Some(name) => table.find(name).filter(|&row| !table.row(row).is_placeholder),
            None => {
                let is_root = |row: &RowData| row.omit_start && row.parents.is_empty();
                table.rows.iter().position(is_root).map(|place| place as RowId)
            }
        }
    }

    /// Whether the child may come next in an element, under the exceptions now in force.
    #[inline(always)]
    pub fn fit(&mut self, parent: Option<RowId>, at: Progress, child: Child) -> Option<Fit> {
        if child.symbol == Symbol::TEXT {
            return self.matcher.step(at, child.symbol).map(Fit::Model);
        }
        if self.is_excluded(child) || (at == Progress::ANY && self.is_wrong_parent(parent, child)) {
            return None;
        }
        match self.matcher.step(at, child.symbol) {
            Some(next) => Some(Fit::Model(next)),
            None => self.is_included(child).then_some(Fit::Inclusion),
        }
    }

    #[inline]
    pub fn is_excluded(&mut self, child: Child) -> bool {
        self.exceptions.excluder(child.symbol, &mut self.matcher.symbols).is_some()
    }

    fn is_included(&mut self, child: Child) -> bool {
        self.exceptions.includes(child.symbol, &mut self.matcher.symbols)
    }

    pub fn is_wrong_parent(&mut self, parent: Option<RowId>, child: Child) -> bool {
        let (Some(parent), Some(row)) = (parent, child.row) else { return false };
        self.get(child.row).has_listed_parents && {
            let (table, parent) = (self.table(), self.table().row(parent));
            let names = || [&parent.name].into_iter().chain(&parent.like);
            !table.row(row).parents.iter().any(|it| names().any(|name| table.matches(it, name)))
        }
    }

    /// Brings an element's exceptions into force.
    #[inline]
    pub fn enter(&mut self, row: Option<RowId>) {
        if let Some(row) = row.filter(|_| self.get(row).has_exceptions) {
            self.exceptions.open(row, &mut self.matcher.symbols);
        }
    }

    #[inline]
    pub fn leave(&mut self, row: Option<RowId>) {
        if let Some(row) = row {
            self.exceptions.close(row);
        }
    }

    /// The element whose start tag may be left out here.
    pub fn implied_at(&mut self, at: Progress) -> Option<RowId> {
        let row = self.matcher.symbols.row(self.matcher.required(at)?)?;
        (self.get(Some(row)).omits_start && !self.is_excluded(Child::of_row(row))).then_some(row)
    }

    /// Lists what the content model allows next, in words for a diagnostic.
    pub fn expected(&self, at: Progress) -> String {
        const SHOWN: usize = 4;
        let symbols = self.matcher.expected(at, SHOWN + 1);
        let name = |&symbol| format!("`{:.60}`", self.matcher.symbols.name(symbol));
        let names: Vec<String> = symbols.iter().take(SHOWN).map(name).collect();
        match names.split_last() {
            None => "its end".into(),
            Some(_) if symbols.len() > SHOWN => format!("{} or another", names.join(", ")),
            Some((last, [])) => last.clone(),
            Some((last, others)) => format!("{} or {last}", others.join(", ")),
        }
    }
}
