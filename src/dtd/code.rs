//! `[code.NAME]`: how a template marks off another language's code.

use std::borrow::Cow;

use super::{List, Str};

/// Two marks or words that belong together.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pair {
    pub open: Str,
    pub close: Str,
}

#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CodeData {
    pub name: Str,
    pub open: List<Str>,
    pub close: List<Str>,
    /// A pattern for the name that must follow the opener.
    pub before: Option<Str>,
    pub strings: List<Str>,
    pub comments: List<Pair>,
    pub brackets: List<Pair>,
    /// First words of two pieces that are one piece with all between them.
    pub blocks: List<Pair>,
    /// First words of two pieces between which nothing is code.
    pub raw_blocks: List<Pair>,
    /// What looks like an opener and is text, such as `<%%`.
    pub escapes: List<Str>,
    /// Each pair has a text, and the form in which the language writes it.
    pub spellings: List<Pair>,
    /// The same for values in the tags that `before` matches, where no reference is decoded.
    pub value_spellings: List<Pair>,
    /// The mark that starts a heredoc, such as `<<<`.
    pub heredoc: Option<Str>,
    /// Attributes that turn code off in their element.
    pub off_with: List<Str>,
    /// Attributes that make their element's content raw text.
    pub raw_with: List<Str>,
    /// Starts of the outermost tags that show a file to be a single-file component.
    pub component: List<Str>,
    /// Whether the opener is followed by a name, and by arguments in the first of `brackets`.
    pub directive: bool,
    pub javascript: bool,
    pub single_line: bool,
    /// Whether a lone word of code in a tag, as in `{alt}`, is the attribute of that name.
    pub shorthand: bool,
    pub in_text: bool,
    pub in_tags: bool,
    pub in_values: bool,
    /// Whether a value may be in quotes and still hold it.
    pub in_quotes: bool,
    pub in_raw_text: bool,
    pub in_comments: bool,
    pub at_start: bool,
    pub open_ended: bool,
}

impl CodeData {
    pub(crate) fn new(name: Str) -> CodeData {
        CodeData {
            name,
            open: List::default(),
            close: List::default(),
            before: None,
            strings: List::default(),
            comments: List::default(),
            brackets: List::default(),
            blocks: List::default(),
            raw_blocks: List::default(),
            escapes: List::default(),
            spellings: List::default(),
            value_spellings: List::default(),
            heredoc: None,
            off_with: List::default(),
            raw_with: List::default(),
            component: List::default(),
            directive: false,
            javascript: false,
            single_line: false,
            shorthand: false,
            in_text: true,
            in_tags: true,
            in_values: true,
            in_quotes: true,
            in_raw_text: true,
            in_comments: true,
            at_start: false,
            open_ended: false,
        }
    }

    /// The key that is wrong, and why.
    pub(crate) fn fault(&self) -> Option<(&'static str, &'static str)> {
        let has_empty = |marks: &[Str]| marks.iter().any(|mark| mark.is_empty());
        let pairs = [
            ("comments", &self.comments),
            ("brackets", &self.brackets),
            ("blocks", &self.blocks),
            ("raw_blocks", &self.raw_blocks),
            ("spellings", &self.spellings),
            ("value_spellings", &self.value_spellings),
        ];
        let is_half = |pair: &Pair| pair.open.is_empty() || pair.close.is_empty();
        if self.open.is_empty() || has_empty(&self.open) {
            Some(("open", "is required, and cannot be empty"))
        } else if self.close.is_empty() {
            Some(("close", "is required"))
        } else if has_empty(&self.strings) {
            Some(("strings", "cannot hold an empty mark"))
        } else if has_empty(&self.escapes) {
            Some(("escapes", "cannot hold an empty mark"))
        } else if has_empty(self.heredoc.as_slice()) {
            Some(("heredoc", "cannot be empty"))
        } else {
            let faulty = pairs.into_iter().find(|(_, pairs)| pairs.iter().any(is_half));
            faulty.map(|(key, _)| (key, "cannot hold an empty mark"))
        }
    }
}

/// One way in which a template marks off code, for [`Dtd::with_code`](super::Dtd::with_code).
/// Each method is the key of that name under `[code.NAME]` in a table file.
///
/// ```
/// use pleach::template::Delimiters;
/// use pleach::{Dtd, NodeType, Parser};
///
/// let dtd = Dtd::html().with_code([Delimiters::new("value", "{{", "}}").strings(["'"])])?;
/// let doc = Parser::new(&dtd).fragment(true).parse("{{ '}}<b>' }}")?;
/// let code = doc.root().first_child().unwrap();
/// assert_eq!((code.node_type(), code.value()), (NodeType::Code, Some("{{ '}}<b>' }}")));
/// # Ok::<(), pleach::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Delimiters(pub(crate) CodeData);

fn owned(text: &str) -> Str {
    Cow::Owned(text.to_owned())
}

fn pairs<'a>(all: impl IntoIterator<Item = (&'a str, &'a str)>) -> List<Pair> {
    all.into_iter().map(|(open, close)| Pair { open: owned(open), close: owned(close) }).collect()
}

/// Declares a method that sets each of these flags.
macro_rules! flags {
    ($($(#[$doc:meta])* $flag:ident)*) => {$(
        $(#[$doc])*
        pub fn $flag(mut self, holds: bool) -> Delimiters {
            self.0.$flag = holds;
            self
        }
    )*};
}

impl Delimiters {
    /// Code from `open` through `close`. With an empty `close`, the opener is all of it.
    pub fn new(name: &str, open: &str, close: &str) -> Delimiters {
        Delimiters(CodeData::new(owned(name))).or_open(open).or_close(close)
    }

    /// Adds another opener.
    pub fn or_open(mut self, open: &str) -> Delimiters {
        self.0.open.to_mut().push(owned(open));
        self
    }

    /// Adds another closer.
    pub fn or_close(mut self, close: &str) -> Delimiters {
        self.0.close.to_mut().push(owned(close));
        self
    }

    /// The opener counts only before a name that matches this pattern, such as `*:*`.
    pub fn before(mut self, pattern: &str) -> Delimiters {
        self.0.before = Some(owned(pattern));
        self
    }

    /// Quote marks. A closer inside a string, in which a backslash escapes, does not end the code.
    pub fn strings<'a>(mut self, quotes: impl IntoIterator<Item = &'a str>) -> Delimiters {
        self.0.strings = quotes.into_iter().map(owned).collect();
        self
    }

    /// Pairs such as `("//", "\n")`, inside which a quote means nothing.
    pub fn comments<'a>(mut self, all: impl IntoIterator<Item = (&'a str, &'a str)>) -> Delimiters {
        self.0.comments = pairs(all);
        self
    }

    /// Pairs that nest, inside which a closer does not count.
    pub fn brackets<'a>(mut self, all: impl IntoIterator<Item = (&'a str, &'a str)>) -> Delimiters {
        self.0.brackets = pairs(all);
        self
    }

    /// First words, such as `("comment", "endcomment")`, of two pieces that are one piece of code
    /// with all between them.
    pub fn blocks<'a>(mut self, all: impl IntoIterator<Item = (&'a str, &'a str)>) -> Delimiters {
        self.0.blocks = pairs(all);
        self
    }

    /// First words, such as `("raw", "endraw")`, of two pieces between which nothing is code.
    pub fn raw_blocks<'a>(
        mut self,
        all: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Delimiters {
        self.0.raw_blocks = pairs(all);
        self
    }

    flags! {
        /// Whether it is code between tags. Default: it is.
        in_text
        /// Whether it is code in a tag's name and where an attribute could start. Default: it is.
        in_tags
        /// Whether it is code in an attribute's value. Default: it is.
        in_values
        /// Whether it is code inside `script` and `style`. Default: it is.
        in_raw_text
        /// Whether it is code inside a comment. Default: it is.
        in_comments
        /// Whether it is code only at the very start of the input, as front matter is.
        at_start
        /// Whether the end of the input may close it.
        open_ended
    }
}
