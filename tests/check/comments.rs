//! `pleach-ignore` and `pleach-ignore-file`.

use pleach::{Code, Dtd, Parser};

use crate::{assert_cases, fragments, partials, problems};

#[test]
fn a_comment_covers_its_codes_in_the_next_tag() {
    assert_cases(
        &fragments(),
        &[
            (
                "<!-- pleach-ignore obsolete-element --><tt>a</tt><tt>b</tt>",
                &["obsolete-element <tt"],
            ),
            ("<!--pleach-ignore Obsolete-Element,unknown-attribute--><tt a>a</tt>", &[]),
            ("<!-- pleach-ignore obsolete-element -->\r\n<tt a>a</tt>", &["unknown-attribute a"]),
            ("<!-- pleach-ignore unknown-attribute --><p a><b c></b>", &["unknown-attribute c"]),
            (
                "<!-- pleach-ignore unknown-attribute --><!-- pleach-ignore obsolete-element --><tt a></tt>",
                &[],
            ),
            (
                "<!-- pleach-ignore dropped-end-tag: the footer opens it --> <!-- <b> --> </div>",
                &[],
            ),
            ("<!-- pleach-ignore unclosed-element -- the footer closes it --><div>", &[]),
            (
                "<!-- pleach-ignore unknown-named-character-reference -->&tea;<br>&pot;",
                &["unknown-named-character-reference &pot;"],
            ),
            ("<!-- pleach-ignore --><tt a></tt>", &[]),
            (
                "<tt></tt><!-- pleach-ignore-file obsolete-element --><tt a></tt>",
                &["unknown-attribute a"],
            ),
            ("<tt a></tt><!-- pleach-ignore-file -->", &[]),
        ],
    );
}

#[test]
fn marks_around_a_code_never_make_a_comment_cover_all_codes() {
    let found =
        |language, comment: &str| problems(&partials(language), &format!("{comment}<tt a></tt>"));
    for form in [" (@)", " `@`", " [@]", "=\"@\"", " '@'", " <@>", " {@}", " --@", " -- @", " *@*"]
    {
        let comment =
            format!("<!-- pleach-ignore-file{} -->", form.replace('@', "obsolete-element"));
        assert_eq!(found("jinja", &comment), ["unknown-attribute a"], "{comment}");
    }
    assert_eq!(
        found("jinja", "{# pleach-ignore (old) #}"),
        ["unused-ignore old", "obsolete-element <tt", "unknown-attribute a"]
    );
    for (language, comment) in [
        ("jinja", "{# pleach-ignore ['obsolete-element', 'unknown-attribute'] #}"),
        ("jinja", "{# pleach-ignore -- for Outlook #}"),
        ("liquid", "{%- comment -%} pleach-ignore {%- endcomment -%}"),
        ("php", "<?php /* pleach-ignore */ run() ?>"),
    ] {
        assert_eq!(found(language, comment), [""; 0], "{comment}");
    }
}

#[test]
fn only_a_comment_that_starts_with_the_word_counts() {
    for text in [
        "<!-- see pleach-ignore -->",
        "pleach-ignore",
        "<script><!-- pleach-ignore-file --></script>",
        "{{ pleach-ignore }}",
        "{{ '# pleach-ignore' }}",
    ] {
        assert_eq!(
            problems(&partials("jinja"), &format!("{text}<tt></tt>")),
            ["obsolete-element <tt"],
            "{text}"
        );
    }
}

#[test]
fn a_comment_that_covers_nothing_is_a_warning() {
    assert_cases(
        &fragments(),
        &[
            ("<!-- pleach-ignore duplicate-id --><p>", &["unused-ignore duplicate-id"]),
            (
                "<!-- pleach-ignore obsolete-element, duplicate-id --><tt></tt>",
                &["unused-ignore duplicate-id"],
            ),
            ("<!-- pleach-ignore-file duplicate-id --><p>", &["unused-ignore duplicate-id"]),
            ("<p><!-- pleach-ignore -->", &["unused-ignore pleach-ignore"]),
            (
                "<!-- pleach-ignore obsolete-elment --><tt></tt>",
                &["unused-ignore obsolete-elment", "obsolete-element <tt"],
            ),
            (
                "<!-- pleach-ignore-next --><tt></tt>",
                &["unused-ignore pleach-ignore-next", "obsolete-element <tt"],
            ),
        ],
    );
    let code = |name| Code::from_name(name).unwrap();
    assert_eq!(code("unused-ignore").severity().name(), "warning");
    // Whether the comment covers anything is not known when its code is turned off.
    let parser = fragments().ignore([code("obsolete-element")]);
    assert_cases(&parser, &[("<!-- pleach-ignore obsolete-element --><tt></tt>", &[])]);
}

#[test]
fn each_language_has_its_own_comments() {
    for (language, comments) in [
        ("jinja", &["{# @ #}", "{#- @ -#}", "{% comment %} @ {% endcomment %}"][..]),
        ("django", &["{# @ #}", "{%comment%}@{%endcomment%}"]),
        ("liquid", &["{% # @ %}", "{%- comment -%} @ {%- endcomment -%}"]),
        ("handlebars", &["{{! @ }}", "{{!-- @ --}}"]),
        ("go", &["{{/* @ */}}", "{{- /* @ */ -}}"]),
        ("erb", &["<%# @ %>", "<% # @ %>", "<%-# @ -%>"]),
        ("ejs", &["<%# @ %>", "<% /* @ */ %>", "<% // @ %>"]),
        ("php", &["<?php /* @ */ ?>", "<?php // @ ?>", "<?php # @ ?>", "<?php\n/**\n * @\n */ ?>"]),
        ("blade", &["{{-- @ --}}", "{{--@--}}"]),
        ("smarty", &["{* @ *}"]),
        ("jsp", &["<%-- @ --%>", "<% // @ %>"]),
        ("thymeleaf", &["<!--/* @ */-->"]),
        ("astro", &["{/* @ */}"]),
        ("svelte", &[]),
        ("vue", &[]),
        ("angular", &[]),
    ] {
        let parser = partials(language);
        for comment in comments.iter().chain(&["<!-- @ -->"]) {
            let text =
                comment.replace('@', "pleach-ignore obsolete-element") + "\n<tt></tt><big></big>";
            assert_eq!(problems(&parser, &text), ["obsolete-element <big"], "{language}: {text}");
        }
    }
    assert_cases(
        &partials("jinja"),
        &[
            ("<tt {# pleach-ignore obsolete-element #}></tt>", &[]),
            ("{% if a %}{# pleach-ignore unclosed-element #}<b>{% endif %}x", &[]),
        ],
    );
}

#[test]
fn xml_has_them_too() {
    let start = "<!DOCTYPE a [<!ELEMENT a ANY>]><a><!-- pleach-ignore unknown-attribute -->";
    let text = format!("{start}<a b='>'><a c=''/></a></a>");
    assert_cases(&Parser::new(&Dtd::xml()), &[(&text, &["unknown-attribute c"])]);
}
