//! Breaches that only XML has.

codes! {
    NO_DTD = "no-dtd", "no element is declared, so the document cannot be valid";
    NOT_STANDALONE = "not-standalone", "a standalone document depends on a declaration outside it";
}
