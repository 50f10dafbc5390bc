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
        "image": null,
        "text": NEWS_TEXT,
    });
    let empty = json!({
        "file": "empty.html", "title": null, "author": null, "date": null, "language": null,
        "canonical": null, "description": null, "site": null, "image": null, "text": "",
    });
    let printed = folder.pleach("article news.html empty.html").succeeds();
    assert_eq!(printed, format!("{news}\n{empty}\n"));
}

#[test]
fn a_format_prints_what_that_content_holds() {
    for (name, headline, part) in [
        ("text", "Frost cuts the first flush\n\n", "had ordered early will"),
        ("markdown", "# Frost cuts the first flush\n\n", "had [ordered early](/orders) will"),
        ("html", "", "ordered early</a> will"),
    ] {
        let alone = pleach(&format!("article -f {name}")).stdin(NEWS).succeeds();
        assert_has(&alone, part);
        let json = pleach(&format!("article --content {name}")).stdin(NEWS).succeeds();
        assert_eq!(alone, format!("{headline}{}\n", lines(&json)[0]["text"].as_str().unwrap()));
    }
    assert_has(&pleach("article -f text --content html").fails(), "--content is for JSON");
}

#[test]
fn several_pages_for_a_person_have_their_names() {
    let folder = Folder::new().with("a.html", NEWS).with("b.html", "");
    let printed = folder.pleach("article -f text a.html b.html").succeeds();
    assert_eq!(
        printed,
        format!("==> a.html <==\nFrost cuts the first flush\n\n{NEWS_TEXT}\n==> b.html <==\n")
    );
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
    assert_has(&pleach("article -f md -B").stdin(NEWS).succeeds(), "(https://courier.test/orders)");
    assert_has(&pleach("article --base nowhere").fails(), "--base");
}

#[test]
fn html_is_cleaned_unless_asked_not_to() {
    let page = format!(
        "{PROSE}<p><img src=data:, data-src=a.jpg onerror=f()><a href=javascript:f()>Tea</a> is good.{PROSE}"
    );
    let cleaned = pleach("article -f html").stdin(&page).succeeds();
    assert!(!cleaned.contains("f()") && cleaned.contains(r#"<img src="a.jpg">"#), "{cleaned}");
    assert_has(&pleach("article -f html --no-clean").stdin(&page).succeeds(), r#"onerror="f()""#);
    assert_has(&pleach("article --no-clean").fails(), "--no-clean is for HTML");
}

#[test]
fn chunks_cite_their_source() {
    let folder = Folder::new().with("a.html", NEWS).with("empty.html", "<title>Tea</title>");
    let chunks =
        lines(&folder.pleach("article --chunks 250 --no-links a.html empty.html").succeeds());
    let (first, last) = (&chunks[0], chunks.last().unwrap());
    assert!(first["text"].as_str().unwrap().starts_with("# Frost cuts the first flush\n\nThree"));
    assert_eq!([&last["file"], &last["url"]], ["a.html", "https://courier.test/frost"]);
    assert_eq!(last["headings"], json!(["Frost cuts the first flush", "What it means for prices"]));
    assert!(chunks.iter().all(|chunk| !chunk["text"].as_str().unwrap().contains("](")));
    assert_has(&pleach("article --chunks 9 -f html").fails(), "for Markdown and text");
}

#[test]
fn front_matter_has_the_metadata() {
    let printed = pleach("article -f md --front-matter").stdin(NEWS).succeeds();
    let (matter, rest) = printed.split_once("\n---\n").unwrap();
    assert!(matter.contains("author: ") && matter.contains("2024-03-12"), "{matter}");
    assert!(rest.trim_start().starts_with("# Frost"), "{rest}");
}

#[test]
fn nodes_can_be_removed_first() {
    let printed = pleach("article -r h2 --remove-nodes a").stdin(NEWS).succeeds();
    assert!(!printed.contains("for prices") && !printed.contains("ordered early"), "{printed}");
    assert_has(&printed, "Brokers think");
    assert_has(&pleach("article -r p[").fails(), "selector `p[`");
}

#[test]
fn a_page_with_too_many_nodes_costs_only_itself() {
    let pages = [warc::page("large", "<p>x".repeat(1_000_001)), warc::page("small", PROSE)];
    let outcome =
        Folder::new().with("crawl.warc", pages.concat()).pleach("article crawl.warc").run();
    assert_eq!((outcome.status, lines(&outcome.stdout).len()), (2, 1));
    assert_has(&outcome.stderr, "past the limit of 2000000 nodes");
    assert_has(&pleach("article --max-nodes 5").stdin(PROSE).fails(), "limit of 5 nodes");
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
        format!(
            "Frost cuts the first flush\n\n{NEWS_TEXT}\n\nMy bushes came through it well enough.\n"
        )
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
