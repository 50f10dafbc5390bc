//! Which pages and revisions to write.

use std::collections::HashMap;

use pleach::layers::mediawiki::{Namespace, Page, Revision, SiteInfo};
use pleach::layers::wikitext;

use crate::{Result, wrong_usage};

#[derive(clap::Args)]
pub struct FilterOptions {
    /// Only pages in this namespace, by number or name; 0 is articles (repeatable)
    #[arg(long, visible_alias = "ns", value_delimiter = ',')]
    namespace: Vec<String>,

    /// Only the page with this title (repeatable)
    #[arg(long)]
    pub title: Vec<String>,

    /// Leave out redirects
    #[arg(long)]
    no_redirects: bool,
}

pub struct Filter<'a> {
    options: &'a FilterOptions,
    namespaces: Vec<i32>,
    /// Each title as it was typed and as the wiki would store it, and whether a page has it.
    spellings: HashMap<String, bool>,
    canonical_titles: Vec<String>,
}

impl<'a> Filter<'a> {
    pub fn new(options: &'a FilterOptions, site: &SiteInfo) -> Result<Self> {
        let namespaces =
            options.namespace.iter().map(|name| namespace(name, site)).collect::<Result<_>>()?;
        let canonical_titles: Vec<_> =
            options.title.iter().map(|title| site.canonical_title(title)).collect();
        let spellings = options
            .title
            .iter()
            .chain(&canonical_titles)
            .map(|title| (title.clone(), false))
            .collect();
        Ok(Self { options, namespaces, spellings, canonical_titles })
    }

    pub fn admits_page(&mut self, page: &Page, site: &SiteInfo) -> bool {
        if !self.spellings.is_empty() {
            let Some(is_found) = self.spellings.get_mut(page.title()) else { return false };
            *is_found = true;
        }
        let namespace = || page.namespace().unwrap_or_else(|| site.namespace_of(page.title()));
        (self.namespaces.is_empty() || self.namespaces.contains(&namespace()))
            && !(self.options.no_redirects && page.redirect().is_some())
    }

    /// A schema too old for `<ns>` may not mark redirects either, and then only the text tells.
    pub fn admits_revision(&self, page: &Page, revision: &Revision) -> bool {
        let is_redirect = |text| wikitext::parse(text).redirect().is_some();
        !(self.options.no_redirects
            && page.namespace().is_none()
            && revision.text().is_some_and(is_redirect))
    }

    pub fn missing_titles(&self) -> Vec<&'a str> {
        let titles = self.options.title.iter().zip(&self.canonical_titles);
        let missing = titles
            .filter(|&(typed, canonical)| !self.spellings[typed] && !self.spellings[canonical]);
        missing.map(|(typed, _)| typed.as_str()).collect()
    }
}

fn namespace(name: &str, site: &SiteInfo) -> Result<i32> {
    let number =
        name.trim().parse().ok().or_else(|| site.namespace_named(name).map(Namespace::number));
    number.ok_or_else(|| {
        let named = site.namespaces().iter().filter(|known| known.number() > 0);
        let known: String =
            named.map(|known| format!(", {} for {}", known.number(), known.name())).collect();
        wrong_usage(format!(
            "the dump names no namespace {name:?}; give a number: 0 for articles{known}"
        ))
    })
}
