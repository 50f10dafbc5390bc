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
mod blocks;
mod classes;
mod content;
mod plan;
mod refusals;
mod targets;
mod unnamed;

use self::content::Editor;
use self::plan::{Fate, Plan};
use self::targets::StartTags;
use crate::base::error::{Error, ErrorKind};
use crate::output::source;
use crate::parser::Parser;
use crate::query::css::Selector;
use crate::tree::Document;

/// A selector, and what to do to each element that it matches. One can serve many files and
/// threads.
///
/// Whatever the order of the calls, attributes are unset and set first, then classes are removed
/// and added, the element is renamed, its text is set, markup is inserted, and last it is unwrapped
/// or removed.
#[derive(Clone, Debug)]
#[must_use]
pub struct Edit {
    selector: Selector,
    plan: Plan,
}

impl Edit {
    /// An edit that does nothing yet.
    pub fn new(selector: Selector) -> Edit {
        Edit { selector, plan: Plan::default() }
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

    /// Adds a class, or several with blanks between them, unless the element has it.
    pub fn add_class(mut self, class: impl Into<String>) -> Edit {
        self.plan.add_classes.push(class.into());
        self
    }

    /// Removes a class, or several with blanks between them.
    pub fn remove_class(mut self, class: impl Into<String>) -> Edit {
        self.plan.remove_classes.push(class.into());
        self
    }

    /// Changes the name in the element's tags.
    pub fn rename(mut self, name: impl Into<String>) -> Edit {
        self.plan.name = Some(name.into());
        self
    }

    /// Makes this text all that the element holds.
    pub fn set_text(mut self, text: impl Into<String>) -> Edit {
        self.plan.text = Some(text.into());
        self
    }

    /// Inserts markup before the element. Together with [`Edit::after`], it can wrap it.
    pub fn before(mut self, markup: impl AsRef<str>) -> Edit {
        self.plan.before += markup.as_ref();
        self
    }

    /// Inserts markup after the element.
    pub fn after(mut self, markup: impl AsRef<str>) -> Edit {
        self.plan.after += markup.as_ref();
        self
    }

    /// Inserts markup before all that the element holds.
    pub fn prepend(mut self, markup: impl AsRef<str>) -> Edit {
        self.plan.prepend += markup.as_ref();
        self
    }

    /// Inserts markup after all that the element holds.
    pub fn append(mut self, markup: impl AsRef<str>) -> Edit {
        self.plan.append += markup.as_ref();
        self
    }

    /// Removes the element's tags, and leaves what it holds.
    pub fn unwrap(mut self) -> Edit {
        self.plan.fate = Fate::Unwrapped;
        self
    }

    /// Removes the element, with all that it holds.
    pub fn remove(mut self) -> Edit {
        self.plan.fate = Fate::Removed;
        self
    }

    /// Whether values, classes and text are written as they are given, so that they can hold
    /// references and template code. Off by default, and then they are escaped.
    pub fn raw(mut self, is_raw: bool) -> Edit {
        self.plan.is_raw = is_raw;
        self
    }

    /// Whether to go ahead where that may break a template, or change how the rest of the file is
    /// read. Off by default.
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
    /// As [`Parser::parse_bytes`], or [`ErrorKind::Edit`] if the edit cannot be made, or
    /// [`ErrorKind::Risk`] if only [`Edit::force`] would let it be.
    pub fn apply(&self, parser: &Parser, bytes: &[u8]) -> Result<Edited, Error> {
        let (edited, tags) = self.apply_as_told(parser, bytes)?;
        let is_in_doubt = edited.is_changed && !self.plan.is_forced;
        let language =
            is_in_doubt.then(|| unnamed::language(&edited.document, tags.as_deref())).flatten();
        let Some((name, dtd)) = language else { return Ok(edited) };
        let mut as_template = parser.clone();
        as_template.dtd = dtd;
        if self
            .apply_as_told(&as_template, bytes)
            .is_ok_and(|(other, _)| other.bytes == edited.bytes)
        {
            return Ok(edited);
        }
        let message = format!(
            "this seems to be a template, whose code the edit may break: name its language, as \
             in `--extend {name}`"
        );
        Err(Error::new(ErrorKind::Risk, message))
    }

    /// If the plan changes only attributes, it also says where the matches' start tags stood.
    fn apply_as_told(
        &self,
        parser: &Parser,
        bytes: &[u8],
    ) -> Result<(Edited, Option<StartTags>), Error> {
        let (document, targets) = targets::find(&self.selector, parser, bytes)?;
        let tags =
            self.plan.changes_only_attributes().then(|| targets::start_tags(&document, &targets));
        let (document, given, matches) = Editor::new(&self.plan, document).edit(targets)?;
        let edited = source::bytes(&document, &given)?.into_owned();
        Ok((Edited { is_changed: edited != bytes, bytes: edited, matches, document }, tags))
    }
}

/// A file after an [`Edit`].
#[derive(Clone, Debug)]
pub struct Edited {
    bytes: Vec<u8>,
    matches: usize,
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
        self.matches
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
