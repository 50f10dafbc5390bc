//! The built-in tables.

use pleach::{Document, Dtd, Format, Kind, Parser};

use crate::cli::pleach;
use crate::{codes, outline};

fn by(table: &str, bytes: impl AsRef<[u8]>) -> Document {
    Parser::new(&Dtd::builtin(table).unwrap())
        .diagnostics(true)
        .parse_bytes(bytes.as_ref())
        .unwrap()
}

#[test]
fn dd_of_1993_is_a_separator() {
    let dtd = Dtd::builtin("html-1993").unwrap();
    let dd = dtd.element("dd").unwrap();
    assert_eq!((dd.content(), dd.kind(), dd.htext()), ("empty".into(), Kind::Composite, false));
    assert_eq!((dd.attributes().unwrap().count(), dd.parents().collect()), (0, vec!["dl"]));
    let document = by("html-1993", "<dl><dt>a<dd>b&lt;&eacute</dl>");
    assert_eq!(outline(&document), r#"html(dl(dt() "a" dd() "b<é"))"#);
    assert_eq!(codes(&document), [""; 0]);
    assert_eq!(
        outline(&by("html-1993", "<dd><A HREF=a/b>c</a>")),
        r#"html(dl(dd() a[href=a/b]("c")))"#
    );
}

#[test]
fn a_statement_needs_no_flag_and_no_dtd() {
    let mut run = pleach(["select", "STMTTRN > TRNAMT", "-t", "fixtures/sgml/statement.ofx"]);
    run.command.env("SGML_CATALOG_FILES", "");
    assert_eq!(run.succeeds(), "-4.50\n1200.00\n");
}

#[test]
fn ofx_takes_fields_as_banks_write_them() {
    let text = "<OFX><BANKMSGSRSV1><STMTTRNRS><STMTRS><stmttrn>\n  <MEMO>\n  <X>\n  <TRNAMT> 1 \n  \
                <NAME>A&B <> C&amp;D/&#xE9;<FITID></FITID><SIC/><EXTDNAME><![CDATA[<e>]]>\n\
                <STMTTRN><X.Y><NAME>n</X.Y><TRNAMT>2</STMTTRN><LEDGERBAL></OFX>";
    let first = r#"memo() x() trnamt("1") name("A&B <> C&D/é") fitid() sic() extdname("<e>")"#;
    let list = format!(r#"stmttrn({first}) stmttrn(x.y(name("n")) trnamt("2"))"#);
    let expected =
        format!("ofx(bankmsgsrsv1(stmttrnrs(stmtrs(banktranlist({list}) ledgerbal()))))");
    assert_eq!(outline(&by("ofx", text)), expected);
}

#[test]
fn a_value_that_is_cut_short_is_left_out() {
    let run = pleach(["select", "TRNAMT", "-t", "--dtd", "ofx"]).stdin("<OFX><STMTTRN><TRNAMT>-3");
    let outcome = run.run();
    assert_eq!((outcome.status, &*outcome.stdout), (2, ""));
    assert!(outcome.stderr.contains("cut short inside `TRNAMT`"), "{outcome:?}");
}

#[test]
fn mixed_line_ends_are_alike_but_under_a_dtd() {
    for (first, later) in [("\r\n", "\n"), ("\n", "\r\n"), ("\n", "\r")] {
        let text = format!("OFXHEADER:100{first}<OFX><NAME>Tea{later}Shop</OFX>");
        assert_eq!(by("ofx", text).root().text(), "Tea\nShop");
    }
    let run = pleach(["--syntax", "sgml", "-f", "esis"]);
    let outcome = run.stdin("<!doctype a [<!element a o o any>]>\r\nTea\nShop").run();
    assert_eq!(outcome.stdout, "(A\n-Tea\\nShop\n)A\nC\n");
    assert_eq!(outcome.stderr, "");
}

#[test]
fn ofx_is_read_in_the_charset_that_it_declares() {
    for (head, name, expected) in [
        ("OFXHEADER:100\r\nENCODING:USASCII\r\nCHARSET:1252\r\n", &b"\x80"[..], "€"),
        ("\n ofxheader:100 charset: 1251 ", b"\xFF", "я"),
        ("OFXHEADER:100\nENCODING:UTF-8\nCHARSET:1252\n", "é".as_bytes(), "é"),
        ("OFXHEADER:100\nCHARSET:8859-2\n", b"\xA3", "Ł"),
        ("<?xml version='1.0' encoding='latin2'?>\n<?OFX OFXHEADER='200'?>\n", b"\xA3", "Ł"),
    ] {
        let document = by("ofx", [head.as_bytes(), b"<OFX><NAME>", name, b"</OFX>"].concat());
        assert_eq!((document.root().text(), codes(&document)), (expected.into(), vec![]), "{head}");
        let xml = document.root().render(Format::Xml).unwrap();
        Parser::new(&Dtd::xml()).parse(&xml).unwrap();
    }
}

#[test]
fn docbook_converts_to_markdown() {
    let text = "<!doctype article [
        <!element (article | sect1) - o (title, (para | screen | sect1)*)>
        <!element (title | para | screen | ulink | indexterm) - o (#pcdata | ulink | indexterm)*>
        <!attlist ulink url cdata #required>]>
        <article><title>Tea<sect1><title>Pots<para>See <ulink url='http://tea.test'>this</>
        <indexterm>pot</><screen>$ brew";
    let run = pleach(["--syntax", "sgml", "--extend", "docbook", "--format", "markdown"]);
    let expected = "# Tea\n\n## Pots\n\nSee [this](http://tea.test)\n\n```\n$ brew\n```\n";
    assert_eq!(run.stdin(text).succeeds(), expected);
}
