//! Arguments, lists and folders to the paths of files.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use pleach::__private::UNNAMED_FILE;
use pleach::files::Picked;

use super::Inputs;
use crate::{Result, advice, console, wrong_usage};

const STANDARD_INPUT: &str = "-";

pub fn is_standard_input(path: &Path) -> bool {
    path.as_os_str() == STANDARD_INPUT
}

/// How messages and results name a file.
pub fn name(path: &Path) -> String {
    if is_standard_input(path) { UNNAMED_FILE.to_owned() } else { path.display().to_string() }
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
    let picker = inputs.globs.picker()?.gitignore(inputs.heeds_git);
    Ok(expand(named, inputs.quiet, |folder| picker.pick(folder)))
}

/// The same paths, with the files that `pick` finds in the place of each folder.
pub fn expand(
    named: Vec<PathBuf>,
    is_quiet: bool,
    pick: impl Fn(&Path) -> Picked,
) -> Vec<Result<PathBuf>> {
    let mut paths = Vec::with_capacity(named.len());
    for path in named {
        if !path.is_dir() {
            paths.push(Ok(path));
            continue;
        }
        let picked = pick(&path);
        if picked.passed_over() > 0 && !is_quiet {
            let warning = advice::passed_over(picked.passed_over());
            console::warning(format_args!("{}: {warning}", name(&path)));
        }
        paths.extend(picked);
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
