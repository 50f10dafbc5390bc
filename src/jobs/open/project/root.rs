//! A project's folder, and the one way by which its `pleach.toml` gets at a file.

use std::path::{Component, Path, PathBuf};

use crate::base::error::Result;
use crate::declarations::is_content_of;
use crate::dtd::file::read_text;
use crate::jobs::open::error::OpenError;
use crate::jobs::open::watch::Watch;

#[derive(Debug)]
pub(super) struct Root {
    /// With every link resolved.
    path: PathBuf,
    watch: Watch,
}

impl Root {
    pub fn new(folder: &Path, watch: &Watch) -> Result<Root> {
        Ok(Root { path: folder.canonicalize()?, watch: watch.clone() })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// A document's path from the root: by the name that it was given, or else by where its folder
    /// really is. The document itself need not exist yet.
    pub fn within(&self, file: &Path) -> Option<PathBuf> {
        let file = std::path::absolute(file).ok()?;
        let inside = |path: &Path| path.strip_prefix(&self.path).ok().map(Path::to_owned);
        let is_plain = !file.components().any(|part| part == Component::ParentDir);
        let real = || Some(file.parent()?.canonicalize().ok()?.join(file.file_name()?));
        inside(&file).filter(|_| is_plain).or_else(|| inside(&real()?))
    }

    /// Where a name really leads, if that is in the project. No error tells whether something
    /// exists outside it.
    fn real(&self, name: &str) -> Result<PathBuf> {
        let outside = || OpenError::OutsideProject(name.into()).into();
        let mut path = self.path.clone();
        let mut has_link = false;
        for part in Path::new(name).components() {
            match part {
                Component::Normal(part) => path.push(part),
                Component::CurDir => {}
                Component::ParentDir if path != self.path => drop(path.pop()),
                _ => return Err(outside()),
            }
            has_link |= path.is_symlink();
        }
        self.watch.note(&path);
        let is_inside = |real: &Path| is_content_of(&self.path, real);
        match path.canonicalize() {
            Ok(real) if is_inside(&real) => Ok(real),
            Err(_) if !has_link && is_inside(&path) => {
                Err(OpenError::NotInProject(name.into()).into())
            }
            _ => Err(outside()),
        }
    }

    pub fn folder(&self, name: &str) -> Result<PathBuf> {
        let real = self.real(name)?;
        if real.is_dir() { Ok(real) } else { Err(OpenError::NoFolder(name.into()).into()) }
    }

    /// A regular file of at most `largest` bytes. A pipe or a device might never end.
    pub fn file(&self, name: &str, largest: u64) -> Result<PathBuf> {
        let real = self.real(name)?;
        match real.metadata()? {
            found if !found.is_file() => Err(OpenError::NoRegularFile(name.into()).into()),
            found if found.len() > largest => {
                Err(OpenError::LargeInProject(name.into(), largest).into())
            }
            _ => Ok(real),
        }
    }

    pub fn text(&self, name: &str, largest: u64) -> Result<String> {
        read_text(&self.file(name, largest)?)
    }
}
