//! Sorts a module's functions by name, and then drops the names.
//!
//! The copies of a generic function then stand together, where a compressor sees that they are
//! alike. The gzipped module is about 3% smaller for it.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::convert::Infallible;

use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{
    CodeSectionReader, CustomSectionReader, FunctionBody, FunctionSectionReader, KnownCustom, Name,
    Operator, Parser, Payload, TypeRef,
};

type Result<T> = std::result::Result<T, Error<Infallible>>;

/// So many indices take one byte. They go to the functions that are called from the most places.
const SHORT_INDICES: usize = 128;

struct Order {
    /// The old place of each function that has a body, among those, in the new order.
    bodies: Vec<usize>,
    /// Each function's new index. Those that are imported come first, and keep theirs.
    indices: Vec<u32>,
}

pub fn sorted(module: &[u8]) -> Result<Vec<u8>> {
    let mut sorted = Module::new();
    Order::of(module)?.parse_core_module(&mut sorted, Parser::new(0), module)?;
    Ok(sorted.finish())
}

impl Order {
    fn of(module: &[u8]) -> Result<Order> {
        let (mut imported, mut defined, mut names) = (0, 0, HashMap::new());
        let mut calls = HashMap::new();
        for payload in Parser::new(0).parse_all(module) {
            match payload? {
                Payload::ImportSection(section) => {
                    for import in section.into_imports() {
                        imported += usize::from(matches!(import?.ty, TypeRef::Func(_)));
                    }
                }
                Payload::FunctionSection(section) => defined = section.count() as usize,
                Payload::CodeSectionEntry(body) => count_calls(&body, &mut calls)?,
                Payload::CustomSection(section) => add_names(&section, &mut names)?,
                _ => {}
            }
        }
        let mut bodies = Vec::from_iter(0..defined);
        bodies.sort_by_key(|old| Reverse(calls.get(&(imported + old))));
        let rest = &mut bodies[SHORT_INDICES.saturating_sub(imported).min(defined)..];
        rest.sort_by_key(|&old| (names.get(&(imported + old)), old));
        let mut indices = Vec::from_iter(0..(imported + defined) as u32);
        for (new, old) in bodies.iter().enumerate() {
            indices[imported + old] = (imported + new) as u32;
        }
        Ok(Order { bodies, indices })
    }
}

fn count_calls(body: &FunctionBody<'_>, calls: &mut HashMap<usize, usize>) -> Result<()> {
    for operator in body.get_operators_reader()? {
        if let Operator::Call { function_index } = operator? {
            *calls.entry(function_index as usize).or_default() += 1;
        }
    }
    Ok(())
}

fn add_names<'a>(
    section: &CustomSectionReader<'a>,
    names: &mut HashMap<usize, &'a str>,
) -> Result<()> {
    let KnownCustom::Name(parts) = section.as_known() else { return Ok(()) };
    for part in parts {
        let Name::Function(functions) = part? else { continue };
        for naming in functions {
            let naming = naming?;
            let unhashed = naming.name.rsplit_once("::h").map_or(naming.name, |(name, _)| name);
            names.insert(naming.index as usize, unhashed);
        }
    }
    Ok(())
}

impl Reencode for Order {
    type Error = Infallible;

    fn function_index(&mut self, old: u32) -> Result<u32> {
        Ok(self.indices[old as usize])
    }

    fn parse_function_section(
        &mut self,
        new: &mut FunctionSection,
        old: FunctionSectionReader<'_>,
    ) -> Result<()> {
        let types = old.into_iter().collect::<wasmparser::Result<Vec<_>>>()?;
        for &place in &self.bodies {
            new.function(types[place]);
        }
        Ok(())
    }

    fn parse_code_section(
        &mut self,
        new: &mut CodeSection,
        old: CodeSectionReader<'_>,
    ) -> Result<()> {
        let bodies = old.into_iter().collect::<wasmparser::Result<Vec<_>>>()?;
        let order = self.bodies.clone();
        order.into_iter().try_for_each(|place| self.parse_function_body(new, bodies[place].clone()))
    }

    fn parse_custom_section(&mut self, _: &mut Module, _: CustomSectionReader<'_>) -> Result<()> {
        Ok(())
    }
}
