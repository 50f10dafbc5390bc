//! What the component languages need of a table.

use pleach::{Dtd, Parser};

use crate::{assert_comes_back, fragment};

fn html(dtd: &Dtd, text: &str) -> String {
    Parser::new(dtd).fragment(true).parse(text).unwrap().root().html()
}

#[test]
fn a_table_can_have_every_element_close_itself() {
    let dtd = Dtd::html().with_self_closing(true).unwrap();
    let written = html(&dtd, "<p/><x/><b/><script/><table/><title/>a<br/>");
    assert_eq!(
        written,
        "<p></p><x></x><b></b><script></script><table></table><title></title>a<br>"
    );
}

#[test]
fn a_table_can_tell_names_apart_by_case() {
    let dtd = Dtd::html().with_case_sensitive(true).unwrap();
    let text = r#"<button onTap="a" ontap="b"><Button></button><Input>c</Input><svg viewBox="d"><clipPath>"#;
    let expected = r#"<button onTap="a" ontap="b"><Button></Button></button><Input>c</Input><svg viewBox="d"><clipPath></clipPath></svg>"#;
    assert_eq!(html(&dtd, text), expected);
    let document = Parser::new(&dtd).parse(text).unwrap();
    let count = |selector| document.select(selector).unwrap().count();
    assert_eq!(
        [count("Button"), count("button"), count("BUTTON"), count("[onTap=a]")],
        [1, 1, 0, 1]
    );
    assert!(dtd.element("svg clipPath").is_some() && dtd.element("Button").is_none());
    assert!(dtd.with_case_sensitive(false).unwrap().element("Button").is_some());
}

#[test]
fn components_and_templates_stay_where_they_are_written() {
    let text = r#"<template><table><tbody><Row v-for="a in b"></Row><template #c><tr><td>{{ d }} e</td></tr></template></tbody></table><p><Tip><div></div></Tip></p></template>"#;
    assert_comes_back("vue", &[text]);
    let document = fragment("vue", text);
    assert_eq!(document.select("template td").unwrap().count(), 1);
    assert_eq!(document.root().text_line(), "e");
}

#[test]
fn a_directive_keeps_its_quotes_or_its_lack_of_them() {
    assert_comes_back(
        "svelte",
        &["<input on:click bind:value {a} {...b} on:click={() => c > 1} d='{e}'>"],
    );
    let document = fragment("svelte", "<Tea cups={n}/>a");
    assert_eq!(document.root().html(), "<Tea cups={n}></Tea>a");
}
