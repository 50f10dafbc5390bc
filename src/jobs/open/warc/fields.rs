//! Lines of `Name: value`, which WARC and HTTP write alike.

use std::io::{self, BufRead, Read};

/// The most bytes in one line, and in one header.
const MOST_BYTES: usize = 1 << 20;

/// The next line without its end, cut off at [`MOST_BYTES`].
pub(super) fn line(input: &mut dyn BufRead) -> io::Result<Option<String>> {
    let mut bytes = Vec::new();
    let length = input.take(MOST_BYTES as u64).read_until(b'\n', &mut bytes)?;
    Ok((length > 0).then(|| String::from_utf8_lossy(bytes.trim_ascii_end()).into_owned()))
}

#[derive(Clone, Debug)]
pub(super) struct Fields(Vec<(String, String)>);

impl Fields {
    /// Reads through the blank line that ends a header. `None` if there is none within bounds.
    pub fn read(input: &mut dyn BufRead) -> io::Result<Option<Fields>> {
        let mut input = input.take(MOST_BYTES as u64);
        let mut fields: Vec<(String, String)> = Vec::new();
        while let Some(line) = line(&mut input)? {
            if line.is_empty() {
                return Ok(Some(Fields(fields)));
            } else if let (true, Some((_, value))) =
                (line.starts_with([' ', '\t']), fields.last_mut())
            {
                // An indented line continues the one before.
                value.push(' ');
                value.push_str(line.trim_ascii_start());
            } else if let Some((name, value)) = line.split_once(':') {
                fields.push((name.trim_ascii().to_owned(), value.to_owned()));
            }
        }
        Ok(None)
    }

    /// The values of the fields with this name, in any letter case.
    pub fn all<'a>(&'a self, name: &str) -> impl DoubleEndedIterator<Item = &'a str> {
        let named = self.0.iter().filter(move |(each, _)| each.eq_ignore_ascii_case(name));
        named.map(|(_, value)| value.trim_ascii())
    }

    /// A header of only the fields with this name.
    pub fn only(&self, name: &str) -> Fields {
        Fields(self.all(name).map(|value| (name.to_owned(), value.to_owned())).collect())
    }

    /// Of several, the last counts, as it does for a browser.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.all(name).next_back()
    }
}
