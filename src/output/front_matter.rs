//! Names and values as a block of YAML, which site generators and note takers read before Markdown.

use super::buffer::Buffer;

pub(super) fn write(fields: &[(String, String)], out: &mut Buffer<'_>) {
    out.push("---\n");
    for (name, value) in fields {
        let is_plain =
            name.len() > 1 && name.bytes().all(|it| it.is_ascii_lowercase() || it == b'_');
        if is_plain {
            out.push(name)
        } else {
            push_quoted(name, out)
        }
        out.push(": ");
        push_quoted(value, out);
        out.push("\n");
    }
    out.push("---\n\n");
}

/// Writes a double-quoted scalar (YAML 1.2, section 7.3.1). A reader of Markdown that knows no front
/// matter must find no tag and no link in it.
fn push_quoted(text: &str, out: &mut Buffer<'_>) {
    out.push("\"");
    let mut previous = ' ';
    for each in text.chars() {
        let is_odd = each.is_control()
            || matches!(each, '<' | '\u{2028}' | '\u{2029}' | '\u{FEFF}' | '\u{FFFE}' | '\u{FFFF}');
        match each {
            '"' | '\\' => write!(out, "\\{each}"),
            _ if is_odd || (previous, each) == (']', '(') => {
                write!(out, "\\u{:04X}", u32::from(each))
            }
            _ => out.push_char(each),
        }
        previous = each;
    }
    out.push("\"");
}
