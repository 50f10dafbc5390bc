//! Markdown as a person would have written it.

use pleach::{Dtd, Format, Parser, Writer};

use crate::{assert_written, fragment};

#[test]
fn marks_move_past_punctuation_and_little_is_escaped() {
    assert_written(
        Format::Markdown,
        &[
            ("<b>Note:</b>text AT&amp;T", "**Note**:text AT&T\n"),
            ("a<i>(b)</i>c <b>d :</b>e <b>f*</b>g", "a(*b*)c **d** :e **f**\\*g\n"),
            ("<i>(a)</i>b c<b>“d”</b> <i>(e)</i>", "(*a*)b c“**d**” *(e)*\n"),
            ("は<b>「茶」</b>です", "は「**茶**」です\n"),
            ("<b><a href=u>茶</a></b>は", "[**茶**](u)は\n"),
            ("a<b><code>b</code></b>c<b>:</b>d", "a`b`c:d\n"),
            ("&amp;lt<span>;</span> a&amp;b; &amp;#1", "&lt\\; a\\&b; &#1\n"),
        ],
    );
}

#[test]
fn scripts_are_tags_but_in_code() {
    assert_written(
        Format::Markdown,
        &[
            ("10<sup>6</sup> H<sub>2</sub>O<sup> </sup>", "10<sup>6</sup> H<sub>2</sub>O\n"),
            ("a<sup><a href=#n>1</a></sup>", "a<sup>[1](#n)</sup>\n"),
            ("<code>10<sup>6</sup></code> 1<sup><code>2</code></sup>", "`10^6` 1<sup>`2`</sup>\n"),
            ("&lt;sup>", "\\<sup>\n"),
        ],
    );
}

#[test]
fn an_image_is_its_real_and_largest_source() {
    assert_written(
        Format::Markdown,
        &[
            ("<img src='data:image/gif,x' data-src=/tea.jpg>", "![](/tea.jpg)\n"),
            ("<img srcset='a.jpg 100w,b,c.jpg 900w, d.jpg 300w'>", "![](b,c.jpg)\n"),
            ("<img src=a.jpg srcset='a.jpg, b.jpg 2x'>", "![](b.jpg)\n"),
            (
                "<img data-src=a.jpg><noscript><img src=a.jpg></noscript><img src=b><img src=b>",
                "![](a.jpg)![](b)![](b)\n",
            ),
            ("<img src=a.jpg data-original=true>", "![](a.jpg)\n"),
            (
                "<picture><source srcset='b.webp 2x'><img src=a.jpg alt=c></picture>",
                "![c](b.webp)\n",
            ),
            (
                "<picture><source media='(max-width:9em)' srcset=s.jpg><img src=a.jpg>",
                "![](a.jpg)\n",
            ),
            ("<img srcset='javascript:x 2x'><img src=a.gif style=display:none>", ""),
        ],
    );
}

#[test]
fn a_long_data_url_is_left_out_unless_asked_for() {
    let url = format!("data:image/png;base64,{}", "A".repeat(400));
    let doc = fragment(&format!("a<img src='{url}'>"));
    assert_eq!(doc.root().render(Format::Markdown).unwrap(), "a\n");
    let kept = Writer::new(Format::Markdown).data_urls(true).render(doc.root()).unwrap();
    assert_eq!(kept, format!("a![]({url})\n"));
}

#[test]
fn a_base_resolves_every_source() {
    let mut doc = fragment("<img srcset='a.jpg 1x, /b.jpg 2x' data-src=c.jpg>");
    doc.resolve_urls(Some("https://example.org/x/")).unwrap();
    let image = doc.root_element().unwrap();
    let set = "https://example.org/x/a.jpg 1x, https://example.org/b.jpg 2x";
    assert_eq!(image.attribute("srcset"), Some(set));
    assert_eq!(image.attribute("data-src"), Some("https://example.org/x/c.jpg"));
}

#[test]
fn a_fence_has_its_language_and_no_line_numbers() {
    let js = "```js\na\n\n  b\n```\n";
    assert_written(
        Format::Markdown,
        &[
            ("<pre><code class=lang-js>a\n\n  b</code></pre>", js),
            ("<div class='highlight highlight-source-js'><pre>a\n\n  b</pre><p></div>", js),
            ("<div class=highlight-js><div class=highlight><pre>a\n\n  b</pre></div></div>", js),
            ("<pre class='brush: js;'><span class=linenos>1</span>a\n\n  b</pre>", js),
            ("<div class=language-js><table><td><pre>1\n2\n3</pre><td><pre>a\n\n  b</pre>", js),
            ("<pre class=lang-js><table><td class=gutter><pre>1\n2\n3</pre><td><pre>a\n\n  b", js),
            (
                "<table><tr><td data-line-number=1><td class=blob-code>a\
                 <tr><td data-line-number=2><td class=blob-code>\n\
                 <tr><td data-line-number=3><td class=blob-code>  b",
                "```\na\n\n  b\n```\n",
            ),
            ("<table><td>1<td><pre>a</pre>", "1\n\n```\na\n```\n"),
            ("<div class='lang-en language-en'>a<pre>b</pre></div>", "a\n\n```\nb\n```\n"),
        ],
    );
}

#[test]
fn items_have_the_numbers_that_a_reader_sees() {
    assert_written(
        Format::Markdown,
        &[
            ("<ol><li>a<li value=5>b<li>c", "1. a\n\n5) b\n6) c\n"),
            ("<ol reversed><li>a<li>b<li>c", "3. a\n\n2) b\n\n1. c\n"),
            ("<ol><li>a<li><li>c", "1. a\n\n3) c\n"),
            ("<ol start=-1><li>a<li>b", "- -1. a\n\n0. b\n"),
            ("<ol><li>a</li><ul><li>b</ul><li>c", "1. a\n   - b\n2. c\n"),
            (
                "<ul><li><input type=checkbox checked> a<li><p><input type=checkbox>b<li>c<input type=checkbox>",
                "- [x] a\n- [ ] b\n- c\n",
            ),
        ],
    );
}

#[test]
fn an_inline_style_turns_emphasis_on_and_off() {
    assert_written(
        Format::Markdown,
        &[
            (
                "<b style=font-weight:normal><p><span style=font-weight:400>a </span>\
                 <span style=font-weight:700>b</span> <span style='font-style:italic'>c</span></p></b>",
                "a **b** *c*\n",
            ),
            ("<h2 style=font-weight:bold>a <span style=font-weight:700>b", "## a b\n"),
            ("<b>a <span style=font-weight:normal>b</span> c</b>", "**a** b **c**\n"),
            (
                "<i style=font-style:normal>a</i> <u style=text-decoration:line-through>b",
                "a ~~b~~\n",
            ),
        ],
    );
}

#[test]
fn words_paragraphs_are_a_list_with_the_office_extension() {
    let item = |level: u8, marker: &str, text: &str| {
        format!(
            "<p class=MsoListParagraph style='mso-list:l0 level{level} lfo1'><![if !supportLists]>\
             <span><span style='mso-list:Ignore'>{marker}<span>&nbsp;&nbsp; </span></span></span>\
             <![endif]>{text}<o:p></o:p></p>\n"
        )
    };
    let items = [(1, "1.", "a"), (2, "o", "b"), (2, "o", "c"), (1, "2.", "d"), (2, "a.", "e")];
    let list: String = items.map(|(level, marker, text)| item(level, marker, text)).concat();
    let filtered = "<p class=MsoListParagraph><span>·<span>&nbsp;&nbsp;</span></span>g";
    let parser = Parser::new(&Dtd::html().extend_builtin("office").unwrap());
    let doc = parser.parse(&format!("{list}<p>f{filtered}")).unwrap();
    let expected = "1. a\n   - b\n   - c\n2. d\n   1. e\n\nf\n\n- g\n";
    assert_eq!(doc.root().render(Format::Markdown).unwrap(), expected);
}

#[test]
fn marks_that_touch_both_stay() {
    for (html, read) in [
        ("<i>c</i><b>d</b>", "<em>c</em><strong>d</strong>"),
        ("<b>a</b><i>b</i><b>c</b>", "<strong>a</strong><em>b</em><strong>c</strong>"),
        ("x<b>a</b><s>b</s><i>c</i>y", "x<strong>a</strong><del>b</del><em>c</em>y"),
    ] {
        let markdown = fragment(html).root().render(Format::Markdown).unwrap();
        assert_eq!(crate::markdown::read_back(&markdown).root().html(), format!("<p>{read}</p>\n"));
    }
}

#[test]
fn a_url_in_the_text_is_a_link_with_no_escapes() {
    assert_written(
        Format::Markdown,
        &[
            ("See https://e.test/~ada.", "See <https://e.test/~ada>.\n"),
            ("(http://e.test/a_(b)_) c", "(<http://e.test/a_(b)_>) c\n"),
            ("https://e.test/<wbr>~a<span>/b</span> c", "<https://e.test/~a/b> c\n"),
            (
                "https://e.test<br>https://e.testを見て",
                "<https://e.test>\\\n<https://e.test>を見て\n",
            ),
            (
                "www.e.test/a www.e.test/~a",
                "www.e.test/a [www.e.test/\\~a](http://www.e.test/~a)\n",
            ),
            (
                "<a href=u>https://e.test/</a> <code>https://e.test/</code>",
                "[https://e.test/](u) `https://e.test/`\n",
            ),
        ],
    );
}

#[test]
fn a_heading_has_no_link_to_itself() {
    for html in [
        "<h2>Setup<a class=headerlink href=#a>¶</a></h2>",
        "<h2><a href='https://e.test/#a'><span>#</span></a> Setup</h2>",
        "<h2>Setup<a class=header-link href=#a><span>Permalink</span></a></h2>",
        "<h2 id=a><a class=anchor href=#a>Setup</a></h2>",
        "<h2>Setup</h2><a class=anchor href=#a>§</a>",
    ] {
        assert_written(Format::Markdown, &[(html, "## Setup\n")]);
        assert_written(Format::Text, &[(html, "Setup\n")]);
    }
    let kept = "<h2><a href=#b>Setup</a><a href=#n>*</a></h2>See <a href=#s>§</a> 2";
    assert_written(Format::Markdown, &[(kept, "## [Setup](#b)[\\*](#n)\n\nSee [§](#s) 2\n")]);
}

#[test]
fn a_heading_keeps_its_link_to_the_same_id_in_another_page() {
    let html = "<h2 id=a><a href='https://other.test/#a'>A</a></h2><h2 id=b><a href=#b>B</a></h2>";
    let (mut document, expected) = (fragment(html), "## [A](https://other.test/#a)\n\n## B\n");
    assert_eq!(document.root().render(Format::Markdown).unwrap(), expected);
    document.resolve_urls(Some("https://tea.test/page?q#top")).unwrap();
    assert_eq!(document.root().render(Format::Markdown).unwrap(), expected);
}

#[test]
fn a_term_stands_out() {
    let html = "<dl><dt>Tea <code>t</code><dd>A drink<dt><b>Pot</b><dd>Holds it</dl>";
    assert_written(Format::Markdown, &[(html, "**Tea `t`**\n\nA drink\n\n**Pot**\n\nHolds it\n")]);
}

#[test]
fn links_and_images_can_be_left_out() {
    let doc = fragment("<a href=a>b <img src=c alt=d></a> https://e.test/");
    let written = |writer: Writer| writer.render(doc.root()).unwrap();
    let markdown = || Writer::new(Format::Markdown);
    assert_eq!(written(markdown().links(false)), "b ![d](c) https://e.test/\n");
    assert_eq!(written(markdown().images(false)), "[b](a) <https://e.test/>\n");
}

#[test]
fn front_matter_and_a_headline_come_first_and_stay_text() {
    let doc = fragment("<p>b");
    let written = |format| {
        let fields = [("title", "\"a\\\n<b> [c](d)"), ("x: y", "é")];
        Writer::new(format).front_matter(fields).headline(" *a*\n1").render(doc.root()).unwrap()
    };
    let yaml = "---\ntitle: \"\\\"a\\\\\\u000A\\u003Cb> [c]\\u0028d)\"\n\"x: y\": \"é\"\n---\n\n";
    assert_eq!(written(Format::Markdown), format!("{yaml}# \\*a\\* 1\n\nb\n"));
    assert_eq!(written(Format::Text), format!("{yaml}*a* 1\n\nb\n"));
}
