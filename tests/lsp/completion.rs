//! What is offered at the cursor, and what hover says.

use serde_json::{Value, json};

use crate::editor::{Editor, strings};
use crate::folder::{Folder, assert_has};

const ROWS: &str = r#"
[element.ds-tabs]
content = "(ds-title, ds-tab+)"
groups = ["flow"]
[element.ds-title]
parents = ["ds-tabs"]
[element.ds-tab]
parents = ["ds-tabs"]
attributes = ["hint", { name = "label", required = true }, { name = "tone", values = ["calm", "a&\"b"] }]
"#;

const ORDER: &str = "<!DOCTYPE order [<!ELEMENT order (buyer, item+)><!ELEMENT buyer (#PCDATA)>\
    <!ELEMENT item EMPTY><!ATTLIST item size (small|large) #REQUIRED key ID #IMPLIED like IDREF #IMPLIED>]>";

fn editor() -> Editor {
    let config = "[[files]]\nglob = 'ds*'\nextend = 'ds.toml'\n[[files]]\nglob = 'own.xml'\ndtd = 'own.toml'";
    let own = "root = 'a'\n[element]\na = { content = '(b | c)' }\nb = {}\nc = {}\nd = {}";
    Editor::in_folder(
        Folder::new().with("pleach.toml", config).with("ds.toml", ROWS).with("own.toml", own),
    )
}

fn items(editor: &mut Editor, name: &str, text: &str) -> Value {
    editor.open(name, text).result("completion", json!({}))
}

/// Each case has a file's name, its text, and all the labels in order.
fn assert_offers(cases: &[(&str, &str, &str)]) {
    let mut editor = editor();
    for (name, text, expected) in cases {
        assert_eq!(
            strings(&items(&mut editor, name, text), "label").join(" "),
            *expected,
            "{text}"
        );
    }
}

/// Each case has labels that must be offered, and with `!` those that must not.
fn assert_among(cases: &[(&str, &str, &str)]) {
    let mut editor = editor();
    for (name, text, expected) in cases {
        let labels = strings(&items(&mut editor, name, text), "label");
        for word in expected.split(' ') {
            let is_there = labels.iter().any(|it| it == word.trim_start_matches('!'));
            assert_eq!(is_there, !word.starts_with('!'), "{word} in {text}: {labels:?}");
        }
    }
}

#[test]
fn elements_are_those_that_the_model_allows_next() {
    assert_offers(&[
        ("a.html", "<ul><‸</ul>", "li script template /ul"),
        ("a.html", "<ul>\n  <l‸\n</ul>", "li script template /ul"),
        ("a.html", "<ul><li>a</li>‸</ul>", "li script template /ul"),
        ("a.html", "<table><tr><‸</tr></table>", "script td template th /tr"),
        ("a.html", "<!DOCTYPE html><‸", "html head"),
        ("a.j2", "<tr>{% if a %}<‸{% endif %}</tr>", "script td template th /tr"),
        ("ds.html", "<ds-tabs><‸</ds-tabs>", "ds-title /ds-tabs"),
        ("ds.html", "<ds-tabs><ds-title/><‸", "ds-tab /ds-tabs"),
        ("a.xml", &format!("{ORDER}<‸"), "order"),
        ("a.xml", &format!("{ORDER}<order><‸</order>"), "buyer /order"),
        ("a.xml", &format!("{ORDER}<order><buyer/><it‸"), "item /order"),
        ("own.xml", "<a><‸</a>", "b c /a"),
    ]);
    assert_among(&[
        ("a.html", "<‸", "html div p !path !center"),
        ("a.html", "<p>Tea <‸</p>", "em a svg !div !li !path"),
        ("a.html", "<p>Tea <‸", "em div"),
        ("a.html", "<ul><li>Tea<‸</ul>", "em li"),
        ("a.html", "<ul><li>Tea<‸</li></ul>", "em !li"),
        ("a.html", "<p><a href=x><‸</a></p>", "em !a !button !div"),
        ("a.html", "<table><caption></caption><‸</table>", "thead tbody tr !caption !div"),
        ("a.html", "<html><head><‸</head>", "title meta !div"),
        ("a.html", "<svg><‸</svg>", "path g !div"),
        ("a.html", "<svg><foreignObject><‸</foreignObject></svg>", "div !path"),
        ("a.html", "<ul><template><‸</template></ul>", "li div"),
        ("ds.html", "<div><‸</div>", "ds-tabs !ds-tab"),
        ("ds.html", "<span><‸</span>", "em !ds-tabs"),
    ]);
}

#[test]
fn the_open_end_tag_is_offered() {
    assert_offers(&[
        ("a.html", "<div><span>Tea</‸", "span"),
        ("a.html", "<DIV><b></b><br></d‸\n<p>", "DIV"),
        ("a.html", "<ul><li>Tea</‸", "li ul"),
        ("a.html", "<table><tr></tr></‸", "table"),
        ("a.html", "<script>a < b</‸", "script"),
        ("a.vue", "<template><TeaCup>{{ a }}</‸</template>", "TeaCup"),
        ("a.xml", "<a><t:b xmlns:t='u'></‸</a>", "t:b"),
    ]);
}

#[test]
fn nothing_is_offered_where_no_markup_can_stand() {
    let texts = [
        "<!-- <‸ -->",
        "<!-- <a ‸> -->",
        "<script>a <‸</script>",
        "<script>'<a ‸>'</script>",
        "<p title='<‸'>",
        "{% if a <‸ b %}",
        "<a href=\"{{ ‸ }}\">",
        "<input type=text {% if ‸ %}>",
        "<p>Te‸",
        "<p class='a'‸>",
        "<textarea> ‸</textarea>",
    ];
    assert_offers(&texts.map(|text| ("a.j2", text, "")));
    let typed = json!({"context": {"triggerKind": 2, "triggerCharacter": " "}});
    assert_eq!(editor().open("a.html", "<p>Tea ‸").result("completion", typed), json!([]));
}

#[test]
fn attributes_come_from_the_row_and_the_rules() {
    assert_among(&[
        ("a.html", "<a ‸>", "href id aria-label !src !data-*"),
        ("a.html", "<a href=x ‸ id=y>", "target !href !id"),
        ("a.html", "<a hr‸ef=x>", "href"),
        ("a.html", "<a id=x ‸\n<a href=y>", "href !id"),
        ("a.html", "<p><img ‸", "src alt"),
        ("a.html", "<div><img s‸\n</div>", "src"),
        ("a.html", "<svg><circle ‸/></svg>", "cx fill !d"),
        ("a.j2", "<a class=\"{{ a > b }}\" ‸>", "href !class"),
        ("ds.html", "<ds-tab ‸>", "label tone class !href"),
    ]);
    assert_offers(&[
        ("a.xml", &format!("{ORDER}<order><item ‸\n</order>"), "size key like"),
        ("a.xml", &format!("{ORDER}<order><item size='small' ‸/></order>"), "key like"),
    ]);
    let labels = strings(&items(&mut editor(), "ds.html", "<ds-tab ‸>"), "label");
    assert_eq!(labels[..3], ["label", "hint", "tone"]);
    let labels = strings(&items(&mut editor(), "a.html", "<input type=text ‸>"), "label");
    let place = |name: &str| labels.iter().position(|it| it == name).unwrap();
    assert!(place("placeholder") < place("class") && place("class") < place("checked"));
}

#[test]
fn values_come_from_the_row_the_types_and_the_document() {
    assert_offers(&[
        ("a.html", "<p dir=‸>", "ltr rtl auto"),
        ("a.html", "<p dir=\"r‸", "ltr rtl auto"),
        ("a.html", "<p aria-hidden='‸'>", "true false undefined"),
        ("a.html", "<p id=p></p><input id=name><label for='‸'>", "name"),
        ("a.html", "<p title='‸'>", ""),
        ("ds.html", "<ds-tab tone=\"‸\">", "calm a&\"b"),
        ("a.xml", &format!("{ORDER}<order><item size=\"‸\n</order>"), "small large"),
        ("a.xml", &format!("{ORDER}<order><item key='k'/><item like='‸'/></order>"), "k"),
    ]);
    assert_among(&[
        ("a.html", "<input type='‸'>", "checkbox text"),
        ("a.html", "<p inputmode='‸'>", "numeric"),
        ("a.html", "<ul role='‸'>", "menu !list !button"),
    ]);
}

#[test]
fn a_role_in_any_letter_case_brings_its_properties_forward() {
    let mut editor = editor();
    let mut labels =
        |role| strings(&items(&mut editor, "a.html", &format!("<div role={role} ‸>")), "label");
    assert_ne!(labels("button"), labels("checkbox"));
    assert_eq!(labels("BUTTON"), labels("button"));
}

#[test]
fn an_offer_replaces_what_is_typed_and_stays_text() {
    let mut editor = editor();
    for (text, label, expected) in [
        ("🍵<ul><l‸</ul>", "li", "🍵<ul><li</ul>"),
        ("<ul>‸</ul>", "li", "<ul><li</ul>"),
        ("<b></‸", "b", "<b></b>"),
        ("<b></‸>", "b", "<b></b>"),
        ("<b><‸", "/b", "<b></b>"),
        ("<p ‸</p>", "id", "<p id</p>"),
        ("<p dir='l‸xx'>", "ltr", "<p dir='ltr'>"),
        ("<p dir=‸ id=a>", "ltr", "<p dir=\"ltr\" id=a>"),
        (
            "<iframe sandbox='allow-forms al‸'>",
            "allow-popups",
            "<iframe sandbox='allow-forms allow-popups'>",
        ),
        ("<ds-tab tone=\"‸\">", "a&\"b", "<ds-tab tone=\"a&amp;&quot;b\">"),
    ] {
        let all = items(&mut editor, "ds.html", text);
        let item = all.as_array().unwrap().iter().find(|it| it["label"] == label).expect(text);
        assert_eq!(editor.edited(&item["textEdit"]), expected);
    }
}

#[test]
fn a_client_with_snippets_gets_the_quotes_of_a_value() {
    let mut editor = Editor::unready(Folder::new(), "");
    editor.initialize(
        json!({"textDocument": {"completion": {"completionItem": {"snippetSupport": true}}}}),
    );
    let all = items(&mut editor, "a.html", "<input ‸>");
    let text = |label: &str| {
        &all.as_array().unwrap().iter().find(|it| it["label"] == label).unwrap()["textEdit"]["newText"]
    };
    assert_eq!((text("type"), text("disabled")), (&json!("type=\"$1\""), &json!("disabled")));
}

#[test]
fn hover_shows_the_row() {
    let mut editor = editor();
    let mut hover = |text: &str| {
        editor.open("ds.html", text).result("hover", json!({}))["contents"]["value"].take()
    };
    let row = hover("<ds-t‸abs></ds-tabs>");
    assert_has(row.as_str().unwrap(), "content     (ds-title, ds-tab+)\n");
    assert_eq!(hover("<ds-tabs></‸ds-tabs>"), row);
    assert_has(hover("<ds-tab to‸ne=calm>").as_str().unwrap(), "values      calm | a&\"b\n");
    assert_has(hover("<time date‸time=x>").as_str().unwrap(), "takes       a date");
    assert_eq!((hover("<p>Te‸a"), hover("<no‸thing>")), (Value::Null, Value::Null));
}
