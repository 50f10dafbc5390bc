use pleach::__private::methods::*;
use pleach::{Dtd, ErrorKind, Format, Limit, Parser};

use crate::{assert_written, fragment};

#[test]
fn each_table_is_written_as_its_grid() {
    assert_written(
        Format::Csv,
        &[
            ("<table><tr><th colspan=2>a<td rowspan=2>b<tr><td>c", "a,a,b\nc,,b\n"),
            (
                "<table><td>a,b<td>\"c\"<td> d<br>e<script>x</script>",
                "\"a,b\",\"\"\"c\"\"\",\"d\ne\"\n",
            ),
            ("<table><tr><td>a<tr><td>", "a\n\"\"\n"),
            ("<table><td>a<table><td>b<td>c</table></table><table><td>d", "\"a\nb c\"\n\nd\n"),
            ("<table></table><table><td>a</table><table><tr></table>", "a\n"),
        ],
    );
}

#[test]
fn a_formula_gets_an_apostrophe_and_a_number_does_not() {
    let written =
        |cell| fragment(&format!("<table><td>{cell}")).root().render(Format::Csv).unwrap();
    for formula in ["=1+1", "+A1", "-2+3", "@SUM(A1)", "-e1", "＝1"] {
        assert_eq!(written(formula), format!("'{formula}\n"));
    }
    assert_eq!(written("<pre>\t&#13;&nbsp;=1"), "'=1\n");
    for plain in ["-2", "+3.5", "-1e-3", "-4%", "-", "a=1"] {
        assert_eq!(written(plain), format!("{plain}\n"));
    }
}

#[test]
fn an_amount_needs_no_apostrophe() {
    let writer = pleach::Writer::new(Format::Csv);
    for amount in ["-$4.50", "-€1.200,50", "-1\u{A0}200,50 €", "+£3", "-1'200.50 CHF", "-4 %"]
    {
        assert_eq!(writer.csv_field(amount), amount);
    }
    for formula in ["-$A$1", "-A$4", "-$4+cmd|x", "-$", "-1 SUM(A1)", " =1"] {
        assert_eq!(writer.csv_field(formula), format!("'{formula}"));
    }
    let table = fragment("<table><td>=A1");
    assert_eq!(writer.formula_guard(false).render(table.root()).unwrap(), "=A1\n");
}

#[test]
fn no_table_or_too_large_a_one_is_an_error() {
    let error = fragment("<p>a").root_element().unwrap().render(Format::Csv).unwrap_err();
    assert_eq!(error.message(), "CSV needs a table, and `p` has none");

    let doc = Parser::new(&Dtd::html()).limit(Limit::Cells, 2).parse("<table><td colspan=3>a");
    let error = doc.unwrap().root().render(Format::Csv).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit(Limit::Cells));
}

#[test]
fn the_tables_of_one_write_share_the_limit_on_spans() {
    let parser = Parser::new(&Dtd::html()).limit(Limit::Cells, 100);
    for format in [Format::Csv, Format::Markdown] {
        let write = |table: &str| parser.parse(&table.repeat(60)).unwrap().root().render(format);
        assert!(write("<table><tr><th>a<th>b<tr><td>c<td>d</table>").is_ok());
        let error = write("<table><tr><th>a<th colspan=9>b<tr><td>c<td>d</table>").unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Limit(Limit::Cells));
    }
}

#[test]
fn each_write_holds_whole_characters() {
    struct Whole(usize);
    impl std::io::Write for Whole {
        fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
            self.0 += str::from_utf8(bytes).unwrap().lines().count();
            Ok(bytes.len())
        }

        fn flush(&mut self) -> std::io::Result<()> {
            Ok(())
        }
    }
    let (table, mut out) =
        (fragment(&format!("<table>{}", "<tr><td>煎茶茶茶".repeat(30_000))), Whole(0));
    pleach::Writer::new(Format::Csv).write(table.root(), &mut out).unwrap();
    assert_eq!(out.0, 30_000);
}

#[test]
fn no_separator_that_a_spreadsheet_splits_at_starts_a_formula() {
    let writer = pleach::Writer::new(Format::Csv);
    for (cell, safe) in [
        ("x;=1+1", "x;'=1+1"),
        ("=1;@A1; \"+B2", "'=1;'@A1; \"'+B2"),
        ("\t=1\n-A1\r=2", "\t'=1\n'-A1\r'=2"),
        ("-1;A1", "'-1;A1"),
        ("3; -4.50;a=b;-", "3; -4.50;a=b;-"),
    ] {
        assert_eq!(writer.csv_field(cell), safe);
    }
    assert_written(Format::Csv, &[("<table><td>a<td>x;=1+1<br>=2", "a,\"x;'=1+1\n'=2\"\n")]);
}

#[test]
fn breaks_and_blocks_are_lines_in_a_cell() {
    let html = "<table><td>1<br>200<br>30<td><p>a <b>b</b><ul><li>c</ul><td><pre>d\n  e</pre>";
    assert_written(Format::Csv, &[(html, "\"1\n200\n30\",\"a b\nc\",\"d\n  e\"\n")]);
}

#[test]
fn the_bytes_that_spans_repeat_are_limited() {
    let long = "x".repeat(30_000);
    let table = fragment(&format!("<table><td colspan=1000 rowspan=0>{long}{}", "<tr>".repeat(9)));
    let mut out = Vec::new();
    let error = pleach::Writer::new(Format::Csv).write(table.root(), &mut out).unwrap_err();
    assert_eq!((error.kind(), out.len()), (ErrorKind::Limit(Limit::Expansion), 0));

    // Text that is written once is free, and all tables count together.
    let parser = Parser::new(&Dtd::html()).limit(Limit::Expansion, 10);
    let write = |html: &str| parser.parse(html).unwrap().root().render(Format::Csv);
    assert!(write(&format!("<table><td>{long}<td colspan=3>12345")).is_ok());
    assert!(write(&"<table><td colspan=3>12345</table>".repeat(2)).is_err());
}
