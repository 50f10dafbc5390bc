//! A node as one JSON object. Its shape is a promise: members can only be added.

use super::Writer;
use super::buffer::Buffer;
use crate::base::error::Result;
use crate::dtd::Kind;
use crate::tree::{Edge, Node, NodeType};

pub(super) fn write(options: &Writer, top: Node<'_>, out: &mut Buffer<'_>) -> Result<()> {
    let mut json = Json::new(out, options.pretty);
    let (mut walk, mut depth) = (top.walk(), 0);
    let mut plain = (!options.pretty && !options.spans).then(Plain::default);
    while let Some(edge) = walk.next() {
        match edge {
            Edge::Enter(node)
                if (1..options.depth).contains(&depth)
                    && plain.as_mut().is_some_and(|plain| plain.enter(node, &mut json)) =>
            {
                depth += 1;
            }
            Edge::Enter(node) => {
                if depth > 0 {
                    json.separate();
                }
                json.open("{");
                if depth == 0 {
                    options.members.iter().for_each(|(name, value)| json.any_value(name, value));
                }
                json.describe(node);
                if options.spans {
                    json.place(node);
                }
                if depth == options.depth && node.first_child().is_some() {
                    json.flag("truncated");
                    walk.skip_children();
                }
                if has_children(node) {
                    json.name("children");
                    json.open("[");
                }
                depth += 1;
            }
            Edge::Leave(node) => {
                depth -= 1;
                if has_children(node) {
                    json.close("]");
                }
                json.close("}");
            }
        }
        json.out.spill()?;
    }
    out.push("\n");
    Ok(())
}

/// Writes the elements and texts of compact JSON, most of whose bytes are the same each time.
#[derive(Default)]
struct Plain {
    /// By name: how its elements start. Each is made when it is first needed.
    heads: Vec<String>,
}

impl Plain {
    /// Writes a node as far as its children, unless it is of another type.
    #[inline]
    fn enter(&mut self, node: Node<'_>, json: &mut Json<'_, '_>) -> bool {
        if let Some(name) = node.data().label.name() {
            json.separate();
            json.open(self.head(name as usize, node));
            json.is_first = false;
            json.attributes(node);
            json.open(r#","children":["#);
        } else if node.node_type() == NodeType::Text {
            json.separate();
            json.open(r#"{"type":"text","text":"#);
            json.out.push_json(node.value().unwrap_or_default());
        } else {
            return false;
        }
        true
    }

    #[inline]
    fn head(&mut self, name: usize, element: Node<'_>) -> &str {
        if self.heads.len() <= name {
            self.heads.resize(name + 1, String::new());
        }
        if self.heads[name].is_empty() {
            let write = |out: &mut Buffer<'_>| {
                let mut json = Json::new(out, false);
                json.open("{");
                json.identify(element);
                Ok(())
            };
            self.heads[name] = Buffer::collect(write).unwrap_or_default();
        }
        &self.heads[name]
    }
}

fn has_children(node: Node<'_>) -> bool {
    matches!(node.node_type(), NodeType::Document | NodeType::Element)
}

/// Writes as it goes: a serializer would recurse on the tree's depth.
pub(super) struct Json<'a, 'b> {
    pub out: &'a mut Buffer<'b>,
    pretty: bool,
    nesting: usize,
    /// Whether the open object or array is still empty.
    is_first: bool,
}

impl<'a, 'b> Json<'a, 'b> {
    pub fn new(out: &'a mut Buffer<'b>, pretty: bool) -> Self {
        Json { out, pretty, nesting: 0, is_first: true }
    }

    fn describe(&mut self, node: Node<'_>) {
        self.identify(node);
        if node.is_element() {
            self.attributes(node);
        }
    }

    /// Writes all that a leaf has, or what an element shares with the others of its name.
    fn identify(&mut self, node: Node<'_>) {
        self.name("type");
        self.out.push(match node.node_type() {
            NodeType::Document => "\"document\"",
            NodeType::Text => "\"text\"",
            NodeType::Comment => "\"comment\"",
            NodeType::Doctype => "\"doctype\"",
            NodeType::Instruction => "\"instruction\"",
            NodeType::Code => "\"code\"",
            NodeType::Element => "\"element\"",
        });
        if node.is_element() {
            self.element(node);
        } else if let Some(doctype) = node.as_doctype() {
            self.string("name", doctype.name());
            self.string("public_id", doctype.public_id());
            self.string("system_id", doctype.system_id());
        } else if let Some(instruction) = node.as_instruction() {
            self.string("target", Some(instruction.target()));
            self.string("data", Some(instruction.data()));
        } else if node.value().is_some() {
            self.string("text", node.value());
        } else {
            self.string("encoding", node.document.encoding().map(|encoding| encoding.name()));
        }
    }

    fn element(&mut self, node: Node<'_>) {
        self.string("name", node.name());
        self.string("namespace", node.namespace());
        match node.kind() {
            Some(custom @ Kind::Custom(_)) => self.string("kind", Some(&custom.to_string())),
            kind => {
                let keyword = Kind::KEYWORDS.iter().find(|&&(_, each)| Some(each) == kind);
                self.string("kind", keyword.map(|&(word, _)| word));
            }
        }
    }

    #[inline]
    fn attributes(&mut self, node: Node<'_>) {
        if node.is_implied() {
            self.flag("implied");
        }
        self.name("attributes");
        self.open("{");
        node.attributes().for_each(|each| self.any_string(each.name(), each.value()));
        self.close("}");
    }

    fn place(&mut self, node: Node<'_>) {
        self.name("span");
        let Some((span, position)) = node.span().zip(node.position()) else {
            return self.out.push("null");
        };
        self.open("{");
        let numbers = [span.start(), span.end(), position.line(), position.column()];
        for (name, number) in ["start", "end", "line", "column"].into_iter().zip(numbers) {
            self.name(name);
            write!(self.out, "{number}");
        }
        if let file @ Some(_) = node.document.source_name(span) {
            self.string("file", file);
        }
        self.close("}");
    }

    fn flag(&mut self, name: &'static str) {
        self.name(name);
        self.out.push("true");
    }

    #[inline(always)]
    fn string(&mut self, name: &'static str, value: Option<&str>) {
        self.name(name);
        match value {
            Some(value) => self.out.push_json(value),
            None => self.out.push("null"),
        }
    }

    /// For a name that may need escapes.
    #[inline(always)]
    pub fn any_name(&mut self, name: &str) {
        self.separate();
        self.out.push_json(name);
        self.colon();
    }

    #[inline]
    pub fn any_string(&mut self, name: &str, value: &str) {
        self.any_name(name);
        self.out.push_json(value);
    }

    fn any_value(&mut self, name: &str, value: &serde_json::Value) {
        if let Some(text) = value.as_str() {
            return self.any_string(name, text);
        }
        self.any_name(name);
        self.out.push(&value.to_string());
    }

    // Inlined, a name is copied as a constant.
    #[inline(always)]
    fn name(&mut self, name: &'static str) {
        self.separate();
        self.out.push_all(["\"", name, "\""]);
        self.colon();
    }

    fn colon(&mut self) {
        self.out.push(":");
        if self.pretty {
            self.out.push(" ");
        }
    }

    #[inline]
    pub fn separate(&mut self) {
        if !std::mem::take(&mut self.is_first) {
            self.out.push(",");
        }
        if self.pretty {
            self.out.new_line(self.nesting);
        }
    }

    #[inline(always)]
    pub fn open(&mut self, bracket: &str) {
        self.out.push(bracket);
        (self.nesting, self.is_first) = (self.nesting + 1, true);
    }

    #[inline(always)]
    pub fn close(&mut self, bracket: &str) {
        self.nesting -= 1;
        if !std::mem::take(&mut self.is_first) && self.pretty {
            self.out.new_line(self.nesting);
        }
        self.out.push(bracket);
    }
}
