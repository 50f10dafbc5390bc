//! Gives a file new bytes, all or none.

use std::io::Write;
use std::path::Path;

use crate::{Result, wrong_usage};

/// Writes a hidden file beside the old one, and renames it once it is safely on the disk. `path`
/// holds no link.
pub fn atomically(path: Option<&Path>, bytes: &[u8]) -> Result<()> {
    let Some((path, folder)) =
        path.filter(|path| path.is_file()).and_then(|path| Some((path, path.parent()?)))
    else {
        return Err(wrong_usage("--in-place can replace only a regular file"));
    };
    let old = path.metadata()?;
    let mut new = tempfile::Builder::new().prefix(".pleach-").tempfile_in(folder)?;
    new.write_all(bytes)?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away, but a member of its group may keep that.
        let _ = fchown(&new, Some(old.uid()), Some(old.gid()))
            .or_else(|_| fchown(&new, None, Some(old.gid())));
    }
    new.as_file().set_permissions(old.permissions())?;
    new.as_file().sync_all()?;
    new.persist(path).map_err(|failure| failure.error)?;
    Ok(())
}
