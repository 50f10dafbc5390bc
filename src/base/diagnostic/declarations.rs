//! What can be wrong with a DTD, or with a reference to one of its entities.

codes! {
    BAD_DECLARATION = "bad-declaration", "a declaration cannot be read, and is skipped";
    DUPLICATE_DECLARATION = "duplicate-declaration", "a second declaration of a name is ignored";
    INVALID_DECLARATION = "invalid-declaration", "a declaration breaks a rule of validity";
    UNDECLARED_ENTITY = "undeclared-entity", "a reference names no declared entity";
    UNREAD_DTD = "unread-dtd", "an external DTD was not read";
    UNREAD_ENTITY = "unread-entity", "an external entity was not read";
}
