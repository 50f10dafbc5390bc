//! Mails, saved pages, browsers' logs, JSON Lines and books.

use std::fs;
use std::io::{Cursor, Write};

use serde_json::{Value, json};

use crate::records::gzip;
use crate::{Folder, assert_has, pleach};

const NAMES: [&str; 4] = ["saved.mhtml", "session.har", "pages.jsonl", "book.epub"];

fn fixture(name: &str) -> Vec<u8> {
    fs::read(format!("{}/fixtures/containers/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn expected(name: &str) -> &'static str {
    match name {
        "saved.mhtml" => "Café Assam\n茶\n",
        "session.har" => "Café\nЧай\n",
        _ => "Café\n茶\n",
    }
}

/// The text of each `p`, the errors, and the status.
fn read(name: &str, bytes: impl AsRef<[u8]>, flags: &str) -> (String, String, i32) {
    let folder = Folder::new().with(name, bytes);
    let outcome = folder.pleach(&format!("select p -t {flags} {name}")).run();
    (outcome.stdout, outcome.stderr, outcome.status)
}

#[test]
fn each_is_known_by_its_ending_and_by_its_start() {
    for name in NAMES {
        let (bytes, whole) = (fixture(name), (expected(name).to_owned(), String::new(), 0));
        assert_eq!(read(&name.to_uppercase(), &bytes, ""), whole);
        assert_eq!(read(&format!("{name}.gz"), gzip(&bytes), ""), whole);
        assert_eq!(read(name, &bytes, "--stream"), whole);
        assert_eq!(pleach("select p -t").stdin(&bytes).succeeds(), whole.0);
        let folder = Folder::new().with(name, &bytes);
        assert_eq!(folder.pleach("select p -t .").succeeds(), whole.0);
        assert_eq!(folder.pleach("article .").succeeds().lines().count(), 2);
        assert_eq!(folder.pleach("edit p --remove -i .").run().status, 2);
        assert_eq!(fs::read(folder.0.path().join(name)).unwrap(), bytes);
    }
}

#[test]
fn they_may_be_saved_as_windows_saves_text() {
    for name in &NAMES[..3] {
        let text = String::from_utf8(fixture(name)).unwrap();
        for variant in
            [format!("\u{FEFF}{text}"), text.replace('\n', "\r\n"), format!("\n{text}\n\n")]
        {
            assert_eq!(read(name, variant, "").0, expected(name), "{name}");
        }
    }
}

#[test]
fn a_mail_may_end_its_lines_as_an_old_mac_does() {
    let text = String::from_utf8(fixture("saved.mhtml")).unwrap().replace('\n', "\r");
    assert_eq!(read("a.eml", text, "").0, expected("saved.mhtml"));
}

#[test]
fn a_page_says_where_it_came_from() {
    let last_line = |name: &str| {
        let folder = Folder::new().with(name, fixture(name));
        let lines = folder.pleach("select p --field t=::text -f json");
        let lines = lines.arg(name).succeeds();
        let mut line: Value = serde_json::from_str(lines.lines().last().unwrap()).unwrap();
        line.as_object_mut().unwrap().retain(|key, _| key != "fields" && key != "file");
        line
    };
    assert_eq!(
        last_line("saved.mhtml"),
        json!({"part": "part 3", "url": "https://tea.test/frame"})
    );
    let entry = json!({
        "part": "entry 4", "url": "https://tea.test/gone", "status": 404, "fetched": "2026-01-02T03:04:05Z"
    });
    assert_eq!(last_line("session.har"), entry);
    assert_eq!(last_line("pages.jsonl"), json!({"part": "line 3"}));
    assert_eq!(last_line("book.epub"), json!({"part": "book/text/a cup.xhtml"}));
    let links = pleach("select a --attribute href --detect-base").stdin(fixture("saved.mhtml"));
    assert_eq!(links.succeeds(), "https://tea.test/assam\n");
    assert_eq!(read("a.har", fixture("session.har"), "--status 200").0, "Café\n");
}

#[test]
fn a_part_that_cannot_be_read_costs_no_other() {
    let changed = |name, from, to| String::from_utf8(fixture(name)).unwrap().replacen(from, to, 1);
    for (name, text, kept, cause) in [
        ("a.mht", changed("saved.mhtml", "PHA+", "P*A+"), "Café Assam\n", "part 3: its base64"),
        (
            "a.mht",
            changed("saved.mhtml", "\n--cut--", ""),
            "Café Assam\n",
            "part 3: the message ends",
        ),
        (
            "a.har",
            changed("session.har", "\"text\": \"<meta", "\"x\": \""),
            "Чай\n",
            "entry 2: the log",
        ),
        (
            "a.har",
            changed("session.har", "\"status\": 404", "\"status\": []"),
            "Café\n",
            "entry 4: ",
        ),
        ("a.jsonl", changed("pages.jsonl", "Café\"}", "Caf"), "茶\n", "line 1: it is not"),
        ("a.jsonl", changed("pages.jsonl", "null", "7"), "Café\n茶\n", "line 2: `html` is not a"),
    ] {
        let (printed, errors, status) = read(name, text, "");
        assert_eq!((&*printed, status, errors.lines().count()), (kept, 2, 1), "{errors}");
        assert_has(&errors, cause);
    }
}

#[test]
fn a_mail_gives_its_html_wherever_that_is() {
    let html =
        "Content-Type: text/html\nContent-Transfer-Encoding: Quoted-Printable\n\n<p id=a>=41\n";
    let forwarded = format!("Content-Type: message/rfc822\n\n{html}");
    let parts = |inner: &str| {
        format!(
            "Content-Type: multipart/mixed; boundary=b\n\n--b\n\n<p>plain\n--b\n{inner}\n--b--\n"
        )
    };
    let encoded = "Content-Type: message/rfc822\nContent-Transfer-Encoding: base64\n\n\
        Q29udGVudC1UeXBlOiB0ZXh0L2h0bWwKCjxwIGlkPWE+QQ==";
    let deep = "Content-Type: message/rfc822\n\n".repeat(20_000) + html;
    for mail in [html.to_owned(), parts(html), parts(&forwarded), parts(encoded), deep] {
        let found = pleach("select p#a -t").stdin(format!("From a\nSubject: Tea\n{mail}"));
        assert_eq!(found.succeeds(), "A\n");
    }
    assert_has(&read("a.eml", "Subject: Tea\n\n<p>plain", "").1, "no part of this message is HTML");
    assert_eq!(
        pleach("select p -t").stdin("Note: this\n<p>Content-Type: a").succeeds(),
        "Content-Type: a\n"
    );
}

#[test]
fn json_lines_may_have_other_keys() {
    let lines =
        "{\"body\": \"<p><a href=b>Tea</a>\", \"link\": \"https://tea.test/a\"}\n".repeat(30);
    let (_, errors, status) = read("a.ndjson", &lines, "");
    assert_has(&errors, "line 1: it has no key `html`, only `body`, `link`; name the page's key");
    assert_eq!((errors.lines().count(), status), (21, 2));
    let folder = Folder::new().with("a.ndjson", lines);
    let links =
        folder.pleach("select a --attribute href -B --html-key body --url-key link a.ndjson");
    assert_eq!(links.succeeds(), "https://tea.test/b\n".repeat(30));
}

/// The fixture's book, with this file in the place of its own or beside them.
fn book_with(name: &str, content: &[u8]) -> Vec<u8> {
    let mut old = zip::ZipArchive::new(Cursor::new(fixture("book.epub"))).unwrap();
    let mut new = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let replaced = old.index_for_name(name);
    for place in (0..old.len()).filter(|&place| Some(place) != replaced) {
        new.raw_copy_file(old.by_index(place).unwrap()).unwrap();
    }
    new.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
    new.write_all(content).unwrap();
    new.finish().unwrap().into_inner()
}

#[test]
fn limits_hold_after_decompression() {
    let large = "<p>".repeat(10_000);
    let line = format!("{{\"html\": \"{large}\"}}\n{{\"html\": \"<p>茶\"}}");
    for (name, bytes) in
        [("a.epub", book_with("b.xhtml", large.as_bytes())), ("a.jsonl.gz", gzip(line))]
    {
        let (printed, errors, status) = read(name, bytes, "--max-size 9000");
        assert_eq!((&*printed, status), ("茶\n", 2));
        assert_has(&errors, "past the limit of 9000 bytes (set by --max-size)");
    }
}

#[test]
fn a_locked_chapter_and_another_zip_file_are_refused() {
    let lock = b"<encryption><CipherReference URI='b.xhtml'/></encryption>";
    let (printed, errors, _) = read("a.epub", book_with("META-INF/encryption.xml", lock), "");
    assert_eq!(printed, "茶\n");
    assert_has(&errors, "b.xhtml: it is encrypted");
    assert_has(&read("a.epub", "<p>Tea", "").1, "this is not an EPUB");
    assert_has(&read("a.docx", book_with("mimetype", b"other"), "").1, "this is a zip file");
}
