//! What the author of some edits has spelled out, and so must be written as it is.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use crate::tree::arena::Id;

#[derive(Default)]
pub(crate) struct Given {
    /// Names of elements and attributes, in their author's letter case.
    pub names: Vec<String>,
    /// By element: what changes in its start tag.
    pub tags: HashMap<Id, TagChanges>,
    /// By the empty text node that marks its place.
    pub markup: HashMap<Id, String>,
    /// The nodes that such markup stands for.
    pub spelled: HashSet<Id>,
    pub lines: Lines,
    /// Whether to write even what is in doubt, or would be read back as another tree.
    pub is_forced: bool,
    /// Whether the parser may imply other elements when it reads the result, such as a `tbody`.
    pub overlooks_implied: bool,
}

/// The changes to the attributes of one start tag. A value is as it will be written.
#[derive(Clone, Default)]
pub(crate) struct TagChanges {
    /// One for each attribute that the tag has in the source.
    pub written: Vec<AttributeChange>,
    /// New names with their values.
    pub added: Vec<(String, String)>,
    /// Each name that must be there whichever branch of a template runs, with the places in
    /// `written` that have it.
    pub everywhere: Vec<(String, Vec<usize>)>,
    /// The names whose values the tree cannot tell, since they are raw or differ by branch.
    pub unverified: Vec<String>,
    /// Whether only a new parse can show that the values are read as they should be.
    pub needs_reading: bool,
}

#[derive(Clone, Default)]
pub(crate) struct AttributeChange {
    pub is_removed: bool,
    pub name: Option<String>,
    pub value: Option<String>,
}

/// Changes to the blanks around the edits, which keep the file's layout.
#[derive(Default)]
pub(crate) struct Lines {
    /// By the mark of some markup: an offset, and the whole lines to write there in its stead.
    pub inserted: HashMap<Id, (usize, String)>,
    /// What those lines take for granted.
    pub reliances: Vec<Reliance>,
    /// The blanks that go with what is removed.
    pub dropped: Vec<Range<usize>>,
    /// The blanks that stay, although they are in an element that is removed.
    pub kept: Vec<Range<usize>>,
}

impl Lines {
    pub fn is_empty(&self) -> bool {
        self.inserted.is_empty() && self.dropped.is_empty()
    }
}

/// Something that a change to the source is right only if the parser has understood.
#[derive(Clone)]
pub(crate) enum Reliance {
    /// Where an element's start tag ends, and what attributes it has.
    StartTag(Id),
    /// Where an element ends.
    End(Id),
    /// How much an element holds. That is clear also for one that holds nothing and never ends.
    Content(Id),
    /// Which end tag is an element's own, if it has any.
    EndTag(Id),
    /// That an element has an attribute in every branch, given the offsets at which it is written.
    Everywhere(Id, String, Vec<usize>),
}
