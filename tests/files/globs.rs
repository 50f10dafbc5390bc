//! `--glob`

use crate::{Folder, assert_has};

fn site() -> Folder {
    [
        "a.html",
        "b.php",
        "c.rss",
        "lib/d.PHP",
        "lib/e.vue",
        "lib/old/f.php",
        "vendor/g.php",
        ".git/h.php",
    ]
    .into_iter()
    .fold(Folder::new(), |folder, name| folder.with(name, format!("<p>{name}</p>")))
}

#[test]
fn patterns_pick_the_files_of_a_folder() {
    let site = site();
    for (globs, files) in [
        ("--glob *.php", "b.php lib/d.PHP lib/old/f.php vendor/g.php"),
        ("--glob *.vue --glob *.html", "a.html lib/e.vue"),
        ("--glob *.{vue,rss}", "c.rss lib/e.vue"),
        ("--glob lib/*.php", "lib/d.PHP"),
        ("--glob ./lib/**", "lib/d.PHP lib/e.vue lib/old/f.php"),
        ("--glob *.php --glob !vendor --glob !old/", "b.php lib/d.PHP"),
        ("--glob *.vue a.html", "lib/e.vue a.html"),
    ] {
        let found = site.pleach(&format!("select p -t . {globs}")).succeeds();
        assert_eq!(found.split_whitespace().collect::<Vec<_>>().join(" "), files, "{globs}");
    }
}

#[test]
fn without_a_pattern_a_folder_gives_its_documents_and_names_the_flag() {
    let site =
        site().with("m.xht", "<p>m").with("n.html.zst", crate::zstd("<p>n")).with("o.txt", "<p>o");
    let outcome = site.pleach("select p -t . --glob !lib").run();
    assert_eq!(outcome.stdout, "a.html\nb.php\nc.rss\nm\nn\nvendor/g.php\n");
    assert_has(&outcome.stderr, "--glob");
}

#[test]
fn a_pattern_that_is_wrong_or_matches_nothing_is_an_error() {
    assert_has(
        &site().pleach("check . --glob *.jsp").fails(),
        "no file here matches the pattern; check --glob",
    );
    assert_has(&site().pleach(". --glob [a").fails(), "unclosed character class");
}

#[test]
fn the_layers_commands_take_folders_too() {
    for (command, fixture) in
        [("wiki", "teawiki.xml"), ("green-button -q -f json", "solar-house.xml")]
    {
        let bytes =
            std::fs::read(format!("{}/fixtures/layers/{fixture}", env!("CARGO_MANIFEST_DIR")))
                .unwrap();
        let folder = Folder::new().with("1.part", &bytes).with("2.part", &bytes).with("3.xml", "");
        let one = folder.pleach(command).arg("1.part").succeeds();
        assert_eq!(folder.pleach(&format!("{command} . --glob *.part")).succeeds(), one.repeat(2));
    }
}
