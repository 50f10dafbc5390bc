//! Seeded random DTDs, with documents that are valid or nearly so.

use crate::soup::Random;

const NAMES: [&str; 7] = ["a", "b", "c", "d", "e", "f", "g"];

const ENTITIES: &str = r#"<!entity null ""><!entity space " "><!entity t "t
u"><!entity c cdata "<c>"><!entity s sdata "[mdash ]"><!entity p pi "p"><!entity open starttag "g">
<!entity split "</b><b>"><!entity re "&#RE;"><!entity % in "include"><!entity % out "ignore">
<!attlist (a|c|g) n cdata #implied k (yes|no) no t nmtokens #implied>"#;

const DELIMITERS: &[&str] = &[
    "&#RS;B",
    "&#RS;&#RE;",
    "&#RS;B&#RE;",
    "B&#RE;",
    "&#RE;",
    "&#RS;",
    "BB",
    " ",
    "&#TAB;",
    "~",
    "--",
    "-",
    "]",
];

const TEXTS: &[&str] = &[
    "x",
    "x",
    "y z",
    "x\ny",
    "x \n y",
    "\nx",
    "x\n",
    "~",
    "--",
    "-",
    "x  y",
    "a < b",
    "& ",
    "&t;",
    "&t\n",
    "&c;",
    "&s ",
    "&#65;",
    "&#13;",
    "&#10;",
    "&#RE;",
    "&#RS;",
    "&#SPACE;",
    "&re;",
    "\\",
    "]",
    "<![cdata[<x>\n&t;]]>",
    "<![ rcdata [\n&t;<x>\n]]>",
    "<![%in;[x\n]]>",
    "é",
];

const BETWEEN: &[&str] = &[
    "\n",
    "\n",
    "\n",
    "\n\n",
    " ",
    "\n ",
    " \n",
    "\n \n",
    "\t",
    "<!-- c -->",
    "<!>",
    "<?p>",
    "&p;",
    "\n<!--c-- --d-->\n",
    "\n<?p\nq>\n",
    "&null;",
    "&null\n",
    "&space;",
    "<![ %out; [<a>]]>",
    "<![[\n]]>",
    "<!usemap #empty>",
    "<!usemap m>",
];

const ATTRIBUTES: &[&str] =
    &[" yes", " n=v.1", "\nN = 'a\n&t;\tb'", " n=\"&s;&c;&#10;\" k=No", " t=' p  q '"];

enum Particle {
    Text,
    Element(usize),
    Group(char, Vec<(Particle, &'static str)>),
}

struct Element {
    /// `Err` holds the keyword of declared content.
    content: Result<(Particle, &'static str), &'static str>,
    omits_start: bool,
    omits_end: bool,
}

pub fn document(random: &mut Random) -> String {
    let elements: Vec<Element> = (0..NAMES.len()).map(|own| element(random, own)).collect();
    let mut text = format!("<!doctype a [{ENTITIES}\n");
    for (name, element) in NAMES.iter().zip(&elements) {
        text += &declaration(random, name, element);
    }
    text += "<!shortref m";
    let first = random.below(DELIMITERS.len());
    for delimiter in DELIMITERS.iter().cycle().skip(first).step_by(2).take(1 + random.below(4)) {
        let entity = random.pick(&["null", "null", "null", "s", "c", "t", "open", "split"]);
        text += &format!(" '{delimiter}' {entity}");
    }
    text += &format!("><!usemap {} {}>]>\n", random.pick(&["m", "#empty"]), random.pick(&NAMES));
    Writer { random, elements: &elements, text: &mut text }.element(0);
    text += random.pick(&["", "\n", "\n<?z>\n"]);
    if random.below(4) == 0 { text.replace('\n', "\r\n") } else { text }
}

/// It holds only later ones, and each once, so that documents end and no model is ambiguous.
fn element(random: &mut Random, own: usize) -> Element {
    let mut unused: Vec<Particle> = (own + 1..NAMES.len()).map(Particle::Element).collect();
    if unused.is_empty() || random.below(3) > 0 {
        unused.push(Particle::Text);
    }
    let content = match random.below(16) {
        keyword @ 0..4 if own > 1 => Err(["empty", "cdata", "rcdata", "any"][keyword]),
        _ => Ok(group(random, &mut unused, 2)),
    };
    let omits_end = content.as_ref().is_err_and(|it| *it == "empty") || random.below(4) > 0;
    Element { omits_start: content.is_ok() && random.below(2) == 0, omits_end, content }
}

fn group(
    random: &mut Random,
    unused: &mut Vec<Particle>,
    depth: usize,
) -> (Particle, &'static str) {
    let occurs = |random: &mut Random| random.pick(&["", "", "?", "*", "+"]);
    let mut members = Vec::new();
    while !unused.is_empty() && (members.is_empty() || random.below(3) > 0) {
        members.push(if depth > 0 && random.below(4) == 0 {
            group(random, unused, depth - 1)
        } else {
            match unused.swap_remove(random.below(unused.len())) {
                Particle::Text => (Particle::Text, ""),
                element => (element, occurs(random)),
            }
        });
    }
    let connector = [',', ',', '|', '|', '&'][random.below(5)];
    // Where a repeated `&` group starts again is ambiguous, though OpenSP does not say so.
    let occurs = if connector == '&' { random.pick(&["", "?"]) } else { occurs(random) };
    (Particle::Group(connector, members), occurs)
}

fn declaration(random: &mut Random, name: &str, element: &Element) -> String {
    let flag = |omits| if omits { 'o' } else { '-' };
    let content = match &element.content {
        Ok(model) => {
            notation(model) + random.pick(&["", "", "", "", " +(g)", " -(g)", " -(f) +(g)"])
        }
        Err(keyword) => keyword.to_string(),
    };
    format!(
        "<!element {name} {} {} {content}>\n",
        flag(element.omits_start),
        flag(element.omits_end)
    )
}

fn notation((particle, occurs): &(Particle, &str)) -> String {
    match particle {
        Particle::Text => "#pcdata".into(),
        Particle::Element(place) => format!("{}{occurs}", NAMES[*place]),
        Particle::Group(connector, members) => {
            let members: Vec<String> = members.iter().map(notation).collect();
            format!("({}){occurs}", members.join(&connector.to_string()))
        }
    }
}

struct Writer<'a> {
    random: &'a mut Random,
    elements: &'a [Element],
    text: &'a mut String,
}

impl Writer<'_> {
    fn element(&mut self, place: usize) {
        let (name, element) = (NAMES[place], &self.elements[place]);
        let is_omitted = element.omits_start && self.random.below(2) == 0;
        let is_null_ended = !is_omitted && self.random.below(12) == 0;
        if !is_omitted {
            let has_attributes = "acg".contains(name) && self.random.below(3) == 0;
            let attributes = if has_attributes { self.random.pick(ATTRIBUTES) } else { "" };
            *self.text += &format!("<{name}{attributes}{}", if is_null_ended { '/' } else { '>' });
        }
        match &element.content {
            Ok(model) => self.particle(model),
            Err("empty") => return,
            Err(_) => self.particle(&(Particle::Text, "*")),
        }
        self.between();
        if is_null_ended {
            *self.text += "/";
        } else if !element.omits_end || self.random.below(3) == 0 {
            let written = format!("</{name}>");
            *self.text += self.random.pick(&[&written, &written, &written, "</>"]);
        }
    }

    fn particle(&mut self, (particle, occurs): &(Particle, &str)) {
        let count = match *occurs {
            "" => 1,
            "?" => self.random.below(2),
            "*" => self.random.below(3),
            _ => 1 + self.random.below(2),
        };
        for _ in 0..count {
            self.between();
            match particle {
                Particle::Text => *self.text += self.random.pick(TEXTS),
                Particle::Element(place) => self.element(*place),
                Particle::Group('|', members) => {
                    let chosen = self.random.below(members.len());
                    self.particle(&members[chosen]);
                }
                Particle::Group('&', members) => {
                    members.iter().rev().for_each(|it| self.particle(it))
                }
                Particle::Group(_, members) => members.iter().for_each(|it| self.particle(it)),
            }
        }
    }

    fn between(&mut self) {
        match self.random.below(40) {
            0 => *self.text += "<g></g>",
            1..10 => *self.text += self.random.pick(BETWEEN),
            _ => {}
        }
    }
}
