//! Text and attributes of a template. Code is written as it came, and no text becomes code.

use crate::dtd::Str;
use crate::dtd::table::Table;
use crate::output::buffer::Buffer;
use crate::output::code::may_open_code;
use crate::store::code::Quotes;
use crate::store::reading::code::{Site, escape_end, is_among_attributes, own_tag, spelling_of};
use crate::store::token::Slice;
use crate::tree::Node;

/// Writes them with the blanks, the quotes and the `=` that they had, to which an engine may give
/// a meaning.
pub(super) fn attributes(element: Node<'_>, out: &mut Buffer<'_>) {
    let store = &element.document.store;
    // Whether what was written last is code, and whether a name that follows would run into it.
    let (mut is_after_code, mut is_after_unquoted) = (false, false);
    for attribute in element.attributes() {
        let (raw, writing) = (attribute.raw, store.writing_of(attribute.raw.name));
        let starts_with_code = store.code_in(raw.name).next().is_some_and(|piece| piece.start == 0);
        if writing.follows_blank || is_after_unquoted || !(is_after_code || starts_with_code) {
            out.push(" ");
        }
        let word = attribute.value().get(1..attribute.value().len().saturating_sub(1));
        if writing.quotes == Quotes::Shorthand
            && store.holds_code(raw.value)
            && word.map(str::trim_ascii) == Some(attribute.name())
        {
            out.push(attribute.value());
            (is_after_code, is_after_unquoted) = (true, false);
            continue;
        }
        out.push(attribute.name());
        let quotes = match writing.quotes {
            Quotes::Shorthand => Quotes::Double,
            Quotes::NoValue if !raw.value.is_empty() => Quotes::Double,
            Quotes::Unquoted if !store.holds_code(raw.value) => Quotes::Double,
            quotes => quotes,
        };
        let quote = match quotes {
            Quotes::Double => "\"",
            Quotes::Single => "'",
            _ => "",
        };
        if quotes != Quotes::NoValue {
            out.push_all(["=", quote]);
            around_code(element, raw.value, attribute.value(), Site::Value, quote, out);
            out.push(quote);
        }
        is_after_code = quotes == Quotes::NoValue && store.holds_code(raw.name);
        is_after_unquoted = quotes == Quotes::Unquoted;
    }
}

/// `text` is that of `slice`, which may have lost blanks at its ends if it holds no code. In a
/// value, `node` is the element and `quote` is the mark around the value.
pub(super) fn around_code(
    node: Node<'_>,
    slice: Slice,
    text: &str,
    site: Site,
    quote: &str,
    out: &mut Buffer<'_>,
) {
    let (store, table) = (&node.document.store, node.document.dtd().table());
    let escaper = Escaper {
        node,
        table,
        own_tag: node.name().and_then(|name| own_tag(table, name)),
        is_new: node.is_new_text(slice),
        site,
        quote,
        is_verbatim: store.is_verbatim(slice),
    };
    let mut at = 0;
    for piece in store.code_in(slice) {
        escaper.write(text.get(at..piece.start).unwrap_or_default(), out);
        at = piece.end;
        out.push(text.get(piece).unwrap_or_default());
    }
    escaper.write(text.get(at..).unwrap_or_default(), out);
}

struct Escaper<'a> {
    node: Node<'a>,
    table: &'a Table,
    /// Set in the values of a tag that the engine reads itself, and that has no references.
    own_tag: Option<usize>,
    /// Whether an edit wrote the text, which then holds none of the language's escapes.
    is_new: bool,
    site: Site,
    quote: &'a str,
    /// Whether the text stands as it was written, and so holds no reference and no code.
    is_verbatim: bool,
}

impl Escaper<'_> {
    /// Escapes no more than it must: `a && b > 0` in a value is code to Vue and to Angular.
    fn write(&self, text: &str, out: &mut Buffer<'_>) {
        let is_value = self.site == Site::Value;
        let (quote, mut done, mut has_code_on) = (self.quote.chars().next(), 0, None);
        for (at, character) in text.char_indices() {
            if at < done {
                continue;
            }
            if !self.is_verbatim
                && let Some(pair) =
                    spelling_of(self.table, &text[at..], self.site, self.own_tag, quote)
                && *has_code_on.get_or_insert_with(|| has_code_on_at(self.node))
            {
                out.push(&pair.close);
                done = at + pair.open.len();
                continue;
            } else if let Some(end) = escape_end(self.table, text, at, self.site)
                && !self.is_new
            {
                out.push(&text[at..end]);
                done = end;
                continue;
            }
            let next = text.as_bytes().get(at + 1);
            let must_escape = match character {
                _ if self.own_tag.is_some() => false,
                '<' if !is_value || next == Some(&b'/') => true,
                _ if self.quote.starts_with(character) => true,
                _ if self.is_verbatim => false,
                '&' => !is_value || !is_conjunction(text, at),
                '\r' | '\u{A0}' => true,
                '>' if !is_value => true,
                '>' | ' ' | '\t' | '\n' | '\x0C' | '"' | '\''
                    if is_value && self.quote.is_empty() =>
                {
                    true
                }
                _ => may_open_code(self.table, text, at, self.site),
            };
            match character {
                _ if !must_escape => out.push_char(character),
                '&' | '<' | '>' | '"' | '\u{A0}' => super::escape(character, out),
                _ => write!(out, "&#{};", u32::from(character)),
            }
        }
    }
}

/// Whether no ancestor has turned code off, which would leave a spelling as it stands.
fn has_code_on_at(node: Node<'_>) -> bool {
    let table = node.document.dtd().table();
    let turns_off = |element: Node<'_>| {
        let is_given = |it: &Str| is_among_attributes(it, |name| element.attribute(name));
        table.code.iter().any(|code| code.off_with.iter().any(is_given))
    };
    !node.ancestors().any(turns_off)
}

/// Whether the `&` at `at` is part of an `&&` that starts no reference.
fn is_conjunction(text: &str, at: usize) -> bool {
    let (before, after) = (&text[..at], &text[at + 1..]);
    after.starts_with('&') || (before.ends_with('&') && after.starts_with([' ', '\n', '(', '!']))
}
