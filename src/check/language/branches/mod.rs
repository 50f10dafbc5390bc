//! The blocks of a template, and the branches that they divide it into.

mod builder;
mod roles;

use std::fmt;
use std::ops::Range;
use std::sync::{LazyLock, OnceLock};

use self::builder::Builder;
use self::roles::roles;
use super::Language;
use super::condition::{Condition, assigned_in};
use super::endings::read_alone;
use super::grammar::{BlockKind, Grammar, Remark};
use super::statements;
use crate::dtd::Dtd;
use crate::store::token::Slice;
use crate::tree::Document;

/// How many of the earlier branches of a block say anything about a later one.
const MOST_PASSED: usize = 32;

/// How many branches a piece of code ends, and how many it then starts. An `else` does one of each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Step {
    pub closes: usize,
    pub opens: usize,
}

/// The blocks of a template, such as `{% if %}...{% else %}...{% endif %}`, by the table's
/// `[language.blocks]`. Code in tags, values, scripts and comments counts too.
///
/// Offsets are those of a [`Span`](crate::Span), in the document as it was parsed.
#[derive(Debug)]
pub struct Branches<'a> {
    text: &'a str,
    dtd: Dtd,
    /// Where the statements start that write another file.
    includes: Vec<usize>,
    pieces: Vec<PieceData>,
    blocks: Vec<BlockData>,
    /// In the order in which they start.
    branches: Vec<BranchData>,
}

#[derive(Debug)]
struct PieceData {
    range: Range<usize>,
    step: Step,
    /// The innermost branch that holds what follows the piece.
    then: Option<usize>,
}

#[derive(Debug)]
struct BlockData {
    kind: BlockKind,
    remark: Option<Remark>,
    range: Range<usize>,
    parent: Option<usize>,
    branches: Vec<usize>,
}

#[derive(Debug)]
struct BranchData {
    block: usize,
    /// Its place among the branches of its block.
    place: usize,
    condition: Range<usize>,
    test: OnceLock<Box<Condition>>,
    is_otherwise: bool,
    range: Range<usize>,
}

impl<'a> Branches<'a> {
    /// Finds the blocks in time that is linear in the size of the code.
    pub fn of(document: &'a Document) -> Branches<'a> {
        let text = &*document.store.source().text;
        Branches::in_text(document.dtd(), text, document.store.code_in(Slice::new(0, text.len())))
    }

    /// The blocks that these pieces of a text make, such as those of one attribute's value.
    pub(crate) fn in_text(
        dtd: &Dtd,
        text: &'a str,
        pieces: impl Iterator<Item = Range<usize>>,
    ) -> Branches<'a> {
        let pieces: Vec<_> = pieces.collect();
        let statements = if pieces.is_empty() {
            Vec::new()
        } else {
            statements::find(dtd.table(), grammar_of(dtd), text, &pieces)
        };
        let includes = statements.iter().filter(|it| it.remark == Some(Remark::Include));
        let includes = includes.map(|statement| statement.range.start).collect();
        let all = Branches {
            text,
            dtd: dtd.clone(),
            includes,
            pieces: Vec::new(),
            blocks: Vec::new(),
            branches: Vec::new(),
        };
        let mut builder = Builder { all, open: Vec::new(), just_closed: None };
        let mut roles = statements.iter().zip(roles(&statements)).peekable();
        for (index, range) in pieces.into_iter().enumerate() {
            let mut piece = PieceData { range, step: Step::default(), then: None };
            while let Some((statement, role)) = roles.next_if(|(it, _)| it.piece == index) {
                builder.follow(statement, role, &mut piece);
            }
            piece.then = builder.open.last().copied();
            builder.all.pieces.push(piece);
        }
        builder.all
    }

    /// Every block, in the order in which they start.
    pub fn blocks(&self) -> impl Iterator<Item = Block<'_>> {
        (0..self.blocks.len()).map(|index| Block { all: self, index })
    }

    /// The innermost branch that holds the byte at `offset`, or `None` outside all blocks.
    pub fn at(&self, offset: usize) -> Option<Branch<'_>> {
        let passed = self.pieces.partition_point(|piece| piece.range.end <= offset);
        Some(Branch { all: self, index: self.pieces[..passed].last()?.then? })
    }

    /// How many branches there are. Each has a number below that.
    pub(crate) fn count(&self) -> usize {
        self.branches.len()
    }

    pub(crate) fn includes(&self) -> impl Iterator<Item = usize> {
        self.includes.iter().copied()
    }

    /// The names to which some code gives a value, as [`Condition::reads`] takes them.
    pub(crate) fn assigned_names(&self) -> impl Iterator<Item = u64> {
        self.pieces.iter().flat_map(|piece| assigned_in(&self.text[piece.range.clone()]))
    }

    /// Every piece of code, in order, with what it does to the branches.
    pub(crate) fn pieces(&self) -> impl Iterator<Item = (Range<usize>, Step)> {
        self.pieces.iter().map(|piece| (piece.range.clone(), piece.step))
    }
}

/// A table that has code and says nothing of its blocks gets the forms that most languages share.
fn grammar_of(dtd: &Dtd) -> &Grammar {
    static COMMON: LazyLock<Grammar> = LazyLock::new(|| {
        let language = read_alone(include_str!("../../../../dtd/templates/others/common.toml"));
        language.ok().and_then(|language| language.blocks).unwrap_or_default()
    });
    Language::of(dtd).blocks.as_ref().unwrap_or_else(|| &COMMON)
}

/// One block of [`Branches`].
#[derive(Clone, Copy)]
pub struct Block<'a> {
    all: &'a Branches<'a>,
    index: usize,
}

impl<'a> Block<'a> {
    fn data(self) -> &'a BlockData {
        &self.all.blocks[self.index]
    }

    /// How its branches run.
    pub fn kind(self) -> BlockKind {
        self.data().kind
    }

    /// From the piece of code that opens it through the one that closes it.
    pub fn range(self) -> Range<usize> {
        self.data().range.clone()
    }

    pub(crate) fn remark(self) -> Option<Remark> {
        self.data().remark
    }

    /// The number of its first branch.
    pub(crate) fn number(self) -> usize {
        self.data().branches[0]
    }

    /// The branch that it stands in.
    pub fn parent(self) -> Option<Branch<'a>> {
        self.data().parent.map(|index| Branch { all: self.all, index })
    }

    /// Its branches, in order. It has at least one.
    pub fn branches(self) -> impl Iterator<Item = Branch<'a>> {
        self.data().branches.iter().map(move |&index| Branch { all: self.all, index })
    }
}

/// One branch of a [`Block`].
#[derive(Clone, Copy)]
pub struct Branch<'a> {
    all: &'a Branches<'a>,
    index: usize,
}

impl<'a> Branch<'a> {
    fn data(self) -> &'a BranchData {
        &self.all.branches[self.index]
    }

    /// The block that it belongs to.
    pub fn block(self) -> Block<'a> {
        Block { all: self.all, index: self.data().block }
    }

    /// The statement that starts it, as written: `if a`, `elif b` or `else`.
    pub fn condition(self) -> &'a str {
        self.all.text.get(self.data().condition.clone()).unwrap_or_default()
    }

    pub(crate) fn condition_range(self) -> Range<usize> {
        self.data().condition.clone()
    }

    pub(crate) fn number(self) -> usize {
        self.index
    }

    /// Whether it starts and ends in one piece of code.
    pub(crate) fn is_all_code(self) -> bool {
        self.data().range.end <= self.data().condition.start
    }

    /// What must hold for it to run, if it is a branch of a choice, a loop or a section.
    pub(crate) fn test(self) -> Option<&'a Condition> {
        let is_tested = matches!(self.block().kind(), BlockKind::Choice | BlockKind::Loop)
            || self.block().remark() == Some(Remark::Section);
        let read = || Box::new(grammar_of(&self.all.dtd).condition_of(self.condition()));
        (is_tested && !self.is_otherwise()).then(|| &**self.data().test.get_or_init(read))
    }

    /// Its own test, which holds when it runs, and then those of the earlier branches, which fail.
    pub(crate) fn tests_on_the_way(self) -> impl Iterator<Item = (&'a Condition, bool)> {
        let passed = self.block().data().branches[..=self.data().place].iter().rev();
        passed
            .take(MOST_PASSED)
            .filter_map(move |&index| Some((Branch { index, ..self }.test()?, index == self.index)))
    }

    /// Whether it runs whenever no earlier branch of its block does, as an `else` does.
    pub fn is_otherwise(self) -> bool {
        self.data().is_otherwise
    }

    /// What stands between the piece of code that starts it and the one that ends it.
    pub fn range(self) -> Range<usize> {
        self.data().range.clone()
    }
}

/// Makes a handle equal to another of the same place, and prints it without the whole template.
macro_rules! handles {
    ($($name:ident)*) => {$(
        impl PartialEq for $name<'_> {
            fn eq(&self, other: &Self) -> bool {
                std::ptr::eq(self.all, other.all) && self.index == other.index
            }
        }

        impl Eq for $name<'_> {}

        impl fmt::Debug for $name<'_> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{}({:?})", stringify!($name), self.range())
            }
        }
    )*};
}

handles!(Block Branch);
