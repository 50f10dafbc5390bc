//! Renaming, the outline and folding.

use serde_json::{Value, json};

use crate::editor::{Editor, range, strings};
use crate::folder::assert_has;

#[test]
fn renaming_a_tag_renames_its_partner() {
    let mut editor = Editor::new();
    for (name, text, expected) in [
        ("a.html", "🍵<d‸iv a><div></div>\n</DIV >", "🍵<x a><div></div>\n</x >"),
        ("a.html", "<div><div></div‸></div>", "<div><x></x></div>"),
        ("a.html", "<ul><‸li>a<li>b</li></ul>", "<ul><x>a<li>b</li></ul>"),
        ("a.html", "<b‸r>", "<x>"),
        ("a.html", "<svg><pa‸th/></svg>", "<svg><x/></svg>"),
        ("a.html", "<scr‸ipt>'<script>'</script>", "<x>'<script>'</x>"),
        ("a.html", "<html><bo‸dy>\n<p>a\n</body>\n</html>\n", "<html><x>\n<p>a\n</x>\n</html>\n"),
        ("a.html", "<ht‸ml><body>\n</body>\n</html>\n", "<x><body>\n</body>\n</x>\n"),
        ("a.html", "<fo‸rm><p>a</form>b", "<x><p>a</x>b"),
        ("a.html", "<table><t‸r><td>a</tr></table>", "<table><x><td>a</x></table>"),
        (
            "a.j2",
            "<‸b>{% if a %}<b></b>{{ '</b>' }}{% endif %}</b>",
            "<x>{% if a %}<b></b>{{ '</b>' }}{% endif %}</x>",
        ),
        ("a.xml", "<a><t:b xmlns:t='u'><c/></t‸:b></a>", "<a><x xmlns:t='u'><c/></x></a>"),
    ] {
        let edit = editor.open(name, text).result("rename", json!({"newName": "x"}));
        assert_eq!(editor.edited(&edit), expected);
    }
    editor.open("a.html", "<em></e‸m>");
    assert_eq!(editor.result("prepareRename", json!({})), range([0, 6], [0, 8]));
    assert_eq!(
        editor.result("linkedEditingRange", json!({}))["ranges"],
        json!([range([0, 1], [0, 3]), range([0, 6], [0, 8])])
    );
    assert_eq!(editor.open("a.html", "<p>T‸ea").result("prepareRename", json!({})), Value::Null);
}

#[test]
fn a_rename_that_could_break_the_file_is_refused() {
    let mut editor = Editor::new();
    for (text, new_name, words) in [
        ("<‸b></b>", "a b", "a b"),
        ("<‸b></b>", "a><script", "script"),
        ("<‸div><div></div>", "x", "no end tag"),
        ("{% if a %}<div a>{% else %}<‸div b>{% endif %}</div>", "x", "branches"),
        ("<div>{% if a %}<div a>{% else %}<div b>{% endif %}</div></‸div>", "x", "branches"),
        ("<‸h{{ n }}></h{{ n }}>", "x", "code writes"),
    ] {
        let answer = editor.open("a.j2", text).ask("rename", json!({"newName": new_name}));
        assert_has(answer["error"]["message"].as_str().expect(text), words);
    }
}

#[test]
fn the_outline_has_the_written_elements() {
    let mut editor = Editor::new();
    let top = editor
        .open("a.html", "<main id=m class='a b'><h1>Green\n tea</h1><p></main><hr>")
        .result("documentSymbol", json!({}));
    assert_eq!(strings(&top, "name"), ["main#m.a.b", "hr"]);
    assert_eq!(strings(&top[0]["children"], "detail"), ["Green tea", ""]);
    assert_eq!(
        (&top[0]["range"], &top[0]["selectionRange"]),
        (&range([0, 0], [1, 19]), &range([0, 1], [0, 5]))
    );
    let deep = editor.open("a.html", &"<div>".repeat(5000)).result("documentSymbol", json!({}));
    assert_eq!(deep.to_string().matches("\"div\"").count(), 5000);
}

#[test]
fn elements_comments_and_branches_fold() {
    let text = "<ul>\n{% if a %}\n<li>a</li>\n{% else %}\n<!--\nb\n-->\n{% endif %}\n</ul>";
    let folds = Editor::new().open("a.j2", text).result("foldingRange", json!({}));
    let lines = Vec::from_iter(
        folds.as_array().unwrap().iter().map(|it| json!([it["startLine"], it["endLine"]])),
    );
    assert_eq!(Value::from(lines), json!([[0, 7], [1, 2], [3, 6], [4, 5]]));
    assert_eq!(folds[3]["kind"], "comment");
}
