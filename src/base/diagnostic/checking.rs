//! What a check says of its own work. All of these are warnings.

codes! {
    UNUSED_IGNORE = "unused-ignore", "a `pleach-ignore` comment covers no problem";
    TOO_MANY_PATHS = "too-many-paths", "the template has too many uneven branches, so the nesting of this one and of later ones is not checked";
}
