//! Diagnostics, their fixes, and the files that they depend on.

use serde_json::json;

use crate::editor::{Editor, range, strings};
use crate::folder::{Folder, assert_has};

const NONE: [&str; 0] = [];

fn fragments(more: &str) -> Folder {
    Folder::new()
        .with("pleach.toml", format!("[[files]]\nglob = '*.html'\nfragment = true\n{more}"))
}

#[test]
fn they_follow_the_text() {
    let mut editor = Editor::in_folder(fragments(""));
    assert_eq!(editor.open("a.html", "<p>\r\nTea</b>").codes(), ["dropped-end-tag"]);
    assert_eq!(editor.change(json!({"range": range([1, 0], [1, 0]), "text": "<b>"})).codes(), NONE);
    assert_eq!(editor.change(json!({"text": "<ul><p></ul>"})).codes(), ["element-not-allowed"]);
    editor.notify("textDocument/didClose", json!({"textDocument": {"uri": format!("file://{}/a.html", editor.folder.0.path().display())}}));
    editor.wait_for(|message| message["params"]["diagnostics"] == json!([]));
}

#[test]
fn they_are_those_of_the_command() {
    let config = "extend = 'jinja'\nignore = 'obsolete-element'\nseverity.duplicate-id = 'warning'";
    let page = "<center id=a></center><p id=a>{{ 1 < 2 }}</b>\n<ul><p></ul>";
    let mut editor = Editor::in_folder(fragments(config).with("sub/[a b].html", page));
    let printed = editor.folder.pleach("check -f json sub").run().stdout;
    let expected = Vec::from_iter(printed.lines().map(|line| {
        let problem: serde_json::Value = line.parse().unwrap();
        json!([problem["code"], problem["message"], 1 + u8::from(problem["severity"] == "warning")])
    }));
    let found = editor.open("sub/[a b].html", page).diagnostics();
    assert_eq!(
        Vec::from_iter(found.iter().map(|it| json!([it["code"], it["message"], it["severity"]]))),
        expected
    );
    assert!(expected.len() >= 2 && !printed.contains("obsolete-element"), "{printed}");
}

#[test]
fn positions_are_in_utf_16_unless_the_client_offers_utf_8() {
    let text = format!("\u{FEFF}<p>é\r<b>{}🍵</b></i>", "é".repeat(200));
    for (offered, agreed, column) in [
        (json!(null), "utf-16", 209),
        (json!(["utf-32"]), "utf-16", 209),
        (json!(["utf-16", "utf-8"]), "utf-8", 411),
    ] {
        let mut editor = Editor::unready(fragments(""), "");
        let greeting = editor.initialize(json!({"general": {"positionEncodings": offered}}));
        assert_eq!(greeting["capabilities"]["positionEncoding"], agreed);
        let place = range([1, column], [1, column + 4]);
        assert_eq!(editor.open("a.html", &text).diagnostics()[0]["range"], place);
        assert_eq!(editor.change(json!({"range": place, "text": ""})).codes(), NONE);
    }
}

#[test]
fn fixes_are_code_actions() {
    let mut editor = Editor::in_folder(fragments(""));
    editor.open("a.html", "<p id=a id=b>🍵</b></p>\n<p>Tea");
    let mut actions = |range, only| {
        editor.result(
            "codeAction",
            json!({"range": range, "context": {"diagnostics": [], "only": only}}),
        )
    };
    let here = actions(range([0, 16], [0, 16]), json!(["quickfix"]));
    let all = actions(range([1, 0], [1, 0]), json!(["source"]));
    assert_eq!(actions(range([1, 4], [1, 4]), json!(null)), json!([]));
    assert_eq!(strings(&here, "kind"), ["quickfix"]);
    assert_eq!(here[0]["diagnostics"][0]["code"], "dropped-end-tag");
    assert_eq!(editor.edited(&here[0]["edit"]), "<p id=a id=b>🍵</p>\n<p>Tea");
    assert_eq!(editor.edited(&all[0]["edit"]), "<p id=a>🍵</p>\n<p>Tea");
}

#[test]
fn changes_to_the_project_and_its_tables_are_followed() {
    let mut editor = Editor::new();
    let save = |editor: &Editor, name: &str, text: &str| {
        // The server must not meet half a file.
        let (draft, path) =
            (editor.folder.0.path().join("draft"), editor.folder.0.path().join(name));
        std::fs::write(&draft, text).and_then(|()| std::fs::rename(draft, path)).unwrap();
    };
    assert_eq!(editor.open("a.j2", "<icon></icon>").codes(), ["unknown-element"]);
    save(&editor, "pleach.toml", "[[files]]\nglob = '*'\nextend = 'ds.toml'");
    assert_has(
        editor.diagnostics()[0]["message"].as_str().unwrap(),
        "pleach.toml:3:1: the project has no `ds.toml`",
    );
    save(&editor, "ds.toml", "[element.icon]");
    assert_eq!(editor.codes(), NONE);
    save(&editor, "ds.toml", "[element.icon]\nattributes.name.required = true");
    assert_eq!(editor.codes(), ["missing-attribute"]);
    save(&editor, "ds.toml", "[element.icon]\nkind = 'imgae'");
    assert_has(editor.diagnostics()[0]["message"].as_str().unwrap(), "ds.toml:2:1:");
    std::fs::remove_file(editor.folder.0.path().join("pleach.toml")).unwrap();
    assert_eq!(editor.codes(), ["unknown-element"]);

    save(&editor, "a.dtd", "<!ELEMENT a EMPTY>");
    save(&editor, "pleach.toml", "[[files]]\nglob = '*.xml'\nallow_dir = '.'");
    editor.result("hover", json!({}));
    assert_eq!(
        editor.open("a.xml", "<!DOCTYPE a SYSTEM 'a.dtd'><a>Tea</a>").codes()[0],
        "text-not-allowed"
    );
    save(&editor, "a.dtd", "<!ELEMENT a (#PCDATA)>");
    assert_eq!(editor.codes(), NONE);
}

#[test]
fn each_file_has_its_nearest_project_and_flags_win() {
    let folder =
        || fragments("").with("app/pleach.toml", "[[files]]\nglob = '*'\nextend = 'jinja'");
    let mut editor = Editor::in_folder(folder());
    assert_eq!(editor.open("app/a.html", "{{ '</b>' }}").codes(), NONE);
    assert_eq!(editor.open("a.html", "{{ '</b>' }}").codes(), ["dropped-end-tag"]);
    let mut editor = Editor::unready(folder(), "--stdio --no-config --fragment");
    editor.initialize(json!({}));
    assert_eq!(editor.open("app/a.html", "{{ '</b>' }}").codes(), ["dropped-end-tag"]);
}

#[test]
fn xml_that_is_not_well_formed_is_still_checked() {
    let codes = Editor::new().open("a.xml", "<!DOCTYPE a [<!ELEMENT a ANY>]><a>&<b/></a>").codes();
    assert_eq!(codes, ["not-well-formed", "unknown-element"]);
}

#[test]
fn a_flood_is_cut_short_and_says_so() {
    let found = Editor::in_folder(fragments("")).open("a.html", &"</b>".repeat(1200)).diagnostics();
    assert_has(found[1000]["message"].as_str().unwrap(), "200 more problems");
}
