//! HTML, whose last byte chooses a policy and how it is read. After a form feed comes a table file
//! to go on top of that policy.

#![no_main]

use std::sync::LazyLock;

use pleach::clean::Policy;
use pleach::{Document, Dtd, Limit, Node, Parser};

static POLICIES: LazyLock<[Policy; 4]> = LazyLock::new(|| {
    let [prose, comment, email, standard] =
        ["prose", "comment", "email", "standard"].map(|name| Policy::builtin(name).unwrap());
    let forms = "form input button select optgroup option textarea iframe marquee video";
    let rows = forms.split(' ').map(|name| format!("element.{name}.attributes = ['src', 'rel']\n"));
    let rows = rows.collect::<String>() + "element.'math annotation-xml'.attributes = ['encoding']";
    [prose, comment, email.extend_builtin("svg").unwrap().extend_toml(&rows).unwrap(), standard]
});

pleach_fuzz::target!(|data| {
    let Some((&choice, data)) = data.split_last() else { return };
    let (html, table) = pleach_fuzz::halves(data);
    let has = |bit: u8| choice & 1 << bit != 0;
    let mut policy = POLICIES[usize::from(choice & 3)].clone().escape(has(2)).linkify(has(3));
    if table.contains(&b'=') {
        policy = policy.extend_toml(&String::from_utf8_lossy(table)).unwrap_or(policy);
    }
    if has(4) {
        policy = policy.resolve_urls(Some("https://a.test/b/")).unwrap();
    }
    let parser = Parser::default().limit(Limit::Nodes, 100_000);
    let parser = if has(5) { parser } else { parser.context(Policy::CONTEXT) };
    let (input, parser) = match Parser::new(&Dtd::xml()).parse_bytes(html) {
        // Nothing says whether an XML tree is a page, so it is cleaned into a fragment.
        Ok(xml) => (policy.clean_nodes(&[xml.root()]), parser.context(Policy::CONTEXT)),
        Err(_) => {
            let input = parser.clone().scripting(has(6)).parse_bytes(html);
            (input.and_then(|input| Ok(policy.clean_and_list(&input)?.0)), parser)
        }
    };
    let Ok(output) = input else { return };
    let Ok(again) = parser.scripting(has(7)).parse(&output) else { return };
    assert_cannot_run(&again);
    if let Ok(twice) = policy.clean_tree(&again) {
        assert_eq!(twice, output);
    }
});

fn assert_cannot_run(output: &Document) {
    let base = output.base_url(Some("https://a.test/")).unwrap();
    for element in output.root().descendants().filter(|node| node.is_element()) {
        assert!(!element.is_implied() && element.name() != Some("script"));
        assert!(element.attributes().all(|attribute| !attribute.name().starts_with("on")));
        let urls =
            ["href", "xlink:href", "src", "action"].map(|name| Node::attribute(element, name));
        let mut urls = urls.into_iter().filter_map(|url| base.resolve(url?));
        assert!(urls.all(|url| !url.starts_with("javascript:")));
    }
}
