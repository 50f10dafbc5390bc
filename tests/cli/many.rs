//! Many documents in one run.

use crate::records::{gzip, page};
use crate::{Folder, assert_has};

fn site() -> Folder {
    Folder::new()
        .with("site/b.html", "<p>b")
        .with("site/a/z.HTM.gz", gzip("<p>z"))
        .with("site/c d.xml", "<p>c</p>")
        .with("site/.cache/e.html", "<p>e")
}

#[test]
fn a_folder_is_read_in_order_of_name() {
    assert_eq!(site().pleach("select p -t site").succeeds(), "z\nb\nc\n");
}

#[test]
fn what_a_folder_leaves_out_is_reported() {
    let folder = site().with("site/logo.png", "<p>png").with("empty/notes.txt", "");
    let outcome = folder.pleach("select p -t site").run();
    assert_eq!((outcome.status, &*outcome.stdout), (0, "z\nb\nc\n"));
    assert_has(&outcome.stderr, "passed over 1 file");
    assert_has(&folder.pleach("empty").fails(), "no file here");
    assert_has(&folder.pleach("--files-from empty/notes.txt").run().stderr, "lists no file");
}

#[test]
fn a_list_may_be_saved_in_any_ordinary_way() {
    let plain = "site/c d.xml\nsite/b.html\n";
    let utf16 = format!("\u{FEFF}{plain}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let others = ["\u{FEFF}\r\nsite/c d.xml \r\n \r\n\tsite/b.html", plain];
    for list in others.map(Vec::from).into_iter().chain([utf16]) {
        let folder = site().with("list", &list);
        assert_eq!(folder.pleach("select p -t --files-from list").succeeds(), "c\nb\n");
        assert_eq!(
            folder.pleach("select p -t site/a --files-from -").stdin(list).succeeds(),
            "z\nc\nb\n"
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_listed_name_may_hold_any_bytes() {
    use std::os::unix::ffi::OsStrExt;

    let folder = Folder::new();
    std::fs::write(folder.0.path().join(std::ffi::OsStr::from_bytes(b"th\xE9 ")), "<p>x").unwrap();
    assert_eq!(folder.pleach("select p -t --files-from -").stdin(b"th\xE9 \n").succeeds(), "x\n");
}

#[test]
fn nuls_end_names_only_on_request() {
    let folder = site().with("list", "site/c d.xml\0site/b.html\0").with("utf16", "a\0b\0\n\0");
    assert_eq!(folder.pleach("select p -t -0 --files-from list").succeeds(), "c\nb\n");
    assert_has(&folder.pleach("--files-from utf16").fails(), "save it as UTF-8, or add --null");
}

#[cfg(unix)]
#[test]
fn a_link_to_a_folder_is_followed_only_where_it_is_named() {
    let folder = site();
    for (target, link) in [("a", "site/link"), ("b.html", "site/z.html")] {
        std::os::unix::fs::symlink(target, folder.0.path().join(link)).unwrap();
    }
    let outcome = folder.pleach("select p -t site").run();
    assert_eq!((outcome.status, &*outcome.stdout), (0, "z\nb\nc\nb\n"));
    assert_has(&outcome.stderr, "passed over 1 file or link");
    assert_eq!(folder.pleach("select p -t site/link").succeeds(), "z\n");
}

#[test]
fn dump_says_which_document_is_which() {
    let folder = Folder::new().with("a.html", "1").with("b.html", "2");
    let text = folder.pleach("-f text a.html b.html").succeeds();
    assert_eq!(text, "==> a.html <==\n1\n==> b.html <==\n2\n");
    let json = folder.pleach("-f json a.html b.html").succeeds();
    let starts: Vec<&str> = json.lines().map(|line| &line[..16]).collect();
    assert_eq!(starts, ["{\"file\":\"a.html\"", "{\"file\":\"b.html\""]);
}

#[test]
fn a_bad_document_is_reported_and_the_rest_go_on() {
    let folder = site().with("bad.xml", "<p>\n</q>");
    let outcome = folder.pleach("select p -t none.html site/b.html bad.xml site/a").run();
    assert_eq!((outcome.status, &*outcome.stdout), (2, "b\nz\n"));
    let errors: Vec<&str> = outcome.stderr.lines().collect();
    assert!(
        matches!(errors[..], [a, b] if a.contains("none.html") && b.contains("bad.xml:2:")),
        "{errors:?}"
    );
}

#[test]
fn any_number_of_jobs_keeps_the_order() {
    let (mut folder, mut expected) = (Folder::new(), String::new());
    for file in 0..60 {
        let mut document = |record: usize| {
            expected += &format!("{file}.{record}\n");
            format!("{}<p>{file}.{record}", "<br>".repeat((file + record) % 7 * 200))
        };
        folder = if file % 3 == 0 {
            let records: Vec<u8> =
                (0..20).flat_map(|record| gzip(page("", document(record)))).collect();
            folder.with(&format!("{file:02}.warc.gz"), records)
        } else {
            folder.with(&format!("{file:02}.html"), document(0))
        };
    }
    for jobs in [1, 2, 5, 32] {
        assert_eq!(folder.pleach(&format!("select p -t -j {jobs} .")).succeeds(), expected);
    }
}

#[test]
fn one_archive_gives_every_page_in_order_up_to_its_fault() {
    let padding =
        |record: usize| " ".repeat(if record % 40 == 7 { 5 << 20 } else { record % 9 * 500 });
    let mut crawl: Vec<u8> =
        (0..100).flat_map(|record| page("", format!("{}<p>{record}", padding(record)))).collect();
    crawl.extend(&page("", "<p>cut")[..30]);
    let folder = Folder::new().with("a.warc", crawl);
    let expected: String = (0..100).map(|record| format!("{record}\n")).collect();
    for jobs in [1, 2, 32] {
        let outcome = folder.pleach(&format!("select p -t -j {jobs} a.warc")).run();
        assert_eq!(outcome.stdout, expected);
        assert_has(&outcome.stderr, "a.warc");
    }
}

/// The first document never ends, so all that comes after it has to be held or put off.
#[cfg(target_os = "linux")]
#[test]
fn work_that_is_ahead_of_its_turn_is_bounded() {
    use std::time::Duration;

    const PAGES: usize = 150;
    let text = "x".repeat(1 << 20);
    let folder =
        Folder::new().with("a.warc.gz", gzip(page("", format!("<script>{text}"))).repeat(PAGES));
    let mut child = folder.pleach("select script -j 3 - a.warc.gz").command.spawn().unwrap();
    let about = |name| std::fs::read_to_string(format!("/proc/{}/{name}", child.id())).unwrap();
    let mut last_work = String::new();
    loop {
        std::thread::sleep(Duration::from_millis(500));
        let work = about("stat").split(' ').skip(13).take(2).collect();
        if std::mem::replace(&mut last_work, work) == last_work {
            break;
        }
    }
    let status = about("status");
    let peak = status.split_once("VmHWM:").unwrap().1.split_whitespace().next().unwrap();
    assert!(peak.parse::<usize>().unwrap() < 100 << 10, "{peak} KB");

    drop(child.stdin.take());
    let written = std::io::copy(&mut child.stdout.take().unwrap(), &mut std::io::sink()).unwrap();
    assert!(child.wait().unwrap().success());
    assert_eq!(written as usize, PAGES * format!("<script>{text}</script>\n").len());
}
