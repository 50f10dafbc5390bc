//! Threads that inflate a file's members give what the reader gives alone.

use std::io::{self, Read, Write};
use std::sync::atomic::{AtomicUsize, Ordering};

use flate2::Compression;
use flate2::write::GzEncoder;
use pleach::warc::Reader;

use crate::records::{gzip, page};
use crate::soup::Random;

/// Each response's URL and body, or the error in its place.
fn read(file: impl Read + Send, threads: usize) -> Vec<Result<(String, Vec<u8>), String>> {
    let responses = match Reader::new(file) {
        Ok(reader) => reader.max_size(16 << 20).threads(threads),
        Err(error) => return vec![Err(error.to_string())],
    };
    let responses = responses.map(|response| {
        let response = response?;
        Ok((response.url().to_owned(), response.body()?.into_owned()))
    });
    responses.map(|each| each.map_err(|error: pleach::Error| error.to_string())).collect()
}

/// A member that holds its content as it is, so that any gzip header in that shows in the file.
fn stored(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::none());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// Members of some 20 KB each. Every other one holds whole members and false starts of its own.
fn members(random: &mut Random, count: usize) -> Vec<Vec<u8>> {
    let decoy = [gzip(page("decoy", "no")), b"\x1F\x8B\x08\x08name".to_vec()].concat();
    let member = |number: usize| match number % 2 {
        0 => gzip(page(&number.to_string(), format!("<p>{number}").repeat(random.below(900)))),
        _ => stored(&page(&number.to_string(), decoy.repeat(random.below(600)))),
    };
    (0..count).map(member).collect()
}

#[test]
fn a_false_header_gives_no_record() {
    let file = members(&mut Random(1), 160).concat();
    let responses = read(&file[..], 3);
    assert!(file.len() > 3 << 20);
    let urls = responses.iter().map(|each| each.as_ref().unwrap().0.clone());
    assert!(urls.eq((0..160).map(|number| format!("http://tea.test/{number}"))));
    assert!(responses == read(&file[..], 1));
}

#[test]
fn members_of_any_size_come_in_order() {
    let mut members = members(&mut Random(2), 60);
    // One spans several blocks of the input, and one is more than a thread may hold.
    members.insert(20, stored(&page("long", vec![b'x'; 2 << 20])));
    members.insert(40, gzip(page("dense", vec![b'x'; 9 << 20])));
    members.insert(50, [gzip(""), vec![0; 700_000]].concat());
    let (file, whole) = (members.concat(), stored(&page("only", vec![b'x'; 2 << 20])));
    for (file, count) in [(stored(&file), 62), (file, 62), (whole, 1)] {
        let responses = read(&file[..], 2);
        assert_eq!(responses.iter().flatten().count(), count);
        assert!(responses == read(&file[..], 1));
    }
}

/// Counts what is read from it, and fails where its bytes end.
struct Failing<'a>(&'a [u8], &'a AtomicUsize);

impl Read for Failing<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.0.read(buffer)?;
        self.1.fetch_add(length, Ordering::Relaxed);
        if length == 0 { Err(io::Error::other("the disk has failed")) } else { Ok(length) }
    }
}

#[test]
fn the_threads_run_ahead_by_a_few_blocks_and_a_failed_read_waits_for_its_turn() {
    let (file, taken) = (members(&mut Random(3), 240).concat(), AtomicUsize::new(0));
    let reader = Reader::new(Failing(&file, &taken)).unwrap().threads(2);
    assert_eq!(reader.take(5).flatten().count(), 5);
    assert!((1 << 20..3 << 20).contains(&taken.load(Ordering::Relaxed)) && file.len() > 4 << 20);

    let responses = read(Failing(&file, &taken), 2);
    assert_eq!(responses.iter().flatten().count(), 240);
    assert!(responses[240].as_ref().unwrap_err().contains("the disk has failed"));
}

#[test]
fn random_damage_gives_the_same_records_and_errors() {
    let mut random = Random(4);
    let (sound, mut failures) = (members(&mut random, 70), 0);
    for round in 0..60 {
        let mut members = sound.clone();
        for _ in 0..=random.below(2) {
            let member = &mut members[random.below(sound.len())];
            let (at, from_end) = (random.below(member.len()), member.len() - 1 - random.below(8));
            match random.below(8) {
                0 => member[at] ^= 1 << random.below(8),
                1 => member[at % 12] ^= 1 << random.below(8),
                2 => member[from_end] ^= 1,
                3 => member.truncate(at.max(12)),
                4 => member.extend(random.pick(&["\0\0\0", "junk", "\x1F"]).bytes()),
                // These are sound as gzip, and the records after them still follow.
                5 => *member = gzip(&page("short", [b'x'; 400])[..100 + at % 300]),
                6 => *member = gzip("no record\r\n"),
                _ => *member = page("split", "tea").chunks(50).flat_map(gzip).collect(),
            }
        }
        let mut file = members.concat();
        if round % 5 == 0 {
            file.truncate(random.below(file.len()));
        }
        let alone = read(&file[..], 1);
        assert!(read(&file[..], 2 + round % 3) == alone, "round {round}");
        failures += alone.iter().filter(|each| each.is_err()).count();
    }
    assert!(failures > 40, "{failures}");
}
