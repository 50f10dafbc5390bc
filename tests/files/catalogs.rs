//! XML catalogs, and the system's.

use crate::{Folder, assert_has};

fn catalog(entries: &str) -> String {
    format!("<catalog xmlns='urn:oasis:names:tc:entity:xmlns:xml:catalog'>{entries}</catalog>")
}

/// Each DTD makes `&which;` its own name.
fn with_dtds() -> Folder {
    ["a", "b", "c", "dtds/a", "dtds/my b"].into_iter().fold(Folder::new(), |folder, name| {
        let dtd = format!("<!ELEMENT r (#PCDATA)><!ENTITY which '{name}'>");
        folder.with(&format!("{name}.dtd"), dtd)
    })
}

const BOTH: &str = "PUBLIC '-//Tea//DTD R//EN' 'http://tea.test/dtd/a.dtd'";

fn document(ids: &str) -> String {
    format!("<!DOCTYPE r {ids}><r>&which;</r>")
}

#[test]
fn entries_apply_in_the_order_of_the_standard() {
    let public = "<public publicId=' -//Tea//DTD  R//EN' uri='b.dtd'/>";
    let system = "<system systemId='http://tea.test/dtd/a.dtd' uri='c.dtd'/>";
    let rewrite = "<rewriteSystem systemIdStartString='http://tea.test/' rewritePrefix='none/'/>\
                   <rewriteSystem systemIdStartString='http://tea.test/dtd/' rewritePrefix='dtds/'/>";
    let suffix = "<systemSuffix systemIdSuffix='.dtd' uri='a.dtd'/>\
                  <systemSuffix systemIdSuffix='/a.dtd' uri='c.dtd'/>";
    let next = "<nextCatalog catalog='none.xml'/><nextCatalog catalog='dtds/more.xml'/>";
    let delegate = |to| format!("<delegatePublic publicIdStartString='-//Tea' catalog='{to}'/>");
    for (entries, ids, expected) in [
        (public.into(), BOTH, "b"),
        (format!("{public}{rewrite}{system}"), BOTH, "c"),
        (format!("{public}{suffix}{rewrite}"), BOTH, "dtds/a"),
        (format!("{public}{suffix}"), BOTH, "c"),
        (rewrite.into(), "SYSTEM 'http://tea.test/dtd/my%20b.dtd'", "dtds/my b"),
        (public.into(), "SYSTEM 'urn:publicid:-:Tea:DTD+R:EN'", "b"),
        (format!("<group xml:base='dtds/'>{}</group>", public.replace("b.", "a.")), BOTH, "dtds/a"),
        (format!("{next}{public}"), BOTH, "b"),
        (format!("{next}<group prefer='system'>{public}</group>"), BOTH, "dtds/a"),
        (delegate("dtds/more.xml"), BOTH, "dtds/a"),
        (format!("{}{next}", delegate("catalog.xml")), BOTH, "&which;"),
        ("<uri name='http://tea.test/dtd/a.dtd' uri='b.dtd'/>".into(), BOTH, "b"),
        (format!("<x:y xmlns:x='other'>{public}</x:y>"), BOTH, "&which;"),
        // A document cannot use a rewrite to leave its folder.
        (rewrite.into(), "SYSTEM 'http://tea.test/dtd/../b.dtd'", "&which;"),
        (rewrite.into(), "SYSTEM 'http://tea.test/dtd/%2E%2E%2Fb.dtd'", "&which;"),
    ] {
        let more = "<public publicId='-//Tea//DTD R//EN' uri='a.dtd'/><nextCatalog catalog='../catalog.xml'/>";
        let folder = with_dtds().with("catalog.xml", format!("\u{FEFF}{}", catalog(&entries)));
        let folder = folder.with("dtds/more.xml", catalog(more)).with("r.xml", document(ids));
        let found = folder.pleach("select r -t -q --catalog catalog.xml r.xml").succeeds();
        assert_eq!(found.trim_end(), expected, "{entries} {ids}");
    }
}

#[test]
fn the_variable_lists_catalogs_which_come_after_those_of_the_flag() {
    let folder = with_dtds()
        .with("b.xml", catalog("<public publicId='-//Tea//DTD R//EN' uri='b.dtd'/>"))
        .with("open", "OVERRIDE YES PUBLIC '-//Tea//DTD R//EN' c.dtd")
        .with("r.xml", document(BOTH));
    let list = format!("none.xml  file://{}/b.xml", folder.0.path().display());
    for (arguments, expected) in
        [("select r -t", "b\n"), ("select r -t --catalog open", "c\n"), ("check", "")]
    {
        let mut run = folder.pleach(arguments).arg("r.xml");
        run.command.env("XML_CATALOG_FILES", &list);
        assert_eq!(run.succeeds(), expected);
    }
    assert_has(&folder.pleach("--catalog r.xml r.xml").fails(), "r.xml: this is markup, but");
}

#[test]
fn for_sgml_the_flag_replaces_the_systems_catalogs_unless_both_are_asked_for() {
    let folder = Folder::new()
        .with("r.dtd", "<!ELEMENT r - O (#PCDATA)><!ENTITY which 'system'>")
        .with("system", "PUBLIC '-//Tea//DTD R//EN' r.dtd")
        .with("own", "")
        .with("r.sgml", document("PUBLIC '-//Tea//DTD R//EN'"))
        .with("other.sgml", document("PUBLIC '-//Tea//DTD Other//EN'"));
    let run = |arguments| {
        let mut run = folder.pleach(&format!("-f text --catalog own {arguments}"));
        run.command.env("SGML_CATALOG_FILES", "system");
        run.run()
    };
    assert_has(&run("r.sgml").stderr, "add --system-catalog");
    assert!(!run("other.sgml").stderr.contains("--system-catalog"));
    assert_eq!(run("r.sgml --system-catalog").stdout, "system\n");
}

#[test]
#[ignore = "needs Debian's sgml-data"]
fn check_alone_uses_the_systems_xml_catalog() {
    let picture = "<!DOCTYPE svg PUBLIC '-//W3C//DTD SVG 1.1//EN' \
        'http://www.w3.org/Graphics/SVG/1.1/DTD/svg11.dtd'><svg><rect width='1'/></svg>";
    let folder = Folder::new().with("a.svg", picture);
    let run = |arguments| {
        let mut run = folder.pleach(arguments);
        run.command.env_remove("XML_CATALOG_FILES");
        run.run()
    };
    assert_has(&run("check -f short a.svg").stdout, "`<rect>` needs the attribute `height`");
    assert_has(&run("a.svg").stderr, "was not read");
    assert_eq!(run("a.svg --system-catalog").stderr, "");
}
