//! Wikitext: pairs of input and expected tree or prose, and what holds for any input.

use pleach::layers::wikitext::{Dialect, Kind, Node, Wikitext, parse};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Text as it stands, and any other node as `Kind(children)`.
fn outline(node: Node) -> String {
    let inside = |child: Node| match child.kind() {
        Kind::Text => child.source().to_owned(),
        Kind::List(kind) => format!("{kind:?}({})", outline(child)),
        Kind::Heading(level) => format!("H{level}({})", outline(child)),
        Kind::Tag => format!("<{}>({})", child.name().unwrap(), outline(child)),
        kind => format!("{kind:?}({})", outline(child)),
    };
    node.children().map(inside).collect()
}

#[track_caller]
fn trees(cases: &[(&str, &str)]) {
    for (source, expected) in cases {
        let page = parse(source);
        assert_eq!(outline(page.root()), *expected, "{source:?}");
        assert_spans_nest(&page, source);
    }
}

#[track_caller]
fn all_text(sources: &[&str]) {
    trees(&sources.iter().map(|&source| (source, source)).collect::<Vec<_>>());
}

pub fn assert_spans_nest(page: &Wikitext, source: &str) {
    let covered: String = page.root().children().map(Node::source).collect();
    assert_eq!(covered, source);
    for node in page.root().descendants() {
        let mut at = node.span().start;
        assert!(node.source().len() >= node.content().len(), "{node:?} in {source:?}");
        for child in node.children() {
            assert!(at <= child.span().start, "{child:?} in {source:?}");
            at = child.span().end;
        }
        assert!(at <= node.span().end, "{node:?} in {source:?}");
    }
}

#[test]
fn templates_functions_and_arguments() {
    trees(&[
        ("{{a|b|c=d=e|}}", "Template(Name(a)Parameter(b)Parameter(Name(c)d=e)Parameter())"),
        ("{{a|[[b|c=d]]}}", "Template(Name(a)Parameter(Link(Target(b)c=d)))"),
        (
            "{{#if:{{{1|}}}|y}}",
            "ParserFunction(Name(#if:Argument(Name(1)Parameter()))Parameter(y))",
        ),
        ("{{subst:LC:A}}", "ParserFunction(Name(subst:LC:A))"),
        ("{{User:A}}", "Template(Name(User:A))"),
        ("{{{a|b=c}}}", "Argument(Name(a)Parameter(b=c))"),
        ("{{{{{a}}}}}", "Template(Name(Argument(Name(a))))"),
        ("{{{{a}}}}", "{Argument(Name(a))}"),
        ("{{a|{{b}}", "{{a|Template(Name(b))"),
        ("{{a|[[b}}", "Template(Name(a)Parameter([[b))"),
        ("{{a<!--|-->\n|b}}", "Template(Name(aComment(|)\n)Parameter(b))"),
        ("{{a|\n==b==\n}}", "Template(Name(a)Parameter(\nH2(b)\n))"),
    ]);
    all_text(&["{{}}", "{{ |a}}", "{{a\nb}}", "{{a[b}}", "{{a", "a}}", "{a}"]);
}

#[test]
fn parameters_by_name_and_position() {
    let page = parse("{{ cite\n| a | key = old |b| key = new }}");
    let cite = page.templates().next().unwrap();
    assert_eq!(cite.name(), Some("cite"));
    let names: Vec<_> = cite.parameters().map(|(name, _)| name).collect();
    assert_eq!(names, ["1", "key", "2", "key"]);
    assert_eq!(cite.parameter("2").unwrap().content(), "b");
    assert_eq!(cite.parameter("key").unwrap().content(), " new ");
    assert!(cite.parameter("3").is_none());
}

#[test]
fn wikilinks() {
    trees(&[
        ("[[a#b|c|d]]s", "Link(Target(a#b)c|d)s"),
        ("[[[a]]]", "[Link(Target(a))]"),
        ("[[ image :a|[[b]]]]", "File(Target( image :a)Link(Target(b)))"),
        ("[[File:a|[//b c]]]", "File(Target(File:a)ExternalLink(Target(//b)c))"),
        ("[[Bild:a.JPG|b]]", "File(Target(Bild:a.JPG)b)"),
        ("[[Media:a.ogg|b]]", "Link(Target(Media:a.ogg)b)"),
        ("[[Category:a|b]]", "Category(Target(Category:a)b)"),
        ("[[:Category:a]]", "Link(Target(:Category:a))"),
        ("[[zh-yue:a]]\n", "LanguageLink(Target(zh-yue:a))\n"),
        ("[[doi:1]]", "Link(Target(doi:1))"),
        ("[[http://a b]]", "[ExternalLink(Target(http://a)b)]"),
    ]);
    all_text(&["[[]]", "[[|a]]", "[[a\nb]]", "[[a<b]]", "[[a", "[a]"]);
}

#[test]
fn namespaces_in_the_sites_language() {
    let greek =
        Dialect::new().namespace(6, "Αρχείο").namespace(14, "Κατηγορία").namespace(1, "Συζήτηση");
    let page = greek.parse("[[αρχείο:α]][[Κατηγορία:β]][[File:c]][[Συζήτηση:δ.png]]");
    let kinds: Vec<_> = page.wikilinks().map(Node::kind).collect();
    assert_eq!(kinds, [Kind::File, Kind::Category, Kind::File, Kind::Link]);
}

#[test]
fn external_links() {
    trees(&[
        ("[https://a ''b'' ftp://c]", "ExternalLink(Target(https://a)Italic(b) ftp://c)"),
        ("(HTTP://a/b).", "(ExternalLink(Target(HTTP://a/b)))."),
        ("http://a/(b), c", "ExternalLink(Target(http://a/(b))), c"),
        ("http://a\u{3000}b", "ExternalLink(Target(http://a))\u{3000}b"),
        ("mailto:a@b<br>", "ExternalLink(Target(mailto:a@b))<br>()"),
        ("http://a/{{b|c d}}e", "ExternalLink(Target(http://a/Template(Name(b)Parameter(c d))e))"),
        ("http://a<!--b.", "ExternalLink(Target(http://aComment(b.)))"),
        ("[http://a b\n]", "[ExternalLink(Target(http://a)) b\n]"),
        (
            "{{a|u=http://b|c}}",
            "Template(Name(a)Parameter(Name(u)ExternalLink(Target(http://b)))Parameter(c))",
        ),
    ]);
    all_text(&["xhttp://a", "éhttp://a", "http://", "[http:// a]", "note: a", "//a"]);
}

#[test]
fn headings_rules_and_switches() {
    trees(&[
        ("== a ==\r\n=b==", "H2( a )\r\nH1(b=)"),
        ("=======a=======", "H6(=a=)"),
        ("==a== <!--b-->\nc", "H2(a) Comment(b)\nc"),
        ("\u{feff}<!--a-->==b==", "\u{feff}Comment(a)H2(b)"),
        ("==a{{b|\n}}==", "H2(aTemplate(Name(b)Parameter(\n)))"),
        ("-----a __notoc__", "Rule()a Switch()"),
    ]);
    all_text(&["==", "==a== b", " ==a==", "a ----", "__FILE__"]);
}

#[test]
fn bold_and_italic() {
    trees(&[
        ("''a'' '''b''' it's", "Italic(a) Bold(b) it's"),
        ("'''''a''' b''", "Italic(Bold(a) b)"),
        ("'''''a'' b'''", "Bold(Italic(a) b)"),
        ("''a'''b''c'''", "Italic(aBold(b))Bold(c)"),
        ("''''a''''", "'Bold(a')"),
        ("''Hamlet'''s", "Italic(Hamlet')s"),
        ("''a\nb", "Italic(a)\nb"),
        ("''a[[b|''c]]d''", "Italic(aLink(Target(b)Italic(c))d)"),
    ]);
}

#[test]
fn lists() {
    trees(&[
        ("*a\n*#b\n*#c\n*d\ne", "Bulleted(Item(a\nNumbered(Item(b)Item(c)))Item(d))\ne"),
        ("**a\n#b", "Bulleted(Item(Bulleted(Item(a))))\nNumbered(Item(b))"),
        (";[[a:b]]:c:d\n:e", "Definitions(Term(Link(Target(a:b)))Definition(c:d)Definition(e))"),
        ("<div>\n*a</div>\n*b", "<div>(\nBulleted(Item(a)))\nBulleted(Item(b))"),
    ]);
}

#[test]
fn tables() {
    trees(&[
        (
            "{| a\n|+b\n!c!!d\n|- e\n|f|g||[[h|i]]\nj\n|}k",
            "Table(Attributes( a)\nCaption(b)\nRow(HeaderCell(c)HeaderCell(d))\n\
             Row(Attributes( e)\nCell(Attributes(f)g)Cell(Link(Target(h)i)\nj))\n)k",
        ),
        ("{|\n|\n{|\n|a\n|}\n|b\n|}", "Table(\nRow(Cell(\nTable(\nRow(Cell(a))\n))\nCell(b))\n)"),
        (":{|\n|\n*a\n|}", "Definitions(Definition(Table(\nRow(Cell(\nBulleted(Item(a))))\n)))"),
        ("<b>\n{|\n|</b>\n|}", "<b>(\nTable(\nRow(Cell(StrayEndTag()))\n))"),
    ]);
    all_text(&["|a||b\n|}", "a {|"]);
}

#[test]
fn tags_comments_and_entities() {
    trees(&[
        (
            "<REF a=b>{{c}}</ref ><ref a/>",
            "<ref>(Attributes( a=b)Template(Name(c)))<ref>(Attributes( a))",
        ),
        ("{{a|<ref>|}}</ref>}}", "Template(Name(a)Parameter(<ref>(|}})))"),
        ("<nowiki>[[a]]&amp;</nowiki>", "<nowiki>([[a]]Entity())"),
        ("<math>{{a}}&amp;</math>", "<math>({{a}}&amp;)"),
        (
            "<b {{a}}>c<br>d</b></i></br>",
            "<b>(Attributes( Template(Name(a)))c<br>()d)StrayEndTag()<br>()",
        ),
        ("&#x41;<!-- [[a]]", "Entity()Comment( [[a]])"),
    ]);
    all_text(&[
        "<ref>a",
        "<unknown>a</unknown>",
        "a < b > c",
        "<b",
        "&nosuch; &amp &#27; &#xD800;",
    ]);

    let page = parse(r#"<ref NAME = "a b" group=c hidden/>"#);
    let tag = page.root().children().next().unwrap();
    let values = ["name", "group", "hidden", "other"].map(|name| tag.attribute(name));
    assert_eq!(values, [Some("a b"), Some("c"), Some(""), None]);
}

#[test]
fn redirects() {
    for source in [
        "#REDIRECT [[Tea]]",
        "\n#redirect:[[Tea|x]]\n{{R}}",
        "#転送[[Tea]]",
        "#перенаправление [[Tea]]",
        "#YÖNLENDİRME [[Tea]]",
    ] {
        assert_eq!(parse(source).redirect(), Some("Tea"), "{source:?}");
        assert_eq!(parse(source).prose(), "");
    }
    for source in [
        "# [[Tea]]",
        "#Black [[Tea]]",
        "a\n#REDIRECT [[Tea]]",
        "#REDIRECT",
        "#緑茶は[[茶]]",
        "#Чай [[Tea]]",
    ] {
        assert_eq!(parse(source).redirect(), None, "{source:?}");
    }
}

#[test]
fn prose() {
    for (source, expected) in [
        ("'''A''' [[b]]s, [[c|d]] [//e f] [//g] ftp://h", "A bs, d f ftp://h"),
        ("a<ref>b</ref> {{c}}, d<!--e--> &lt;&#x41;&gt;", "a, d <A>"),
        ("Tea ({{IPA|ti}}; {{lang|cha}}) is ({{x}}; hot) f()", "Tea is (hot) f()"),
        ("a\r\nb  c\r\n\r\n\r\n== D ==\r\n* e\r\n** f\r\ng<br>h", "a b c\n\nD\n\ne\nf\ng\nh"),
        ("[[File:a.png|b [[c]]]]d [[:Category:e]]\n[[Category:f]]\n[[de:g]]", "d Category:e"),
        ("a\n{|\n|b\n|}\nc<table><tr><td>d</table>", "a\n\nc"),
        ("a\n{|\n|b\n{{end}}\n==C==\nd", "a\n\nC\n\nd"),
        ("a\n{{start}}\n|-\n! b\n| [[c]]\n|}\nd", "a\nd"),
        ("<poem>\na\nb\n</poem><nowiki>''c''</nowiki>", "a\nb\n''c''"),
    ] {
        assert_eq!(parse(source).prose(), expected, "{source:?}");
    }
    let page = parse("{{a|b=''c'' [[d]]}}");
    assert_eq!(page.templates().next().unwrap().parameter("b").unwrap().prose(), "c d");
}

#[track_caller]
fn assert_prose(cases: &[(&str, &str)]) {
    for (source, expected) in cases {
        assert_eq!(parse(source).prose(), *expected, "{source:?}");
    }
}

#[test]
fn common_templates_show_their_text() {
    assert_prose(&[
        ("It is {{convert|3|km}} long", "It is 3 km long"),
        ("{{Convert|1278|km|0|abbr=on}}, {{cvt|3|km|mi|1}}", "1278 km, 3 km"),
        (
            "{{convert|3|to|5|km|mi}} {{convert|3|-|5|m}} {{convert|5|ft|6|in|m}}",
            "3 to 5 km 3–5 m 5 ft 6 in",
        ),
        (
            "{{lang|fr|''[[thé]]''}} {{lang-de|Tee}} {{nowrap|1=a = {{frac|1|1|2}}}}",
            "thé Tee a = 1 1/2",
        ),
        ("{{formatnum:1234}} in 1990{{ndash}}95{{snd}}so", "1234 in 1990–95 – so"),
        ("{{As_of|2010|05}}, {{as of|2008|lc=y}}", "As of May 2010, as of 2008"),
        ("{{chem|H|2|O}} {{Nihongo|Tea|茶|cha}} {{convert}}", "H2O Tea (茶, cha)"),
    ]);
    assert_eq!(parse("{{small|a}}").templates().next().unwrap().prose(), "a");
}

#[test]
fn a_table_says_what_more_templates_show() {
    let more = "[wiki_template]\nTwice_Over = '{1} {1}'\nconvert = []";
    let table = pleach::Dtd::builtin("wikitext").unwrap().extend_toml(more).unwrap();
    let exported = pleach::Dtd::from_toml(&table.to_toml(), pleach::Syntax::Html).unwrap();
    let dialect = Dialect::new().templates(&exported);
    let nested = "{{twice over|".repeat(50) + "a" + &"}}".repeat(50);
    assert_eq!(dialect.parse(&(nested + "{{convert|3|km}}{{lang|de|b}}")).prose(), "a b");
    let error = table.extend_toml("[wiki_template]\na = '{{{1}}}'").unwrap_err();
    assert_eq!(error.message(), "`a`: a parameter is written as in `{1}`");
}

#[test]
fn formulas_and_numbers_stay_as_they_are() {
    assert_prose(&[
        (
            "a\n:<math>|x| = \\frac{1}{2}</math>\nb <math>a-{b}-c</math>",
            "a\n|x| = \\frac{1}{2}\nb a-{b}-c",
        ),
        ("10<sup>6</sup> m<sup>2</sup> 101<sub>2</sub>", "10^6 m2 101_2"),
        ("<span style=\"display:none\">0007</span>7", "7"),
        ("<span style=\"DISPLAY: None !important\">0007</span>7", "7"),
        (
            "3{{frac|1|2}} 10<sup>6</sup>5 10{{sup|6}} 10<sup>{{nowrap|6}}</sup>",
            "3 1/2 10^6 5 10^6 10^6",
        ),
        ("1990{{ndash}}1995 2<sup>a</sup>-3", "1990–1995 2a-3"),
    ]);
}

#[test]
fn one_language_variant_shows() {
    assert_prose(&[
        ("a-{zh-hans:茶叶;zh-hant:茶葉}-b", "a茶叶b"),
        ("-{zh-cn: [[甲]]&amp;乙; zh-tw:[[丙]];}-。", "甲&乙。"),
        ("-{茶}- -{H|zh-cn:a;zh-tw:b}--{A|zh-cn:c;zh-tw:d}- -{R|zh:e}-", "茶 c zh:e"),
        ("a-{b <nowiki>c</nowiki>", "a-{b c"),
        ("<code>a-{b}-c</code>", "a-{b}-c"),
    ]);
}

#[test]
fn other_wikis_tags_and_switches_are_no_text() {
    assert_prose(&[
        ("<translate><!--T:1-->\na <tvar name=1>b</tvar></translate>", "a b"),
        ("<noinclude><pagequality level=\"4\" user=\"x\" /></noinclude>a", "a"),
        ("a __KEIN_INHALTSVERZEICHNIS__ b__目次非表示__", "a b"),
        ("__init__ <code>__STDC_VERSION__</code>", "__init__ __STDC_VERSION__"),
        ("#緑茶は[[茶]]", "緑茶は茶"),
    ]);
}

#[test]
fn a_heading_with_nothing_under_it_is_dropped() {
    assert_prose(&[
        (
            "a\n==B==\n{{reflist}}\n==C==\n===D===\nd\n===E===\n==F==\n===G===\n*{{x}}",
            "a\n\nC\n\nD\n\nd",
        ),
        ("==A==\n==B==\nb", "B\n\nb"),
    ]);
    assert_eq!(parse("==A==").headings().next().unwrap().prose(), "A");
}

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "{{", "}}", "{", "}", "[[", "]]", "[", "]", "|", "||", "=", "==", "\n", "\n", " ", "a", "é", ":",
    "''", "'''", "*", "#", ";", "{|", "|}", "|-", "|+", "!", "!!", "<ref>", "</ref>", "<ref ", "/>",
    "<nowiki>", "</nowiki>", "<poem>", "</poem>", "<b>", "</b>", "<b ", "</b ", "<br>", "<table>", ">",
    "<!--", "-->", "&amp;", "&", "http://", "tel:", "File:", "#REDIRECT", "----", "__TOC__", "(", ")",
    "{{nowrap|", "{{formatnum:", "-{", "zh:", "}-", "<math>", "</math>", "<sup>", "\n==", "==\n",
    "{{a|", "[[a|", "{{a}}", "\n{|\n|", "\n*", "\n=",
];

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 4000,
        rng_seed: RngSeed::Fixed(8),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_parses_into_spans_that_nest(pieces in prop::collection::vec(prop::sample::select(PIECES), 0..40)) {
        let source = pieces.concat();
        let page = parse(&source);
        assert_spans_nest(&page, &source);
        prop_assert!(!page.prose().contains("\n\n\n"));
    }
}

/// Recursion would overflow the stack on these, and backtracking would not finish.
#[test]
fn deep_and_unclosed_markup() {
    const N: usize = 50_000;
    for (open, close, nodes) in [
        ("{{a|", "}}", 3 * N),
        ("[[a|", "]]", 3 * N),
        ("<b>", "</b>", N),
        ("{|\n|\n", "|}\n", 6 * N),
    ] {
        let source = open.repeat(N) + &close.repeat(N);
        let page = parse(&source);
        assert!(format!("{page:?}").matches(" at ").count() >= nodes, "{open}");
        assert!(page.prose().len() <= 1);
    }
    for unclosed in ["{{", "{{a|", "[[a|", "<ref>", "<ref ", "<b ", "[//a "] {
        let source = unclosed.repeat(N);
        assert_eq!(parse(&source).root().descendants().count(), 1, "{unclosed}");
    }
    let invalid_names = "{{".repeat(N) + &"[}}".repeat(N);
    assert_eq!(parse(&invalid_names).templates().count(), 0);
}

#[test]
fn names_within_names_do_not_make_the_structure_quadratic() {
    let source = "{{a".repeat(5000) + &"}}".repeat(5000);
    assert_eq!(parse(&source).templates().count(), 40);
}
