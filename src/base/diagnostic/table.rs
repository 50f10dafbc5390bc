//! Breaches of the table, in any syntax.

codes! {
    UNKNOWN_ELEMENT = "unknown-element", "the table has no row for the element";
    OBSOLETE_ELEMENT = "obsolete-element", "the element is obsolete";
    ELEMENT_NOT_ALLOWED = "element-not-allowed", "the content around the element has no place for it";
    TEXT_NOT_ALLOWED = "text-not-allowed", "the content around the text has no place for it";
    MISSING_CONTENT = "missing-content", "an element ends before its required content";
    WRONG_PARENT = "wrong-parent", "the element's parent is not among those of its row";
    WRONG_ROOT = "wrong-root", "the root element is not the one that the DOCTYPE names";
    UNKNOWN_ATTRIBUTE = "unknown-attribute", "the element's row does not list the attribute";
    MISSING_ATTRIBUTE = "missing-attribute", "a required attribute is left out";
    BAD_ATTRIBUTE_VALUE = "bad-attribute-value", "the attribute cannot have this value";
    DUPLICATE_ID = "duplicate-id", "an earlier element has the same ID";
    UNKNOWN_ID = "unknown-id", "no element has the ID that is referred to";
    MODEL_TOO_COMPLEX = "model-too-complex", "the content model costs too much to follow, so this content is not checked";
    NOT_WELL_FORMED = "not-well-formed", "XML is not well formed, and gives a tree only with --recover";
}
