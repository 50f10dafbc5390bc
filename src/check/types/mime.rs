//! Media types (RFC 9110 8.3.1).

use super::cursor::ValueCursor;
use super::flaw::Verdict;

pub(super) fn media_type(value: &str) -> Verdict {
    ValueCursor::read_all(value, |cursor| {
        token(cursor, "a type such as `text`")?;
        cursor.expect('/')?;
        token(cursor, "a subtype")?;
        while !cursor.is_done() {
            cursor.take_while(|each| each.is_ascii_whitespace());
            cursor.expect(';')?;
            cursor.take_while(|each| each.is_ascii_whitespace());
            token(cursor, "a parameter")?;
            cursor.expect('=')?;
            match cursor.take("\"") {
                Some(_) => rest_of_string(cursor),
                None => token(cursor, "the parameter's value"),
            }?;
        }
        Ok(())
    })
}

fn token(cursor: &mut ValueCursor<'_>, what: &str) -> Verdict {
    match cursor.take_while(|it| it.is_ascii_alphanumeric() || "!#$%&'*+-.^_`|~".contains(it)) {
        "" => Err(cursor.lacks(what)),
        _ => Ok(()),
    }
}

fn rest_of_string(cursor: &mut ValueCursor<'_>) -> Verdict {
    let is_text = |each: char| matches!(each, ' '..='~' | '\t' | '\n' | '\r');
    loop {
        cursor.take_while(|each| is_text(each) && each != '"' && each != '\\');
        if cursor.take("\\").and_then(|_| cursor.take_if(is_text)).is_none() {
            return cursor.expect('"');
        }
    }
}
