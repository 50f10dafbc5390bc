//! `pleach edit` and `--format source`.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::cli::{Outcome, Run, pleach};

fn in_folder(folder: &Path, arguments: &[&str]) -> Run {
    let mut run = pleach(["edit", "a", "--set", "k=v"].iter().chain(arguments));
    run.command.current_dir(folder);
    run
}

fn read(folder: &Path, name: &str) -> String {
    fs::read_to_string(folder.join(name)).unwrap()
}

#[test]
fn the_source_gains_no_line_end() {
    let text = "\u{FEFF}<P>a\r\n<b>";
    assert_eq!(pleach(["-f", "source"]).stdin(text).succeeds(), text);
}

#[test]
fn it_writes_the_source_and_ends_with_a_count() {
    let run = |selector| pleach(["edit", selector, "--add-class", "-m"]).stdin("<A><a>").run();
    let outcome = |status, stdout: &str, count: &str| Outcome {
        status,
        stdout: stdout.into(),
        stderr: format!("pleach: {count} file changed\n"),
    };
    assert_eq!(run("a"), outcome(0, "<A class=\"-m\"><a class=\"-m\">", "2 matches; 1 of 1"));
    assert_eq!(run("b"), outcome(1, "<A><a>", "0 matches; 0 of 1"));
}

#[test]
fn wrong_usage_is_named() {
    let cases: [(&[&str], &str); 6] = [
        (&["a"], "--set"),
        (&["a", "--set", "k"], "`=`"),
        (&["a[", "--remove"], "selector `a[`"),
        (&["a", "--remove", "-i"], "standard input"),
        (&["a", "--remove", "fixtures"], "--diff or --in-place"),
        (&["a", "--remove", "--rename", "b"], "cannot be used with"),
    ];
    for (arguments, cause) in cases {
        let message = pleach(["edit"].iter().chain(arguments)).fails();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_file_that_is_refused_stays_whole_and_the_rest_go_on() {
    let folder = tempfile::tempdir().unwrap();
    let warc = "WARC/1.1\r\nWARC-Type: response\r\nWARC-Target-URI: http://example.org/\r\n\
                Content-Type: application/http\r\nContent-Length: 22\r\n\r\n\
                HTTP/1.1 200 OK\r\n\r\n<a>\r\n\r\n";
    let mut packer = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
    std::io::Write::write_all(&mut packer, b"<a></a>").unwrap();
    let files = [
        ("code.html", b"<a>{{ b }}</a>".to_vec(), "--force"),
        ("crawl.html", warc.into(), "holds pages"),
        ("packed.html", packer.finish().unwrap(), "compressed"),
    ];
    files.iter().for_each(|(name, bytes, _)| fs::write(folder.path().join(name), bytes).unwrap());
    fs::write(folder.path().join("plain.html"), "1<a></a>").unwrap();
    let arguments = ["edit", "a", "--remove", "--extend", "jinja", "-i"];
    let outcome = pleach(arguments).arg(folder.path()).run();
    assert_eq!((outcome.status, read(folder.path(), "plain.html").as_str()), (2, "1"));
    assert_eq!(outcome.stderr.lines().count(), 4, "{outcome:?}");
    for ((name, bytes, cause), line) in files.iter().zip(outcome.stderr.lines()) {
        assert!(line.contains(name) && line.contains(cause), "{line}");
        assert_eq!(&fs::read(folder.path().join(name)).unwrap(), bytes);
    }
}

#[cfg(unix)]
#[test]
fn a_file_is_replaced_once_through_a_link_and_keeps_its_permissions() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let [link, page, other] = ["link.php", "page.php", "same.php"].map(|it| folder.path().join(it));
    fs::write(&page, "<a></a>").unwrap();
    fs::write(&other, "<a k=v></a>").unwrap();
    fs::set_permissions(&page, fs::Permissions::from_mode(0o754)).unwrap();
    symlink("page.php", &link).unwrap();
    let inode = fs::metadata(&other).unwrap().ino();

    let outcome = in_folder(folder.path(), &["-i", "--glob", "*.php", "."]).run();
    assert_eq!(outcome.stderr, "pleach: 2 matches; 1 of 2 files changed\n");
    assert_eq!(read(folder.path(), "page.php"), "<a k=\"v\"></a>");
    assert!(link.is_symlink());
    assert_eq!(fs::metadata(&page).unwrap().mode() & 0o777, 0o754);
    assert_eq!(fs::metadata(&other).unwrap().ino(), inode);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 3);
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_leaves_the_old_file() {
    let (folder, text) = (tempfile::tempdir().unwrap(), "<a></a>".repeat(1000));
    fs::write(folder.path().join("page.html"), &text).unwrap();
    // A limit on the size of files stands in for a full disk.
    let script = "trap '' XFSZ; ulimit -f 2; exec \"$0\" edit a --set k=v -i page.html";
    let mut shell = Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_pleach")]).current_dir(&folder);
    assert_eq!(shell.output().unwrap().status.code(), Some(2));
    assert_eq!(read(folder.path(), "page.html"), text);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
#[ignore = "needs git"]
fn git_applies_the_diff() {
    let folder = tempfile::tempdir().unwrap();
    let long = format!("<a></a>\n{}<a></a>\n", "x\n".repeat(20));
    let files: [(&str, &[u8]); 4] = [
        ("two hunks.html", long.as_bytes()),
        ("no \"end\".html", b"x\r\n<a></a>\r\ny"),
        ("légacy.html", b"<meta charset=latin1>\n\xE9\r<a></a>"),
        ("same.html", b"x"),
    ];
    files.iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
    let diff = in_folder(folder.path(), &["--diff", "."]).command.output().unwrap().stdout;
    assert_eq!(read(folder.path(), files[0].0), long);
    fs::write(folder.path().join("diff"), diff).unwrap();
    let git = Command::new("git").args(["apply", "diff"]).current_dir(&folder).output().unwrap();
    assert!(git.status.success(), "{git:?}");
    for (name, bytes) in files {
        let expected = bytes.escape_ascii().to_string().replace("<a>", "<a k=\\\"v\\\">");
        assert_eq!(
            fs::read(folder.path().join(name)).unwrap().escape_ascii().to_string(),
            expected
        );
    }
}

#[test]
fn it_warns_as_select_does_and_offers_only_what_it_takes() {
    let edit =
        |more: &[&str], text| pleach(["edit", "--syntax=xml"].iter().chain(more)).stdin(text);
    let other_case = edit(&["pubdate", "--remove"], "<a><pubDate/></a>").run();
    assert!(other_case.status == 1 && other_case.stderr.contains("`pubDate`"), "{other_case:?}");
    let repaired = edit(&["b", "--remove", "--recover"], "<a>&<b/></a>").run();
    assert!(
        repaired.stdout == "<a>&</a>" && repaired.stderr.contains("(repaired)"),
        "{repaired:?}"
    );
    for markup in ["<b>", "</b>", "<b></c>"] {
        let error = edit(&["a", "--append", markup, "-q"], "<a/>").fails();
        assert!(error.ends_with("tags do not pair up (--force goes ahead)\n"), "{error}");
    }
    let help = pleach(["edit", "--help"]).succeeds();
    assert!(!help.contains("--status") && help.contains("Files or folders;"), "{help}");
}

#[test]
fn code_after_a_bracket_in_the_tag_of_a_script_is_not_overwritten() {
    for (page, language) in [
        ("<script src=\"<?= $a->url ?>\"></script>", "--extend php"),
        ("<script onload=\"() => f()\" src=\"{{ url }}\">go()</script>", "--extend "),
    ] {
        let error = pleach(["edit", "script", "--set", "src=b.js", "-q"]).stdin(page).fails();
        assert!(error.contains(language), "{error}");
    }
}

#[test]
fn a_match_inside_code_is_pointed_out() {
    let run = pleach("edit img --set k=v --extend php".split(' '));
    let outcome = run.stdin("<img>\n<?php echo '<img><b><img>' ?>").run();
    let warning = "<stdin>:2:13: `img` also seems to match inside template code";
    assert!(outcome.status == 0 && outcome.stderr.contains(warning), "{outcome:?}");
    assert!(outcome.stderr.contains("(and 1 more)"), "{outcome:?}");
}

#[test]
fn a_fault_of_an_xpath_has_no_place_in_the_file() {
    let text = "<r xmlns:a='urn:a'><b/></r>";
    let error = pleach(["edit", "-x", "//z:b", "--remove", "--syntax", "xml"])
        .arg("-q")
        .stdin(text)
        .fails();
    assert!(error.contains("<stdin>: selector `//z:b`, column 3: "), "{error}");
    assert!(error.contains("--namespace z=URI"), "{error}");

    let folder = tempfile::tempdir().unwrap();
    let rules = folder.path().join("rules.toml");
    fs::write(&rules, "[[rule]]\nxpath = '//z:b'\nremove = true").unwrap();
    let error =
        pleach(["edit", "--syntax", "xml", "--rules"]).arg(rules).arg("-q").stdin(text).fails();
    assert!(error.contains("<stdin>: in a rule's XPath: "), "{error}");
    assert!(error.contains("[namespaces]"), "{error}");
}
