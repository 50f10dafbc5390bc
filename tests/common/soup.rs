//! Seeded random tag soup.

#![allow(dead_code, reason = "each target uses some of it")]

pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 =
            self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % bound
    }

    pub fn pick<'a>(&mut self, items: &[&'a str]) -> &'a str {
        items[self.below(items.len())]
    }
}

/// Tags come from a few families at a time, so that those which act on each other meet.
const FAMILIES: &[&str] = &[
    "a b i font nobr em s u code",
    "a b p div span",
    "p div ul ol li dl dt dd h1 h2 address pre listing section button form center search dialog",
    "table tbody thead tfoot tr td th caption colgroup col",
    "table tr td form input b a",
    "select option optgroup hr input textarea keygen datalist button div",
    "svg math g path foreignObject desc title mi mtext annotation-xml mglyph clipPath font",
    "html head body title meta link base style script noscript template",
    "template tr td col form object marquee applet",
    "frameset frame noframes body html",
    "br img image wbr area embed param source x-y ruby rb rt rtc rp",
    "xmp iframe noembed textarea script style plaintext",
];

const ATTRIBUTES: &[&str] = &[
    " id=a",
    " ID='b'",
    " class=\"c d\"",
    " type=hidden",
    " color=red",
    " encoding=text/html",
    " viewbox=1",
    " xlink:href=#",
    " a=\"&amp;&copy=&lt\"",
    " x",
    " x=1 x=2",
    "/",
    " /",
    " selected",
    " =\r\n",
];

const OTHERS: &[&str] = &[
    "x",
    "y z",
    " ",
    "\n",
    "\r\n",
    "\r",
    "é",
    "&amp;",
    "&#x41",
    "&notit;",
    "&#0;",
    "&",
    "<",
    "</>",
    "< ",
    ">",
    "<!--c-->",
    "<!-->",
    "<!--",
    "-->",
    "<!x>",
    "<?pi data?>",
    "<?1>",
    "<![CDATA[d]]>",
    "</ x>",
    "<!DOCTYPE html>",
];

pub fn soup(random: &mut Random) -> String {
    let families: Vec<&str> = (0..=random.below(3)).map(|_| random.pick(FAMILIES)).collect();
    let names: Vec<&str> = families.iter().flat_map(|family| family.split(' ')).collect();
    let mut text = random.pick(&["", "", "<!doctype html>"]).to_owned();
    for _ in 0..=random.below(40) {
        text += &match random.below(10) {
            0..=3 => format!("<{}>", random.pick(&names)),
            4 => format!("<{}{}>", random.pick(&names), random.pick(ATTRIBUTES)),
            5..=7 => format!("</{}>", random.pick(&names)),
            8 => random.pick(&OTHERS[..4]).to_owned(),
            _ => random.pick(OTHERS).to_owned(),
        };
    }
    text
}

/// `count` inputs, the same ones on every run.
pub fn soups(seed: u64, count: usize) -> Vec<String> {
    let mut random = Random(seed);
    (0..count).map(|_| soup(&mut random)).collect()
}

/// Soup in which most elements end by their own end tag, as they do in real pages.
fn nested_soup(random: &mut Random) -> String {
    const USUAL: &str = "div span p a b li ul h1 table tbody tr td img script meta";
    let families = [USUAL, random.pick(FAMILIES)];
    let names: Vec<&str> = families.iter().flat_map(|family| family.split(' ')).collect();
    let deep = "<span>".repeat(29);
    let starts = ["", "<head>", "x", "x", "x<table>", "<body><table><tbody><tr>", &deep];
    let mut text = [random.pick(&["", "<!doctype html>"]), random.pick(&starts)].concat();
    let mut open = Vec::new();
    for _ in 0..=random.below(50) {
        text += &match random.below(16) {
            0..=5 => {
                let name = random.pick(&names);
                open.push(name);
                format!(
                    "<{name}{}>",
                    if random.below(6) == 0 { random.pick(ATTRIBUTES) } else { "" }
                )
            }
            6..=10 => open.pop().map(|name| format!("</{name}>")).unwrap_or_default(),
            11 => format!("</{}>", random.pick(&names)),
            12..=14 => random.pick(&OTHERS[..4]).to_owned(),
            _ => random.pick(OTHERS).to_owned(),
        };
    }
    text
}

pub fn nested_soups(seed: u64, count: usize) -> Vec<String> {
    let mut random = Random(seed);
    (0..count).map(|_| nested_soup(&mut random)).collect()
}
