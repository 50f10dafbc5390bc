//! Valid documents.

use pleach::{ErrorKind, Format};

use crate::{codes, esis, outline, parse, parser};

const DTD: &str = r#"<!doctype doc [
<!element doc o o (title, (p | list | code | raw | ref)*) +(note)>
<!element title o o (#pcdata) -(note)>
<!element p - o (#pcdata | em | br)*>
<!element (em | note) - - (#pcdata)>
<!element br - o empty>
<!element list - - (item+)>
<!element item o o (#pcdata)>
<!element code - - rcdata>
<!element raw - - cdata>
<!element ref - o (#pcdata)>
<!attlist list type (bullet | number) #implied label cdata #implied>
<!attlist ref to name #conref>
<!entity name "Ada"> <!entity lt cdata "<"> <!entity mdash sdata "[mdash ]">
<!entity Ggr sdata "[Ggr   ]"> <!entity odd sdata "[odd]"> <!entity % draft "IGNORE">
<!entity next "</p><p>"> <!entity null "">
<!shortref blank "&#RS;&#RE;" next "&#RS;B" null>
]>T"#;

#[track_caller]
fn assert_body(body: &str, expected: &str) {
    for text in [format!("{DTD}{body}"), format!("{DTD}{body}").replace('\n', "\r\n")] {
        let document = parse(&text);
        assert_eq!(outline(&document), format!(r#"doc(title("T") {expected})"#));
        assert_eq!(codes(&document), [""; 0]);
    }
}

#[test]
fn omitted_tags_are_supplied() {
    assert_body("<p>a<P>b<list>c<item>d</list>", r#"p("a") p("b") list(item("c") item("d"))"#);
    assert_body("<note>n</note><p>a<note>m</note>", r#"note("n") p("a" note("m"))"#);
}

#[test]
fn tags_have_short_forms() {
    assert_body("<p><em/a/<em>b</><br><p<em>c</em</p>", r#"p(em("a") em("b") br()) p(em("c"))"#);
    assert_body("<p>a<>b", r#"p("a") p("b")"#);
}

#[test]
fn attributes_may_lack_quotes_names_or_content() {
    assert_body("<list number label=A.b>x</list>", r#"list[type=NUMBER][label=A.b](item("x"))"#);
    assert_body("<list label='&name;\n&mdash'>x</list>", r#"list[label=Ada —](item("x"))"#);
    assert_body("<ref to=x><ref>y", r#"ref[to=X]() ref("y")"#);
}

#[test]
fn defaults_and_current_values_are_filled_in() {
    let text = "<!doctype a [<!element a o o (b|c)*><!element (b|c) - o empty>
        <!attlist (b|c) n number #current k (x|y) y>]><b n=1><c x><c n=2><b>";
    assert_eq!(outline(&parse(text)), "a(b[n=1][k=Y]() c[k=X][n=1]() c[n=2][k=Y]() b[n=2][k=Y]())");
}

#[test]
fn only_record_ends_between_content_count() {
    assert_body("<p>\na\n\nb\n</p>", r#"p("a\n\nb")"#);
    assert_body("<p>a\n<!-- c -->\nb", r#"p("a" "\nb")"#);
    assert_body("<p>a\n<note>n</note>\nb", r#"p("a" note("n") "\nb")"#);
    assert_body("<p>&name\nb", r#"p("Adab")"#);
}

#[test]
fn declared_content_and_marked_sections_hide_markup() {
    assert_body("<code><p>&lt;/p></code><raw><p>&lt;</raw>", r#"code("<p></p>") raw("<p>&lt;")"#);
    assert_body("<p>a<![%draft;[<![[]]>b]]><![ CDATA [<em>]]><![[&name]]>", r#"p("a<em>Ada")"#);
}

#[test]
fn short_references_follow_the_map_in_force() {
    assert_body("<p><!usemap blank>a\n  b\n\nc\n\nd", r#"p("a\nb") p("c\n\nd")"#);
}

#[test]
fn sdata_is_unicode_in_the_tree_and_bracketed_in_esis() {
    let text = format!("{DTD}&mdash;&Ggr;&odd;\\&#9;");
    let xml = parse(&text).root_element().unwrap().render(Format::Xml).unwrap();
    assert_eq!(xml, "<DOC><TITLE>T—Γ[odd]\\\t</TITLE></DOC>\n");
    let data = r"-T\|[mdash ]\|\|[Ggr   ]\|\|[odd]\|\\\011";
    assert_eq!(esis(&text), format!("(DOC\n(TITLE\n{data}\n)TITLE\n)DOC\nC\n"));
}

#[test]
fn esis_defines_notations_and_entities_before_their_first_use() {
    let text = r#"<!doctype a [<!element a - - any><!attlist a e entity #implied>
        <!notation gif public "-//A//NOTATION B//EN"><!attlist #notation gif w number 3>
        <!entity f system "/f.gif" ndata gif [w=4]>]><a e=f>x&f;<?p  q></a>"#;
    let lines = "p-//A//NOTATION B//EN|NGIF|s/f.gif|f<OSFILE>/f.gif|Ef NDATA GIF|Df W TOKEN 4|\
                 AE ENTITY f|(A|-x|&f|?p  q|)A|C|";
    assert_eq!(esis(text), lines.replace('|', "\n"));
}

#[test]
fn an_sgml_declaration_changes_names_and_references() {
    let text = r#"<!SGML "ISO 8879:1986" -- a comment's > --
        CHARSET BASESET "A//ESC 2/8 4/2" DESCSET 0 128 0 128 32 UNUSED
                BASESET "B//ESC 2/13 4/2" DESCSET 160 96 32
        CAPACITY NONE SCOPE DOCUMENT SYNTAX FUNCTION RE 13 RS 10 SPACE 32
        NAMING LCNMSTRT "" UCNMSTRT "" LCNMCHAR "_" UCNMCHAR "_" NAMECASE GENERAL NO ENTITY NO
        DELIM GENERAL SGMLREF HCRO "&#38;#x" SHORTREF NONE NAMES SGMLREF QUANTITY SGMLREF
        FEATURES MINIMIZE OMITTAG YES SHORTTAG YES APPINFO "tea">
        <!doctype a_b [<!element a_b - - (A_B)><!element A_B o o (#pcdata)>]>
        <a_b>&#x41;&#163;&#151;</a_b>"#;
    assert_eq!(esis(text), "#tea\n(a_b\n(A_B\n-AŁ\n)A_B\n)a_b\nC\n");

    let (declaration, _) = text.split_once("<!doctype").unwrap();
    let body = "<!doctype a [<!element (a | TEA) - - any>]><a><Tea Sort=x></Tea><TEA></TEA></a>";
    let document = parse(&format!("{declaration}{body}"));
    assert_eq!(document.root_element().unwrap().html(), "<a><Tea Sort=\"x\"></Tea><TEA></TEA></a>");
}

#[test]
fn a_fault_before_the_doctype_counts_against_conformance() {
    let rest = "<!doctype doc [<!element doc - - any>]><doc>a</doc>";
    assert!(esis(&format!("<!-- a -->{rest}")).ends_with(")DOC\nC\n"));
    assert!(esis(&format!("<!-- a -- b -->{rest}")).ends_with(")DOC\n"));
}

#[test]
fn an_unclosed_tag_is_pointed_out_only_on_request() {
    let text = format!("{DTD}<p<em>a</em>");
    assert_eq!(codes(&parser().pedantic(true).parse(&text).unwrap()), ["unclosed-tag"]);
}

#[test]
fn rare_features_are_refused_by_name() {
    for (feature, text) in [
        ("SUBDOC", "<!doctype a [<!entity s system 's' subdoc>]>"),
        ("RANK", "<!doctype a [<!element h 1 - - any>]>"),
        ("DATATAG", "<!doctype a [<!element a - - ([b, ' '])>]>"),
        ("LINK", "<!doctype a []><!linktype l a #implied []>"),
        ("CONCUR", "<!doctype a []><!doctype b []>"),
    ] {
        let error = parser().parse(text).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Unsupported);
        assert!(error.message().contains(feature), "{error}");
    }
}
