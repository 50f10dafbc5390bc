//! Shows `fit.py` the inside of the article layer, which it compiles in.
//!
//! Usage: `pleach-article-probe [TABLE TERM...]`. Each line of input is a JSON list: a gzipped
//! page, a model file, and whether the page is to be read bare. Each line of output is a JSON object:
//! the page's blocks, and its text and metadata by that model. `TABLE` gets the value of each term
//! for each block, as 32-bit floats.

#![allow(dead_code, reason = "the probe needs only part of these modules")]

#[path = "../../src/layers/article/content/mod.rs"]
mod content;
#[path = "../../src/layers/article/excerpt.rs"]
mod excerpt;
#[path = "../../src/layers/article/hints/mod.rs"]
mod hints;
#[path = "../../src/layers/article/lanes.rs"]
mod lanes;
#[path = "../../src/layers/article/metadata/mod.rs"]
mod metadata;
#[path = "../../src/layers/article/page/mod.rs"]
mod page;

use std::fs::{self, File};
use std::io::{self, Write};

use content::evidence::Evidence;
use content::model::{Columns, Model, Product};
use flate2::read::GzDecoder;
use hints::Hints;
use pleach::*;
use serde_json::json;

/// All that is known of a bare page, as if its classes and its language were strange.
const BARE_HINTS: &str = r#"
    [markup]
    never = ["<select>", "<textarea>"]
    title = ["<title>"]
"#;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (mut all_hints, mut bare_hints) = (Hints::default(), Hints::default());
    all_hints.extend(&fs::read("dtd/article/hints.toml")?)?;
    bare_hints.extend(BARE_HINTS.as_bytes())?;
    let mut arguments = std::env::args().skip(1);
    let mut table = arguments.next().map(File::create).transpose()?;
    let terms = arguments.map(|term| Product::read(&term).ok_or(format!("unknown term: {term}")));
    let terms = terms.collect::<Result<Vec<_>, _>>()?;
    for line in io::stdin().lines() {
        let (file, model, is_bare): (String, String, bool) = serde_json::from_str(&line?)?;
        let model = Model::read(&fs::read_to_string(model)?).ok_or("the model is unsound")?;
        let hints = if is_bare { &bare_hints } else { &all_hints };
        let document = parse(&io::read_to_string(GzDecoder::new(File::open(file)?))?)?;
        let page = page::Page::read(&document, hints);
        let data = data::read(&document, None)?;
        let mut sources = metadata::Sources::read(&page, &data, hints, None);
        sources.clues.genre.take_if(|_| is_bare);
        sources.clues.is_news &= !is_bare;
        let mut evidence = Evidence::gather(&page, &sources.clues, hints);
        model.judge(&mut evidence);
        if let Some(table) = &mut table {
            table.write_all(&rows(&terms, &evidence))?;
        }
        let chosen = content::choice::choose(&evidence, hints);
        let (excerpt, metadata) = (excerpt::Excerpt::of(&page, &chosen), sources.metadata(&chosen));
        let answer = json!({
            "blocks": (0..chosen.len()).map(|block| page.text(block)).collect::<Vec<_>>(),
            "beliefs": evidence.beliefs,
            "headline": sources.clues.title_block,
            "text": excerpt.render(Writer::new(Format::Text))?,
            "title": metadata.title,
            "author": metadata.author,
            "date": metadata.date,
        });
        println!("{}", answer.to_string().as_str());
    }
    Ok(())
}

fn rows(terms: &[Product], evidence: &Evidence<'_>) -> Vec<u8> {
    let mut room = Columns::new(evidence.beliefs.len());
    let mut columns = vec![vec![0.0; evidence.beliefs.len()]; terms.len()];
    for (term, column) in terms.iter().zip(&mut columns) {
        term.add(1.0, column, &mut room, evidence);
    }
    let row = |block: usize| columns.iter().map(move |column| column[block]);
    let values = (0..evidence.beliefs.len()).flat_map(row);
    values.flat_map(f32::to_le_bytes).collect()
}
