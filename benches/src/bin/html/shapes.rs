//! Inputs on which a walk of the stack, the formatting list, the children or the attributes, or a
//! copy of earlier text, would take quadratic time.

fn each(n: usize, piece: impl Fn(usize) -> String) -> String {
    (0..n).map(piece).collect()
}

pub fn shapes(n: usize) -> Vec<(&'static str, String)> {
    let spans = "<span>".repeat(n);
    let bolds = each(n, |i| format!("<b a={i}>"));
    let attributes = each(n, |i| format!(" a{i}=1"));
    vec![
        ("nested div", "<div>".repeat(n)),
        ("span, then </x>", spans.clone() + &"</x>".repeat(n)),
        ("span, then </p>", spans.clone() + &"</p>".repeat(n)),
        ("span, then <li></li>", spans.clone() + &"<li></li>".repeat(n)),
        ("span, then <table></table>", spans.clone() + &"<table></table>".repeat(n)),
        ("span, then <form></form>", spans.clone() + &"<form></form>".repeat(n)),
        ("span, then <template>", spans.clone() + &"<template></template>".repeat(n)),
        ("svg, g, then </x>", format!("<svg>{}{}", "<g>".repeat(n), "</x>".repeat(n))),
        ("distinct b", bolds.clone()),
        ("distinct b, then </i>", bolds.clone() + &"</i>".repeat(n)),
        ("distinct b, then <a></a>", bolds.clone() + &"<a></a>".repeat(n)),
        ("distinct b, div, then </b>", format!("{bolds}<div>{}", "</b>".repeat(n))),
        ("b, div, then </b>", format!("<b>{}{}", "<div>".repeat(n), "</b>".repeat(n))),
        ("b, p with children, </b>", format!("{bolds}<p>{}{}", "<br>".repeat(n), "</b>".repeat(n))),
        ("<a><div>", "<a><div>".repeat(n)),
        ("<nobr><div>", "<nobr><div>".repeat(n)),
        ("attributes on one tag", format!("<p{attributes}>")),
        ("attributes on one svg", format!("<svg{attributes}>")),
        ("repeated body", each(n, |i| format!("<body a{i}=1>"))),
        ("distinct names", each(n, |i| format!("<x{i}></x{i}>"))),
        ("options", format!("<select>{}", "<option>x".repeat(n))),
        (
            "chosen options",
            format!(
                "<select><selectedcontent></selectedcontent>{}",
                "<option selected>x".repeat(n)
            ),
        ),
        ("text between dropped tags", "x&amp;</x>".repeat(n)),
        ("text before a table", format!("<table>{}", "x<tr>".repeat(n))),
        ("nested tables", "<table><td>".repeat(n / 2)),
        ("comments in a script", format!("<script>{}", "<!--<script ".repeat(n))),
    ]
}
