//! What a whole HTML table can be told beside its rows: template code, and the habits of component
//! languages.

use super::code::{CodeData, Delimiters};
use super::table::{Lookup, Table};
use super::{Dtd, Syntax};
use crate::base::error::{Error, ErrorKind};

impl Dtd {
    /// Returns this table with more delimiters of template code. Each replaces any earlier
    /// delimiters of the same name.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Table`] for an empty opener or mark, or a table that is not one of HTML.
    pub fn with_code(&self, all: impl IntoIterator<Item = Delimiters>) -> Result<Dtd, Error> {
        let mut table = self.html_table("template code")?;
        for Delimiters(code) in all {
            if let Some((key, cause)) = code.fault() {
                let message = format!("code `{}`: `{key}` {cause}", code.name);
                return Err(Error::new(ErrorKind::Table, message));
            }
            table.put_code(code);
        }
        Ok(Dtd::from_table(table))
    }

    /// Whether the table marks off any template code.
    pub fn has_code(&self) -> bool {
        !self.table().code.is_empty()
    }

    /// This table, with `/>` ending every element or, as in a browser, only those whose row says so.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Table`] if the table is not one of HTML.
    pub fn with_self_closing(&self, is_on: bool) -> Result<Dtd, Error> {
        Ok(Dtd::from_table(Table { self_closing: is_on, ..self.html_table("`self_closing`")? }))
    }

    /// This table, with the names of elements and attributes told apart by their letter case, or not.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Table`] if the table is not one of HTML.
    pub fn with_case_sensitive(&self, is_on: bool) -> Result<Dtd, Error> {
        let mut table = self.html_table("`case_sensitive`")?;
        table.set_case_sensitive(is_on);
        Ok(Dtd::from_table(table))
    }

    fn html_table(&self, what: &str) -> Result<Table, Error> {
        match self.table().refusal_of(what) {
            Some(message) => Err(Error::new(ErrorKind::Table, message)),
            None => Ok(self.table().clone()),
        }
    }
}

impl Table {
    /// The message that refuses `what`, a feature of HTML tables, if this table is not one.
    pub(crate) fn refusal_of(&self, what: &str) -> Option<String> {
        let syntax = self.syntax.name();
        (self.syntax != Syntax::Html).then(|| {
            format!("{what} needs the rules of html, and this table has those of {syntax}")
        })
    }

    pub(crate) fn put_code(&mut self, code: CodeData) {
        let all = self.code.to_mut();
        match all.iter_mut().find(|own| own.name.eq_ignore_ascii_case(&code.name)) {
            Some(own) => *own = code,
            None => all.push(code),
        }
    }

    /// Sets whether case matters, and rebuilds the index of rows, whose keys depend on that.
    pub(crate) fn set_case_sensitive(&mut self, is_on: bool) {
        self.case_sensitive = is_on;
        let mut row_ids = Lookup::EMPTY;
        for (id, row) in (0..).zip(self.rows.iter()) {
            row_ids.insert(&self.key(&row.name), id);
        }
        self.row_ids = row_ids;
    }
}
