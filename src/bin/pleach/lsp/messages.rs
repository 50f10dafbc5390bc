//! Writes messages, and makes those that arrive fit the protocol's types.

use std::io::Write;

use lsp_server::{ErrorCode, Message, Notification};
use lsp_types::notification as told;
use lsp_types::{MessageType, ShowMessageParams};
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use serde_json::{Value, json};

use crate::Result;
use crate::console::{self, printable};

/// What a URI cannot hold, though some editors leave it in a path.
const NOT_IN_URI: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'"')
    .add(b'<')
    .add(b'>')
    .add(b'[')
    .add(b']')
    .add(b'\\')
    .add(b'^')
    .add(b'`')
    .add(b'{')
    .add(b'|')
    .add(b'}');

/// Why a message was not acted on.
pub type Refusal = (ErrorCode, String);

pub fn send(message: impl Into<Message>) -> Result<()> {
    Ok(message.into().write(&mut console::stdout())?)
}

pub fn tell<N: told::Notification>(params: N::Params) -> Result<()> {
    send(Notification::new(N::METHOD.into(), params))
}

pub fn show_error(message: &str) -> Result<()> {
    tell::<told::ShowMessage>(ShowMessageParams {
        typ: MessageType::ERROR,
        message: printable(&format!("pleach: {message}")),
    })
}

/// JSON-RPC 2.0, 5: the error for a message whose id is not known has `null` for one, which the
/// `Response` of `lsp-server` cannot hold.
pub fn refuse_unread(id: &Value, (code, message): Refusal) -> Result<()> {
    let text =
        json!({"jsonrpc": "2.0", "id": id, "error": {"code": code as i32, "message": message}})
            .to_string();
    let mut out = console::stdout();
    write!(out, "Content-Length: {}\r\n\r\n{text}", text.len())?;
    Ok(out.flush()?)
}

/// Spells the URI of a message's document as the protocol wants it, and gives it.
pub fn normal_uri(params: &mut Value) -> Option<String> {
    let written = params.pointer_mut("/textDocument/uri")?;
    let uri = utf8_percent_encode(written.as_str()?, NOT_IN_URI).to_string();
    *written = uri.clone().into();
    Some(uri)
}

pub fn invalid(error: serde_json::Error) -> Refusal {
    (ErrorCode::InvalidParams, format!("{:.200}", error.to_string()))
}
