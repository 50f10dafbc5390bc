//! Runs a script in Chromium.

use std::fs;
use std::process::Command;

/// What `page` writes in its `<pre id=out>`. It finds `cases` beside it, as `cases.js`.
pub fn run(page: &str, cases: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name).display().to_string();
    fs::write(path("cases.js"), cases).unwrap();
    fs::write(path("browser.html"), page).unwrap();
    let is_root = Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout == b"0\n");
    let output = Command::new("chromium")
        .args(["--headless", "--disable-gpu", "--disable-background-networking", "--dump-dom"])
        .args(["--disable-component-update", "--host-resolver-rules=MAP * ~NOTFOUND"])
        .args(is_root.then_some("--no-sandbox"))
        .arg(format!("--user-data-dir={}", path("profile")))
        .arg(format!("file://{}", path("browser.html")))
        .output()
        .expect("this test needs chromium");
    let page = String::from_utf8(output.stdout).unwrap();
    page.split_once("<pre id=\"out\">").unwrap().1.split_once("</pre>").unwrap().0.to_owned()
}
