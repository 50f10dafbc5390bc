//! Code ends where its engine ends it, and new text is written as its engine needs.

use crate::{assert_comes_back, count, edit, edited, fragment, leaves, table};

#[test]
fn code_ends_where_its_engine_ends_it() {
    for (extension, code) in [
        ("php", "<?php $a = <<<EOT\n  it's ?> <i>\n  EOTX\n  EOT; ?>"),
        ("php", "<?php f(<<<'A'\n\"\nA, <<< \"B\"\n'\nB); ?>"),
        ("php", "<?php // it's ?>"),
        ("django", "{{ a|default:'}}"),
        ("svelte", "{a.replace(/['}/]/g, '')}"),
        ("svelte", "{`a${`}`}'` /* } */ // it's }\n}"),
        ("svelte", "{a / b}"),
        ("astro", "{a.map(b => <i title='}'>It's at http://{b}</i>)}"),
        ("blade", "@include('a', ['b' => $c->d(')')])"),
        ("blade", "@php $a = '<i>'; @endphp"),
        ("blade", "@php($a = $b->c())"),
        ("blade", "{{-- {{ a }} <i> --}}"),
        ("blade", "{!! $a->b !!}"),
        ("smarty", "{if $a->b > '}'}"),
        ("smarty", "{* it's <i> *}"),
        ("thymeleaf", "[[${a[0]}]]"),
        ("thymeleaf", "<!--/*--><i></i><!--*/-->"),
        ("go", "---\ntitle: <i>\n---\n"),
        ("go", "+++\ntitle = '<i>'\n+++\n"),
        ("astro", "---\nconst a = <i/>;\n---\n"),
    ] {
        let text = format!("\n{code}<b>'/\"</b>");
        let document = fragment(extension, &text);
        assert_eq!((leaves(&document), count(&document, "b, i")), (vec![code], 1), "{extension}");
        assert_comes_back(extension, &[&text]);
    }
}

#[test]
fn a_line_of_code_may_end_in_any_way() {
    for line_end in ["\n", "\r\n", "\r"] {
        for (extension, text) in [
            ("php", "<?php // a\n'?>'; <<<A\n'\nA; ?><b></b>"),
            ("svelte", "{a // b\n}<b></b>"),
            ("django", "{# a\n<b></b> #}"),
        ] {
            let document = fragment(extension, &text.replace('\n', line_end));
            assert_eq!(count(&document, "b"), 1, "{extension}: {line_end:?}");
        }
    }
}

#[test]
fn what_an_engine_takes_for_text_is_text() {
    for (extension, text) in [
        ("erb", "<%% <b></b> %&gt;"),
        ("ejs", "<%%= <b></b>"),
        ("handlebars", r"\{{ <b></b> }} \{{{ a }}} &amp;"),
        ("jsp", r"\${ <b></b> } \#{ a }"),
        ("blade", "@{{ <b></b> }} @@if(a) me@else.org @tea"),
        ("smarty", "{ <b></b> }"),
        ("django", "<style>@media print{#nav{top:0}}\n</style><b></b><style>a{b:#}</style>"),
        ("django", "{{ a\n<b></b> }}"),
        ("vue", "<p v-pre=\"\"><span><span></span>{{ <b></b> }}</span></p>"),
        ("angular", "<p ngNonBindable>{{ <b></b> }}</p>"),
        ("astro", "<b title=\"{\"></b><i title=\"}\"></i>"),
    ] {
        let document = fragment(extension, text);
        assert_eq!((leaves(&document), count(&document, "b")), (vec![], 1), "{extension}: {text}");
        assert_comes_back(extension, &[text]);
    }
}

#[test]
fn code_is_on_again_afterwards() {
    for (extension, text, expected) in [
        ("handlebars", r"\\{{ a }}", &["{{ a }}"][..]),
        (
            "handlebars",
            "{{{{raw}}}}{{ a }}{{{{/raw}}}}{{b}}",
            &["{{{{raw}}}}", "{{{{/raw}}}}", "{{b}}"],
        ),
        (
            "vue",
            "<div v-pre><div>{{ a }}</div>{{ b }}</div>{{ c }}<br v-pre>{{ d }}",
            &["{{ c }}", "{{ d }}"],
        ),
        ("smarty", "{literal}{a}{/literal}{$b}", &["{literal}", "{/literal}", "{$b}"]),
        (
            "blade",
            "@verbatim {{ a }} @endif @endverbatim {{ b }}",
            &["@verbatim", "@endverbatim", "{{ b }}"],
        ),
        ("django", "{# a\n{# b #}", &["{# b #}"]),
    ] {
        assert_eq!(leaves(&fragment(extension, text)), expected, "{extension}");
    }
}

#[test]
fn another_language_in_a_component_is_raw_text() {
    let (custom, markup) = ("<docs>\n<b> & {{\n</docs>\n", "<template><b>{{ a }}</b></template>\n");
    for text in [format!("{custom}{markup}"), format!("{markup}{custom}")] {
        let document = fragment("vue", &text);
        assert_eq!((leaves(&document), count(&document, "b")), (vec!["{{ a }}"], 1));
        assert_comes_back("vue", &[&text]);
    }
    let pug = "<template lang=\"pug\">\np(v-if=\"a<b\") {{ c }}\n</template><style></style>";
    assert_eq!(count(&fragment("vue", pug), "*"), 2);
    assert_comes_back("vue", &[pug]);
    // A page that only uses components has no custom blocks.
    assert_eq!(
        count(&fragment("vue", "<tea-pot><b></b></tea-pot><p></p><Cup><b></b></Cup>"), "b"),
        2
    );
}

#[test]
fn a_directive_in_a_tag_ends_nothing() {
    let text = "<a @if($u->admin) hidden @endif @click.stop=\"a\" @class(['b' => $c])>d</a>";
    let document = fragment("blade", text);
    let link = document.root().first_child().unwrap();
    let names = Vec::from_iter(link.attributes().map(|each| each.name()));
    assert_eq!(names, ["@if($u->admin)", "hidden", "@endif", "@click.stop", "@class(['b' => $c])"]);
    let text = "<a {if $u->admin}hidden{/if}>b</a>";
    let change = edit("a").set("id", "c");
    assert_eq!(
        edited(&table("smarty"), text, change),
        "<a {if $u->admin}hidden{/if} id=\"c\">b</a>"
    );
}

#[test]
fn a_class_selector_sees_the_classes_outside_code_in_every_branch() {
    let document = fragment("jinja", r#"<p class="mr-2{% if e %} bad{% endif %} {{ a | f }}">"#);
    let found = [".mr-2", ".bad", "[class~=mr-2]", ".e", ".if", ".a", "[class~=e]"];
    assert_eq!(found.map(|selector| count(&document, selector)), [1, 1, 1, 0, 0, 0, 0]);
    let document = fragment("jinja", r#"<p {% if a %}class="b"{% else %}class="c"{% endif %}>"#);
    assert_eq!([".b", ".c", ".a"].map(|selector| count(&document, selector)), [1, 1, 0]);
}

#[test]
fn a_shorthand_is_the_attribute_of_its_name() {
    for extension in ["svelte", "astro"] {
        let text = "<img {alt} { src } {...rest}>";
        let document = fragment(extension, text);
        let image = document.root().first_child().unwrap();
        assert_eq!(
            (image.attribute("alt"), image.attribute("src")),
            (Some("{alt}"), Some("{ src }"))
        );
        assert_eq!(document.source(image.attribute_span("alt").unwrap()), Some("{alt}"));
        assert_comes_back(extension, &[text]);
        let change = edit("img[alt]").set("alt", "Hot tea").force(true);
        assert_eq!(
            edited(&table(extension), text, change),
            "<img alt=\"Hot tea\" { src } {...rest}>"
        );
    }
}

#[test]
fn new_text_is_written_as_the_engine_needs() {
    for (extension, new, expected) in [
        ("angular", "{{ 7*7 }}", "{{ '{{' }} 7*7 &#125;&#125;"),
        ("angular", "{ a@b", "&#123; a&#64;b"),
        ("blade", "@if(a) {{ b }} me@tea.org", "&#64;if(a) &#123;{ b }} me@tea.org"),
        ("handlebars", r"a\", "a&#92;"),
        ("smarty", "{$a}", "&#123;$a}"),
        ("thymeleaf", "[[${a}]]", "&#91;[${a}]]"),
    ] {
        let text = edited(&table(extension), "<p>a</p>", edit("p").set_text(new));
        assert_eq!(text, format!("<p>{expected}</p>"));
        assert_eq!(fragment(extension, &text).root().text(), new);
        assert_comes_back(extension, &[&text]);
    }
    let change = edit("p").set("title", "{{ a@b }}");
    assert_eq!(edited(&table("angular"), "<p>", change), r#"<p title="{{ '{{' }} a@b }}">"#);
}

#[test]
fn a_spelling_fits_where_it_stands() {
    let text = edited(&table("angular"), "<p title='a'>", edit("p").set("title", "{{"));
    assert_eq!(text, r#"<p title='{{ "{{" }}'>"#);
    let document = fragment("angular", "<p ngNonBindable>{{ a }} &amp;</p>");
    assert_eq!(document.root().html(), "<p ngNonBindable>&#123;{ a &#125;&#125; &amp;</p>");
}

#[test]
fn the_own_tags_of_jsp_decode_no_references() {
    let text = r#"<c:url value="a&amp;b \"c\" d>"/><a href="a&amp;b"></a>"#;
    let document = fragment("jsp", text);
    let values = document.root().children().map(|node| node.attributes().next().unwrap().value());
    assert_eq!(Vec::from_iter(values), [r#"a&amp;b "c" d>"#, "a&b"]);
    let change = edit(r"c\:url, a").set("value", r#"?a&b="${c}\"#);
    let (own, plain) = (r"?a&b=&quot;\${c}\\", r"?a&amp;b=&quot;&#36;{c}&#92;");
    let expected = format!(r#"<c:url value="{own}"/><a href="a&amp;b" value="{plain}"></a>"#);
    assert_eq!(edited(&table("jsp"), text, change), expected);
}
