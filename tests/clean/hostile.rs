//! Seeded soup that tries to run scripts and to fetch things, and seeded policies.
//!
//! Each script calls `ran()`. Each URL has the name of its attribute as its path, on the page's own
//! host or on `other.test`.

use std::collections::BTreeMap;

use pleach::clean::Policy;

use crate::soup::{Random, nested_soups, soups};

/// Tags come from a few families at a time, so that those which act on each other meet.
const FAMILIES: &[&str] = &[
    "a b font nobr code span x-y img",
    "p div ul li dl dt dd h1 h2 pre address center form button object marquee",
    "table caption colgroup col thead tbody tr td th form input a p",
    "select option optgroup hr input textarea button datalist selectedcontent object p",
    "svg a g rect text image use set animate foreignObject desc title style script font p img",
    "math mi mtext mrow mglyph annotation annotation-xml semantics svg form table style img p",
    "noscript noembed noframes xmp iframe textarea title style script template img p",
    "ruby rb rt rtc rp b p br wbr",
    "html head body title meta link base frameset frame",
    "img picture source video audio track embed object iframe input area details",
];

const URL_ATTRIBUTES: &[&str] = &[
    "href",
    "xlink:href",
    "src",
    "srcset",
    "background",
    "poster",
    "action",
    "formaction",
    "data",
    "cite",
];
const CSS_ATTRIBUTES: &[&str] = &["fill", "cursor", "mask"];

const SCRIPTS: &[&str] = &[
    "javascript:ran()",
    " JAVA&#9;script:ran()",
    "&#1;javascript&colon;ran()",
    "data:text/html,<script>ran()</script>",
];
const HOSTS: &[&str] =
    &["", "http://other.test", "//other.test", "/\\other.test", "ht&#10;tp://other.test"];

const ATTRIBUTES: &[&str] = &[
    "onerror=ran()",
    "ONLOAD=ran()",
    "onclick=ran()",
    "onfocus=ran() autofocus",
    "ontoggle=ran() open",
    "srcdoc='<script>ran()</script>'",
    "attributeName=href to=javascript:ran()",
    "http-equiv=refresh",
    "encoding=text/html",
    "color=red",
    "type=hidden",
    "id=ran",
    "name=a",
    "href=#a",
    "rel='me stylesheet'",
    "class='a language-c'",
    "lang=en",
    "data-a='\"&#13;'",
    "title='--><img src onerror=ran()>'",
    "title='</noscript></style></title></textarea></iframe></xmp><img src onerror=ran()>'",
    "style='color:red;display:block'",
    "style=\"font:'a\\\"",
    "style='width:calc(1px/**/+(2'",
];

const TEXTS: &[&str] = &[
    "tea",
    "milk ",
    " ",
    "\n",
    "ran()",
    "é",
    "&lt;img src onerror=ran()&gt;",
    "&amp;lt;",
    "<",
    "&#13;",
    "\0",
    "&#xFEFF;",
    "<!--",
    "-->",
    "<![CDATA[<img src onerror=ran()>]]>",
    "<!--><img src onerror=ran()>-->",
    "<?a b?>",
    "http://other.test/text",
    "www.other.test",
    "a@other.test",
    ".",
    "@import '/import';",
];

fn attribute(random: &mut Random) -> String {
    let (name, host) = (random.pick(URL_ATTRIBUTES), random.pick(HOSTS));
    let in_css = host.replace('\\', "\\\\");
    match random.below(10) {
        0 => format!("{name}='{}'", random.pick(SCRIPTS)),
        1..=3 => format!("{name}='{host}/{name}'"),
        4 => format!(
            "style='background:{}({in_css}/style)'",
            random.pick(&["url", "\\55 rl", "src"])
        ),
        5 => format!("{0}='url({in_css}/{0}#a)'", random.pick(CSS_ATTRIBUTES)),
        _ => random.pick(ATTRIBUTES).to_owned(),
    }
}

fn hostile(random: &mut Random) -> String {
    let families: Vec<&str> = (0..=random.below(3)).map(|_| random.pick(FAMILIES)).collect();
    let names: Vec<&str> = families.iter().flat_map(|family| family.split(' ')).collect();
    let mut text = String::new();
    for _ in 0..=random.below(30) {
        text += &match random.below(10) {
            0..=2 => format!("<{}>", random.pick(&names)),
            3..=5 => {
                let all: Vec<String> = (0..=random.below(3)).map(|_| attribute(random)).collect();
                format!("<{} {}>", random.pick(&names), all.join(" "))
            }
            6 => format!("</{}>", random.pick(&names)),
            _ => random.pick(TEXTS).to_owned(),
        };
    }
    text
}

/// About `count` inputs: half are hostile, and half are the soup that the parser is tested on.
pub fn inputs(seed: u64, count: usize) -> Vec<String> {
    let mut random = Random(seed);
    let own = (0..count / 2).map(|_| hostile(&mut random));
    own.chain(soups(seed, count / 4)).chain(nested_soups(seed, count / 4)).collect()
}

/// A policy, with the attributes that it allows on each element.
pub struct RandomPolicy {
    pub policy: Policy,
    pub text: String,
    pub rows: BTreeMap<String, Vec<&'static str>>,
}

/// It is offered every element and attribute of the soup, and takes whatever loads.
pub fn random_policy(random: &mut Random, loadable: &Loadable) -> RandomPolicy {
    let share = 2 + random.below(8);
    let mut text = format!(
        "[clean]\nothers = '{}'\nschemes = ['{}']\nlink_rel = '{}'\nid_prefix = '{}'\nstyle_properties = ['*']\n",
        random.pick(&["unwrap", "unwrap", "drop", "escape"]),
        random.pick(&["*", "http", "mailto"]),
        random.pick(&["", "nofollow"]),
        random.pick(&["", "x-"]),
    );
    for key in ["linkify", "relative_urls", "data_images", "remote_images"] {
        text += &format!("{key} = {}\n", random.below(2) == 0);
    }
    let mut rows = BTreeMap::new();
    for name in &loadable.elements {
        if random.below(10) > share {
            continue;
        }
        let own: Vec<_> =
            loadable.attributes.iter().copied().filter(|_| random.below(2) == 0).collect();
        text += &format!("[element.'{name}']\n");
        if random.below(20) == 0 {
            text += &format!("parents = ['{}']\n", random.pick(&["p", "div", "td", "svg svg"]));
        }
        for attribute in &own {
            let demands = [
                "required = true",
                "default = 'a'",
                "default = 'a', presence = 'fixed'",
                "values = ['me']",
            ];
            let demand = demands.get(random.below(100)).unwrap_or(&"");
            text += &format!("attributes.'{attribute}' = {{ {demand} }}\n");
        }
        rows.insert(name.clone(), own);
    }
    let base = (random.below(4) == 0).then_some("http://page.test/a/");
    let policy = Policy::from_toml(&text).unwrap().resolve_urls(base).unwrap();
    RandomPolicy { policy, text, rows }
}

/// The names in the soup that a policy is not refused for.
pub struct Loadable {
    elements: Vec<String>,
    attributes: Vec<&'static str>,
}

impl Loadable {
    pub fn find() -> Loadable {
        let (empty, html) = (Policy::from_toml("").unwrap(), pleach::Dtd::html());
        let loads = |text: String| empty.extend_toml(&text).is_ok();
        let names = FAMILIES.iter().flat_map(|family| family.split(' '));
        let keys =
            names.flat_map(|name| ["", "svg ", "math "].map(|space| format!("{space}{name}")));
        let is_odd = |key: &str| {
            ["svg tr", "svg form", "math a", "math textarea", "svg iframe", "x-y"].contains(&key)
        };
        let mut elements: Vec<String> =
            keys.filter(|key| html.element(key).is_some() || is_odd(key)).collect();
        elements.sort();
        elements.dedup();
        elements.retain(|key| loads(format!("[element.'{key}']")));

        let others = ATTRIBUTES.iter().filter_map(|each| each.split('=').next());
        let mut attributes: Vec<_> =
            others.chain([URL_ATTRIBUTES, CSS_ATTRIBUTES].concat()).collect();
        attributes.sort_unstable();
        attributes.dedup();
        attributes.retain(|name| loads(format!("global_attributes = ['{name}']")));
        Loadable { elements, attributes }
    }
}
