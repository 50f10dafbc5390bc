use serde_json::{Value, json};

use crate::folder::{Folder, assert_has, pleach};

#[test]
fn json_has_what_select_takes() {
    let output = pleach("suggest -f json -e cost=4.50 fixtures/cookbook/unseen").succeeds();
    let guess: Value = serde_json::from_str(output.lines().next().unwrap()).unwrap();
    assert_eq!((&guess["selector"], &guess["count"]), (&json!(".product-card"), &json!(4)));
    assert_eq!(guess["fields"], json!({"cost": ".price::number"}));
}

#[test]
fn a_whole_number_has_no_decimal_point_as_in_select() {
    let page = "<div class=tea><h2>Assam</h2><b>€4</b></div><div class=tea><h2>Sencha</h2><b>€6.50</b></div>";
    let output = pleach("suggest -f json -e cost=4").stdin(page).succeeds();
    assert_has(&output, r#""samples":[{"cost":4},{"cost":6.5}]"#);
}

#[cfg(unix)]
#[test]
fn the_command_can_be_pasted_whatever_the_page_and_its_file_are_called() {
    let item = |name| format!("<div class=\"it's$(x)\"><h2>{name}</h2><p>A {name}</p></div>");
    let text = format!("<div>{}{}</div>", item("Th\u{e9}"), item("Sencha"));
    let folder = Folder::new().with("a 'b'.html", text);
    let output = folder.pleach("suggest --encoding latin1").arg("a 'b'.html").succeeds();
    let command = output.lines().find_map(|it| it.trim().strip_prefix("pleach ")).unwrap();
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", &format!("\"$0\" {command}"), env!("CARGO_BIN_EXE_pleach")]);
    let pasted = shell.current_dir(folder.0.path()).output().unwrap();
    assert_has(command, r"\$\(x\)");
    let rows = "title,text\nTh\u{c3}\u{a9},A Th\u{c3}\u{a9}\nSencha,A Sencha\n";
    assert_eq!(String::from_utf8(pasted.stdout).unwrap(), rows);
}

#[test]
fn finding_nothing_has_status_one_and_a_reason() {
    for (words, reason) in [("suggest", "--example"), ("suggest -e tea=Oolong", "`tea`")] {
        let outcome = pleach(words).stdin("<h1>Assam</h1>").run();
        assert_eq!((outcome.status, outcome.stdout.as_str()), (1, ""));
        assert_has(&outcome.stderr, reason);
    }
    assert_has(&pleach("suggest -e tea").fails(), "NAME=VALUE");
}
