//! The items that describe the page itself, as against its comments, videos and teasers.

use rustc_hash::FxHashSet;

use super::super::hints::Genre;
use super::super::page::Page;
use super::likeness::Pairs;
use crate::data::{Data, Item, Property};
use crate::{Kind, Node, NodeId};

/// The most authors that are read.
pub const MOST_NAMES: usize = 64;
/// The most items that are weighed, and the most main headings that they are compared with.
const MOST_WORKS: usize = 64;
const MOST_HEADINGS: usize = 3;
/// The start of a name, in bytes, is enough to compare it by.
const LONGEST_NAME: usize = 400;
/// Two names are of one thing from this likeness up, and of two things below the other.
const ALIKE: f32 = 0.7;
const UNLIKE: f32 = 0.35;

impl Genre {
    /// From a type of schema.org or of Open Graph.
    pub fn of_type(name: &str) -> Option<Genre> {
        match name.rsplit('/').next()?.to_ascii_lowercase().as_str() {
            "discussionforumposting" | "qapage" => Some(Genre::Thread),
            "product" | "productgroup" => Some(Genre::Product),
            "blogposting" | "liveblogposting" | "socialmediaposting" | "report" | "recipe" => {
                Some(Genre::Article)
            }
            name => name.ends_with("article").then_some(Genre::Article),
        }
    }
}

/// An item that may be the page's own.
struct Work<'d> {
    item: Item<'d>,
    genre: Option<Genre>,
    /// Whether it has a genre or is of a type that any page has. A video or an event is not.
    is_page: bool,
    name: Option<Pairs>,
    /// How much speaks for it, less how much speaks against it.
    score: f32,
}

/// What the page is known by, apart from its items.
struct Identity<'a> {
    names: Vec<Pairs>,
    urls: Vec<&'a str>,
    /// The elements around the main headings.
    around_heading: FxHashSet<NodeId>,
}

pub struct Own<'d> {
    data: &'d Data<'d>,
    /// The likeliest first.
    items: Vec<Item<'d>>,
    pub genre: Option<Genre>,
}

impl<'d> Own<'d> {
    pub fn find<'t>(
        data: &'d Data<'d>,
        page: &Page<'_>,
        titles: impl Iterator<Item = &'t str>,
    ) -> Own<'d> {
        if data.items().next().is_none() {
            return Own { data, items: Vec::new(), genre: None };
        }
        let identity = Identity::of(data, page, titles);
        let main = |item: Item<'d>| {
            let inner = item.values("mainEntity").filter_map(Property::item).take(MOST_WORKS);
            std::iter::once(item).chain(inner)
        };
        let is_around = |item: &Item<'_>| identity.around_heading.contains(&item.node().id());
        let items = data.items().flat_map(main).chain(data.all_items().filter(is_around));
        let mut works = Vec::from_iter(items.filter_map(|it| identity.weigh(it)).take(MOST_WORKS));
        // Several articles in the markup with nothing to tie them to the page are teasers.
        let is_loose = |work: &Work<'_>| {
            work.genre == Some(Genre::Article) && work.score <= 0.0 && !is_script(work.item.node())
        };
        if works.iter().filter(|work| is_loose(work)).count() > 1 {
            works.retain(|work| !is_loose(work));
        }
        // Markup in the page is more often wrong than a script is, so of equals the script is first.
        works.sort_by(|a, b| {
            let rank = |work: &Work<'_>| (!work.is_page, work.genre.is_none(), work.score < 1.0);
            let order = |work: &Work<'_>| (work.genre, !is_script(work.item.node()));
            (rank(a), order(a)).cmp(&(rank(b), order(b))).then(b.score.total_cmp(&a.score))
        });
        let Some(best) = works.first() else { return Own { data, items: Vec::new(), genre: None } };
        let is_rival = |work: &Work<'_>| {
            let likeness = work.name.as_ref().zip(best.name.as_ref()).map(|(a, b)| a.likeness(b));
            let is_other = work.genre == best.genre && likeness.is_some_and(|it| it < 0.9);
            let is_embedded = best.is_page && !work.is_page && !is_around(&work.item);
            is_embedded || (work.genre.is_some() && is_other && work.score < best.score)
        };
        let items = works.iter().filter(|work| !is_rival(work)).map(|work| work.item).collect();
        Own { data, items, genre: best.genre }
    }

    /// The first text that one of the items has for a property.
    pub fn text(&self, property: &str) -> Option<&'d str> {
        self.items.iter().find_map(|item| item.text(property))
    }

    pub fn headline(&self) -> Option<&'d str> {
        let named = self.items.first().filter(|item| is_script(item.node()));
        self.text("headline").or_else(|| named?.text("name"))
    }

    /// Whether the page declares itself to be news.
    pub fn is_news(&self) -> bool {
        let types = self.items.iter().flat_map(|item| item.types().take(MOST_NAMES));
        types.into_iter().any(|name| name.ends_with("NewsArticle"))
    }

    pub fn image(&self) -> Option<&'d str> {
        self.items.iter().flat_map(|item| item.values("image")).find_map(|image| {
            let of_item = |item: Item<'d>| item.text("url").or_else(|| item.text("contentUrl"));
            image.text().or_else(|| of_item(image.item()?)).filter(|url| !url.is_empty())
        })
    }

    pub fn site(&self) -> Option<String> {
        let sites = self.data.items().filter(|item| item.is("WebSite"));
        let site = sites.filter_map(|site| site.text("name")).map(str::to_owned).next();
        site.or_else(|| self.names("publisher").into_iter().next())
    }

    /// The people or bodies that the first item with this property names.
    pub fn names(&self, property: &str) -> Vec<String> {
        let of_item =
            |item: &Item<'_>| item.values(property).take(MOST_NAMES).filter_map(name).collect();
        self.items.iter().map(of_item).find(|names: &Vec<_>| !names.is_empty()).unwrap_or_default()
    }

    /// The elements of other items that have an author or a date of their own.
    pub fn others(&self) -> FxHashSet<NodeId> {
        let is_signed = |item: &Item<'_>| {
            let properties = ["author", "datePublished", "dateCreated", "uploadDate"];
            properties.iter().any(|property| item.values(property).next().is_some())
        };
        let is_other = |item: &Item<'_>| self.items.iter().all(|own| own.node() != item.node());
        let marked = self.data.all_items().filter(|item| !is_script(item.node()));
        marked.filter(is_signed).filter(is_other).map(|item| item.node().id()).collect()
    }
}

impl<'a> Identity<'a> {
    fn of<'t>(
        data: &'a Data<'a>,
        page: &Page<'_>,
        titles: impl Iterator<Item = &'t str>,
    ) -> Identity<'a> {
        let is_main = |&block: &usize| page.blocks[block].level == Some(1);
        let headings = Vec::from_iter((0..page.blocks.len()).filter(is_main).take(MOST_HEADINGS));
        let names = titles.map(pairs).chain(headings.iter().map(|&block| pairs(page.text(block))));
        let around = headings.iter().flat_map(|&block| page.lineage(page.blocks[block].holder));
        Identity {
            names: names.collect(),
            urls: data.url().into_iter().chain(data.canonical()).filter_map(address).collect(),
            around_heading: around.map(|part| part.node.id()).collect(),
        }
    }

    /// The item as a work, unless it is none or is plainly of another page.
    fn weigh<'d>(&self, item: Item<'d>) -> Option<Work<'d>> {
        let genre = item.types().take(MOST_NAMES).find_map(Genre::of_type);
        let is_general =
            |name: &str| name.ends_with("Page") || ["Question", "CreativeWork"].contains(&name);
        let is_page = genre.is_some() || item.types().take(MOST_NAMES).any(is_general);
        let is_around = self.around_heading.contains(&item.node().id());
        let has = |property| item.values(property).next().is_some();
        if !is_page && !has("headline") && !(is_around && (has("author") || has("datePublished"))) {
            return None;
        }
        let name = item.text("headline").or_else(|| item.text("name")).map(pairs);
        let likeness = name.as_ref().and_then(|name| {
            self.names.iter().map(|own| own.likeness(name)).max_by(f32::total_cmp)
        });
        let of_name = match likeness {
            Some(likeness @ ALIKE..) => 2.0 * likeness,
            Some(..UNLIKE) if is_script(item.node()) || is_around => -1.0,
            Some(..UNLIKE) => -2.0,
            _ => 0.0,
        };
        let score = of_name + self.weigh_urls(item) + f32::from(is_around);
        let is_possible = score > -2.0 && (is_page || score > 0.0 || likeness.is_none());
        is_possible.then_some(Work { item, genre, is_page, name, score })
    }

    fn weigh_urls(&self, item: Item<'_>) -> f32 {
        let page = item.text("mainEntityOfPage").or_else(|| item.item("mainEntityOfPage")?.id());
        let claims = [item.text("url"), page, item.id()].into_iter().flatten().filter_map(address);
        match claims.map(|claim| self.urls.contains(&claim)).max() {
            Some(true) => 2.0,
            Some(false) if !self.urls.is_empty() => -1.0,
            _ => 0.0,
        }
    }
}

fn is_script(node: Node<'_>) -> bool {
    node.kind() == Some(Kind::Script)
}

fn pairs(name: &str) -> Pairs {
    Pairs::of(&name[..name.floor_char_boundary(LONGEST_NAME)])
}

/// What an absolute URL has in common with its other spellings.
fn address(url: &str) -> Option<&str> {
    let address = url.split_once("://")?.1.split('#').next()?;
    Some(address.trim_start_matches("www.").trim_end_matches('/'))
}

/// The name of a person or a body. A reference that leads nowhere is none.
fn name(value: Property<'_>) -> Option<String> {
    let Property::Item(item) = value else {
        return value.text().filter(|text| !text.starts_with('#')).map(str::to_owned);
    };
    item.text("name").map(str::to_owned).or_else(|| {
        let parts = ["givenName", "additionalName", "familyName"].map(|part| item.text(part));
        let parts = Vec::from_iter(parts.into_iter().flatten());
        (!parts.is_empty()).then(|| parts.join(" "))
    })
}
