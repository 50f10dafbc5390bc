//! The library's errors, on their way to the classes of `js/lib/errors.ts`.

use pleach::{Error, ErrorKind};
use serde_json::json;
use wasm_bindgen::JsValue;

use crate::advice;

pub type Result<T, E = Failure> = std::result::Result<T, E>;

/// It is thrown as a string of JSON, once the call has returned. Anything else that is thrown has
/// cut a call short.
#[derive(Clone)]
pub struct Failure(Error);

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        Failure(error)
    }
}

impl From<serde_json::Error> for Failure {
    fn from(error: serde_json::Error) -> Failure {
        Failure(Error::new(ErrorKind::Usage, format!("an option is wrong: {error}")))
    }
}

impl From<Failure> for JsValue {
    fn from(Failure(error): Failure) -> JsValue {
        let error = advice::on_error(error);
        let sort = match error.kind() {
            ErrorKind::Syntax | ErrorKind::Encoding | ErrorKind::Unsupported => "parse",
            ErrorKind::Limit(_) | ErrorKind::Io(std::io::ErrorKind::OutOfMemory) => "limit",
            ErrorKind::Table => "table",
            ErrorKind::Selector => "selector",
            ErrorKind::Edit | ErrorKind::Risk => "edit",
            ErrorKind::Output => "output",
            _ => "other",
        };
        let (line, column) = error.position().map(|at| (at.line(), at.column())).unzip();
        json!([sort, error.message(), error.file(), line, column]).to_string().into()
    }
}
