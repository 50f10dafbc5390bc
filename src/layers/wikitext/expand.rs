//! Puts a call's parameters into the form that the table has for its template.

use super::kind::Kind;
use super::node::{Children, Node};
use super::templates::{self, Part, Templates, Use};

pub enum Piece<'a> {
    Text(&'a str),
    Value(Children<'a>),
}

/// What a template or a parser function shows; `None` if the table does not say.
pub fn expand(call: Node<'_>) -> Option<Vec<Piece<'_>>> {
    let templates = &call.page().templates;
    let written = call.name()?;
    // A function's first argument follows its colon, in the name.
    let colon = written.find(':').filter(|_| call.kind() == Kind::ParserFunction);
    let mut forms = templates.forms(colon.map_or(written, |at| &written[..=at]))?;
    let mut values: Vec<Argument<'_>> = Vec::new();
    if let Some((colon, name)) = colon.zip(call.children().next()) {
        let start = name.span().start + name.source().find(':')? + 1;
        let content = Children::of(name).starting_at(start);
        values.push(Argument { name: "0".into(), source: written[colon + 1..].trim(), content });
    }
    values.extend(call.parameters().map(|(name, node)| Argument {
        name,
        source: node.content().trim(),
        content: Children::of(node),
    }));
    forms.find_map(|form| fill(form, &values, templates))
}

struct Argument<'a> {
    name: std::borrow::Cow<'a, str>,
    source: &'a str,
    content: Children<'a>,
}

fn fill<'a>(
    form: &'a str,
    values: &[Argument<'a>],
    templates: &'a Templates,
) -> Option<Vec<Piece<'a>>> {
    // Each value shows once at most, or calls inside one another could double the text at each level.
    let (mut pieces, mut is_shown) = (Vec::new(), vec![false; values.len()]);
    let mut show = |place: usize| {
        let is_new = !std::mem::replace(&mut is_shown[place], true);
        is_new.then(|| Piece::Value(values[place].content.clone()))
    };
    for part in templates::parts(form) {
        let (name, how) = match part {
            Part::Slot(name, how) => (name, how),
            Part::Text(text) => {
                pieces.push(Piece::Text(text));
                continue;
            }
            Part::All => {
                let numbered =
                    (0..values.len()).filter(|&at| values[at].name.parse::<u32>().is_ok());
                pieces.extend(numbered.filter_map(&mut show));
                continue;
            }
        };
        // Of two parameters with one name, the last counts.
        let place = values.iter().rposition(|value| value.name == name)?;
        let source = Some(values[place].source).filter(|source| !source.is_empty())?;
        let starts_number = |each: char| each.is_ascii_digit() || "+-−.".contains(each);
        match how {
            Use::Test(words) => drop(words.split(',').find(|&word| word == source)?),
            Use::ShowNumber if !source.starts_with(starts_number) => return None,
            Use::Show | Use::ShowNumber => pieces.extend(show(place)),
            Use::LookUp(family) => {
                let key = format!("{family} {:.32}", source.trim_start_matches('0'));
                let text = templates.forms(&key).and_then(|mut forms| forms.next());
                pieces.extend(text.map(Piece::Text).or_else(|| show(place)));
            }
        }
    }
    Some(pieces)
}
