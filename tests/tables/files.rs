use pleach::{AttributeType, Dtd, ErrorKind, Kind, Row};

use crate::cli::pleach;
use crate::common;

#[test]
fn a_wrong_table_is_refused_with_its_line_and_the_nearest_name() {
    let cases = [
        (
            "[element.a1]\ncontnet = 'empty'",
            2,
            "unknown key `contnet`; the nearest valid name is `content`",
        ),
        ("\n[elements.a1]", 2, "the nearest valid name is `element`"),
        ("[element.a1]\n\nkind = 'headline'", 3, "the nearest valid name is `heading`"),
        (
            "[element.a1]\nparents = ['tabel']",
            2,
            "unknown element `tabel` in `parents`; the nearest valid name is `table`",
        ),
        ("[element.x-tabs]\n[element.a1]\nparents = ['x-tbas']", 3, "`x-tabs`"),
        ("[element.a1]\nlike = 'spna'", 2, "the nearest valid name is `span`"),
        ("[element.a1]\nlike = 'a2'\n[element.a2]\nlike = 'a1'", 2, "cycle: a1 -> a2 -> a1"),
        ("[element.a1]\npreserve_case = true", 2, "at the top of the file"),
        ("[element.a1]\nlike = 'a1'", 2, "cycle"),
        ("[element.a1]\ncontent = 'emtpy'", 2, "the nearest valid name is `empty`"),
        ("[element.a1]\ncontent = '(dt | dd'", 2, "bad content model: expected `)`"),
        ("[element.a1]\ncontent = 'dt | dd, p'", 2, "add parentheses"),
        ("[element.a1]\ncontent = '%flwo;*'", 2, "the nearest valid name is `flow`"),
        ("[element.a1]\nhtext = 'no'", 2, "`htext` takes true or false"),
        ("[element.a1]\nparents = 'dl'", 2, "`parents` takes a list"),
        ("[element.a1]\nattributes = [{ name = 'b', requierd = true }]", 2, "`required`"),
        ("[element.a1]\ncontent = 'empty'\nContent = 'any'", 3, "`content` is given twice"),
        ("[element.a1]\n[element.A1]", 2, "an earlier row has the same name"),
        ("[element.'<icon>']", 1, "a name cannot"),
        ("[element.esi:include]", 1, "in quotes"),
        ("[element.a1]\ncontent = empty", 2, "not valid TOML"),
        ("[entity]\n'&shop;' = 'Acme'", 2, "letters and digits"),
        ("format = 2\nnovelty = true", 1, "format 2 is newer"),
        ("syntax = 'xml'", 1, "a table for xml cannot extend one for html"),
    ];
    for (text, line, words) in cases {
        let error = Dtd::html().extend_toml(text).unwrap_err();
        assert_eq!(
            (error.kind(), error.position().unwrap().line()),
            (ErrorKind::Table, line),
            "{text}"
        );
        assert!(error.message().contains(words), "{text}\n{error}");
    }
}

#[test]
fn the_command_names_the_wrong_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("wrong.toml");
    std::fs::write(&path, "[element.icon]\r\nkind = 'imgae'\r\n").unwrap();
    let message = pleach(["dump", "--extend"]).arg(&path).fails();
    assert!(message.contains("wrong.toml:2:1: ") && message.contains("`image`"), "{message}");
    std::fs::write(&path, b"[entity]\nshop = 'Caf\xE9'").unwrap();
    assert!(pleach(["dump", "--extend"]).arg(&path).fails().contains("not in UTF-8"));
}

#[test]
fn a_table_as_people_save_it_loads_like_a_clean_one() {
    let clean = std::fs::read_to_string(common::fixture("extension/shop.toml")).unwrap();
    let capitals = ["empty", "cdata", "transparent", "preformatted", "content", "element"];
    let utf16 = format!("\u{FEFF}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let saved: [Vec<u8>; 5] = [
        format!("\u{FEFF}{clean}").into(),
        clean.replace('\n', "\r\n").into(),
        format!("\n\n{}", clean.replace('\n', " \t\n\n").trim_end()).into(),
        capitals
            .iter()
            .fold(clean.clone(), |text, word| text.replace(word, &word.to_uppercase()))
            .into(),
        utf16,
    ];
    let expected = Dtd::html().extend_toml(&clean).unwrap().to_toml();
    let folder = tempfile::tempdir().unwrap();
    for (number, bytes) in saved.iter().enumerate() {
        let path = folder.path().join("Größe.TOML");
        std::fs::write(&path, bytes).unwrap();
        assert!(
            Dtd::html().extend_toml_file(&path).unwrap().to_toml() == expected,
            "form {number}"
        );
    }
}

#[test]
fn rows_in_code_mean_what_rows_in_a_file_do() {
    let size = AttributeType::new("size").one_of(["s", "l"]).with_default("s");
    let in_code = Dtd::html().extend([
        Row::new("x-tabs").content("x-tab*").htext(false).kind(Kind::Custom("tabs")),
        Row::new("x-tab")
            .parents(["x-tabs"])
            .attributes([AttributeType::new("name").required(), size]),
        Row::new("x-cell").like("td").self_closing(true),
    ]);
    let in_file = Dtd::html().extend_toml(
        "[element]
        x-tabs = { content = 'x-tab*', htext = false, kind = 'custom:tabs' }
        x-tab.parents = ['x-tabs']
        x-tab.attributes = { name.required = true, size = { values = ['s', 'l'], default = 's' } }
        x-cell = { like = 'td', self_closing = true }",
    );
    assert!(in_code.unwrap().elements().eq(in_file.unwrap().elements()));
}
