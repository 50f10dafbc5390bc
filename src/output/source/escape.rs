//! Writes new text so that it is read back as it is, with the file's own line ends.

use std::fmt::Write;

use super::original::Original;
use crate::dtd::Syntax;
use crate::dtd::table::Table;
use crate::output::code::{code_in, may_open_code};
use crate::store::reading::code::{Site, own_tag, spelling_of};

#[derive(Clone, Copy)]
pub(crate) struct Escapes<'a> {
    table: &'a Table,
    pub line_end: &'static str,
    /// Set for the values of a tag that the template's engine reads itself.
    own_tag: Option<usize>,
}

impl<'a> Escapes<'a> {
    pub fn of(original: &Original<'a>) -> Escapes<'a> {
        Escapes { table: original.table(), line_end: original.line_end, own_tag: None }
    }

    /// The same for the values of the element with this name. JSP's own tags decode no references.
    pub fn in_tag(self, name: &str) -> Escapes<'a> {
        Escapes { own_tag: own_tag(self.table, name), ..self }
    }

    /// Text with nothing escaped.
    pub fn verbatim(self, text: &str) -> String {
        text.replace("\r\n", "\n").replace('\n', self.line_end)
    }

    pub fn text(self, text: &str) -> String {
        self.escaped(text, Site::Text, None, "\r")
    }

    /// A value that will stand between two of `quote`.
    pub fn value(self, text: &str, quote: char) -> String {
        // XML and SGML read a tab or a line end in a value as a space.
        let blanks = if self.table.syntax == Syntax::Html { "\r" } else { "\r\n\t" };
        self.escaped(text, Site::Value, Some(quote), blanks)
    }

    fn escaped(self, text: &str, site: Site, quote: Option<char>, blanks: &str) -> String {
        let mut out = String::with_capacity(text.len());
        let (has_references, mut done) = (site != Site::Value || self.own_tag.is_none(), 0);
        for (at, character) in text.char_indices() {
            if at < done {
                continue;
            } else if let Some(pair) =
                spelling_of(self.table, &text[at..], site, self.own_tag, quote)
            {
                out.push_str(&pair.close);
                done = at + pair.open.len();
            } else if has_references
                && (matches!(character, '&' | '<' | '>')
                    || Some(character) == quote
                    || blanks.contains(character)
                    || may_open_code(self.table, text, at, site))
            {
                self.push_reference(character, &mut out);
            } else if character == '\n' {
                out.push_str(self.line_end);
            } else {
                out.push(character);
            }
        }
        out
    }

    fn push_reference(self, character: char, out: &mut String) {
        let names = [('&', "amp"), ('<', "lt"), ('>', "gt"), ('"', "quot")];
        let name = names.iter().find(|(named, _)| *named == character).map(|&(_, name)| name);
        // SGML has no entity that its DTD does not declare.
        let is_known = |name: &&str| {
            self.table.syntax != Syntax::Sgml || self.table.entities.get(name).is_some()
        };
        let _ = match name.filter(is_known) {
            Some(name) => write!(out, "&{name};"),
            None => write!(out, "&#{};", u32::from(character)),
        };
    }

    /// Whether a value that is written like this needs no quotes in place of `old`, which had none.
    pub fn can_stand_bare(self, written: &str, old: &str) -> bool {
        // What code prints may need them, unless the template's author did without.
        if let Some(piece) = code_in(self.table, written, Site::Value).next() {
            return piece.len() == written.len()
                && code_in(self.table, old, Site::Value).next().is_some();
        }
        let is_bare = |character: char| match self.table.syntax {
            Syntax::Html => !character.is_ascii_whitespace() && !"\"'=<>`".contains(character),
            _ => character.is_ascii_alphanumeric() || ".-".contains(character),
        };
        !written.is_empty() && written.chars().all(is_bare)
    }

    /// Whether `quote` would end a value that is written like this.
    pub fn ends_value(self, written: &str, quote: char) -> bool {
        let mut done = 0;
        let mut code = code_in(self.table, written, Site::Value);
        code.any(|piece| {
            written[std::mem::replace(&mut done, piece.end)..piece.start].contains(quote)
        }) || written[done..].contains(quote)
    }
}
