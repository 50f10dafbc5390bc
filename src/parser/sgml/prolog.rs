//! Handles the prolog, and the markup declarations that may also stand in the document instance.

use super::types::{Child, Types};
use super::{SgmlRules, Stage};
use crate::base::diagnostic::{declarations as dtd_codes, sgml as codes};
use crate::base::error::Result;
use crate::declarations::{Mode, Unsupported, concrete};
use crate::dtd::Dtd;
use crate::input::ofx;
use crate::parser::doctype::read_doctype;
use crate::scanner::states::sgml::Sgml;
use crate::store::sink::Sink;

impl<K: Sink> SgmlRules<K> {
    /// Starts the document, and makes an OFX header a comment. `false` asks for more input.
    pub(super) fn begin(&mut self) -> bool {
        let input = self.scanner.store.input();
        let markup = input.find('<').or(self.scanner.is_whole().then_some(input.len()));
        let Some(markup) = markup else { return false };
        if ofx::is_at_start(input.as_bytes()) {
            self.scanner.at = markup;
            let start = input.len() - input.trim_ascii_start().len();
            self.comment(&input, start..input[..markup].trim_ascii_end().len());
        }
        self.scanner.states.begin(&input);
        self.stage = Stage::BeforeDoctype;
        true
    }

    /// Handles a markup declaration that has a keyword. `false` asks for more input.
    #[inline(never)]
    pub(super) fn declaration(&mut self, input: &str) -> Result<bool> {
        let is_first =
            self.stage == Stage::BeforeDoctype && self.scanner.states.frame.is_document();
        let keyword = input[self.scanner.states.details.inner.clone()].to_ascii_uppercase();
        match &*keyword {
            "SGML" if is_first => return self.sgml_declaration(input),
            "DOCTYPE" if is_first => return self.doctype(),
            "DOCTYPE" if self.stage == Stage::BeforeRoot => {
                return Err(Unsupported::Feature("CONCUR").into());
            }
            "LINKTYPE" | "USELINK" => return Err(Unsupported::Feature("LINK").into()),
            _ => {}
        }
        let start = self.scanner.at;
        if !self.scanner.is_whole() && !input[start..].contains('>') {
            return Ok(false);
        }
        let end = self.scanner.skip_past(input, start, ">", "a declaration");
        if keyword == "USEMAP" && self.open.len() > 1 {
            self.use_map(input[start..end].split("--").next().unwrap_or_default().trim());
        } else {
            self.fault(codes::BAD_MARKUP, |_| format!("`<!{keyword:.40}` cannot stand here"));
            self.comment(input, self.scanner.start + 2..end);
        }
        Ok(true)
    }

    /// Reads the document's SGML declaration, and applies it unless the caller gave one.
    fn sgml_declaration(&mut self, input: &str) -> Result<bool> {
        let rest = &input[self.scanner.start..];
        let length = concrete::length(rest);
        if length.is_none() && !self.scanner.is_whole() {
            return Ok(false);
        }
        let (declared, table) = (concrete::read(rest)?, self.scanner.store.names().table());
        if !table.declarations.as_ref().is_some_and(|it| it.concrete.is_declared) {
            self.scanner.store.change_table(Dtd::from_table(table.with_concrete(declared)));
            self.adopt_table();
        }
        self.scanner.at = self.scanner.start + length.unwrap_or(rest.len());
        Ok(true)
    }

    fn doctype(&mut self) -> Result<bool> {
        let (store, at) = (&mut self.scanner.store, self.scanner.start);
        let Some((token, doctype)) = read_doctype(store, &mut self.loader, at, Mode::default())?
        else {
            return Ok(false);
        };
        let place = self.place();
        self.sink.leaf(&mut self.scanner.store, place, &token);
        (self.scanner.at, self.stage) = (doctype.end, Stage::BeforeRoot);
        self.adopt_table();
        self.scanner.states.has_faults |= !doctype.problems.is_empty();
        doctype.instructions.iter().for_each(|text| self.instruction(text));
        Ok(true)
    }

    /// Implies the root's start tag before markup that is allowed only in content, or reports it.
    pub(super) fn content_at_top(&mut self) -> Result<()> {
        if self.stage == Stage::FromRootOn || !self.supply_root(Child::TEXT)? {
            self.fault(codes::BAD_MARKUP, |_| "this cannot stand outside the root element".into());
        }
        Ok(())
    }

    /// Rebuilds all that was derived from the table, after the store's table has been replaced.
    fn adopt_table(&mut self) {
        let names = self.scanner.store.names();
        let frame = std::mem::take(&mut self.scanner.states.frame);
        let old = std::mem::replace(&mut self.scanner.states, Sgml::new(names.table(), frame));
        self.scanner.states.has_faults = old.has_faults;
        self.types = Types::new(names.dtd());
        self.referents = Default::default();
    }

    /// usemap = name | "#EMPTY"
    fn use_map(&mut self, name: &str) {
        self.record.note_markup();
        let declared = self.scanner.store.names().table().declarations.as_ref();
        let folded = self.scanner.states.concrete.fold(name);
        let map = declared.and_then(|declared| declared.maps.get_index_of(&*folded));
        if map.is_none() && !name.eq_ignore_ascii_case("#EMPTY") {
            let message = |_: &_| format!("the map `{name:.40}` is not declared");
            return self.fault(dtd_codes::BAD_DECLARATION, message);
        }
        self.current_mut().context.map = map.map(|place| place as u32);
        self.scanner.states.context = self.current().context;
    }
}
