//! The types of node.

/// What a [`Node`](super::Node) is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// The whole page.
    Root,
    /// A run without markup.
    Text,
    /// `{{name|a|key=b}}`: a `Name`, then each `Parameter`.
    Template,
    /// `{{#if:a|b}}` or `{{lc:A}}`: like a template, with the first argument inside the `Name`.
    ParserFunction,
    /// `{{{name|default}}}`: a `Name`, then the default as a `Parameter`.
    Argument,
    /// `|value` or `|key=value`: a `Name` if it has one, then the value.
    Parameter,
    /// The name of a template, parser function, argument or parameter.
    Name,
    /// `[[Page|label]]`: a `Target`, then the label.
    Link,
    /// `[[File:Tea.jpg|thumb|caption]]`: a `Target`, then the options and caption.
    File,
    /// `[[Category:Drinks|sort key]]`: a `Target`, then the sort key.
    Category,
    /// `[[de:Tee]]`, the same page in another language: a `Target`.
    LanguageLink,
    /// `[https://example.org label]` or a bare URL: a `Target`, then the label.
    ExternalLink,
    /// The page or URL that a link leads to.
    Target,
    /// `#REDIRECT [[Page]]`, around its link.
    Redirect,
    /// `== Title ==`, with its level from 1 to 6.
    Heading(u8),
    /// `'''text'''`.
    Bold,
    /// `''text''`.
    Italic,
    /// Consecutive lines that start with `*`, `#`, `;` or `:`.
    List(ListKind),
    /// A line of a bulleted or numbered list, with the lists nested in it.
    Item,
    /// `; term`.
    Term,
    /// `: definition`, which also serves to indent.
    Definition,
    /// `{| ... |}`.
    Table,
    /// `|+ caption`.
    Caption,
    /// `|-` and its cells. The first row needs no `|-`.
    Row,
    /// `| cell`.
    Cell,
    /// `! cell`.
    HeaderCell,
    /// The attributes of a tag or a part of a table, as its first child.
    Attributes,
    /// An element such as `<ref>...</ref>`, `<nowiki>...</nowiki>` or `<br>`.
    Tag,
    /// An end tag that closes nothing.
    StrayEndTag,
    /// `<!-- comment -->`.
    Comment,
    /// `&amp;` or `&#38;`.
    Entity,
    /// `----`.
    Rule,
    /// A behaviour switch such as `__NOTOC__`.
    Switch,
}

/// The marker of a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ListKind {
    /// `*`.
    Bulleted,
    /// `#`.
    Numbered,
    /// `;` and `:`.
    Definitions,
}
