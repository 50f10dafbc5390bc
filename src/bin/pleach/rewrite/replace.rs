//! Gives a file new bytes, all or none, and keeps all else about it.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use pleach::{Error, ErrorKind};

use super::interrupt;
use crate::Result;

/// Why a file was left as it is.
#[derive(Debug, thiserror::Error)]
enum Refusal {
    #[error("only a regular file can be replaced")]
    NotRegular,
    #[error("the file is read-only")]
    ReadOnly,
    #[error("the file may not be written: {0}")]
    NotWritable(io::Error),
    #[error("the file changed while it was being edited")]
    Changed,
    #[cfg(unix)]
    #[error("the file has {0} hard links, and a new one would have only this name")]
    HardLinks(u64),
    #[cfg(unix)]
    #[error("the file's owner and group cannot be kept: {0}")]
    Owner(io::Error),
    #[cfg(any(target_os = "linux", target_os = "macos"))]
    #[error("the file's extended attributes cannot be kept: {0}")]
    Attributes(io::Error),
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Error {
        Error::new(ErrorKind::Edit, refusal.to_string())
    }
}

/// Writes a hidden file beside the old one, and renames it once it is safely on the disk. `path`
/// holds no link, and `old` is what was read from it.
pub fn atomically(path: Option<&Path>, old: &[u8], new: &[u8]) -> Result<()> {
    let path = path.filter(|path| path.is_file()).ok_or(Refusal::NotRegular)?;
    let folder = path.parent().ok_or(Refusal::NotRegular)?;
    // A rename needs only the right to write the folder, so the file's own is tried here.
    if path.metadata()?.permissions().readonly() {
        return Err(Refusal::ReadOnly.into());
    }
    let file = File::options().read(true).write(true).open(path).map_err(Refusal::NotWritable)?;

    let _uninterrupted = interrupt::defer();
    let mut copy = tempfile::Builder::new().prefix(".pleach-").tempfile_in(folder)?;
    copy.write_all(new)?;
    #[cfg(unix)]
    keep_identity(&file, copy.as_file())?;
    #[cfg(any(target_os = "linux", target_os = "macos"))]
    keep_attributes(&file, copy.as_file()).map_err(Refusal::Attributes)?;
    copy.as_file().set_permissions(file.metadata()?.permissions())?;
    copy.as_file().sync_all()?;
    drop(file);
    if fs::read(path)? != old {
        return Err(Refusal::Changed.into());
    }
    copy.persist(path).map_err(|failure| failure.error)?;
    Ok(())
}

#[cfg(unix)]
fn keep_identity(old: &File, new: &File) -> Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};

    let (wanted, made) = (old.metadata()?, new.metadata()?);
    if wanted.nlink() > 1 {
        return Err(Refusal::HardLinks(wanted.nlink()).into());
    }
    if (wanted.uid(), wanted.gid()) != (made.uid(), made.gid()) {
        fchown(new, Some(wanted.uid()), Some(wanted.gid())).map_err(Refusal::Owner)?;
    }
    Ok(())
}

/// Gives `new` the extended attributes of `old` and no others. On Linux a file's ACL is one of
/// them, and a new file may have inherited another from its folder.
#[cfg(any(target_os = "linux", target_os = "macos"))]
fn keep_attributes(old: &File, new: &File) -> io::Result<()> {
    use rustix::fs::{XattrFlags, fremovexattr, fsetxattr};

    let (wanted, made) = (attributes_of(old)?, attributes_of(new)?);
    for name in made.keys().filter(|name| !wanted.contains_key(*name)) {
        fremovexattr(new, &name[..])?;
    }
    for (name, value) in wanted.iter().filter(|&(name, value)| made.get(name) != Some(value)) {
        fsetxattr(new, &name[..], value, XattrFlags::empty())?;
    }
    Ok(())
}

#[cfg(any(target_os = "linux", target_os = "macos"))]
fn attributes_of(file: &File) -> io::Result<std::collections::BTreeMap<Vec<u8>, Vec<u8>>> {
    use rustix::fs::{fgetxattr, flistxattr};
    use rustix::io::Errno;

    // Linux allows no longer list or value. Elsewhere a longer one is an error, and is not cut.
    let read = |call: &dyn Fn(&mut [u8]) -> Result<usize, Errno>| {
        let mut buffer = vec![0; 64 * 1024];
        call(&mut buffer).map(|length| buffer[..length].to_vec())
    };
    let names = match read(&|buffer| flistxattr(file, buffer)) {
        Err(Errno::NOTSUP) => Vec::new(),
        names => names?,
    };
    let names = names.split(|&byte| byte == 0).filter(|name| !name.is_empty());
    names.map(|name| Ok((name.to_vec(), read(&|buffer| fgetxattr(file, name, buffer))?))).collect()
}
