//! The names by which a user may give an encoding.

use super::error::OpenError;
use crate::base::error::Result;
use crate::input::charset_for;

/// Names from Python, Java and iconv that no label of the Encoding Standard resembles, without
/// their hyphens.
const OTHER_NAMES: [(&str, &str); 11] = [
    ("cp874", "windows-874"),
    ("cp932", "shift_jis"),
    ("cp936", "gbk"),
    ("cp949", "euc-kr"),
    ("cp950", "big5"),
    ("iso2022jp", "iso-2022-jp"),
    ("maccyrillic", "x-mac-cyrillic"),
    ("macroman", "macintosh"),
    ("utf16be", "utf-16be"),
    ("utf16le", "utf-16le"),
    ("utf8sig", "utf-8"),
];

/// The standard's name for the encoding that a user means. A document's own label must be exact,
/// as it must for a browser, but a user may write `latin-1` or `euc_jp`.
pub(super) fn standard_name(label: &str) -> Result<&'static str> {
    let hyphenated =
        label.trim().to_ascii_lowercase().replace('_', "-").replace("iso8859", "iso-8859");
    let bare = hyphenated.replace('-', "");
    let other = OTHER_NAMES.iter().find(|(name, _)| *name == bare).map(|&(_, label)| label);
    let mut spellings = [label, &hyphenated, &bare].into_iter().chain(other);
    let charset = spellings.find_map(|spelling| charset_for(spelling).ok());
    Ok(charset.ok_or_else(|| OpenError::UnknownEncoding(label.into()))?.name())
}
