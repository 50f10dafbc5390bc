//! `pleach article`

use serde_json::{Value, json};

use crate::folder::{Folder, assert_has, pleach};
use crate::{NEWS, NEWS_TEXT, PROSE, warc};

fn lines(printed: &str) -> Vec<Value> {
    printed.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_line_of_json_for_each_page() {
    let folder = Folder::new().with("news.html", NEWS).with("empty.html", "");
    let news = json!({
        "file": "news.html", "title": "Frost cuts the first flush", "author": "Harvest Desk",
        "date": "2024-03-12", "language": "en-GB", "canonical": "https://courier.test/frost",
        "description": "Growers expect a late, small harvest.", "site": "The Leaf Courier",
        "text": NEWS_TEXT,
    });
    let empty = json!({
        "file": "empty.html", "title": null, "author": null, "date": null, "language": null,
        "canonical": null, "description": null, "site": null, "text": "",
    });
    let printed = folder.pleach("article news.html empty.html").succeeds();
    assert_eq!(printed, format!("{news}\n{empty}\n"));
}

#[test]
fn a_format_prints_what_that_content_holds() {
    for (name, part) in [
        ("text", "had ordered early will"),
        ("markdown", "had [ordered early](/orders) will"),
        ("html", r#"had <a href="/orders">ordered early</a> will"#),
    ] {
        let alone = pleach(&format!("article -f {name}")).stdin(NEWS).succeeds();
        assert_has(&alone, part);
        let json = pleach(&format!("article --content {name}")).stdin(NEWS).succeeds();
        assert_eq!(lines(&json)[0]["text"], alone.strip_suffix('\n').unwrap());
    }
    assert_has(&pleach("article -f text --content html").fails(), "--content is for JSON");
}

#[test]
fn several_pages_for_a_person_have_their_names() {
    let folder = Folder::new().with("a.html", NEWS).with("b.html", "");
    let printed = folder.pleach("article -f text a.html b.html").succeeds();
    assert_eq!(printed, format!("==> a.html <==\n{NEWS_TEXT}\n==> b.html <==\n"));
}

#[test]
fn a_crawl_keeps_its_order_and_gives_each_page_its_url() {
    let page = |day| warc::gzip(warc::page(&format!("2024/05/{day}/tea"), PROSE));
    let folder = Folder::new().with("crawl.warc.gz", Vec::from_iter((10..30).flat_map(page)));
    let printed = folder.pleach("article --jobs 3 crawl.warc.gz").succeeds();
    let found = lines(&printed).into_iter().map(|line| json!([line["url"], line["date"]]));
    let expected =
        |day| json!([format!("http://tea.test/2024/05/{day}/tea"), format!("2024-05-{day}")]);
    assert_eq!(Vec::from_iter(found), Vec::from_iter((10..30).map(expected)));
}

#[test]
fn links_are_made_absolute() {
    let printed = pleach("article -f md --base https://tea.test/a/").stdin(NEWS).succeeds();
    assert_has(&printed, "(https://tea.test/orders)");
    let folder = Folder::new().with("crawl.warc", warc::page("a/", NEWS));
    assert_has(
        &folder.pleach("article -f md -B crawl.warc").succeeds(),
        "(http://tea.test/orders)",
    );
    assert_has(&pleach("article --base nowhere").fails(), "--base");
}

#[test]
fn a_legacy_encoding_is_read() {
    let page = b"<meta charset=windows-1252><h1>Gr\xFCner Tee</h1>";
    assert_eq!(lines(&pleach("article").stdin(page).succeeds())[0]["title"], "Grüner Tee");
}

#[test]
fn hints_come_from_files() {
    let folder = Folder::new()
        .with("a.toml", "[markup]\nalways = ['comment']")
        .with("b.toml", "[markup]\nnever = ['author']")
        .with("wrong.toml", "[markup]\nnever = 'author'");
    let printed = folder.pleach("article -f text --hints a.toml --hints b.toml").stdin(NEWS);
    assert_eq!(
        printed.succeeds(),
        format!("{NEWS_TEXT}\n\nMy bushes came through it well enough.\n")
    );
    assert_has(&folder.pleach("article --hints wrong.toml").fails(), "wrong.toml: line 2");
    assert_has(&folder.pleach("article --hints absent.toml").fails(), "absent.toml");
}

#[test]
fn a_missing_file_does_not_stop_the_others() {
    let outcome = Folder::new().with("a.html", NEWS).pleach("article absent.html a.html").run();
    assert_eq!((outcome.status, lines(&outcome.stdout).len()), (2, 1));
    assert_has(&outcome.stderr, "absent.html");
}
