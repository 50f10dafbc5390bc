//! Tables as rows, and XML as plain JSON.

use pleach::{Dtd, Format, Parser};

use crate::command::{check, select};

#[test]
fn each_row_by_the_header() {
    let table = "<table><thead><tr><th rowspan=2>Tea<th colspan=2>Price<th rowspan=2><th rowspan=2>Tea\
        <tr><th>100 g<th>1 kg<tbody><tr><td rowspan=2>Assam<td>4<td>=30<td>x<td>y<tr><td>5<tr><td></table>";
    let rows = r#"{"Tea":"Assam","Price 100 g":"4","Price 1 kg":"=30","4":"x","Tea 2":"y"}
{"Tea":"Assam","Price 100 g":"5","Price 1 kg":null,"4":null,"Tea 2":null}
"#;
    check("table  --rows", table, rows);
    let csv = "Tea,Price 100 g,Price 1 kg,4,Tea 2\nAssam,4,'=30,x,y\nAssam,5,,,\n";
    check("table  --rows  -f  csv", table, csv);
    assert!(
        select("table  --rows  -f  json").stdin(table).succeeds().contains(r#","fields":{"Tea":"#)
    );
    assert!(
        select("table  --rows  --with-source").stdin(table).succeeds().contains(r#""y","_file":"#)
    );
    assert!(select("td  --rows").stdin(table).fails().contains("only a table has rows"));
}

#[test]
fn a_table_with_its_labels_at_the_side_loses_no_row() {
    let table = "<table><tr><th>Weight<td>1 kg<tr><th>Origin<td>Assam</table>";
    check(
        "table  --rows",
        table,
        "{\"1\":\"Weight\",\"2\":\"1 kg\"}\n{\"1\":\"Origin\",\"2\":\"Assam\"}\n",
    );
}

#[test]
fn what_rows_repeat_is_limited() {
    let long = "x".repeat(20_000);
    let spans =
        format!("<table><tr><th>a<tr><td colspan=1000 rowspan=9>{long}{}", "<tr>".repeat(8));
    let names = format!("<table><tr><th>{long}{}", "<tr><td>1".repeat(2000));
    for table in [spans, names] {
        assert!(select("table  --rows").stdin(table).fails().contains("--max-expansion"));
    }
}

#[test]
fn an_element_in_the_shape_of_xmltodict() {
    let xml =
        "<r><e k='\"'> a <b>1</b><c/><!--n--><b x='y'>2</b><![CDATA[<z]]></e><e>t</e><e/></r>";
    let lines = r##"{"e":{"@k":"\"","b":["1",{"@x":"y","#text":"2"}],"c":null,"#text":"a <z"}}
{"e":"t"}
{"e":null}
"##;
    check("--syntax=xml  e  -f  object", xml, lines);
}

#[test]
fn what_may_repeat_is_a_list_even_alone() {
    let xml = "<!DOCTYPE r [<!ELEMENT r (a, b*, (c | (c, d)), (e, f)+, g, g?)>]>\
        <r><a/><b/><c/><d/><e/><f/><g/></r>";
    let object = crate::xml().parse(xml).unwrap().root().render(Format::Object).unwrap();
    let expected =
        r#"{"r":{"a":null,"b":[null],"c":null,"d":null,"e":[null],"f":[null],"g":[null]}}"#;
    assert_eq!(object.trim_end(), expected);
}

#[test]
fn an_object_may_be_deep() {
    let deep = format!("{}{}", "<a>".repeat(50_000), "</a>".repeat(50_000));
    let object = Parser::new(&Dtd::xml()).parse(&deep).unwrap().root().render(Format::Object);
    assert_eq!(object.unwrap().matches('{').count(), 50_000);
}
