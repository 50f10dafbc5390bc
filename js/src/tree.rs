//! A document that JavaScript holds. Each file after this one adds a group of methods.

use std::cell::OnceCell;
use std::path::Path;

use pleach::__private::binding::{self, Kept, Markup, Utf16Offsets};
use pleach::__private::omissions;
use pleach::files::Setup;
use pleach::{Diagnostic, Document, Error, Node, Parser, Span};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::error::Result;
use crate::text::Text;
use crate::{advice, options};

#[wasm_bindgen]
pub struct Tree {
    pub(crate) document: Document,
    pub(crate) setup: Setup,
    pub(crate) url: Option<String>,
    pub(crate) is_edited: bool,
    kept: Kept,
    /// Whether the document keeps what it needs to be written as its source.
    has_record: bool,
    offsets: OnceCell<Utf16Offsets>,
}

/// Refuses an input of at least so many bytes if it is too large.
#[wasm_bindgen(js_name = checkLength)]
pub fn check_length(recipe: &str, file: Option<String>, length: f64) -> Result<()> {
    let setup = setup(recipe, file.as_deref(), b"")?;
    Ok(binding::check_length(setup.parser(), length as u64)?)
}

fn setup(recipe: &str, file: Option<&str>, content: &[u8]) -> Result<Setup> {
    let opener = options::opener(recipe)?;
    Ok(match file {
        Some(file) => opener.for_file(Some(Path::new(file)), content)?,
        None => opener.for_markup(content)?,
    })
}

fn parser(setup: &Setup, url: Option<&str>) -> Parser {
    url.into_iter().fold(setup.parser().clone(), Parser::url)
}

#[wasm_bindgen]
impl Tree {
    #[wasm_bindgen(js_name = ofText)]
    pub fn of_text(
        text: &Text,
        recipe: &str,
        file: Option<String>,
        url: Option<String>,
    ) -> Result<Tree> {
        Tree::parse(Markup::Text(text.read()), recipe, file, url)
    }

    #[wasm_bindgen(js_name = ofBytes)]
    pub fn of_bytes(
        bytes: Vec<u8>,
        recipe: &str,
        file: Option<String>,
        url: Option<String>,
    ) -> Result<Tree> {
        Tree::parse(Markup::Bytes(bytes.into()), recipe, file, url)
    }

    /// The doubts about it and the first of each sort of repair or omission, if there are any.
    pub fn warnings(&self) -> Option<String> {
        let doubts = Vec::from_iter(self.setup.doubts(&self.document).map(advice::on_doubt));
        let firsts = omissions(&self.document).into_iter().map(|(first, ..)| first);
        let reports = self.reports(firsts, &self.document);
        (!doubts.is_empty() || !reports.is_empty()).then(|| json!([doubts, reports]).to_string())
    }

    pub fn top(&self) -> u32 {
        binding::number_of(self.document.root())
    }

    pub fn syntax(&self) -> String {
        self.document.dtd().syntax().name().into()
    }

    pub fn encoding(&self) -> Option<String> {
        Some(self.document.encoding()?.name().into())
    }

    pub fn doctype(&self) -> String {
        let doctype = self.document.root().children().find_map(Node::as_doctype);
        let parts = doctype.map(|it| {
            json!({ "name": it.name(), "publicId": it.public_id(), "systemId": it.system_id() })
        });
        json!(parts).to_string()
    }

    pub fn diagnostics(&self) -> String {
        json!(self.reports(self.document.diagnostics(), &self.document)).to_string()
    }

    pub fn check(&self) -> Result<String> {
        let twin = self.kept.with_diagnostics(self.parser(), &self.document, self.is_edited)?;
        Ok(Value::from(self.reports(&twin.check()?, &twin)).to_string())
    }
}

impl Tree {
    fn parse(
        markup: Markup<'_>,
        recipe: &str,
        file: Option<String>,
        url: Option<String>,
    ) -> Result<Tree> {
        let setup = setup(recipe, file.as_deref(), markup.as_bytes())?;
        let (document, kept) = markup.parse(&parser(&setup, url.as_deref()))?;
        let offsets = OnceCell::new();
        Ok(Tree { document, setup, url, is_edited: false, kept, has_record: false, offsets })
    }

    fn parser(&self) -> Parser {
        parser(&self.setup, self.url.as_deref())
    }

    /// `number` is one that this tree has given out.
    pub(crate) fn node(&self, number: u32) -> Node<'_> {
        binding::numbered(&self.document, number).expect("a node stays through every edit")
    }

    /// Has the document keep what it needs to be written as its source.
    pub(crate) fn keep_source(&mut self) -> Result<(), Error> {
        if !self.has_record {
            self.kept.keep_source(&self.parser(), &mut self.document)?;
            self.has_record = true;
        }
        Ok(())
    }

    /// Where a span starts and ends in the string that was parsed, or in the decoded bytes.
    pub(crate) fn range(&self, span: Span) -> Option<(u32, u32)> {
        let text = self.document.original_text();
        let offsets = self.offsets.get_or_init(|| {
            let has_mark = matches!(self.kept, Kept::Text { has_mark: true });
            Utf16Offsets::new(text, usize::from(has_mark && self.document.encoding().is_none()))
        });
        let at = |offset: u64| offsets.at(text, offset as usize) as u32;
        (span.source() == 0).then(|| (at(span.start()), at(span.end())))
    }

    /// `document` is its own, or a twin with the same text.
    fn reports<'a>(
        &self,
        all: impl IntoIterator<Item = &'a Diagnostic>,
        document: &Document,
    ) -> Vec<Value> {
        let report = |each: &Diagnostic| {
            let position = document.position(each.span());
            let (line, column) = position.map(|at| (at.line(), at.column())).unzip();
            let (start, end) = self.range(each.span()).unzip();
            json!({
                "code": each.code().name(),
                "severity": each.severity().name(),
                "message": each.message(),
                "line": line,
                "column": column,
                "start": start,
                "end": end,
            })
        };
        all.into_iter().map(report).collect()
    }
}
