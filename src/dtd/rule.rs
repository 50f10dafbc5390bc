//! What a row tells the parser: which rules handle the element, and the facts that they ask about.

use std::ops::BitOr;

keywords! {
    /// A group of elements that the HTML standard's tree construction treats alike. The comment on
    /// each variant starts with an element of the group.
    #[doc(hidden)]
    pub enum Rule {
        /// `span`: what the standard calls "any other" tag.
        Ordinary = "ordinary",
        /// An element that a user taught the parser.
        Added = "added",
        /// `html`
        Root = "root",
        /// `head`
        Head = "head",
        /// `body`
        Body = "body",
        /// `frameset`
        Frameset = "frameset",
        /// `frame`
        Frame = "frame",
        /// `title`: belongs in the head, and is handled as if it were there wherever it stands.
        Metadata = "metadata",
        /// `link`: metadata that a `noscript` in the head may also hold.
        Resource = "resource",
        /// `noframes`: a resource that a frameset may also hold.
        FramesFallback = "frames-fallback",
        /// `style`: a resource that a table may also hold.
        Style = "style",
        /// `script`: metadata that a table may also hold, and whose text has escapes.
        Script = "script",
        /// `template`
        Template = "template",
        /// `noscript`
        ScriptFallback = "script-fallback",
        /// `div`
        Block = "block",
        /// `p`
        Paragraph = "paragraph",
        /// `h1`
        Heading = "heading",
        /// `pre`
        Preformatted = "preformatted",
        /// `xmp`: a block of raw text.
        Example = "example",
        /// `plaintext`: makes the rest of the input text.
        RestIsText = "rest-is-text",
        /// `form`
        Form = "form",
        /// `li`
        ListItem = "list-item",
        /// `dd`
        Definition = "definition",
        /// `button`
        Button = "button",
        /// `b`
        Formatting = "formatting",
        /// `a`: formatting that ends an earlier element of its name, wherever that stands.
        Anchor = "anchor",
        /// `nobr`: formatting that ends an earlier element of its name, if that is in scope.
        NoBreak = "no-break",
        /// `object`: keeps the formatting around it from being reopened inside it.
        Marker = "marker",
        /// `img`: content that rules out a later frameset.
        Embedded = "embedded",
        /// `br`: embedded content whose end tag counts as a start tag.
        LineBreak = "line-break",
        /// `iframe`: embedded content that reopens no formatting.
        InlineFrame = "inline-frame",
        /// `source`: reopens no formatting, and has no other effect.
        Inert = "inert",
        /// `input`
        Input = "input",
        /// `textarea`
        TextArea = "text-area",
        /// `hr`
        Separator = "separator",
        /// `image`: read as the element that `target` names.
        Alias = "alias",
        /// `select`
        Select = "select",
        /// `option`
        Option = "option",
        /// `optgroup`
        OptionGroup = "option-group",
        /// `datalist`: holds options that no `select` around it owns.
        OptionList = "option-list",
        /// `selectedcontent`
        SelectedContent = "selected-content",
        /// `ruby`
        Ruby = "ruby",
        /// `rb`
        RubyBase = "ruby-base",
        /// `rtc`
        RubyContainer = "ruby-container",
        /// `rt`
        RubyText = "ruby-text",
        /// `math`: opens the namespace that `target` names.
        Formula = "formula",
        /// `svg`: as `Formula`, and also inside an annotation.
        Drawing = "drawing",
        /// `table`
        Table = "table",
        /// `caption`
        Caption = "caption",
        /// `colgroup`
        ColumnGroup = "column-group",
        /// `col`
        Column = "column",
        /// `tbody`
        Section = "section",
        /// `tr`
        Row = "row",
        /// `td`
        Cell = "cell",
    }
}

impl Rule {
    /// Whether a page has the element only once, as it has `body`.
    pub(crate) fn frames_page(self) -> bool {
        matches!(self, Rule::Root | Rule::Head | Rule::Body | Rule::Frameset)
    }

    /// Whether a line end just after the start tag is dropped.
    #[inline]
    pub(crate) fn drops_line_end(self) -> bool {
        matches!(self, Rule::Preformatted | Rule::TextArea)
    }

    /// Whether the element belongs only inside a table.
    pub(crate) fn is_table_part(self) -> bool {
        use Rule::{Caption, Cell, Column, ColumnGroup, Row, Section};
        matches!(self, Caption | ColumnGroup | Column | Section | Row | Cell)
    }

    /// Whether the element is a table, a section or a row, which hold no text of their own.
    pub(crate) fn holds_only_table_parts(self) -> bool {
        matches!(self, Rule::Table | Rule::Section | Rule::Row)
    }

    pub(crate) fn is_formatting(self) -> bool {
        matches!(self, Rule::Formatting | Rule::Anchor | Rule::NoBreak)
    }

    /// Whether the "in head" rules handle the element's start tag, wherever it stands.
    pub(crate) fn belongs_in_head(self) -> bool {
        use Rule::{FramesFallback, Metadata, Resource, Script, Style, Template};
        matches!(self, Metadata | Resource | FramesFallback | Style | Script | Template)
    }
}

/// A set of yes-or-no facts about an element.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Facts(pub u32);

impl Facts {
    pub(crate) const NONE: Facts = Facts(0);

    // A row lists these under `facts`.
    pub(crate) const SPECIAL: Facts = Facts(1);
    pub(crate) const BOUNDS_SCOPE: Facts = Facts(1 << 1);
    pub(crate) const BOUNDS_LIST_SCOPE: Facts = Facts(1 << 2);
    pub(crate) const BOUNDS_BUTTON_SCOPE: Facts = Facts(1 << 3);
    pub(crate) const BOUNDS_TABLE_SCOPE: Facts = Facts(1 << 4);
    /// The element is special, but a new list item closes an earlier one across it, as with `div`.
    pub(crate) const OPEN_TO_ITEMS: Facts = Facts(1 << 5);
    pub(crate) const IMPLIED_END: Facts = Facts(1 << 6);
    pub(crate) const BREAKS_OUT: Facts = Facts(1 << 7);
    pub(crate) const HOLDS_HTML: Facts = Facts(1 << 8);
    pub(crate) const HOLDS_MATH_TEXT: Facts = Facts(1 << 9);
    /// The element is an HTML integration point if its `encoding` attribute says so.
    pub(crate) const ANNOTATION: Facts = Facts(1 << 10);
    /// The element stays foreign inside a MathML text integration point, as `mglyph` does.
    pub(crate) const STAYS_FOREIGN: Facts = Facts(1 << 11);
    /// Among the rows with this rule, this is the one whose start tag the parser implies.
    pub(crate) const SUPPLIED: Facts = Facts(1 << 12);
    pub(crate) const OBSOLETE: Facts = Facts(1 << 13);
    pub(crate) const DECLARES_ENCODING: Facts = Facts(1 << 14);
    /// The element's URL is the document's base URL.
    pub(crate) const DECLARES_BASE: Facts = Facts(1 << 15);
    /// When the element is empty, it implies no `html`, `head` or `body` around itself.
    pub(crate) const IMPLIES_NOTHING: Facts = Facts(1 << 16);
    /// Disabling the element disables the fields inside it, as with `fieldset`.
    pub(crate) const GROUPS_FIELDS: Facts = Facts(1 << 17);
    /// The fields in a disabled group's first such element stay enabled, as with `legend`.
    pub(crate) const LABELS_GROUP: Facts = Facts(1 << 18);

    pub(crate) const KEYWORDS: &[(&str, Facts)] = &[
        ("special", Facts::SPECIAL),
        ("bounds-scope", Facts::BOUNDS_SCOPE),
        ("bounds-list-scope", Facts::BOUNDS_LIST_SCOPE),
        ("bounds-button-scope", Facts::BOUNDS_BUTTON_SCOPE),
        ("bounds-table-scope", Facts::BOUNDS_TABLE_SCOPE),
        ("open-to-items", Facts::OPEN_TO_ITEMS),
        ("implied-end", Facts::IMPLIED_END),
        ("breaks-out", Facts::BREAKS_OUT),
        ("holds-html", Facts::HOLDS_HTML),
        ("holds-math-text", Facts::HOLDS_MATH_TEXT),
        ("annotation", Facts::ANNOTATION),
        ("stays-foreign", Facts::STAYS_FOREIGN),
        ("supplied", Facts::SUPPLIED),
        ("obsolete", Facts::OBSOLETE),
        ("declares-encoding", Facts::DECLARES_ENCODING),
        ("declares-base", Facts::DECLARES_BASE),
        ("implies-nothing", Facts::IMPLIES_NOTHING),
        ("groups-fields", Facts::GROUPS_FIELDS),
        ("labels-group", Facts::LABELS_GROUP),
    ];

    // These follow from a row's other keys.
    pub(crate) const VOID: Facts = Facts(1 << 24);
    pub(crate) const CDATA: Facts = Facts(1 << 25);
    pub(crate) const RCDATA: Facts = Facts(1 << 26);
    pub(crate) const TRANSPARENT: Facts = Facts(1 << 27);
    pub(crate) const SELF_CLOSING: Facts = Facts(1 << 28);
    /// The row declares an attribute whose name has a capital letter.
    pub(crate) const RESPELLS: Facts = Facts(1 << 29);
    /// The element's name holds template code.
    pub(crate) const NAMED_BY_CODE: Facts = Facts(1 << 30);

    /// Whether any of `facts` holds.
    #[inline]
    pub(crate) fn has(self, facts: Facts) -> bool {
        self.0 & facts.0 != 0
    }

    #[inline]
    pub(crate) fn without(self, facts: Facts) -> Facts {
        Facts(self.0 & !facts.0)
    }

    pub(crate) fn when(self, condition: bool) -> Facts {
        if condition { self } else { Facts::NONE }
    }
}

impl BitOr for Facts {
    type Output = Facts;

    #[inline]
    fn bitor(self, other: Facts) -> Facts {
        Facts(self.0 | other.0)
    }
}

/// A sort of element at which a search down the open elements stops.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Bound {
    Scope,
    ListScope,
    ButtonScope,
    TableScope,
    Special,
    /// The element keeps a new list item from closing an earlier one.
    Item,
    /// The element decides the insertion mode when that is reset.
    Mode,
    /// The element is an HTML element, not a foreign one.
    Html,
}

impl Bound {
    pub const COUNT: usize = 8;

    pub const fn bit(self) -> u8 {
        1 << self as u8
    }

    /// One bit for each bound that an element with this rule and these facts is.
    pub fn bits_of(rule: Rule, facts: Facts, is_foreign: bool) -> u8 {
        use Rule::{Body, Frameset, Head, Root, Table, Template};
        let scope = Facts::BOUNDS_SCOPE;
        let special = facts.has(Facts::SPECIAL);
        let sets_mode = matches!(rule, Root | Head | Body | Frameset | Table | Template)
            || (rule.is_table_part() && rule != Rule::Column);
        [
            (Bound::Scope, facts.has(scope)),
            (Bound::ListScope, facts.has(scope | Facts::BOUNDS_LIST_SCOPE)),
            (Bound::ButtonScope, facts.has(scope | Facts::BOUNDS_BUTTON_SCOPE)),
            (Bound::TableScope, facts.has(Facts::BOUNDS_TABLE_SCOPE)),
            (Bound::Special, special),
            (Bound::Item, special && !facts.has(Facts::OPEN_TO_ITEMS)),
            (Bound::Mode, sets_mode),
            (Bound::Html, !is_foreign),
        ]
        .iter()
        .filter(|(_, holds)| *holds)
        .fold(0, |bits, (bound, _)| bits | bound.bit())
    }
}
