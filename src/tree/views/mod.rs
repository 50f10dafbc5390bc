//! Typed views of nodes, chosen by the `kind` in an element's row.

mod form;
mod link;
mod table;

pub(crate) use self::form::Owners;
pub use self::form::{Field, Form};
pub use self::link::{Image, Link};
pub use self::table::{Grid, Table};
pub(crate) use self::table::{column_span, row_span};
use super::shown::NEARBY_ANCESTORS;
use super::{Document, Edge, Node};
use crate::dtd::Kind;
use crate::store::reading;

/// A node seen as one type. Implement it to give a `custom:` kind its own accessors.
///
/// ```
/// use pleach::{Dtd, Kind, Node, Parser, Row, View};
///
/// struct Price<'a>(Node<'a>);
///
/// impl<'a> View<'a> for Price<'a> {
///     fn from_node(node: Node<'a>) -> Option<Self> {
///         (node.kind()? == Kind::Custom("price")).then_some(Price(node))
///     }
/// }
///
/// let dtd = Dtd::html().extend(Row::new("x-price").kind(Kind::Custom("price")))?;
/// let doc = Parser::new(&dtd).parse("Tea <x-price>3</x-price>")?;
/// assert_eq!(doc.all::<Price>().next().unwrap().0.text(), "3");
/// # Ok::<(), pleach::Error>(())
/// ```
pub trait View<'a>: Sized {
    /// The view, if the node is of this type.
    fn from_node(node: Node<'a>) -> Option<Self>;
}

/// Typed views of the node.
impl<'a> Node<'a> {
    /// The node as a `V`, if it is one.
    pub fn view<V: View<'a>>(self) -> Option<V> {
        V::from_node(self)
    }

    /// Each `V` under the node, in document order. As in a browser, templates are not searched.
    pub fn all<V: View<'a>>(self) -> impl Iterator<Item = V> {
        self.live_descendants().filter_map(V::from_node)
    }

    /// The shown descendants whose kind `is_part`, such as a list's items. The search does not
    /// enter a part, nor an element whose kind `is_peer`, such as a nested list.
    fn parts(
        self,
        is_part: fn(Kind) -> bool,
        is_peer: fn(Kind) -> bool,
    ) -> impl Iterator<Item = Node<'a>> {
        let mut walk = self.shown();
        walk.next();
        std::iter::from_fn(move || {
            loop {
                let Edge::Enter(node) = walk.next()? else { continue };
                let Some(kind) = node.kind() else { continue };
                if is_part(kind) || is_peer(kind) {
                    walk.skip_children();
                }
                if is_part(kind) {
                    return Some(node);
                }
            }
        })
    }

    /// An attribute read by HTML's rules for integers, which ignore what follows the digits.
    pub(crate) fn integer(self, attribute: &str) -> Option<i64> {
        reading::integer(self.attribute(attribute)?)
    }
}

impl Document {
    /// Each `V` in the document, in order. As in a browser, templates are not searched.
    ///
    /// ```
    /// let doc = pleach::parse("<a href=/tea>Tea</a> and <a href=/cake>cake</a>")?;
    /// let targets: Vec<_> = doc.all::<pleach::Link>().filter_map(|link| link.href()).collect();
    /// assert_eq!(targets, ["/tea", "/cake"]);
    /// # Ok::<(), pleach::Error>(())
    /// ```
    pub fn all<'a, V: View<'a>>(&'a self) -> impl Iterator<Item = V> {
        self.root().all()
    }
}

/// Declares the view of some kinds. It has all of [`Node`]'s methods too.
macro_rules! view {
    ($(#[$doc:meta])* $name:ident: $kinds:pat) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $name<'a>(Node<'a>);

        impl<'a> View<'a> for $name<'a> {
            fn from_node(node: Node<'a>) -> Option<Self> {
                matches!(node.kind()?, $kinds).then_some($name(node))
            }
        }

        impl<'a> std::ops::Deref for $name<'a> {
            type Target = Node<'a>;

            fn deref(&self) -> &Node<'a> {
                &self.0
            }
        }
    };
}
use view;

view! {
    /// An element with no further meaning, or with no row.
    Composite: Kind::Composite
}

view! {
    /// A heading.
    Heading: Kind::Heading
}

impl Heading<'_> {
    /// The heading's level, from 1 to 6, which is the row's `level`. If the row has none, as with
    /// one `title` for every rank of section, it is one more than the number of outer sections that
    /// start with a heading or have a `level` themselves.
    pub fn level(self) -> u8 {
        // A section may have some metadata and blanks before its title.
        let is_titled = |section: &Node<'_>| {
            section.row_data().is_some_and(|row| row.level > 0)
                || section.children().take(8).any(|child| child.kind() == Some(Kind::Heading))
        };
        self.0.row_data().map(|row| row.level).filter(|&level| level > 0).unwrap_or_else(|| {
            let outer = self.ancestors().skip(1).take(NEARBY_ANCESTORS);
            1 + outer.filter(is_titled).take(5).count() as u8
        })
    }
}

view! {
    /// A list, with bullets or with numbers.
    List: Kind::List | Kind::OrderedList
}

impl<'a> List<'a> {
    /// The number of the first item, from `start`; `None` for a list with bullets.
    pub fn start(self) -> Option<i64> {
        self.is_ordered().then(|| self.integer("start").unwrap_or(1))
    }

    /// Whether its items have numbers.
    pub fn is_ordered(self) -> bool {
        self.kind() == Some(Kind::OrderedList)
    }

    /// Its items, without those of the lists inside it.
    pub fn items(self) -> impl Iterator<Item = Node<'a>> {
        self.0
            .parts(|kind| kind == Kind::Item, |kind| matches!(kind, Kind::List | Kind::OrderedList))
    }
}

view! {
    /// Text whose blanks and line ends count.
    Preformatted: Kind::Preformatted
}
