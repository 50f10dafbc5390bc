use pleach::{Dtd, Format, Parser, Row, Writer};

use crate::{assert_written, fragment, pages};

#[test]
fn it_is_the_serialization_of_the_standard() {
    assert_written(
        Format::Html,
        &[
            (
                "<P A='\"<&\u{A0}' b>&lt;\"©&nbsp;<br/>",
                "<p a=\"&quot;&lt;&amp;&nbsp;\" b=\"\">&lt;\"©&nbsp;<br></p>",
            ),
            ("<style>a>b&c</style><title>a>b</title>", "<style>a>b&c</style><title>a&gt;b</title>"),
            (
                "<svg><style>a>b</style><link/></svg>",
                "<svg><style>a&gt;b</style><link></link></svg>",
            ),
            ("<template><td>a</template><!--b-->", "<template><td>a</td></template><!--b-->"),
            ("<noscript>&lt;</noscript>", "<noscript>&lt;</noscript>"),
        ],
    );
}

#[test]
fn declared_elements_survive_writing_and_parsing_again() {
    let rows = [
        Row::new("x-void").content("empty"),
        Row::new("x-raw").content("cdata"),
        Row::new("x-text").content("rcdata"),
        Row::new("x-br").like("br"),
        Row::new("x-script").like("script"),
        Row::new("x-Any").attributes(["camelCase"]),
        Row::new("wbr").content("any"),
    ];
    let parser = Parser::new(&Dtd::html().extend(rows).unwrap());
    let head = "<head><x-void><x-Any/><x-raw><p>&amp;</x-raw></head>";
    let body = "<body><x-void>a<x-text>&lt;b&gt;</x-text><x-br><x-script>1<2</x-script><wbr>b</wbr>\
                <table><x-Any camelCase=\"\"></x-Any><x-raw><td></x-raw></table></body>";
    let html = format!("<html>{head}{body}</html>");
    assert_eq!(parser.parse(&html).unwrap().root().html(), html);
}

#[test]
fn pretty_lines_break_only_where_blanks_do_not_show() {
    let doc = fragment("<div> a <b>b</b><ul><li>c<li><pre> d\n<p>e</pre></ul></div>");
    let expected = "\
<div>a <b>b</b>
  <ul>
    <li>c</li>
    <li>
      <pre> d\n<p>e</p></pre>
    </li>
  </ul>
</div>";
    assert_eq!(Writer::new(Format::Html).pretty(true).render(doc.root()).unwrap(), expected);
}

#[test]
#[ignore = "needs ../shared"]
fn real_pages_keep_their_words() {
    for (name, doc) in pages() {
        for pretty in [false, true] {
            let html = Writer::new(Format::Html).pretty(pretty).render(doc.root()).unwrap();
            let again = pleach::parse(&html).unwrap();
            assert!(again.root().text_line() == doc.root().text_line(), "{name}, pretty: {pretty}");
        }
    }
}

#[test]
fn text_of_another_syntax_stays_text_wherever_html_would_read_it() {
    for xml in [
        "<svg><style>&lt;img src=x></style></svg>",
        "<textarea><style>&lt;/textarea>&lt;img src=x></style></textarea>",
        "<noscript><style>&lt;/noscript>&lt;img src=x></style></noscript>",
        "<title><!--</title><img src=x>--></title>",
        "<frameset><style>&lt;frame src=x></style></frameset>",
    ] {
        let html = Parser::new(&Dtd::xml()).parse(xml).unwrap().root().html();
        let back = Parser::new(&Dtd::html()).scripting(true).parse(&html).unwrap();
        assert_eq!(back.root().select("[src]").unwrap().count(), 0, "{html}");
    }
    let script = Parser::new(&Dtd::xml()).parse("<p><script>a&lt;b</script></p>").unwrap();
    assert_eq!(script.root().html(), "<p><script>a<b</script></p>");
}
