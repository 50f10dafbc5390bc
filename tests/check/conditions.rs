//! The rules of HTML that depend on a value or on an element's place.

use pleach::{Dtd, Parser};

use crate::{assert_cases, assert_pages, fragments, problems};

#[test]
fn attributes_depend_on_each_other() {
    assert_pages(
        &Dtd::html(),
        &[
            ("<input type=number min=1 placeholder=a><input maxlength=2>", &[]),
            ("<input type=CHECKBOX maxlength=2>", &["attribute-not-allowed maxlength"]),
            ("<input type=date min=1>", &["bad-attribute-value 1"]),
            ("<img alt=''>", &["missing-attribute <img"]),
            ("<img src=a>", &["missing-attribute <img"]),
            ("<figure><img src=a><figcaption>a</figcaption></figure>", &[]),
            ("<img alt=a srcset='a 9w'>", &["missing-attribute <img"]),
            ("<script defer>a</script>", &["attribute-not-allowed defer"]),
            (
                "<meter value=2></meter><meter value=2 max=3></meter>",
                &["bad-attribute-value value"],
            ),
            ("<p lang=en xml:lang=fr>", &["bad-attribute-value xml:lang"]),
            (
                "<div disabled=no></div><my-own width=half></my-own>",
                &["unknown-attribute disabled"],
            ),
            ("<svg><circle r=1 x=1 /></svg>", &["unknown-attribute x"]),
        ],
    );
}

#[test]
fn rules_look_at_relatives() {
    assert_pages(
        &Dtd::html(),
        &[
            ("<button><a>a</a></button><a href=a><input type=hidden></a>", &[]),
            ("<button><b><a href=a>a</a></b></button>", &["element-not-allowed <a"]),
            ("<nav><main></main></nav>", &["element-not-allowed <main"]),
            ("<main></main><main hidden></main><main></main>", &["repeated-element <main"]),
            (
                "<label><input></label><label><input><b><input></b></label>",
                &["repeated-element <input"],
            ),
            ("<dl><div><dt>a</dt></div></dl>", &["missing-content <div"]),
            (
                "<picture><source srcset=a><img srcset=b alt=c></picture>",
                &["missing-attribute <source"],
            ),
            ("<h1>a</h1><h3>b</h3><h2>c</h2>", &["skipped-heading-level <h3"]),
            ("<h1>a</h1><div headingoffset=1><h1>b</h1></div><h3>c</h3>", &[]),
        ],
    );
    assert_cases(
        &Parser::new(&Dtd::html()),
        &[("<!doctype html><head></head>", &["missing-content <head"])],
    );
}

#[test]
fn references_lead_to_the_right_sort_of_element() {
    assert_pages(
        &Dtd::html(),
        &[
            ("<label for=a>a</label><input id=a list=b><datalist id=b></datalist>", &[]),
            ("<output for='a b'></output><input id=a>", &["unknown-id b"]),
            ("<label for=a>a</label><p id=a>", &["wrong-reference a"]),
            ("<label for=a><input></label><input id=a>", &["wrong-reference a"]),
            ("<img src=a alt=b usemap=#c><map name=d></map>", &["unknown-id c"]),
            (
                "<table><tr><th id=a></table><table><tr><td headers=a></table>",
                &["wrong-reference a"],
            ),
            ("<p itemscope itemref=a></p><div id=a><b itemprop=b></b></div>", &[]),
            ("<b itemprop=b></b>", &["attribute-not-allowed itemprop"]),
            ("<p id=a itemscope itemref=a>", &["circular-reference itemref"]),
        ],
    );
}

#[test]
fn cells_fill_their_grid() {
    assert_cases(
        &fragments(),
        &[
            ("<table><tr><td rowspan=0><td colspan=2><tr><td><td></table>", &[]),
            ("<table><tr><td><td rowspan=2><tr><td colspan=2></table>", &["overlapping-cells <td"]),
            ("<table><tr><td colspan=2></table>", &["empty-row-or-column <td"]),
            (
                "<table><tr><td colspan=+2></table>",
                &["empty-row-or-column <td", "bad-attribute-value +2"],
            ),
            ("<table><tr><td colspan=++2></table>", &["bad-attribute-value ++2"]),
            ("<table><tr><td><tr></table>", &["empty-row-or-column <tr"]),
            ("<table><tr><td rowspan=2></table>", &["outside-grid rowspan"]),
            ("<table><col><tr><td><td></table>", &["outside-grid <tr"]),
            ("<table><tr><td><td><tr><td></table>", &["uneven-rows <tr"]),
        ],
    );
    let tall =
        format!("<table><tr>{}{}</table>", "<td rowspan=0>".repeat(2000), "<tr><td>".repeat(2000));
    assert!(problems(&fragments(), &tall).contains(&"model-too-complex <table".to_owned()));
}

#[test]
fn json_in_a_script_has_its_shape() {
    for (sort, json, fault) in [
        ("importmap", r#"{"imports": {"a": "./a.js", "b/": "/b/"}}"#, None),
        (
            "importmap",
            r#"{"imports": {"b/": "/b"}}"#,
            Some("`b/` must be a URL that ends with `/`"),
        ),
        ("importmap", r#"{"import": {}}"#, Some("the nearest valid name is `imports`")),
        ("importmap", "{", Some("it is not JSON")),
        ("speculationrules", r#"{"prefetch": [{"where": {"not": {"href_matches": "/a"}}}]}"#, None),
        ("speculationrules", r#"{"prefetch": [{"urls": []}]}"#, Some("`urls` must not be empty")),
    ] {
        let text = format!("<script type={sort}>{json}</script>");
        let found = fragments().diagnostics(true).parse(&text).unwrap().check().unwrap();
        assert_eq!(found.len(), usize::from(fault.is_some()), "{found:?}");
        assert!(fault.is_none_or(|words| found[0].message().contains(words)), "{found:?}");
    }
}

#[test]
fn what_another_file_may_supply_is_not_judged() {
    let parts =
        "<label for=a>a</label><b itemprop=a></b><div role=option>a</div><area href=a alt=b>";
    assert_eq!(problems(&fragments(), parts), [""; 0]);
    assert_eq!(problems(&fragments(), "<img src=a>"), ["missing-attribute <img"]);
    assert_pages(&Dtd::html(), &[(&format!("<template>{parts}</template>"), &[])]);
    let page = format!("<!doctype html><title>a</title>{parts}");
    assert_eq!(problems(&Parser::new(&Dtd::html()), &page).len(), 4);
}

#[test]
fn what_code_decides_is_not_judged() {
    let with = |name| Dtd::html().extend_builtin(name).unwrap();
    assert_pages(
        &with("jinja"),
        &[
            ("<a href='{{ a }} b'>a</a><input type='{{ t }}' min=1 maxlength=2>", &[]),
            ("<img src=a {{ attributes }}><div role='{{ r }}' aria-checked=true></div>", &[]),
            ("<label for=a>a</label>{% include 'field.html' %}", &[]),
            ("{% if a %}<main></main>{% else %}<main></main>{% endif %}", &[]),
            ("<time>{{ now }}</time><h1>a</h1>{% include 'b.html' %}<h3>{{ c }}</h3>", &[]),
            ("<table><tr><td colspan=3><tr>{% for a in b %}<td>{% endfor %}</table>", &[]),
            ("<script type=importmap>{{ map }}</script>", &[]),
            (
                "<img src='{{ a }}'><a href='a b'>{{ c }}</a>",
                &["missing-attribute <img", "bad-attribute-value  "],
            ),
        ],
    );
    assert_pages(
        &with("vue"),
        &[(
            "<img :src=a :alt=b><Tea role=admin lang=tea /><main v-if=a></main><main v-else></main>",
            &[],
        )],
    );
}

#[test]
fn relatives_are_searched_without_recursion() {
    let text = "<section><label for=a>".repeat(10_000) + "<input id=a><h2>a</h2>";
    let parser = fragments().ignore(
        ["unclosed-element", "element-not-allowed"].map(|it| pleach::Code::from_name(it).unwrap()),
    );
    let found = problems(&parser, &text);
    assert_eq!((found.len(), &*found[0]), (9_999, "wrong-reference a"));
}
