//! The rule behind each code, from `dtd/check/codes.toml`.

use crate::base::diagnostic::Code;
use crate::base::error::{Error, ErrorKind};
use crate::dtd::file::value::{self, Entry};

const CODES: &str = include_str!("../../dtd/check/codes.toml");

/// What a code means, at more length than its [summary](Code::summary).
///
/// ```
/// use pleach::Code;
/// use pleach::check::Explanation;
///
/// let explanation = Explanation::of(Code::from_name("duplicate-id").unwrap())?;
/// assert_eq!(explanation.example(), Some(("<p id=a><p id=a>", "<p id=a><p id=b>")));
/// # Ok::<(), pleach::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Explanation {
    rule: String,
    section: String,
    example: Option<(String, String)>,
    table: Option<String>,
}

impl Explanation {
    /// The explanation of a code.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Table`] if the built-in file lacks the code, which a sound build never does.
    pub fn of(code: Code) -> Result<Explanation, Error> {
        let document = value::parse(CODES)?;
        let entry = Entry::root(CODES, &document).field(code.name());
        let text = |key| Some(entry?.field(key)?.text().ok()?.to_owned());
        let (rule, section) = text("rule")
            .zip(text("section"))
            .ok_or_else(|| Error::new(ErrorKind::Table, format!("`{code}` has no explanation")))?;
        Ok(Explanation {
            rule,
            section,
            example: text("wrong").zip(text("right")),
            table: text("table"),
        })
    }

    /// The rule, in a sentence or two.
    pub fn rule(&self) -> &str {
        &self.rule
    }

    /// Where a standard, or the manual, states it.
    pub fn section(&self) -> &str {
        &self.section
    }

    /// Markup that has the problem, and the same once it is mended.
    pub fn example(&self) -> Option<(&str, &str)> {
        self.example.as_ref().map(|(wrong, right)| (&**wrong, &**right))
    }

    /// The table file that the example needs, if it needs one.
    pub fn table(&self) -> Option<&str> {
        self.table.as_deref()
    }
}
