//! What the commands that change files share: each file is changed once, in place or as a diff.

mod diff;
mod interrupt;
mod replace;

use std::collections::HashSet;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use crate::batch::{Input, Inputs, Output};
use crate::console::{self, TextGuard};
use crate::{Result, wrong_usage};

/// The files of one run, and what has been done to them so far.
pub struct Rewriter {
    /// Each file or folder that was named, as it was given and with its links resolved.
    named: Vec<(PathBuf, PathBuf)>,
    current: PathBuf,
    /// The folder that the names in a diff start from.
    base: PathBuf,
    read: AtomicU64,
    changed: AtomicU64,
    /// Two names can lead to one file, which must be changed once.
    seen: Mutex<HashSet<PathBuf>>,
}

/// A document that one job alone may change.
pub struct Claimed<'a> {
    rewriter: &'a Rewriter,
    old: &'a [u8],
    /// The file itself, and not a link to it.
    real_path: Option<PathBuf>,
}

impl Rewriter {
    pub fn new(inputs: &Inputs) -> Rewriter {
        let named =
            inputs.files.iter().filter_map(|it| Some((it.clone(), it.canonicalize().ok()?)));
        let named = Vec::from_iter(named);
        let current = Path::new(".").canonicalize().unwrap_or_default();
        let real = Vec::from_iter(named.iter().map(|(_, real)| real.clone()));
        let base = diff::base(&current, &real).to_owned();
        let (read, changed, seen) = Default::default();
        Rewriter { named, current, base, read, changed, seen }
    }

    /// Gives `None` for a file that is to be passed over.
    pub fn claim<'a>(
        &'a self,
        input: &'a Input,
        output: &mut Output<'_>,
    ) -> Result<Option<Claimed<'a>>> {
        let real_path = input.path().and_then(|path| path.canonicalize().ok());
        let paths = input.path().zip(real_path.as_deref());
        if paths.is_some_and(|(path, real)| self.leads_out(path, real)) {
            output
                .warn(format!("{}: passed over, since it links out of the folder", input.place()));
            return Ok(None);
        }
        let mut seen = self.seen.lock().unwrap_or_else(PoisonError::into_inner);
        if real_path.clone().is_some_and(|path| !seen.insert(path)) {
            return Ok(None);
        }
        self.read.fetch_add(1, Relaxed);
        if input.is_unpacked() {
            return Err(wrong_usage(
                "a compressed file, or one that holds pages, cannot be edited; unpack it first",
            ));
        }
        Ok(Some(Claimed { rewriter: self, old: input.bytes(), real_path }))
    }

    /// Whether a file was found in a named folder, but really is in nothing that was named.
    fn leads_out(&self, path: &Path, real: &Path) -> bool {
        path.is_symlink()
            && self.named.iter().any(|(named, _)| path.starts_with(named))
            && !self.named.iter().any(|(_, named)| real.starts_with(named))
    }

    /// Gives the clause that counts the files. It first says where a diff applies, if not here.
    pub fn sum_up(&self, is_diff: bool) -> String {
        let changed = self.changed.load(Relaxed);
        if is_diff && self.base != self.current && changed > 0 {
            say(format!("the diff applies in {}", self.base.display()));
        }
        let verb = if is_diff { "would change" } else { "changed" };
        format!("{changed} of {} {verb}", counted(self.read.load(Relaxed), "file", "files"))
    }
}

impl Claimed<'_> {
    pub fn print(self, new: &[u8], output: &mut Output<'_>) -> Result<()> {
        TextGuard::new().around(output).write_all(new)?;
        self.if_changed(new, || Ok(()))
    }

    pub fn diff(self, new: &[u8], output: &mut Output<'_>) -> Result<()> {
        self.if_changed(new, || {
            let name = self.real_path.as_deref().map(|path| path.strip_prefix(&self.rewriter.base));
            let name = name.transpose();
            let name =
                name.map_err(|_| wrong_usage("--diff must run in a folder that holds the file"))?;
            Ok(TextGuard::new().around(output).write_all(&diff::unified(name, self.old, new))?)
        })
    }

    pub fn replace(self, new: &[u8]) -> Result<()> {
        self.if_changed(new, || replace::atomically(self.real_path.as_deref(), self.old, new))
    }

    fn if_changed(&self, new: &[u8], write: impl FnOnce() -> Result<()>) -> Result<()> {
        if new != self.old {
            write()?;
            self.rewriter.changed.fetch_add(1, Relaxed);
        }
        Ok(())
    }
}

pub fn counted(count: u64, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

/// Prints a line of a run's summary.
pub fn say(line: String) {
    // There is nowhere left to report a failure of standard error.
    let _ = writeln!(std::io::stderr(), "pleach: {}", console::printable(&line));
}
