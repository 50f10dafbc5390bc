//! Extensions for HTML.

use pleach::{Dtd, Parser};

use crate::{infer, samples};

/// The table's lines, without comments and the two keys that every table has.
fn rows_over(base: &Dtd, texts: &[&str]) -> String {
    let table = samples(base, texts).to_toml().unwrap();
    let lines = table.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).skip(2);
    let lines = lines.map(|line| line.split("  #").next().unwrap().replace('"', "'"));
    lines.filter(|line| line != "attributes = []").collect::<Vec<_>>().join("; ")
}

#[test]
fn each_way_of_writing_a_tag_gives_its_row() {
    let empty = "[element.icon]; content = 'empty'";
    let wrapper = "[element.each]; content = 'transparent'";
    let tabs = "[element.x-tab]; parents = ['x-tabs']; omit_end = true; [element.x-tabs]";
    for (text, expected) in [
        ("<p>Only <b>standard</b> tags<svg><path/></svg><script><icon></script>", ""),
        ("<ul><li><icon>Tea<li><icon>Cake</ul>", empty),
        ("<icon/>a<icon />", empty),
        ("<icon>a<icon></icon>", empty),
        ("<x-go>Save<icon>or<icon></x-go>", &format!("{empty}; [element.x-go]")),
        ("<x-go><icon>Save</x-go><x-go><icon>Go</x-go>", &format!("{empty}; [element.x-go]")),
        ("<icon/><icon>a</icon>", "[element.icon]"),
        ("<icon></icon>", "[element.icon]"),
        ("<x-tabs><x-tab>a<x-tab>b</x-tabs>", tabs),
        ("<x-tabs>a<x-tab>b</x-tab><x-tab>c</x-tabs>", tabs),
        ("<table><each><tr><td>a</each></table>", wrapper),
        ("<select><each><option>a</option></each></select>", wrapper),
        ("<ul><each><each><li>a</each></each></ul>", wrapper),
        ("<head><each><meta></each><body>", wrapper),
        ("<head><title></title><each>a</each>", "[element.each]"),
        ("<card><p>a</card>", "[element.card]; htext = false"),
        ("<card><p>a</card>b", "[element.card]"),
        ("<UserCard>a</usercard><USERCARD>b</USERCARD><UserCard/>", "[element.UserCard]"),
        ("<svg><blob/><section/></svg>", "[element.'svg blob']; [element.'svg section']"),
    ] {
        assert_eq!(rows_over(&Dtd::html(), &[text]), expected, "{text}");
    }
}

#[test]
fn an_element_that_one_file_opens_and_another_closes_is_not_empty() {
    assert_eq!(rows_over(&Dtd::html(), &["<page>a", "b</page>"]), "[element.page]");
}

#[test]
fn attributes_are_listed_as_written_with_their_urls() {
    let text = "<pic id=a data-n=1 altText=a href=b big=/c.png *if=d type=text/html></pic>";
    assert_eq!(
        rows_over(&Dtd::html(), &[text]),
        r"[element.pic]; attributes = ['\\*if', 'altText', 'big', 'href', 'type']; urls = ['href', 'big']"
    );
}

#[test]
fn many_names_that_act_alike_share_a_pattern() {
    let text = "<ui:a>1</ui:a><ui:b>2</ui:b><ui:c>3</ui:c><ui:myList>4</ui:myList><ui:icon>";
    assert_eq!(
        rows_over(&Dtd::html(), &[text]),
        "preserve_case = true; [element.'ui:*']; [element.'ui:icon']; content = 'empty'"
    );
    let parser = Parser::new(&infer(&Dtd::html(), &[text])).fragment(true);
    assert_eq!(parser.parse(text).unwrap().root().html(), text);
}

#[test]
fn only_what_the_table_lacks_gets_a_row() {
    let base = Dtd::html().extend_builtin("jsp").unwrap();
    let text = "<c:if test=a><%= \"<fake>\" %><h${n}>a</h${n}><icon <%= a %>></c:if>";
    assert_eq!(rows_over(&base, &[text]), "[element.icon]; content = 'empty'; attributes = ['*']");
}

#[test]
fn a_ready_extension_is_named_where_the_files_call_for_it() {
    let advice = |base: &Dtd, text: &str| {
        let table = samples(base, &[format!("<p>{text}")]).to_toml().unwrap();
        let named = table.lines().filter_map(|line| line.strip_prefix("# Use --extend "));
        named.map(|rest| rest.split(',').next().unwrap()).collect::<Vec<_>>().join(" ")
    };
    for (text, expected) in [
        ("{% if a %}{{ b }}{% endif %}", "jinja"),
        ("{% assign a = 1 %}{{ a }}", "liquid"),
        ("{{#if a}}{{b}}{{/if}}", "handlebars"),
        ("{{ range .Teas }}{{ end }}", "go"),
        ("<% if a %><%= b %><% end %>", "erb"),
        ("<?php echo $a ?>", "php"),
        ("<c:if test='${a}'>b</c:if>", "jsp"),
        ("{#if a}{b}{/if}", "svelte"),
        ("<esi:include src=a />{{ b }}", "jinja esi"),
        ("<o:p></o:p>", "office"),
        ("<?xml version='1.0'?>{a} {{ <script>{{ b }}</script><!-- {% c %} -->", ""),
    ] {
        assert_eq!(advice(&Dtd::html(), text), expected, "{text}");
    }
    assert_eq!(advice(&Dtd::html().extend_builtin("jinja").unwrap(), "{{ a }}"), "");
}
