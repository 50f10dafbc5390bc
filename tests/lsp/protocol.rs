//! The life of the server, whatever it is sent.

use serde_json::{Value, json};

use crate::editor::Editor;
use crate::folder::{Folder, assert_has};

fn next_error(editor: &mut Editor) -> Value {
    editor.wait_for(|message| message.get("error").is_some())["error"]["code"].take()
}

#[track_caller]
fn assert_alive(editor: &mut Editor) {
    assert_eq!(editor.open("a.j2", "</b>").codes(), ["dropped-end-tag"]);
}

#[test]
fn it_starts_and_ends_as_the_protocol_says() {
    let mut editor = Editor::unready(Folder::new(), "");
    assert_eq!(editor.request("shutdown", Value::Null)["error"]["code"], -32002);
    editor.initialize(json!([]));
    assert_eq!(editor.request("no/such", json!({}))["error"]["code"], -32601);
    assert_eq!(editor.request("textDocument/hover", json!(3))["error"]["code"], -32602);
    assert_eq!(editor.request("shutdown", Value::Null).get("result"), Some(&Value::Null));
    assert_eq!(editor.request("shutdown", Value::Null)["error"]["code"], -32600);
    editor.notify("exit", Value::Null);
    assert_eq!(editor.server.wait().unwrap().code(), Some(0));

    let mut editor = Editor::new();
    editor.notify("exit", Value::Null);
    assert_eq!(editor.server.wait().unwrap().code(), Some(1));
    assert_eq!(Folder::new().pleach("lsp").run().status, 1);
}

#[test]
fn a_malformed_message_is_an_error_and_the_server_lives_on() {
    let mut editor = Editor::new();
    let deep = "[".repeat(100_000);
    for (body, code) in [
        (&b"{no json"[..], -32700),
        (b"\"\xFF\"", -32700),
        (b"", -32700),
        (deep.as_bytes(), -32700),
        (b"[]", -32600),
        (b"{\"id\": 1}", -32600),
        (b"{\"id\": [], \"method\": \"exit\"}", -32600),
    ] {
        editor.send(body);
        assert_eq!(next_error(&mut editor), code);
        assert_alive(&mut editor);
    }
    for (bytes, code) in [
        ("nonsense\r\n\r\n", -32700),
        ("Content-Length: many\r\n\r\n{}", -32700),
        ("Content-Length: 2\r\n\r\n{\"id\": 1}", -32700),
        ("Content-Length: 5000\r\n\r\n{\"id\": ", -32700),
        ("Content-Length: 99999999999999999999999\r\n\r\n{}", -32600),
    ] {
        editor.write(bytes);
        editor.open("a.html", "");
        assert_eq!(next_error(&mut editor), code, "{bytes}");
        editor.result("hover", json!({}));
        assert_alive(&mut editor);
    }
    editor.write("Content-Type: application/vscode-jsonrpc; charset=utf-8\r\n");
    editor.open("a.html", "");
    assert!(editor.wait_for(|_| true).get("error").is_none());
}

#[test]
fn a_huge_file_is_an_error_and_the_server_lives_on() {
    let mut editor = Editor::unready(Folder::new(), "--max-size 1K");
    editor.initialize(json!({}));
    let found = editor.open("a.html", &"<p>".repeat(1000)).diagnostics();
    assert_has(found[0]["message"].as_str().unwrap(), "not checked: past the limit of 1024");
    assert_alive(&mut editor);

    // A change that is too large even to read must not leave the old text in use.
    editor.open("b.html", "<‸b></b>").change(json!({"text": "<p>".repeat(1 << 20)}));
    assert_eq!(next_error(&mut editor), -32600);
    assert_eq!(editor.ask("rename", json!({"newName": "i"}))["error"]["code"], -32803);
    editor.change(json!({"text": "<b></b>"})).result("rename", json!({"newName": "i"}));
}

#[test]
fn every_place_in_an_unfinished_text_has_an_answer() {
    let text =
        "<!DOCTYPE a [<!ENTITY e '<é/>'>]><é 🍵=\"{{ é\" b='>&e;<!--é--><tr><a é=é\r\n</é ><";
    let mut editor = Editor::new();
    for name in ["a.html", "a.xml", "a.svelte"] {
        for (at, _) in text.char_indices().step_by(2) {
            editor.open(
                name,
                &format!("{}‸{}", &text[..at], if at % 3 == 0 { "" } else { &text[at..] }),
            );
            for method in ["completion", "hover", "prepareRename", "documentSymbol", "foldingRange"]
            {
                let answer = editor.ask(method, json!({}));
                assert!(
                    answer.get("result").is_some() || answer["error"]["code"] == -32803,
                    "{answer}"
                );
            }
        }
    }
}
