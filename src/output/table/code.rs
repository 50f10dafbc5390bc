//! Writes the delimiters of a template's code.

use crate::dtd::Str;
use crate::dtd::code::{CodeData, Pair};
use crate::dtd::file::writer::{list, section, text, texts, unless};

pub(super) fn write(code: &CodeData) -> String {
    let marks = |all: &[Str]| if let [one] = all { Some(text(one)) } else { texts(all) };
    let pairs = |all: &[Pair]| {
        let pair = |Pair { open, close }: &Pair| list([text(open), text(close)]);
        (!all.is_empty()).then(|| list(all.iter().map(pair)))
    };
    let fields = vec![
        ("open", marks(&code.open)),
        ("close", marks(&code.close)),
        ("before", code.before.as_ref().map(text)),
        ("strings", texts(code.strings.iter())),
        ("comments", pairs(&code.comments)),
        ("brackets", pairs(&code.brackets)),
        ("blocks", pairs(&code.blocks)),
        ("raw_blocks", pairs(&code.raw_blocks)),
        ("escapes", texts(code.escapes.iter())),
        ("off_with", texts(code.off_with.iter())),
        ("raw_with", texts(code.raw_with.iter())),
        ("component", texts(code.component.iter())),
        ("spellings", pairs(&code.spellings)),
        ("value_spellings", pairs(&code.value_spellings)),
        ("heredoc", code.heredoc.as_ref().map(text)),
        ("directive", unless(code.directive, false)),
        ("javascript", unless(code.javascript, false)),
        ("single_line", unless(code.single_line, false)),
        ("shorthand", unless(code.shorthand, false)),
        ("in_text", unless(code.in_text, true)),
        ("in_tags", unless(code.in_tags, true)),
        ("in_values", unless(code.in_values, true)),
        ("in_quotes", unless(code.in_quotes, true)),
        ("in_raw_text", unless(code.in_raw_text, true)),
        ("in_comments", unless(code.in_comments, true)),
        ("at_start", unless(code.at_start, false)),
        ("open_ended", unless(code.open_ended, false)),
    ];
    section(&["code", &code.name], fields)
}
