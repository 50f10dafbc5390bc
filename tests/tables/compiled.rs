use std::path::Path;
use std::process::Command;

use crate::common;

/// Builds `fixtures/tables/crate` in a folder of its own, and runs it.
#[test]
#[ignore = "builds another crate"]
fn a_crates_build_script_compiles_its_own_table() {
    let (root, folder) = (env!("CARGO_MANIFEST_DIR"), tempfile::tempdir().unwrap());
    let manifest = format!(
        "[package]\nname = 'shop'\nedition = '2024'\n\
         [[bin]]\nname = 'shop'\npath = 'main.rs'\n\
         [dependencies]\npleach = {{ path = '{root}', default-features = false }}\n\
         [build-dependencies]\npleach = {{ path = '{root}', default-features = false, features = ['codegen'] }}\n\
         [profile.dev]\ndebug = false\n"
    );
    std::fs::write(folder.path().join("Cargo.toml"), manifest).unwrap();
    let fixtures = ["tables/crate/build.rs", "tables/crate/main.rs", "extension/shop.toml"];
    // With this crate's lock file it needs nothing that is not here already.
    for path in
        fixtures.map(common::fixture).into_iter().chain([Path::new(root).join("Cargo.lock")])
    {
        std::fs::copy(&path, folder.path().join(path.file_name().unwrap())).unwrap();
    }

    let output = Command::new(env!("CARGO"))
        .args(["run", "--offline", "--quiet", "--target-dir"])
        .arg(Path::new(env!("CARGO_TARGET_TMPDIR")).join("outside"))
        .current_dir(folder.path())
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let expected = "table: c:forEach\nc:forEach: tbody\ntbody: tr\ntr: x-cell\nx-cell: icon Acme {{ a<b }}\nicon:\n";
    assert_eq!(String::from_utf8(output.stdout).unwrap(), expected);
}
