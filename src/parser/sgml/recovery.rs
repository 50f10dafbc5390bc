//! Recovers from content that is not allowed where it stands. Nothing is dropped: the parser closes
//! up to an element that may hold it, or supplies its first parent, or leaves it in place.

use super::omission::Search;
use super::types::{Child, Fit};
use super::{SgmlRules, Stage};
use crate::base::diagnostic::{Code, html, table};
use crate::base::error::Result;
use crate::dtd::matcher::{Progress, Symbol};
use crate::dtd::table::RowId;
use crate::scanner::states::sgml::Mode;
use crate::store::names::NameId;
use crate::store::sink::Sink;

/// The longest chain of first parents that is supplied, as in `td`, `tr`, `tbody`, `table`.
const MOST_SUPPLIED: usize = 4;

impl<K: Sink> SgmlRules<K> {
    /// Closes the undeclared elements without end tags that this start tag ends. One that has no
    /// text stays open, to hold the undeclared elements of other names that follow.
    pub(super) fn end_endless(&mut self, child: Child, name: NameId) {
        while child.symbol != Symbol::TEXT
            && self.current().is_endless
            && (child.row.is_some() || self.current().name == name || self.has_words())
        {
            self.close_down_to(self.open.len() - 1);
        }
    }

    /// Opens the document element, if the child is not it and its start tag may be left out.
    pub(super) fn supply_root(&mut self, child: Child) -> Result<bool> {
        let is_implied = |&root: &RowId| self.types.table().row(root).omit_start;
        let Some(root) = self.types.root().filter(is_implied).filter(|&it| child.row != Some(it))
        else {
            return Ok(false);
        };
        self.supply(root, Fit::Model(Progress::ANY))?;
        if !self.types.get(Some(root)).omits_start {
            self.report_supplied(root);
        }
        Ok(true)
    }

    /// Accepts a child outside all elements, and reports it unless it is the expected root.
    pub(super) fn at_top(&mut self, child: Child, name: NameId) -> Fit {
        let table = self.types.table();
        if child.symbol == Symbol::TEXT {
            self.fault(table::TEXT_NOT_ALLOWED, |_| "text stands outside the root element".into());
            self.scanner.states.context.mode = Mode::Mixed;
        } else if self.stage == Stage::FromRootOn {
            self.fault(table::ELEMENT_NOT_ALLOWED, |store| {
                format!("`{:.60}` stands outside the root element", store.names().spelling(name))
            });
        } else if table.rows.is_empty() && table.root.is_none() {
            let message = "the document has no DOCTYPE, so omitted tags are guessed";
            self.warn(html::MISSING_DOCTYPE, message.into());
        } else if child.row.is_none() && !table.is_complete {
            self.fault(table::UNKNOWN_ELEMENT, |store| {
                format!("no DTD declares the root element `{:.60}`", store.names().spelling(name))
            });
        } else if let Some(root) = table.root.clone()
            && table.key(&root) != table.key(self.scanner.store.names().spelling(name))
        {
            self.fault(table::WRONG_ROOT, |store| {
                format!(
                    "the root element is `{:.60}`, not `{root:.60}`",
                    store.names().spelling(name)
                )
            });
        }
        // A DOCTYPE from here on would change the table under the names already in use.
        self.stage = self.stage.max(Stage::BeforeRoot);
        Fit::Model(Progress::ANY)
    }

    #[cold]
    pub(super) fn repair(&mut self, child: Child, name: NameId) -> Result<Fit> {
        if child.symbol == Symbol::TEXT {
            self.report_misplaced(table::TEXT_NOT_ALLOWED, None);
            // Up to the next tag, blanks and line ends are now part of the misplaced text.
            self.scanner.states.context.mode = Mode::Mixed;
        } else if let Some(row) = child.row {
            self.report_misplaced(table::ELEMENT_NOT_ALLOWED, Some(name));
            if let Some(fit) = self.place_by_force(row, MOST_SUPPLIED, true)? {
                return Ok(fit);
            }
        } else if self.current().omits_end && self.types.get(self.current().row).is_leaf {
            self.close_down_to((self.open.len() - 1).max(2));
        }
        Ok(Fit::Model(self.current().progress))
    }

    /// Makes a place for a misplaced element, or changes nothing and gives `None`. Only an element
    /// that `is_written` may close those that need end tags, since a supplied one is just a guess.
    fn place_by_force(
        &mut self,
        row: RowId,
        most_supplied: usize,
        is_written: bool,
    ) -> Result<Option<Fit>> {
        let child = Child::of_row(row);
        let found = self.search(|types, open| {
            let fit = types.fit(open.row, open.progress, child);
            let fit = fit.or_else(|| types.out_of_turn(open.row?, child));
            fit.map_or(
                if is_written || open.omits_end { Search::Onward } else { Search::Stop },
                Search::Found,
            )
        });
        if let Some((level, fit)) = found {
            // The fault is already reported, so the elements that it cuts short count as complete.
            self.open[level + 1..].iter_mut().for_each(|open| open.progress = Progress::ANY);
            self.close_down_to(level + 1);
            return Ok(Some(fit));
        }
        let table = self.types.table();
        let parent = table.row(row).parents.first().and_then(|name| table.find(name));
        let Some(parent) = parent.filter(|&it| most_supplied > 0 && !table.row(it).is_pattern())
        else {
            return Ok(None);
        };
        if self.types.is_excluded(child) {
            return Ok(None);
        }
        let fit = match self.place_by_omission(Child::of_row(parent))? {
            None => self.place_by_force(parent, most_supplied - 1, false)?,
            fit => fit,
        };
        let Some(fit) = fit else { return Ok(None) };
        self.supply(parent, fit)?;
        self.report_supplied(parent);
        self.current_mut().omits_end = true;
        let progress = self.current().progress;
        let fit = self.types.fit(Some(parent), progress, child);
        Ok(fit.or_else(|| self.types.out_of_turn(parent, child)).or(Some(Fit::Model(progress))))
    }

    fn report_supplied(&mut self, row: RowId) {
        self.fault(html::IMPLIED_START_TAG, |store| {
            format!(
                "the start tag of `{:.60}` is missing, and is supplied",
                store.names().spelling(row)
            )
        });
    }

    /// Reports a misplaced child, naming the element whose end tag or content stands in its way.
    fn report_misplaced(&mut self, code: Code, child: Option<NameId>) {
        const MOST_PASSED: usize = 8;
        let (types, extent) = (&self.types, self.scanner.extent());
        let could_end =
            |open: &&super::Open<_>| open.omits_end && types.matcher.may_end(open.progress);
        let mut open = self.open[1..].iter().rev().take(MOST_PASSED);
        let parent = *open.find(|open| !could_end(open)).unwrap_or(self.current());
        self.scanner.fault(code, extent, |store| {
            let child =
                child.map_or("text".into(), |it| format!("`{:.60}`", store.names().spelling(it)));
            let place = format!(
                "{child} cannot stand here in `{:.60}`",
                store.names().spelling(parent.name)
            );
            match types.matcher.may_end(parent.progress) {
                true => place,
                false => format!("{place}, which needs {}", types.expected(parent.progress)),
            }
        });
    }
}

impl super::Types {
    /// Fits a child that the parent's content model names, but not at this point.
    fn out_of_turn(&mut self, parent: RowId, child: Child) -> Option<Fit> {
        if self.is_excluded(child) {
            return None;
        }
        self.matcher.resume(parent, child.symbol).map(Fit::Model)
    }
}
