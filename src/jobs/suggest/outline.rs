//! A document's elements in an array, with what each holds and an index of their marks.

use std::hash::{BuildHasher, Hash};
use std::iter::successors;
use std::ops::{Deref, Range};
use std::sync::OnceLock;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::content::{Content, Print};
use super::marks::{Source, sources};
use super::pieces::Piece;
use super::words::{Sign, Signs, WORDS};
use crate::dtd::Kind;
use crate::tree::{Document, Edge, Node, NodeId, NodeType};

/// The place of the document itself, before all its elements.
pub(super) const DOCUMENT: usize = 0;

/// How many ancestors are consulted. Without a bound, a deep page would take quadratic time.
const MOST_ANCESTORS: usize = 64;

pub(super) struct Element {
    id: NodeId,
    pub parent: usize,
    /// The place after its last descendant.
    pub end: usize,
    /// The element just before it in its parent.
    pub previous: Option<usize>,
    /// Its number for `:nth-child()`.
    pub position: usize,
    /// The mark that is its name.
    pub name: usize,
    /// All its marks, the safest first.
    pub marks: Vec<usize>,
    pub signs: Signs,
    pub content: Content,
    /// The text that stands directly in it.
    pub own_text: Print,
    /// Whether it is, or is in, something that has no text for a reader, as a script is.
    pub is_mute: bool,
    pub is_hidden: bool,
    /// How likely its surroundings are to be the page's content. Plain surroundings have 1.
    pub standing: f32,
    /// Stands for its name and the class that it shares with most siblings.
    pub sort: u64,
    /// Stands for its sort and the sorts of all its ancestors.
    pub lineage: u64,
}

pub(super) struct Mark {
    pub risk: f32,
    pub elements: Vec<usize>,
}

/// What each name says, and its marks.
type Known<'a> = FxHashMap<Source<'a>, (Signs, Vec<usize>)>;

#[derive(Default)]
pub(super) struct Outline {
    pub elements: Vec<Element>,
    /// The marks by their selectors.
    pub marks: IndexMap<String, Mark, FxBuildHasher>,
    places: FxHashMap<NodeId, usize>,
}

/// A document with its outline. Elements go by their places in document order.
#[derive(Clone, Copy)]
pub(super) struct Page<'a> {
    pub document: &'a Document,
    outline: &'a Outline,
}

impl Deref for Page<'_> {
    type Target = Outline;

    fn deref(&self) -> &Outline {
        self.outline
    }
}

impl<'a> Page<'a> {
    pub fn of(document: &'a Document) -> Page<'a> {
        let outline = document.memo::<OnceLock<Outline>>().get_or_init(|| Outline::of(document));
        Page { document, outline }
    }

    pub fn at(self, place: usize) -> &'a Element {
        &self.outline.elements[place]
    }

    pub fn node(self, place: usize) -> Node<'a> {
        self.document.get(self.at(place).id).expect("an edit empties the memo")
    }

    pub fn place_of(self, node: Node<'_>) -> Option<usize> {
        self.places.get(&node.id()).copied()
    }

    pub fn is(self, place: usize, kind: Kind<'_>) -> bool {
        self.node(place).kind() == Some(kind)
    }

    /// The places of an element and all under it.
    pub fn extent(self, place: usize) -> Range<usize> {
        place..self.at(place).end
    }

    /// An element and its nearer ancestors, from the inside out.
    pub fn upwards(self, place: usize) -> impl Iterator<Item = usize> + use<'a> {
        let all = successors(Some(place), move |&it| Some(self.at(it).parent));
        all.take_while(|&it| it != DOCUMENT).take(MOST_ANCESTORS)
    }

    pub fn is_in_headline(self, place: usize) -> bool {
        self.upwards(place).take(3).any(|it| self.at(it).signs.has(Sign::Headline))
    }

    pub fn children(self, place: usize) -> impl Iterator<Item = usize> + use<'a> {
        let inside = move |it: usize| (it < self.at(place).end).then_some(it);
        successors(inside(place + 1), move |&it| inside(self.at(it).end))
    }

    /// A mark's selector and its risk.
    pub fn mark(self, mark: usize) -> (&'a str, f32) {
        let (selector, mark) = self.outline.marks.get_index(mark).expect("marks are only added");
        (selector, mark.risk)
    }

    pub fn elements_with(self, mark: &str) -> &'a [usize] {
        self.outline.marks.get(mark).map_or(&[], |mark| &mark.elements)
    }

    /// The text of an element that is small enough to be a label or a value.
    pub fn short_text(self, place: usize) -> Option<String> {
        let is_short = (1..=60).contains(&self.at(place).content.text.length);
        (is_short && self.extent(place).len() <= 12).then(|| self.node(place).text_line())
    }
}

pub(super) fn digest(value: impl Hash) -> u64 {
    FxBuildHasher.hash_one(value)
}

impl Outline {
    fn of(document: &Document) -> Outline {
        let (mut outline, mut known) = (Outline::default(), FxHashMap::default());
        let (mut open, mut previous) = (DOCUMENT, None);
        let mut walk = document.root().walk();
        while let Some(edge) = walk.next() {
            match edge {
                Edge::Enter(node) if node.is_element() || outline.elements.is_empty() => {
                    open = outline.push(node, open, previous.take());
                    outline.add_marks(node, &mut known);
                    if node.is_template() {
                        walk.skip_children();
                    }
                }
                Edge::Enter(node) if node.node_type() == NodeType::Text => {
                    let element = &mut outline.elements[open];
                    if !element.is_mute {
                        let run = Content::of_text(node.value().unwrap_or_default());
                        element.own_text = element.own_text.then(run.text);
                        element.content.add(run);
                    }
                }
                Edge::Leave(node) if node.is_element() => {
                    previous = Some(open);
                    open = outline.close(open);
                }
                _ => {}
            }
        }
        outline.elements[DOCUMENT].end = outline.elements.len();
        outline.complete_pieces(&known);
        outline.sort_elements();
        outline.weigh_surroundings();
        outline
    }

    fn push(&mut self, node: Node<'_>, parent: usize, previous: Option<usize>) -> usize {
        let (place, kind) = (self.elements.len(), node.kind().unwrap_or(Kind::Composite));
        let is_mute =
            node.is_element() && (self.elements[parent].is_mute || node.hides_content(kind));
        let count = |wanted: Kind<'_>| u32::from(kind == wanted && !is_mute);
        let content = Content {
            links: count(Kind::Link) * u32::from(node.url().is_some()),
            images: count(Kind::Image),
            headings: count(Kind::Heading),
            controls: count(Kind::Field),
            ..Content::default()
        };
        self.places.insert(node.id(), place);
        self.elements.push(Element {
            id: node.id(),
            parent,
            end: place + 1,
            previous,
            position: previous.map_or(1, |it| self.elements[it].position + 1),
            name: 0,
            marks: Vec::new(),
            signs: Signs::default(),
            content,
            own_text: Print::default(),
            is_mute,
            is_hidden: is_hidden(node),
            standing: 1.0,
            sort: 0,
            lineage: 0,
        });
        place
    }

    /// Gives the last element its marks. `known` spares judging a name twice.
    fn add_marks<'a>(&mut self, node: Node<'a>, known: &mut Known<'a>) {
        let (place, all) = (self.elements.len() - 1, &mut self.marks);
        let element = &mut self.elements[place];
        for source in sources(node) {
            let (signs, marks) = known.entry(source).or_insert_with(|| {
                let marks = source.marks(node).into_iter().map(|(selector, risk)| {
                    let entry = all.entry(selector);
                    let mark = entry.index();
                    entry.or_insert(Mark { risk, elements: Vec::new() });
                    mark
                });
                (source.signs(), marks.collect())
            });
            element.signs = element.signs.and(*signs);
            for &mark in marks.iter() {
                if all[mark].elements.last() != Some(&place) {
                    all[mark].elements.push(place);
                    element.marks.push(mark);
                }
            }
        }
        element.name = element.marks.first().copied().unwrap_or_default();
        element.marks.sort_by(|&a, &b| all[a].risk.total_cmp(&all[b].risk));
        element.content.has_headline = element.signs.has(Sign::Headline);
    }

    /// Has the mark of a piece list all that its selector finds, as `Card_` does in `BigCard_x7Kq2`.
    fn complete_pieces(&mut self, known: &Known<'_>) {
        let pieces =
            known.iter().filter_map(|(source, (_, marks))| Some((source.piece()?, marks[1])));
        let pieces: FxHashMap<_, _> = pieces.collect();
        for (source, (_, own)) in known.iter().filter(|_| !pieces.is_empty()) {
            let Some((attribute, name)) = source.as_attribute() else { continue };
            let marks = Piece::all_in(attribute, name).into_iter().filter_map(|it| pieces.get(&it));
            for &mark in marks.filter(|it| !own.contains(it)) {
                let elements = self.marks[own[0]].elements.clone();
                self.marks[mark].elements.extend(elements);
            }
        }
        for &mark in pieces.values() {
            self.marks[mark].elements.sort_unstable();
            self.marks[mark].elements.dedup();
        }
    }

    /// Adds an element's content to its parent's, and gives the parent.
    fn close(&mut self, place: usize) -> usize {
        self.elements[place].end = self.elements.len();
        let Element { parent, content, .. } = self.elements[place];
        self.elements[parent].content.add(content);
        parent
    }

    /// Works out each element's sort, lineage and shape.
    fn sort_elements(&mut self) {
        let selector = |mark: usize| self.marks.get_index(mark).map_or("", |(it, _)| it.as_str());
        let is_class = |mark: &&usize| {
            let selector = selector(**mark);
            selector.starts_with("[class") || selector.starts_with('.')
        };
        let mut shared = FxHashMap::<_, u32>::default();
        for element in &self.elements {
            for &mark in element.marks.iter().filter(is_class) {
                *shared.entry((element.parent, element.name, mark)).or_default() += 1;
            }
        }
        for place in 1..self.elements.len() {
            let Element { parent, name, ref marks, .. } = self.elements[place];
            let classes = marks.iter().filter(is_class).rev();
            let class = classes.max_by_key(|&&mark| shared[&(parent, name, mark)]);
            let sort = digest((selector(name), class.map(|&mark| selector(mark))));
            self.elements[place].sort = sort;
            self.elements[place].lineage = digest((self.elements[parent].lineage, sort));
        }
        for place in (1..self.elements.len()).rev() {
            let element = &mut self.elements[place];
            element.content.shape |= 1 << (element.sort % 127);
            let (parent, shape) = (element.parent, element.content.shape);
            self.elements[parent].content.shape |= shape;
        }
    }

    fn weigh_surroundings(&mut self) {
        let whole = self.elements[DOCUMENT].content;
        for place in 1..self.elements.len() {
            let Element { parent, signs, content, is_hidden, .. } = self.elements[place];
            // A wrapper of the whole page may well have a class such as `with-sidebar`.
            let is_wrapper = content.has_headline && content.text.length * 5 > whole.text.length;
            let own: f32 = match () {
                () if is_wrapper => 1.0,
                () if signs.has(Sign::Aside) => 0.12,
                () if is_hidden => 0.4,
                () if signs.has(Sign::Secondary) => 0.5,
                () => 1.0,
            };
            let around = self.elements[parent].standing;
            self.elements[place].standing = match around {
                _ if own < 1.0 => around.min(own),
                1.0 if signs.has(Sign::Main) => 1.3,
                _ => around,
            };
            self.elements[place].is_hidden |= self.elements[parent].is_hidden && !is_wrapper;
        }
    }
}

fn is_hidden(node: Node<'_>) -> bool {
    let mut signs = WORDS.hiding_attributes.iter().filter_map(|it| it.split_once('='));
    signs.any(|(name, part)| {
        node.attribute(name).is_some_and(|it| it.replace(' ', "").contains(part))
    })
}
