//! Reads catalogs of either format. An XML one needs the parser, and so is read here.

use std::path::{Path, PathBuf};

use crate::base::error::{Error, ErrorKind, Result};
use crate::declarations::xml_catalog::{
    Action, Entry, Subject, XmlCatalog, XmlCatalogs, normalized,
};
use crate::declarations::{FileResolver, local_path};
use crate::dtd::Dtd;
use crate::parser::Parser;
use crate::tree::{Edge, Node};

const NAMESPACE: &str = "urn:oasis:names:tc:entity:xmlns:xml:catalog";

const SGML_VARIABLE: &str = "SGML_CATALOG_FILES";
const XML_VARIABLE: &str = "XML_CATALOG_FILES";

/// Where Linux, BSD and Homebrew keep the folders `sgml` and `xml`, each with its `catalog`.
const SYSTEM_FOLDERS: [&str; 4] =
    ["/etc", "/usr/local/share", "/usr/local/etc", "/opt/homebrew/etc"];

/// Each sort of entry (6.5), with the attributes that hold its pattern and its target.
const ENTRIES: [(&str, Subject, Action, &str, &str); 10] = [
    ("public", Subject::Public, Action::Map, "publicId", "uri"),
    ("delegatePublic", Subject::Public, Action::Delegate, "publicIdStartString", "catalog"),
    ("system", Subject::System, Action::Map, "systemId", "uri"),
    ("rewriteSystem", Subject::System, Action::Rewrite, "systemIdStartString", "rewritePrefix"),
    ("systemSuffix", Subject::System, Action::Suffix, "systemIdSuffix", "uri"),
    ("delegateSystem", Subject::System, Action::Delegate, "systemIdStartString", "catalog"),
    ("uri", Subject::Uri, Action::Map, "name", "uri"),
    ("rewriteURI", Subject::Uri, Action::Rewrite, "uriStartString", "rewritePrefix"),
    ("uriSuffix", Subject::Uri, Action::Suffix, "uriSuffix", "uri"),
    ("delegateURI", Subject::Uri, Action::Delegate, "uriStartString", "catalog"),
];

impl FileResolver {
    /// Adds an SGML Open or OASIS XML catalog, and those that it names. Earlier catalogs win.
    ///
    /// # Errors
    ///
    /// If the catalog cannot be read, or is cut short.
    pub fn catalog(mut self, path: impl AsRef<Path>) -> Result<FileResolver, Error> {
        let path = path.as_ref();
        let in_it = |error: Error| error.in_file(path.display().to_string());
        let bytes = std::fs::read(path).map_err(|error| in_it(error.into()))?;
        if encoding_rs::UTF_8.decode(&bytes).0.trim_start().starts_with('<') {
            add(self.xml_catalogs(), path).map_err(in_it)?;
        } else {
            self.add_open_catalog(path)?;
        }
        Ok(self)
    }

    /// Adds the catalogs in `SGML_CATALOG_FILES` or, if that is not set, the system's own for SGML.
    /// Those that do not exist are passed over.
    ///
    /// # Errors
    ///
    /// As [`FileResolver::catalog`].
    pub fn system_catalogs(self) -> Result<FileResolver, Error> {
        let paths: Vec<PathBuf> = match std::env::var_os(SGML_VARIABLE) {
            Some(list) => std::env::split_paths(&list).collect(),
            None => system_paths("sgml").collect(),
        };
        paths.iter().filter(|path| path.is_file()).try_fold(self, FileResolver::catalog)
    }

    /// Adds the XML catalogs in `XML_CATALOG_FILES`: paths or `file:` URLs, parted by blanks. Those
    /// that cannot be read are passed over.
    #[must_use]
    pub fn listed_xml_catalogs(self) -> FileResolver {
        let list = std::env::var(XML_VARIABLE).unwrap_or_default();
        let paths = list.split_ascii_whitespace().filter_map(local_path);
        self.with_readable(paths.map(|path| PathBuf::from(&*path)))
    }

    /// The same or, if that variable is not set, the system's own, such as `/etc/xml/catalog`.
    #[must_use]
    pub fn system_xml_catalogs(self) -> FileResolver {
        match std::env::var_os(XML_VARIABLE) {
            Some(_) => self.listed_xml_catalogs(),
            None => self.with_readable(system_paths("xml")),
        }
    }

    fn with_readable(mut self, paths: impl Iterator<Item = PathBuf>) -> FileResolver {
        paths.for_each(|path| drop(add(self.xml_catalogs(), &path)));
        self
    }
}

fn system_paths(syntax: &str) -> impl Iterator<Item = PathBuf> {
    SYSTEM_FOLDERS.iter().map(move |folder| [folder, syntax, "catalog"].iter().collect())
}

/// A catalog that it names and that cannot be read counts as empty (section 8).
fn add(catalogs: &mut XmlCatalogs, path: &Path) -> Result<()> {
    let root = path.canonicalize()?;
    let mut pending = vec![(read(&root)?, root.clone())];
    catalogs.roots.push(root);
    while let Some((catalog, path)) = pending.pop() {
        let delegates = catalog.entries.iter().filter(|entry| entry.action == Action::Delegate);
        for named in delegates.map(|entry| &entry.target).chain(&catalog.next) {
            if *named != path && !catalogs.files.contains_key(named) && named.is_file() {
                catalogs.files.insert(named.clone(), XmlCatalog::default());
                pending.extend(read(named).map(|read| (read, named.clone())));
            }
        }
        catalogs.files.insert(path, catalog);
    }
    Ok(())
}

/// What an element hands down to those inside it.
#[derive(Clone)]
struct Scope {
    /// `None` if it is no local file.
    base: Option<PathBuf>,
    prefers_public: bool,
}

impl Scope {
    fn inside(&self, element: Node<'_>) -> Scope {
        Scope {
            base: element.attribute("xml:base").map_or(self.base.clone(), |uri| self.resolve(uri)),
            prefers_public: element
                .attribute("prefer")
                .map_or(self.prefers_public, |it| it != "system"),
        }
    }

    /// A closing `/` is kept, since a rewritten identifier follows it directly.
    fn resolve(&self, uri: &str) -> Option<PathBuf> {
        let path = PathBuf::from(&*local_path(uri)?);
        let Some(base) = &self.base else { return path.is_absolute().then_some(path) };
        let is_folder = base.as_os_str().as_encoded_bytes().ends_with(b"/");
        Some(base.parent().filter(|_| !is_folder).unwrap_or(base).join(path))
    }

    fn catalog(&self, uri: &str) -> Option<PathBuf> {
        let path = self.resolve(uri)?;
        Some(path.canonicalize().unwrap_or(path))
    }

    /// `None` for any other element, and for an entry that leads to the network.
    fn entry(&self, element: Node<'_>) -> Option<Entry> {
        let sort = ENTRIES.iter().find(|(name, ..)| element.local_name() == Some(name));
        let &(_, subject, action, pattern, target) = sort?;
        let (pattern, uri) =
            (normalized(subject, element.attribute(pattern)?), element.attribute(target)?);
        let target =
            if action == Action::Delegate { self.catalog(uri) } else { self.resolve(uri) }?;
        Some(Entry { subject, action, pattern, target, prefers_public: self.prefers_public })
    }
}

fn read(path: &Path) -> Result<XmlCatalog> {
    let document = Parser::new(&Dtd::xml()).parse_vec(std::fs::read(path)?)?;
    let root = document.root_element().filter(|root| root.local_name() == Some("catalog"));
    let Some(root) = root else {
        return Err(Error::new(
            ErrorKind::Unsupported,
            "this is markup, but its root is no `catalog`",
        ));
    };
    let mut scopes = vec![Scope { base: Some(path.into()), prefers_public: true }];
    let (mut catalog, mut walk) = (XmlCatalog::default(), root.walk());
    while let Some(edge) = walk.next() {
        let (Edge::Enter(node), Some(outer)) = (edge, scopes.last()) else {
            scopes.pop();
            continue;
        };
        let scope = outer.inside(node);
        // A catalog may leave it to its DTD, which is not read, to declare the namespace.
        if node.namespace().is_some_and(|namespace| namespace != NAMESPACE) {
            walk.skip_children();
        } else if node.local_name() == Some("nextCatalog") {
            catalog.next.extend(node.attribute("catalog").and_then(|uri| scope.catalog(uri)));
        } else {
            catalog.entries.extend(scope.entry(node));
        }
        scopes.push(scope);
    }
    Ok(catalog)
}
