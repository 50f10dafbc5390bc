//! Prints the cells of each white table row, without building a tree.
//!
//! `cargo run --example table_scraper < fixtures/tea.html`

use pleach::stream::Callbacks;
use pleach::{Dtd, Error, Parser};

/// For each open row, its cells if it is wanted. Rows nest when tables do.
type Rows = Vec<Option<Vec<String>>>;

fn main() -> Result<(), Error> {
    let mut scraper = Callbacks::new(Rows::new())
        .on("tr", |rows, tag| {
            let colour = tag.attribute("bgcolor").unwrap_or_default();
            rows.push(colour.eq_ignore_ascii_case("#FFFFFF").then(Vec::new));
        })
        .on_text("td", |rows, text| {
            if let Some(Some(cells)) = rows.last_mut() {
                cells.push(text.trim().to_owned());
            }
        })
        .on_end("tr", |rows, _| {
            if let Some(Some(cells)) = rows.pop() {
                println!("{cells:?}");
            }
        });
    Parser::new(&Dtd::html()).stream(std::io::stdin().lock())?.drive(&mut scraper)
}
