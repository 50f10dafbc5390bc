//! A unified diff of two files' bytes, whatever their encoding and line ends.

use std::ops::Range;
use std::path::{Component, Path, PathBuf};
use std::time::{Duration, Instant};

use similar::{Algorithm, ChangeTag};

const CONTEXT: usize = 3;
/// After this, the search settles for a longer diff. It can take quadratic time.
const PATIENCE: Duration = Duration::from_secs(2);

/// `path` starts at the folder in which the diff applies, and is `None` for standard input.
pub fn unified(path: Option<&Path>, old: &[u8], new: &[u8]) -> Vec<u8> {
    let [old, new] =
        [old, new].map(|all| Vec::from_iter(all.split_inclusive(|&byte| byte == b'\n')));
    let deadline = Some(Instant::now() + PATIENCE);
    let changes = similar::capture_diff_slices_deadline(Algorithm::Myers, &old, &new, deadline);
    let name = path.map_or(b"stdin".to_vec(), slashed);
    let mut out = [header("--- ", "a/", &name), header("+++ ", "b/", &name)].concat();
    for hunk in similar::group_diff_ops(changes, CONTEXT) {
        let (Some(first), Some(last)) = (hunk.first(), hunk.last()) else { continue };
        let from = lines(first.old_range().start..last.old_range().end);
        let to = lines(first.new_range().start..last.new_range().end);
        out.extend(format!("@@ -{from} +{to} @@\n").bytes());
        for change in hunk.iter().flat_map(|each| each.iter_changes(&old, &new)) {
            out.push(match change.tag() {
                ChangeTag::Equal => b' ',
                ChangeTag::Delete => b'-',
                ChangeTag::Insert => b'+',
            });
            out.extend_from_slice(change.value());
            if !out.ends_with(b"\n") {
                out.extend_from_slice(b"\n\\ No newline at end of file\n");
            }
        }
    }
    out
}

/// An empty range is named by the line before it.
fn lines(range: Range<usize>) -> String {
    format!("{},{}", range.start + usize::from(!range.is_empty()), range.len())
}

/// The folder in which a diff of these files and folders applies, all of which are absolute. It is
/// the current one if that holds them all, since no tool takes a path that climbs out of it.
/// Otherwise it is the top of the repository, or else the nearest folder that holds everything.
pub fn base<'a>(current: &'a Path, named: &[PathBuf]) -> &'a Path {
    let mut holders =
        current.ancestors().filter(|it| named.iter().all(|path| path.starts_with(it)));
    match holders.clone().next() {
        Some(nearest) if nearest != current => {
            holders.find(|it| it.join(".git").exists()).unwrap_or(nearest)
        }
        _ => current,
    }
}

fn slashed(path: &Path) -> Vec<u8> {
    let names = path.components().filter(|part| matches!(part, Component::Normal(_)));
    Vec::from_iter(names.map(|name| name.as_os_str().as_encoded_bytes())).join(&b'/')
}

/// As git does, this quotes a name with unusual bytes, and ends one with spaces by a tab.
fn header(sign: &str, side: &str, name: &[u8]) -> Vec<u8> {
    let is_unusual = |byte: &u8| byte.is_ascii_control() || b"\"\\".contains(byte);
    if !name.iter().any(is_unusual) {
        let end = if name.contains(&b' ') { "\t\n" } else { "\n" };
        return [sign.as_bytes(), side.as_bytes(), name, end.as_bytes()].concat();
    }
    let escaped = |byte: &u8| match byte {
        _ if is_unusual(byte) || !byte.is_ascii() => format!("\\{byte:03o}"),
        _ => char::from(*byte).to_string(),
    };
    format!("{sign}\"{side}{}\"\n", String::from_iter(name.iter().map(escaped))).into_bytes()
}
