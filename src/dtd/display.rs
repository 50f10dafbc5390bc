//! The `display` key: how an element shows, where its kind and `htext` do not say.

keywords! {
    /// What the text, Markdown and CSV writers do with an element's content.
    pub enum Display {
        /// The content is shown as it stands.
        Normal = "normal",
        /// The content is left out, as the reading over a ruby base is.
        None = "none",
        /// The content is raised.
        Superscript = "superscript",
        /// The content is lowered.
        Subscript = "subscript",
        /// A box in the line, which shares no word with its neighbours.
        Box = "box",
        /// A box that shows something else. Its content is a fallback for browsers that cannot.
        Replaced = "replaced",
        /// As `Replaced`, but only if the element has a URL.
        Embed = "embed",
        /// The content starts the first line of the next block.
        RunIn = "run-in",
        /// Only one child shows.
        Alternatives = "alternatives",
        /// The element offers other sources for the image in it.
        Picture = "picture",
        /// Rows that show before all others.
        TableHeader = "table-header",
        /// Rows that show after all others.
        TableFooter = "table-footer",
        /// A hidden block unless it has the attribute `open`.
        Dialog = "dialog",
        /// Without the attribute `open`, all but its summary is a hidden block.
        Details = "details",
        /// The part of a details element that always shows.
        Summary = "summary",
        /// A term that is being defined, which stands out.
        Term = "term",
        /// With the attribute `shadowrootmode`, it shows in place of its parent's other children.
        ShadowRoot = "shadow-root",
        /// In a shadow root, it shows the host's children whose `slot` is its `name`.
        Slot = "slot",
        /// A list that has numbers if its `list-type` says so.
        TypedList = "typed-list",
        /// A paragraph that is a list item if its style has `mso-list`.
        OfficeParagraph = "office-paragraph",
        /// The element's text is HTML source.
        Html = "html",
        /// The content is HTML if the `type` attribute says so.
        TypedHtml = "typed-html",
        /// A formula, which is written on one line.
        Formula = "formula",
        /// A formula's source in TeX, unless its `encoding` names another notation.
        Tex = "tex",
        /// A numerator and a denominator.
        Fraction = "fraction",
        /// A base and its superscript.
        Power = "power",
        /// A base, then subscripts and superscripts in turn.
        Scripts = "scripts",
        /// The square root of its content.
        SquareRoot = "square-root",
        /// A base and the index of its root.
        Root = "root",
        /// A list in brackets.
        Fenced = "fenced",
        /// The rows of a matrix.
        Matrix = "matrix",
        /// The cells of a matrix's row.
        MatrixRow = "matrix-row",
    }
}

impl Display {
    /// Whether this is a formula, or a part of one that has a notation of its own.
    pub(crate) fn is_formula(self) -> bool {
        use Display::{
            Fenced, Formula, Fraction, Matrix, MatrixRow, Power, Root, Scripts, SquareRoot, Tex,
        };
        matches!(
            self,
            Formula
                | Tex
                | Fraction
                | Power
                | Scripts
                | SquareRoot
                | Root
                | Fenced
                | Matrix
                | MatrixRow
        )
    }
}
