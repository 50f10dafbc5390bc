//! Reading WARC files through the library. `tests/cli` reads one that wget wrote.

#![cfg(feature = "warc")]

#[path = "../common/warc.rs"]
mod records;
#[path = "../common/soup.rs"]
mod soup;

mod threads;

use std::io::Read;

use flate2::Compression;
use flate2::read::{DeflateEncoder, ZlibEncoder};
use pleach::warc::Reader;
use pleach::{ErrorKind, Limit};
use records::{chunked, gzip, page, record, response};

const TEXT: &str = "<p>tea tea tea tea tea tea";
const BROTLI: &[u8] = &[
    27, 25, 0, 248, 29, 9, 54, 174, 208, 183, 199, 85, 242, 192, 209, 21, 72, 88, 249, 148, 197,
    28, 1, 192, 228, 1,
];

/// Each response's body, or the error in its place.
fn bodies(file: &[u8]) -> Vec<String> {
    let bodies = Reader::new(file).unwrap().map(|response| Ok(response?.body()?.into_owned()));
    let show = |body: Result<Vec<u8>, pleach::Error>| match body {
        Ok(bytes) => String::from_utf8_lossy(&bytes).into_owned(),
        Err(error) => format!("error: {error}"),
    };
    bodies.map(show).collect()
}

fn all(mut reader: impl Read) -> Vec<u8> {
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes).unwrap();
    bytes
}

#[test]
fn only_http_responses_are_given() {
    let records = [
        record("WARC-Type: warcinfo\r\n", b"software: x"),
        record(
            "WARC-Type: request\r\nWARC-Target-URI: http://tea.test/\r\n",
            b"GET / HTTP/1.1\r\n\r\n",
        ),
        record("WARC-Type: response\r\nWARC-Target-URI: dns:tea.test\r\n", b"tea.test. IN A"),
        page("a", "WARC/1.1\r\n\r\n"),
        page("b", "two"),
    ];
    let gzipped_one_by_one = records.iter().flat_map(gzip).collect();
    for file in [records.concat(), gzip(records.concat()), gzipped_one_by_one] {
        assert_eq!(bodies(&file), ["WARC/1.1\r\n\r\n", "two"]);
    }
}

#[test]
fn headers_are_read_as_servers_write_them() {
    let file = record(
        "warc-type: Response\nWARC-Target-URI: <https://tea.test/>\nWARC-Date: 2020\n",
        b"HTTP/1.1 100 Continue\r\n\r\nHTTP/2 404\ncontent-type:Text/HTML;\n\tCharset=\"KOI8-R\"\n\nx",
    );
    let response = Reader::new(&file[..]).unwrap().next().unwrap().unwrap();
    assert_eq!((response.url(), response.status()), ("https://tea.test/", 404));
    assert_eq!((response.media_type(), response.charset()), ("text/html", Some("KOI8-R")));
    assert_eq!((response.field("warc-date"), response.header("Server")), (Some("2020"), None));
    assert_eq!(&*response.body().unwrap(), b"x");
}

#[test]
fn codings_are_undone() {
    let (text, level) = (TEXT.as_bytes(), Compression::fast());
    for (headers, body) in [
        ("Transfer-Encoding: Chunked", chunked(text)),
        ("Content-Encoding: gzip", gzip(text)),
        ("Content-Encoding: gzip", [gzip(text), b"\r\n".to_vec()].concat()),
        ("Transfer-Encoding: chunked\r\nContent-Encoding: x-gzip", chunked(gzip(text))),
        ("Content-Encoding: deflate", all(ZlibEncoder::new(text, level))),
        ("Content-Encoding: deflate", all(DeflateEncoder::new(text, level))),
        ("Content-Encoding: br, gzip", gzip(BROTLI)),
        ("Content-Encoding: identity", text.to_vec()),
        // The crawler stored it decoded, under the server's headers.
        ("Transfer-Encoding: chunked\r\nContent-Encoding: gzip", text.to_vec()),
    ] {
        assert_eq!(bodies(&response("", &format!("{headers}\r\n"), body)), [TEXT], "{headers}");
    }
}

#[test]
fn a_cut_body_is_an_error_unless_the_crawler_says_that_it_cut_it() {
    let block =
        [b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n", &chunked(TEXT)[..13]].concat();
    let fields = "WARC-Type: response\r\nWARC-Target-URI: http://tea.test/\r\n";
    let error = "error: the body's chunked coding is damaged or cut short";
    assert_eq!(bodies(&record(fields, &block)), [error]);
    assert_eq!(bodies(&record(&format!("{fields}WARC-Truncated: length\r\n"), &block)), ["<p>tea"]);
}

#[test]
fn the_records_after_a_damaged_one_still_follow() {
    for (damaged, cause) in [
        (
            b"WARC/1.1\r\nContent-Length: many\r\n\r\nx\r\n\r\n".to_vec(),
            "record 2: it has no valid Content-Length",
        ),
        (
            b"WARC/1.1\r\nContent-Length: 1\r\n\r\nxyz\r\nxyz\r\n".to_vec(),
            "record 2: what follows it is not a record",
        ),
        (
            record("WARC-Type: response\r\nWARC-Target-URI: http://x/\r\n", b"<p>"),
            "no sound HTTP header",
        ),
        (response("", "Content-Encoding: dcz\r\n", "\x01"), "dcz, which is not supported"),
        (response("", "Content-Encoding: gzip\r\n", &gzip(TEXT)[..15]), "gzip coding is damaged"),
    ] {
        let found = bodies(&[page("", "one"), damaged, page("", "two")].concat());
        assert!(
            matches!(&found[..], [a, b, c] if a == "one" && b.contains(cause) && c == "two"),
            "{found:?}"
        );
    }
}

#[test]
fn a_file_that_ends_early_or_is_no_warc_says_so() {
    let file = [page("", "one"), page("", TEXT)].concat();
    assert_eq!(
        bodies(&file[..file.len() - 9]),
        ["one", "error: WARC record 2: the file ends inside it"]
    );
    let gzipped = gzip(&file);
    assert!(bodies(&gzipped[..gzipped.len() - 12]).last().unwrap().starts_with("error: "));
    assert_eq!(bodies(b"<html>\nWARC/1.1\n"), ["error: this is not a WARC file"]);
}

#[test]
fn the_size_limit_holds_as_stored_and_as_decoded() {
    let large = vec![b'x'; 5000];
    let file =
        [page("", &large), response("", "Content-Encoding: gzip\r\n", gzip(&large)), page("", "x")]
            .concat();
    let reader = Reader::new(&file[..]).unwrap().max_size(1000);
    let failures: Vec<_> = reader
        .map(|each| each.and_then(|it| it.body().map(drop)).err().map(|error| error.kind()))
        .collect();
    let too_large = Some(ErrorKind::Limit(Limit::Size));
    assert_eq!(failures, [too_large, too_large, None]);
}

#[test]
fn damage_to_one_record_never_panics_nor_harms_the_one_before() {
    let sound =
        response("", "Transfer-Encoding: chunked\r\nContent-Encoding: br\r\n", chunked(BROTLI));
    let mut random = soup::Random(3);
    for _ in 0..2000 {
        let mut damaged = sound.clone();
        for _ in 0..=random.below(3) {
            let byte = [b'\n', b'9', b'f', b' ', random.below(256) as u8][random.below(5)];
            damaged[random.below(sound.len())] = byte;
        }
        assert_eq!(bodies(&[page("", "one"), damaged].concat())[0], "one");
    }
}
