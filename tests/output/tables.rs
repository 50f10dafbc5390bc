//! Tables in Markdown.

use pleach::{Dtd, ErrorKind, Format, Limit, Parser};

use crate::{assert_written, fragment};

/// Each table has these rows, in which `|` parts the cells.
#[track_caller]
fn assert_rows(cases: &[(&str, &[&str])]) {
    for (html, expected) in cases {
        let markdown = fragment(&format!("<table>{html}")).root().render(Format::Markdown).unwrap();
        let rows = markdown.lines().filter(|line| !line.starts_with("| ---"));
        let rows: Vec<_> = rows.map(|line| line[2..line.len() - 2].replace(" | ", "|")).collect();
        assert_eq!(rows, *expected, "{html}");
    }
}

#[test]
fn a_cell_keeps_its_lines() {
    assert_rows(&[
        ("<td>1<br>200<br>30", &["1<br>200<br>30"]),
        ("<td><p>a<p><b>b<br></b><ul><li>c</ul>", &["a<br>**b**<br>c"]),
    ]);
}

#[test]
fn a_table_with_a_header_stays_a_table() {
    assert_rows(&[
        (
            "<tr><th>a<th>b<tr><td><h3>c</h3>d<td><pre>e|\n\n  f</pre>",
            &["a|b", "c<br>d|`e\\|`<br>`  f`"],
        ),
        (
            "<tr><th>a<th>b<tr><td>c<td><table><tr><td>d<td>e<tr><td>f</table>",
            &["a|b", "c|d e<br>f"],
        ),
        ("<tr><th>a<td><pre>b</pre><tr><th>c<td>d", &["a|`b`", "c|d"]),
    ]);
    let layout = "<table><tr><th>a<tr><td><h3>b</h3>";
    assert_written(Format::Markdown, &[(layout, "a\n\n### b\n")]);
}

#[test]
fn the_rows_of_a_header_are_joined() {
    let joined = &["Item|2024 In|2024 Out", "a|1|2"];
    assert_rows(&[
        ("<tr><th rowspan=2>Item<th colspan=2>2024<tr><th>In<th>Out<tr><th>a<td>1<td>2", joined),
        (
            "<thead><tr><td><td colspan=2>2024<tr><td>Item<td>In<td>Out<tbody><tr><td>a<td>1<td>2",
            joined,
        ),
        (
            "<tr><td><tr><td rowspan=2>Item<td colspan=2>2024<tr><td>In<td>Out<tr><td>a<td>1<td>2",
            joined,
        ),
        ("<tr><th>a<th>b<tr><th colspan=2>Asia<tr><td>1<td>2", &["a|b", "Asia|", "1|2"]),
        ("<tr><th>a<th>b<tr><th>c<th>d", &["a|b", "c|d"]),
    ]);
}

#[test]
fn what_a_header_repeats_is_limited() {
    let html = "<table><tr><th colspan=3>123456<tr><th>a<th>b<th>c<tr><td>d";
    let doc = Parser::new(&Dtd::html()).limit(Limit::Expansion, 10).parse(html).unwrap();
    let error = doc.root().render(Format::Markdown).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit(Limit::Expansion));
}

#[test]
fn a_sign_in_a_cell_of_its_own_joins_its_figure() {
    assert_rows(&[
        (
            "<tr><td><td colspan=3>2024<td colspan=3>2023\
             <tr><td>Sales<td><b>$</b><td><b>1,200</b><td><td>€<td>(30<td>)\
             <tr><td>Cost<td colspan=2>300<td><td><td>4<td>%",
            &["|2024|2023", "Sales|$**1,200**|€(30)", "Cost|300|4%"],
        ),
        ("<tr><td><td colspan=2>2024<tr><td>Sales<td>￥<td>300", &["|2024", "Sales|￥300"]),
        ("<tr><th>Sign<th>Code<tr><td>$<td>36<tr><td>%<td>37", &["Sign|Code", "$|36", "%|37"]),
    ]);
}
