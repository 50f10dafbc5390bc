//! What a page's JSON-LD says, in the terms of schema.org.

use std::collections::HashMap;

use serde_json::Value;

use super::super::hints::Genre;

/// The most authors that are read.
pub const MOST_NAMES: usize = 64;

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

#[derive(Default)]
pub struct LinkedData {
    pub genre: Option<Genre>,
    pub headline: Option<String>,
    pub authors: Vec<String>,
    pub published: Option<String>,
    pub modified: Option<String>,
    pub description: Option<String>,
    pub language: Option<String>,
    pub site: Option<String>,
}

impl LinkedData {
    pub fn read(scripts: &[&str]) -> LinkedData {
        let values: Vec<Value> = scripts.iter().filter_map(|script| parse(script)).collect();
        let things = things(&values);
        let is_work = |thing: &&Value| {
            genre(thing).is_some()
                || types(thing).any(|name| name.ends_with("Page") || name == "Question")
                || thing.get("headline").is_some()
        };
        let mut works: Vec<&Value> = things.iter().copied().filter(is_work).collect();
        works.sort_by_cached_key(|work| (genre(work).is_none(), genre(work)));
        let first =
            |key: &str| works.iter().find_map(|work| text(work.get(key)?)).map(str::to_owned);
        let names_by_id: HashMap<&str, &Value> = things
            .iter()
            .rev()
            .filter_map(|thing| Some((thing.get("@id")?.as_str()?, thing.get("name")?)))
            .collect();
        let names = |key: &str| {
            works.iter().find_map(|work| {
                let names = each(work.get(key)?).iter().filter_map(|one| name(one, &names_by_id));
                let names: Vec<String> = names.take(MOST_NAMES).map(str::to_owned).collect();
                (!names.is_empty()).then_some(names)
            })
        };
        let mut sites = things.iter().filter(|thing| types(thing).any(|name| name == "WebSite"));
        let site = sites.find_map(|site| text(site.get("name")?)).map(str::to_owned);
        LinkedData {
            genre: works.first().and_then(|work| genre(work)),
            headline: first("headline")
                .or_else(|| text(works.first()?.get("name")?).map(str::to_owned)),
            authors: names("author").or_else(|| names("creator")).unwrap_or_default(),
            published: first("datePublished").or_else(|| first("dateCreated")),
            modified: first("dateModified"),
            description: first("description"),
            language: first("inLanguage"),
            site: site.or_else(|| names("publisher")?.into_iter().next()),
        }
    }
}

/// Reads the first value in a script. Pages wrap it in comments, and break lines inside its strings.
fn parse(script: &str) -> Option<Value> {
    let start = script.rfind("<![CDATA[").map_or(0, |at| at + "<![CDATA[".len());
    let json = script[start..].trim_start_matches(|c| !matches!(c, '{' | '['));
    let first = |json: &str| serde_json::Deserializer::from_str(json).into_iter().next()?.ok();
    first(json).or_else(|| first(&json.replace(|c: char| c.is_ascii_control(), " ")))
}

/// The objects that describe the page, as against those that they only mention.
fn things(values: &[Value]) -> Vec<&Value> {
    let mut things: Vec<&Value> = values.iter().flat_map(each).collect();
    let mut next = 0;
    while let Some(&thing) = things.get(next) {
        things.extend(
            ["@graph", "mainEntity"].into_iter().filter_map(|key| thing.get(key)).flat_map(each),
        );
        next += 1;
    }
    things
}

/// Any property may have one value or a list.
fn each(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}

fn text(value: &Value) -> Option<&str> {
    let first = each(value).first()?;
    first.get("@value").unwrap_or(first).as_str().filter(|text| !text.trim().is_empty())
}

fn types(thing: &Value) -> impl Iterator<Item = &str> {
    thing.get("@type").into_iter().flat_map(each).filter_map(Value::as_str)
}

fn genre(thing: &Value) -> Option<Genre> {
    types(thing).find_map(Genre::of_type)
}

/// The name of a person or a body that is given as text, as an object or by its `@id`.
fn name<'v>(value: &'v Value, names_by_id: &HashMap<&str, &'v Value>) -> Option<&'v str> {
    let by_id = || names_by_id.get(value.get("@id")?.as_str()?).copied();
    text(value.get("name").or_else(by_id).unwrap_or(value))
}
