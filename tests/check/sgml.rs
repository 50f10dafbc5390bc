use pleach::{Dtd, Parser, Syntax};

use crate::problems;

const DTD: &str = r#"<!DOCTYPE memo [
<!ELEMENT memo - O (to, item*)>
<!ELEMENT (to | item) - O (#PCDATA)>
<!ATTLIST item id ID #IMPLIED see IDREF #IMPLIED rank NUMBER #REQUIRED tone (calm | firm) calm>
]>"#;

#[test]
fn attributes_and_structure_are_each_reported_once() {
    let cases: &[(&str, &[&str])] = &[
        ("<to>A<item ID=one Rank=1 FIRM>B<item see=ONE rank=2>C", &[]),
        ("<to>A<item>B", &["missing-attribute <item"]),
        ("<to>A<item rank=x size=2>B", &["bad-attribute-value rank", "unknown-attribute size"]),
        ("<to>A<item rank=1 id=a><item rank=1 id=A see=b>", &["duplicate-id id", "unknown-id see"]),
        ("<to>A<to>B", &["element-not-allowed <to>"]),
    ];
    let parser = Parser::new(&Dtd::new(Syntax::Sgml));
    for (content, expected) in cases {
        assert_eq!(problems(&parser, &format!("{DTD}<memo>{content}")), *expected, "{content}");
    }
}
