//! Lets a document that is already parsed be written as its source.

use super::fault::Fault;
use crate::base::error::Error;
use crate::parser::Parser;
use crate::tree::Document;

impl Parser {
    /// As [`Parser::keep_source`], for one document that this parser has made from `input`. It is
    /// for a program that learns only later whether it will edit.
    ///
    /// # Errors
    ///
    /// [`Usage`](crate::ErrorKind::Usage) if the document has been edited, or was read as UTF-8
    /// from other text.
    pub(crate) fn keep_source_of(
        &self,
        document: &mut Document,
        input: &[u8],
    ) -> Result<(), Error> {
        let is_other = document.is_read_as_it_is()
            && input.strip_suffix(document.original_text().as_bytes()).is_none();
        if is_other || document.revision.edits > 0 || document.arena.len() > document.parsed {
            return Err(Fault::OtherInput.into());
        }
        self.start_record(document, input);
        Ok(())
    }
}
