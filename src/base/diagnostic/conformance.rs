//! Breaches of the rules in a table's `[check]` section.

codes! {
    ATTRIBUTE_NOT_ALLOWED = "attribute-not-allowed", "the element's other attributes, its role or its place rule out the attribute";
    OBSOLETE_ATTRIBUTE = "obsolete-attribute", "the attribute is obsolete";
    BAD_TEXT = "bad-text", "the element's text is not of the type that it takes";
    BROKEN_RULE = "broken-rule", "the element breaks a rule of the table";
    REPEATED_ELEMENT = "repeated-element", "only one such element may stand here";
    WRONG_REFERENCE = "wrong-reference", "a reference leads to an element of the wrong sort";
    CIRCULAR_REFERENCE = "circular-reference", "a reference leads back to its own element";
    ROLE_NOT_ALLOWED = "role-not-allowed", "the element cannot have this role";
    WRONG_ROLE_CONTEXT = "wrong-role-context", "the roles around the element have no place for it";
    OVERLAPPING_CELLS = "overlapping-cells", "two cells of a table cover the same place";
    EMPTY_ROW_OR_COLUMN = "empty-row-or-column", "no cell begins in a row or a column of a table";
    OUTSIDE_GRID = "outside-grid", "a cell or a row does not fit the rows and columns of its table";
    SKIPPED_HEADING_LEVEL = "skipped-heading-level", "a heading is more than one level below the one before";
    DISCOURAGED = "discouraged", "the markup is valid, but its standard advises against it";
    DOUBTFUL_VALUE = "doubtful-value", "the value is valid, but unlikely to be meant";
    REDUNDANT_ROLE = "redundant-role", "the element has this role without the attribute";
    UNEVEN_ROWS = "uneven-rows", "a row of a table is not as wide as the first";
}

pub(super) const WARNINGS: [super::Code; 5] =
    [OBSOLETE_ATTRIBUTE, DISCOURAGED, DOUBTFUL_VALUE, REDUNDANT_ROLE, UNEVEN_ROWS];
