//! The endings that finish a value, and records in records.

use pleach::records::{Fields, Query, Unfinished, Value};

use crate::command::{check, select};

fn number(language: &str, text: &str) -> Result<f64, Unfinished> {
    let page = pleach::parse(&format!("<html lang='{language}'><p>{text}")).unwrap();
    let fields = Fields::new().css("n", "::number").unwrap();
    let record = fields.records(&Query::css("p").unwrap(), &page).unwrap().remove(0);
    match (&record.values()[0], record.doubts()) {
        (&Value::Number(number), []) => Ok(number),
        (Value::Missing, [doubt]) => Err(doubt.cause()),
        other => panic!("{text}: {other:?}"),
    }
}

#[test]
fn numbers_that_need_no_language() {
    for (text, expected) in [
        ("$1,299.00", 1299.0),
        ("1.299,00 €", 1299.0),
        ("1&nbsp;299,5 kr", 1299.5),
        ("CHF 1'299.50", 1299.5),
        ("₹1,29,999", 129_999.0),
        ("1.234.567", 1_234_567.0),
        ("12,50", 12.5),
        ("0.125", 0.125),
        ("1234.567", 1234.567),
        ("$.99", 0.99),
        ("Rs.500", 500.0),
        ("It costs 12.", 12.0),
        ("49,- €", 49.0),
        ("-$4.50", -4.5),
        ("$-4.50", -4.5),
        ("−3 °C", -3.0),
        ("12,50-", -12.5),
        ("SKU-123", 123.0),
        ("(123)", 123.0),
        ("5 kg", 5.0),
        ("5m", 5.0),
        ("$12.99 $12.99", 12.99),
        ("١٢٫٥", 12.5),
    ] {
        assert_eq!(number("", text), Ok(expected), "{text}");
    }
}

#[test]
fn the_language_settles_one_separator_before_three_digits() {
    for (language, comma, point) in [
        ("en-US", 1299.0, 1.299),
        ("de", 1.299, 1299.0),
        ("pt_BR", 1.299, 1299.0),
        ("ES-mx", 1299.0, 1.299),
    ] {
        assert_eq!(
            [number(language, "1,299"), number(language, "1.299 €")],
            [Ok(comma), Ok(point)]
        );
    }
    let page = "<div lang=de><p>1.299<p lang=en>1.299</div><div lang=en><p>1.299";
    check("p  --field  n=::number", page, "n\n1299\n1.299\n1.299\n");
}

#[test]
fn what_is_not_plainly_one_number_gives_nothing_and_says_why() {
    use Unfinished::*;

    for (language, text, cause) in [
        ("", "1,299", UnclearSeparator),
        ("tlh", "1.299", UnclearSeparator),
        ("en", "Sold out", NoNumber),
        ("en", "4.5 out of 5", SeveralNumbers),
        ("en", "10-20", SeveralNumbers),
        ("en", "$12<sup>99</sup>", SeveralNumbers),
        ("en", "1.2k views", Scaled),
        ("en", "$5m", Scaled),
        ("de", "3 Millionen", Scaled),
        ("en", "1.2.2024", Malformed),
        ("en", "12,34.5", Malformed),
        ("en", "($5.00)", UnclearSign),
        ("en", "12345678901234567", TooLong),
    ] {
        assert_eq!(number(language, text), Err(cause), "{text}");
    }
    let outcome = select("p  --field  n=::number").stdin("<p>1,299<p>2,500<p>3").run();
    assert_eq!((outcome.status, &*outcome.stdout), (0, "n\n\"\"\n\"\"\n3\n"));
    assert!(outcome.stderr.contains("`1,299` may have thousands"), "{outcome:?}");
    assert!(outcome.stderr.ends_with("(and 1 more in this field)\n"), "{outcome:?}");
    let for_programs = select("p  --field  n=@v::number").stdin("<p lang=de v=1.299>").run();
    assert_eq!(for_programs.stdout, "n\n\"\"\n");
}

#[test]
fn own_text_and_patterns() {
    let page = "<p><b>Price:</b> 4.5 of\n5<i>!</i>stars <a href='/t?id=7&n=(8)'>x</a>";
    check("p  --field  t=::own-text", page, "t\n4.5 of 5 stars\n");
    check(
        r"p  --field  t=::re(([\d.]+) of)::number  --field  id=a@href::re(id=(\d+))",
        page,
        "t,id\n4.5,7\n",
    );
    check(
        r"p  --field  all[]=::RE(\d)  --field  b=a@href::re([(]\d\))",
        page,
        "all,b\n\"4\n5\n5\",(8)\n",
    );
    check("p  --field  t=*::re(^x|@::)", page, "t\nx\n");
    for (field, cause) in [
        ("t=::re(a", "no `)` closes"),
        ("t=::re((?=a))", "look-around"),
        ("t=::number::re(a)", "cannot follow"),
        ("t=@a::text", "cannot follow"),
        ("t=b::nmber", "column 2: a field ends in"),
    ] {
        let error = select("p  --field").arg(field).fails();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn the_real_url() {
    for (markup, path) in [
        ("<a href=' a b '>x</a>", "d/a%20b"),
        ("<a href=# data-href=/a>x</a>", "a"),
        ("<img src='data:image/gif;base64,R0' data-src=/a.jpg>", "a.jpg"),
        ("<img src=/s.jpg srcset='/m.jpg 400w, /l.jpg 800w'>", "l.jpg"),
        ("<img src=/blank.gif data-echo=/a.jpg>", "a.jpg"),
        ("<img src='data:,'><noscript><img src=/a.jpg></noscript>", "a.jpg"),
        ("<img src=/pixel-9.jpg>", "pixel-9.jpg"),
        ("<h2><a href=/a><img src=/b></a></h2>", "a"),
        ("<iframe src=about:blank data-src=/a></iframe>", "a"),
        ("<div style='background: url(\"/a.png\")'></div>", "a.png"),
    ] {
        let page = format!("<base href=https://tea.test/d/><section>{markup}</section>");
        check("section  --field  u=*::url", &page, &format!("u\nhttps://tea.test/{path}\n"));
    }
    let feed = "<f xml:base='https://tea.test/'><e><link>a/1</link></e><e><link href='b'/></e></f>";
    check(
        "--syntax=xml  e  --field  u=link::url",
        feed,
        "u\nhttps://tea.test/a/1\nhttps://tea.test/b\n",
    );
    check("p  --field  u=@x::url  -b  http://tea.test", "<p x=a>", "u\nhttp://tea.test/a\n");
    let outcome =
        select("a  --field  u=::url").stdin("<a href=/a></a><a href=javascript:x></a>").run();
    assert!(outcome.stdout == "u\n/a\n\"\"\n" && outcome.stderr.contains("--base"), "{outcome:?}");
}

#[test]
fn records_hold_records() {
    let page = pleach::parse("<div><ul><li>1<li>none</ul></div><div></div>").unwrap();
    let inner = Fields::new().css("n", "::number").unwrap();
    let fields = Fields::new().css("all[]", "li").unwrap().holding(inner.clone());
    let fields = fields.css("one", "li").unwrap().holding(inner);
    let records = fields.records(&Query::css("div").unwrap(), &page).unwrap();
    let shown: Vec<_> = records.iter().flat_map(|it| it.values()).map(Value::to_string).collect();
    assert_eq!(shown, ["n: 1\nn: ", "n: 1", "", ""]);
    assert_eq!(records[0].doubts()[0].cause(), Unfinished::NoNumber);
}

#[test]
fn each_match_of_a_stream_has_its_own_base() {
    let feed = "<f><e xml:base='http://a.test/' u='x'/><g xml:base='http://b.test/'><e u='x'/></g>\
        <g xml:base='http://c.test/'><e u='x'/></g></f>";
    let urls = "u\nhttp://a.test/x\nhttp://b.test/x\nhttp://c.test/x\n";
    check("--syntax=xml  e  --field  u=@u::url", feed, urls);
}
