//! A document cannot make the parser read what it was not given, or do unbounded work.

use std::fs;
use std::path::Path;

use pleach::{Document, ErrorKind, FileResolver, Limit, Parser};

use crate::{codes, parser, with_files};

fn including(parser: &Parser, system_id: &str) -> Document {
    parser.parse(&format!("<!DOCTYPE a [<!ENTITY e SYSTEM '{system_id}'>]><a>&e;</a>")).unwrap()
}

#[track_caller]
fn assert_unread(document: &Document, cause: &str) {
    assert_eq!(document.root().text(), "");
    assert_eq!(codes(document.diagnostics()), ["unread-entity"]);
    let message = document.diagnostics()[0].message();
    assert!(message.contains(cause), "{message}");
}

/// A folder with `open/tea.txt` and `private.txt`.
fn folder() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("open")).unwrap();
    fs::write(folder.path().join("open/tea.txt"), "tea").unwrap();
    fs::write(folder.path().join("private.txt"), "private").unwrap();
    folder
}

fn allowing(folder: &Path) -> Parser {
    let files = FileResolver::new().allow_dir(folder).unwrap();
    parser().resolver(files).location(folder.join("a.xml"))
}

#[test]
fn no_file_is_opened_without_a_resolver() {
    let folder = folder();
    let path = folder.path().join("private.txt");
    assert_unread(&including(&parser().location(&path), path.to_str().unwrap()), "no resolver");
}

#[test]
fn only_files_under_an_allowed_directory_are_read() {
    let folder = folder();
    let parser = allowing(&folder.path().join("open"));
    assert_eq!(including(&parser, "tea.txt").root().text(), "tea");
    assert_eq!(including(&parser, "../open/tea.txt").root().text(), "tea");
    assert_eq!(including(&parser, "t%65a.txt").root().text(), "tea");
    let path = folder.path().join("private.txt").display().to_string();
    for id in ["../private.txt", "%2E%2E/private.txt", &path, &format!("file://{path}")] {
        assert_unread(&including(&parser, id), "is in no allowed directory");
    }
}

#[test]
#[cfg(unix)]
fn a_link_does_not_lead_out_of_an_allowed_directory() {
    let folder = folder();
    std::os::unix::fs::symlink("../private.txt", folder.path().join("open/link.txt")).unwrap();
    let document = including(&allowing(&folder.path().join("open")), "link.txt");
    assert_unread(&document, "link.txt");
}

#[test]
fn a_url_is_never_fetched() {
    let server = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    server.set_nonblocking(true).unwrap();
    let url = format!("http://{}/tea.txt", server.local_addr().unwrap());
    assert_unread(&including(&allowing(folder().path()), &url), "never fetched");
    assert_eq!(server.accept().unwrap_err().kind(), std::io::ErrorKind::WouldBlock);
}

#[test]
fn an_unread_dtd_is_skipped_and_its_entities_are_reported() {
    let document = parser().parse("<!DOCTYPE a SYSTEM 'a.dtd'>\n<a>1&own;2</a>").unwrap();
    assert_eq!(document.root().text(), "1&own;2");
    assert_eq!(codes(document.diagnostics()), ["unread-dtd", "unread-entity"]);
    let reference = &document.diagnostics()[1];
    assert_eq!(document.source(reference.span()), Some("&own;"));
    assert!(reference.message().ends_with("in what was read of the DTD"));
}

/// Declares `e0` as `leaf`, and each entity up to `e{depth}` as `width` of the one before.
pub fn ladder(leaf: &str, width: usize, depth: usize) -> String {
    let rung = |n| format!("<!ENTITY e{n} '{}'>", format!("&e{};", n - 1).repeat(width));
    format!("<!ENTITY e0 '{leaf}'>{}", (1..=depth).map(rung).collect::<String>())
}

#[track_caller]
fn assert_refused(parser: &Parser, subset: &str, body: &str, limit: Limit) {
    let error = parser.parse(&format!("<!DOCTYPE a [{subset}]>{body}")).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit(limit), "{error}");
    assert!(error.position().is_some());
}

#[test]
fn bombs_are_refused() {
    let parser = with_files(&[("e.xml", &"x".repeat(1000))]).limit(Limit::Expansion, 100_000);
    let default = ladder("x", 10, 12) + "<!ATTLIST a b CDATA '&e12;'>";
    let wide_default = format!("<!ATTLIST b c CDATA '{}'>", "x".repeat(1000));
    let many = |each: &str| format!("<a>{}</a>", each.repeat(1000));
    let cases = [
        (ladder("x", 10, 12), "<a>&e12;</a>".to_owned()),
        (ladder("", 10, 12), "<a>&e12;</a>".to_owned()),
        (ladder("<a/>", 10, 12), "<a>&e12;</a>".to_owned()),
        (ladder("x", 10, 12), "<a b='&e12;'/>".to_owned()),
        (default, "<a/>".to_owned()),
        (wide_default, many("<b/>")),
        ("<!ENTITY e SYSTEM 'e.xml'>".to_owned(), many("&e;")),
    ];
    for (subset, body) in cases {
        assert_refused(&parser, &subset, &body, Limit::Expansion);
    }
}

#[test]
fn the_default_limits_refuse_bombs_but_not_heavy_use() {
    let leaf = "x".repeat(1000);
    assert_refused(&parser(), &ladder(&leaf, 10, 9), "<a>&e9;</a>", Limit::Expansion);
    assert_refused(&parser(), &ladder("x", 1, 64), "<a>&e64;</a>", Limit::EntityDepth);
    let deepest = format!("<!DOCTYPE a [{}]><a>&e63;</a>", ladder("x", 1, 63));
    assert_eq!(parser().parse(&deepest).unwrap().root().text(), "x");
    let each = format!("&e0;{}", " ".repeat(100));
    let large = format!("<!DOCTYPE a [{}]><a>{}</a>", ladder(&leaf, 0, 0), each.repeat(20_000));
    assert_eq!(parser().parse(&large).unwrap().root().text().len(), 22_000_000);
}
