//! `[language.blocks]`, and the branches that are built from it.

use pleach::template::{BlockKind, Branches, Delimiters, written_in_code};
use pleach::{Dtd, Parser, Selector};

use crate::{fragment, table};

/// Each block that holds markup, as its kind and what its branches hold. An `else` has a `!`.
fn outline(dtd: &Dtd, text: &str) -> String {
    let document = Parser::new(dtd).fragment(true).parse(text).unwrap();
    let all = Branches::of(&document);
    let blocks = all.blocks().filter(|block| block.branches().any(|it| !it.range().is_empty()));
    let blocks = blocks.map(|block| {
        let branches = block.branches().map(|branch| {
            let own = branch.range().filter(|&at| all.at(at) == Some(branch));
            let digits = own.map(|at| char::from(text.as_bytes()[at])).filter(char::is_ascii_digit);
            String::from_iter(branch.is_otherwise().then_some('!').into_iter().chain(digits))
        });
        format!("{:?}({})", block.kind(), Vec::from_iter(branches).join("|"))
    });
    Vec::from_iter(blocks).join(" ")
}

#[test]
fn each_language_has_its_choices() {
    for (extension, text) in [
        ("jinja", "{%- if a -%}1{% elif b %}2{{ else }}{# {% endif %} #}{% else %}3{%endif%}4"),
        ("django", "{% if a %}{% url 'a' %}1{% elif b %}2{% else %}3{% endif %}4"),
        ("liquid", "{% unless a %}1{% elsif b %}2{% else %}3{% endunless %}4"),
        ("handlebars", "{{~#if a}}1{{else if b}}2{{^}}3{{/if}}4"),
        ("go", "{{- if .A }}1{{ else if .B }}2{{ else }}3{{ end -}}4"),
        ("erb", "<% x = y\n if a # end\n %>1<% f if g %><% elsif b %>2<% else %>3<% end %>4"),
        ("ejs", "<% if (f({a: '}'})) { %>1<% } else if (b)\n{ %>2<% } %><% else { %>3<% } %>4"),
        ("jsp", "<% if (a) { %>1<%-- } --%>${ a }<% } else if (b) { %>2<% } else { %>3<% } %>4"),
        (
            "php",
            "<?php f(); IF ($a ? b() : C::d): ?>1<?php ElseIf ($b) : ?>2<? ELSE: ?>3<?PHP ENDIF ?>4",
        ),
        (
            "php",
            "<?php if ($a) { ?>1<?php if ($x) f(); else g(); } elseif ($b) { ?>2<?php } else { ?>3<?php } ?>4",
        ),
        ("svelte", "{#if a}1{:else if b}2{:else}3{/if}4"),
        ("angular", "@if (a) {1} @else if (b) {2} @else {3}4"),
        ("blade", "@if ($a->b(')')) 1 @section('a', 'b') @elseif($b) 2 @else 3 @endif 4"),
        ("smarty", "{if $a}1{include file='a'}{elseif $b}2{else}3{/if}4"),
    ] {
        assert_eq!(outline(&table(extension), text), "Choice(1|2|!3)", "{extension}: {text}");
    }
}

#[test]
fn blocks_nest_and_have_kinds() {
    for (extension, text, expected) in [
        (
            "jinja",
            "{% for a in b %}1{% if a %}2{% endif %}3{% else %}4{% endfor %}",
            "Loop(13|!4) Choice(2)",
        ),
        (
            "jinja",
            "{% set a = b %}1{% set c %}2{% endset %}{% tea %}3{% else %}4{% endtea %}",
            "Other(2) Other(3|!4)",
        ),
        ("handlebars", "{{#each a}}1{{#b.c}}2{{/b.c}}{{else}}3{{/each}}", "Loop(1|!3) Other(2)"),
        (
            "erb",
            "<%= @a.each do |b| %>1<% if b then c end %><% d { |e| %>2<% } %><% end %>",
            "Other(1) Other(2)",
        ),
        ("ejs", "<% a.forEach(function (b) { %>1<% for (;;) { %>2<% } }) %>3", "Other(1) Loop(2)"),
        (
            "blade",
            "@forelse ($a as $b) 1 @empty($c) 2 @endempty @empty 3 @endforelse",
            "Loop(1|!3) Choice(2)",
        ),
        ("angular", "@switch (a) { @case (b) {1} @default {2} }", "Other() Choice(1|!2)"),
        (
            "jinja",
            "{% if a %}1{% endfor %}2{% endif %}3{% else %}4",
            "Choice(1) Broken(2) Broken(!4)",
        ),
        ("jinja", "{% raw %}{% if a %}1{% endraw %}2", "Other(1)"),
    ] {
        assert_eq!(outline(&table(extension), text), expected, "{text}");
    }
}

#[test]
fn code_counts_wherever_it_is_written() {
    for text in [
        "<a {% if a %}b=1{% else %}b=2{% endif %}>",
        "<a b='&amp;\r\n{% if a %}1{% else %}2{% endif %}'>",
        "<script>{% if a %}1</script><!-- {% else %}2 --></b {% endif %}>",
        "<table>{% if a %}<b title='1{% else %}'>2</b>{% endif %}</table>",
    ] {
        assert_eq!(outline(&table("jinja"), text), "Choice(1|!2)", "{text}");
    }
}

#[test]
fn a_branch_knows_its_condition_and_its_place() {
    let text = "{% for a in b %}{%- if a == 'x' -%}<b>{% endif %}{% endfor %}<i>";
    let document = fragment("jinja", text);
    let branches = Branches::of(&document);
    let inner = branches.at(text.find("<b>").unwrap()).unwrap();
    assert_eq!((inner.condition(), &text[inner.range()]), ("if a == 'x'", "<b>"));
    assert_eq!(&text[inner.block().range()], "{%- if a == 'x' -%}<b>{% endif %}");
    let outer = inner.block().parent().unwrap();
    assert_eq!((outer.condition(), outer.block().kind()), ("for a in b", BlockKind::Loop));
    assert_eq!(branches.at(text.find("<i>").unwrap()), None);
}

#[test]
fn a_table_of_ones_own_has_common_blocks_until_it_gives_its_own() {
    let dtd = Dtd::html().with_code([Delimiters::new("tag", "[%", "%]")]).unwrap();
    assert_eq!(outline(&dtd, "[% IF a %]1[% ELSE %]2[% END %]"), "Other(1|!2)");
    let file = "[language.blocks]\nchoices = [['wenn', 'ende']]\notherwise = 'sonst'";
    let text = "[% wenn a %]1[% sonst %]2[% ende %]";
    assert_eq!(outline(&dtd.extend_toml(file).unwrap(), text), "Choice(1|!2)");
}

#[test]
fn any_depth_is_followed() {
    let text = "{% if a %}{% tag %}".repeat(5000) + &"{% endtea %}{% endif %}".repeat(5000);
    let document = fragment("jinja", &text);
    let branches = Branches::of(&document);
    assert_eq!(branches.blocks().filter(|it| it.kind() == BlockKind::Choice).count(), 5000);
}

#[test]
fn an_element_inside_code_is_noticed() {
    let lines = |extension, text, selector| {
        let selector = Selector::new(selector).unwrap();
        let found =
            written_in_code(&fragment(extension, text), |root| selector.select(root).collect());
        Vec::from_iter(found.iter().map(|position| position.line()))
    };
    let page = "<ul><li class=a>\n<?php echo \"<li class=\\\"a\\\" id='{$é->b}'>\"; ?></ul>\n<?= '<li>' ?>";
    assert_eq!(lines("php", page, "li"), [2, 3]);
    assert_eq!(lines("php", page, "ul > li.a"), [2]);
    assert!(lines("php", page, "ul").is_empty());
    assert_eq!(lines("astro", "<p>{a &&\n<img src={b} />}</p>", "p img"), [2]);
    assert!(lines("jinja", "{# <img> #}{{ a <img }}", "img").is_empty());
}
