//! What evaluations of one expression have learnt about one document.
//!
//! A program that evaluates from each of many rows searches the same siblings and ancestors every
//! time. So the document keeps the memories of the last few expressions from one call to the next.

use std::borrow::Cow;
use std::cell::{OnceCell, RefCell};
use std::collections::HashSet;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::query::shelf::Shelf;
use crate::query::xpath::item::{Item, ItemKey};
use crate::query::xpath::pattern::Pattern;
use crate::query::xpath::syntax::Program;
use crate::query::xpath::value::{Type, Value, parse_number};
use crate::tree::arena::Id;
use crate::tree::{Document, Revision};

/// By their slots in the program.
pub(super) type Variables = Vec<Option<Arc<Stored>>>;

/// Where searches have ended, by the places that they passed.
pub(super) type Marks = RefCell<FxHashMap<Mark, Option<Id>>>;

/// It holds for as long as the variables and the document stay the same. Parts of the program are
/// named by their address.
#[derive(Default)]
pub(super) struct Memory {
    /// The context, if it is a template. Only then is the template's content searched.
    pub open_template: Option<Id>,
    /// The steps of work that earlier runs took.
    pub spent: u64,
    pub fixed: Vec<Fixed>,
    /// The marks of steps that test only a name or a type. They outlast most edits.
    pub plain_marks: Marks,
    /// By step: what tells whether an edit has spoilt its plain marks.
    pub trails: RefCell<FxHashMap<usize, Trail>>,
    pub marks: Marks,
    pub answers: RefCell<FxHashMap<(usize, ItemKey), bool>>,
    /// By call: the last pattern and flags that were worked out at run time.
    pub patterns: RefCell<FxHashMap<usize, LastPattern>>,
}

impl Memory {
    pub fn new(program: &Program, open_template: Option<Id>) -> Memory {
        let fixed = (0..program.fixed_count).map(|_| Fixed::default()).collect();
        Memory { open_template, fixed, ..Memory::default() }
    }
}

pub(super) struct Trail {
    /// The document's count of edits for which the marks hold.
    pub edits: u64,
    /// The nodes that the marks lead to.
    pub ends: FxHashSet<Id>,
}

/// A memory on a document's shelf, with what it depends on.
pub(super) struct Kept {
    pub program: Arc<Program>,
    pub variables: Variables,
    pub revision: Revision,
    pub memory: Memory,
}

impl Kept {
    /// The memory of an equal program with equal variables, without what edits have made wrong.
    pub fn take(document: &Document, program: &Program, variables: &Variables) -> Option<Kept> {
        let is_same = |pair: (&Option<Arc<Stored>>, &Option<Arc<Stored>>)| match pair {
            (Some(one), Some(other)) => Stored::is_same(one, other),
            (one, other) => one.is_none() && other.is_none(),
        };
        let mut kept = *document.lasting_memo::<Shelf<Kept>>().take_if(|kept| {
            kept.program.is_same_as(program) && kept.variables.iter().zip(variables).all(is_same)
        })?;
        if kept.revision != document.revision {
            let new = Memory::new(&kept.program, kept.memory.open_template);
            let old = std::mem::replace(&mut kept.memory, new);
            let Memory { plain_marks, trails, spent, .. } = old;
            kept.memory = Memory { plain_marks, trails, spent, ..kept.memory };
        }
        Some(kept)
    }

    pub fn put(self, document: &Document) {
        document.lasting_memo::<Shelf<Kept>>().put(Box::new(self));
    }
}

/// The value of a part that does not depend on its context.
#[derive(Default)]
pub(super) struct Fixed {
    pub value: OnceCell<Stored>,
    pub summary: OnceCell<Summary<'static>>,
}

/// A value that does not borrow its document.
#[derive(PartialEq)]
pub(super) enum Stored {
    Nodes(Vec<ItemKey>),
    /// A string, a number or a boolean.
    Other(Value<'static>),
    /// A variable that was given nodes of another document.
    Strangers,
}

impl Stored {
    pub fn new(value: Value<'_>) -> Stored {
        match value {
            Value::Nodes(items) => Stored::Nodes(items.into_iter().map(Item::key).collect()),
            Value::String(text) => Stored::Other(text.into()),
            Value::Number(number) => Stored::Other(number.into()),
            Value::Boolean(boolean) => Stored::Other(boolean.into()),
        }
    }

    /// Unlike `==`, it tells the two zeros apart, and takes no time for one large set.
    fn is_same(&self, other: &Stored) -> bool {
        match (self, other) {
            (Stored::Other(Value::Number(one)), Stored::Other(Value::Number(other))) => {
                one.to_bits() == other.to_bits()
            }
            _ => std::ptr::eq(self, other) || self == other,
        }
    }

    pub fn keys(&self) -> &[ItemKey] {
        if let Stored::Nodes(keys) = self { keys } else { &[] }
    }

    pub fn type_of(&self) -> Type {
        if let Stored::Other(value) = self { value.type_of() } else { Type::Nodes }
    }
}

/// All that a comparison needs to know about a node-set.
#[derive(Clone)]
pub(super) struct Summary<'a> {
    pub texts: HashSet<Cow<'a, str>>,
    /// NaN if none of them is a number.
    pub least: f64,
    pub greatest: f64,
}

impl<'a> Summary<'a> {
    pub fn of(texts: impl Iterator<Item = Cow<'a, str>>) -> Summary<'a> {
        let texts: HashSet<_> = texts.collect();
        let numbers = texts.iter().map(|text| parse_number(text));
        let least = numbers.clone().fold(f64::NAN, f64::min);
        Summary { least, greatest: numbers.fold(f64::NAN, f64::max), texts }
    }
}

/// A way through the tree in which the next move depends only on where one is.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Course {
    Up,
    Right,
    Left,
    /// To the later start tags.
    Onward,
    /// To the earlier start tags.
    Backward,
    /// To the earlier end tags. It passes no ancestor of the place where it began.
    BackToEnds,
    /// To the start tags under a node, and no further.
    Down,
}

impl Course {
    pub const ALL: [Course; 7] = {
        use Course::{BackToEnds, Backward, Down, Left, Onward, Right, Up};
        [Up, Right, Left, Onward, Backward, BackToEnds, Down]
    };
}

/// A place on a course, for one step of the program.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Mark {
    pub step: usize,
    pub course: Course,
    pub node: Id,
    pub is_end: bool,
}

/// A pattern's text and flags, with what they compile to.
type LastPattern = (String, String, Arc<Pattern>);
