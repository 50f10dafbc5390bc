//! `check` follows a template's branches.

use pleach::{Dtd, Parser};

use crate::{assert_cases, partials, problems};

#[track_caller]
fn assert_sound(cases: &[(&str, &str)]) {
    let found = cases.iter().map(|(language, text)| (text, problems(&partials(language), text)));
    assert_eq!(Vec::from_iter(found.filter(|(_, problems)| !problems.is_empty())), []);
}

fn pages(language: &str) -> Parser {
    partials(language).fragment(false)
}

#[test]
fn branches_may_each_open_what_one_tag_closes() {
    assert_sound(&[
        ("jinja", "{% if a %}<div class=x>{% else %}<div>{% endif %}Tea</div>"),
        ("jinja", "{% if a %}<a href=x>{% elif b %}<a href=y>{% else %}<a>{% endif %}Tea</a>"),
        ("jinja", "{% if a %}{% if b %}<b>{% else %}<b>{% endif %}{% else %}<b>{% endif %}x</b>"),
        ("jinja", "{% if n == 1 %}<form id=f>{% elif n == 2 %}<form id=f>{% endif %}</form>"),
        ("jinja", "{% if a %}<textarea rows=2>{% else %}<textarea>{% endif %}x</textarea>"),
        ("jinja", "<div>{% if a %}x</div>{% else %}y</div>{% endif %}"),
        ("liquid", "{% case a %} {% when 1 %}<div>{% else %}<div>{% endcase %}</div>"),
        ("erb", "<% if a %><div class=x><% else %><div><% end %>Tea</div>"),
        ("php", "<?php if ($a) { ?><div class=x><?php } else { ?><div><?php } ?>Tea</div>"),
        ("php", "<?php if ($a) { echo '<div>'; } else { ?><div><?php } ?>Tea</div>"),
        ("blade", "@if ($a) <div class=x> @else <div> @endif Tea</div>"),
        ("go", "{{ if .A }}<div class=x>{{ else }}<div>{{ end }}Tea</div>"),
        ("handlebars", "{{#if a}}<div class=x>{{else}}<div>{{/if}}Tea</div>"),
        ("smarty", "{if $a}<div class=x>{else}<div>{/if}Tea</div>"),
        (
            "jsp",
            "<c:choose><c:when test=a><div></c:when><c:otherwise><div></c:otherwise></c:choose></div>",
        ),
    ]);
}

#[test]
fn the_frame_of_a_page_may_be_in_branches() {
    assert_cases(
        &pages("jinja"),
        &[
            (
                "<!doctype html>{% if a %}<html lang=en>{% else %}<html lang=fr>{% endif %}<title>T</title></html>",
                &[],
            ),
            (
                "<!doctype html><title>T</title>{% if a %}<body id=a>{% else %}<body id=a>{% endif %}x</body>",
                &[],
            ),
            (
                "<!doctype html><title>T</title>{% if a %}<body>x</body>{% else %}<body>y</body>{% endif %}",
                &[],
            ),
            (
                "{% if a %}<!doctype html><title>T</title><body>{% endif %}x{% if a %}</body>{% endif %}",
                &[],
            ),
            (
                "<!doctype html><title>T</title>{% if a %}<body>{% else %}<body dir=up>{% endif %}x",
                &["bad-attribute-value dir"],
            ),
            (
                "<!doctype html><title>T</title><body>{% if a %}<body>{% endif %}x",
                &["merged-attributes <body>"],
            ),
        ],
    );
}

#[test]
fn one_condition_goes_the_same_way_each_time() {
    assert_sound(&[
        ("jinja", "{% if a %}<b>{% endif %}x{% if a %}</b>{% endif %}"),
        ("jinja", "{%- if  a -%}<b>{% endif %}x{% if (a) %}</b>{% endif %}"),
        (
            "jinja",
            "{% if a %}<ul>{% else %}<ol>{% endif %}<li>x{% if not a %}</ol>{% else %}</ul>{% endif %}",
        ),
        (
            "jinja",
            "{% for t in teas %}{% if t.a %}<b>{% endif %}x{% if t.a %}</b>{% endif %}{% endfor %}",
        ),
        (
            "jinja",
            "{% if a %}<b>{% endif %}{% if c %}<i>{% endif %}x{% if c %}</i>{% endif %}{% if a %}</b>{% endif %}",
        ),
        (
            "liquid",
            "{% if a %}<b>{% else %}<i>{% endif %}x{% unless a %}</i>{% else %}</b>{% endunless %}",
        ),
        (
            "php",
            "<?php if ($a): ?><b><?php else: ?><i><?php endif ?>x<?php if (!$a) { ?></i><?php } else { ?></b><?php } ?>",
        ),
    ]);
}

#[test]
fn tags_that_only_running_the_code_could_pair_are_not_judged() {
    assert_sound(&[
        (
            "jinja",
            "{% for t in a %}{% if loop.first %}<ul>{% endif %}<li>x</li>{% if loop.last %}</ul>{% endif %}{% endfor %}",
        ),
        (
            "jinja",
            "<div>{% for t in a %}x{% if loop.index is even %}</div><div>{% endif %}{% endfor %}</div>",
        ),
        (
            "django",
            "{% for t in a %}{% ifchanged %}{% if b %}</ul>{% endif %}<ul>{% endifchanged %}<li>x{% endfor %}</ul>",
        ),
        ("jinja", "{% if n > 1 %}<b>{% endif %}x{% if n >= 2 %}</b>{% endif %}"),
        (
            "php",
            "<?php if ($a) { $open = true; ?><b><?php } ?>x<?php if ($open) { ?></b><?php } ?>",
        ),
        ("erb", "<% a.each do |t| %><% if t.new? %></ul><% end %><ul><li>x</li><% end %></ul>"),
        (
            "liquid",
            "{% capture a %}<ul>{% endcapture %}<ol>{% capture b %}<p>x</p>{% endcapture %}</ol>",
        ),
        ("jinja", "&#{{ number }}; &#x{{ digits }};"),
    ]);
}

#[test]
fn a_fault_on_some_path_is_reported_with_its_branch() {
    for (text, expected) in [
        (
            "{% if a %}<b>{% endif %}x",
            &["`<b>` has no end tag, and ends on line 1, in the branch `if a` on line 1"][..],
        ),
        (
            "{% if a %}\n{% else %}<b>{% endif %}x",
            &["`<b>` has no end tag, and ends on line 2, in the branch `else` on line 2"],
        ),
        (
            "{% if a %}<b>{% endif %}x</b>",
            &["`</b>` closes nothing here, and is dropped, when `if a` on line 1 does not run"],
        ),
        (
            "{% for t in a %}<b>{% if t %}</b>{% endif %}{% endfor %}",
            &[
                "`<b>` has no end tag, and ends on line 1, in the branch `for t in a` on line 1, when `if t` on line 1 does not run",
            ],
        ),
        (
            "{% for t in a %}<b>{% endfor %}</b>",
            &[
                "`</b>` closes nothing here, and is dropped, when `for t in a` on line 1 does not run",
            ],
        ),
        (
            "{% block b %}{% if a %}<b>{% endif %}x{% if c %}</b>{% endif %}{% endblock %}",
            &[
                "`<b>` has no end tag, and ends on line 1, in the branch `if a` on line 1, when `if c` on line 1 does not run",
                "`</b>` closes nothing here, and is dropped, in the branch `if c` on line 1, when `if a` on line 1 does not run",
            ],
        ),
    ] {
        let document = partials("jinja").diagnostics(true).parse(text).unwrap();
        let found = document.check().unwrap();
        assert_eq!(Vec::from_iter(found.iter().map(|it| it.message())), expected, "{text}");
        assert!(found.iter().all(|it| it.related().is_some()), "{text}");
    }
}

#[test]
fn the_other_rules_hold_on_every_path() {
    assert_cases(
        &partials("jinja"),
        &[
            (
                "{% if a %}<div dir=up>{% else %}<div hue=x>{% endif %}<img></div>",
                &[
                    "bad-attribute-value dir",
                    "unknown-attribute hue",
                    "missing-attribute <img",
                    "missing-attribute <img",
                ],
            ),
            (
                "{% if a %}<div>{% else %}<ul>{% endif %}<p>x</p>{% if a %}</div>{% else %}</ul>{% endif %}",
                &["element-not-allowed <p"],
            ),
            ("{% set a %}<p dir=up>{% endset %}", &["bad-attribute-value dir"]),
        ],
    );
}

#[test]
fn only_exclusive_branches_excuse_a_repeated_id() {
    for (language, text) in [
        ("jinja", "<p id=a>{{ x }}</p><p id=a>"),
        ("jinja", "{% if a %}<p id=a>{% endif %}<p id=a>"),
        ("jinja", "{% if a %}<p id=a>{% endif %}{% if b %}<p id=a>{% endif %}"),
        ("jinja", "{% if a %}<p id=a>{% endif %}{% if a %}<p id=a>{% endif %}"),
        ("jinja", "{% if a %}<p id=a>{% else %}<p id=a>{{ x }}<p id=a>{% endif %}"),
        ("jinja", "{% block x %}<p id=a>{% endblock %}{% block y %}<p id=a>{% endblock %}"),
        ("jinja", "{% if a and b %}<p id=a>{% endif %}{% if c and d %}<p id=a>{% endif %}"),
        ("vue", "<p v-if=a id=a></p><p v-if=b id=a></p>"),
        ("jsp", "<c:if test=a><p id=a></p></c:if><p id=a></p>"),
    ] {
        assert_eq!(problems(&partials(language), text), ["duplicate-id id"], "{text}");
    }
    assert_sound(&[
        (
            "jinja",
            "{% if a %}<p id=a>{% elif b %}{% if c %}<p id=a>{% endif %}{% else %}<p id=a>{% endif %}",
        ),
        ("jinja", "{% if a %}<p id=a>{% endif %}{% if not a %}<p id=a>{% endif %}"),
        ("jinja", "{% if a %}<p id=a>{% endif %}{% if a %}{% else %}<p id=a>{% endif %}"),
        ("jinja", "{% if n == 1 %}<p id=a>{% endif %}{% if n == 2 %}<p id=a>{% endif %}"),
        ("jinja", "{% for t in a %}<p id=a>{% else %}<p id=a>{% endfor %}"),
        ("jinja", "{% macro x() %}<p id=a>{% endmacro %}{% macro y() %}<p id=a>{% endmacro %}"),
        ("jinja", "<p {% if a %}ID='a'{% else %}ID='a'{% endif %}>"),
        ("blade", "@auth <p id=a> @endauth @guest <p id=a> @endguest"),
        ("vue", "<p v-if=a id=a></p><div v-else><p id=a></p></div><Field id=a />"),
        ("angular", "@if (a) {<p id=a></p>} @else {<p id=a></p>}"),
        ("angular", "<p *ngIf=a id=a></p><p *ngIf='!a' id=a></p>"),
        ("svelte", "{#if a}<p id=a></p>{:else}<p id=a></p>{/if}"),
        ("thymeleaf", "<p th:if='${a}' id=a></p><p th:unless='${a}' id=a></p>"),
    ]);
    assert_cases(
        &partials("jinja"),
        &[
            ("<main></main>{{ x }}<main></main>", &["repeated-element <main"]),
            ("{% if a %}<main></main>{% endif %}{% if b %}<main></main>{% endif %}", &[]),
        ],
    );
}

#[test]
fn an_id_is_in_the_branch_of_its_attribute() {
    assert_sound(&[
        ("jinja", r#"<p {% if a %}id="x"{% endif %}></p><p {% if not a %}ID="x"{% endif %}></p>"#),
        ("handlebars", "{{#a}}<p id=x></p>{{/a}}{{^a}}<p id=x></p>{{/a}}"),
    ]);
    for (language, text) in [
        ("jinja", "<p {% if a %}id=x {% endif %}></p><p {% if a %}id=x {% endif %}></p>"),
        ("handlebars", "{{#a}}<p id=x></p>{{/a}}{{^b}}<p id=x></p>{{/b}}"),
        ("handlebars", "{{^a}}<p id=x></p>{{/a}}{{^a}}<p id=x></p>{{/a}}"),
    ] {
        assert_cases(&partials(language), &[(text, &["duplicate-id id"])]);
    }
}

#[test]
fn tags_that_code_pairs_hide_no_other_fault() {
    let (open, close) = ("{% if n>1 %}<div>{% endif %}", "{% if n>=2 %}</div>{% endif %}");
    let (list, stray) = ("<ul><p>x</p></ul></i>", "dropped-end-tag </div>");
    let faults = ["element-not-allowed <p", "dropped-end-tag </i>"];
    assert_cases(
        &partials("jinja"),
        &[
            (&format!("{open}x{close}{list}</div></div>"), &[faults[0], faults[1], stray, stray]),
            (&format!("{open}{list}{close}"), &faults),
            (&format!("<div>{open}x{close}"), &["unclosed-element <div>"]),
            (&format!("{open}{{% if n<=1 %}}<div>{{% endif %}}x</div>"), &[]),
            (
                "{% if n>1 %}<table>{% endif %}<tr><td>x</td></tr>{% if n>=2 %}</table>{% endif %}",
                &[],
            ),
        ],
    );
}

#[test]
fn a_word_in_a_string_is_no_shared_name() {
    let pair = |one, other| {
        format!("{{% if {one} %}}<b>{{% endif %}}t{{% if {other} %}}</b>{{% endif %}}")
    };
    assert_cases(
        &partials("jinja"),
        &[
            (
                &pair(r#"s == "open""#, "t == 'open'"),
                &["unclosed-element <b>", "dropped-end-tag </b>"],
            ),
            (&pair("s == 'open'", "s != 'shut'"), &[]),
        ],
    );
}

#[test]
fn a_block_that_closes_what_it_opens_still_follows_its_condition() {
    let list = |inside| {
        format!("<div>{{% if a %}}<ul>{{% endif %}}{inside}{{% if a %}}</ul>{{% endif %}}</div>")
    };
    assert_cases(
        &partials("jinja"),
        &[
            (&list("{% if a %}<li>x</li>{% endif %}"), &[]),
            (&list("{% if a %}<li>x</li>{% else %}None{% endif %}"), &[]),
            (&list("{% if a and b %}<li>x</li>{% endif %}"), &[]),
            (&list("{% if not a %}<li>x</li>{% endif %}"), &["wrong-parent <li"]),
            (&list("{% for x in b %}<li>x</li>{% endfor %}"), &["wrong-parent <li"]),
            (&list("{% for x in a %}<li></i></li>{% endfor %}"), &["dropped-end-tag </i>"]),
            (
                "{% if xs %}<table>{% endif %}{% for x in xs %}<tr><td>x</td></tr>{% endfor %}{% if xs %}</table>{% endif %}",
                &[],
            ),
        ],
    );
}

#[test]
fn a_loop_depends_on_a_test_of_whether_its_list_is_empty() {
    for (language, test, end, rounds) in [
        ("erb", "<% if xs.any? %>", "<% end %>", "<% xs.each do |x| %><li>x</li><% end %>"),
        ("ejs", "<% if (xs.length) { %>", "<% } %>", "<% xs.forEach(x => { %><li>x</li><% }) %>"),
        (
            "django",
            "{% if xs.exists %}",
            "{% endif %}",
            "{% for x in xs.all %}<li>x</li>{% endfor %}",
        ),
    ] {
        let list = |rounds: &str| format!("<div>{test}<ul>{end}{rounds}{test}</ul>{end}</div>");
        let of_another = list(&rounds.replace("xs", "ys"));
        assert_cases(
            &partials(language),
            &[(&list(rounds), &[]), (&of_another, &["wrong-parent <li"])],
        );
    }
}

#[test]
fn a_binding_gives_the_attribute_that_a_row_requires() {
    let row = "[element.ds-tea.attributes]\nv = { required = true }\ncup-size = {}";
    let alpine = "[language]\nbindings = 'x-bind:<name>'";
    let html = Dtd::html();
    let built_in = |name| html.extend_builtin(name).unwrap();
    for (dtd, binding, other) in [
        (
            built_in("vue"),
            &[":v=a", "v-bind:v=a", ":v.prop=a", "v-bind=all", "v-model:v=a"][..],
            ":vv=a",
        ),
        (built_in("angular"), &["[v]=a", "[(v)]=a", "[attr.v]=a", "bind-v=a"], "(v)=a"),
        (built_in("svelte"), &["bind:v", "{v}"], "on:v"),
        (built_in("thymeleaf"), &["th:v=a"], "th:text=a"),
        (html.extend_toml(alpine).unwrap(), &["x-bind:v=a"], "x-bind:cup-size=a"),
    ] {
        let parser = Parser::new(&dtd.extend_toml(row).unwrap()).fragment(true);
        let check = |attribute| problems(&parser, &format!("<ds-tea {attribute}></ds-tea>"));
        binding.iter().for_each(|it| assert_eq!(check(it), [""; 0], "{it}"));
        assert_eq!(check(&other), ["missing-attribute <ds-tea"], "{other}");
    }
}

#[test]
fn a_table_can_claim_a_prefix() {
    let file = "[check.prefix]\nds- = true\n[element]\nds-button = {}\n'ds-icon-*' = {}";
    for base in [Dtd::html(), Dtd::html().extend_builtin("vue").unwrap()] {
        let dtd = base.extend_toml(file).unwrap();
        let exported = Dtd::from_toml(&dtd.to_toml(), dtd.syntax()).unwrap();
        for dtd in [&dtd, &exported] {
            let page = "<ds-button/><ds-icon-cup/><my-tea></my-tea><ds-buton></ds-buton>";
            let document = Parser::new(dtd).fragment(true).diagnostics(true).parse(page).unwrap();
            let found = Vec::from_iter(document.check().unwrap().iter().map(ToString::to_string));
            let expected = "the table has no row for `<ds-buton>`; the nearest valid name is `ds-button` [unknown-element]";
            assert_eq!(found, [expected]);
        }
        let released = dtd.extend_toml("[check.prefix]\nds- = false").unwrap();
        assert_cases(&Parser::new(&released).fragment(true), &[("<ds-buton></ds-buton>", &[])]);
    }
    assert!(Dtd::html().extend_toml("[check.prefix]\n'ds-*' = true").is_err());
}

#[test]
fn what_another_file_may_supply_is_not_missed() {
    assert_cases(
        &partials("jinja"),
        &[
            ("<label for=name>Name</label><p aria-describedby=help></p>", &[]),
            ("{% include 'top' %}</nav><div>x{% include 'end' %}", &[]),
            ("{% include 'top' %}<div>x", &["unclosed-element <div>"]),
            ("<div><b>x</div>{% include 'end' %}", &["unclosed-element <b>"]),
            ("x</div>{{ scripts }}</body></html>", &[]),
        ],
    );
    assert_cases(
        &pages("php"),
        &[
            ("<!doctype html><html><title>T</title><body><div id=page>\n<?php menu() ?>", &[]),
            (
                "<!doctype html><html><title>T</title><body><div id=page></body>",
                &["unclosed-element <div id=page>"],
            ),
            ("<head><title><?= $a ?></title></head>", &[]),
            ("<html><title><?= $a ?></title></html>", &["missing-doctype <html>"]),
        ],
    );
    assert_cases(
        &pages("thymeleaf"),
        &[("<!doctype html><html th:replace=a><body></body></html>", &[])],
    );
}
