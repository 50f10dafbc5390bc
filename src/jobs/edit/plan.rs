//! What an edit does to each match.

use super::substitution::Substitution;
use super::tokens::TokenList;

#[derive(Clone, Debug, Default)]
pub(super) struct Plan {
    pub unset: Vec<String>,
    /// Old names with new ones.
    pub rename_attributes: Vec<(String, String)>,
    pub rename_classes: Vec<(String, String)>,
    pub set: Vec<(String, String)>,
    pub substitutions: Vec<(String, Substitution)>,
    pub remove_tokens: Vec<TokenList>,
    pub add_tokens: Vec<TokenList>,
    pub content: ContentPlan,
    pub is_raw: bool,
    pub is_forced: bool,
}

/// The actions that go beyond an element's attributes.
#[derive(Clone, Debug, Default)]
pub(super) struct ContentPlan {
    pub name: Option<String>,
    pub text: Option<String>,
    pub prepend: String,
    pub append: String,
    pub before: String,
    pub after: String,
    pub fate: Fate,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) enum Fate {
    #[default]
    Kept,
    Unwrapped,
    /// By this markup, which is empty for an element that is only removed.
    Replaced(String),
}

impl Plan {
    /// Whether a match must have a start tag in the file.
    pub fn needs_start_tag(&self) -> bool {
        let sets = !self.set.is_empty() || !self.add_tokens.is_empty();
        sets || self.content.name.is_some() || self.content.fate == Fate::Unwrapped
    }

    pub fn changes_attributes(&self) -> bool {
        let renames = self.rename_attributes.len() + self.rename_classes.len();
        let tokens = self.remove_tokens.len() + self.add_tokens.len();
        renames + tokens + self.unset.len() + self.set.len() + self.substitutions.len() > 0
    }
}

impl ContentPlan {
    pub fn is_empty(&self) -> bool {
        self.name.is_none() && self.text.is_none() && !self.changes_layout()
    }

    /// Whether it inserts markup, or takes the element's tags away.
    pub fn changes_layout(&self) -> bool {
        let markup = [&self.prepend, &self.append, &self.before, &self.after];
        self.fate != Fate::Kept || markup.iter().any(|markup| !markup.is_empty())
    }

    /// Whether all that a match holds is lost.
    pub fn drops_content(&self) -> bool {
        self.text.is_some() || matches!(self.fate, Fate::Replaced(_))
    }

    /// Adds the actions of a later rule. Its markup goes nearer to the element, so that two
    /// wrappers nest, and where only one action can hold, it wins.
    pub fn join(&mut self, later: &ContentPlan) {
        self.name = later.name.clone().or(self.name.take());
        self.text = later.text.clone().or(self.text.take());
        self.prepend += &later.prepend;
        self.append += &later.append;
        let wraps = !later.before.is_empty() && !self.before.is_empty();
        self.before += &later.before;
        self.after.insert_str(if wraps { 0 } else { self.after.len() }, &later.after);
        if later.fate != Fate::Kept {
            self.fate = later.fate.clone();
        }
    }
}
