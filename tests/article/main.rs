//! The layer that finds a page's main content, and its command.

#![cfg(feature = "article")]

#[cfg(feature = "cli")]
#[path = "../common/cli.rs"]
mod cli;
#[path = "../common/mod.rs"]
mod common;
#[cfg(feature = "cli")]
#[path = "../common/folder.rs"]
mod folder;
#[path = "../common/soup.rs"]
mod soup;
#[cfg(feature = "cli")]
#[path = "../common/warc.rs"]
mod warc;

#[cfg(feature = "cli")]
mod command;
mod completion;
mod content;
mod hints;
mod metadata;
mod promises;

const NEWS: &str = include_str!("../../fixtures/article/news.html");
const NEWS_TEXT: &str = "\
Three nights of frost have burnt the young shoots in the upper gardens, and growers expect a late, small harvest.

The lower slopes were spared. Buyers who had ordered early will be served from there first.

What it means for prices

Brokers think that the finest grades will cost a fifth more than they did last spring.";

/// Enough of an article for the lines around it to be its lead.
const PROSE: &str = "<p>Warm the pot, and give the leaves four minutes in water that has just boiled.</p>\
    <p>Then pour it all off, so that the second cup is no more bitter than the first.</p>";

fn text(page: &str) -> String {
    pleach::layers::article::extract(&pleach::parse(page).unwrap()).text()
}
