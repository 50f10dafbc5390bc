//! `--in-place` is as careful as an editor, and `--diff` gives a patch that applies.

use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Child, Command};

use rustix::fs::{XattrFlags, getxattr, setxattr};
use rustix::process::{Pid, Signal, kill_process};

use crate::folder::{Folder, assert_has};

const EDIT: &str = "edit a --set k=v -q -i";

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(path).unwrap()
}

#[test]
fn a_read_only_file_and_one_with_two_names_are_refused() {
    let folder = Folder::new().with("a.html", "<a>").with("b.html", "<a>");
    let path = |name| folder.0.path().join(name);
    fs::set_permissions(path("a.html"), fs::Permissions::from_mode(0o444)).unwrap();
    fs::hard_link(path("b.html"), path("c.html")).unwrap();
    assert_has(&folder.pleach(EDIT).arg("a.html").fails(), "read-only");
    assert_has(&folder.pleach(EDIT).arg("b.html").fails(), "2 hard links");
    assert_eq!([read(path("a.html")), read(path("b.html"))], ["<a>", "<a>"]);
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 3);
}

#[test]
#[ignore = "needs root"]
fn another_users_file_is_refused_unless_its_owner_can_be_kept() {
    const NOBODY: u32 = 65534;
    let folder = Folder::new().with("open.html", "<a>").with("closed.html", "<a>");
    let path = |name| folder.0.path().join(name);
    fs::copy(env!("CARGO_BIN_EXE_pleach"), path("pleach")).unwrap();
    for (name, mode) in [("", 0o777), ("open.html", 0o666), ("closed.html", 0o644)] {
        fs::set_permissions(path(name), fs::Permissions::from_mode(mode)).unwrap();
    }
    for (name, cause) in [("open.html", "owner and group"), ("closed.html", "may not be written")] {
        let mut command = Command::new(path("pleach"));
        command.args(EDIT.split(' ')).arg(path(name)).uid(NOBODY).gid(NOBODY);
        assert_has(&String::from_utf8_lossy(&command.output().unwrap().stderr), cause);
        assert_eq!(read(path(name)), "<a>");
    }
    chown(path("open.html"), Some(NOBODY), Some(NOBODY)).unwrap();
    folder.pleach(EDIT).arg("open.html").succeeds();
    assert_eq!(fs::metadata(path("open.html")).unwrap().uid(), NOBODY);
}

/// A list in which one named user may read, and the file's group may not.
fn access_list() -> Vec<u8> {
    let entries = [(0x01, 6, !0), (0x02, 4, 4321), (0x04, 0, !0), (0x10, 4, !0), (0x20, 0, !0)];
    let entry = |(tag, rights, id): (u16, u16, u32)| {
        [&tag.to_le_bytes()[..], &rights.to_le_bytes(), &id.to_le_bytes()].concat()
    };
    [2, 0, 0, 0].into_iter().chain(entries.into_iter().flat_map(entry)).collect()
}

#[test]
#[ignore = "needs a file system with ACLs and extended attributes"]
fn the_access_list_and_extended_attributes_are_kept_and_none_is_gained() {
    const ACL: &str = "system.posix_acl_access";
    let folder = Folder::new().with("a.html", "<a>").with("b.html", "<a>");
    let path = |name| folder.0.path().join(name);
    let set = |name, key: &str, value: &[u8]| {
        setxattr(path(name), key, value, XattrFlags::empty()).unwrap()
    };
    let get = |name, key: &str| {
        let mut buffer = [0; 256];
        getxattr(path(name), key, &mut buffer).ok().map(|length| buffer[..length].to_vec())
    };
    set("a.html", ACL, &access_list());
    set("a.html", "user.origin", b"tea");
    set("", "system.posix_acl_default", &access_list());
    folder.pleach(EDIT).arg(".").succeeds();
    assert_eq!(read(path("a.html")), "<a k=\"v\">");
    assert_eq!(get("a.html", ACL), Some(access_list()));
    assert_eq!(get("a.html", "user.origin").unwrap(), b"tea");
    assert_eq!(get("b.html", ACL), None);
}

#[test]
fn a_link_is_not_followed_out_of_the_folder() {
    let folder = Folder::new().with("site/a.html", "<a>").with("secret.html", "<a>");
    symlink("../secret.html", folder.0.path().join("site/b.html")).unwrap();
    let outcome = folder.pleach("edit a --set k=v -i site").run();
    assert_has(&outcome.stderr, "b.html: passed over");
    assert_eq!(read(folder.0.path().join("secret.html")), "<a>");
    folder.pleach(EDIT).arg("site/b.html").succeeds();
    assert_eq!(read(folder.0.path().join("secret.html")), "<a k=\"v\">");
}

/// Starts an edit of a large file, and stops the process while its temporary file exists.
fn stopped_while_writing() -> (Folder, Child) {
    let page = format!("<a><!--{}-->", "x".repeat(1 << 20));
    for _ in 0..50 {
        let folder = Folder::new().with("a.html", &page);
        let mut child = folder.pleach(EDIT).arg("a.html").command.spawn().unwrap();
        let is_writing = || fs::read_dir(&folder.0).unwrap().count() > 1;
        while !is_writing() && child.try_wait().unwrap().is_none() {}
        if child.try_wait().unwrap().is_none() {
            let (pid, status) = (Pid::from_child(&child), format!("/proc/{}/status", child.id()));
            kill_process(pid, Signal::STOP).unwrap();
            while !["State:\tT", "State:\tZ"].iter().any(|state| read(&status).contains(state)) {}
            if is_writing() {
                return (folder, child);
            }
            kill_process(pid, Signal::CONT).unwrap();
        }
        child.wait().unwrap();
    }
    panic!("the temporary file was never seen");
}

#[test]
fn a_signal_leaves_no_temporary_file() {
    let (folder, mut child) = stopped_while_writing();
    for signal in [Signal::TERM, Signal::CONT] {
        kill_process(Pid::from_child(&child), signal).unwrap();
    }
    let status = child.wait().unwrap();
    assert!(status.success() || status.signal() == Some(Signal::TERM.as_raw()), "{status}");
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 1);
}

#[test]
fn a_file_that_changed_since_it_was_read_is_refused() {
    // The process may have been stopped just after its last look at the file, so this tries again.
    let refused = (0..20).find_map(|_| {
        let (folder, child) = stopped_while_writing();
        fs::write(folder.0.path().join("a.html"), "saved meanwhile").unwrap();
        kill_process(Pid::from_child(&child), Signal::CONT).unwrap();
        let output = child.wait_with_output().unwrap();
        (!output.status.success()).then_some((folder, output.stderr))
    });
    let (folder, message) = refused.unwrap();
    assert_has(&String::from_utf8_lossy(&message), "changed while it was being edited");
    assert_eq!(read(folder.0.path().join("a.html")), "saved meanwhile");
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 1);
}

#[test]
#[ignore = "needs git"]
fn a_diff_of_a_file_outside_the_current_folder_applies() {
    let folder = Folder::new().with("site/x.html", "<a>\n").with("site/sub/y.html", "");
    let (top, site) = (folder.0.path().to_owned(), folder.0.path().join("site"));
    let git = |folder: &Path, words: &[&str]| {
        Command::new("git").args(words).current_dir(folder).status().unwrap()
    };
    for (base, value) in [(&site, "1"), (&top, "2")] {
        let mut run = folder.pleach(&format!("edit a --set k={value} --diff ../x.html"));
        run.command.current_dir(site.join("sub"));
        let outcome = run.run();
        assert_has(
            &outcome.stderr,
            &format!("applies in {}\n", base.canonicalize().unwrap().display()),
        );
        fs::write(base.join("diff"), outcome.stdout).unwrap();
        assert!(git(base, &["apply", "diff"]).success());
        assert_eq!(read(site.join("x.html")), format!("<a k=\"{value}\">\n"));
        git(&top, &["init", "-q"]);
    }
}
