//! Edits follow the layout of the file.

use pleach::Syntax;
use pleach::edit::Edit;

use crate::actions::{assert_edits, html, on};
use crate::parser;

/// Tries a pair with each kind of line end.
#[track_caller]
fn lines(edit: Edit, old: &str, new: &str) {
    for end in ["\n", "\r\n", "\r"] {
        html(edit.clone(), &[(&old.replace('\n', end), &new.replace('\n', end))]);
    }
}

#[test]
fn an_element_that_has_its_lines_to_itself_takes_them_along() {
    let remove = || on(".x").remove();
    lines(
        remove(),
        "<ul>\n\t<li class=x>\n1\n</li> \n\n\t<li>2</li>\n</ul>",
        "<ul>\n\n\t<li>2</li>\n</ul>",
    );
    lines(
        remove(),
        "<ul>\n  <li>1\n  <li class=x>2\n  <li class=x>3\n </ul>",
        "<ul>\n  <li>1\n </ul>",
    );
    lines(remove(), "<hr class=x>\na\n<hr class=x>", "a\n");
    lines(remove(), "a\n  <hr class=x> b\nc", "a\n   b\nc");
    lines(remove().raw(true), "a\n  <hr class=x>\nb", "a\n  \nb");
    lines(on("div").unwrap(), "a\n  <div>\n    b\n  </div>\nc", "a\n    b\nc");
    lines(on("div").unwrap().prepend("1"), "a\n<div>\nb\n</div>\nc", "a\n1\nb\n\nc");
}

#[test]
fn what_is_inserted_among_such_elements_gets_its_own_line() {
    let list = "<ul>\n  <li>a</li>\n</ul>\n";
    lines(
        on("li").before("<li>1</li>").after("<li>2</li>"),
        list,
        "<ul>\n  <li>1</li>\n  <li>a</li>\n  <li>2</li>\n</ul>\n",
    );
    lines(
        on("ul").prepend("<li>1").append("<li>2"),
        list,
        "<ul>\n  <li>1\n  <li>a</li>\n  <li>2\n</ul>\n",
    );
    lines(on("li").after("<li>2"), "<ul>\n  <li>a\n</ul>", "<ul>\n  <li>a\n  <li>2\n</ul>");
    lines(on("li").replace("<li>\n  1\n</li>"), list, "<ul>\n  <li>\n    1\n  </li>\n</ul>\n");
    lines(
        on("ul").append("<li>1</li>"),
        "<p></p>\n<div>\n\t<ul>\n\t</ul>\n</div>",
        "<p></p>\n<div>\n\t<ul>\n\t\t<li>1</li>\n\t</ul>\n</div>",
    );
    lines(on("hr").after("<br>"), "a\n <hr>", "a\n <hr>\n <br>");
    lines(
        on("table").append("<tr></tr>"),
        "<table>\n <tr></tr>\n</table>",
        "<table>\n <tr></tr>\n <tr></tr>\n</table>",
    );
    let wrap = || on("p").before("<div>").after("</div>");
    lines(wrap(), "a\n <p>b</p>\n", "a\n <div><p>b</p></div>\n");
    lines(wrap(), "a\n <p>\n b\n </p>\n", "a\n <div>\n <p>\n b\n </p>\n </div>\n");
}

#[test]
fn nothing_is_laid_out_where_blanks_matter_or_the_author_has_done_it() {
    for open in [
        "pre",
        "div style='white-space: pre-wrap'",
        "div style='top:0; /* keep */ white-space:pre'",
    ] {
        let within = |inside: &str| format!("<{open}>a<span>\n {inside}\n</span></{}>", &open[..3]);
        lines(on("b").remove(), &within("<b></b>"), &within(""));
        lines(on("b").after("1"), &within("<b></b>"), &within("<b></b>1"));
    }
    lines(on("p").append("!"), "<p>\n  Tea\n</p>", "<p>\n  Tea\n!</p>");
    lines(on("hr").after("\n<br>"), "a\n <hr>\n", "a\n <hr>\n<br>\n");
    lines(on("hr").after("<br>").raw(true), "a\n <hr>\n", "a\n <hr><br>\n");
    lines(on("hr").after("<pre>1\n2</pre>"), "a\n <hr>\n", "a\n <hr>\n <pre>1\n2</pre>\n");
    assert_edits(
        &parser(Syntax::Xml),
        &on("b").remove(),
        &[
            ("<a>\n <b/>\n</a>", "<a>\n</a>"),
            ("<a>text\n <b/>\n</a>", "<a>text\n \n</a>"),
            ("<a xml:space='preserve'>\n <b/>\n</a>", "<a xml:space='preserve'>\n \n</a>"),
        ],
    );
}
