//! What only an SGML document can have wrong.

codes! {
    BAD_TAG = "bad-tag", "a tag is not written as SGML requires";
    BAD_MARKUP = "bad-markup", "a comment, marked section or declaration is unfinished or out of place";
    BAD_CHARACTER = "bad-character", "the document's character set has no such character";
    BAD_REFERENCE = "bad-reference", "the entity cannot be used here";
    MIXED_LINE_ENDS = "mixed-line-ends", "the first line ends in CRLF, so OpenSP takes this LF for no line end, and joins the words around it";
    UNCLOSED_TAG = "unclosed-tag", "only the next `<` closes a tag, which is legal but seldom meant";
}
