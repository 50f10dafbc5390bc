use pleach::Format;

use crate::assert_written;

#[test]
fn blocks_are_set_apart_as_on_a_page() {
    assert_written(
        Format::Text,
        &[
            ("<script>x</script> ", ""),
            ("<h1>a</h1><p>b  <b>c</b><br>d</p>e<div>f</div>", "a\n\nb c\nd\n\ne\nf\n"),
            ("a<ul><li>b<ul><li>c</ul><li>d</ul>e", "a\n\nb\nc\nd\n\ne\n"),
            ("a<pre>  b\n\n\tc\n</pre>d", "a\n\n  b\n\n\tc\n\nd\n"),
        ],
    );
}

#[test]
fn cells_stand_between_tabs() {
    assert_written(
        Format::Text,
        &[
            ("a<table><tr><td>b<td>c<tr><td>d<td>e</table>f", "a\n\nb\tc\nd\te\n\nf\n"),
            ("<table><tr><td><td>a<td><td>b<td><tr><td>c", "\ta\t\tb\nc\n"),
            ("<table><tr><td><p>a<td><p>b<tr><td><p>c", "a\tb\nc\n"),
        ],
    );
}

#[test]
fn a_list_that_is_htext_can_be_written_alone() {
    use pleach::{Dtd, Kind, Parser, Row};

    let dtd = Dtd::html().extend(Row::new("x-list").kind(Kind::List)).unwrap();
    let doc = Parser::new(&dtd).fragment(true).parse("<x-list>a</x-list>").unwrap();
    assert_eq!(doc.root_element().unwrap().render(Format::Text).unwrap(), "a\n");
}
