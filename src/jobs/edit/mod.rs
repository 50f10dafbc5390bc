//! Changes the elements that match a selector, and leaves every other byte of the file as it is.
//!
//! ```
//! use pleach::edit::Edit;
//! use pleach::{Parser, Selector};
//!
//! let edit = Edit::new(Selector::new("img")?).set("loading", "lazy").add_class("wide");
//! let edited = edit.apply(&Parser::default(), b"<IMG SRC=a.png class='logo'>\r\n")?;
//! assert_eq!(edited.bytes(), b"<IMG SRC=a.png class='logo wide' loading=\"lazy\">\r\n");
//! assert_eq!(edited.matches(), 1);
//! # Ok::<(), pleach::Error>(())
//! ```

mod attributes;
mod content;
mod lines;
mod pass;
mod plan;
mod refusal;
pub(crate) mod rules;
mod substitution;
mod targets;
mod tokens;
pub(crate) mod unnamed;
mod value;

use self::plan::{Fate, Plan};
pub use self::refusal::Refusal;
pub use self::rules::Rules;
use self::substitution::Substitution;
use self::targets::Finder;
use self::tokens::{CLASS, TokenList};
use crate::base::diagnostic::Position;
use crate::base::error::Error;
use crate::output::source;
use crate::output::source::given::Given;
use crate::parser::Parser;
use crate::query::css::Selector;
use crate::query::xpath::XPath;
use crate::tree::Document;

/// A selector, and what to do to each element that it matches. One can serve many files and
/// threads.
///
/// Whatever the order of the calls, attributes are unset and renamed first, and classes are renamed.
/// Then values are set and substituted, and tokens are removed and added. Then the element is
/// renamed, its text is set and markup is inserted, and last it is unwrapped, replaced or removed.
#[derive(Clone, Debug)]
#[must_use]
pub struct Edit {
    finder: Finder,
    plan: Plan,
}

impl Edit {
    /// An edit that does nothing yet.
    pub fn new(selector: Selector) -> Edit {
        Edit { finder: Finder::Css(selector), plan: Plan::default() }
    }

    /// As [`Edit::new`], for the elements that an XPath expression finds.
    pub fn xpath(expression: XPath) -> Edit {
        Edit { finder: Finder::XPath(expression), plan: Plan::default() }
    }

    /// Sets an attribute. A value that is there changes in place and keeps its quotes. A new
    /// attribute goes after the last.
    pub fn set(mut self, name: impl Into<String>, value: impl Into<String>) -> Edit {
        self.plan.set.push((name.into(), value.into()));
        self
    }

    /// Removes an attribute.
    pub fn unset(mut self, name: impl Into<String>) -> Edit {
        self.plan.unset.push(name.into());
        self
    }

    /// Gives an attribute another name. Its value, its quotes and its place stay.
    pub fn rename_attribute(mut self, old: impl Into<String>, new: impl Into<String>) -> Edit {
        self.plan.rename_attributes.push((old.into(), new.into()));
        self
    }

    /// Replaces each match of a regular expression in an attribute's value. In the replacement,
    /// `$1` and `${name}` stand for groups, and `$$` for a `$`.
    ///
    /// # Errors
    ///
    /// [`Usage`](crate::ErrorKind::Usage) if the pattern is wrong, or lacks a group that the
    /// replacement names.
    pub fn substitute(
        mut self,
        name: impl Into<String>,
        pattern: &str,
        replacement: &str,
    ) -> Result<Edit, Error> {
        self.plan.substitutions.push((name.into(), Substitution::new(pattern, replacement)?));
        Ok(self)
    }

    /// Adds a class, or several with blanks between them, unless the element has it.
    pub fn add_class(self, class: impl Into<String>) -> Edit {
        self.add_token(CLASS, class)
    }

    /// Removes a class, or several with blanks between them.
    pub fn remove_class(self, class: impl Into<String>) -> Edit {
        self.remove_token(CLASS, class)
    }

    /// Puts a class, or several with blanks between them, in the place of another.
    pub fn rename_class(mut self, old: impl Into<String>, new: impl Into<String>) -> Edit {
        self.plan.rename_classes.push((old.into(), new.into()));
        self
    }

    /// As [`Edit::add_class`], in any attribute that holds a list of words, such as `rel`.
    pub fn add_token(mut self, name: impl Into<String>, token: impl Into<String>) -> Edit {
        self.plan.add_tokens.push(TokenList::new(name.into(), token.into()));
        self
    }

    /// As [`Edit::remove_class`], in any attribute that holds a list of words.
    pub fn remove_token(mut self, name: impl Into<String>, token: impl Into<String>) -> Edit {
        self.plan.remove_tokens.push(TokenList::new(name.into(), token.into()));
        self
    }

    /// Changes the name in the element's tags.
    pub fn rename(mut self, name: impl Into<String>) -> Edit {
        self.plan.content.name = Some(name.into());
        self
    }

    /// Makes this text all that the element holds.
    pub fn set_text(mut self, text: impl Into<String>) -> Edit {
        self.plan.content.text = Some(text.into());
        self
    }

    /// Inserts markup before the element. Together with [`Edit::after`], it can wrap it.
    pub fn before(mut self, markup: impl AsRef<str>) -> Edit {
        self.plan.content.before += markup.as_ref();
        self
    }

    /// Inserts markup after the element.
    pub fn after(mut self, markup: impl AsRef<str>) -> Edit {
        self.plan.content.after += markup.as_ref();
        self
    }

    /// Inserts markup before all that the element holds.
    pub fn prepend(mut self, markup: impl AsRef<str>) -> Edit {
        self.plan.content.prepend += markup.as_ref();
        self
    }

    /// Inserts markup after all that the element holds.
    pub fn append(mut self, markup: impl AsRef<str>) -> Edit {
        self.plan.content.append += markup.as_ref();
        self
    }

    /// Removes the element's tags, and leaves what it holds.
    pub fn unwrap(mut self) -> Edit {
        self.plan.content.fate = Fate::Unwrapped;
        self
    }

    /// Removes the element, with all that it holds.
    pub fn remove(self) -> Edit {
        self.replace("")
    }

    /// Puts markup in the place of the element and all that it holds.
    pub fn replace(mut self, markup: impl Into<String>) -> Edit {
        self.plan.content.fate = Fate::Replaced(markup.into());
        self
    }

    /// Whether values, classes and text are written as they are given, so that they can hold
    /// references and template code, and markup with no regard to the layout. Off by default.
    pub fn raw(mut self, is_raw: bool) -> Edit {
        self.plan.is_raw = is_raw;
        self
    }

    /// Whether to go ahead where the file may have been misread, or where that may break a template
    /// or change how the rest of the file is read. Off by default.
    pub fn force(mut self, is_forced: bool) -> Edit {
        self.plan.is_forced = is_forced;
        self
    }

    /// Parses a file's bytes and edits them. HTML that has no DOCTYPE and no `html`, `head` or
    /// `body` tag is taken as a fragment. The content of a `template` is searched too.
    ///
    /// If the table has no template code but the file seems to, the edit must give the same bytes
    /// when the file is read in that language.
    ///
    /// # Errors
    ///
    /// As [`Parser::parse_bytes`], or [`Edit`](crate::ErrorKind::Edit) if the edit cannot be made,
    /// or [`Risk`](crate::ErrorKind::Risk) if only [`Edit::force`] would let it be.
    pub fn apply(&self, parser: &Parser, bytes: &[u8]) -> Result<Edited, Error> {
        pass::run(std::slice::from_ref(self), parser, bytes)
    }
}

/// The bytes that [`Format::Source`](crate::Format::Source) gives for an edited document, but with
/// no refusal that [`Edit::force`] would override.
///
/// # Errors
///
/// If the source was not kept, or has no place for one of the edits.
pub fn forced_source(document: &Document) -> Result<Vec<u8>, Error> {
    Ok(source::bytes(document, &Given { is_forced: true, ..Given::default() })?.into_owned())
}

/// A file after an [`Edit`].
#[derive(Clone, Debug)]
pub struct Edited {
    bytes: Vec<u8>,
    matches: Vec<usize>,
    in_code: Vec<Position>,
    is_changed: bool,
    document: Document,
}

impl Edited {
    /// The whole file, in its own encoding.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// How many elements matched. A tag that the tree holds twice counts once.
    pub fn matches(&self) -> usize {
        self.matches.iter().sum()
    }

    /// The same for each of the [`Rules`], in their order.
    pub fn matches_by_rule(&self) -> &[usize] {
        &self.matches
    }

    /// Where more of the elements that were asked for seem to be written inside a template's
    /// code, as in `<?php echo '<img>' ?>`. No edit reaches those.
    pub fn missed_in_code(&self) -> &[Position] {
        &self.in_code
    }

    /// Whether any byte differs.
    pub fn is_changed(&self) -> bool {
        self.is_changed
    }

    /// The edited tree, which also tells the file's encoding and diagnostics.
    pub fn document(&self) -> &Document {
        &self.document
    }
}
