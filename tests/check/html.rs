use pleach::{Dtd, ErrorKind, Limit, Parser};

use crate::{assert_cases, common, fragments, problems};

#[test]
fn a_valid_modern_page_has_no_problems() {
    let page = std::fs::read_to_string(common::fixture("check/valid.html")).unwrap();
    for scripting in [false, true] {
        assert_cases(&Parser::new(&Dtd::html()).scripting(scripting), &[(&page, &[])]);
    }
}

#[test]
fn content_follows_the_model() {
    assert_cases(
        &fragments(),
        &[
            ("<span><div></div></span>", &["element-not-allowed <div"]),
            ("<ul> tea <li>a</ul>", &["text-not-allowed tea"]),
            ("<dl><dt>a</dl>", &["missing-content <dl"]),
            ("<details><p>a<p>b</details>", &["element-not-allowed <p"]),
            ("<a href=x><b><button></button></b></a>", &["element-not-allowed <button"]),
            ("<span><ins><div></div></ins></span>", &["element-not-allowed <div"]),
            ("<div><ins><div></div></ins></div>", &[]),
            ("<div><li>a</li></div>", &["wrong-parent <li"]),
            ("<svg><g><stop/></g></svg>", &["wrong-parent <stop"]),
        ],
    );
}

#[test]
fn names_are_known_custom_or_reported() {
    assert_cases(
        &fragments(),
        &[
            ("<ul><lii><li>a</li></lii></ul>", &["unknown-element <lii"]),
            ("<center>a</center>", &["obsolete-element <center"]),
            ("<p><my-icon any=thing></my-icon>", &[]),
            ("<ul><my-item><li>a</li></my-item></ul>", &["element-not-allowed <my-item"]),
            ("<span><my-box><div></div></my-box></span>", &["element-not-allowed <div"]),
            ("<fb:like-box></fb:like-box>", &["unknown-element <fb:like-box"]),
            ("<svg><pth/></svg>", &["unknown-element <pth"]),
        ],
    );
}

#[test]
fn attributes_follow_the_row() {
    assert_cases(
        &fragments(),
        &[
            ("<p data-x onclick=z hidden COLOUR=red>", &["unknown-attribute COLOUR"]),
            ("<p ALIGN=left>", &["obsolete-attribute ALIGN"]),
            ("<input type=TEXT><input type=txt>", &["bad-attribute-value type"]),
            ("<canvas width=10px height=3></canvas>", &["bad-attribute-value 10px"]),
            ("<bdo>a</bdo>", &["missing-attribute <bdo"]),
            ("<p id='a b'><p id=''>", &["bad-attribute-value id", "bad-attribute-value id"]),
            ("<p id=a><p id=A><svg ID=a></svg>", &["duplicate-id ID"]),
            ("<p id=a><template><p id=a><p id=b><p id=b></template>", &["duplicate-id id"]),
        ],
    );
}

#[test]
fn a_repair_is_not_reported_again_as_a_breach() {
    assert_cases(
        &fragments(),
        &[
            ("<table><input type=hidden></table>", &["misplaced-in-table <input type=hidden>"]),
            ("<p><b id=a x>one<p>two</b>", &["unclosed-element <b id=a x>", "unknown-attribute x"]),
            ("<b id=a>one<div>two</b></div>", &["misnested-formatting </b>"]),
        ],
    );
}

#[test]
fn an_end_tag_after_a_block_names_the_block_that_ended_the_paragraph() {
    let text = "<p>a<p>b\n<div><p>c</p></div></p><section><h2>d</h2></p></section>";
    let document = fragments().diagnostics(true).parse(text).unwrap();
    let problems = document.check().unwrap();
    assert!(problems[0].message().starts_with("`<div>` on line 2 ended the paragraph"));
    assert_eq!(document.source(problems[0].related().unwrap().0), Some("<div"));
    assert_eq!((problems.len(), problems[0].span().start()), (2, 28));
}

#[test]
fn a_message_names_the_nearest_valid_name() {
    for (text, nearest) in [
        ("<a herf=x></a>", "`href`"),
        ("<input type=chekbox>", "`checkbox`"),
        ("<sectoin></sectoin>", "`section`"),
        ("<div role=buton></div>", "`button`"),
        ("<div aria-lable=x></div>", "`aria-label`"),
        ("<svg viewbx='0 0 1 1'></svg>", "`viewBox`"),
        ("<iframe sandbox='allow-forms allow-script'></iframe>", "`allow-scripts`"),
        ("<input autocomplete='shipping emial'>", "`email`"),
    ] {
        let problems = fragments().diagnostics(true).parse(text).unwrap().check().unwrap();
        assert!(problems[0].message().ends_with(nearest), "{}", problems[0]);
    }
}

#[test]
fn an_edited_tree_is_judged_as_it_stands() {
    let parser = Parser::new(&Dtd::html()).diagnostics(true);
    let mut document = parser.parse("<!doctype html><title>a</title><ul><li>a</ul>").unwrap();
    let find =
        |name| document.root().descendants().find(|it| it.name() == Some(name)).unwrap().id();
    let (body, item) = (find("body"), find("li"));
    let paragraph = document.create_element("p").unwrap();
    document.replace(item, paragraph).unwrap();
    document.set_attribute(body, "colour", "red").unwrap();
    let problems = document.check().unwrap();
    let found: Vec<_> = problems.iter().map(|it| (it.code().name(), it.span().range())).collect();
    assert_eq!(found, [("unknown-attribute", 0..0), ("element-not-allowed", 31..34)]);
}

#[test]
fn a_document_must_have_kept_its_repairs() {
    let error = pleach::parse("<p></b>").unwrap().check().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Usage);
}

#[test]
fn too_many_problems_are_an_error_and_not_a_shorter_list() {
    let parser = fragments().diagnostics(true).limit(Limit::Diagnostics, 2);
    assert_eq!(parser.parse("<p a b>").unwrap().check().unwrap().len(), 2);
    let error = parser.parse("<p a b c>").unwrap().check().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit(Limit::Diagnostics));
}

#[test]
fn deep_nesting_is_checked_without_recursion() {
    for name in ["ins", "template"] {
        let text =
            format!("<{name}>").repeat(30_000) + "<p x></p>" + &format!("</{name}>").repeat(30_000);
        assert_eq!(problems(&fragments(), &text), ["unknown-attribute x"]);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn every_problem_of_the_suites_inputs_has_a_place() {
    let parser = Parser::new(&Dtd::html());
    let mut found = 0;
    for path in common::files(&common::shared("html5/tree-construction"), ".dat") {
        let text = String::from_utf8_lossy(&std::fs::read(path).unwrap()).into_owned();
        for case in text.split("#data\n") {
            found += problems(&parser, case.split("\n#errors").next().unwrap()).len();
        }
    }
    assert!(found > 3000, "{found}");
}
