//! Makes blocks and branches of the statements, once each has its role.

use std::sync::OnceLock;

use super::roles::Role;
use super::{BlockData, BranchData, Branches, PieceData, Step};
use crate::check::language::grammar::{BlockKind, Meaning};
use crate::check::language::statements::Statement;

pub(super) struct Builder<'a> {
    pub all: Branches<'a>,
    /// The branches that have started and not ended, from the outermost on.
    pub open: Vec<usize>,
    /// The block that the last statement closed.
    pub just_closed: Option<usize>,
}

impl Builder<'_> {
    pub fn follow(&mut self, statement: &Statement<'_>, role: Role, piece: &mut PieceData) {
        let just_closed = self.just_closed.take();
        let block = match role {
            Role::Nothing => return,
            Role::Close => return self.just_closed = self.end_sound_branch(piece),
            Role::Open(kind) => self.new_block(kind, piece),
            Role::Reopen => just_closed.unwrap_or_else(|| self.new_block(BlockKind::Choice, piece)),
            Role::Continue => {
                self.end_branch(piece).unwrap_or_else(|| self.new_block(BlockKind::Broken, piece))
            }
        };
        let (index, end) = (self.all.branches.len(), self.all.text.len());
        self.all.branches.push(BranchData {
            block,
            place: self.all.blocks[block].branches.len(),
            condition: statement.range.clone(),
            test: OnceLock::new(),
            is_otherwise: matches!(statement.meaning, Meaning::Continue { is_otherwise: true }),
            range: piece.range.end..end,
        });
        if matches!(role, Role::Open(kind) if kind != BlockKind::Broken) {
            self.all.blocks[block].remark = statement.remark;
        }
        self.all.blocks[block].branches.push(index);
        self.all.blocks[block].range.end = end;
        self.open.push(index);
        piece.step.opens += 1;
    }

    fn new_block(&mut self, kind: BlockKind, piece: &PieceData) -> usize {
        let (range, parent) = (piece.range.clone(), self.open.last().copied());
        self.all.blocks.push(BlockData { kind, remark: None, range, parent, branches: Vec::new() });
        self.all.blocks.len() - 1
    }

    /// Ends the innermost branch, and gives its block.
    fn end_branch(&mut self, piece: &mut PieceData) -> Option<usize> {
        let branch = &mut self.all.branches[self.open.pop()?];
        // A branch that starts and ends in one piece holds no markup.
        branch.range = branch.range.start.min(piece.range.start)..piece.range.start;
        self.all.blocks[branch.block].range.end = piece.range.end;
        match &mut piece.step {
            Step { opens: 0, closes } => *closes += 1,
            Step { opens, .. } => *opens -= 1,
        }
        Some(branch.block)
    }

    /// Ends the innermost branch of a block that is not broken, and the broken ones inside it.
    fn end_sound_branch(&mut self, piece: &mut PieceData) -> Option<usize> {
        loop {
            let block = self.end_branch(piece)?;
            if self.all.blocks[block].kind != BlockKind::Broken {
                return Some(block);
            }
        }
    }
}
