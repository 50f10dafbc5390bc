//! A `pleach.toml`, a form feed, and a DTD or a table that it may name. No secret may be read.

#![no_main]

use std::fs;
use std::sync::LazyLock;

use pleach::files::{Opener, Options, Project};
use tempfile::TempDir;

const SECRET: &str = "Darjeeling";

static FOLDER: LazyLock<TempDir> = LazyLock::new(|| {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("in")).unwrap();
    fs::write(folder.path().join("out"), SECRET).unwrap();
    std::os::unix::fs::symlink("../out", folder.path().join("in/link")).unwrap();
    folder
});

pleach_fuzz::target!(|data| {
    let ((config, table), inside) = (pleach_fuzz::halves(data), FOLDER.path().join("in"));
    for (name, bytes) in [("pleach.toml", config), ("a.dtd", table), ("a.toml", table)] {
        fs::write(inside.join(name), bytes).unwrap();
    }
    let read = || {
        let opener = Opener::new(Options::new()).project(Project::find(&inside)?);
        let setup = opener.for_file(Some(&inside.join("a.xml")), b"")?;
        setup.parser().parse("<a>&b;</a>").map(|document| document.root().text())
    };
    let is_given = String::from_utf8_lossy(data).contains(SECRET);
    assert!(is_given || !format!("{:?}", read()).contains(SECRET));
});
