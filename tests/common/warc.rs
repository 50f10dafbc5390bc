//! Writes WARC records, sound or not.

#![allow(dead_code, reason = "each target uses some of them")]

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;

/// `fields` are lines, each with its end.
pub fn record(fields: &str, block: &[u8]) -> Vec<u8> {
    let header = format!("WARC/1.1\r\n{fields}Content-Length: {}\r\n\r\n", block.len());
    [header.as_bytes(), block, b"\r\n\r\n"].concat()
}

/// A response from `http://tea.test/PATH`. `headers` are lines, each with its end.
pub fn response(path: &str, headers: &str, body: impl AsRef<[u8]>) -> Vec<u8> {
    let fields = format!("WARC-Type: response\r\nWARC-Target-URI: http://tea.test/{path}\r\n");
    record(
        &fields,
        &[format!("HTTP/1.1 200 OK\r\n{headers}\r\n").as_bytes(), body.as_ref()].concat(),
    )
}

pub fn page(path: &str, body: impl AsRef<[u8]>) -> Vec<u8> {
    response(path, "Content-Type: text/html\r\n", body)
}

pub fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes.as_ref()).unwrap();
    encoder.finish().unwrap()
}

pub fn chunked(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let chunk =
        |data: &[u8]| [format!("{:X};x=y\r\n", data.len()).as_bytes(), data, b"\r\n"].concat();
    bytes.as_ref().chunks(11).chain([&[][..]]).flat_map(chunk).collect()
}
