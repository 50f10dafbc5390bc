//! Turns SDATA into Unicode. ISO's entity sets spell a character by its name, as in `[mdash ]`.

use std::borrow::Cow;

use crate::declarations::literal::{SDATA_END, SDATA_START};
use crate::dtd::Dtd;
use crate::dtd::concrete::{RECORD_END, RECORD_START};

/// ISO's Greek letters whose names end in `gr`. HTML has nearly all of ISO's other names.
#[rustfmt::skip]
const GREEK: [(&str, char); 36] = [
    ("a", 'α'), ("b", 'β'), ("g", 'γ'), ("d", 'δ'), ("e", 'ε'), ("z", 'ζ'), ("ee", 'η'),
    ("th", 'θ'), ("i", 'ι'), ("k", 'κ'), ("l", 'λ'), ("m", 'μ'), ("n", 'ν'), ("x", 'ξ'),
    ("o", 'ο'), ("p", 'π'), ("r", 'ρ'), ("sf", 'ς'), ("s", 'σ'), ("t", 'τ'), ("u", 'υ'),
    ("ph", 'φ'), ("kh", 'χ'), ("ps", 'ψ'), ("oh", 'ω'), ("aac", 'ά'), ("eac", 'έ'),
    ("eeac", 'ή'), ("iac", 'ί'), ("oac", 'ό'), ("uac", 'ύ'), ("ohac", 'ώ'), ("idi", 'ϊ'),
    ("udi", 'ϋ'), ("idia", 'ΐ'), ("udia", 'ΰ'),
];

/// Names that HTML lacks, or gives to an accent where documents mean the key on the keyboard.
const OTHERS: [(&str, &str); 5] =
    [("tilde", "~"), ("circ", "^"), ("tex", "TeX"), ("latex", "LaTeX"), ("latexe", "LaTeX2ε")];

/// Replaces SDATA and record marks by plain characters. SDATA of an unknown name stays as it is.
pub(super) fn as_unicode(text: &str) -> Cow<'_, str> {
    if !text.contains([SDATA_START, RECORD_END, RECORD_START]) {
        return text.into();
    }
    let mut shown = String::new();
    for part in text.split(SDATA_END) {
        let (plain, sdata) = part.split_once(SDATA_START).unwrap_or((part, ""));
        shown.push_str(plain);
        shown.push_str(character(sdata).as_deref().unwrap_or(sdata));
    }
    shown.replace([RECORD_END, RECORD_START], "\n").into()
}

fn character(sdata: &str) -> Option<String> {
    let name = sdata.strip_prefix('[')?.strip_suffix(']')?.trim_end();
    let name = name.strip_prefix("b.").unwrap_or(name);
    let other = OTHERS.iter().find(|(each, _)| *each == name).map(|(_, text)| text.to_string());
    other.or_else(|| Dtd::html().entity(name).map(str::to_owned)).or_else(|| greek(name))
}

fn greek(name: &str) -> Option<String> {
    let stem = name.strip_suffix("gr")?;
    let (_, letter) = GREEK.iter().find(|(each, _)| each.eq_ignore_ascii_case(stem))?;
    let is_capital = stem.starts_with(|first: char| first.is_ascii_uppercase());
    Some(if is_capital { letter.to_uppercase().collect() } else { letter.to_string() })
}
