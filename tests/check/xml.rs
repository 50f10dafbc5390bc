use pleach::{Dtd, Parser, Row};

use crate::problems;

const DTD: &str = r#"<!DOCTYPE shop [
<!ELEMENT shop (name, tea*, note?)>
<!ELEMENT name (#PCDATA)>
<!ELEMENT tea EMPTY>
<!ELEMENT note ANY>
<!ATTLIST tea id ID #IMPLIED with IDREFS #IMPLIED leaf (green | black) "green" unit CDATA #FIXED "g"
              tags NMTOKENS #IMPLIED photo ENTITY #IMPLIED>
<!NOTATION png SYSTEM "png">
<!ENTITY cup SYSTEM "cup.png" NDATA png>
<!ENTITY nothing "">
]>"#;

#[test]
fn a_document_follows_its_dtd() {
    let cases: &[(&str, &[&str])] = &[
        (
            "<tea id='a' with='b a' tags='1 x' photo='cup'/> <tea id='b'></tea><note>a<tea/></note>",
            &[],
        ),
        ("<note/><tea/>", &["element-not-allowed <tea"]),
        ("loose", &["text-not-allowed loose"]),
        ("<note><Tea/></note>", &["unknown-element <Tea"]),
        ("<tea> </tea>", &["text-not-allowed "]),
        ("<tea><!--a--></tea>", &["text-not-allowed <!--a-->"]),
        ("<tea>&nothing;</tea>", &["text-not-allowed <tea"]),
        ("<tea ID='a'/>", &["unknown-attribute ID"]),
        ("<tea leaf='Green'/>", &["bad-attribute-value leaf"]),
        ("<tea unit='kg'/>", &["bad-attribute-value unit"]),
        ("<tea id='1' tags=''/>", &["bad-attribute-value id", "bad-attribute-value tags"]),
        ("<tea photo='nothing'/>", &["bad-attribute-value photo"]),
        ("<tea id='a'/><tea id='a' with='a b'/>", &["duplicate-id id", "unknown-id with"]),
    ];
    let parser = Parser::new(&Dtd::xml());
    for (content, expected) in cases {
        let text = format!("{DTD}<shop><name/>{content}</shop>");
        assert_eq!(problems(&parser, &text), *expected, "{content}");
    }
    assert_eq!(problems(&parser, &format!("{DTD}<shop/>")), ["missing-content <shop"]);
    assert_eq!(problems(&parser, &format!("{DTD}<name/>")), ["wrong-root <name"]);
}

#[test]
fn without_a_dtd_only_the_added_rows_are_checked() {
    let rows = [Row::new("shop"), Row::new("tea").parents(["shop"]).attributes(["leaf"])];
    let text = "<shop a='1'><tea leaf='green' b='2'/><shelf><tea/></shelf></shop>";
    assert!(problems(&Parser::new(&Dtd::xml()), text).is_empty());
    let found = problems(&Parser::new(&Dtd::xml().extend(rows).unwrap()), text);
    assert_eq!(found, ["unknown-attribute b", "wrong-parent <tea"]);
}

#[test]
fn nothing_is_called_undeclared_while_part_of_the_dtd_is_unread() {
    let text = "<!DOCTYPE shop SYSTEM 'shop.dtd' [<!ELEMENT shop ANY>]><shop a='1'><tea/></shop>";
    let found = problems(&Parser::new(&Dtd::xml()), text);
    assert!(matches!(&found[..], [only] if only.starts_with("unread-dtd")), "{found:?}");
}
