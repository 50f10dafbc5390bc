//! Tracks the inclusions and exclusions of the open elements, which SGML calls exceptions.

use super::symbols::{Symbol, Symbols};
use crate::dtd::model::Term;
use crate::dtd::table::RowId;

/// How many exceptions a row may have before they count as excess work. No real element has more.
const FREE_OF_CHARGE: usize = 256;

/// The exceptions in force. It is told of each element that opens or closes, and answers at once.
#[derive(Default)]
pub(crate) struct Exceptions {
    /// The exceptions of each row, resolved when its first element opens.
    rows: Vec<Option<RowExceptions>>,
    /// For each symbol, the open rows that exclude it, the outermost first.
    excluders: Vec<Vec<RowId>>,
    /// For each symbol, the open rows that include it.
    includers: Vec<Vec<RowId>>,
    excess: usize,
}

struct RowExceptions {
    open: u32,
    exclusions: Vec<Symbol>,
    inclusions: Vec<Symbol>,
}

impl Exceptions {
    #[inline]
    pub fn open(&mut self, row: RowId, symbols: &mut Symbols) {
        let own = slot(&mut self.rows, row as usize)
            .get_or_insert_with(|| RowExceptions::of(row, symbols));
        own.open += 1;
        if own.open == 1 {
            self.excess +=
                (own.exclusions.len() + own.inclusions.len()).saturating_sub(FREE_OF_CHARGE);
            own.exclusions
                .iter()
                .for_each(|each| slot(&mut self.excluders, each.index()).push(row));
            own.inclusions
                .iter()
                .for_each(|each| slot(&mut self.includers, each.index()).push(row));
        }
    }

    /// The work that very long lists have caused since the last call, for the caller to bound.
    #[inline]
    pub fn take_excess(&mut self) -> usize {
        std::mem::take(&mut self.excess)
    }

    /// Notes that the innermost open element, which has this row, has closed.
    #[inline(always)]
    pub fn close(&mut self, row: RowId) {
        let Some(Some(own)) = self.rows.get_mut(row as usize) else { return };
        own.open -= 1;
        if own.open == 0 {
            own.exclusions.iter().for_each(|each| _ = self.excluders[each.index()].pop());
            own.inclusions.iter().for_each(|each| _ = self.includers[each.index()].pop());
        }
    }

    /// The row of an open element that forbids this child. An exclusion beats an inclusion.
    #[inline]
    pub fn excluder(&self, child: Symbol, symbols: &mut Symbols) -> Option<RowId> {
        last_of(&self.excluders, child, symbols)
    }

    #[inline]
    pub fn includes(&self, child: Symbol, symbols: &mut Symbols) -> bool {
        last_of(&self.includers, child, symbols).is_some()
    }
}

impl RowExceptions {
    #[cold]
    fn of(row: RowId, symbols: &mut Symbols) -> RowExceptions {
        let dtd = symbols.dtd().clone();
        let content = &dtd.table().row(row).content;
        let mut resolve = |terms: &[Term]| terms.iter().map(|term| symbols.term(term)).collect();
        let exclusions = resolve(&content.exclusions);
        RowExceptions { open: 0, exclusions, inclusions: resolve(&content.inclusions) }
    }
}

#[inline(always)]
fn last_of(rows: &[Vec<RowId>], child: Symbol, symbols: &mut Symbols) -> Option<RowId> {
    if rows.is_empty() {
        return None;
    }
    symbols.labels(child).iter().find_map(|label| rows.get(label.index())?.last().copied())
}

#[inline]
fn slot<T: Default>(list: &mut Vec<T>, index: usize) -> &mut T {
    if index >= list.len() {
        list.resize_with(index + 1, T::default);
    }
    &mut list[index]
}
