//! Seeded random pages and selectors.

use crate::soup::Random;

const NAMES: &[&str] = &["div", "span", "section", "a", "svg", "foreignObject", "template", "x-y"];

pub fn page(random: &mut Random) -> String {
    const ATTRIBUTES: &[&str] = &[
        "",
        "",
        " class=k",
        " class='K l'",
        " id=i",
        " lang=en-GB",
        " lang=''",
        " xml:lang=de",
        " href=h",
        " xlink:href=h",
        " type=T",
        " viewbox=v",
    ];
    let mut text = random.pick(&["", "<!doctype html>"]).to_owned();
    for _ in 0..60 {
        text += &match random.below(10) {
            0..=3 => format!("<{}{}>", random.pick(&NAMES[..3]), random.pick(ATTRIBUTES)),
            4 => format!("<{}{}>", random.pick(NAMES), random.pick(ATTRIBUTES)),
            5..=8 => format!("</{}>", random.pick(NAMES)),
            _ => random.pick(&["x", " ", "<!---->"]).to_owned(),
        };
    }
    text
}

pub fn selector(random: &mut Random, depth: usize, may_use_has: bool) -> String {
    let mut text = compound(random, depth, may_use_has);
    for _ in 0..random.below(3) {
        text += random.pick(&[" ", " > ", " + ", " ~ ", ", "]);
        text += &compound(random, depth, may_use_has);
    }
    text
}

fn compound(random: &mut Random, depth: usize, may_use_has: bool) -> String {
    const TESTS: &[&str] = &[
        ".k",
        ".l",
        "#I",
        "[href]",
        "[*|href]",
        "[type=t]",
        "[viewBox]",
        ":lang(en)",
        ":lang(de)",
        ":empty",
        ":any-link",
        ":first-child",
        ":last-of-type",
        ":only-child",
        ":nth-child(2n)",
        ":nth-last-of-type(2)",
    ];
    let name = if random.below(3) == 0 { random.pick(NAMES) } else { "*" };
    let test = match random.below(if depth == 0 { 4 } else { 8 }) {
        0 | 1 => String::new(),
        2 | 3 => random.pick(TESTS).to_owned(),
        4 | 5 if may_use_has => {
            let combinator = random.pick(&["", ">", "+", "~"]);
            format!(":has({combinator} {})", selector(random, depth - 1, false))
        }
        _ => {
            let opening = random.pick(&[":is(", ":not(", ":nth-child(odd of "]);
            format!("{opening}{})", selector(random, depth - 1, may_use_has))
        }
    };
    format!("{name}{test}")
}
