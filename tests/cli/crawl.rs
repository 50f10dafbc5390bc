//! WARC files.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::process::Command;

use crate::records::{chunked, gzip, page, record, response};
use crate::{Folder, assert_has, pleach};

#[test]
fn each_page_is_a_document_named_by_its_url() {
    let file = [page("a", "<a href=b>1</a>"), page("x/y", "<a href=z>2</a>")].concat();
    for input in [gzip(&file), file] {
        let run = |arguments| pleach(arguments).stdin(&input).succeeds();
        assert_eq!(run("select a -c"), "http://tea.test/a:1\nhttp://tea.test/x/y:1\n");
        assert_eq!(run("select a -a href -B"), "http://tea.test/b\nhttp://tea.test/x/z\n");
        assert_has(&run("-f text"), "==> http://tea.test/x/y <==\n2\n");
        assert_has(&run("-f json"), "\n{\"file\":\"<stdin>\",\"url\":\"http://tea.test/x/y\",");
    }
}

#[test]
fn the_media_type_says_which_responses_are_documents() {
    let file = [
        response("", "Content-Type: image/png\r\n", "<p>png</p>"),
        response("", "Content-Type: application/rss+xml\r\n", "<p>rss</p>"),
        response("", "Content-Type: application/xhtml+xml\r\n", "<p>xhtml</p>"),
        response("", "", "\n<p>untyped</p>"),
        response("", "", "GIF89a<p>gif</p>"),
    ];
    let run = |arguments| pleach(arguments).stdin(file.concat()).succeeds();
    assert_eq!(run("select p -t"), "xhtml\nuntyped\n");
    assert_eq!(run("select p -t --syntax xml"), "rss\nxhtml\nuntyped\n");
    assert_has(
        &pleach("").stdin(&file[0]).run().stderr,
        "no record here is an HTTP response with HTML",
    );
}

#[test]
fn the_servers_charset_comes_after_the_flag_and_before_meta() {
    let served_as = |label| {
        response(
            "",
            &format!("Content-Type: text/html; charset={label}\r\n"),
            b"<meta charset=latin1><p>\xDE",
        )
    };
    assert_eq!(pleach("select p -t").stdin(served_as("koi8-r")).succeeds(), "ч\n");
    assert_eq!(pleach("select p -t").stdin(served_as("klingon")).succeeds(), "Þ\n");
    assert_eq!(
        pleach("select p -t --encoding cp1251").stdin(served_as("koi8-r")).succeeds(),
        "Ю\n"
    );
}

#[test]
fn a_bad_record_is_reported_with_its_file_and_url() {
    let cut =
        "WARC-Type: response\r\nWARC-Target-URI: http://tea.test/cut\r\nWARC-Truncated: time\r\n";
    let file = [
        response("bomb", "Content-Encoding: gzip\r\n", gzip(" ".repeat(9000))),
        page("deep", "<div>".repeat(20)),
        record(cut, b"HTTP/1.1 200 OK\r\n\r\n<p>te"),
    ];
    let folder = Folder::new().with("a.warc", file.concat()).with("b.WARC", "<p>");
    let outcome = folder.pleach("select p -t --max-size 1K --max-depth 9 a.warc b.WARC").run();
    assert_eq!((outcome.status, &*outcome.stdout, outcome.stderr.lines().count()), (2, "te\n", 4));
    for part in [
        "error: a.warc: http://tea.test/bomb: past the limit of 1024 bytes",
        "error: a.warc: http://tea.test/deep",
        "warning: a.warc: http://tea.test/cut: the crawler stored only its start",
        "error: b.WARC: this is not a WARC file",
    ] {
        assert_has(&outcome.stderr, part);
    }
}

#[test]
#[ignore = "needs wget"]
fn reads_what_wget_writes() {
    let answers = [
        ("text/html; charset=koi8-r", b"<p>\xDE\xC1\xCA".to_vec()),
        ("image/png", b"<p>png".to_vec()),
        ("text/html\r\nTransfer-Encoding: chunked", chunked("<p>in several chunks")),
        ("text/html\r\nContent-Encoding: gzip", gzip("<p>gzipped")),
        (
            "text/html\r\nContent-Encoding: gzip\r\nTransfer-Encoding: chunked",
            chunked(gzip("<p>both")),
        ),
    ];
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = server.local_addr().unwrap();
    let urls: Vec<String> = (0..answers.len()).map(|n| format!("http://{address}/{n}")).collect();
    std::thread::spawn(move || {
        for ((content_type, body), client) in answers.iter().cycle().take(10).zip(server.incoming())
        {
            let mut client = client.unwrap();
            BufReader::new(&client).lines().find(|line| line.as_ref().unwrap().is_empty());
            let head = format!(
                "HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Type: {content_type}\r\n\r\n"
            );
            client.write_all(&[head.as_bytes(), body].concat()).unwrap();
        }
    });

    let folder = Folder::new();
    for (flag, file) in [("--warc-cdx", "crawl.warc.gz"), ("--no-warc-compression", "crawl.warc")] {
        let mut wget = Command::new("wget");
        wget.args([
            "--no-config",
            "--no-proxy",
            "--quiet",
            "--tries=1",
            "--timeout=30",
            "-O",
            "bodies",
        ]);
        wget.args(["--warc-file=crawl", flag]).args(&urls).current_dir(folder.0.path());
        assert!(wget.status().expect("this test needs wget").success());

        let texts = folder.pleach("select p -t").arg(file).succeeds();
        assert_eq!(texts, "чай\nin several chunks\ngzipped\nboth\n");
        assert_has(
            &folder.pleach("select p -c").arg(file).succeeds(),
            &format!("\n{}:1\n", urls[4]),
        );
    }
}

#[test]
fn many_jobs_give_what_one_gives_from_a_large_gzipped_crawl_that_is_cut_short() {
    // Digits pack badly, so the file spans several of the blocks that threads inflate.
    let digits =
        |seed: u64| (0..1500).map(move |it: u64| (seed << 16 | it).pow(2).wrapping_mul(!0 / 97));
    let body = |number| format!("<p>{number}<!--{:?}-->", Vec::from_iter(digits(number)));
    let file = Vec::from_iter((0..120).flat_map(|number| gzip(page("a", body(number)))));
    assert!(file.len() > 3 << 19);
    let run = |jobs| pleach("select p -t").arg(jobs).stdin(&file[..file.len() - 999]).run();
    let (one, many) = (run("-j1"), run("-j4"));
    assert_eq!(many.stdout, String::from_iter((0..119).map(|number| format!("{number}\n"))));
    assert_has(&many.stderr, "the compressed data is truncated");
    assert_eq!((many.stdout, many.stderr, many.status), (one.stdout, one.stderr, one.status));
}
