//! The formats that CI reads.

use serde_json::{Value, json};

use crate::folder::Folder;

const PAGE: &str = "é<p dir='%0A\n::error::[a](1){0}'><div></div></p><hr noshade>";

#[test]
fn a_documents_text_cannot_end_an_annotation() {
    let outcome =
        Folder::new().with("a,b%.html", PAGE).pleach("check --fragment -f github .").run();
    let lines = Vec::from_iter(outcome.stdout.lines());
    assert_eq!((outcome.status, lines.len()), (1, 3), "{outcome:?}");
    let start = "::error file=a%2Cb%25.html,line=1,endLine=1,col=5,endColumn=8,title=bad-attribute-value::`dir`";
    assert!(
        lines[0].starts_with(start) && lines[0].contains("`%250A%0A::error::[a](1){0}`"),
        "{}",
        lines[0]
    );
    assert!(lines[2].starts_with("::warning file=a%2Cb%25.html,line=2,"), "{}", lines[2]);
}

#[test]
fn a_run_gives_one_sarif_log() {
    let folder = Folder::new()
        .with("site/a é#.html", PAGE)
        .with("site/b.html", "<p>")
        .with("site/c.xml", "<a>");
    let log = |arguments: &str| {
        let outcome = folder.pleach(&format!("check -f sarif {arguments}")).run();
        let log: Value = serde_json::from_str(&outcome.stdout).unwrap();
        assert_eq!(log["version"], "2.1.0");
        (outcome.status, log["runs"][0].clone())
    };
    let (status, run) = log("site");
    let results = run["results"].as_array().unwrap();
    let result = |code: &str| results.iter().find(|it| it["ruleId"] == code).unwrap();
    let rules = run["tool"]["driver"]["rules"].as_array().unwrap();
    assert!(
        status == 1 && results.iter().all(|it| rules.iter().any(|rule| rule["id"] == it["ruleId"]))
    );

    let value = result("bad-attribute-value");
    let region = json!({ "startLine": 1, "startColumn": 5, "endLine": 1, "endColumn": 8 });
    let place =
        json!({ "artifactLocation": { "uri": "site/a%20%C3%A9%23.html" }, "region": region });
    assert_eq!(value["locations"][0]["physicalLocation"], place);
    assert!(value["message"]["text"].as_str().unwrap().contains(r"\[a\](1){{0}}"), "{value}");
    assert_eq!(result("obsolete-attribute")["level"], "warning");
    assert!(result("implied-start-tag")["relatedLocations"].is_array());

    let (status, run) = log("--fragment site/b.html");
    assert_eq!((status, &run["results"]), (0, &json!([])));
    let (status, run) = log("--fragment --max-size 4 site/b.html site/c.xml");
    assert_eq!((status, &run["invocations"][0]["executionSuccessful"]), (2, &json!(false)));
}
