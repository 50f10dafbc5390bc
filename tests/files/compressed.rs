//! Each compression, through the library and the commands.

use std::io::{self, Read};

use pleach::ErrorKind;
use pleach::files::Decompressed;

use crate::records::gzip;
use crate::{Folder, assert_has, pleach, zstd};

fn bzip2(bytes: impl AsRef<[u8]>, level: u32) -> Vec<u8> {
    let mut packed = Vec::new();
    let mut encoder = bzip2::read::BzEncoder::new(bytes.as_ref(), bzip2::Compression::new(level));
    encoder.read_to_end(&mut packed).unwrap();
    packed
}

fn content(input: impl Read) -> Result<String, pleach::Error> {
    Ok(io::read_to_string(Decompressed::new(input)?)?)
}

/// Gives one byte at a time, and is interrupted before each.
pub struct Halting<'a>(pub &'a [u8], pub bool);

impl Read for Halting<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.1 = !self.1;
        if self.1 {
            Err(io::ErrorKind::Interrupted.into())
        } else {
            self.0.by_ref().take(1).read(buffer)
        }
    }
}

#[test]
fn every_packing_gives_the_content() {
    let (first, second) = ("<p>Assam ".repeat(40), "<p>Sencha");
    let text = format!("{first}{second}");
    let skippable = b"\x5A\x2A\x4D\x18\x02\0\0\0hi".to_vec();
    let mut packings = vec![
        text.clone().into_bytes(),
        gzip(&text),
        [gzip(&text), vec![0; 1000]].concat(),
        [gzip(&first), vec![0; 3], gzip(""), gzip(second)].concat(),
        gzip(gzip(&text)),
        zstd(&text),
        [skippable.clone(), zstd(&first), skippable, zstd(second)].concat(),
        gzip(zstd(&text)),
        [bzip2(&first, 1), bzip2(second, 9)].concat(),
        [bzip2(&first, 1), vec![0; 5], bzip2(second, 9), vec![0; 1000]].concat(),
    ];
    packings.extend((1..=9).map(|level| bzip2(&text, level)));
    for (number, packed) in packings.iter().enumerate() {
        assert_eq!(content(&packed[..]).unwrap(), text, "{number}");
        assert_eq!(content(Halting(packed, false)).unwrap(), text, "{number}");
    }
    for empty in [Vec::new(), gzip(""), bzip2("", 9), zstd("")] {
        assert_eq!(content(&empty[..]).unwrap(), "");
    }
    assert_eq!(content(&b"BZh9 is no bzip2"[..]).unwrap(), "BZh9 is no bzip2");
}

#[test]
fn damage_is_never_passed_over() {
    let text = "<p>Assam, Sencha and Oolong".repeat(20);
    for packed in [gzip(&text), bzip2(&text, 5), zstd(&text)] {
        for cut in 4..packed.len() {
            assert!(content(&packed[..cut]).is_err(), "cut at {cut}");
        }
        assert!(content(&[&packed[..], b"<p>more"].concat()[..]).is_err());
        let mut changed = packed.clone();
        changed[packed.len() - 2] ^= 0xFF;
        assert!(content(&changed[..]).is_err());
    }
}

#[test]
fn a_format_that_is_not_read_is_named() {
    let tar = [&[b'a'; 257][..], b"ustar\x0000"].concat();
    for (packed, name) in [
        (b"\xFD7zXZ\0\0".to_vec(), "xz"),
        (b"PK\x03\x04<p>".to_vec(), "zip"),
        (gzip("filedesc://a.arc 0.0.0.0 20080430204825 text/plain 76\n"), "ARC"),
        (gzip(tar), "tar"),
        (gzip(gzip(gzip("<p>"))), "a third time, with gzip"),
    ] {
        assert_eq!(content(&packed[..]).unwrap_err().kind(), ErrorKind::Unsupported);
        for command in ["dump", "select p", "check", "wiki", "green-button"] {
            assert_has(&pleach(command).stdin(&packed).fails(), name);
        }
    }
}

#[test]
fn every_command_reads_every_compression() {
    let fixture = |name| std::fs::read(format!("{}/fixtures/{name}", env!("CARGO_MANIFEST_DIR")));
    for (command, file) in [
        ("-f text", "tea.html"),
        ("select td", "tea.html"),
        ("wiki", "layers/teawiki.xml"),
        ("green-button -q", "layers/solar-house.xml"),
    ] {
        let plain = fixture(file).unwrap();
        let expected = pleach(command).stdin(&plain).succeeds();
        for packed in [gzip(&plain), bzip2(&plain, 1), zstd(&plain)] {
            assert_eq!(pleach(command).stdin(packed).succeeds(), expected, "{command}");
        }
    }
}

#[test]
fn the_ending_before_the_compression_counts() {
    let feed = "<rss><link>a</link></rss>";
    let folder = Folder::new().with("a.xml.bz2", bzip2(feed, 3)).with("b.RSS.zst", zstd(feed));
    assert_eq!(folder.pleach("select link -t a.xml.bz2 b.RSS.zst").succeeds(), "a\na\n");
}
