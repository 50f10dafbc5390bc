//! A small client of the real binary.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use serde_json::{Value, json};

use crate::folder::Folder;

/// Only a server that has hung takes this long.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Editor {
    pub folder: Folder,
    pub server: Child,
    input: ChildStdin,
    output: Receiver<Value>,
    version: u64,
    uri: String,
    text: String,
    cursor: Value,
}

impl Editor {
    pub fn new() -> Editor {
        Editor::in_folder(Folder::new())
    }

    pub fn in_folder(folder: Folder) -> Editor {
        let nests = json!({"documentSymbol": {"hierarchicalDocumentSymbolSupport": true}});
        let mut editor = Editor::unready(folder, "");
        editor.initialize(json!({"textDocument": nests}));
        editor
    }

    pub fn unready(folder: Folder, flags: &str) -> Editor {
        let folder = folder.with(".git/HEAD", "");
        let mut server = folder.pleach(&format!("lsp {flags}")).command.spawn().unwrap();
        let (input, mut out) =
            (server.stdin.take().unwrap(), BufReader::new(server.stdout.take().unwrap()));
        let (sender, output) = mpsc::channel();
        std::thread::spawn(move || {
            let mut header = String::new();
            while out.read_line(&mut header).unwrap() > 0 {
                let length = header.strip_prefix("Content-Length: ").unwrap().trim();
                let mut body = vec![0; 2 + length.parse::<usize>().unwrap()];
                out.read_exact(&mut body).unwrap();
                let _ = sender.send(serde_json::from_slice(&body).unwrap());
                header.clear();
            }
        });
        let (uri, text, cursor) = Default::default();
        Editor { folder, server, input, output, version: 0, uri, text, cursor }
    }

    pub fn initialize(&mut self, capabilities: Value) -> Value {
        self.request("initialize", json!({"capabilities": capabilities}))["result"].take()
    }

    pub fn write(&mut self, bytes: impl AsRef<[u8]>) {
        self.input.write_all(bytes.as_ref()).unwrap();
    }

    pub fn send(&mut self, body: impl AsRef<[u8]>) {
        self.write(format!("Content-Length: {}\r\n\r\n", body.as_ref().len()));
        self.write(body);
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(json!({"jsonrpc": "2.0", "method": method, "params": params}).to_string());
    }

    /// The next message that is wanted. Those before it are dropped.
    pub fn wait_for(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        std::iter::repeat_with(|| self.output.recv_timeout(PATIENCE).unwrap())
            .find(is_wanted)
            .unwrap()
    }

    pub fn request(&mut self, method: &str, params: Value) -> Value {
        self.send(
            json!({"jsonrpc": "2.0", "id": "own", "method": method, "params": params}).to_string(),
        );
        self.wait_for(|message| message["id"] == "own")
    }

    /// Opens a document, with the cursor in the place of its `‸`.
    pub fn open(&mut self, name: &str, text: &str) -> &mut Editor {
        let before = text.split('‸').next().unwrap();
        let column = before.rsplit('\n').next().unwrap().encode_utf16().count();
        self.cursor = json!({"line": before.matches('\n').count(), "character": column});
        self.text = text.replace('‸', "");
        self.uri = format!("file://{}/{name}", self.folder.0.path().display());
        self.version += 1;
        let document = json!({"uri": self.uri, "languageId": "html", "version": self.version, "text": self.text});
        self.notify("textDocument/didOpen", json!({"textDocument": document}));
        self
    }

    pub fn change(&mut self, change: Value) -> &mut Editor {
        self.version += 1;
        let document = json!({"uri": self.uri, "version": self.version});
        self.notify(
            "textDocument/didChange",
            json!({"textDocument": document, "contentChanges": [change]}),
        );
        self
    }

    /// The whole answer to a request about the open document and its cursor.
    pub fn ask(&mut self, method: &str, mut params: Value) -> Value {
        (params["textDocument"], params["position"]) =
            (json!({"uri": self.uri}), self.cursor.clone());
        self.request(&format!("textDocument/{method}"), params)
    }

    #[track_caller]
    pub fn result(&mut self, method: &str, params: Value) -> Value {
        let answer = self.ask(method, params);
        answer.get("result").unwrap_or_else(|| panic!("{answer} for {}", self.text)).clone()
    }

    /// The next diagnostics for the document as it now is.
    pub fn diagnostics(&mut self) -> Vec<Value> {
        let version = self.version;
        let message = self.wait_for(|message| message["params"]["version"] == version);
        message["params"]["diagnostics"].as_array().unwrap().clone()
    }

    pub fn codes(&mut self) -> Vec<String> {
        strings(&self.diagnostics().into(), "code")
    }

    /// The text as it was opened, with the edits of a `WorkspaceEdit`, or with one `TextEdit`.
    pub fn edited(&self, edit: &Value) -> String {
        let all = edit["changes"][&self.uri].as_array().cloned().unwrap_or(vec![edit.clone()]);
        let mut units: Vec<u16> = self.text.encode_utf16().collect();
        let offset = |position: &Value| {
            let lines =
                self.text.split_inclusive('\n').take(position["line"].as_u64().unwrap() as usize);
            lines.flat_map(str::encode_utf16).count()
                + position["character"].as_u64().unwrap() as usize
        };
        for edit in all.iter().rev() {
            let range = offset(&edit["range"]["start"])..offset(&edit["range"]["end"]);
            units.splice(range, edit["newText"].as_str().unwrap().encode_utf16());
        }
        String::from_utf16(&units).unwrap()
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        let _ = (self.server.kill(), self.server.wait());
    }
}

/// One member of each item of a list.
pub fn strings(list: &Value, key: &str) -> Vec<String> {
    list.as_array()
        .unwrap()
        .iter()
        .map(|item| item[key].as_str().unwrap_or_default().into())
        .collect()
}

pub fn range(start: [u32; 2], end: [u32; 2]) -> Value {
    let position = |[line, character]: [u32; 2]| json!({"line": line, "character": character});
    json!({"start": position(start), "end": position(end)})
}
