//! Element names, each of which is checked once and then recognised by its bytes.

use crate::base::search::{at_most, equal, find};
use crate::input::characters::leading_name;
use crate::store::names::{NameId, Names};

/// The `Name` at `start`: its id and its end. `None` if there is none, or if the input ends in it.
#[inline(always)]
pub(super) fn read_name(names: &mut Names, input: &str, start: usize) -> Option<(NameId, usize)> {
    // Recovery resumes after a stray `<`, so stopping at the next one keeps the time linear.
    let end = find(input.as_bytes(), start, |lanes| {
        at_most(lanes, b' ') | equal(lanes, b'/') | (equal(lanes, b'<') | equal(lanes, b'>'))
    });
    match names.recall(input, start..end) {
        Some(id) => Some((id, end)),
        None => read_new_name(names, input, start),
    }
}

#[inline(never)]
fn read_new_name(names: &mut Names, input: &str, start: usize) -> Option<(NameId, usize)> {
    let name = leading_name(&input[start..]);
    let end = start + name.len();
    (!name.is_empty() && end < input.len()).then(|| (names.learn(name), end))
}
