//! The signs of currencies, on which Markdown's tables, CSV and the numbers of records agree.

pub(crate) fn is_currency(character: char) -> bool {
    matches!(
        character,
        '$' | '¢'..='¥' | '֏' | '؋' | '৳' | '฿' | '៛' | '\u{20A0}'..='\u{20CF}' | '﷼' | '＄' | '￠' | '￡' | '￥' | '￦'
    )
}
