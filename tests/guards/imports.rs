//! Imports run one way: between the crate's modules, and among the files inside each.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// A room imports only from those before it. `docs/architecture.md` has the same order.
const ORDER: &[&str] = &[
    "base",
    "dtd",
    "input",
    "declarations",
    "store",
    "scanner",
    "tree",
    "parser",
    "stream",
    "query",
    "check",
    "output",
    "jobs",
    "layers",
];

/// The files beside `lib.rs`, which stand above all rooms. One joins each job to its section of a
/// table file, and the other holds what only the fronts need.
const ROOT_FILES: &[&str] = &["sections", "__private"];

/// A tree's files add methods to these, and so may all name them.
const HANDLES: &[&str] = &["Node", "NodeId"];

type ModulePath = Vec<String>;

/// Each module of the library, with its code.
fn modules() -> BTreeMap<ModulePath, String> {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let (mut modules, mut waiting) = (BTreeMap::new(), vec![source.clone()]);
    while let Some(path) = waiting.pop() {
        if path.is_dir() && !path.ends_with("bin") {
            waiting.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else if path.is_file() {
            let parts = path.strip_prefix(&source).unwrap().with_extension("");
            let parts = parts.iter().map(|part| part.to_string_lossy().into_owned());
            let text = fs::read_to_string(&path).unwrap();
            let code = text.split("#[cfg(test)]\nmod tests").next().unwrap().lines();
            let code: Vec<&str> = code.filter(|line| !line.trim().starts_with("//")).collect();
            modules.insert(
                parts.filter(|part| part != "mod" && part != "lib").collect(),
                code.join("\n"),
            );
        }
    }
    modules
}

/// The paths that `a::{b, c::d}` stands for, and the text after it.
fn expand(text: &str, mut path: ModulePath) -> (Vec<ModulePath>, &str) {
    let text = text.trim_start();
    if let Some(mut rest) = text.strip_prefix('{') {
        let mut paths = Vec::new();
        while !rest.trim_start().starts_with('}') {
            let (more, after) = expand(rest, path.clone());
            paths.extend(more);
            rest = after[after.find([',', '}']).unwrap()..].trim_start_matches(',');
        }
        return (paths, &rest.trim_start()[1..]);
    }
    let length = text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len());
    match &text[..length] {
        "crate" => path.clear(),
        "super" => drop(path.pop()),
        "self" | "" => {}
        name => path.push(name.to_owned()),
    }
    match text[length..].strip_prefix("::") {
        Some(rest) => expand(rest, path),
        None => (vec![path], &text[length..]),
    }
}

fn paths_in(module: &ModulePath, code: &str, starts: &[&str]) -> Vec<ModulePath> {
    let places = starts.iter().flat_map(|start| code.match_indices(start));
    let places = places
        .filter(|(at, _)| !code[..*at].ends_with([':', '"']) && !code[..*at].ends_with("(in "));
    let path_at =
        |(at, start): (usize, &str)| at + start.strip_suffix("use ").map_or(0, |_| start.len());
    places.flat_map(|place| expand(&code[path_at(place)..], module.clone()).0).collect()
}

/// Each module, with each that it names or whose re-exported item it names.
fn imports() -> BTreeSet<(ModulePath, ModulePath)> {
    let (modules, mut imports) = (modules(), BTreeSet::new());
    let mut origins = BTreeMap::new();
    for (module, code) in &modules {
        for path in paths_in(module, code, &["pub use ", "pub(crate) use ", "pub(super) use "]) {
            origins.insert([&module[..], &path[path.len() - 1..]].concat(), path);
        }
    }
    for (module, code) in modules.iter().filter(|(module, _)| !module.is_empty()) {
        for mut path in paths_in(module, code, &["crate::", "super::"]) {
            let is_handle = path.last().is_some_and(|name| HANDLES.contains(&name.as_str()));
            for _ in 0..3 {
                let origin = (1..=path.len()).find_map(|length| origins.get(&path[..length]));
                path = origin.filter(|_| !is_handle).cloned().unwrap_or(path);
            }
            while !modules.contains_key(&path) {
                path.pop();
            }
            imports.insert((module.clone(), path));
        }
    }
    assert!(imports.len() > 500, "only {} imports were found", imports.len());
    imports
}

#[test]
fn the_source_has_the_rooms_of_the_design_and_no_others() {
    let tops: BTreeSet<String> =
        modules().into_keys().filter_map(|path| path.first().cloned()).collect();
    let expected = ORDER.iter().chain(ROOT_FILES).map(|name| name.to_string());
    assert_eq!(tops, expected.collect());
}

#[test]
fn a_module_imports_only_from_those_above_it() {
    let rank = |name: &String| {
        ORDER
            .iter()
            .position(|each| each == name)
            .unwrap_or_else(|| panic!("`{name}` has no place"))
    };
    let is_wrong = |(from, to): &(ModulePath, ModulePath)| match (&from[0], to.first()) {
        (from, _) if ROOT_FILES.contains(&&**from) => false,
        (_, Some(to)) if to == "__private" => from[0] != "layers",
        (_, Some(to)) if to == "sections" => from[..] != ["dtd", "file"],
        (from, Some(to)) if to == "scanner" => !["scanner", "parser", "stream"].contains(&&**from),
        (from, Some(to)) => rank(to) > rank(from),
        (_, None) => false,
    };
    assert_eq!(imports().into_iter().filter(is_wrong).collect::<Vec<_>>(), []);
}

#[test]
fn no_modules_import_each_other_in_a_circle() {
    let mut edges = BTreeSet::new();
    for (from, to) in imports().into_iter().filter(|(from, _)| !ROOT_FILES.contains(&&*from[0])) {
        let shared = from.iter().zip(&to).take_while(|(one, other)| one == other).count();
        if shared < from.len().min(to.len()) {
            edges.insert((from[..=shared].join("::"), to[..=shared].join("::")));
        }
    }
    // An import that nothing leads to, or that leads nowhere, is in no circle.
    loop {
        let all = edges.clone();
        edges.retain(|(from, to)| {
            all.iter().any(|(_, other)| other == from) && all.iter().any(|(other, _)| other == to)
        });
        if edges.len() == all.len() {
            break;
        }
    }
    let lines: Vec<String> = edges.iter().map(|(from, to)| format!("{from} -> {to}")).collect();
    assert!(lines.is_empty(), "{}", lines.join("\n"));
}
