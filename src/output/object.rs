//! An element as plain JSON, in the shape that xmltodict gives: `@name` for an attribute, `#text`
//! for text beside other members, and a list for an element that repeats or may.

use std::collections::HashMap;

use indexmap::IndexMap;

use super::buffer::Buffer;
use super::json::Json;
use crate::base::error::Result;
use crate::dtd::model::{Content, Occurs, Term};
use crate::tree::{Node, NodeType};

/// What is still to be written.
enum Task<'a> {
    Name(&'a str),
    /// The place of a list's next item.
    Item,
    Open(&'static str),
    Close(&'static str),
    Value(Node<'a>),
    Text(String),
}

pub(super) fn write(top: Node<'_>, is_pretty: bool, out: &mut Buffer<'_>) -> Result<()> {
    let mut json = Json::new(out, is_pretty);
    // The next task is the last.
    let (mut tasks, mut repeats) = (vec![Task::Value(top)], HashMap::new());
    if let Some(name) = top.name() {
        tasks = vec![Task::Close("}"), Task::Value(top), Task::Name(name), Task::Open("{")];
    }
    while let Some(task) = tasks.pop() {
        match task {
            Task::Name(name) => json.any_name(name),
            Task::Item => json.separate(),
            Task::Open(bracket) => json.open(bracket),
            Task::Close(bracket) => json.close(bracket),
            Task::Text(text) => json.out.push_json(&text),
            Task::Value(node) => {
                let start = tasks.len();
                start_value(node, &mut json, &mut tasks, &mut repeats);
                tasks[start..].reverse();
            }
        }
        json.out.spill()?;
    }
    out.push("\n");
    Ok(())
}

/// Writes what it can of a node's value at once, and adds the rest to the tasks, in order.
/// `repeats` says by the names of a parent and a child whether the child may repeat.
fn start_value<'a>(
    node: Node<'a>,
    json: &mut Json<'_, '_>,
    tasks: &mut Vec<Task<'a>>,
    repeats: &mut HashMap<(&'a str, &'a str), bool>,
) {
    let (mut text, mut children) = (node.value().unwrap_or_default().to_owned(), IndexMap::new());
    for child in node.children() {
        match child.name() {
            Some(name) => children.entry(name).or_insert_with(Vec::new).push(child),
            None if child.node_type() == NodeType::Comment => {}
            None => text.push_str(child.value().unwrap_or_default()),
        }
    }
    let text = text.trim();
    if children.is_empty() && node.attributes().next().is_none() {
        return if text.is_empty() { json.out.push("null") } else { json.out.push_json(text) };
    }
    json.open("{");
    node.attributes().for_each(|own| json.any_string(&format!("@{}", own.name()), own.value()));
    for (name, all) in children {
        let in_model = || node.row_data().is_some_and(|row| may_repeat(&row.content, all[0]));
        let key = (node.name().unwrap_or_default(), name);
        if all.len() == 1 && !*repeats.entry(key).or_insert_with(in_model) {
            tasks.extend([Task::Name(name), Task::Value(all[0])]);
            continue;
        }
        tasks.extend([Task::Name(name), Task::Open("[")]);
        tasks.extend(all.into_iter().flat_map(|each| [Task::Item, Task::Value(each)]));
        tasks.push(Task::Close("]"));
    }
    if !text.is_empty() {
        tasks.extend([Task::Name("#text"), Task::Text(text.to_owned())]);
    }
    tasks.push(Task::Close("}"));
}

/// Whether a content model lets the child stand more than once.
fn may_repeat(content: &Content, child: Node<'_>) -> bool {
    let row = child.row_data();
    let names_it = |term: &Term| match term {
        Term::Element(name) => child.name() == Some(name) || row.is_some_and(|it| it.name == *name),
        Term::Group(group) => row.is_some_and(|row| row.groups.contains(group)),
        _ => false,
    };
    // The particles whose group is still to come, each with how often it allows the child: 0, 1, or
    // 2 for more.
    let mut counted: Vec<(usize, u8)> = Vec::new();
    for (place, particle) in content.particles().iter().enumerate().rev() {
        let mut count = u8::from(names_it(&particle.term));
        let end = place + particle.size as usize;
        while let Some((_, inner)) = counted.pop_if(|(at, _)| *at < end) {
            count =
                if particle.term == Term::Choice { count.max(inner) } else { count + inner }.min(2);
        }
        let is_repeated = matches!(particle.occurs, Occurs::Repeated | Occurs::OptionalRepeated);
        counted.push((place, if is_repeated && count > 0 { 2 } else { count }));
    }
    counted.iter().any(|&(_, count)| count > 1) || content.inclusions.iter().any(names_it)
}
