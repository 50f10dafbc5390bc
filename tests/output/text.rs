use pleach::{Dtd, Format, Kind, Parser, Row, Table, Writer};

use crate::{assert_written, fragment};

#[test]
fn blocks_are_set_apart_as_on_a_page() {
    assert_written(
        Format::Text,
        &[
            ("<script>x</script> ", ""),
            ("<h1>a</h1><p>b  <b>c</b><br>d</p>e<div>f</div>", "a\n\nb c\nd\n\ne\nf\n"),
            ("a<ul><li>b<ul><li>c</ul><li>d</ul>e", "a\n\nb\nc\nd\n\ne\n"),
            ("a<pre>  b\n\n\tc\n</pre>d", "a\n\n  b\n\n\tc\n\nd\n"),
        ],
    );
}

#[test]
fn cells_stand_between_tabs() {
    assert_written(
        Format::Text,
        &[
            ("a<table><tr><td>b<td>c<tr><td>d<td>e</table>f", "a\n\nb\tc\nd\te\n\nf\n"),
            ("<table><tr><td><td>a<td><td>b<td><tr><td>c", "\ta\t\tb\nc\n"),
            ("<table><tr><td><p>a<td><p>b<tr><td><p>c", "a\tb\nc\n"),
        ],
    );
}

#[test]
fn a_list_that_is_htext_can_be_written_alone() {
    let dtd = Dtd::html().extend(Row::new("x-list").kind(Kind::List)).unwrap();
    let doc = Parser::new(&dtd).fragment(true).parse("<x-list>a</x-list>").unwrap();
    assert_eq!(doc.root_element().unwrap().render(Format::Text).unwrap(), "a\n");
}

/// Each fragment has the same line in `text_line`, paragraphs, text and a cell of CSV.
#[track_caller]
fn assert_seen(cases: &[(&str, &str)]) {
    for &(html, expected) in cases {
        let doc = fragment(&format!("<table><td>{html}"));
        let paragraphs: Vec<_> = doc.paragraphs().map(|each| each.text().to_owned()).collect();
        assert_eq!(paragraphs, [expected], "{html:?}");
        assert_eq!(doc.root().text_line(), expected, "{html:?}");
        assert_eq!(doc.root().render(Format::Text).unwrap().trim_end(), expected, "{html:?}");
        let csv = Writer::new(Format::Csv).formula_guard(false).render(doc.root()).unwrap();
        assert_eq!(csv.trim_end().trim_matches('"'), expected, "{html:?}");
    }
}

#[test]
fn a_raised_or_lowered_number_joins_no_other() {
    assert_seen(&[
        ("10<sup>6</sup> 101<sub>2</sub>", "10^6 101_2"),
        ("10<sup>-3</sup> 10<sup>−3</sup> $4<sup>99</sup>", "10^-3 10^−3 $4^99"),
        (
            "10<span style='vertical-align:super'>6</span> 1<i style='VERTICAL-ALIGN: sub'>2</i>",
            "10^6 1_2",
        ),
        ("1<span style='vertical-align:baseline'>0</span> 3<img alt=×>4 T<img>ea", "10 3 4 Tea"),
        ("<b>1999</b><sup><a href=#n>2</a></sup>", "1999^2"),
        ("1<sup>st</sup> m<sup>2</sup> H<sub>2</sub>O 1999<sup>[2]</sup>", "1st m2 H2O 1999[2]"),
        (
            "2<sup>2<sup>3</sup></sup> 10<sup>2</sup>3 1<sup></sup>2 3 <sup>4</sup>",
            "2^2^3 10^2 3 12 3 4",
        ),
    ]);
}

#[test]
fn hidden_words_are_left_out() {
    assert_seen(&[
        ("<span style='display:none'>0007</span>7", "7"),
        (
            "a<b hidden>x</b><i style='color:red; DISPLAY : None !important;display:inline'>x</i>b",
            "ab",
        ),
        ("<span style='visibility:hidden'>0</span>7", "7"),
        (
            "<b style='display:none;display:inline'>a</b><b hidden style='display:inline'>b</b>",
            "ab",
        ),
        ("<b style='/* display:none */' aria-hidden=true>a</b>", "a"),
        ("<ruby>茶<rp>(<rt>cha<rp>)</ruby>", "茶"),
        ("a<select hidden><option>x</select>", "a"),
    ]);
}

#[test]
fn a_hidden_block_stays_unless_only_the_visible_is_asked_for() {
    let cases = [
        ("<p>a<div hidden>b</div>", "a b", "a"),
        ("a<x-tab style=display:none><p>b</x-tab>", "a b", "a"),
        ("<details><summary>a</summary>b</details><details open>c</details>", "a b c", "a c"),
        ("<dialog>a</dialog><dialog open>b</dialog>", "a b", "b"),
    ];
    for (html, all, visible) in cases {
        let doc = fragment(html);
        assert_eq!(doc.root().text_line(), all);
        assert_eq!(Writer::new(Format::Text).visible(true).line(doc.root()), visible);
    }
    let doc = fragment("<table><tr><td hidden>a<td style=visibility:hidden>b<td>c<tr hidden><td>d");
    let written = |format| Writer::new(format).visible(true).render(doc.root()).unwrap();
    assert_eq!([Format::Text, Format::Csv].map(written), ["\tc\n", ",c\n"]);
    assert_eq!(written(Format::Markdown), "| c |\n| --- |\n");
    assert_eq!(doc.root().render(Format::Csv).unwrap(), "a,b,c\nd,,\n");
}

#[test]
fn chosen_nodes_can_be_left_out() {
    let doc = fragment("a<nav>x</nav>b<i>x</i>c");
    let chosen = doc.root().children().filter(|node| node.is_element()).map(|node| node.id());
    assert_eq!(Writer::new(Format::Text).leave_out(chosen).render(doc.root()).unwrap(), "a\nbc\n");
}

#[test]
fn a_box_shares_no_word_and_a_fallback_is_left_out() {
    assert_seen(&[
        ("Watch<video>No video</video><button>Yes</button><button>No</button>", "Watch Yes No"),
        ("(<button>a</button>), <button>b</button>. 1<input>.5", "(a), b. 1 .5"),
        ("a<input type=hidden>b<audio>x</audio>c<meter>x</meter>", "ab c"),
        ("<object data=a.pdf>x</object><object>a</object>", "a"),
        ("<svg><text>10</text><text>2<tspan>0</tspan></text></svg>", "10 20"),
    ]);
}

#[test]
fn a_table_shows_its_header_first_and_its_footer_last() {
    let html = "<table><tfoot><td>Total<tbody><td>a<thead><th>Name<tbody><td>b";
    assert_written(Format::Text, &[(html, "Name\na\nb\nTotal\n")]);
    assert_written(Format::Csv, &[(html, "Name\na\nb\nTotal\n")]);
    assert_written(Format::Markdown, &[(html, "| Name |\n| --- |\n| a |\n| b |\n| Total |\n")]);
    let doc = fragment(html);
    let table = doc.all::<Table>().next().unwrap();
    assert_eq!(table.rows().next().unwrap().text(), "Total");
    assert_eq!(table.grid().unwrap().get(0, 0).unwrap().text(), "Total");
}

#[test]
fn a_formula_keeps_its_structure() {
    let half = "<mfrac><mn>1</mn> <mn>2</mn></mfrac>";
    let cases = [
        (half, "1/2"),
        (&format!("<mn>3</mn>{half}<mi>x</mi>"), "3 1/2 x"),
        (
            &format!("<mfrac><mrow><mi>a</mi><mo>+</mo><mn>1</mn></mrow>{half}</mfrac>"),
            "(a+1)/(1/2)",
        ),
        ("<msup><mn>10</mn><mrow><mn>6</mn></mrow></msup>", "10^6"),
        ("<msubsup><mi>x</mi><mi>i</mi><mn>2</mn></msubsup>", "x_i^2"),
        ("<msqrt><mn>2</mn></msqrt><mo>=</mo><mroot><mn>8</mn><mn>6</mn></mroot>", "√2=8^(1/6)"),
        ("<mi>sin</mi><mo>&af;</mo><mi>x</mi><mphantom><mn>9</mn></mphantom>", "sin x"),
        ("<mfenced><mn>1</mn><mn>2</mn></mfenced>", "(1, 2)"),
        ("<mtable><mtr><mtd>1</mtd><mtd>2</mtd></mtr><mtr><mtd>3</mtd></mtr></mtable>", "1, 2; 3"),
        (
            &format!("<semantics>{half}<annotation encoding=text/plain>x</annotation></semantics>"),
            "1/2",
        ),
    ];
    for (inner, expected) in cases {
        assert_seen(&[(&format!("<math>{inner}</math>"), expected)]);
    }
    assert_seen(&[(&format!("1<math>{half}</math>"), "1 1/2")]);
}

#[test]
fn a_formula_with_a_source_gives_that_once() {
    let math = "<math><semantics><mi>x</mi><annotation encoding=application/x-tex>\\bar x</annotation></semantics></math>";
    assert_seen(&[
        (math, "\\bar x"),
        ("<math alttext='x^{2}'><mi>x</mi></math>", "x^{2}"),
        (&format!("<span>{math}</span><span aria-hidden=true>xˉ</span>"), "\\bar x"),
        (
            &format!("<span style=display:none>{math}</span><img aria-hidden=true src=x.svg>"),
            "\\bar x",
        ),
    ]);
}

#[test]
fn one_text_alone_gives_the_line_that_it_gives_among_others() {
    for text in ["", " a \n b ", "&nbsp;a&#13;b&nbsp;", "a\x1B\u{85}"] {
        let line = |html: String| fragment(&html).root_element().unwrap().text_line();
        assert_eq!(line(format!("<pre>{text}")), line(format!("<pre>{text}<i>")), "{text:?}");
    }
}

#[test]
fn a_blank_line_of_code_is_kept() {
    let html = "<pre><div>a</div><div><br></div><div>b</div></pre>";
    assert_written(Format::Text, &[(html, "a\n\nb\n")]);
    assert_written(Format::Markdown, &[(html, "```\na\n\nb\n```\n")]);
}

#[test]
fn a_users_row_can_say_how_it_shows() {
    let rows = "[element]\nup = { display = 'superscript' }\nx-note = { like = 'rt' }";
    let doc = Parser::new(&Dtd::html().extend_toml(rows).unwrap()).parse("10<up>6</up><x-note>x");
    assert_eq!(doc.unwrap().root().text_line(), "10^6");
    let error = Dtd::html().extend_toml("[element.up]\ndisplay = 'superscrpt'").unwrap_err();
    assert!(error.to_string().contains("the nearest valid name is `superscript`"), "{error}");
}

#[test]
fn deep_formulas_and_hidden_elements_need_no_stack() {
    let parser = Parser::new(&Dtd::html()).limit(pleach::Limit::Depth, 100_000);
    let line = |html: String| parser.parse(&html).unwrap().root().text_line();
    assert_eq!(line(format!("<math>{}2", "<msqrt>".repeat(20_000))).matches('√').count(), 20_000);
    assert_eq!(line(format!("a{}<p>b", "<span hidden>".repeat(20_000))), "a");
}

#[test]
fn template_code_is_no_text_and_no_url() {
    let parser = Parser::new(&Dtd::html().extend_builtin("jinja").unwrap()).fragment(true);
    let html = "a{{ x }} <textarea>b {{ x }}c</textarea><img src='{{ x }}' srcset='{{ x }} 2x'>";
    let mut doc = parser.parse(html).unwrap();
    assert_eq!(doc.root().text_line(), "a b c");
    let page = "<a href='/{{ x }}'>a</a> <img src=b.png srcset='{{ x }} 2x'><img src='{{ x }}'>";
    let markdown = parser.parse(page).unwrap().root().render(Format::Markdown).unwrap();
    assert_eq!(markdown, "a ![](b.png)\n");
    let before = doc.root().html();
    doc.resolve_urls(Some("https://example.org/")).unwrap();
    assert_eq!(doc.root().html(), before);
}

#[test]
fn a_shadow_root_shows_as_in_a_browser() {
    let open = "<template shadowrootmode=open>";
    assert_seen(&[
        (
            &format!("<x-a>{open}a <slot name=n></slot> <slot></slot></template>c<i slot=n>b</i>"),
            "a b c",
        ),
        (
            &format!("<span>b{open}a <slot></slot><slot>c</slot></template><i slot=z>x</i></span>"),
            "a bc",
        ),
        (
            &format!(
                "<x-a>{open}<x-b>{open}(<slot></slot>)</template><slot></slot></x-b></template>a"
            ),
            "(a)",
        ),
        (&format!("<x-a>{open}a</template>{open}x</template>x"), "a"),
        ("a<template>x</template><template shadowrootmode=no>x</template><slot>b</slot>", "ab"),
    ]);
    let code = format!("<x-code>{open}<pre><slot></slot></pre></template>a\n  b</x-code>");
    assert_written(Format::Markdown, &[(&code, "```\na\n  b\n```\n")]);
}

#[test]
fn the_header_of_a_filing_is_left_out() {
    let body = "<div style='display:none'><ix:header><ix:hidden>0001</ix:hidden></ix:header></div>\
                <p>Sales <ix:nonFraction>12</ix:nonFraction></p>";
    assert_written(Format::Markdown, &[(body, "Sales 12\n")]);
    let xml = format!("<html xmlns:ix='http://www.xbrl.org/2013/inlineXBRL'>{body}</html>");
    for dtd in [Dtd::xml(), Dtd::xml().extend_builtin("xhtml").unwrap()] {
        assert_eq!(Parser::new(&dtd).parse(&xml).unwrap().root().text_line(), "Sales 12");
    }
}

#[test]
fn words_that_a_style_sets_apart_are_apart() {
    assert_seen(&[
        ("Tea<span style=float:right>new</span>Cake", "Tea new Cake"),
        ("<span style=display:inline-flex><b>Tea</b><b>Cake</b><b>.</b></span>", "Tea Cake."),
        ("<span style=float:left>T</span>ea", "Tea"),
        ("<span style=visibility:hidden>x<i>x<b style=visibility:visible>a</b></i></span>b", "ab"),
    ]);
}

#[test]
fn the_title_of_an_rss_item_has_its_references_read() {
    let parser = Parser::new(&Dtd::xml().extend_builtin("rss").unwrap());
    let line = |xml: &str| parser.parse(xml).unwrap().root().text_line();
    let title = "<title>Ada&amp;rsquo;s &lt;b> &amp;#8211; ?a&amp;copy=2</title>";
    assert_eq!(line(&format!("<item>{title}</item>")), "Ada’s <b> – ?a&copy=2");
    let atom = format!("<entry xmlns='http://www.w3.org/2005/Atom'>{title}</entry>");
    assert_eq!(line(&atom), "Ada&rsquo;s <b> &#8211; ?a&copy=2");
}
