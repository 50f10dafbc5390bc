//! The templates of wikis in other languages than English.

use pleach::Dtd;
use pleach::layers::mediawiki::Dump;
use pleach::layers::wikitext::Dialect;

#[test]
fn each_large_wikipedia_has_its_commonest_templates() {
    for (language, source, prose) in [
        ("fr", "{{unité|47|m}}, le {{date|3|mai|1882}}", "47 m, le 3 mai 1882"),
        (
            "fr",
            "{{Unité|2|km|2}} au {{s-|XIX|e}}, {{date-|1|5|1900}}",
            "2 km² au XIXe siècle, 1 mai 1900",
        ),
        ("fr", "le {{3e|jour}} {{S|nom|fr}}{{citation|oui}}", "le 3e jour « oui »"),
        ("de", "{{Höhe|520|DE-NHN}} ({{enS|tea}})", "520 m ü. NHN (englisch tea)"),
        ("es", "el {{siglo|IV|a|s}}, {{fecha|3|5|1882}}", "el siglo IV a. C., 3 de mayo de 1882"),
        ("it", "{{M|47|u=m}} {{Senza fonte|forse}}", "47 m forse"),
        ("ja", "{{読み仮名|茶|ちゃ}}", "茶（ちゃ）"),
        ("nl", "{{breuk|1|2}}", "1/2"),
        ("pl", "{{link-interwiki|Herbata|tekst=herbaty|Q=Q1}}", "herbaty"),
        ("pt", "{{dni|3|5|1882|si}} no {{séc|XIX}}", "3 de maio de 1882 no século XIX"),
        ("ru", "{{нп5|Чай|чая|en|Tea}} {{num|47|м}} ({{lang-pl|herbata}})", "чая 47 м (herbata)"),
        ("sv", "{{enhet|47|m}}", "47 m"),
        ("uk", "{{дата|3|5|1882}}", "3 травня 1882"),
        ("zh-Hant", "{{link-en|茶|Tea}}{{tsl|en|Pot|壺}}", "茶壺"),
        ("en", "a{{unité|47|m}} {{convert|3|km}}", "a 3 km"),
    ] {
        assert_eq!(Dialect::new().language(language).parse(source).prose(), prose, "{language}");
    }
}

#[test]
fn a_dump_chooses_by_its_language_and_a_users_forms_come_first() {
    let dump = Dump::new(&b"<mediawiki xml:lang='fr'></mediawiki>"[..]).unwrap();
    let source = "{{unité|47|m}} {{date|1882}} {{thé}}";
    assert_eq!(dump.site().dialect().parse(source).prose(), "47 m 1882");

    let more = "[wiki_template]\ndate = 'en {1}'\n[wiki_template.fr]\n'thé' = 'vert'";
    let table = Dtd::builtin("wikitext").unwrap().extend_toml(more).unwrap();
    assert_eq!(dump.site().dialect().templates(&table).parse(source).prose(), "47 m en 1882 vert");
}
