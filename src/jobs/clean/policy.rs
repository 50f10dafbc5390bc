//! The public face of the sanitizer.

use std::fmt;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use super::attributes::AttributeCleaner;
use super::budget::Budget;
use super::draft::{BUILTIN, Draft, find_builtin};
use super::names::Elements;
use super::pass::Pass;
use super::removal::Removal;
use super::rules::Rules;
use super::settings::{Others, Settings};
use super::urls::Urls;
use crate::base::error::{Error, ErrorKind, Result};
use crate::dtd::file::read_text;
use crate::parser::{Parser, parse};
use crate::tree::{Document, Node};

/// What HTML may stay. A policy is compiled once, and can serve any number of threads.
///
/// ```
/// use pleach::clean::Policy;
///
/// let policy = Policy::builtin("comment")?.extend_toml("[element.h2]")?.escape(true);
/// assert_eq!(policy.clean("<h2>Use a Vec<u8></h2>")?, "<h2>Use a Vec&lt;u8&gt;</h2>");
/// # Ok::<(), pleach::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Policy {
    rules: Arc<Rules>,
    settings: Settings,
    /// `None` if URLs stay as they are written.
    resolution: Option<Resolution>,
}

/// The document's own URL, and the start of that up to its path, where the caller knows them.
#[derive(Clone, Default)]
struct Resolution {
    location: Option<String>,
    origin: Option<String>,
}

/// The policy `prose`.
impl Default for Policy {
    fn default() -> Policy {
        Policy::builtin(BUILTIN[0].0).expect("the tests load each built-in policy")
    }
}

impl fmt::Debug for Policy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Policy").field("settings", &self.settings).finish_non_exhaustive()
    }
}

/// Making a policy.
impl Policy {
    /// The element that a fragment is read as the content of, and is safe to be put in.
    pub const CONTEXT: &str = "div";

    /// The built-in policy `prose`, `comment`, `email` or `standard`.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Table`] if none has the name.
    pub fn builtin(name: &str) -> Result<Policy, Error> {
        static COMPILED: [OnceLock<Result<Policy>>; BUILTIN.len()] =
            [const { OnceLock::new() }; BUILTIN.len()];
        let place = find_builtin(name)?;
        COMPILED[place].get_or_init(|| Policy::from_toml(BUILTIN[place].1)).clone()
    }

    /// A policy from the text of a table file. It allows its rows, and what it `extends`.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Table`] with the line of a mistake, or of something that no policy may allow.
    pub fn from_toml(text: &str) -> Result<Policy, Error> {
        let (mut draft, mut settings) = Draft::empty()?;
        draft.add(text, &mut settings)?;
        Ok(Policy { rules: Arc::new(Rules::new(draft)), settings, resolution: None })
    }

    /// A policy from a table file.
    ///
    /// # Errors
    ///
    /// As [`Policy::from_toml`], or [`ErrorKind::Io`]. The error names the file.
    pub fn from_toml_file(path: impl AsRef<Path>) -> Result<Policy, Error> {
        let path = path.as_ref();
        Policy::from_toml(&read_text(path)?)
            .map_err(|error| error.in_file(path.display().to_string()))
    }

    /// This policy with the text of a table file on top.
    ///
    /// # Errors
    ///
    /// As [`Policy::from_toml`].
    pub fn extend_toml(&self, text: &str) -> Result<Policy, Error> {
        let (mut draft, mut settings) = (self.rules.draft.clone(), self.settings.clone());
        draft.add(text, &mut settings)?;
        Ok(Policy { rules: Arc::new(Rules::new(draft)), settings, ..self.clone() })
    }

    /// This policy with a built-in one on top. `svg` is meant for that, and adds drawings.
    ///
    /// # Errors
    ///
    /// As [`Policy::builtin`].
    pub fn extend_builtin(&self, name: &str) -> Result<Policy, Error> {
        self.extend_toml(BUILTIN[find_builtin(name)?].1)
    }

    /// Whether the tags of the elements that it does not name are shown as text.
    pub fn escape(mut self, wanted: bool) -> Policy {
        if wanted || self.settings.others == Others::Escape {
            self.settings.others = if wanted { Others::Escape } else { Others::Unwrap };
        }
        self
    }

    /// Whether the URLs and mail addresses in text become links, where it allows such a link.
    pub fn linkify(mut self, wanted: bool) -> Policy {
        self.settings.linkify = wanted;
        self
    }

    /// Whether images may come from other hosts.
    pub fn remote_images(mut self, wanted: bool) -> Policy {
        self.settings.remote_images = wanted;
        self
    }

    /// Makes URLs absolute before they are judged, as [`Document::resolve_urls`] does. `location` is
    /// the document's own URL, whose host then does not count as another.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Usage`] if `location` is not an absolute URL.
    pub fn resolve_urls(mut self, location: Option<&str>) -> Result<Policy, Error> {
        let origin = parse("")?.base_url(location)?.resolve("/");
        let origin = location.map(|location| origin.unwrap_or_else(|| location.to_owned()));
        self.resolution = Some(Resolution { location: location.map(str::to_owned), origin });
        Ok(self)
    }
}

/// Cleaning.
impl Policy {
    /// Cleans a fragment, which is read as the content of a `div`.
    ///
    /// # Errors
    ///
    /// Only at a [`Limit`](crate::Limit).
    pub fn clean(&self, html: &str) -> Result<String, Error> {
        self.clean_tree(&Parser::default().context(Policy::CONTEXT).parse(html)?)
    }

    /// Cleans a tree, however it was parsed. That of a whole page gives a whole page.
    ///
    /// # Errors
    ///
    /// Only at a [`Limit`](crate::Limit).
    pub fn clean_tree(&self, document: &Document) -> Result<String, Error> {
        self.run(document, None, None)
    }

    /// As [`Policy::clean_tree`], with the list of what was removed, in the order of the tree.
    ///
    /// # Errors
    ///
    /// Only at a [`Limit`](crate::Limit).
    pub fn clean_and_list(&self, document: &Document) -> Result<(String, Vec<Removal>), Error> {
        let mut removals = Vec::new();
        Ok((self.run(document, None, Some(&mut removals))?, removals))
    }

    /// Cleans some nodes of one tree into one fragment.
    ///
    /// # Errors
    ///
    /// At a [`Limit`](crate::Limit), or [`ErrorKind::Usage`] if they are from several trees.
    pub fn clean_nodes(&self, nodes: &[Node<'_>]) -> Result<String, Error> {
        let Some(document) = nodes.first().map(|node| node.document()) else {
            return Ok(String::new());
        };
        if nodes.iter().any(|node| !std::ptr::eq(node.document(), document)) {
            return Err(Error::new(ErrorKind::Usage, "the nodes are from several documents"));
        }
        self.run(document, Some(nodes), None)
    }

    /// Cleans `nodes`, or else the whole tree.
    fn run(
        &self,
        document: &Document,
        nodes: Option<&[Node<'_>]>,
        removals: Option<&mut Vec<Removal>>,
    ) -> Result<String> {
        let (elements, budget) = (Elements::new(&self.rules, document), Budget::new(document));
        let resolution = self.resolution.as_ref();
        let base = resolution.map(|it| document.base_url(it.location.as_deref())).transpose()?;
        let length = base.as_ref().and_then(|base| base.resolve("")).map_or(0, |url| url.len());
        let urls = Urls {
            settings: &self.settings,
            base: base.map(|base| (base, length)),
            origin: resolution.and_then(|it| it.origin.as_deref()),
            budget: &budget,
        };
        let (html, is_standard) = (self.rules.html.table(), elements.are_standard());
        let cleaner = AttributeCleaner { urls, html, is_standard };
        let room = if nodes.is_some() { 0 } else { document.original_text().len() / 2 + 64 };
        let mut pass = Pass::new(&self.rules, &elements, &cleaner, removals, room);
        match nodes {
            Some(nodes) => nodes.iter().try_for_each(|&node| pass.subtree(node))?,
            None => pass.tree(document.root())?,
        }
        pass.finish()
    }
}
