//! How one element shows: by its row, its attributes and, in XML with no row, its neighbours.

use std::sync::LazyLock;

use super::conventions::LEFT_OUT_ELEMENTS;
use super::permalink;
use super::style::{Is, Style};
use super::tex::{self, Tex};
use crate::dtd::display::Display;
use crate::dtd::element::RowData;
use crate::dtd::rule::Rule;
use crate::dtd::{Dtd, Kind, Syntax};
use crate::tree::Node;
use crate::tree::views::Link;

#[derive(Clone, Copy)]
pub(crate) struct Look<'a> {
    pub node: Node<'a>,
    pub kind: Kind<'static>,
    pub display: Display,
    pub is_block: bool,
    /// Whether it starts a new word, as a surname does after a first name: its parent can hold no
    /// text, so no blank between them would count. HTML is shown as a browser shows it.
    pub starts_word: bool,
    pub style: Style,
}

impl<'a> Look<'a> {
    /// A node that is no element looks like one about which nothing is said.
    #[inline(always)]
    pub fn of(node: Node<'a>) -> Look<'a> {
        Look::within(node, node.document.root())
    }

    /// The look of a node when only `asked` is written. A stream holds no more than that, so
    /// nothing outside it may decide whether the node is a block.
    #[inline(always)]
    pub fn within(node: Node<'a>, asked: Node<'a>) -> Look<'a> {
        static PLAIN: RowData = RowData::DEFAULT;
        let row = node.row_data();
        let &RowData { kind, display, htext, .. } = row.unwrap_or(&PLAIN);
        let style = if node.is_element() { Style::of(node) } else { Style::default() };
        // MathJax hides its MathML in a positioned block, which must not break the line.
        let is_block =
            !htext || (style.has(Is::Block) && !(style.has(Is::Apart) && wraps_formula(node)));
        let mut look = Look { node, kind, display, is_block, starts_word: false, style };
        if node.document.dtd().syntax() != Syntax::Html && node.is_element() {
            look = look.in_setting(row, asked);
        }
        if let Some(is_raised) = style.choice([Is::Raised, Is::Lowered])
            && look.display == Display::Normal
            && !look.is_block
            && node.first_child().is_some()
        {
            look.display = if is_raised { Display::Superscript } else { Display::Subscript };
        }
        if look.display == Display::Formula {
            look.is_block |= node.attribute("display") == Some("block");
        }
        if row.is_none_or(|row| row.is_placeholder)
            && node.name().is_some_and(|it| LEFT_OUT_ELEMENTS.has(it))
        {
            look.display = Display::None;
        }
        if matches!(kind, Kind::Script | Kind::Image) || style.has(Is::Rendering) {
            return look.or_formula();
        }
        look
    }

    /// The look of an HTML element that shows with all that it holds, and that no rule of the walk
    /// is about. Two in three are such, and so are spared all those rules.
    #[inline(always)]
    pub(super) fn if_plain(element: Node<'a>) -> Option<Look<'a>> {
        use Kind::{Composite, Emphasis, Heading, Item, Link, List, Paragraph, Row, Strong};
        let &RowData { kind, display, htext, is_placeholder, rule, .. } = element.row_data()?;
        let is_plain = display == Display::Normal
            && !is_placeholder
            && rule != Rule::ScriptFallback
            && match kind {
                Composite | Paragraph | Heading | Strong | Emphasis | List | Item | Row => true,
                Link => !permalink::is_sign(element),
                _ => false,
            }
            && Style::is_unsaid(element);
        let (is_block, style) = (!htext, Style::default());
        is_plain.then_some(Look {
            node: element,
            kind,
            display,
            is_block,
            starts_word: false,
            style,
        })
    }

    /// Makes a formula of a script, an image or a rendering that comes with its TeX.
    fn or_formula(self) -> Look<'a> {
        let Some(Tex { is_displayed, .. }) = self.attached_tex() else { return self };
        let is_block = self.is_block || is_displayed;
        Look { kind: Kind::Composite, display: Display::Tex, is_block, ..self }
    }

    /// The TeX that the markup around a formula gives for it.
    pub fn attached_tex(&self) -> Option<Tex<'a>> {
        match self.node.kind()? {
            Kind::Script => tex::of_script(self.node),
            Kind::Image => tex::of_image(self.node),
            _ => tex::of_rendering(self.node),
        }
    }

    /// Adds what XML and SGML show by an element's place.
    fn in_setting(mut self, row: Option<&RowData>, asked: Node<'a>) -> Look<'a> {
        let (node, names) = (self.node, self.node.document.store.names());
        let parent_row = node.parent().and_then(|parent| names.row_id(parent.data().label.name()?));
        self.starts_word = node.previous_sibling().is_some()
            && parent_row.is_some_and(|row| names.index().holds_no_text[row as usize]);

        let is_plain =
            self.kind == Kind::Composite && self.display == Display::Normal && !self.is_block;
        if !is_plain || node.document.dtd().syntax() != Syntax::Xml {
            return self;
        }
        if let Some(formula_row) = formula_row(node) {
            (self.kind, self.display) = (formula_row.kind, formula_row.display);
        } else if row.is_none_or(|row| row.is_placeholder) {
            self.is_block = node.parent().is_none_or(|parent| !parent.is_element())
                || !node.stands_among_text(asked);
        }
        self
    }

    /// What an empty link shows outside HTML, where its text is meant to be made from its target.
    pub fn stand_in(&self) -> Option<&'a str> {
        let is_wanted = self.kind == Kind::Link
            && self.node.first_child().is_none()
            && self.node.document.dtd().syntax() != Syntax::Html;
        is_wanted.then(|| self.node.view().and_then(Link::href))?
    }

    pub fn is_script(&self) -> bool {
        matches!(self.display, Display::Superscript | Display::Subscript)
    }
}

fn wraps_formula(element: Node<'_>) -> bool {
    element
        .only_content()
        .and_then(Node::row_data)
        .is_some_and(|row| row.display == Display::Formula)
}

/// MathML is the same in every vocabulary and under any prefix, so HTML's rows serve for it.
fn formula_row(node: Node<'_>) -> Option<&'static RowData> {
    static HTML: LazyLock<Dtd> = LazyLock::new(Dtd::html);
    let (uri, table) = (node.namespace()?, HTML.table());
    let root = table.row(*table.index().members(Rule::Formula).first()?);
    let namespace = table.namespaces.iter().find(|each| root.target.as_ref() == Some(&each.name));
    let name = &namespace.filter(|namespace| namespace.uri == uri)?.name;
    Some(table.row(table.find(&format!("{name} {}", node.local_name()?))?))
}
