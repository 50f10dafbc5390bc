//! Arguments, lists and folders to the paths of files.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use pleach::Error;
use walkdir::{DirEntry, WalkDir};

use super::Inputs;
use super::globs::Globs;
use crate::{Result, console, wrong_usage};

const STANDARD_INPUT: &str = "-";

pub fn is_standard_input(path: &Path) -> bool {
    path.as_os_str() == STANDARD_INPUT
}

/// How messages and results name a file.
pub fn name(path: &Path) -> String {
    if is_standard_input(path) { "<stdin>".to_owned() } else { path.display().to_string() }
}

/// Every file to read, in order, with an error in the place of what could not be listed.
pub fn list(inputs: &Inputs) -> Result<Vec<Result<PathBuf>>> {
    let mut named = inputs.files.clone();
    let readers = named.iter().chain(&inputs.files_from).filter(|path| is_standard_input(path));
    if readers.count() > 1 {
        return Err(wrong_usage("standard input can be read only once"));
    }
    match &inputs.files_from {
        Some(list) => {
            named.extend(read_list(list, inputs.null).map_err(|error| error.in_file(name(list)))?)
        }
        None if named.is_empty() => named.push(STANDARD_INPUT.into()),
        None => {}
    }
    if named.is_empty() && !inputs.quiet {
        console::warning("--files-from lists no file");
    }
    Ok(expand(named, &inputs.globs, inputs.quiet))
}

/// The same paths, with its files in the place of each folder.
pub fn expand(named: Vec<PathBuf>, globs: &Globs, is_quiet: bool) -> Vec<Result<PathBuf>> {
    let mut paths = Vec::with_capacity(named.len());
    for path in named {
        if path.is_dir() { walk(&path, globs, is_quiet, &mut paths) } else { paths.push(Ok(path)) }
    }
    paths
}

fn read_list(list: &Path, ends_with_nul: bool) -> Result<Vec<PathBuf>> {
    let mut bytes = Vec::new();
    if is_standard_input(list) {
        io::stdin().read_to_end(&mut bytes)?;
    } else {
        File::open(list)?.read_to_end(&mut bytes)?;
    }
    if encoding_rs::Encoding::for_bom(&bytes).is_some() {
        bytes = encoding_rs::UTF_8.decode(&bytes).0.into_owned().into_bytes();
    }
    if !ends_with_nul && bytes.contains(&0) {
        let message = "the list holds NULs: save it as UTF-8, or add --null if they end its names";
        return Err(wrong_usage(message));
    }
    let ends: &[u8] = if ends_with_nul { b"\0" } else { b"\n\r" };
    let names = bytes.split(|byte| ends.contains(byte));
    Ok(names.filter(|name| !name.trim_ascii().is_empty()).map(listed_path).collect())
}

/// Blanks around a name are part of it only if there is such a file.
fn listed_path(name: &[u8]) -> PathBuf {
    let is_exact = name == name.trim_ascii() || path_from(name).exists();
    path_from(if is_exact { name } else { name.trim_ascii() })
}

#[cfg(unix)]
fn path_from(name: &[u8]) -> PathBuf {
    <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(name).into()
}

#[cfg(not(unix))]
fn path_from(name: &[u8]) -> PathBuf {
    String::from_utf8_lossy(name).into_owned().into()
}

/// Adds the documents under a folder, by name. Hidden files and folders are passed over, and so
/// are links to folders, which can lead to the same files in countless ways.
fn walk(folder: &Path, globs: &Globs, is_quiet: bool, paths: &mut Vec<Result<PathBuf>>) {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter();
    let entries = entries.filter_entry(|entry| {
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        entry.depth() == 0 || !(is_hidden || globs.excludes(within(folder, entry)))
    });
    let (before, mut others) = (paths.len(), 0_u64);
    for entry in entries {
        match entry {
            Ok(entry) if entry.file_type().is_dir() || entry.depth() == 0 => {}
            Ok(entry) if !globs.wants(within(folder, &entry)) || !is_file(&entry) => others += 1,
            Ok(entry) => paths.push(Ok(entry.into_path())),
            Err(error) => paths.push(Err(Error::from(io::Error::from(error)))),
        }
    }
    let advice = "name other files, or choose them with --glob";
    if paths.len() == before {
        let message = match globs.has_patterns() {
            true => "no file here matches --glob".to_owned(),
            false => format!("no file here has the ending of a document; {advice}"),
        };
        paths.push(Err(wrong_usage(message).in_file(name(folder))));
    } else if others > 0 && !is_quiet && !globs.has_patterns() {
        let files = if others == 1 { "file or link" } else { "files or links" };
        let folder = name(folder);
        console::warning(format_args!(
            "{folder}: passed over {others} {files} without the ending of a document; {advice}"
        ));
    }
}

fn within<'a>(folder: &Path, entry: &'a DirEntry) -> &'a Path {
    entry.path().strip_prefix(folder).unwrap_or(entry.path())
}

fn is_file(entry: &DirEntry) -> bool {
    entry.file_type().is_file() || entry.path().is_file()
}
