//! The states of form controls, as on a page that has just loaded.

use crate::matching::{check, html};

#[test]
fn checked_inputs() {
    let page = "<input id=a type=CheckBox checked><input id=b type=checkbox><input id=c checked>\
        <input id=d type=radio name=n checked><input id=e type=radio name=n checked>\
        <form><input id=f type=radio name=n checked><input id=g type=radio checked></form>";
    check(&html(page), &[(":checked", "a e f g"), ("form :not(:checked)", "")]);
}

#[test]
fn chosen_options() {
    let page = "<select><option id=a disabled><option id=b><option id=c></select>\
        <select><option id=d selected><option id=e selected></select>\
        <select multiple><option id=f selected><option id=g><option id=h selected></select>\
        <select size=3><option id=i></select>";
    check(&html(page), &[("option:checked", "b e f h")]);
}

#[test]
fn disabled_and_enabled() {
    let page = "<fieldset id=a disabled><legend><input id=b></legend><legend><input id=c></legend>\
        <p><button id=d></button></fieldset><a id=e href=x disabled></a>\
        <select id=f><optgroup id=g disabled><option id=h></optgroup><option id=i></select>\
        <select id=j disabled><option id=k></select>";
    check(&html(page), &[(":disabled", "a c d g h j k"), (":enabled", "b f i")]);
}

#[test]
fn required() {
    let page = "<input id=a required><input id=b type=hidden required><input id=c>\
        <textarea id=d required></textarea><select id=e required></select><p id=f required>";
    check(&html(page), &[(":required", "a d e"), (":optional", "c")]);
}

#[test]
fn a_row_that_is_like_a_control_has_its_states() {
    let like = |name, other| pleach::Row::new(name).like(other);
    let dtd = pleach::Dtd::html().extend(like("x-set", "fieldset")).unwrap();
    let dtd = dtd.extend(like("x-box", "input")).unwrap();
    let page = "<x-set disabled><x-box type=checkbox checked></x-set>";
    let document = pleach::Parser::new(&dtd).parse(page).unwrap();
    check(&document, &[(":disabled", "x-set x-box"), (":checked", "x-box")]);
}
