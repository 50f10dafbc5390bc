//! `<?xml version="1.0" encoding="UTF-8"?>`, at the start of a document or an external entity.

use super::characters::{continues_name, is_blank};

pub(crate) const OPENER: &str = "<?xml";

/// The place of a mistake, and its cause.
type Mistake = (usize, String);

pub(crate) struct Declaration {
    pub length: usize,
    pub is_standalone: bool,
}

/// Whether `text` starts with a declaration, and not with `<?xml-stylesheet` or the like.
pub(crate) fn is_at_start(text: &str) -> bool {
    text.strip_prefix(OPENER).is_some_and(|rest| !rest.starts_with(continues_name))
}

impl Declaration {
    /// `XMLDecl ::= '<?xml' VersionInfo EncodingDecl? SDDecl? S? '?>'`
    pub fn of_document(text: &str) -> Result<Declaration, Mistake> {
        let mut cursor = Cursor { text, at: OPENER.len() };
        cursor.version()?.ok_or_else(|| cursor.expected("`version=\"1.0\"`"))?;
        cursor.encoding()?;
        let is_answer = |value: &str| matches!(value, "yes" | "no");
        let is_standalone = cursor.field("standalone", "`yes` or `no`", is_answer)? == Some("yes");
        Ok(Declaration { length: cursor.end()?, is_standalone })
    }

    /// `TextDecl ::= '<?xml' VersionInfo? EncodingDecl S? '?>'`
    pub fn of_entity(text: &str) -> Result<Declaration, Mistake> {
        let mut cursor = Cursor { text, at: OPENER.len() };
        if cursor.version()? == Some("1.1") {
            return Err((0, "an XML 1.0 document cannot use an XML 1.1 entity".into()));
        }
        cursor.encoding()?.ok_or_else(|| cursor.expected("`encoding`"))?;
        Ok(Declaration { length: cursor.end()?, is_standalone: false })
    }
}

struct Cursor<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Cursor<'a> {
    fn version(&mut self) -> Result<Option<&'a str>, Mistake> {
        self.field("version", "`1.0`", |value| {
            let minor = value.strip_prefix("1.").unwrap_or_default();
            !minor.is_empty() && minor.bytes().all(|byte| byte.is_ascii_digit())
        })
    }

    fn encoding(&mut self) -> Result<Option<&'a str>, Mistake> {
        self.field("encoding", "the name of an encoding", |value| {
            value.starts_with(|first: char| first.is_ascii_alphabetic())
                && value.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._-".contains(&byte))
        })
    }

    /// `(S name Eq quoted)?`
    fn field(
        &mut self,
        name: &str,
        wanted: &str,
        is_sound: impl Fn(&str) -> bool,
    ) -> Result<Option<&'a str>, Mistake> {
        if self.past_blanks() == self.at || !self.take(name) {
            return Ok(None);
        }
        if !self.take("=") {
            return Err(self.expected("`=`"));
        }
        let Some(quote) = ["\"", "'"].into_iter().find(|quote| self.take(quote)) else {
            return Err(self.expected("a value in quotes"));
        };
        let declaration = self.text[self.at..].split('>').next().unwrap_or_default();
        let value = declaration.split_once(quote).map(|(value, _)| value);
        let value = value.filter(|value| is_sound(value)).ok_or_else(|| self.expected(wanted))?;
        self.at += value.len() + 1;
        Ok(Some(value))
    }

    fn end(&mut self) -> Result<usize, Mistake> {
        if self.take("?>") { Ok(self.at) } else { Err(self.expected("`?>`")) }
    }

    /// Passes blanks and `word`, if that follows.
    fn take(&mut self, word: &str) -> bool {
        let start = self.past_blanks();
        let is_there = self.text[start..].starts_with(word);
        if is_there {
            self.at = start + word.len();
        }
        is_there
    }

    fn past_blanks(&self) -> usize {
        self.at + self.text[self.at..].bytes().take_while(|&byte| is_blank(byte)).count()
    }

    fn expected(&self, wanted: &str) -> Mistake {
        (self.past_blanks(), format!("expected {wanted} in the XML declaration"))
    }
}
