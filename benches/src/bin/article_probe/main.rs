//! Shows `benches/article/fit.py` the inside of the article layer, which it compiles in.
//!
//! Each line of input is a gzipped page and a model file, with a tab between them. Each line of output
//! is JSON: the page's blocks, and its text and metadata by that model. The first line names the
//! measures. If a file is given as an argument, it gets them for each block, as 32-bit floats.

#![allow(dead_code, reason = "the probe needs only part of these modules")]

#[path = "../../../../src/layers/article/content/mod.rs"]
mod content;
#[path = "../../../../src/layers/article/excerpt.rs"]
mod excerpt;
#[path = "../../../../src/layers/article/hints.rs"]
mod hints;
#[path = "../../../../src/layers/article/metadata/mod.rs"]
mod metadata;
#[path = "../../../../src/layers/article/page/mod.rs"]
mod page;

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};

use content::evidence::Evidence;
use content::measures::Measure;
use content::model::Model;
use flate2::read::GzDecoder;
use pleach::*;
use serde_json::json;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut hints = hints::Hints::default();
    hints.extend(&fs::read_to_string("dtd/article/hints.toml")?)?;
    let mut table = std::env::args().nth(1).map(File::create).transpose()?.map(BufWriter::new);
    let (names, measures): (Vec<_>, Vec<_>) = Measure::all().into_iter().unzip();
    println!("{}", json!(names));
    let mut models = HashMap::new();
    for line in io::stdin().lines() {
        let line = line?;
        let (file, model) = line.split_once('\t').ok_or("expected a page and a model")?;
        let model = models
            .entry(model.to_owned())
            .or_insert_with(|| Model::read(&fs::read_to_string(model).unwrap()).unwrap());
        let document = parse(&io::read_to_string(GzDecoder::new(File::open(file)?))?)?;
        let page = page::Page::read(&document, &hints);
        let sources = metadata::Sources::read(&page, &hints, None);
        let mut evidence = Evidence::gather(&page, &sources.clues, &hints);
        model.judge(&mut evidence);
        let blocks = 0..page.blocks.len();
        if let Some(table) = &mut table {
            let mut row = vec![0.0; measures.len()];
            for block in blocks.clone() {
                let places = row.chunks_mut(1).zip(&measures);
                places.for_each(|(value, measure)| measure.fill(value, &evidence, block));
                row.iter().try_for_each(|value| table.write_all(&value.to_le_bytes()))?;
            }
        }
        let chosen = content::choice::choose(&evidence);
        let (excerpt, metadata) = (excerpt::Excerpt::of(&page, &chosen), sources.metadata(&chosen));
        let answer = json!({
            "blocks": blocks.map(|block| page.text(block)).collect::<Vec<_>>(),
            "beliefs": evidence.beliefs,
            "headline": sources.clues.title_block,
            "text": excerpt.render(Format::Text)?,
            "title": metadata.title,
            "author": metadata.author,
            "date": metadata.date,
        });
        println!("{}", answer.to_string().as_str());
    }
    Ok(table.map_or(Ok(()), |mut table| table.flush())?)
}
