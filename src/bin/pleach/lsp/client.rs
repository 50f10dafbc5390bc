//! What the editor can do, and what the server tells it that it can.

use lsp_types::{
    CodeActionKind, CodeActionOptions, CompletionOptions, InitializeResult, OneOf,
    PositionEncodingKind, RenameOptions, ServerCapabilities, ServerInfo, TextDocumentSyncKind,
    TextDocumentSyncOptions,
};
use serde_json::Value;

use super::text::Unit;

#[derive(Clone, Copy)]
pub struct Client {
    pub unit: Unit,
    pub has_snippets: bool,
    pub has_markdown: bool,
    pub nests_symbols: bool,
}

impl Client {
    /// Reads only what is needed, so that no oddity in the rest keeps an editor from starting.
    pub fn new(params: &Value) -> Client {
        let (all, document) = (&params["capabilities"], &params["capabilities"]["textDocument"]);
        let lists = |list: &Value, word: &str| {
            list.as_array().is_some_and(|it| it.iter().any(|each| each == word))
        };
        let offers_utf8 = lists(&all["general"]["positionEncodings"], "utf-8");
        Client {
            unit: if offers_utf8 { Unit::Utf8 } else { Unit::Utf16 },
            has_snippets: document["completion"]["completionItem"]["snippetSupport"] == true,
            has_markdown: lists(&document["hover"]["contentFormat"], "markdown"),
            nests_symbols: document["documentSymbol"]["hierarchicalDocumentSymbolSupport"] == true,
        }
    }

    pub fn greeting(self) -> InitializeResult {
        // With whole texts, a message that is lost cannot leave the two sides apart for good.
        let sync = TextDocumentSyncOptions {
            open_close: Some(true),
            change: Some(TextDocumentSyncKind::FULL),
            ..Default::default()
        };
        let triggers = ["<", "/", " ", "=", "\"", "'"].map(String::from);
        let kinds = vec![CodeActionKind::QUICKFIX, CodeActionKind::SOURCE_FIX_ALL];
        let capabilities = ServerCapabilities {
            position_encoding: Some(match self.unit {
                Unit::Utf8 => PositionEncodingKind::UTF8,
                Unit::Utf16 => PositionEncodingKind::UTF16,
            }),
            text_document_sync: Some(sync.into()),
            completion_provider: Some(CompletionOptions {
                trigger_characters: Some(triggers.into()),
                ..Default::default()
            }),
            code_action_provider: Some(
                CodeActionOptions { code_action_kinds: Some(kinds), ..Default::default() }.into(),
            ),
            hover_provider: Some(true.into()),
            rename_provider: Some(OneOf::Right(RenameOptions {
                prepare_provider: Some(true),
                work_done_progress_options: Default::default(),
            })),
            linked_editing_range_provider: Some(
                lsp_types::LinkedEditingRangeServerCapabilities::Simple(true),
            ),
            document_symbol_provider: Some(OneOf::Left(true)),
            folding_range_provider: Some(true.into()),
            ..Default::default()
        };
        let version = Some(env!("CARGO_PKG_VERSION").into());
        InitializeResult {
            capabilities,
            server_info: Some(ServerInfo { name: "pleach".into(), version }),
        }
    }
}
