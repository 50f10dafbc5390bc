//! Which blocks are the main content.
//!
//! Each block is measured, and so are the regions around it. A fitted model turns the
//! measures into a belief that the block is content. It runs in passes, and each pass also measures
//! what the last one believed of the regions, so that a block goes with its neighbours.

pub mod choice;
mod completion;
pub mod evidence;
mod families;
mod measures;
pub mod model;
mod regions;
mod setting;
mod tallies;
mod tally;

use self::evidence::Evidence;
pub use self::tally::Tally;
use super::hints::Hints;
use super::metadata::Clues;
use super::page::Page;

/// Whether each block is content.
pub fn choose(page: &Page<'_>, clues: &Clues, hints: &Hints) -> Vec<bool> {
    let mut evidence = Evidence::gather(page, clues, hints);
    model::FITTED.judge(&mut evidence);
    choice::choose(&evidence, hints)
}
