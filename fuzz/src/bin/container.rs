//! Any bytes as each sort of file that holds pages, whose parts must keep to the limit.

#![no_main]

use std::io::Cursor;
use std::path::Path;

use pleach::Limit;
use pleach::files::{Opener, Options};

const MOST: u64 = 100_000;

pleach_fuzz::target!(|data| {
    let opener = Opener::new(Options::new().limit(Limit::Size, MOST));
    for name in [None, Some("a.eml"), Some("a.har"), Some("a.jsonl"), Some("a.epub")] {
        let bytes = Cursor::new(data.to_vec());
        let Ok(contents) = opener.open_reader(bytes, name.map(Path::new), 0) else { continue };
        for (number, unread) in contents.enumerate() {
            assert!(number <= 1000 * data.len(), "the reader does not move on");
            let Ok(Some(opened)) = unread.and_then(|it| it.read(&opener)) else { continue };
            assert!(opened.bytes().len() as u64 <= MOST);
        }
    }
});
