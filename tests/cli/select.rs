//! `pleach select`

use crate::{Folder, assert_has, pleach};

#[track_caller]
fn check(input: &str, arguments: &str, expected: &str) {
    assert_eq!(pleach(&format!("select {arguments}")).stdin(input).succeeds(), expected);
}

#[test]
fn each_match_is_printed_as_html() {
    check("<p class=a>1 &lt; 2<p><b>x", "p", "<p class=\"a\">1 &lt; 2</p>\n<p><b>x</b></p>\n");
    check("<ul><li>a<li>b</ul>", "ul -p", "<ul>\n  <li>a</li>\n  <li>b</li>\n</ul>\n");
}

#[test]
fn text_is_one_line_for_each_match() {
    check("<p>a<p><p>c", "p -t", "a\n\nc\n");
    check("<dl><dt>Size<dd>1<dt>Price<dd>2</dl>", "dt:contains(Price)+dd -t", "2\n");
    check("<div> a\r\n<p>b<br>c<pre>d\n\te</pre><script>x</script></div>", "div -t", "a b c d e\n");
    check(
        "<title>Tea</title><script>\n{\"a\":\n1}</script>",
        "title,script -t",
        "Tea\n{\"a\": 1}\n",
    );
}

#[test]
fn an_attribute_is_one_line_for_each_match_that_has_it() {
    check("<tr id=r><td>1", "tr --fragment -a id", "r\n");
    check("<a title='x\ny'></a><a></a><a title></a>", "a -a TITLE", "x y\n\n");
}

#[test]
fn attributes_and_text_make_columns() {
    let page = "<a href=x title='1\t2'>One</a><a>Two</a>";
    check(page, "a -t -a href -a title", "x\t1 2\tOne\n\t\tTwo\n");
    check(
        page,
        "a -t -a title -f json",
        "{\"file\":\"<stdin>\",\"attributes\":{\"title\":\"1\\t2\"},\"text\":\"One\"}\n\
         {\"file\":\"<stdin>\",\"attributes\":{\"title\":null},\"text\":\"Two\"}\n",
    );
}

#[test]
fn counts_name_their_document_when_there_are_many() {
    check("<p><p>", "p -c", "2\n");
    let folder = Folder::new().with("a.html", "<p>").with("b.html", "");
    assert_eq!(folder.pleach("select p -c a.html b.html").succeeds(), "a.html:1\nb.html:0\n");
    let json = folder.pleach("select p -c -f json a.html").succeeds();
    assert_eq!(json, "{\"file\":\"a.html\",\"count\":1}\n");
}

#[test]
fn finding_nothing_is_status_1() {
    for (arguments, output) in [("i", ""), ("i -c", "0\n"), ("p -a id", ""), ("p -r body", "")] {
        let outcome = pleach(&format!("select {arguments}")).stdin("<p>x").run();
        assert_eq!((outcome.status, &*outcome.stdout, &*outcome.stderr), (1, output, ""));
    }
}

#[test]
fn removal_comes_after_matching() {
    check("<p>a<b>b</b><i>c<i>d</i></i>e", "p -r b -r i,b", "<p>ae</p>\n");
    check("<nav><a>1</a></nav><a>2</a>", "a -r nav -t", "2\n");
    check("<p><b>a</b>b<p>c", "p:has(b) -r b -t", "b\n");
}

#[test]
fn urls_are_made_absolute_after_matching() {
    let page = "<a href=../a>a</a><img src=//cdn.test/i>";
    let base = "-b https://tea.test/x/y/";
    check(page, &format!("[href^='..'] -a href {base}"), "https://tea.test/x/a\n");
    check(page, &format!("img {base}"), "<img src=\"https://cdn.test/i\">\n");
    check("<base href=/z/><a href=a>", &format!("a -a href {base}"), "https://tea.test/z/a\n");
    check("<base href=http://z.test/><a href=a>", "a -a href -B", "http://z.test/a\n");
    check("<base href=http://z.test/><a href=a>", "a -a href", "a\n");
}

#[test]
fn tables_are_csv_with_a_blank_line_between() {
    let table = "<table><tr><td colspan=2>a,b<tr><td>=1+1<td>-2</table>";
    let csv = "\"a,b\",\"a,b\"\n'=1+1,-2\n";
    check(&table.repeat(2), "table -f csv", &[csv; 2].join("\n"));
    let folder = Folder::new().with("a.html", "").with("b.html", table).with("c.html", table);
    assert_eq!(folder.pleach("select table -f csv .").succeeds(), [csv; 2].join("\n"));
    assert_has(&pleach("select p -f csv").stdin("<p>").fails(), "needs a table");
}

#[test]
fn every_format_writes_a_match() {
    let page = "<h2>A</h2><p>b<br>c";
    check(page, "h2,p -f text", "A\nb\nc\n");
    check("<h2>A</h2><p>b<p><p>c", "h2,p -f markdown", "## A\n\nb\n\nc\n");
    check(page, "h2 -f test", "| <h2>\n|   \"A\"\n");
    for (format, part) in [("xml", "<br"), ("tree", "br"), ("json", "\"name\":\"br\"")] {
        assert_has(&pleach("select p -f").arg(format).stdin(page).succeeds(), part);
    }
}

#[test]
fn xml_is_selected_and_written_as_xml() {
    let folder = Folder::new().with("a.XML", "<r><Item>1<link/></Item><item>2</item></r>");
    assert_eq!(folder.pleach("select Item a.XML").succeeds(), "<Item>1<link/></Item>\n");
}

#[test]
fn a_mistake_is_reported_once_and_before_any_file_is_read() {
    for (arguments, cause) in [
        ("p>>a", "selector `p>>a`, column 3: "),
        ("p -r a:hover", "selector `a:hover`, column 2: "),
        ("p -b /x", "--base: `/x` is not an absolute URL"),
        ("p -t -f csv", "no --format but json"),
        ("p -t -c", "--count"),
    ] {
        assert_has(&pleach(&format!("select {arguments} none.html none.html")).fails(), cause);
    }
}
