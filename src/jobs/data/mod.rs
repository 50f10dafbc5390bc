//! The data that a page declares: JSON-LD, microdata, RDFa Lite and Open Graph.
//!
//! ```
//! let doc = pleach::parse(
//!     "<div itemscope itemtype=https://schema.org/Product>
//!      <a itemprop=url href=/assam><b itemprop=name>Assam</b></a></div>",
//! )?;
//! let data = pleach::data::read(&doc, Some("https://tea.test/"))?;
//! let product = data.all_items().find(|item| item.is("Product")).unwrap();
//! assert_eq!(product.text("name"), Some("Assam"));
//! assert_eq!(product.text("url"), Some("https://tea.test/assam"));
//! # Ok::<(), pleach::Error>(())
//! ```

mod facts;
mod limits;

mod graph;

mod item;
mod marks;
mod repair;

mod json_ld;
mod microdata;
mod rdfa;

mod meta;
mod write;

use self::facts::Vocabulary;
use self::graph::{Graph, Thing};
pub use self::item::{Item, Property};
pub use self::json_ld::Warning;
use self::meta::Pairs;
use crate::base::error::Error;
use crate::dtd::Dtd;
use crate::tree::Document;

/// Refuses a table whose `[data]` section has a mistake.
pub(crate) fn verify_section(table: &Dtd) -> Result<(), Error> {
    Vocabulary::read(table).map(drop)
}

/// Reads what a page declares. URLs are made absolute by its `<base>`, and by `url`, which is where
/// it came from, or else by its canonical URL.
///
/// # Errors
///
/// [`ErrorKind::Usage`](crate::ErrorKind::Usage) if `url` is not absolute, and
/// [`ErrorKind::Data`](crate::ErrorKind::Data) if the data would take more than 256 MiB.
pub fn read<'a>(document: &'a Document, url: Option<&str>) -> Result<Data<'a>, Error> {
    let mut graph = Graph::new(document);
    let marks = marks::find(&mut graph)?;
    if url.is_some_and(|url| url::Url::parse(url).is_err()) {
        // This gives the error that every job gives for such a URL.
        document.base_url(url)?;
    }
    graph.set_location(url.map(str::to_owned));
    let canonical = meta::canonical(&marks).map(|url| graph.resolve(url)).transpose()?;
    let is_base = |url: &&str| url::Url::parse(url).is_ok_and(|url| url.has_host());
    let url = url.or(canonical.as_deref().filter(is_base)).map(str::to_owned);
    graph.set_location(url.clone());

    let warnings = json_ld::read(&mut graph, &marks)?;
    let is_owned = microdata::read(&mut graph, &marks)?;
    rdfa::read(&mut graph, &marks)?;
    graph.link()?;
    let (opengraph, meta) = meta::read(&mut graph, &marks, &is_owned)?;
    Ok(Data { url, canonical, things: graph.things, opengraph, meta, warnings })
}

/// What a page declares.
#[derive(Clone, Debug, Default)]
pub struct Data<'a> {
    url: Option<String>,
    canonical: Option<String>,
    things: Vec<Thing<'a>>,
    opengraph: Pairs,
    meta: Pairs,
    warnings: Vec<Warning>,
}

impl Data<'_> {
    /// The URL that was given, or else the canonical one if that is absolute.
    pub fn url(&self) -> Option<&str> {
        self.url.as_deref()
    }

    /// The URL that the page gives as its own, in a `link` or as `og:url`.
    pub fn canonical(&self) -> Option<&str> {
        self.canonical.as_deref()
    }

    /// The items that are inside no other: those of JSON-LD, then microdata, then RDFa.
    pub fn items(&self) -> impl Iterator<Item = Item<'_>> {
        self.all_items().filter(|item| item.thing().is_top)
    }

    /// Every item, nested ones too. One that several others refer to comes once.
    pub fn all_items(&self) -> impl Iterator<Item = Item<'_>> {
        let all = (0..self.things.len()).map(|index| Item { things: &self.things, index });
        all.filter(|item| {
            let Thing { types, properties, definition, .. } = item.thing();
            definition.is_none() && !(types.is_empty() && properties.is_empty())
        })
    }

    /// The properties of Open Graph, such as `og:title`, in document order.
    pub fn opengraph(&self) -> impl Iterator<Item = (&str, &str)> {
        self.opengraph.iter().map(|(name, value)| (&**name, &**value))
    }

    /// What the other `meta` elements say, under names in lower case, in document order.
    pub fn meta(&self) -> impl Iterator<Item = (&str, &str)> {
        self.meta.iter().map(|(name, value)| (&**name, &**value))
    }

    /// The blocks that could not be read.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// One line of JSON for each item that has one of the types, nested ones too.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Data`](crate::ErrorKind::Data) past 256 MiB, or 256 items inside one another.
    pub fn json_of_types(&self, types: &[impl AsRef<str>]) -> Result<Vec<String>, Error> {
        let is_wanted = |item: &Item<'_>| types.iter().any(|name| item.is(name.as_ref()));
        write::items(&Vec::from_iter(self.all_items().filter(is_wanted)))
    }

    /// One line of JSON: an object with `items`, `opengraph` and `meta`.
    ///
    /// # Errors
    ///
    /// As [`Data::json_of_types`].
    pub fn json(&self) -> Result<String, Error> {
        let items = write::items(&Vec::from_iter(self.items()))?.join(",");
        let (opengraph, meta) = (write::pairs(&self.opengraph), write::pairs(&self.meta));
        Ok(format!(r#"{{"items":[{items}],"opengraph":{opengraph},"meta":{meta}}}"#))
    }
}
