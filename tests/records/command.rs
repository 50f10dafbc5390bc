//! `pleach select` with fields, XPath and `--stream`.

use std::fs;

use crate::cli::{Run, pleach};
use crate::warc;

/// Two spaces part the arguments.
pub fn select(arguments: &str) -> Run {
    pleach(["select"].into_iter().chain(arguments.split("  ")))
}

/// It prints this from a tree, and from a stream.
#[track_caller]
pub fn check(arguments: &str, input: &str, expected: &str) {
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
fn the_source_of_a_part_is_its_file_and_its_url() {
    let folder = tempfile::tempdir().unwrap();
    let lines = "{\"url\":\"https://tea.test/a\",\"html\":\"<p>A\"}\n{\"html\":\"<p>B\"}\n";
    fs::write(folder.path().join("a.jsonl"), lines).unwrap();
    let mut run = select("p  --field  t=  --with-source  a.jsonl");
    run.command.current_dir(folder.path());
    assert_eq!(run.succeeds(), "t,_file,_url\nA,a.jsonl,https://tea.test/a\nB,a.jsonl,\n");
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
    assert!(!run("//entry[@cost='cost']").stderr.contains("namespace"));
    assert!(run("//n:cost").stderr.contains("--namespace n=URI"));
}

#[test]
fn a_name_with_no_prefix_comes_first() {
    let feed = "<r xmlns:a='u' xmlns:d='v'><i><a:link h='s'/><d:date>1</d:date><link>L</link><at>2</at></i>\
        <i><a:link h='t'>A</a:link></i></r>";
    check("--syntax=xml  i  --field  u=link  --field  all[]=link", feed, "u,all\nL,\"L\n\"\nA,A\n");
    check(r"--syntax=xml  i  --field  s=a\:link@h  --field  d=at, date", feed, "s,d\ns,1\nt,\n");
    check("--syntax=xml  link  --first  -t", feed, "L\n");
    check("--syntax=xml  date  --first  -t", feed, "1\n");
    let document = crate::xml().parse(feed).unwrap();
    assert_eq!(document.root().select_first("link").unwrap().unwrap().text(), "L");
}

#[test]
fn only_the_first_match() {
    let page = "<p class=x>a<p><a>b</a><a href=1>c</a><a href=2>d</a>";
    check("p  --first  -t", page, "a\n");
    check("p  --first  -t  -r  .x", page, "bcd\n");
    check("a  --first  -a  href", page, "1\n");
    check("-x  //a/@href  --first", page, "1\n");
    check("a  --first  --field  t=", page, "t\nb\n");
    check("a  --first  -c", page, "1\n");
}

#[test]
fn text_is_the_same_from_a_tree_and_a_stream() {
    let xml = "<r><p>so <i>it</i> is</p><e><i>12</i><i>34</i></e><e><u>a <i>b</i></u><u><i>c</i><i>d</i></u></e></r>";
    check("--syntax=xml  e  -t", xml, "12 34\na b cd\n");
    check("--syntax=xml  e  --field  u[]=u", xml, "u\n\"\"\n\"a b\nc d\"\n");
}

#[test]
fn a_field_that_looks_at_the_parent_takes_linear_work() {
    let xml = format!("<r>{}<title>T</title></r>", "<p>x</p>".repeat(3000));
    let run =
        |field| select("--syntax=xml  --max-work=600000  -x  //p  --field").arg(field).stdin(&xml);
    assert_eq!(run("t=../title").succeeds(), format!("t\n{}", "T\n".repeat(3000)));
    assert_eq!(run("t=../p").succeeds(), format!("t\n{}", "x\n".repeat(3000)));
    let quadratic = run("t=count(../p)").run();
    assert!(
        quadratic.status == 2 && quadratic.stderr.contains("--max-work"),
        "{}",
        quadratic.stderr
    );
}

#[test]
fn a_templates_code_is_no_class_and_may_hide_a_match() {
    let page = "<p class='a{% if b %}c{% endif %}'>";
    let count =
        |class| select("--extend=jinja  -x").arg(format!("count(//p[has-class('{class}')])"));
    assert_eq!(["c", "b"].map(|class| count(class).stdin(page).succeeds()), ["1\n", "0\n"]);
    let outcome = select("img  -c  --extend=php").stdin("<img><?php echo '<img>' ?>").run();
    assert_eq!(outcome.stdout, "1\n");
    assert!(outcome.stderr.contains(":1:18: `img` also seems to match inside"), "{outcome:?}");
}
