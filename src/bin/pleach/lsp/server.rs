//! The server's state, and the handler for each message.

use std::collections::BTreeMap;

use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{self as told, Notification as _};
use lsp_types::request::{self as asked, Request as _};
use lsp_types::{DidChangeTextDocumentParams, DidOpenTextDocumentParams, PublishDiagnosticsParams};
use pleach::__private::assist::Workspace;
use pleach::Limit;
use serde_json::Value;

use super::buffer::{Buffer, Page};
use super::client::Client;
use super::messages::{Refusal, invalid, normal_uri, refuse_unread, send, show_error, tell};
use super::transport::Frame;
use super::{actions, completion, diagnostics, navigation};
use crate::console::printable;
use crate::options::ParseOptions;
use crate::{Result, advice};

/// The whole text is parsed and checked for each change.
const LARGEST_DOCUMENT: u64 = 16 << 20;

pub struct Server<'a> {
    options: &'a ParseOptions,
    /// It is an error while a table file that a flag names cannot be read.
    workspace: Result<Workspace>,
    /// It is known once the editor has sent `initialize`.
    client: Option<Client>,
    is_shut_down: bool,
    /// By their URIs.
    buffers: BTreeMap<String, Buffer>,
}

fn largest_document(options: &ParseOptions) -> u64 {
    options.limit(Limit::Size).unwrap_or(LARGEST_DOCUMENT)
}

fn workspace(options: &ParseOptions) -> Result<Workspace> {
    let own = options.options()?.limit(Limit::Size, largest_document(options));
    Ok(Workspace::new(own, !options.table.project.no_config))
}

impl<'a> Server<'a> {
    pub fn new(options: &'a ParseOptions) -> Result<Server<'a>> {
        let workspace = Ok(workspace(options)?);
        Ok(Server {
            options,
            workspace,
            client: None,
            is_shut_down: false,
            buffers: BTreeMap::new(),
        })
    }

    /// JSON may spell one byte of a document with six.
    pub fn largest_message(&self) -> u64 {
        largest_document(self.options).saturating_mul(6).saturating_add(1 << 20)
    }

    pub fn is_shut_down(&self) -> bool {
        self.is_shut_down
    }

    /// Publishes the diagnostics that a change of a text or of a table has put out of date.
    pub fn catch_up(&mut self) -> Result<()> {
        let Some(client) = self.client.filter(|_| !self.is_shut_down) else { return Ok(()) };
        self.follow_files();
        for buffer in self.buffers.values_mut().filter(|buffer| !buffer.is_published) {
            let found =
                page(buffer, client, &mut self.workspace).and_then(|page| diagnostics::all(&page));
            let all = found.unwrap_or_else(|error| vec![diagnostics::of_error(&error)]);
            tell::<told::PublishDiagnostics>(PublishDiagnosticsParams::new(
                buffer.uri.clone(),
                all,
                Some(buffer.version),
            ))?;
            buffer.is_published = true;
        }
        Ok(())
    }

    /// Not every editor can watch files, so the server looks for itself.
    fn follow_files(&mut self) {
        let is_stale = self
            .workspace
            .as_ref()
            .map_or_else(|_| workspace(self.options).is_ok(), Workspace::is_stale);
        if is_stale {
            self.reload();
        }
    }

    fn reload(&mut self) {
        self.workspace = workspace(self.options);
        self.buffers.values_mut().for_each(Buffer::forget_draft);
    }

    /// Acts on one message, and tells whether to go on.
    pub fn take(&mut self, frame: Frame) -> Result<bool> {
        match frame {
            Frame::Body(body) => return self.take_body(&body),
            Frame::TooLarge(length) => {
                let message =
                    format!("a message of {length} bytes is too large (set by --max-size)");
                show_error(&message)?;
                refuse_unread(&Value::Null, (ErrorCode::InvalidRequest, message))?;
            }
            Frame::Lost { ends, was_too_large } => {
                self.lose(&ends);
                if !was_too_large {
                    refuse_unread(
                        &Value::Null,
                        (
                            ErrorCode::ParseError,
                            "a message has no Content-Length, or a wrong one".into(),
                        ),
                    )?;
                }
            }
        }
        Ok(true)
    }

    fn take_body(&mut self, body: &[u8]) -> Result<bool> {
        let mut value: Value = match serde_json::from_slice(body) {
            Ok(value) => value,
            Err(error) => {
                self.lose(body);
                return refuse_unread(&Value::Null, (ErrorCode::ParseError, error.to_string()))
                    .map(|()| true);
            }
        };
        // The parameters may hold a whole document, which is not to be copied on the way.
        let params = value.get_mut("params").map(Value::take).unwrap_or_default();
        let id = value.get("id").filter(|id| !id.is_null()).cloned();
        match serde_json::from_value(value) {
            Ok(Message::Request(Request { id, method, .. })) => {
                // A program that sends all its messages at once still gets its diagnostics.
                if method == asked::Shutdown::METHOD {
                    self.catch_up()?;
                }
                send(match self.answer(&method, params) {
                    Ok(result) => Response { id, response_result: Ok(result) },
                    Err((code, message)) => Response::new_err(id, code as i32, printable(&message)),
                })?
            }
            Ok(Message::Notification(Notification { method, .. })) if id.is_none() => {
                if method == told::Exit::METHOD {
                    return Ok(false);
                } else if let Err((_, cause)) = self.note(&method, params) {
                    show_error(&format!("{method} could not be read: {cause}"))?;
                }
            }
            Ok(Message::Response(_)) => {}
            _ => {
                let id = id.filter(|id| id.is_number() || id.is_string()).unwrap_or_default();
                refuse_unread(
                    &id,
                    (ErrorCode::InvalidRequest, "this is no request and no notification".into()),
                )?;
            }
        }
        Ok(true)
    }

    /// An edit that was worked out from an old text would land in the wrong place, so the text of
    /// a document that a lost message may have changed is dropped.
    fn lose(&mut self, message: &[u8]) {
        let holds = |text: &str| memchr::memmem::find(message, text.as_bytes()).is_some();
        if holds("contentChanges") {
            let knows_which = self.buffers.keys().any(|uri| holds(uri));
            let named = self.buffers.iter_mut().filter(|(uri, _)| !knows_which || holds(uri));
            named.for_each(|(_, buffer)| buffer.lose_text());
        }
    }

    fn note(&mut self, method: &str, mut params: Value) -> Result<(), Refusal> {
        let Some(Client { unit, .. }) = self.client else { return Ok(()) };
        let uri = normal_uri(&mut params).unwrap_or_default();
        match method {
            told::DidOpenTextDocument::METHOD => {
                let params: DidOpenTextDocumentParams =
                    serde_json::from_value(params).map_err(invalid)?;
                self.buffers.insert(uri, Buffer::new(params.text_document, unit));
            }
            told::DidChangeTextDocument::METHOD => {
                let Some(buffer) = self.buffers.get_mut(&uri) else { return Ok(()) };
                let read = serde_json::from_value(params).inspect_err(|_| buffer.lose_text());
                let params: DidChangeTextDocumentParams = read.map_err(invalid)?;
                buffer.version = params.text_document.version;
                params.content_changes.into_iter().for_each(|change| buffer.change(change, unit));
            }
            told::DidCloseTextDocument::METHOD => {
                if let Some(buffer) = self.buffers.remove(&uri) {
                    // If the editor has gone, the next message finds that out.
                    let _ = tell::<told::PublishDiagnostics>(PublishDiagnosticsParams::new(
                        buffer.uri,
                        Vec::new(),
                        None,
                    ));
                }
            }
            told::DidChangeWatchedFiles::METHOD => self.reload(),
            _ => {}
        }
        Ok(())
    }

    fn answer(&mut self, method: &str, params: Value) -> Result<Value, Refusal> {
        let client = match (self.client, method) {
            (None, asked::Initialize::METHOD) => {
                return serde_json::to_value(self.client.insert(Client::new(&params)).greeting())
                    .map_err(invalid);
            }
            (None, _) => {
                return Err((ErrorCode::ServerNotInitialized, "send `initialize` first".into()));
            }
            (Some(_), _) if self.is_shut_down || method == asked::Initialize::METHOD => {
                return Err((
                    ErrorCode::InvalidRequest,
                    format!("it is too late for `{method:.80}`"),
                ));
            }
            (Some(client), _) => client,
        };
        match method {
            asked::Shutdown::METHOD => {
                self.is_shut_down = true;
                Ok(Value::Null)
            }
            asked::Completion::METHOD => {
                self.with_page::<asked::Completion>(client, params, completion::complete)
            }
            asked::HoverRequest::METHOD => {
                self.with_page::<asked::HoverRequest>(client, params, completion::hover)
            }
            asked::CodeActionRequest::METHOD => {
                self.with_page::<asked::CodeActionRequest>(client, params, actions::offer)
            }
            asked::PrepareRenameRequest::METHOD => self.with_page::<asked::PrepareRenameRequest>(
                client,
                params,
                navigation::prepare_rename,
            ),
            asked::Rename::METHOD => {
                self.with_page::<asked::Rename>(client, params, navigation::rename)
            }
            asked::LinkedEditingRange::METHOD => self.with_page::<asked::LinkedEditingRange>(
                client,
                params,
                navigation::linked_ranges,
            ),
            asked::DocumentSymbolRequest::METHOD => {
                self.with_page::<asked::DocumentSymbolRequest>(client, params, navigation::outline)
            }
            asked::FoldingRangeRequest::METHOD => {
                self.with_page::<asked::FoldingRangeRequest>(client, params, navigation::folds)
            }
            _ => Err((ErrorCode::MethodNotFound, format!("there is no method `{method:.80}`"))),
        }
    }

    fn with_page<R: asked::Request>(
        &mut self,
        client: Client,
        mut params: Value,
        handle: fn(&Page<'_>, R::Params) -> Result<R::Result>,
    ) -> Result<Value, Refusal> {
        self.follow_files();
        let uri = normal_uri(&mut params).unwrap_or_default();
        let params = serde_json::from_value(params).map_err(invalid)?;
        let closed = || (ErrorCode::RequestFailed, "the document is not open".to_owned());
        let buffer = self.buffers.get_mut(&uri).ok_or_else(closed)?;
        let result =
            page(buffer, client, &mut self.workspace).and_then(|page| handle(&page, params));
        let failed =
            |error| (ErrorCode::RequestFailed, format!("{error}{}", advice::on_error(&error)));
        serde_json::to_value(result.map_err(failed)?).map_err(invalid)
    }
}

fn page<'b>(
    buffer: &'b mut Buffer,
    client: Client,
    workspace: &mut Result<Workspace>,
) -> Result<Page<'b>> {
    buffer.page(client, |path, text| {
        workspace.as_mut().map_err(|error| error.clone())?.draft(path, text)
    })
}
