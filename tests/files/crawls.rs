//! WARC files as crawlers really write them.

use pleach::warc::Reader;
use serde_json::Value;

use crate::compressed::Halting;
use crate::records::{gzip, page, record, response};
use crate::{assert_has, pleach, zstd};

fn dated(path: &str, status: &str) -> Vec<u8> {
    let fields = format!(
        "WARC-Type: response\r\nWARC-Target-URI: {path}\r\nWARC-Date: 2024-05-01T10:00:00Z\r\n"
    );
    record(&fields, format!("HTTP/1.1 {status}\r\n\r\n<a href=b>{status}</a>").as_bytes())
}

#[test]
fn an_interrupted_read_is_tried_again() {
    let file = [page("a", "one"), page("b", "two")];
    for file in [file.concat(), file.iter().flat_map(gzip).collect()] {
        let reader = Reader::new(Halting(&file, false)).unwrap();
        let bodies: Vec<_> = reader.map(|each| each.unwrap().body().unwrap().to_vec()).collect();
        assert_eq!(bodies, [b"one", b"two"]);
    }
}

#[test]
fn bodies_are_read_whether_or_not_the_crawler_decoded_them() {
    let coded = |coding, body: &[u8]| {
        let headers = format!("Content-Type: text/html\r\nContent-Encoding: {coding}\r\n");
        pleach("select p -t").stdin(response("", &headers, body)).succeeds()
    };
    for coding in ["br", "deflate", "zstd", "gzip"] {
        for body in [
            "<p>tea",
            "\u{FEFF}<p>tea",
            "\r\n <!DOCTYPE html><p>tea",
            "Warning: x<p>tea",
            ";<p>tea",
        ] {
            assert_eq!(coded(coding, body.as_bytes()), "tea\n", "{coding} {body:?}");
        }
    }
    assert_eq!(coded("zstd", &zstd("<p>tea")), "tea\n");
    assert_eq!(coded("gzip", &[gzip("<p>te"), gzip("a")].concat()), "tea\n");
}

#[test]
fn a_resource_record_is_a_page() {
    let resource = |kind, body: &str| {
        let fields = format!(
            "WARC-Type: resource\r\nWARC-Target-URI: file:///a\r\nContent-Type: {kind}\r\n"
        );
        record(&fields, body.as_bytes())
    };
    let file = [resource("text/plain", "<p>log"), resource("text/html", "<p>tea")].concat();
    assert_eq!(pleach("select p -t").stdin(&file).succeeds(), "tea\n");
    assert_eq!(Reader::new(&file[..]).unwrap().count(), 2);
}

#[test]
fn a_length_that_is_too_long_loses_only_its_record() {
    for length in [60, 200, 1_000_000] {
        let long = format!(
            "WARC/1.1\r\nWARC-Type: response\r\nWARC-Target-URI: http://tea.test/\r\n\
             Content-Length: {length}\r\n\r\nHTTP/1.1 200 OK\r\n\r\n<p>lost\r\n\r\n"
        );
        let records = [page("", "<p>1"), long.into(), page("", "<p>2"), page("", "<p>3")];
        for pack in [gzip, zstd] {
            let file: Vec<u8> = records.iter().flat_map(pack).collect();
            let outcome = pleach("select p -t").stdin(file).run();
            assert_eq!((outcome.status, &*outcome.stdout), (2, "1\n2\n3\n"));
            assert_has(&outcome.stderr, "record 2: it is shorter than its Content-Length");
        }
    }
}

#[test]
fn members_may_end_anywhere_in_a_record() {
    let file = [page("", "<p>1"), page("", "<p>2")].concat();
    for size in [7, 50, 121] {
        let file: Vec<u8> = file.chunks(size).flat_map(gzip).collect();
        assert_eq!(pleach("select p -t").stdin(file).succeeds(), "1\n2\n");
    }
}

#[test]
fn json_has_the_status_and_the_date_and_pages_can_be_kept_by_status() {
    let file =
        ["200 OK", "404 Not Found", "301 Moved"].map(|it| dated("http://tea.test/", it)).concat();
    for command in ["-f json", "select a -f json", "select a -c -f json", "check -f json"] {
        let lines = pleach(&format!("{command} --status 404")).stdin(&file).run().stdout;
        let line: Value = serde_json::from_str(lines.lines().next().unwrap()).unwrap();
        assert_eq!(
            (&line["status"], &line["fetched"]),
            (&404.into(), &"2024-05-01T10:00:00Z".into())
        );
    }
    assert_eq!(
        pleach("select a -t --status 200,301").stdin(&file).succeeds(),
        "200 OK\n301 Moved\n"
    );
    assert_has(&pleach("--status 500").stdin(&file).run().stderr, "--status");
}

#[test]
fn a_page_whose_url_does_not_parse_is_read() {
    let file = ["http://[tea/", "tea.test/a", ""].map(|url| dated(url, "200")).concat();
    assert_eq!(pleach("select a -t").stdin(&file).succeeds(), "200\n".repeat(3));
    let outcome = pleach("select a -a href -B").stdin(&file).run();
    assert_eq!((outcome.status, outcome.stdout), (0, "b\n".repeat(3)));
    assert_has(&outcome.stderr, "its URL does not parse");
}

/// A gzip member for each megabyte, so that making it costs nothing.
#[cfg(target_os = "linux")]
#[test]
#[ignore = "slow in a debug build"]
fn a_huge_page_is_an_error_under_a_cap_on_memory_and_the_rest_are_written() {
    let megabyte = gzip("<p>a".repeat(1 << 18));
    let stored = |megabytes: usize| {
        let head = "HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n";
        let length = head.len() + (megabytes << 20);
        let start = format!(
            "WARC/1.1\r\nWARC-Type: response\r\nWARC-Target-URI: http://tea.test/huge\r\n\
             Content-Length: {length}\r\n\r\n{head}"
        );
        [gzip(start), megabyte.repeat(megabytes), gzip("\r\n\r\n")].concat()
    };
    let headers = "Content-Type: text/html\r\nContent-Encoding: gzip\r\n";
    let coded = gzip(response("huge", headers, megabyte.repeat(300)));
    for (huge, flags, cause) in [
        (stored(300), "", "--max-size"),
        (coded, "", "--max-size"),
        (stored(40), "", "memory"),
        (stored(300), "--max-size 1G", "memory"),
    ] {
        let file = [gzip(page("", "<h1>1")), huge, gzip(page("", "<h1>2"))].concat();
        let folder = crate::Folder::new().with("a.warc.gz", file);
        let script = format!("ulimit -v 600000; exec \"$0\" select h1 -t -j 2 {flags} a.warc.gz");
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_pleach")]).current_dir(folder.0.path());
        let output = shell.output().unwrap();
        assert_eq!(
            (output.status.code(), &*output.stdout),
            (Some(2), &b"1\n2\n"[..]),
            "{output:?}"
        );
        assert_has(&String::from_utf8_lossy(&output.stderr), cause);
    }
}

#[test]
fn a_zstd_file_may_carry_its_dictionary() {
    let cups = pleach("select p -t fixtures/containers/dictionary.warc.zst").succeeds();
    assert_eq!(cups, "Cup 1\nCup 2\n");
}

#[test]
fn several_content_types_are_read_as_the_fetch_standard_says() {
    let koi8 = Some("koi8-r");
    for (values, media_type, charset) in [
        (&["text/html; charset=koi8-r", "text/html"][..], "text/html", koi8),
        (&["text/html;charset=\"koi8-r\", TEXT/HTML"], "text/html", koi8),
        (&["text/html;charset=koi8-r", "*/*", "nonsense", ""], "text/html", koi8),
        (&["text/html;charset=gbk", "text/html;a=\"b,c/d\";charset=koi8-r"], "text/html", koi8),
        (&["text/plain;charset=koi8-r", "text/html"], "text/html", None),
        (&["text/html;charset=koi8-r", "x/x", "text/html"], "text/html", None),
    ] {
        let headers: String = values.iter().map(|it| format!("Content-Type: {it}\r\n")).collect();
        let file = crate::records::response("", &headers, "");
        let response = Reader::new(&file[..]).unwrap().next().unwrap().unwrap();
        assert_eq!(
            (response.media_type(), response.charset()),
            (media_type, charset),
            "{values:?}"
        );
    }
}
