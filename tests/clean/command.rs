//! `pleach clean`

use crate::folder::{Folder, assert_has, pleach};

const TEA: &str = "<p onclick=f()>Hot <font>tea</font><script>f()</script>";

#[test]
fn a_file_gives_the_same_however_it_was_saved() {
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    let saved = [
        TEA.into(),
        format!("{TEA}\n").into(),
        format!("\u{FEFF}{TEA}\r\n").into(),
        utf16(&format!("\u{FEFF}{TEA}\r\n")),
    ];
    for bytes in saved {
        assert_eq!(pleach("clean").stdin(bytes).succeeds(), "<p>Hot tea</p>\n");
    }
}

#[test]
fn its_own_output_passes_through_unchanged() {
    for (words, input) in
        [("clean", "é\n\n\n"), ("clean", ""), ("clean --document", "<title>é</title>\n<p>a\n")]
    {
        let once = pleach(words).stdin(input).succeeds();
        assert_eq!(pleach(words).stdin(&once).succeeds(), once);
    }
}

#[test]
fn an_input_is_html_whatever_it_claims() {
    let folder = Folder::new().with("a.svg", "<?xml version='1.0'?><b>a<script>f()</script>");
    assert_eq!(folder.pleach("clean -q a.svg").succeeds(), "<b>a</b>\n");
}

#[test]
fn each_flag_changes_the_policy() {
    let cases = [
        ("-p comment", "<h1>a", "a"),
        ("--escape", "<x>", "&lt;x&gt;"),
        ("--svg", "<svg>", "<svg></svg>"),
        ("--linkify", "http://a.test", "<a href=\"http://a.test\">http://a.test</a>"),
        ("--policy EMAIL", "<img src=//a.test>", "<img>"),
        ("--policy email --remote-images", "<img src=//a.test>", "<img src=\"//a.test\">"),
        ("--base http://a.test/b/", "<img src=c>", "<img src=\"http://a.test/b/c\">"),
        ("-B", "<base href=http://a.test><img src=c>", "<img src=\"http://a.test/c\">"),
    ];
    for (flags, input, output) in cases {
        assert_eq!(pleach(&format!("clean {flags}")).stdin(input).succeeds().trim_end(), output);
    }
}

#[test]
fn a_policy_comes_from_a_file_and_a_wrong_one_stops_the_run() {
    let folder = Folder::new()
        .with("font.toml", "[element.font]")
        .with("prose", "[element.font]")
        .with("bad.toml", "\n[element.script]");
    assert_eq!(folder.pleach("clean -p font.toml").stdin(TEA).succeeds(), "Hot <font>tea</font>\n");
    assert_eq!(folder.pleach("clean -p prose").stdin(TEA).succeeds(), "<p>Hot tea</p>\n");
    assert_has(
        &folder.pleach("clean -p bad.toml").fails(),
        "bad.toml:2:10: no policy may allow `script`",
    );
    assert_has(&folder.pleach("clean -p proze").fails(), "there are prose, comment");
    assert_has(&folder.pleach("clean --base a.test").fails(), "--base");
}

#[test]
fn it_lists_what_it_removed() {
    let folder = Folder::new().with("a.html", "<p\n onclick=f()>").with("<b>.html", "b");
    assert_eq!(
        folder.pleach("clean -f removed a.html").succeeds(),
        "a.html:2:2: removed `onclick` from `<p>`\n"
    );
    assert_eq!(
        folder.pleach("clean -f json a.html").succeeds().trim_end(),
        r#"{"file":"a.html","html":"<p></p>","removed":[{"what":"attribute","element":"p","attribute":"onclick","line":2,"column":2}]}"#
    );
    assert_eq!(
        folder.pleach("clean a.html <b>.html").succeeds(),
        "==> a.html <==\n<p></p>\n==> &lt;b>.html <==\nb\n"
    );
}
