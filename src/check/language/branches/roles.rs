//! Matches the statements that open blocks with those that close them.

use std::collections::HashMap;

use crate::check::language::grammar::{BlockKind, Meaning};
use crate::check::language::statements::Statement;

/// What a statement turns out to do, once openers have been matched with closers.
#[derive(Clone, Copy)]
pub(super) enum Role {
    Nothing,
    Open(BlockKind),
    /// `else {`, which goes on with the block that has just been closed.
    Reopen,
    Continue,
    Close,
}

/// Matches each closer with the nearest opener of its family and name.
pub(super) fn roles(statements: &[Statement<'_>]) -> Vec<Role> {
    let mut roles = vec![Role::Nothing; statements.len()];
    // The openers that still lack a closer: all in order, and the same by what would close them.
    let mut waiting: Vec<(usize, _, Role)> = Vec::new();
    let mut by_closer: HashMap<_, Vec<usize>> = HashMap::new();
    for (index, statement) in statements.iter().enumerate() {
        let name = &statement.name[..];
        let (family, role) = match statement.meaning {
            Meaning::Open { kind, family } => (&**family, Role::Open(*kind)),
            Meaning::Continue { .. } if statement.opens_brace => ("}", Role::Reopen),
            Meaning::Continue { .. } => {
                roles[index] = Role::Continue;
                continue;
            }
            Meaning::Close { family } => {
                roles[index] = Role::Open(BlockKind::Broken);
                let nearest = by_closer.get(&(&**family, name)).and_then(|all| all.last().copied());
                while let Some((opener, key, role)) =
                    waiting.pop_if(|(opener, ..)| nearest.is_some_and(|it| it <= *opener))
                {
                    by_closer.get_mut(&key).and_then(Vec::pop);
                    if Some(opener) == nearest {
                        (roles[opener], roles[index]) = (role, Role::Close);
                    }
                }
                continue;
            }
            Meaning::Plain => continue,
        };
        // Any tag may fit `<name>`, so it opens a block only if its closer follows.
        if name.is_empty() {
            roles[index] = Role::Open(BlockKind::Broken);
        }
        waiting.push((index, (family, name), role));
        by_closer.entry((family, name)).or_default().push(index);
    }
    roles
}
