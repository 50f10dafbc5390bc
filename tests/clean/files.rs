//! Policies from table files.

use pleach::clean::Policy;
use pleach::{Dtd, ErrorKind};

use crate::{assert_cleans, assert_keeps, from_toml};

#[test]
fn a_row_allows_its_element_and_only_the_attributes_that_it_lists() {
    let policy = from_toml(
        "\u{FEFF}global_attributes = ['data-*']\r\n[element.B]\r\n[element.x-tab]\nadd_attributes = ['Label']\n\
         parents = ['x-tabs']\n[element.x-tabs]\ncontent = '(x-tab | %flow;)*'\n[element.'ds-*']",
    );
    assert_cleans(
        &policy,
        &[
            ("<p><b title=a data-a=b data-\"=c>a", "<b data-a=\"b\">a</b>"),
            (
                "<x-tabs><x-tab label=a b=c></x-tabs><x-tab>d",
                "<x-tabs><x-tab label=\"a\"></x-tab></x-tabs>d",
            ),
            ("<ds-card a=b><ds-a\"b>c", "<ds-card>c</ds-card>"),
        ],
    );
}

#[test]
fn a_frame_can_be_held_to_one_host() {
    let policy = from_toml(
        r#"clean.extends = "email"
           [element.iframe.attributes]
           src = { required = true, pattern = 'https://video\.test/embed/.*' }
           sandbox = { default = "allow-scripts", presence = "fixed" }
           loading = { values = ["lazy", "eager"], default = "lazy" }"#,
    );
    assert_cleans(
        &policy,
        &[
            (
                "<iframe sandbox=allow-top-navigation loading=a src=https://video.test/embed/1 srcdoc=a>b</iframe>",
                "<iframe src=\"https://video.test/embed/1\" loading=\"lazy\" sandbox=\"allow-scripts\"></iframe>",
            ),
            (
                "<iframe src=https://a.test/?https://video.test/embed/>a</iframe><iframe></iframe>",
                "",
            ),
        ],
    );
}

#[test]
fn words_are_kept_one_by_one() {
    let policy = from_toml(
        "clean.link_rel = 'nofollow'\n[element.a]\nattributes = ['href', { name = 'class', values = ['a', 'b'] }, \
         { name = 'rel', values = ['me'] }, { name = 'sandbox', values = ['x'] }]",
    );
    assert_cleans(
        &policy,
        &[
            (
                "<a rel='me up' class='b c a' href=/></a>",
                "<a class=\"b a\" href=\"/\" rel=\"me nofollow\"></a>",
            ),
            ("<a class=c sandbox=y></a>", "<a sandbox=\"\"></a>"),
        ],
    );
}

#[test]
fn an_attribute_keeps_its_meaning_under_a_pattern_and_a_row_can_add_urls() {
    let policy = from_toml("[element.a]\nattributes = ['h*', 'st*', 'to']\nurls = ['to']");
    assert_cleans(
        &policy,
        &[("<a href=javascript:f() style=top:0 to=javascript:f() hx=a>", "<a hx=\"a\"></a>")],
    );
}

#[test]
fn a_file_can_take_away_from_what_it_extends() {
    let policy = from_toml(
        "[clean]\nextends = ['prose', 'svg']\nunwrap = ['img', 'b']\ndrop = ['nav', 'x-*', 'math']\n\
         drop_attributes = ['id']\nschemes = ['HTTPS:']",
    );
    assert_cleans(
        &policy,
        &[
            ("<nav>a</nav><x-ad>b</x-ad><math>c</math><img><b id=a>d</b><i id=e></i>", "d<i></i>"),
            ("<a href=http://a.test></a>", "<a></a>"),
        ],
    );
    assert_keeps(&policy, &["<a href=\"https://a.test\"></a><svg></svg>"]);
}

#[test]
fn what_no_policy_may_allow_is_refused_with_its_line() {
    let cases = [
        ("[element.SCRIPT]", "`script`"),
        ("[element.'svg script']", "`script`"),
        ("[element.'math style']", "`style`"),
        ("[element.'s*']", "`script`"),
        ("[element.'*']", "`base`"),
        ("[element.'svg use']", "`use`"),
        ("[element.object]", "`object`"),
        ("[element.meta]", "`meta`"),
        ("[element.noscript]", "`noscript`"),
        ("[element.xmp]", "`xmp`"),
        ("[element.'temp*']", "`template`"),
        ("[element.'a\"b']", "ASCII letters"),
        ("[element.path]", "\"svg path\""),
        ("[element.svg]", "\"svg svg\""),
        ("element.p.attributes = ['OnClick']", "event handler"),
        ("element.p.add_attributes = ['o*']", "event handler"),
        ("global_attributes = ['*']", "event handler"),
        ("global_attributes = ['*load']", "event handler"),
        ("element.iframe.attributes = ['src*']", "`srcdoc`"),
        ("element.'svg set'.attributes = ['attributename']", "`attributeName`"),
        ("element.p.attributes = ['a=b']", "ASCII letters"),
        ("element.a.attributes.href.default = ' javascript:f()'", "`javascript:`"),
        ("clean.schemes = ['JavaScript']", "`javascript:`"),
        ("clean.schemes = ['data']", "`data_images`"),
        ("clean.id_prefix = '\"'", "`id_prefix`"),
        ("clean.extends = 'proze'", "there are prose"),
        ("clean.shemes = []", "`schemes`"),
    ];
    for (line, part) in cases {
        let error = Policy::from_toml(&format!("format = 1\n{line}")).unwrap_err();
        assert_eq!(
            (error.kind(), error.position().map(|at| at.line())),
            (ErrorKind::Table, Some(2)),
            "{error}"
        );
        assert!(error.message().contains(part), "{line}: {error}");
    }
}

#[test]
fn a_table_for_parsing_has_its_section_checked_too() {
    assert!(Dtd::html().extend_toml("clean.others = 'escape'").is_ok());
    assert!(Dtd::html().extend_toml("clean.others = 'keep'").is_err());
}
