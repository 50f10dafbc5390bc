//! Breaches that only XML has.

codes! {
    NOT_STANDALONE = "not-standalone", "a standalone document depends on a declaration outside it";
}
