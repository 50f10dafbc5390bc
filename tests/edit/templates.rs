//! An edit never breaks a template silently.

use pleach::edit::Edit;
use pleach::{Dtd, ErrorKind, Parser, Place};

use crate::actions::{assert_edits, on};

pub fn parser(extension: &str) -> Parser {
    Parser::new(&Dtd::html().extend_builtin(extension).unwrap()).keep_source(true)
}

#[track_caller]
pub fn jinja(edit: Edit, cases: &[(&str, &str)]) {
    assert_edits(&parser("jinja"), &edit, cases);
}

#[test]
fn attributes_are_found_among_code() {
    jinja(
        on("a").set("k", "v"),
        &[
            (r#"<a b="{{ u("k=>") }}">"#, r#"<a b="{{ u("k=>") }}" k="v">"#),
            ("<a{% if x > 1 %} b{% endif %}>", "<a{% if x > 1 %} b{% endif %} k=\"v\">"),
            (
                "<a {% if x %}k=1 {% else %}k='2'{% endif %}>",
                "<a {% if x %}k=v {% else %}k='v'{% endif %}>",
            ),
            ("<a k{{ n }}=1>", "<a k{{ n }}=1 k=\"v\">"),
            ("<a {% if x %}k=1{% endif %}>", "!only some branches"),
            ("<a k='{{ u }}'>", "!would drop the code `{{ u }}`"),
            ("<a {% if x %}>{% else %}>{% endif %}", "!starts in one branch"),
            (
                r#"{% raw %}<a b="{{" k="}}">{% endraw %}"#,
                r#"{% raw %}<a b="{{" k="v">{% endraw %}"#,
            ),
        ],
    );
    jinja(
        on("a").unset("k"),
        &[("<a {% if x %}k{% else %}k='2'{% endif %}>", "<a {% if x %}{% else %}{% endif %}>")],
    );
    let svelte = on("Tea").set("n", "{a > 1}").raw(true).force(true);
    assert_edits(&parser("svelte"), &svelte, &[("<Tea n={b}/><tea/>", "<Tea n={a > 1}/><tea/>")]);
    assert_edits(
        &parser("vue"),
        &on("Tea").set("isHot", ""),
        &[("<Tea ishot/>", "<Tea ishot isHot=\"\"/>")],
    );
}

#[test]
fn text_becomes_code_only_if_it_is_raw() {
    let edit = on("p").set("k", "{{ u(\"x\") }}").set_text("{% a < b %}{");
    let escaped = "<p k=\"&#123;{ u(&quot;x&quot;) }}\">&#123;% a &lt; b %}&#123;</p>";
    jinja(edit.clone(), &[("<p k=1></p>", escaped)]);
    jinja(edit.raw(true), &[("<p k=1></p>", "<p k=\"{{ u(\"x\") }}\">{% a < b %}{</p>")]);

    let script = on("script").set_text("a = {{ '</script>' }}");
    jinja(on("script").set_text("{{ a }}"), &[("<script></script>", "!would be read as code")]);
    jinja(script.raw(true), &[("<script></script>", "<script>a = {{ '</script>' }}</script>")]);
    let guarded = on("b").before("{% if a %}").after("{% endif %}");
    jinja(guarded, &[("<b>x</b>", "{% if a %}<b>x</b>{% endif %}")]);
}

#[test]
fn code_among_classes_stays() {
    let cases = |edit: Edit, pairs: &[(&str, &str)]| {
        for (old, new) in pairs {
            let [old, new] = [old, new].map(|classes| format!("<a class=\"{classes}\">"));
            jinja(edit.clone(), &[(&old, &new)]);
        }
    };
    cases(
        on("a").remove_class("o"),
        &[
            ("o {{ f(\" o \") }} o", "{{ f(\" o \") }}"),
            ("o{{ x }} {{ x }}o", "o{{ x }} {{ x }}o"),
            ("x {% if o %}o{% else %}y{% endif %}", "x {% if o %}{% else %}y{% endif %}"),
            ("x {% if a %}y{% else %}o{% endif %}", "x {% if a %}y{% else %}{% endif %}"),
            ("x o{% if a %} y{% endif %}", "x {% if a %} y{% endif %}"),
            ("o{% if a %}-wide{% endif %}", "o{% if a %}-wide{% endif %}"),
        ],
    );
    cases(
        on("a").add_class("n"),
        &[
            ("{{ f(\" n \") }}", "{{ f(\" n \") }} n"),
            ("{% if a %} n {% endif %}", "{% if a %} n {% endif %} n"),
            ("{{ x }} n", "{{ x }} n"),
        ],
    );
    cases(on("a").add_class("{{ a  b }}").raw(true), &[("x", "x {{ a  b }}")]);
    let twice = "<a {% if x %}class=a {% else %}class='b'{% endif %}>";
    jinja(
        on("a").add_class("n"),
        &[(twice, "<a {% if x %}class=\"a n\" {% else %}class='b n'{% endif %}>")],
    );
}

#[test]
fn a_tag_whose_partner_is_unclear_is_refused_in_each_language() {
    let languages = [
        ("jinja", "{%- if a -%}", "{% elif b %}", "{% endif %}", "{{ block.endpoint }}"),
        ("liquid", "{% unless a %}", "{% else %}", "{% endunless %}", "{% assign b = 1 %}"),
        ("handlebars", "{{#if a}}", "{{else}}", "{{/if}}", "{{! end }}"),
        ("go", "{{ with .A }}", "{{ else }}", "{{- end }}", "{{ .End }}"),
        ("erb", "<% a.each do |b| %>", "<% else %>", "<% end %>", "<%= b if a %>"),
        ("ejs", "<% if (a) { %>", "<% } else { %>", "<% } %>", "<%= f({a: 1}) %>"),
        (
            "php",
            "<?php if ($a): ?>",
            "<?php else: ?>",
            "<?php endif; ?>",
            "<?php if ($b) echo 1; ?>",
        ),
        ("svelte", "{#if a}", "{:else}", "{/if}", "{end_date}"),
        ("angular", "@if (a) {", "} @else {", "}", "{{ a }}"),
    ];
    for (language, open, divide, close, other) in languages {
        let clear = format!("<div z>{open}{other}{divide}{close}</div>");
        let text =
            format!("<div o><div p>{open}<div x>{divide}<div y>{close}{clear}</div></div></div>");
        for unclear in ["[o]", "[p]", "[x]", "[y]"] {
            for edit in [on(unclear).rename("nav"), on(unclear).unwrap(), on(unclear).append("a")] {
                assert_edits(&parser(language), &edit, &[(&text, "!unclear which end tag")]);
            }
        }
        let renamed = text.replace(&clear, &clear.replace("div", "nav"));
        assert_edits(&parser(language), &on("[z]").rename("nav"), &[(&text, &renamed)]);
    }
}

#[test]
fn force_overrides_a_refusal() {
    let text = "{% if a %}<div x>{% else %}<div y>{% endif %}.</div>";
    let error = on("div").rename("nav").apply(&parser("jinja"), text.as_bytes()).unwrap_err();
    assert_eq!((error.kind(), error.position().unwrap().column()), (ErrorKind::Risk, 11));
    jinja(on("div").rename("nav").force(true), &[(text, &text.replace("div", "nav"))]);
    jinja(
        on("div").set("k", ""),
        &[(text, &text.replace("x>", "x k=\"\">").replace("y>", "y k=\"\">"))],
    );
    jinja(on("p").remove().force(true), &[("a<p>{{ b }}</p>", "a")]);
}

#[test]
fn code_is_not_dropped() {
    let dropped = "!would drop the code `{{ a }}`";
    let holders = ["{{ a }}", "<i k='{{ a }}'></i>", "<!--{{ a }}-->", "<style>{{ a }}</style>"];
    for inside in holders {
        let text = format!("<p>{inside}</p>");
        jinja(on("p").remove(), &[(&text, dropped)]);
        jinja(on("p").set_text("b"), &[(&text, dropped)]);
        jinja(on("p").unwrap(), &[(&text, inside)]);
    }
    jinja(on("p").unwrap(), &[("<p {{ a }}></p>", dropped)]);
    jinja(on("p").set_text("b"), &[("<p {{ a }}></p>", "<p {{ a }}>b</p>")]);
    jinja(on("p").remove(), &[("{{ a }}<p>&#123;{ b }}</p>", "{{ a }}")]);
    jinja(on("[k]").unwrap().force(true), &[("<h{{ n }} k>a</h{{ n }}>", "a")]);
}

#[test]
fn the_librarys_edits_keep_code_and_text_apart() {
    let mut doc =
        parser("jinja").fragment(true).parse("{{ a }}<script>{{ '</script>' }}</script>").unwrap();
    let [code, script] = [doc.root().first_child(), doc.root_element()].map(|it| it.unwrap().id());
    doc.set_text(code, "{% b %}").unwrap();
    assert!(doc.set_text(code, "{{ a }}<b>").is_err() && doc.create_comment("{{ a }}").is_err());
    let more = doc.create_text(";").unwrap();
    doc.insert(Place::LastIn(script), more).unwrap();
    let new = "<h{{ n }} {{ a }} k='{{ b < 1 }}'></h{{ n }}>";
    doc.insert_html(Place::After(script), new).unwrap();
    let expected = format!("{{% b %}}<script>{{{{ '</script>' }}}};</script>{new}");
    assert_eq!(doc.root().html(), expected);
    assert_eq!(
        doc.root().render(pleach::Format::Source).unwrap(),
        expected.replace("'{{ b < 1 }}'", "\"{{ b < 1 }}\"")
    );
}

#[test]
fn pieces_that_only_look_like_branches_leave_an_end_clear() {
    for (language, inside) in [
        ("erb", "<% @teas.each do |tea| %>a<% end %><% 3.times do %>b<% end %>"),
        ("erb", "<% endings.each do |ending| %>a<% end %><%# else %>"),
        ("jsp", "${empty teas}<%-- else } --%>#{empty cups}"),
    ] {
        let [old, new] = ["div", "nav"].map(|name| format!("<{name}>{inside}</{name}>"));
        assert_edits(&parser(language), &on("div").rename("nav"), &[(&old, &new)]);
    }
    let split = "<% @teas.each do |tea| %><div><% end %></div>";
    assert_edits(&parser("erb"), &on("div").rename("nav"), &[(split, "!unclear")]);
}

#[test]
fn a_template_whose_language_is_not_named_is_not_broken() {
    let plain = Parser::default();
    assert_edits(
        &plain,
        &on("a").set("k", "v"),
        &[
            (r#"<a k="{{ u("x") }}">"#, "!a template in `jinja`"),
            ("<a <?php if ($a > 1) echo 'b' ?>>", "!a template in `php`"),
            (r#"<% tag = "<a>" %><% end %>"#, "!a template in `erb`"),
            ("{#if a}<a on:click={() => b}>{/if}", "!a template in `svelte`"),
            ("{{ a }}<p>{{ b }}<a>{% c %}{{ '<a>' }}", "!seems to be a template"),
            // Either way these come out the same.
            ("{% if a %}<a>{{ b }}{% endif %}", "{% if a %}<a k=\"v\">{{ b }}{% endif %}"),
            ("<?xml-a ?><a>", "<?xml-a ?><a k=\"v\">"),
        ],
    );
    let script = "<p><script>if (a) {{ b }}</script></p>.";
    assert_edits(
        &plain,
        &on("p").remove(),
        &[("<p>{{ a }}</p>", "!seems to be a template"), (script, ".")],
    );
    assert_edits(&plain, &on("script").remove(), &[(script, "<p></p>.")]);
    assert_edits(
        &plain,
        &on("script").set_text("c"),
        &[("<script>{{ b }}</script>", "<script>c</script>")],
    );
    assert_edits(&plain, &on("p").remove().force(true), &[("<p>{{ a }}</p>.", ".")]);
}
