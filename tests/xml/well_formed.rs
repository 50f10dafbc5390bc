//! Documents without a DTD.

use pleach::{ErrorKind, Limit};

use crate::{assert_errors, assert_trees, parser};

#[test]
fn trees() {
    assert_trees(
        &parser(),
        &[
            ("<a/>", "<a></a>"),
            ("\u{FEFF}<?xml version='1.0' standalone = \"no\" ?>\r\n<a></a >\r\n", "<a></a>"),
            ("<a z = '\"' b=\"'\"\n/>", "<a b=\"'\" z=\"&quot;\"></a>"),
            ("<a b='1\r\n2\t3&#10;&lt;'/>", "<a b=\"1 2 3&#10;&lt;\"></a>"),
            ("<a>\r\n1\r2\r\n&#13;</a>", "<a>&#10;1&#10;2&#10;&#13;</a>"),
            ("<a>&amp;lt;&#x1F375;&#0065;&apos;]]&gt;]></a>", "<a>&amp;lt;🍵A']]&gt;]&gt;</a>"),
            ("<a>1<![CDATA[<&\r\n]]]><![CDATA[]]>2</a>", "<a>1&lt;&amp;&#10;]2</a>"),
            (
                "<?xml-model x?><a><?b?><!---->（</a><?c  d ?>",
                "<?xml-model x?><a><?b ?>（</a><?c d ?>",
            ),
            ("<茶 é.1='（'><Tea/><tea/></茶>", "<茶 é.1=\"（\"><Tea></Tea><tea></tea></茶>"),
        ],
    );
}

#[test]
fn names_of_every_length_are_told_apart() {
    for length in 1..70 {
        let (name, padding) = ("n".repeat(length), " ".repeat(80));
        let nested = format!("<{name}><{name}n><{name}></{name}></{name}n></{name}>");
        assert_trees(&parser(), &[(&format!("{nested}{padding}"), &nested)]);
        for wrong in [format!("{name}n"), format!("{}m", &name[1..])] {
            assert!(parser().parse(&format!("<{name}></{wrong}>{padding}")).is_err());
        }
    }
}

#[test]
fn errors_have_a_place_and_a_cause() {
    assert_errors(
        &parser(),
        &[
            ("", "1:1", "no root element"),
            ("<a>\n<b>\n</a>", "3:1", "`</a>` does not close `<b>` of line 2"),
            ("<a><b>tea", "1:10", "ends inside `<b>`"),
            ("<a><b c='d", "1:4", "ends inside a start tag"),
            ("<a/></a>", "1:5", "no start tag"),
            ("<a/><b/>", "1:5", "second root"),
            ("<a/>\ntea", "2:1", "outside the root"),
            ("<a/>&#32;", "1:5", "outside the root"),
            ("<![CDATA[]]><a/>", "1:1", "outside the root"),
            ("<a>é & b</a>", "1:6", "`&amp;`"),
            ("<a>&nbsp;</a>", "1:4", "`nbsp` is not declared"),
            ("<a>&#0;</a>", "1:4", "does not allow"),
            ("<a>&#99999999999;</a>", "1:4", "does not allow"),
            ("<a>&#X41;</a>", "1:4", "character reference"),
            ("<a>1 < 2</a>", "1:6", "`&lt;`"),
            ("<a>]]></a>", "1:4", "`]]>`"),
            ("<a>\u{C}</a>", "1:4", "U+000C"),
            ("<a b='\u{FFFF}'/>", "1:7", "U+FFFF"),
            ("<a><!--\0--></a>", "1:8", "U+0000"),
            ("<a b=c/>", "1:6", "in quotes"),
            ("<a b/>", "1:5", "`=`"),
            ("<a b='1'c='2'/>", "1:9", "a space"),
            ("<a 1='1'/>", "1:4", "an attribute"),
            ("<a b='<'/>", "1:7", "`&lt;`"),
            ("<a b='1' c='2' b='3'/>", "1:16", "`b` is repeated"),
            ("<a><!-- a -- b --></a>", "1:11", "`--`"),
            (" <?xml version='1.0'?><a/>", "1:2", "very start"),
            ("<?xml encoding='UTF-8'?><a/>", "1:7", "version"),
            ("<?xml version='2.0'?><a/>", "1:16", "`1.0`"),
            ("<a/><!DOCTYPE a>", "1:5", "after the root"),
        ],
    );
}

#[test]
fn a_repeat_among_many_attributes_is_found() {
    let attributes: String = (0..5000).map(|number| format!(" a{number}=''")).collect();
    assert!(parser().parse(&format!("<a{attributes}/>")).is_ok());
    assert!(parser().parse(&format!("<a{attributes} a77=''/>")).is_err());
}

#[test]
fn prefixes_are_scoped() {
    let text = "<a xmlns='1' xmlns:p='2'><p:b p:c='' c='' xml:lang='' xmlns:p='3'/><p:b/>\
                <a xmlns=''><a/></a><a/></a>";
    let document = parser().parse(text).unwrap();
    let elements: Vec<_> = document.root().descendants().collect();
    let namespaces: Vec<_> = elements.iter().map(|element| element.namespace()).collect();
    assert_eq!(namespaces, [Some("1"), Some("3"), Some("2"), None, None, Some("1")]);
    assert_eq!((elements[1].name(), elements[1].local_name()), (Some("p:b"), Some("b")));
    let attributes = elements[1].attributes().map(|it| (it.namespace(), it.local_name()));
    let expected = [
        (Some("3"), "c"),
        (None, "c"),
        (Some("http://www.w3.org/XML/1998/namespace"), "lang"),
        (Some("http://www.w3.org/2000/xmlns/"), "p"),
    ];
    assert_eq!(attributes.collect::<Vec<_>>(), expected);
}

#[test]
fn namespace_errors_go_when_namespaces_are_off() {
    let cases = [
        ("<p:a/>", "1:1", "`xmlns:p`"),
        ("<a><b xmlns:p='1'/><c p:d=''/></a>", "1:23", "`xmlns:p`"),
        ("<a:b:c/>", "1:1", "is no name"),
        ("<a :b=''/>", "1:4", "is no name"),
        ("<a xmlns:p=''/>", "1:4", "no namespace"),
        ("<a xmlns:xml='1'/>", "1:4", "`xml`"),
        ("<a xmlns:p='1' xmlns:q='1' p:b='' q:b=''/>", "1:35", "another prefix"),
        ("<?p:i?><a/>", "1:1", "`:`"),
    ];
    assert_errors(&parser(), &cases);
    for (input, ..) in cases {
        let document = parser().namespaces(false).parse(input).unwrap();
        let root = document.root_element().unwrap();
        assert_eq!((root.namespace(), root.local_name()), (None, root.name()));
    }
}

#[test]
fn depth_is_limited_and_costs_no_stack() {
    let nested = |depth| "<a>".repeat(depth) + &"</a>".repeat(depth);
    assert!(parser().parse(&nested(100_000)).is_ok());
    assert_eq!(
        parser().parse(&nested(100_001)).unwrap_err().kind(),
        ErrorKind::Limit(Limit::Depth)
    );
}
