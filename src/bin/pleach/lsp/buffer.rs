//! A document that the editor has open.

use std::path::PathBuf;

use lsp_types::{TextDocumentContentChangeEvent, TextDocumentItem, TextEdit, Uri, WorkspaceEdit};
use pleach::__private::assist::Draft;
use pleach::{Error, ErrorKind};

use super::client::Client;
use super::text::{Text, Unit};
use crate::Result;

pub struct Buffer {
    pub uri: Uri,
    pub path: PathBuf,
    pub version: i32,
    /// `None` after a message about it was lost, until its whole text comes again.
    text: Option<Text>,
    /// It is made when it is first needed after a change.
    draft: Option<Result<Draft>>,
    pub is_published: bool,
}

/// All that a request about one document is answered from.
pub struct Page<'a> {
    pub uri: &'a Uri,
    pub text: &'a Text,
    pub draft: &'a Draft,
    pub client: Client,
}

impl Page<'_> {
    pub fn edit(&self, edits: Vec<TextEdit>) -> WorkspaceEdit {
        WorkspaceEdit::new([(self.uri.clone(), edits)].into())
    }
}

impl Buffer {
    pub fn new(item: TextDocumentItem, unit: Unit) -> Buffer {
        let TextDocumentItem { uri, language_id, version, text } = item;
        // A document that is in no file yet has only its language to go by.
        let file = url::Url::parse(uri.as_str()).ok().filter(|url| url.scheme() == "file");
        let ending = language_id.replace(['/', '\\'], "");
        let path = file
            .and_then(|url| url.to_file_path().ok())
            .unwrap_or_else(|| format!("untitled.{ending}").into());
        Buffer {
            uri,
            path,
            version,
            text: Some(Text::new(text, unit)),
            draft: None,
            is_published: false,
        }
    }

    pub fn change(&mut self, change: TextDocumentContentChangeEvent, unit: Unit) {
        self.text = match change.range {
            Some(range) => self.text.as_ref().map(|old| old.replaced(range, &change.text)),
            None => Some(Text::new(change.text, unit)),
        };
        self.forget_draft();
    }

    pub fn lose_text(&mut self) {
        self.text = None;
        self.forget_draft();
    }

    pub fn forget_draft(&mut self) {
        (self.draft, self.is_published) = (None, false);
    }

    pub fn page(
        &mut self,
        client: Client,
        parse: impl FnOnce(&std::path::Path, &str) -> Result<Draft>,
    ) -> Result<Page<'_>> {
        let lost = || {
            Error::new(
                ErrorKind::Usage,
                "the editor's last message about this document could not be read",
            )
        };
        let text = self.text.as_ref().ok_or_else(lost)?;
        let draft = self.draft.get_or_insert_with(|| parse(&self.path, text.as_str()));
        Ok(Page { uri: &self.uri, text, draft: draft.as_ref().map_err(Clone::clone)?, client })
    }
}
