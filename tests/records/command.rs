//! `pleach select` with fields, XPath and `--stream`.

use std::fs;

use crate::cli::{Run, pleach};
use crate::warc;

/// Two spaces part the arguments.
fn select(arguments: &str) -> Run {
    pleach(["select"].into_iter().chain(arguments.split("  ")))
}

/// It prints this from a tree, and from a stream.
#[track_caller]
fn check(arguments: &str, input: &str, expected: &str) {
    assert_eq!(select(arguments).stdin(input).succeeds(), expected, "{arguments}");
    let streamed = select(arguments).arg("--stream").stdin(input);
    assert_eq!(streamed.succeeds(), expected, "{arguments} --stream");
}

#[test]
fn records_as_csv_and_json() {
    let page = "<p id=1><b>=1+1</b><i>a,</i><i>\"b\"</i><p id=2><b>-$4.50</b>";
    let fields = "p  --field  id=@id  --field  b=b  --field  i[]=i";
    check(fields, page, "id,b,i\n1,'=1+1,\"a,\n\"\"b\"\"\"\n2,-$4.50,\n");
    check("p  --field  b=b  --no-formula-guard", page, "b\n=1+1\n-$4.50\n");
    check("p  --field  i=i:first-of-type", page, "i\n\"a,\"\n\"\"\n");
    let json = r#"{"file":"-","fields":{"i":"a,","all":["a,","\"b\""]}}
{"file":"-","fields":{"i":null,"all":[]}}
"#;
    check(
        "p  --field  i=i  --field  all[]=i  -f  json",
        page,
        &json.replace("\"-\"", &stdin_name()),
    );
}

fn stdin_name() -> String {
    let line = select("p  -c  -f  json").stdin("<p>").succeeds();
    serde_json::from_str::<serde_json::Value>(&line).unwrap()["file"].to_string()
}

#[test]
fn other_flags_reach_the_fields() {
    let page = "<base href=/x/><div><a href=a>Tea<s>!</s></a><p hidden>Cake</div>";
    check("div  --field  u=a@href  -b  http://tea.test/", page, "u\nhttp://tea.test/x/a\n");
    check("div  --field  t=  -r  s  --visible", page, "t\nTea\n");
    check("div  -t  --visible", page, "Tea!\n");
    check("-x  //a/@href  -b  http://tea.test/", page, "http://tea.test/x/a\n");
}

#[test]
fn many_documents_have_one_header() {
    let folder = tempfile::tempdir().unwrap();
    let crawl = [warc::page("none", "<p>"), warc::page("b", "<a href=c>B</a>")].concat();
    fs::write(folder.path().join("a.html"), "<p>").unwrap();
    fs::write(folder.path().join("b.html.gz"), warc::gzip("<a href=a>A</a>")).unwrap();
    fs::write(folder.path().join("c.warc"), crawl).unwrap();
    for more in ["-j1", "-j3", "--stream"] {
        let mut run = select("a  --field  t=  --field  u=@href  -B  --with-source").arg(more);
        run.command.current_dir(folder.path()).args(["a.html", "b.html.gz", "c.warc"]);
        let rows = "t,u,_file,_url\nA,a,b.html.gz,\nB,http://tea.test/c,c.warc,http://tea.test/b\n";
        assert_eq!(run.succeeds(), rows, "{more}");
    }
}

#[test]
fn what_matches_nothing_gets_a_warning() {
    let feed = "<rss><item><pubDate>1</pubDate></item><item><id>2</id></item></rss>";
    for more in ["-j1", "--stream"] {
        let run = |arguments| select(arguments).arg("--syntax=xml").arg(more).stdin(feed).run();
        let fields = run("item  --field  id=id  --field  date=pubdate  --field  x=x");
        assert_eq!((fields.status, &*fields.stdout), (0, "id,date,x\n,,\n2,,\n"));
        let warnings: Vec<_> = fields.stderr.lines().collect();
        assert_eq!(warnings.len(), 2, "{warnings:?}");
        assert!(
            warnings[0].contains("`date` matched in no record")
                && warnings[0].contains("`pubDate`")
        );
        assert!(warnings[1].ends_with("`x` matched in no record"));

        for (arguments, hint) in
            [("ITEM > pubdate", "`item > pubDate`"), ("-x  //pubdate", "`//pubDate`")]
        {
            let outcome = run(arguments);
            assert!(outcome.status == 1 && outcome.stderr.contains(hint), "{outcome:?}");
        }
        let none = run("other  --field  id=id");
        assert_eq!((none.status, &*none.stdout, &*none.stderr), (1, "id\n", ""));
        assert_eq!(run("pubdate  -q").stderr, "");
    }
}

#[test]
fn xpath_values() {
    let page = "<p id=a>One\ntwo<p id=b><svg><path d=M /></svg>";
    check("-x  //p/@id", page, "a\nb\n");
    check("-x  //p/text()", page, "One two\n");
    check("-x  //p/text()  --raw", page, "One\ntwo\n");
    check("-x  //svg/path", page, "<path d=\"M\"></path>\n");
    check("-x  //p  -c", page, "2\n");
    check("-x  //p  --field  n=count(*) div 2  --field  d=.//@d", page, "n,d\n0,\n0.5,M\n");
    for (expression, line, json) in [
        ("count(//p)", "2", "2"),
        ("1 div 0", "Infinity", "null"),
        ("boolean(//q)", "false", "false"),
        ("concat(//@id, 1)", "a1", "\"a1\""),
    ] {
        assert_eq!(select("-x").arg(expression).stdin(page).succeeds(), format!("{line}\n"));
        let printed = select("-f  json  -x").arg(expression).stdin(page).succeeds();
        assert!(printed.ends_with(&format!(",\"value\":{json}}}\n")), "{printed}");
    }
}

#[test]
fn the_root_gives_the_prefixes_to_every_record() {
    let feed = "<f xmlns='urn:f' xmlns:m='urn:m'><e><t>1</t><m:t>2</m:t></e>\
        <e xmlns:m='urn:o'><t>3</t><m:t>4</m:t></e></f>";
    let fields = "--field  a=t  --field  b=m:t  --field  c=o:t";
    check(
        &format!("--syntax=xml  -x  //e  --namespace  o=urn:o  {fields}"),
        feed,
        "a,b,c\n1,2,\n3,,4\n",
    );
}

#[test]
fn exact_values() {
    let page = "<script>{\"a\":  \"b\n\"}</script><p id=1>a &amp; <b>b</b>";
    check("script  --raw", page, "{\"a\":  \"b\n\"}\n");
    check("p  --inner  -a  id", page, "1\ta &amp; <b>b</b>\n");
    check("r  --inner  --syntax=xml", "<r xmlns:m='u'>a<m:br/></r>", "a<m:br xmlns:m=\"u\"/>\n");
    assert!(
        select("p  --inner  -f  json").stdin(page).succeeds().contains(r#""inner":"a &amp; <b>"#)
    );
}

#[test]
fn a_template_is_written_as_source_or_as_well_formed_xml() {
    let page = "<P><h{{ n }} {% if a %}x=1 {% endif %}>{{ a<b }}</h{{ n }}></P>";
    let run = |format| select("p  --extend  jinja  -f").arg(format).stdin(page).succeeds();
    assert_eq!(run("source").trim_end(), page);
    assert_eq!(crate::xml().parse(&run("xml")).unwrap().root().text(), "{{ a<b }}");
    let twice = "<p {% if a %}x=1 {% else %}x=2 {% endif %}>";
    assert!(select("p  --extend  jinja  -f  xml").stdin(twice).fails().contains("named `x`"));
}

#[test]
fn a_stream_keeps_the_records_before_a_fault_and_says_where_it_differs() {
    let outcome =
        select("e  --stream  --field  t=  --syntax=xml").stdin("<f><e>a</e><e>b</f>").run();
    assert_eq!((outcome.status, &*outcome.stdout), (2, "t\na\n"));
    let outcome = select("table  -t  --stream").stdin("<table>a<td>b</table>").run();
    assert!(outcome.status == 0 && outcome.stderr.contains("before the table"), "{outcome:?}");
}

#[test]
fn a_document_that_is_too_large_can_be_streamed() {
    let (arguments, feed) =
        ("e  -c  --max-size=99  --syntax=xml", format!("<f>{}</f>", "<e/>".repeat(99)));
    assert!(select(arguments).stdin(&feed).fails().contains("--stream"));
    assert_eq!(select(arguments).arg("--stream").stdin(&feed).succeeds(), "99\n");
}

#[test]
fn what_is_wrong_fails_once_before_any_file_is_read() {
    for (arguments, cause) in [
        ("p  --field  h2", "`=`"),
        ("p  --field  a=b>", "field `a`, selector `b>`, column 3: "),
        ("p  --field  a=b  --field  a=c", "two fields"),
        ("p  --field  a=b  -t", "--text"),
        ("p  --field  a=b  -f  xml", "csv and json"),
        ("p  --field  _url=b  --with-source", "`_url`"),
        ("p  --namespace  a=b", "--xpath"),
        ("-x  //p[", "selector `//p[`, column 5: "),
        ("//p/a", "(XPath needs -x)"),
        ("p::text", "(--text prints the text)"),
        ("a@href", "(--attribute NAME prints an attribute)"),
        ("a::attr(href)", "(--attribute NAME prints an attribute)"),
        ("p:has(a)  --stream", "`:has(a)`"),
        ("p  -r  a:empty  --stream", "`:empty`"),
        ("dt  --field  a=+ dd  --stream", "field `a`: `+`"),
    ] {
        let error = select(arguments).arg("none.html").arg("none.html").fails();
        assert!(error.contains(cause), "{arguments}: {error}");
    }
}

#[test]
fn a_name_in_another_namespace_than_the_roots_gets_a_warning() {
    let feed = "<feed xmlns='urn:a'><entry><cost xmlns='urn:b'>4</cost></entry></feed>";
    let run = |arguments| select(arguments).arg("-x").arg("--syntax=xml").stdin(feed).run();
    let missed = run("//entry/child::cost");
    assert!(missed.stderr.ends_with("write `n:cost`, with --namespace n=urn:b\n"), "{missed:?}");
    assert_eq!(run("//n:cost/text()  --namespace  n=urn:b").stdout, "4\n");
    assert_eq!(run("//entry[@cost='cost']").stderr, "");
    assert!(run("//n:cost").stderr.contains("--namespace n=URI"));
}
