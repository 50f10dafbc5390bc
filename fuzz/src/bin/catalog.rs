//! A catalog of either format, a form feed, and a document that is read with it.

#![no_main]

use std::sync::LazyLock;

use pleach::{Dtd, FileResolver, Parser, Syntax};
use tempfile::TempDir;

static FOLDER: LazyLock<TempDir> = LazyLock::new(|| {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.dtd"), "<!ELEMENT a ANY><!ENTITY b 'Tea'>").unwrap();
    folder
});

pleach_fuzz::target!(|data| {
    let (catalog, document) = pleach_fuzz::halves(data);
    let path = FOLDER.path().join("catalog");
    std::fs::write(&path, catalog).unwrap();
    for dtd in [Dtd::xml(), Dtd::new(Syntax::Sgml)] {
        let Ok(files) = FileResolver::new().catalog(&path) else { return };
        drop(Parser::new(&dtd).resolver(files).parse_bytes(document));
    }
});
