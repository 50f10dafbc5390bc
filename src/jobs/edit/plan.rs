//! What an edit does to each match.

#[derive(Clone, Debug, Default)]
pub(super) struct Plan {
    pub unset: Vec<String>,
    pub set: Vec<(String, String)>,
    pub remove_classes: Vec<String>,
    pub add_classes: Vec<String>,
    pub name: Option<String>,
    pub text: Option<String>,
    pub prepend: String,
    pub append: String,
    pub before: String,
    pub after: String,
    pub fate: Fate,
    pub is_raw: bool,
    pub is_forced: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Fate {
    #[default]
    Kept,
    Unwrapped,
    Removed,
}

impl Plan {
    /// Whether a match must have a start tag in the file.
    pub fn needs_start_tag(&self) -> bool {
        let sets = !self.set.is_empty() || !self.add_classes.is_empty();
        sets || self.name.is_some() || self.fate == Fate::Unwrapped
    }

    /// Whether it matters where a match ends.
    pub fn needs_end_tag(&self) -> bool {
        let adds_at_end = !self.append.is_empty() || !self.after.is_empty();
        adds_at_end || self.name.is_some() || self.text.is_some() || self.fate != Fate::Kept
    }

    pub fn changes_only_attributes(&self) -> bool {
        !self.needs_end_tag() && self.before.is_empty() && self.prepend.is_empty()
    }

    /// Whether all that a match holds is lost.
    pub fn drops_content(&self) -> bool {
        self.text.is_some() || self.fate == Fate::Removed
    }
}
