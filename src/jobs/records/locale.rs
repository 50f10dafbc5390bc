//! Which mark a language sets its decimals off with. The facts are those of Unicode's CLDR.

const WITH_COMMA: &str = "af az be bg bs ca cs da de el es et eu fi fo fr gl hr hu hy id is it ka \
    kk ky lb lo lt lv mk nb nl nn no pl pt ro ru sk sl sq sr sv tk tr uk uz vi";

const WITH_POINT: &str = "am bn cy en fil ga gu he hi ja kn ko ml mn mr ms mt my ne pa si sw ta te \
    th tl ur zh";

/// The regions that use the point, though their language mostly does not.
const REGIONS_WITH_POINT: [(&str, &str); 3] =
    [("de", "ch li"), ("it", "ch"), ("es", "419 do gt hn mx ni pa pe pr sv us")];

/// The regions in which both marks are common, or English is written in the local manner.
const UNSETTLED: [(&str, &str); 2] = [("fr", "ch"), ("en", "150 at be de dk fi id nl se si za")];

/// `None` for a language that is not known, or that uses both.
pub(super) fn decimal_mark(tag: &str) -> Option<char> {
    let mut subtags = tag.trim().split(['-', '_']);
    let language = subtags.next()?;
    // A subtag of four letters names a script.
    let region = subtags.find(|subtag| subtag.len() != 4).unwrap_or_default();
    let has = |list: &str, word: &str| list.split(' ').any(|each| each.eq_ignore_ascii_case(word));
    let is_in = |&(own, regions): &(&str, &str)| has(own, language) && has(regions, region);
    if UNSETTLED.iter().any(is_in) {
        None
    } else if has(WITH_POINT, language) || REGIONS_WITH_POINT.iter().any(is_in) {
        Some('.')
    } else {
        has(WITH_COMMA, language).then_some(',')
    }
}
