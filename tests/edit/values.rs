//! The actions that use the attributes that are there.

use pleach::edit::Edit;
use pleach::xpath::XPath;
use pleach::{ErrorKind, Syntax};

use crate::actions::{assert_edits, html, on};
use crate::parser;
use crate::templates::{self, jinja};

fn sub(pattern: &str, replacement: &str) -> Edit {
    on("a").substitute("k", pattern, replacement).unwrap()
}

#[test]
fn a_renamed_attribute_keeps_its_value_its_quotes_and_its_place() {
    html(
        on("a").rename_attribute("o", "n"),
        &[
            ("<a O = '&#65;' b>", "<a n = '&#65;' b>"),
            ("<a o b=1>", "<a n b=1>"),
            ("<a b>", "<a b>"),
            ("<a o=1 n='1'>", "<a n='1'>"),
            ("<a o=1 n=2>", "!has `n` already"),
        ],
    );
    html(on("a").rename_attribute("o", "n").unset("n"), &[("<a n=2 o=1>", "<a n=1>")]);
    html(on("a").rename_attribute("o", "n").force(true), &[("<a n=2 o=1>", "<a n=1>")]);
    html(
        on("a").rename_attribute("o", "n").rename_attribute("n", "o"),
        &[("<a o=1 n=2>", "<a n=1 o=2>")],
    );
    html(on("a").rename_attribute("o", "n").add_token("n", "2"), &[("<a o='1'>", "<a n='1 2'>")]);
    html(on("a").rename_attribute("o", "a b"), &[("<a o>", "!cannot name an attribute")]);
    let branches = "<a {% if x %}o='{{ y }}'{% elif z %}n=1 {% else %}o=2 {% endif %}>";
    jinja(on("a").rename_attribute("o", "n"), &[(branches, &branches.replace("o=", "n="))]);
}

#[test]
fn a_renamed_class_keeps_its_place() {
    html(
        on("a").rename_class("o", "n").rename_class("n", "m p"),
        &[
            ("<a class='x&#45;y  o\n o-z'>", "<a class='x&#45;y  n\n o-z'>"),
            ("<a class=o>", "<a class=n>"),
            ("<a class='n o'>", "<a class='m p n'>"),
            ("<a class='p n'>", "<a class='p m'>"),
            ("<a>", "<a>"),
        ],
    );
    jinja(
        on(".o").rename_class("o", "n"),
        &[
            (
                "<a class='o{% if o %} o{% endif %} {{ o }}'>",
                "<a class='n{% if o %} n{% endif %} {{ o }}'>",
            ),
            ("<a {% if x %}class='o'{% endif %}>", "<a {% if x %}class='n'{% endif %}>"),
            ("<a class='o o{{ x }}'>", "<a class='n o{{ x }}'>"),
        ],
    );
}

#[test]
fn tokens_are_added_and_removed_in_any_attribute() {
    html(
        on("a").add_token("rel", "noopener").remove_token("rel", "nofollow"),
        &[
            ("<a rel='me NOFOLLOW'>", "<a rel='me noopener'>"),
            ("<a rel=NoOpener>", "<a rel=NoOpener>"),
            ("<a>", "<a rel=\"noopener\">"),
        ],
    );
    html(on("a").remove_token("headers", "a"), &[("<a headers='A &#97;'>", "<a headers='A'>")]);
}

#[test]
fn a_substitution_leaves_the_rest_of_the_value_as_it_was_written() {
    html(
        sub("^http:", "https:"),
        &[
            ("<a k='http://x?a=1&b=2&amp;c&#61;\r\n'>", "<a k='https://x?a=1&b=2&amp;c&#61;\r\n'>"),
            ("<a k=http://x>", "<a k=https://x>"),
            ("<a k='http:&amp;amp;'>", "<a k='https:&amp;amp;'>"),
            ("<a k=ftp:>", "<a k=ftp:>"),
            ("<a>", "<a>"),
        ],
    );
    html(sub("(?<x>.)&(.)", "$2<$$${x}"), &[("<a k='&eacute;&amp;b'>", "<a k='b&lt;$&eacute;'>")]);
    html(sub("b", "copy;"), &[("<a k='&b'>", "!another tree")]);
    let xml = "<!DOCTYPE a [<!ENTITY e 'bc'>]><a k='a&e;'/>";
    assert_edits(&parser(Syntax::Xml), &sub("c", "d"), &[(xml, &xml.replace("a&e;", "abd"))]);
}

#[test]
fn a_substitution_leaves_code_alone() {
    let value = "<a k='id/{{ id }}/{% if id %}id{% endif %}'>";
    jinja(sub("id", "n"), &[(value, "<a k='n/{{ id }}/{% if id %}n{% endif %}'>")]);
    jinja(sub("^(.*)$", "/$1"), &[(value, &value.replace("'id", "'/id"))]);
    jinja(sub("/.*", ""), &[(value, "!would drop the code")]);
    jinja(sub("x", "{{ a }}"), &[("<a k='x'>", "<a k='&#123;{ a }}'>")]);
    jinja(sub("x", ""), &[("<a k='{x{ a }}'>", "!other code")]);
    let wrapped = sub("^/(.*)", "{{ url(\"$1\") }}").raw(true);
    jinja(wrapped, &[("<a k='/b.css'>", "<a k='{{ url(\"b.css\") }}'>")]);
}

#[test]
fn a_mistake_in_a_substitution_is_named() {
    let cases = [
        ("(", "", "unclosed group"),
        ("(a)", "$1px", "no group `1px`"),
        ("(a)", "\\1", "write `$1`"),
    ];
    for (pattern, replacement, cause) in cases {
        let error = on("a").substitute("k", pattern, replacement).unwrap_err();
        assert!(error.kind() == ErrorKind::Usage && error.message().contains(cause), "{error}");
    }
}

#[test]
fn an_element_is_replaced() {
    html(on("b").replace("<I>1</I>").before("0"), &[("a<b><b>c</b></b>d", "a0<I>1</I>d")]);
    jinja(
        on("b").replace("<i>{{ a }}</i>"),
        &[("<b>{{ a }}</b>", "<i>{{ a }}</i>"), ("<b>{{ c }}</b>", "!drop")],
    );
}

#[test]
fn xpath_finds_elements() {
    let edit = |text| Edit::xpath(XPath::new(text).unwrap()).set_text("2");
    let pom = "<p xmlns='u'><d><id>a</id><v>1</v></d><d><id>h2</id><v>1</v></d></p>";
    let xml = parser(Syntax::Xml);
    assert_edits(
        &xml,
        &edit("//d[id='h2']/v"),
        &[(pom, &pom.replace("h2</id><v>1", "h2</id><v>2"))],
    );
    assert_edits(&xml, &edit("//v/text()"), &[(pom, "!other than elements")]);
    html(
        edit("//p//b"),
        &[("<p><template><b>1</b></template>", "<p><template><b>2</b></template>")],
    );
}

#[test]
fn code_that_an_old_value_held_stays_code() {
    let text = "<a k='http://x/{{ f(\"<\") }}'></a><script>a = {{ b }}</script>";
    let mut doc = templates::parser("jinja").fragment(true).parse(text).unwrap();
    let [link, script] =
        [doc.root().first_child(), doc.root().last_child()].map(|it| it.unwrap().id());
    doc.set_attribute(link, "k", "https://x/{{ f(\"<\") }}{{ 7 }}").unwrap();
    doc.set_raw_attribute(link, "r", "&amp;{{ '\"' }}").unwrap();
    doc.set_text(script, "c = {{ b }}").unwrap();
    assert!(doc.set_text(script, "{{ b }}{{ b }}").is_err());
    assert!(doc.set_raw_attribute(link, "r", "\"'").is_err());
    let expected = "<a k='https://x/{{ f(\"<\") }}&#123;{ 7 }}' r=\"&amp;{{ '\"' }}\"></a><script>c = {{ b }}</script>";
    assert_eq!(doc.root().render(pleach::Format::Source).unwrap(), expected);
    assert_eq!(doc.root().html(), expected);
}

#[test]
fn a_value_that_is_only_code_stays_what_it_is() {
    let svelte = |edit, cases: &[_]| assert_edits(&templates::parser("svelte"), &edit, cases);
    svelte(on("img").rename_attribute("alt", "title"), &[("<img {alt}>", "<img title={alt}>")]);
    svelte(on("img").add_token("alt", "x"), &[("<img {alt}>", "<img alt=\"{alt} x\">")]);
    svelte(on("a").add_class("x"), &[("<a class={[b, c]}>", "!a list or an object")]);
    assert_edits(
        &templates::parser("astro"),
        &on("a").add_class("x"),
        &[("<a class={b}>", "!code")],
    );
}
