//! The resolver that reads local files, and only those that it was told it may.

use std::borrow::Cow;
use std::io;
use std::path::{Component, Path, PathBuf};

use super::catalog::Catalogs;
use super::xml_catalog::XmlCatalogs;
use super::{Request, Resolver, Resource, Unresolved};
use crate::base::error::{Error, Result};

/// Finds DTDs and entities in local files. It never uses the network.
///
/// It reads the files that a catalog names, the modules that those include, and the files under an
/// allowed directory. A new one has neither catalogs nor directories, and so reads nothing.
///
/// ```no_run
/// use pleach::{Dtd, FileResolver, Parser, Syntax};
///
/// let files = FileResolver::new().system_catalogs()?.allow_dir("book")?;
/// let parser = Parser::new(&Dtd::new(Syntax::Sgml)).resolver(files).location("book/main.sgml");
/// let doc = parser.parse_bytes(&std::fs::read("book/main.sgml")?)?;
/// # Ok::<(), pleach::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct FileResolver {
    /// The catalogs, in the order in which they were added.
    catalogs: Vec<Listing>,
    /// The canonical paths of the directories that documents may read from.
    allowed: Vec<PathBuf>,
}

/// A run of SGML Open catalogs, and the run of XML catalogs that was added after them.
#[derive(Clone, Debug, Default)]
struct Listing {
    open: Catalogs,
    xml: XmlCatalogs,
}

impl FileResolver {
    /// A resolver that may read nothing yet.
    pub fn new() -> FileResolver {
        FileResolver::default()
    }

    pub(crate) fn add_open_catalog(&mut self, path: &Path) -> Result<()> {
        let mut listing =
            self.catalogs.pop_if(|last| last.xml.roots.is_empty()).unwrap_or_default();
        listing.open.add(path)?;
        self.catalogs.push(listing);
        Ok(())
    }

    /// The run of XML catalogs that the next one joins.
    pub(crate) fn xml_catalogs(&mut self) -> &mut XmlCatalogs {
        let listing = self.catalogs.pop().unwrap_or_default();
        &mut self.catalogs.push_mut(listing).xml
    }

    fn listed(&self, request: &Request<'_>, is_last_resort: bool) -> Option<PathBuf> {
        self.catalogs.iter().find_map(|Listing { open, xml }| {
            let found = open.find(request, is_last_resort).map(Path::to_owned);
            found.or_else(|| xml.find(request, is_last_resort))
        })
    }

    /// Lets documents read the files under this directory, once `..` and links are resolved. A
    /// relative name that is not found beside the file that gives it is looked for here too.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Io`](crate::ErrorKind::Io) if it is not a directory.
    pub fn allow_dir(mut self, path: impl AsRef<Path>) -> Result<FileResolver, Error> {
        let path = path.as_ref();
        let real = path.read_dir().and_then(|_| path.canonicalize());
        self.allowed.push(real.map_err(|it| Error::from(it).in_file(path.display().to_string()))?);
        Ok(self)
    }

    fn by_system_id(&self, request: &Request<'_>, id: &str) -> Result<Resource> {
        let name = local_path(id).ok_or_else(|| Unresolved::Url(id.into()))?;
        let name = &without_detours(Path::new(&*name));
        let folder = request.base().and_then(|base| Path::new(base).parent());
        let beside = folder.unwrap_or(Path::new("")).join(name);
        if request.is_trusted() {
            return read(&beside, &beside).map(Resource::trusted);
        }
        let elsewhere = self.allowed.iter().map(|folder| folder.join(name));
        for path in std::iter::once(beside.clone()).chain(elsewhere) {
            if let Some(real) = path.canonicalize().ok().filter(|real| self.is_allowed(real)) {
                return read(&real, &path);
            }
        }
        // The message must not tell a document which files exist outside the allowed directories.
        let is_plain = !name.components().any(|part| part == Component::ParentDir);
        let folder = beside.parent().and_then(|folder| folder.join(".").canonicalize().ok());
        if is_plain && !beside.is_symlink() && folder.is_some_and(|it| self.is_allowed(&it)) {
            return Err(Unresolved::Missing(id.into()).into());
        }
        Err(Unresolved::NotAllowed(id.into()).into())
    }

    fn is_allowed(&self, real: &Path) -> bool {
        self.allowed.iter().any(|folder| is_content_of(folder, real))
    }
}

/// Whether a path is under a folder, and not among what git keeps there, which may hold a token.
pub(crate) fn is_content_of(folder: &Path, path: &Path) -> bool {
    path.strip_prefix(folder).is_ok_and(|rest| rest.iter().all(|part| part != ".git"))
}

impl Resolver for FileResolver {
    fn resolve(&self, request: &Request<'_>) -> Result<Resource, Error> {
        let listed = |is_last_resort| {
            let path = self.listed(request, is_last_resort)?;
            Some(read(&path, &path).map(Resource::trusted))
        };
        listed(false).unwrap_or_else(|| match request.system_id() {
            Some(id) => {
                self.by_system_id(request, id).or_else(|it| listed(true).unwrap_or(Err(it)))
            }
            None => {
                let id = request.public_id().unwrap_or(request.name());
                Err(Unresolved::NotListed(id.into()).into())
            }
        })
    }

    fn locate(&self, request: &Request<'_>) -> Option<String> {
        self.listed(request, false).map(|path| path.display().to_string())
    }
}

/// Drops each `folder/..`, by which a document could learn whether that folder exists.
fn without_detours(path: &Path) -> PathBuf {
    let mut parts = Vec::new();
    for part in path.components() {
        let is_undone = |last: &mut Component<'_>| matches!(last, Component::Normal(_));
        if part != Component::ParentDir || parts.pop_if(is_undone).is_none() {
            parts.push(part);
        }
    }
    parts.into_iter().collect()
}

/// Turns a system identifier, which is a URI, into a path. A URL that is not local has none.
pub(crate) fn local_path(id: &str) -> Option<Cow<'_, str>> {
    let path = match id.split_once("://") {
        Some(("file", path)) => {
            Some(path.strip_prefix("localhost").unwrap_or(path)).filter(|it| it.starts_with('/'))
        }
        Some(_) => None,
        None => Some(id.strip_prefix("file:").filter(|it| it.starts_with('/')).unwrap_or(id)),
    }?;
    Some(percent_encoding::percent_decode_str(path).decode_utf8().unwrap_or(path.into()))
}

fn read(path: &Path, shown: &Path) -> Result<Resource> {
    let location = shown.display().to_string();
    // A pipe or a device might never end.
    let bytes = path.metadata().and_then(|found| match found.is_file() {
        true => std::fs::read(path),
        false => Err(io::Error::other("not a regular file")),
    });
    Ok(Resource::new(&location, bytes.map_err(|error| Error::from(error).in_file(&location))?))
}
