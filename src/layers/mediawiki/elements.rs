//! One function for each element of the export schema. Each starts after the start tag, and passes
//! over what it does not know, since every schema has added something.

use std::io::Read;
use std::str::FromStr;

use super::{Contributor, Namespace, Page, Revision, SiteInfo, Slot};
use crate::stream::Reader;
use crate::{Error, ErrorKind, Tag};

/// The start tag of `<mediawiki>`.
pub fn root(reader: &mut Reader<impl Read>) -> Result<SiteInfo, Error> {
    match reader.next_child()? {
        Some(tag) if tag.local_name() == "mediawiki" => Ok(SiteInfo {
            schema: attribute(tag, "version"),
            language: attribute(tag, "xml:lang"),
            ..SiteInfo::default()
        }),
        other => {
            let name = other.map_or("", Tag::name);
            let message = format!("not a MediaWiki dump: its root is <{name}>, not <mediawiki>");
            Err(Error::new(ErrorKind::Data, message))
        }
    }
}

pub fn site_info(reader: &mut Reader<impl Read>, site: &mut SiteInfo) -> Result<(), Error> {
    while let Some(tag) = reader.next_child()? {
        match tag.local_name() {
            "sitename" => site.name = word(reader)?,
            "dbname" => site.database = word(reader)?,
            "base" => site.base = word(reader)?,
            "generator" => site.generator = word(reader)?,
            "case" => site.case = word(reader)?,
            "namespaces" => site.namespaces = namespaces(reader)?,
            _ => reader.skip()?,
        }
    }
    Ok(())
}

fn namespaces(reader: &mut Reader<impl Read>) -> Result<Vec<Namespace>, Error> {
    let mut namespaces = Vec::new();
    while let Some(tag) = reader.next_child()? {
        let (key, case) = (attribute(tag, "key"), attribute(tag, "case"));
        let name = word(reader)?.unwrap_or_default();
        if let Some(key) = key {
            namespaces.push(Namespace { number: parse(reader, &key)?, name, case });
        }
    }
    Ok(namespaces)
}

/// `<page>`, up to the start tag of its first revision; and whether it has one.
pub fn page_head(reader: &mut Reader<impl Read>) -> Result<(Page, bool), Error> {
    let mut page = Page::default();
    while let Some(tag) = reader.next_child()? {
        match tag.local_name() {
            "title" => page.title = reader.read_text()?.to_owned(),
            "ns" => page.namespace = number(reader)?,
            "id" => page.id = number(reader)?,
            "restrictions" => page.restrictions = word(reader)?,
            "redirect" => {
                page.redirect = Some(attribute(tag, "title").unwrap_or_default());
                reader.skip()?;
            }
            "revision" => return Ok((page, true)),
            _ => reader.skip()?,
        }
    }
    Ok((page, false))
}

pub fn revision(reader: &mut Reader<impl Read>) -> Result<Revision, Error> {
    let mut revision = Revision::default();
    while let Some(tag) = reader.next_child()? {
        match tag.local_name() {
            _ if is_withheld(tag) => reader.skip()?,
            "id" => revision.id = number(reader)?,
            "parentid" => revision.parent_id = number(reader)?,
            "timestamp" => revision.timestamp = word(reader)?,
            "contributor" => revision.contributor = Some(contributor(reader)?),
            "comment" => revision.comment = Some(reader.read_text()?.to_owned()),
            "sha1" => revision.sha1 = word(reader)?,
            "model" => revision.main.model = word(reader)?,
            "format" => revision.main.format = word(reader)?,
            "text" => revision.main.text = text(promises_text(tag), reader)?,
            "content" => revision.other_slots.push(slot(reader)?),
            name => {
                revision.is_minor |= name == "minor";
                reader.skip()?;
            }
        }
    }
    Ok(revision)
}

/// `<content>`
fn slot(reader: &mut Reader<impl Read>) -> Result<Slot, Error> {
    let mut slot = Slot::default();
    while let Some(tag) = reader.next_child()? {
        match tag.local_name() {
            "role" => slot.role = word(reader)?,
            "model" => slot.model = word(reader)?,
            "format" => slot.format = word(reader)?,
            "text" if !is_withheld(tag) => slot.text = text(promises_text(tag), reader)?,
            _ => reader.skip()?,
        }
    }
    Ok(slot)
}

fn contributor(reader: &mut Reader<impl Read>) -> Result<Contributor, Error> {
    let mut contributor = Contributor::default();
    while let Some(tag) = reader.next_child()? {
        match tag.local_name() {
            "username" => contributor.username = word(reader)?,
            "id" => contributor.id = number(reader)?,
            "ip" => contributor.ip = word(reader)?,
            _ => reader.skip()?,
        }
    }
    Ok(contributor)
}

fn is_withheld(tag: Tag) -> bool {
    tag.attribute("deleted").is_some()
}

/// Whether the attributes of `<text>` say that the revision is not empty, or is stored elsewhere.
fn promises_text(tag: Tag) -> bool {
    tag.attribute("bytes").map_or_else(|| tag.attribute("id").is_some(), |bytes| bytes != "0")
}

/// A stub dump has an empty `<text>` in the place of text that it leaves out.
fn text(is_promised: bool, reader: &mut Reader<impl Read>) -> Result<Option<String>, Error> {
    Ok(Some(reader.read_text()?)
        .filter(|text| !(text.is_empty() && is_promised))
        .map(str::to_owned))
}

fn attribute(tag: Tag, name: &str) -> Option<String> {
    tag.attribute(name).map(str::to_owned)
}

/// The element's text without the white space around it, unless that is all.
fn word(reader: &mut Reader<impl Read>) -> Result<Option<String>, Error> {
    let text = reader.read_text()?;
    Ok(Some(text.trim_ascii()).filter(|word| !word.is_empty()).map(str::to_owned))
}

fn number<T: FromStr>(reader: &mut Reader<impl Read>) -> Result<Option<T>, Error> {
    word(reader)?.map(|word| parse(reader, &word)).transpose()
}

fn parse<T: FromStr>(reader: &Reader<impl Read>, word: &str) -> Result<T, Error> {
    word.parse().map_err(|_| {
        let message = format!(
            "expected the number of a page, revision, user or namespace, found \"{word:.40}\""
        );
        reader.position().into_iter().fold(Error::new(ErrorKind::Data, message), Error::at)
    })
}
