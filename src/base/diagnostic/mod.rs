//! What was wrong with a document that still gave a tree.

use std::fmt;

/// Declares an area's codes: a constant for each, and `ALL`.
macro_rules! codes {
    ($($constant:ident = $name:literal, $summary:literal;)*) => {
        $(pub(crate) const $constant: super::Code = super::Code(&($name, $summary));)*
        pub(super) const ALL: &[super::Code] = &[$($constant),*];
    };
}

pub(crate) mod checking;
pub(crate) mod conformance;
pub(crate) mod declarations;
pub(crate) mod html;
pub(crate) mod sgml;
mod span;
pub(crate) mod table;
pub(crate) mod xml;

pub(crate) use span::LineCounter;
pub use span::{Position, Span};

/// The stable name of a sort of problem, such as `duplicate-attribute`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Code(&'static (&'static str, &'static str));

impl Code {
    /// Every code.
    pub fn all() -> impl Iterator<Item = Code> {
        [
            html::ALL,
            table::ALL,
            conformance::ALL,
            declarations::ALL,
            sgml::ALL,
            xml::ALL,
            checking::ALL,
        ]
        .into_iter()
        .flatten()
        .copied()
    }

    /// The code with this name, in any letter case.
    pub fn from_name(name: &str) -> Option<Code> {
        Code::all().find(|code| code.name().eq_ignore_ascii_case(name))
    }

    /// The name, which no release changes.
    pub fn name(self) -> &'static str {
        self.0.0
    }

    /// What the problem is, in one line.
    pub fn summary(self) -> &'static str {
        self.0.1
    }

    /// Whether a problem of this sort makes a document invalid.
    pub fn severity(self) -> Severity {
        let is_warning = conformance::WARNINGS.contains(&self) || checking::ALL.contains(&self);
        if is_warning { Severity::Warning } else { Severity::Error }
    }

    /// Whether it is the parser's word for a node that is out of place.
    pub(crate) fn places_node(self) -> bool {
        use html::{MISPLACED_IN_TABLE, MOVED_INTO_HEAD, MOVED_OUT_OF_TABLE, NO_OPEN_PARENT};
        [MOVED_OUT_OF_TABLE, MISPLACED_IN_TABLE, MOVED_INTO_HEAD, NO_OPEN_PARENT].contains(&self)
    }

    /// Whether it says that a DTD or an entity was not read.
    pub(crate) fn is_loss(self) -> bool {
        [declarations::UNREAD_DTD, declarations::UNREAD_ENTITY].contains(&self)
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl fmt::Debug for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// How much a problem matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// The document is not valid.
    Error,
    /// The document may be valid, but should be changed.
    Warning,
}

impl Severity {
    /// `error` or `warning`.
    pub fn name(self) -> &'static str {
        match self {
            Severity::Error => "error",
            Severity::Warning => "warning",
        }
    }
}

/// A repair that the parser made, or a breach of the table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    code: Code,
    span: Span,
    words: Option<Box<Words>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Words {
    message: String,
    related: Option<(Span, String)>,
}

impl Diagnostic {
    /// Without a message, the code's summary stands in.
    pub(crate) fn new(code: Code, span: Span, message: Option<String>) -> Diagnostic {
        let words = message.map(|message| Box::new(Words { message, related: None }));
        Diagnostic { code, span, words }
    }

    /// Adds a second place to a problem that has a message.
    pub(crate) fn relate(&mut self, span: Span, note: String) {
        if let Some(words) = &mut self.words {
            words.related = Some((span, note));
        }
    }

    /// Whether it makes the document invalid.
    pub fn severity(&self) -> Severity {
        self.code.severity()
    }

    /// A second place that has a part in the problem, and a note on what that part is.
    pub fn related(&self) -> Option<(Span, &str)> {
        let (span, note) = self.words.as_ref()?.related.as_ref()?;
        Some((*span, note))
    }

    /// The sort of problem.
    pub fn code(&self) -> Code {
        self.code
    }

    /// Where it is.
    pub fn span(&self) -> Span {
        self.span
    }

    /// What is wrong, for people. It may quote the document, and its wording may change.
    pub fn message(&self) -> &str {
        self.words.as_ref().map_or(self.code.summary(), |words| &words.message)
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} [{}]", self.message(), self.code)
    }
}
