//! A real client, with the cookbook's project.

use std::path::Path;
use std::process::{Command, Stdio};

#[test]
#[ignore = "needs Neovim"]
fn neovim_checks_completes_fixes_and_renames() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let (home, mut neovim) = (tempfile::tempdir().unwrap(), Command::new("nvim"));
    neovim.args(["--headless", "--clean", "-n", "-S"]).arg(root.join("tests/lsp/neovim.lua"));
    neovim.current_dir(root.join("fixtures/cookbook/team")).stdin(Stdio::null());
    neovim.env("PLEACH", env!("CARGO_BIN_EXE_pleach"));
    neovim.env("XDG_CACHE_HOME", home.path()).env("XDG_STATE_HOME", home.path());
    let output = neovim.output().expect("cannot run nvim");
    let (said, errors) =
        (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
    assert!(output.status.success() && said == "all done", "{said}\n{errors}");
}
