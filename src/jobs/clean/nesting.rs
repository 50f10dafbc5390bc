//! Where a start tag can be written, so that a parser puts its element just there.
//!
//! The output closes every element with its own end tag, so the parser's stack of open elements is
//! the writer's. A [`Spot`] holds what the rules of §13.2.6 would ask about that stack.

use super::element::Element;
use crate::dtd::rule::{Bound, Facts, Rule};
use crate::store::names::NamespaceId;
use crate::store::reading::integration::Inside;

/// Browsers stop nesting at a depth of 512, and the page around the output needs some of that.
const MOST_DEPTH: u32 = 400;

/// The elements that a start tag looks for among the open ones, each with a bit.
const ITEM: u8 = 1;
const DEFINITION: u8 = 1 << 1;
const ANCHOR: u8 = 1 << 2;
const NO_BREAK: u8 = 1 << 3;
const BUTTON: u8 = 1 << 4;
const SELECT: u8 = 1 << 5;
const RUBY: u8 = 1 << 6;
const FORM: u8 = 1 << 7;

fn bit_of(rule: Rule) -> u8 {
    match rule {
        Rule::ListItem => ITEM,
        Rule::Definition => DEFINITION,
        Rule::Anchor => ANCHOR,
        Rule::NoBreak => NO_BREAK,
        Rule::Button => BUTTON,
        Rule::Select => SELECT,
        Rule::Ruby => RUBY,
        Rule::Form => FORM,
        _ => 0,
    }
}

/// The inside of an element of the output.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    /// The rule and the facts of that element.
    pub rule: Rule,
    facts: Facts,
    inside: Inside,
    namespace: NamespaceId,
    /// The elements that a start tag here would find.
    found: u8,
    /// How many elements are open.
    pub depth: u32,
    /// How many are open around the paragraph that a block here would close.
    paragraph: Option<u32>,
    pub forbids_links: bool,
}

impl Spot {
    /// The inside of the `div` that the output is meant for.
    pub const TOP: Spot = Spot {
        rule: Rule::Block,
        facts: Facts::NONE,
        inside: Inside::Html,
        namespace: 0,
        found: 0,
        depth: 0,
        paragraph: None,
        forbids_links: false,
    };

    /// The inside of `element`, when that is written here.
    #[inline]
    pub fn enter(&self, element: &Element, encoding: Option<&str>) -> Spot {
        let traits = element.traits;
        let bounds = |bound: Bound| traits.bounds & bound.bit() != 0;
        let mut hidden = 0;
        if bounds(Bound::Item) {
            hidden |= ITEM | DEFINITION;
        }
        if bounds(Bound::Scope) {
            hidden |= NO_BREAK | BUTTON | SELECT | RUBY;
        }
        // These put a marker in the list of active formatting elements.
        if matches!(traits.rule, Rule::Marker | Rule::Cell | Rule::Caption) {
            hidden |= ANCHOR;
        }
        Spot {
            rule: traits.rule,
            facts: traits.facts,
            inside: Inside::of(traits, || encoding),
            namespace: element.namespace,
            found: self.found & !hidden | bit_of(traits.rule),
            depth: self.depth + 1,
            paragraph: match traits.rule {
                Rule::Paragraph => Some(self.depth),
                _ => self.paragraph.filter(|_| !bounds(Bound::ButtonScope)),
            },
            forbids_links: self.forbids_links || element.forbids_links,
        }
    }

    /// How many elements stay open before `element`, whose tag may close a paragraph. A table does
    /// so in all but quirks mode, so its output is the same in each mode.
    #[inline]
    pub fn depth_for(&self, element: &Element) -> u32 {
        use Rule::{Block, Definition, Form, Heading, ListItem, Paragraph};
        use Rule::{Preformatted, Separator, Table};
        match element.traits.rule {
            Block | Definition | Form | Heading | ListItem | Paragraph | Preformatted
            | Separator | Table => self.paragraph.unwrap_or(self.depth),
            _ => self.depth,
        }
    }

    /// Whether only the parts of a table, and blanks, stay here.
    #[inline]
    pub fn is_between_cells(&self) -> bool {
        self.rule.holds_only_table_parts() || self.rule == Rule::ColumnGroup
    }

    /// Whether a start tag here gives this very element, and closes or moves nothing.
    #[inline]
    pub fn admits(&self, element: &Element) -> bool {
        let tag = element.as_tag;
        // A table that has been started must be able to hold its cells.
        if self.depth >= MOST_DEPTH && !element.traits.rule.is_table_part() {
            false
        } else if self.inside.reads_tag_as_html(tag.rule, || tag.math_facts) {
            element.namespace == tag.namespace && self.admits_html(tag.rule)
        } else {
            // §13.2.6.5: the element takes the namespace of its parent.
            element.namespace == self.namespace && !tag.breaks_out
        }
    }

    /// §13.2.6.4.7, "in body", and the modes of the head and of tables.
    fn admits_html(&self, rule: Rule) -> bool {
        let finds = |bit: u8| self.found & bit != 0;
        let ends_by_itself = self.facts.has(Facts::IMPLIED_END);
        match rule {
            Rule::Caption | Rule::ColumnGroup | Rule::Section => self.rule == Rule::Table,
            Rule::Column => self.rule == Rule::ColumnGroup,
            Rule::Row => self.rule == Rule::Section,
            Rule::Cell => self.rule == Rule::Row,
            Rule::Root | Rule::Head | Rule::Body => false,
            _ if self.is_between_cells() || self.facts.has(Facts::RCDATA) => false,
            _ if self.rule == Rule::Head => rule.belongs_in_head(),
            Rule::Heading => self.rule != Rule::Heading,
            Rule::Ruby => true,
            Rule::Input => !finds(SELECT),
            Rule::Separator => !(finds(SELECT) && ends_by_itself),
            Rule::Option if finds(SELECT) => !ends_by_itself || self.rule == Rule::OptionGroup,
            Rule::OptionGroup if finds(SELECT) => !ends_by_itself,
            Rule::Option | Rule::OptionGroup => self.rule != Rule::Option,
            Rule::RubyText if self.rule == Rule::RubyContainer => true,
            Rule::RubyBase | Rule::RubyContainer | Rule::RubyText => {
                !(finds(RUBY) && ends_by_itself)
            }
            // The rest either find nothing, or would close or give way to one of their own sort.
            _ => !finds(bit_of(rule)),
        }
    }
}
