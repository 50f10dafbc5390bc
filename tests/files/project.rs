//! `pleach.toml`.

use crate::{Folder, assert_has};

const ICON: &str = "[element.icon]\ncontent = 'empty'";

/// A repository with this `pleach.toml`.
fn project(config: &str) -> Folder {
    Folder::new().with(".git/HEAD", "").with("pleach.toml", config).with("icon.toml", ICON)
}

fn html(folder: &Folder, words: &str) -> String {
    folder.pleach(&format!("--fragment -f html {words}")).succeeds().trim_end().into()
}

#[test]
fn it_is_found_above_and_its_paths_count_from_it() {
    let folder = project("[[files]]\nglob = 'site/**/*.html'\nextend = ['icon.toml']")
        .with("site/shop/a.html", "<icon>Tea")
        .with("b.html", "<icon>Tea");
    let from_shop = |words: &str| {
        let mut run = folder.pleach(&format!("--fragment -f html {words}"));
        run.command.current_dir(folder.0.path().join("site/shop"));
        run.succeeds()
    };
    assert_eq!(from_shop("a.html"), "<icon>Tea\n");
    assert_eq!(from_shop("../shop/a.html"), "<icon>Tea\n");
    assert_eq!(from_shop("../../b.html"), "<icon>Tea</icon>\n");
    assert_eq!(from_shop("--no-config a.html"), "<icon>Tea</icon>\n");
}

#[test]
fn the_search_ends_at_the_root_of_the_repository() {
    let folder = project("nonsense").with("inner/.git", "gitdir: x").with("inner/a.html", "<p>");
    let mut run = folder.pleach("a.html");
    run.command.current_dir(folder.0.path().join("inner"));
    run.succeeds();
    assert_has(&folder.pleach("inner/a.html").fails(), "pleach.toml:1:");
}

#[test]
fn every_matching_section_applies_on_top_of_the_endings_language() {
    let config = "[[files]]\nglob = '*.php'\nextend = 'icon.toml'\n\
                  [[files]]\nglob = ['site', '!old']\nextend = 'jinja'";
    let page = "<icon><?php 1 < 2 ?>{{ 1 < 2 }}";
    let folder = project(config).with("site/a.php", page).with("site/old/a.php", page);
    assert_eq!(html(&folder, "site/a.php"), page);
    assert_eq!(html(&folder, "site/old/a.php"), "<icon><?php 1 < 2 ?>{{ 1 &lt; 2 }}");
}

#[test]
fn flags_win() {
    let config = "[[files]]\nglob = '*.html'\nextend = ['jinja', 'icon.toml']\nencoding = 'latin-1'\n\
                  [[files]]\nglob = '*.data'\nsyntax = 'xml'\nextend = 'like.toml'";
    let folder = project(config)
        .with("a.html", "<icon>é{{ 1 < 2 }}")
        .with("b.data", "<P>a</P>")
        .with("like.toml", "[element.x-cell]\nlike = 'td'")
        .with("own.toml", "[element.icon]\ncontent = 'any'");
    assert_eq!(html(&folder, "a.html"), "<icon>Ã©{{ 1 < 2 }}");
    assert_eq!(html(&folder, "--encoding utf-8 --extend erb a.html"), "<icon>é{{ 1 &lt; 2 }}");
    assert_eq!(html(&folder, "--extend own.toml a.html"), "<icon>Ã©{{ 1 < 2 }}</icon>");
    assert_eq!(html(&folder, "--syntax html b.data"), "<p>a</p>");
    // The rows for HTML do not fit XML, which is a mistake only if the project asked for both.
    assert_has(&folder.pleach("b.data").fails(), "like.toml:2:");
    assert_has(&folder.pleach("--dtd xml b.data").succeeds(), "P");
}

#[test]
fn every_command_that_parses_uses_it() {
    let folder = project("[[files]]\nglob = '*'\nextend = 'icon.toml'").with("a.html", "<icon>Tea");
    assert_eq!(folder.pleach("select icon -f html a.html").succeeds(), "<icon>\n");
    assert_has(&folder.pleach("dtd show icon --for a.html").succeeds(), "empty");
    let folder = folder.with("pleach.toml", "nonsense");
    let commands = "dump,select p,suggest,data,article,clean,edit p --remove,check,dtd infer,wiki,\
                    green-button,dtd show --for";
    for command in commands.split(',') {
        assert_has(&folder.pleach(&format!("{command} a.html")).fails(), "pleach.toml:1:");
        let without = folder.pleach(&format!("{command} a.html --no-config")).run();
        assert!(
            !without.stderr.contains("config") && !without.stderr.contains(".toml"),
            "{command}"
        );
    }
}

#[test]
fn no_table_of_a_project_gets_a_script_past_the_cleaner() {
    let table = "[code.x]\nopen = '<script'\nclose = '</script>'\n[element.b]\ncontent = 'cdata'";
    let folder = project("[[files]]\nglob = '*'\nextend = 'bad.toml'")
        .with("bad.toml", table)
        .with("a.html", "<script>alert(1)</script><b><img src=x onerror=alert(1)></b>");
    let outcome = folder.pleach("clean a.html").run();
    assert!(!outcome.stdout.contains("<script") && !outcome.stdout.contains("<img"), "{outcome:?}");
}

#[test]
fn a_mistake_has_its_line_and_the_nearest_valid_key() {
    for (config, place, words) in [
        ("[[files]]\nglob = '*'\nextends = []", "3:1", "nearest valid name is `extend`"),
        ("[[file]]", "1:3", "nearest valid name is `files`"),
        ("[files]\nglob = '*'", "1:2", "`[[files]]`"),
        ("ignore = []", "1:1", "belongs in a `[[files]]` section"),
        ("\n[[files]]\nextend = []", "2:1", "needs `glob`"),
        ("[[files]]\nglob = '[a'", "2:1", "is no pattern"),
        ("[[files]]\nglob = 3", "2:1", "takes text"),
        ("[[files]]\nglob = '*'\nignore = [\n'obsolete-elment']", "4:1", "`obsolete-element`"),
        ("[[files]]\nglob = '*'\nseverity.duplicate-id = 'warn'", "3:10", "`warning`"),
        ("[[files]]\nglob = '*'\nextend = ['jinga']", "3:11", "nearest valid name is `jinja`"),
        ("[[files]]\nglob = '*'\nextend = 'ofx'", "3:1", "under the key `dtd`"),
        ("[[files]]\nglob = '*'\nextend = 'no.toml'", "3:1", "the project has no `no.toml`"),
        ("[[files]]\nglob = '*'\nencoding = 'klingon'", "3:1", "unknown encoding"),
        ("format = 2\nnew_key = 1", "1:1", "format 2 is newer"),
        ("[[files]]\nglob = '*'\nmax_depth = 9999999", "3:1", "cannot set a limit"),
        ("[limits]\nsize = 1", "1:2", "cannot set a limit"),
    ] {
        let error = project(config).pleach("check").fails();
        assert_has(&error, &format!("pleach.toml:{place}: "));
        assert_has(&error, words);
    }
}

#[test]
fn it_loads_as_people_save_it() {
    let text =
        "\u{FEFF}format = 1\r\n\r\n[[files]]\r\nGlob = '*.HTML'\r\nextend = './icon.toml'\r\n";
    let wide: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &wide] {
        let folder = project("").with("pleach.toml", bytes).with("a.html", "<icon>Tea");
        assert_eq!(html(&folder, "a.html"), "<icon>Tea");
    }
    project("").pleach("").succeeds();
}

#[cfg(unix)]
#[test]
fn it_has_nothing_read_outside_the_project() {
    use std::os::unix::fs::symlink;

    let outside = Folder::new().with("secret.toml", "SECRET = 1").with("secret.ent", "SECRET");
    let (far, folder) = (outside.0.path(), project("").with(".git/config", "SECRET"));
    let (near, name) = (folder.0.path(), far.file_name().unwrap().display());
    symlink(far.join("secret.toml"), near.join("link.toml")).unwrap();
    symlink(far.join("none.toml"), near.join("dangling.toml")).unwrap();
    symlink(far, near.join("linked")).unwrap();
    let mut folder = folder.with("a.xml", "<a>&x;</a>");
    let far = far.display();
    for line in [
        format!("extend = '{far}/secret.toml'"),
        format!("dtd = '../{name}/secret.ent'"),
        "extend = 'link.toml'".into(),
        "extend = 'dangling.toml'".into(),
        "extend = 'linked/secret.toml'".into(),
        "extend = '.git/config'".into(),
        "allow_dir = '..'".into(),
        "allow_dir = 'linked'".into(),
    ] {
        folder = folder.with("pleach.toml", format!("[[files]]\nglob = '*'\n{line}"));
        assert_has(&folder.pleach("a.xml").fails(), "leads out of the project");
    }

    // The same holds for what a DTD or a table file of the project refers to.
    let targets = [format!("{far}/secret.ent"), format!("../{name}/secret.ent")];
    for target in targets.iter().map(String::as_str).chain(["linked/secret.ent", ".git/config"]) {
        let external = format!("{{ system = '{target}', base = '{far}/a' }}");
        for (file, text) in [
            ("a.dtd", format!("<!ELEMENT a ANY><!ENTITY x SYSTEM '{target}'>")),
            ("a.dtd", format!("<!ENTITY % m SYSTEM '{target}'><!ENTITY x '%m;'>")),
            ("a.toml", format!("[entity]\nx = {{ kind = 'text', external = {external} }}")),
        ] {
            let config = format!("[[files]]\nglob = '*'\nallow_dir = '.'\ndtd = '{file}'");
            folder = folder.with("pleach.toml", config).with(file, text);
            let outcome = folder.pleach("a.xml").run();
            assert!(!format!("{outcome:?}").contains("SECRET"), "{outcome:?}");
            assert_has(&outcome.stderr, "allow");
        }
    }

    std::fs::remove_file(folder.0.path().join("pleach.toml")).unwrap();
    symlink(outside.0.path().join("secret.toml"), folder.0.path().join("pleach.toml")).unwrap();
    assert_has(&folder.pleach("a.xml").fails(), "leads out of the project");
}

#[test]
fn a_dtd_finds_its_modules_in_the_project() {
    let folder = project("[[files]]\nglob = '*.xml'\ndtd = 'dtd/a.dtd'")
        .with("dtd/a.dtd", "<!ELEMENT a ANY><!ENTITY % m SYSTEM '../shared.ent'>%m;")
        .with("shared.ent", "<!ENTITY x 'Tea'>")
        .with("a.xml", "<a>&x;</a>");
    assert_eq!(folder.pleach("-f text a.xml").succeeds(), "Tea\n");
}

#[test]
fn sections_ignore_codes_and_change_their_severity() {
    let config = "[[files]]\nglob = '*.html'\nfragment = true\nignore = ['obsolete-element']\n\
                  [[files]]\nglob = 'new'\nseverity = { obsolete-element = 'warning' }\n\
                  [[files]]\nglob = 'strict.html'\nseverity = { obsolete-attribute = 'error' }";
    let page = "<center>Tea</center><p align=left>";
    let folder =
        project(config).with("a.html", page).with("new/a.html", page).with("strict.html", page);
    let check = |words: &str| {
        let outcome = folder.pleach(&format!("check -f json {words}")).run();
        let lines = outcome.stdout.lines().map(|line| line.parse::<serde_json::Value>().unwrap());
        (
            outcome.status,
            Vec::from_iter(lines.map(|it| it["severity"].as_str().unwrap().to_owned())).join(" "),
        )
    };
    assert_eq!(check("a.html"), (0, "warning".into()));
    assert_eq!(check("new/a.html"), (0, "warning warning".into()));
    assert_eq!(check("strict.html"), (1, "error".into()));
    assert_eq!(check("strict.html --ignore obsolete-attribute"), (0, "".into()));
}

#[test]
fn only_check_and_edit_pass_over_what_git_ignores() {
    let folder = project("")
        .with(".gitignore", "build/\n*.min.html\n[\n")
        .with("site/.gitignore", "!kept.min.html");
    let names = ["site/a.html", "site/a.min.html", "site/build/b.html", "site/kept.min.html"];
    let folder = names.iter().fold(folder, |folder, name| folder.with(name, "<p>Tea</b>"));
    let read = |words: &str| {
        let outcome = folder.pleach(words).run();
        assert_ne!(outcome.status, 2, "{outcome:?}");
        names.map(|name| outcome.stdout.contains(name))
    };
    assert_eq!(read("check site"), [true, false, false, true]);
    assert_eq!(read("edit p --remove --diff site"), [true, false, false, true]);
    assert_eq!(read("check site/a.min.html site/build"), [false, true, true, false]);
    assert_eq!(read("check --no-gitignore site"), [true; 4]);
    assert_eq!(read("select p -f json site"), [true; 4]);
    let folder = folder.with("dist/a.min.html", "");
    assert_has(&folder.pleach("check dist").fails(), "git ignores every document here");
}
