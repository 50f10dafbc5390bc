use pleach::{Document, Dtd, ErrorKind, Kind, Limit, Node, Parser, Row, Table};

use crate::fragment;

/// The first table's rows between `/`, with `.` for a place that no cell covers.
fn picture(document: &Document) -> String {
    let grid = document.all::<Table>().next().unwrap().grid().unwrap();
    let text = |cell: Option<Node<'_>>| cell.map_or(".".into(), Node::text);
    grid.rows().map(|row| row.map(text).collect()).collect::<Vec<String>>().join("/")
}

#[test]
fn a_cell_stands_in_each_place_that_it_covers() {
    let cases = [
        ("", ""),
        ("<tr><th>a<td>b<tr><td>c<tr>", "ab/c./.."),
        ("<tr><td>a<tr><td>b<td>c", "a./bc"),
        ("<tr><td rowspan=2 colspan=2>a<td>b<tr><td>c<tr><td>d", "aab/aac/d.."),
        ("<tr><td>a<td>b<td rowspan=2>c<tr><td>d", "abc/d.c"),
        ("<tr><td>a<td rowspan=2>b<tr><td colspan=3>c", "ab./cbc"),
        ("<tr><td rowspan=9>a<td>b", "ab"),
        ("<tr><td rowspan=0>a<tr><td>b<tr><td>c<tbody><tr><td>d", "a./ab/ac/d."),
        ("<thead><tr><td rowspan=2>a<tbody><tr><td>b", "a/b"),
        ("<tr><td colspan=0>a<td colspan=-2>b<td colspan=x>c<td colspan=' 2px'>d", "abcdd"),
        ("<tr><td>a<table><tr><td>b<td>c</table><td>d", "abcd"),
        ("<template><tr><td>x</template><tr><td>a</td><template><td>y</template>", "a"),
    ];
    for (rows, expected) in cases {
        assert_eq!(picture(&fragment(&format!("<table>{rows}"))), expected, "{rows}");
    }
}

#[test]
fn rows_and_captions_belong_to_the_nearest_table() {
    let doc = fragment("<table><tr><td><table><caption>c</caption><tr><td>a<tr><td>b");
    let describe = |table: Table<'_>| (table.caption().map(Node::text), table.rows().count());
    assert_eq!(doc.all().map(describe).collect::<Vec<_>>(), [(None, 1), (Some("c".into()), 2)]);
}

#[test]
fn a_span_reaches_through_a_wrapper_of_rows() {
    let dtd = Dtd::html().extend(Row::new("x-if").content("transparent")).unwrap();
    let html = "<table><tr><td rowspan=2>a</tr><x-if><tr><x-if><td>b</td></x-if></tr></x-if>";
    assert_eq!(picture(&Parser::new(&dtd).parse(html).unwrap()), "a./ab");
}

#[test]
fn any_vocabulary_can_have_tables() {
    let kinds = [("t", Kind::Table), ("r", Kind::Row), ("c", Kind::Cell)];
    let dtd = Dtd::xml().extend(kinds.map(|(name, kind)| Row::new(name).kind(kind))).unwrap();
    let xml = "<t><r><c colspan='2'>a</c></r><r><c>b</c><c>c</c></r></t>";
    assert_eq!(picture(&Parser::new(&dtd).parse(xml).unwrap()), "aa/bc");
}

#[test]
fn a_grid_past_the_limit_is_refused() {
    let size = |parser: Parser, html: &str| {
        let doc = parser.parse(html).unwrap();
        let grid = doc.all::<Table>().next().unwrap().grid();
        grid.map(|grid| (grid.height(), grid.width())).map_err(|error| error.kind())
    };
    let (parser, refusal) = (Parser::new(&Dtd::html()), Err(ErrorKind::Limit(Limit::Cells)));
    let html = "<table><tr><td colspan=3><tr>";
    assert_eq!(size(parser.clone().limit(Limit::Cells, 6), html), Ok((2, 3)));
    assert_eq!(size(parser.clone().limit(Limit::Cells, 5), html), refusal);
    assert_eq!(size(parser.clone(), "<table><td colspan=99999999999999999999>"), Ok((1, 1000)));
    let wide = "<td colspan=1000 rowspan=0>".repeat(1000);
    assert_eq!(size(parser, &format!("<table>{}{wide}", "<tr>".repeat(1000))), refusal);
}
