//! Files as people have them: compressed, crawled, oddly named or oddly encoded.

#![cfg(feature = "cli")]

#[path = "../common/cli.rs"]
mod cli;
#[path = "../common/folder.rs"]
mod folder;
#[path = "../common/warc.rs"]
mod records;

mod catalogs;
mod choice;
mod compressed;
mod containers;
mod crawls;
mod encodings;
mod globs;
mod help;
mod project;
mod urls;

use folder::{Folder, assert_has, pleach};

fn zstd(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    ruzstd::encoding::compress_to_vec(bytes.as_ref(), ruzstd::encoding::CompressionLevel::Fastest)
}
