//! What each built-in policy keeps, and the options that go with any.

use pleach::clean::{Policy, Removed};
use pleach::{Dtd, ErrorKind, Limit, Parser};

use crate::{assert_cleans, assert_keeps, fragment, policy};

#[test]
fn prose_keeps_an_article() {
    assert_keeps(
        &Policy::default(),
        &[
            "<h2>Tea</h2><p>See <a href=\"/assam\" title=\"A &amp; B\">this</a>.</p>",
            "<figure><img src=\"a.png\" srcset=\"a.png 1x, b.png 2x\" alt=\"\"><figcaption>Leaf</figcaption></figure>",
            "<table><thead><tr><th scope=\"col\">A</th></tr></thead><tbody><tr><td colspan=\"2\">b</td></tr></tbody></table>",
            "<pre><code class=\"language-rust\">a &lt; b\n</code></pre>",
            "<math display=\"block\"><mfrac><mi>a</mi><mn>2</mn></mfrac></math>",
            "<ruby>茶<rp>(</rp><rt>ちゃ</rt><rp>)</rp></ruby>",
        ],
    );
}

#[test]
fn prose_unwraps_other_elements_and_keeps_their_words_apart() {
    assert_cleans(
        &policy("prose"),
        &[
            ("<p onclick=f()>Hot <font>tea</font><script>f()</script>", "<p>Hot tea</p>"),
            ("t<font>e</font><x-y>a</x-y>", "tea"),
            ("a<center>b</center><center>c</center>d", "a b c d"),
            ("a <center> b </center> c", "a  b  c"),
            ("<b>a</b><form><i>b</i></form><p>c", "<b>a</b> <i>b</i><p>c</p>"),
            (
                "<select><option>a<option>b</select><button>c</button><textarea><d></textarea>",
                "a b c &lt;d&gt;",
            ),
            ("a<input>b<iframe>c</iframe>d", "a b d"),
            (
                "<span style='display: block'>a</span><span>b</span>",
                "<span>a</span> <span>b</span>",
            ),
            ("a<font style='display: inline !important'>b</font>c", "abc"),
            ("a<font style='color: red; /* own line */ display: block'>b</font>c", "a b c"),
            ("<svg><title>a</title><text>b</text><text>c</text></svg>", "b c"),
            ("<style>a{}</style><template>b</template><title>c</title><!--d--><?e f?>", ""),
            ("<noscript><img src=a.png></noscript>", "<img src=\"a.png\">"),
            ("<xmp><b></xmp><plaintext></plaintext><i>", "&lt;b&gt; &lt;/plaintext&gt;&lt;i&gt;"),
            ("<p style=color:red class=a data-a=b hidden>", "<p hidden=\"\"></p>"),
        ],
    );
}

#[test]
fn comment_keeps_less_and_marks_its_links() {
    assert_cleans(
        &policy("comment"),
        &[
            ("<h1>A</h1><img src=a.png><table><td>b<td><em>c</table>", "A b <em>c</em>"),
            (
                "<a href=//a.test rel=me target=_top>a</a>",
                "<a href=\"//a.test\" rel=\"nofollow ugc noopener noreferrer\">a</a>",
            ),
            ("<ol start=2><li><q>a</q></ol>", "<ol start=\"2\"><li><q>a</q></li></ol>"),
        ],
    );
}

#[test]
fn email_keeps_layout_and_fetches_nothing_from_other_hosts() {
    let email = policy("email");
    assert_keeps(
        &email,
        &[
            "<center><table width=\"600\" bgcolor=\"#fff\"><tbody><tr><td valign=\"top\" style=\"color: red\"></td></tr></tbody></table></center>",
            "<img src=\"cid:logo\"><img src=\"data:image/png;base64,AA\"><img src=\"logo.png\">",
        ],
    );
    for url in
        ["http://a.test/a", "//a.test", "\\\\a.test", "/\\a.test", " /&#9;/a.test", "HTTPS:a.test"]
    {
        assert_cleans(&email, &[(&format!("<img src='{url}'>"), "<img>")]);
    }
    let remote = "<img srcset='a.png 1x, //a.test/b 2x' style='background: url(//a.test/c)'>";
    assert_cleans(&email, &[(remote, "<img srcset=\"a.png 1x\">")]);
    let whole = "<img srcset=\"a.png 1x, //a.test/b 2x\" style=\"background: url(&quot;//a.test/c&quot;)\">";
    assert_cleans(&email.clone().remote_images(true), &[(remote, whole)]);

    let at_home = email.resolve_urls(Some("https://own.test/mail/")).unwrap();
    assert_cleans(
        &at_home,
        &[
            ("<img src=a.png>", "<img src=\"https://own.test/mail/a.png\">"),
            ("<base href=//a.test><img src=a.png>", "<img>"),
            ("<img src=https://own.test@a.test/><img src=https://own.test.a.test/>", "<img><img>"),
        ],
    );
}

#[test]
fn standard_drops_other_elements_with_their_content() {
    assert_cleans(
        &policy("standard"),
        &[
            ("<p id=a lang=en>a<font>b</font><img src=c>d", "<p lang=\"en\">ad</p>"),
            (
                "<a href=x-app:a>a</a><a href=javascript:f()>b</a>",
                "<a href=\"x-app:a\">a</a><a>b</a>",
            ),
            (
                "<svg viewbox='0 0 1 1'><use href=#a /><rect fill=url(#a)>",
                "<svg viewBox=\"0 0 1 1\"><rect fill=\"url(#a)\"></rect></svg>",
            ),
        ],
    );
}

#[test]
fn drawings_stay_on_request() {
    assert_cleans(
        &policy("prose").extend_builtin("svg").unwrap(),
        &[
            (
                "<svg onload=f()><lineargradient id=a /><path d=M0 fill=url(#a) /><script>f()</script>",
                "<svg><linearGradient id=\"user-content-a\"></linearGradient>\
             <path d=\"M0\" fill=\"url(&quot;#user-content-a&quot;)\"></path></svg>",
            ),
            (
                "<svg><a xlink:href=javascript:f()><set attributeName=href to=javascript:f() /><text>a",
                "<svg><a><text>a</text></a></svg>",
            ),
        ],
    );
}

#[test]
fn escaping_shows_the_tags_as_they_were_typed() {
    assert_cleans(
        &policy("comment").escape(true),
        &[
            ("<b>Vec<String></b>", "<b>Vec&lt;String&gt;</b>"),
            ("<script a='>'>f(1<2)</SCRIPT>", "&lt;script a='&gt;'&gt;f(1&lt;2)&lt;/SCRIPT&gt;"),
            ("<x>a</x >b<x>c</x/>d</br>", "&lt;x&gt;a&lt;/x &gt;b&lt;x&gt;c&lt;/x/&gt;d<br>"),
            ("<x a=1 a='p>q'>z</x>", "&lt;x a=1 a='p&gt;q'&gt;z&lt;/x&gt;"),
            ("<x a='</x>'>", "&lt;x a='&lt;/x&gt;'&gt;"),
            ("<x><x>a</x>", "&lt;x&gt;&lt;x&gt;a&lt;/x&gt;"),
            ("<table><td>a</table>", "&lt;table&gt;&lt;td&gt;a&lt;/table&gt;"),
        ],
    );
}

#[test]
fn bare_urls_become_links() {
    let prose = policy("prose").linkify(true);
    assert_cleans(
        &prose,
        &[
            (
                "(http://a.test/?b&c).",
                "(<a href=\"http://a.test/?b&amp;c\">http://a.test/?b&amp;c</a>).",
            ),
            (
                "www.a.test, b@a.test",
                "<a href=\"https://www.a.test\">www.a.test</a>, <a href=\"mailto:b@a.test\">b@a.test</a>",
            ),
            ("http://a<font>.test</font>", "<a href=\"http://a.test\">http://a.test</a>"),
        ],
    );
    assert_keeps(
        &prose,
        &[
            "notes.md javascript://a.test/%0Af() gopher://a.test",
            "<code>http://a.test</code><a href=\"/\"><b>http://a.test</b></a>",
        ],
    );
}

#[test]
fn a_link_in_an_escaped_tag_is_found_as_it_is_written() {
    let link = "<a href=\"http://a\u{FFFD}b.test\">http://a\u{FFFD}b.test</a>";
    assert_cleans(
        &policy("prose").linkify(true).escape(true),
        &[("<x-a http://a\0b.test >", &format!("&lt;x-a {link} &gt;"))],
    );
}

#[test]
fn a_page_comes_out_whole_and_declares_its_encoding() {
    let clean = |html| policy("prose").clean_tree(&pleach::parse(html).unwrap()).unwrap();
    assert_eq!(
        clean("<!doctype html><html lang=en><meta charset=big5><title>A</title><body onload=f()>b"),
        "<!DOCTYPE html><html lang=\"en\"><head><meta charset=\"utf-8\"><title>A</title></head><body>b</body></html>"
    );
    assert_eq!(
        clean("<frameset><frame>"),
        "<html><head><meta charset=\"utf-8\"></head><body></body></html>"
    );
    // Without a DOCTYPE, a paragraph can hold a table. The page that shows it may have one.
    assert!(
        clean("<p>a<table><td>b</table>c")
            .contains("<p>a</p><table><tbody><tr><td>b</td></tr></tbody></table>c")
    );
}

#[test]
fn a_tree_from_another_table_is_written_for_a_browser() {
    let xml = "<div><P TITLE='a' title='b' ONCLICK='f()'><br>a</br><ul><p/></ul></P>\
               <table>b<tr><td>c</td></tr></table><![CDATA[<script>]]></div>";
    let document = Parser::new(&Dtd::xml()).parse(xml).unwrap();
    let html = policy("prose").clean_tree(&document).unwrap();
    assert!(
        html.starts_with("<div><p title=\"a\"><br>a</p><ul><p></p></ul><table><tbody><tr><td>b c"),
        "{html}"
    );
    assert_keeps(&policy("prose"), &[&html]);

    let other = fragment("a");
    let mixed = policy("prose").clean_nodes(&[document.root(), other.root()]);
    assert_eq!(mixed.unwrap_err().kind(), ErrorKind::Usage);
}

#[test]
fn the_list_says_what_went_and_where() {
    let document = fragment(
        "<p onclick=f()>\n<font>a<!--b--><p>c<script></script><code class='x language-c'>",
    );
    let (_, removals) = policy("prose").clean_and_list(&document).unwrap();
    let lines: Vec<_> =
        removals.iter().map(|it| format!("{}: {it}", it.position().unwrap())).collect();
    assert_eq!(
        lines,
        [
            "1:4: removed `onclick` from `<p>`",
            "2:1: removed the tags of `<font>`",
            "2:8: removed a comment",
            "2:20: removed `<script>` with its content",
            "2:43: removed a part of `class` from `<code>`",
        ]
    );
    assert_eq!(
        (removals[0].what(), removals[0].attribute()),
        (Removed::Attribute, Some("onclick"))
    );
}

#[test]
fn a_small_input_cannot_make_a_huge_output() {
    let long = "a".repeat(100_000);
    let reopened = format!("<p><a href={long}>{}", "<p>x".repeat(10_000));
    let resolved = format!("<base href=/{long}/><img srcset='{}'>", "a, ".repeat(10_000));
    let prose = policy("prose").resolve_urls(Some("http://a.test")).unwrap();
    for html in [reopened, resolved] {
        assert_eq!(prose.clean(&html).unwrap_err().kind(), ErrorKind::Limit(Limit::Expansion));
    }
}

#[test]
fn one_policy_serves_many_threads() {
    let prose = policy("prose");
    std::thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| assert_cleans(&prose, &[("<b id=a>", "<b id=\"user-content-a\"></b>")]));
        }
    });
}
