//! The tags that a valid document may leave out (ISO 8879, 7.3.1).
//!
//! An end tag may be omitted where the element is complete and cannot hold what comes next. A start
//! tag may be omitted where the element is contextually required. So placing a child closes some
//! elements and then opens some, and the whole path is found before any of that is done.

use super::types::{Child, Fit, Types};
use super::{SgmlRules, Stage};
use crate::base::error::Result;
use crate::dtd::matcher::Progress;
use crate::dtd::table::RowId;
use crate::store::names::NameId;
use crate::store::sink::Sink;

pub(super) const FIRST_PATIENCE: usize = 1 << 20;
/// How much each search adds to `patience`, and so how many elements any search may visit.
const PATIENCE_FOR_EACH: usize = 64;
/// More start tags than this in a row can only come from elements that require each other.
const MOST_IMPLIED: usize = 64;

impl<K: Sink> SgmlRules<K> {
    /// Closes and opens elements until the current one accepts the child, by tag omission or else
    /// by a repair. `name` is ignored if the child is text.
    #[inline(always)]
    pub(super) fn find_place(&mut self, child: Child, name: NameId) -> Result<Fit> {
        let parent = self.current();
        if parent.row.is_some()
            && let Some(fit) = self.types.fit(parent.row, parent.progress, child)
        {
            return Ok(fit);
        }
        self.find_other_place(child, name)
    }

    #[inline(never)]
    fn find_other_place(&mut self, child: Child, name: NameId) -> Result<Fit> {
        self.loader.charge(self.types.exceptions.take_excess())?;
        self.end_endless(child, name);
        if self.open.len() == 1 && (self.stage == Stage::FromRootOn || !self.supply_root(child)?) {
            return Ok(self.at_top(child, name));
        }
        match self.place_by_omission(child)? {
            Some(fit) => Ok(fit),
            None => self.repair(child, name),
        }
    }

    /// Places the child by inferring omitted tags, or else changes nothing and gives `None`.
    pub(super) fn place_by_omission(&mut self, child: Child) -> Result<Option<Fit>> {
        let found = self.search(|types, open| {
            if let Some(fit) = types.fit(open.row, open.progress, child) {
                Search::Found((fit, 0))
            } else if !types.matcher.may_end(open.progress) {
                types.way_down(open.progress, child).map_or(Search::Stop, Search::Found)
            } else if open.omits_end {
                Search::Onward
            } else {
                Search::Stop
            }
        });
        let Some((level, (fit, implied))) = found else { return Ok(None) };
        self.close_down_to(level + 1);
        for _ in 0..implied {
            let (parent, progress) = (self.current().row, self.current().progress);
            if let Some(row) = self.types.implied_at(progress)
                && let Some(fit) = self.types.fit(parent, progress, Child::of_row(row))
            {
                self.supply(row, fit)?;
            }
        }
        Ok(Some(fit))
    }

    /// Calls `ask` on the open elements, innermost first, each under its own exceptions. A search
    /// that succeeds closes the elements it passed, so its cost is amortised. Those that fail draw
    /// on `patience`, so that they cannot take quadratic time.
    pub(super) fn search<T>(
        &mut self,
        mut ask: impl FnMut(&mut Types, &super::Open<K::Node>) -> Search<T>,
    ) -> Option<(usize, T)> {
        self.patience += PATIENCE_FOR_EACH;
        let (mut level, mut found) = (self.open.len() - 1, None);
        let lowest = self.open.len().saturating_sub(self.patience).max(1);
        while level >= lowest {
            match ask(&mut self.types, &self.open[level]) {
                Search::Onward => self.types.leave(self.open[level].row),
                Search::Stop => break,
                Search::Found(answer) => {
                    found = Some((level, answer));
                    break;
                }
            }
            level -= 1;
        }
        let passed = &self.open[level + 1..];
        passed.iter().for_each(|open| self.types.enter(open.row));
        self.patience -= if found.is_none() { passed.len() } else { 0 };
        found
    }
}

pub(super) enum Search<T> {
    Found(T),
    /// The search goes on with this element's parent.
    Onward,
    Stop,
}

impl Types {
    /// Finds how the child fits once required elements are opened, and how many must be opened.
    fn way_down(&mut self, mut at: Progress, child: Child) -> Option<(Fit, usize)> {
        let mut entered: [RowId; MOST_IMPLIED] = [0; MOST_IMPLIED];
        let (mut count, mut fit) = (0, None);
        while fit.is_none()
            && count < MOST_IMPLIED
            && let Some(row) = self.implied_at(at)
        {
            self.enter(Some(row));
            (entered[count], at) = (row, self.matcher.start(row));
            count += 1;
            fit = self.fit(Some(row), at, child);
        }
        entered[..count].iter().rev().for_each(|&row| self.leave(Some(row)));
        Some((fit?, count))
    }
}
