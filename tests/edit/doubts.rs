//! An edit is refused where it relies on what may have been misread, and nowhere else.

use pleach::edit::forced_source;
use pleach::{Document, Error, ErrorKind, NodeId, Parser, Place, Syntax};

use crate::actions::{assert_edits, html, on};
use crate::folder::{Folder, assert_has};
use crate::templates::{self, jinja};
use crate::{parser, source_of};

#[test]
fn an_end_that_was_not_written_is_not_relied_on() {
    let edits = [
        on(".ad").remove(),
        on(".ad").replace("<hr>"),
        on(".ad").set_text("x"),
        on(".ad").set_text(""),
        on(".ad").append("x"),
        on(".ad").after("x"),
        on(".ad").rename("aside"),
    ];
    for edit in edits {
        html(
            edit,
            &[
                ("<div class=ad>ad<p>Article</p>", "!`div` has no end tag"),
                ("<div class=ad><p>ad</p><p>Article</p>", "!`div` has no end tag"),
                ("<div class=ad /><p>Article</p>", "!ignores the `/>`"),
                ("<p class=ad />Article", "!ignores the `/>`"),
                ("<div><div class=ad>ad<p>Article</p></div>", "!whose is missing"),
                ("<div>\n  <div class=ad>\n  <p>Article</p>\n</div>", "!whose is missing"),
                ("<ul><li class=ad><table><td>1<li>Article</ul>", "!`table` has no end tag"),
            ],
        );
    }
    html(
        on("script").remove(),
        &[
            ("<script src=a /><p>Article</p>", "!ignores the `/>`"),
            ("<script src=a /><p>Article</p><script>b</script>", "!ignores the `/>`"),
        ],
    );
}

#[test]
fn a_harmless_fault_causes_no_refusal() {
    html(
        on(".ad").remove(),
        &[
            ("<ul><li class=ad><b>ad</b><li>1</ul>", "<ul><li>1</ul>"),
            ("<p class=ad><span>ad<p>1", "<p>1"),
            ("<section></b><div class=ad><span>ad</div>1", "<section></b>1"),
            ("<div class=ad><img alt=\"a \"b\" c\"></div>1", "1"),
            ("1<script class=ad /></script>", "1"),
            ("<p>1<a class=ad></p>", "<p>1</p>"),
            ("<div id=\"a\"class=\"ad\" id=b>ad</div>1", "1"),
            ("<div>\n<div class=ad>ad</div>\n1", "<div>\n1"),
            ("<div>\n  <div class=ad>\n    ad\n  </div>\n1", "<div>\n1"),
        ],
    );
    html(on("font").unwrap(), &[("<font>a<p>b", "a<p>b")]);
    html(on("div").add_class("a").prepend("1").before("2"), &[("<div>", "2<div class=\"a\">1")]);
    html(on("img").remove(), &[("<div><img><img>", "<div>")]);
    let bound = "<a [(b)]=c (d.e)=f :[g]=h i=/j_(k) l=it's";
    html(on("a").set("m", "1"), &[(&format!("{bound}>"), &format!("{bound} m=\"1\">"))]);
}

#[test]
fn an_action_that_changes_nothing_is_not_refused() {
    let text = "<a k=v class=b @if($u->admin) hidden @endif>";
    for edit in
        [on("a").set("k", "v"), on("a").unset("x"), on("a").add_class("b"), on("a").rename("a")]
    {
        html(edit.clone(), &[(text, text)]);
        let other = format!("{text}</a><i class=c>");
        let rules = pleach::edit::Rules::from_iter([edit, on("i").remove_class("c")]);
        assert!(rules.apply(&Parser::default(), other.as_bytes()).unwrap().is_changed());
    }
}

#[test]
fn a_tag_that_may_have_been_misread_is_not_touched() {
    let tags = [
        "<a @if($u->admin) hidden @endif>",
        "<a @if($admin) class=b @endif>",
        "<a {if $u->admin}hidden{/if}>",
        "<a onClick={() => go()}>",
        "<a href=\"@Url.Action(\"Index\",\"Home\")\">",
        "<a href=\"x>1</a><b title=\"y\">",
    ];
    for tag in tags {
        for edit in [
            on("a").set("href", "/x"),
            on("a").add_class("n"),
            on("a").prepend("x"),
            on("a").unwrap(),
        ] {
            let text = format!("{tag}1</a>");
            let error = edit.apply(&Parser::default(), text.as_bytes()).unwrap_err();
            assert_eq!(error.kind(), ErrorKind::Risk, "{tag}: {error}");
            assert!(edit.force(true).apply(&Parser::default(), text.as_bytes()).is_ok());
        }
    }
    html(on("img").after("x"), &[("<img alt=\"a \"b\" > c\">", "!may have been misread")]);
}

#[test]
fn an_ignored_slash_decides_nothing() {
    let text = "<Project><Ref Id=\"A\" /><Ref Id=\"B\" /></Project>";
    html(on("[Id=A]").remove(), &[(text, "!ignores the `/>`")]);
    html(on("Project > Ref").unset("Id"), &[(text, "!other elements would match")]);
    html(on("Ref").unset("Id"), &[(text, "<Project><Ref /><Ref /></Project>")]);
    html(on("img").unset("a"), &[("<img a><script/><img a>", "!other elements would match")]);
    let folder = Folder::new().with("a.props", text);
    let edited = folder.pleach("edit Ref[Id=A] --remove -q a.props").succeeds();
    assert_eq!(edited, "<Project><Ref Id=\"B\" /></Project>");
}

#[test]
fn a_repaired_feed_loses_no_item() {
    let feed =
        "<channel>\n <item id='a'>\n  <t>1</t>\n <item id='b'>\n  <t>2</t>\n </item>\n</channel>";
    let parser = parser(Syntax::Xml).recover(true);
    assert_edits(&parser, &on("#a").remove(), &[(feed, "!`item` has no end tag")]);
    let rest = "<channel>\n <item id='a'>\n  <t>1</t>\n</channel>";
    assert_edits(&parser, &on("#b").remove(), &[(feed, rest)]);
}

#[test]
fn razor_and_jsx_are_refused_by_their_endings() {
    for (name, language) in
        [("a.cshtml", "Razor"), ("a.razor", "Razor"), ("A.TSX", "JSX"), ("a.jsx", "JSX")]
    {
        let folder = Folder::new().with(name, "<a href=1></a>");
        assert_has(&folder.pleach("edit a --set href=/x -q").arg(name).fails(), language);
    }
}

#[test]
fn every_branch_is_kept_whole() {
    let php = "<?php IF ($a): ?><div a><?php ELSE: ?><div b><?php ENDIF; ?></div>";
    assert_edits(
        &templates::parser("php"),
        &on("[b]").rename("nav"),
        &[(php, "!unclear which end tag")],
    );
    let nested = "<a {% if x %}class=a {% else %}{% if y %}class=b {% else %}class=c {% endif %}{% endif %}>";
    let all = nested.replace("=a", "=\"a n\"").replace("=b", "=\"b n\"").replace("=c", "=\"c n\"");
    jinja(
        on("a").add_class("n"),
        &[
            ("<a {% if x %}class=\"on\"{% endif %}>", "!only some branches"),
            ("<a {% if x %}class='a'{% elif y %}class='b'{% endif %}>", "!only some branches"),
            ("{% if x %}<a class='a'>{% endif %}", "{% if x %}<a class='a n'>{% endif %}"),
            (nested, &all),
        ],
    );
    jinja(on("a").unset("k"), &[("<a k='{{ u }}'>", "!would drop the code")]);
    jinja(
        on("a").set("k", "{{ u }}?{{ v }}"),
        &[("<a k='{{ u }}'>", "<a k='{{ u }}?&#123;{ v }}'>")],
    );
}

#[test]
fn a_name_with_no_prefix_reaches_prefixed_elements_only_if_there_are_no_others() {
    let both = "<r xmlns:m='u'><title/><m:title/></r>";
    let only = "<r xmlns:m='u'><m:title/></r>";
    let xml = parser(Syntax::Xml);
    assert_edits(&xml, &on("title").remove(), &[(both, only), (only, "<r xmlns:m='u'></r>")]);
    assert_edits(&xml, &on("m\\:title").remove(), &[(both, "<r xmlns:m='u'><title/></r>")]);
}

#[test]
fn the_trees_own_edits_get_the_same_refusals() {
    type Change = fn(&mut Document, NodeId) -> Result<(), Error>;
    let cases: [(&str, Change); 7] = [
        ("<div>ad<p>Article</p>", |doc, it| doc.remove(it)),
        ("<div><p>ad</p><p>Article</p>", |doc, it| doc.set_text(it, "")),
        ("<div>ad", |doc, it| doc.insert_html(Place::LastIn(it), "1").map(drop)),
        ("<a @if($u->admin) b @endif>", |doc, it| doc.set_attribute(it, "c", "1")),
        ("<a {% if x %}c=0{% endif %}>", |doc, it| doc.set_attribute(it, "c", "1")),
        ("<a c='{{ x }}'>", |doc, it| doc.set_attribute(it, "c", "1")),
        ("<p>{{ x }}</p>", |doc, it| doc.set_text(it, "1")),
    ];
    for (text, change) in cases {
        let mut doc = templates::parser("jinja").fragment(true).parse(text).unwrap();
        let element = doc.root_element().unwrap().id();
        change(&mut doc, element).unwrap();
        assert_eq!(source_of(&doc).unwrap_err().kind(), ErrorKind::Risk, "{text}");
        assert_ne!(forced_source(&doc).unwrap(), text.as_bytes());
    }
    let mut doc = templates::parser("jinja").fragment(true).parse("{{ a }}b").unwrap();
    doc.remove(doc.root().first_child().unwrap().id()).unwrap();
    assert_eq!(source_of(&doc).unwrap(), b"b");
}
