//! Input that ends in the middle of a record.

use pleach::ErrorKind;
use pleach::records::{Cleaned, Documents, Fields, Query};
use pleach::xpath::XPath;

use crate::command::select;

const STATEMENT: &str = "OFXHEADER:100\nDATA:OFXSGML\n\n<OFX><BANKMSGSRSV1><STMTTRNRS><STMTRS>\
    <BANKTRANLIST><STMTTRN><TRNAMT>5.00</STMTTRN><STMTTRN><FITID>2<TRNAMT>1200.00</STMTTRN>\
    </BANKTRANLIST></STMTRS></STMTTRNRS></BANKMSGSRSV1></OFX>";
const FEED: &str = "<rss><item><a>5.00</a></item><item id='2'><b>2</b><a>1200.00</a></item></rss>";

#[test]
fn no_cut_gives_a_wrong_value_or_a_good_status() {
    for (text, arguments, first_end) in [
        (STATEMENT, "--dtd=ofx  STMTTRN  --field  a=TRNAMT", "</STMTTRN>"),
        (FEED, "--syntax=xml  --recover  item  --field  a=a", "</item>"),
    ] {
        let first = text.find(first_end).unwrap() + first_end.len();
        let second = text.rfind(first_end).unwrap() + first_end.len();
        for end in (first..=second).step_by(3).chain([second]) {
            let expected = if end < second { "a\n5.00\n" } else { "a\n5.00\n1200.00\n" };
            for more in ["-j1", "--stream"] {
                let outcome = select(arguments).arg(more).stdin(&text[..end]).run();
                // An end tag that lacks only its last characters may still end its element.
                if end + first_end.len() <= second || end == second {
                    assert_eq!(outcome.stdout, expected, "{end} {more}");
                }
                assert!(outcome.status == 2 && outcome.stderr.contains("cut short"), "{outcome:?}");
            }
        }
        assert_eq!(select(arguments).stdin(text).succeeds(), "a\n5.00\n1200.00\n");
    }
}

#[test]
fn every_way_of_printing_leaves_out_what_was_cut() {
    let cut = &FEED[..FEED.find("00.00").unwrap()];
    let run = |arguments, more| {
        let outcome =
            select(arguments).arg("--syntax=xml").arg("--recover").arg(more).stdin(cut).run();
        assert_eq!(outcome.status, 2, "{arguments} {more}");
        outcome.stdout
    };
    for (arguments, expected) in [
        ("a  -t", "5.00\n"),
        ("a", "<a>5.00</a>\n"),
        ("item, b  -t", "5.00\n2\n"),
        ("-x  //a/text()", "5.00\n"),
        ("item  -a  id", "2\n"),
        ("item  -c", "2\n"),
    ] {
        assert_eq!(
            [run(arguments, "-j1"), run(arguments, "--stream")],
            [expected; 2],
            "{arguments}"
        );
    }
    assert_eq!(run("-x  sum(//a)", "-j1"), "");
    assert_eq!(run("b  --field  a=+ a", "-j1"), "a\n");
}

#[test]
fn the_library_says_so_too() {
    let (cut, parser) = (&FEED[..FEED.find("00.00").unwrap()], crate::xml().recover(true));
    let (query, fields) = (Query::css("item").unwrap(), Fields::new().css("a", "a").unwrap());
    let error = fields.records(&query, &parser.parse(cut).unwrap()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Syntax);
    let items = Documents::new(parser.stream(cut.as_bytes()).unwrap(), &query).unwrap();
    let texts: Vec<_> =
        items.map(|item| item.map(|it| it.root().text()).map_err(|it| it.to_string())).collect();
    assert_eq!(texts, [Ok("5.00".to_owned()), Err(error.to_string())]);
}

#[test]
fn no_field_computes_its_value_from_what_was_cut() {
    let feed =
        "<r id='7'><t>T</t><g><e>1</e><e>2</e></g><e>3</e><e id='z'>1200</e><sum>9</sum></r>";
    let (parser, query) = (crate::xml().recover(true), Query::css("g > e").unwrap());
    let values = |field: &str, text: &str| -> Vec<String> {
        let fields = Fields::new().xpath("v", XPath::new(field).unwrap()).unwrap();
        let document = parser.parse(text).unwrap();
        let cleaned = Cleaned::from(&document);
        let mut extractor = fields.extractor(&cleaned);
        let matches = query.find(&document).unwrap().into_iter();
        let records = matches.filter_map(|it| extractor.whole_record(it).unwrap());
        records.map(|record| record.values()[0].to_string()).collect()
    };
    let cut = &feed[..feed.find("00<").unwrap()];
    for unsafe_field in [
        "string(../../e[2])",
        "concat(., ' of ', //e[@id])",
        "string-length(/)",
        "normalize-space(ancestor::r)",
        "sum(following::e)",
        "count(../../*)",
        "not(../../sum)",
        "../../e > 1000",
        "../../e[. < 100][last()]/@id",
        "(//e)[. = 12]/@id",
        "self::e[//e = 12]",
        "string(../preceding-sibling::t/../e[2])",
        "count(preceding::t[../e = 12])",
    ] {
        assert_eq!(values(unsafe_field, cut), [""; 0], "{unsafe_field}");
    }
    for safe_field in [
        ". * 2",
        "sum(../e)",
        "concat(ancestor::r/@id, ':', count(preceding-sibling::e))",
        "string(../preceding-sibling::t[. = 'T'])",
        "../../t",
        "/r/e[1]",
    ] {
        assert_eq!(values(safe_field, cut), values(safe_field, feed), "{safe_field}");
    }
}
