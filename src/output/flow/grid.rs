//! A table's cells as they show.

use super::sight::Sight;
use super::steps::{Step, Steps};
use crate::base::error::Result;
use crate::base::limits::Limit;
use crate::dtd::Kind;
use crate::output::failure::Unwritable;
use crate::tree::views::{Grid, Table};

/// As [`Table::grid`], but with the header first, the footer last, and only what has a place.
/// `spent` is what the grids so far have used of the limit on cells.
pub(crate) fn grid<'a>(table: Table<'a>, sight: Sight<'a>, spent: &mut u64) -> Result<Grid<'a>> {
    let mut steps = Steps::new(*table, sight);
    steps.next();
    let rows = std::iter::from_fn(move || {
        let mut starts_group = false;
        loop {
            match steps.next()? {
                Step::Enter(look) if matches!(look.kind, Kind::Row | Kind::Table) => {
                    steps.skip_children();
                    if look.kind == Kind::Row {
                        return Some((look.node, starts_group));
                    }
                }
                Step::Enter(look) | Step::Leave(look) => {
                    starts_group |= look.kind == Kind::Composite && !look.node.is_htext();
                }
                _ => {}
            }
        }
    });
    table.lay_out(rows, |cell| sight.has_place(cell), spent)
}

/// How many bytes one output has written again, because a cell covers several places.
#[derive(Default)]
pub(crate) struct Repeats(u64);

impl Repeats {
    /// Counts more of them against [`Limit::Expansion`], which grows with the input.
    pub fn add(&mut self, bytes: usize, table: Table<'_>) -> Result<()> {
        let store = &table.document.store;
        let most = store.limits().after(Limit::Expansion, store.bytes_read());
        self.0 = self.0.saturating_add(bytes as u64);
        if self.0 <= most {
            return Ok(());
        }
        Err(store.locate(Unwritable::Repeats(most).into(), table.data().extent))
    }
}
