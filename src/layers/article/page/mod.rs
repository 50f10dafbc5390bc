//! A document as flat lists, made in one walk, so that all that follows is a loop over an array.

pub mod letters;
mod markup;
mod menu;
mod reader;

use std::ops::Range;

use super::hints::{Fingerprint, HintSet, Hints};
use crate::{Document, Kind, Node};

/// A node that may show something. A part comes before those inside it.
pub struct Part<'a> {
    pub node: Node<'a>,
    /// `None` for text and for the root.
    pub kind: Option<Kind<'a>>,
    pub is_inline: bool,
    /// The root is its own parent.
    pub parent: usize,
    /// The first part that is not inside it.
    pub end: usize,
    /// The blocks that it has text in.
    pub blocks: Range<usize>,
    pub hints: HintSet,
    /// Whether it is or holds an image or a video.
    pub has_picture: bool,
    /// Its name and first class, which the items of one list share.
    pub style: Fingerprint,
}

/// A run of text between two elements that are not hText: the unit that is kept or left out.
#[derive(Default)]
pub struct Block {
    text: Range<usize>,
    /// The innermost element that holds all its text.
    pub holder: usize,
    /// That element's place in the outline.
    place: usize,
    /// The innermost element around it that is not hText.
    pub container: usize,
    /// As [`letters::length`] counts it, and how much of that is in links.
    pub length: f32,
    pub linked: f32,
    /// The level of the heading that it is, or stands directly in.
    pub level: Option<u8>,
    /// Whether it stands for a whole menu. Then it has no text.
    pub is_menu: bool,
    /// Whether its last words are in a link.
    pub ends_in_link: bool,
    /// How many links, images and controls of forms have come since the last block.
    pub links: u32,
    pub images: u32,
    pub fields: u32,
}

/// An entry of the outline, with its parent's place there.
pub struct Holder {
    pub part: usize,
    parent: usize,
}

#[derive(Default)]
pub struct Page<'a> {
    pub parts: Vec<Part<'a>>,
    pub blocks: Vec<Block>,
    /// The root and the elements that hold some text of a block, in order.
    pub outline: Vec<Holder>,
    /// The element that gives the document's title.
    pub title: Option<Node<'a>>,
    /// The metadata, scripts and comments. Text and Markdown show only the formulas among them.
    pub unseen: Vec<Node<'a>>,
    /// What is never content, wherever it stands.
    pub unwanted: Vec<Node<'a>>,
    /// The text of all blocks, with blanks collapsed.
    text: String,
}

impl<'a> Page<'a> {
    pub fn read(document: &'a Document, hints: &Hints) -> Page<'a> {
        reader::read(document, hints)
    }

    #[inline]
    pub fn text(&self, block: usize) -> &str {
        &self.text[self.blocks[block].text.clone()]
    }

    /// The text of a block, if there is one and it has no more than so many bytes.
    #[inline]
    pub fn text_up_to(&self, block: usize, bytes: usize) -> Option<&str> {
        let place = self.blocks.get(block)?.text.clone();
        if place.len() <= bytes { self.text.get(place) } else { None }
    }

    /// A part, its parent, and so on up to the root.
    pub fn lineage(&self, part: usize) -> impl Iterator<Item = &Part<'a>> + Clone {
        let parent = |&part: &usize| (part > 0).then(|| self.parts[part].parent);
        std::iter::successors(Some(part), parent).map(|part| &self.parts[part])
    }

    pub fn children(&self, parent: usize) -> impl Iterator<Item = &Part<'a>> {
        let child = move |index: usize| self.parts[..self.parts[parent].end].get(index);
        std::iter::successors(child(parent + 1), move |part| child(part.end))
    }

    /// A value for each block, which the elements around it derive in turn, the outermost first.
    pub fn inherit<T: Copy>(&self, root: T, mut derive: impl FnMut(&mut T, usize)) -> Vec<T> {
        let mut values = vec![root; self.outline.len()];
        for (place, holder) in self.outline.iter().enumerate().skip(1) {
            values[place] = values[holder.parent];
            derive(&mut values[place], holder.part);
        }
        self.blocks.iter().map(|block| values[block.place]).collect()
    }
}
