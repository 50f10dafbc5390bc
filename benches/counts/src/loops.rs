//! Hostile documents, and a program's usual loops, all of which must be linear in N.

use std::hint::black_box;

use pleach::edit::Edit;
use pleach::records::{Fields, Query};
use pleach::xpath::XPath;
use pleach::{Document, Dtd, Form, Limit, NodeId, Parser, Place, Row, Selector};

use crate::shapes::shapes;

type Loop = (&'static str, fn(usize));

const LOOPS: &[Loop] = &[
    ("each row, :nth-child", |n| each_row(n, "tr:nth-child(2n) > td")),
    ("each row, :nth-last-of-type", |n| each_row(n, "tr:nth-last-of-type(2) td")),
    ("each row, :contains", |n| each_row(n, "table:contains(none) td")),
    ("each row, :lang", |n| each_row(n, "td:lang(en)")),
    ("each row, preceding::", |n| each_row_by_xpath(n, "preceding::h3[1]", false)),
    ("each row, id()", |n| each_row_by_xpath(n, "id('a')", false)),
    ("each row, an edit and XPath", |n| each_row_by_xpath(n, "text() | @k", true)),
    ("each row, an edit and preceding::", |n| each_row_by_xpath(n, "preceding::h3[1]", true)),
    ("each row, an edit and id()", |n| each_row_by_xpath(n, "id('a')", true)),
    ("nested predicates", nested_predicates),
    ("a field of the parent", field_of_the_parent),
    ("append under many xmlns", append_under_many_prefixes),
    ("set each field", set_each_field),
    ("append to a style", append_to_a_style),
    ("unwrap nested", unwrap_nested),
    ("wrap nested", |n| edit_nested(n, |edit| edit.before("<div>").after("</div>"))),
    ("wrap nested in a fallback", |n| {
        edit_nested(n, |edit| edit.before("<noscript>").after("</noscript>"));
    }),
    ("rename nested to a fallback", |n| edit_nested(n, |edit| edit.rename("noscript"))),
    ("a comment in each nested", |n| edit_nested(n, |edit| edit.prepend("<!--</b>-->"))),
    ("patterns", patterns),
    ("XML with stray <", |n| repaired(&"t<]".repeat(n))),
    ("XML with stray & and end tags", |n| repaired(&"<b>&c</d>".repeat(n))),
    ("XML with unclosed markup", |n| repaired(&"<?b <!c <d e='".repeat(n))),
    ("unclosed code", |n| template("jinja", &"{{ ' {".repeat(n))),
    ("unclosed brackets", |n| template("jinja", &format!("{} }}}}", "{{ {".repeat(n)))),
    ("unclosed blocks", |n| template("liquid", &"{% comment %}".repeat(n))),
    ("openers in a raw block", |n| template("liquid", &format!("{{% raw %}}{}", "{%-".repeat(n)))),
    ("code in one tag", |n| template("jinja", &format!("<p {}>", "{{ a }} b ".repeat(n)))),
    ("code in one value", |n| template("jinja", &format!("<p a='{}'>", "{{ a }}&lt;".repeat(n)))),
    ("tags in a value", |n| template("jsp", &format!("<p a='{}'", "<c:a ".repeat(n)))),
    ("spans around unclosed code", attribute_spans),
    ("check uneven blocks", |n| check(&"{% if a %}<i>{% else %}<i>{% endif %}</i>".repeat(n))),
    ("check an ID in each branch", |n| {
        check(&format!("{{% if a %}}{}{{% endif %}}", "<br id=a>{% elif b %}".repeat(n)));
    }),
    ("check ignored tags", |n| check(&"{# pleach-ignore #}</b>".repeat(n))),
];

pub fn names() -> Vec<&'static str> {
    shapes(1).iter().map(|(name, _)| *name).chain(LOOPS.iter().map(|(name, _)| *name)).collect()
}

pub fn run(name: &str, n: usize, is_counted: bool) -> bool {
    drop(pleach::parse(""));
    if let Some((_, work)) = LOOPS.iter().find(|(each, _)| *each == name) {
        work(if is_counted { n } else { 0 });
    } else {
        let text = shapes(n).into_iter().find(|(each, _)| *each == name).unwrap().1;
        black_box(pleach::parse(if is_counted { &text } else { "" }).unwrap());
    }
    true
}

fn ids(document: &Document, selector: &str) -> Vec<NodeId> {
    document.select(selector).unwrap().map(|node| node.id()).collect()
}

fn each_row(n: usize, selector: &str) {
    let document = pleach::parse(&format!("<table>{}", "<tr><td>tea".repeat(n))).unwrap();
    let selector = Selector::new(selector).unwrap();
    for row in document.select("tr").unwrap() {
        black_box(selector.select(row).count());
        black_box(selector.matches(row.first_child().unwrap()));
    }
}

fn each_row_by_xpath(n: usize, expression: &str, edits: bool) {
    let mut document = pleach::parse(&format!("<h3 id=a>a</h3>{}", "<p>tea".repeat(n))).unwrap();
    let xpath = XPath::new(expression).unwrap();
    for row in ids(&document, "p") {
        if edits {
            document.set_text(row, "milk").unwrap();
        }
        black_box(xpath.evaluate(document.get(row).unwrap()).unwrap());
    }
}

fn nested_predicates(n: usize) {
    let document = pleach::parse(&"<div>".repeat(n)).unwrap();
    black_box(document.xpath("count(//div[.//div[.//q]])").unwrap());
}

fn field_of_the_parent(n: usize) {
    let text = format!("<r>{}<title>T</title></r>", "<p>tea</p>".repeat(n));
    let document = Parser::new(&Dtd::xml()).parse(&text).unwrap();
    let fields = Fields::new().xpath("t", XPath::new("../title").unwrap()).unwrap();
    assert_eq!(fields.records(&Query::css("p").unwrap(), &document).unwrap().len(), n);
}

fn append_under_many_prefixes(n: usize) {
    let prefixes: String = (0..n).map(|i| format!(" xmlns:n{i}='urn:{i}'")).collect();
    let text = format!("<r{prefixes}>{}</r>", "<p/>".repeat(n));
    let edit = Edit::new(Selector::new("p").unwrap()).append("<b/>");
    assert_eq!(edit.apply(&Parser::new(&Dtd::xml()), text.as_bytes()).unwrap().matches(), n);
}

fn set_each_field(n: usize) {
    let mut document = pleach::parse(&"<form><input></form>".repeat(n)).unwrap();
    for form in ids(&document, "form") {
        let view: Form = document.get(form).unwrap().view().unwrap();
        let field = view.fields().next().unwrap().id();
        document.set_attribute(field, "value", "tea").unwrap();
    }
}

fn append_to_a_style(n: usize) {
    let mut document = pleach::parse("<style></style>").unwrap();
    let style = ids(&document, "style")[0];
    for _ in 0..n {
        let rule = document.create_text("p { color: red }").unwrap();
        document.insert(Place::LastIn(style), rule).unwrap();
    }
}

fn unwrap_nested(n: usize) {
    let mut document = pleach::parse(&"<span>tea".repeat(n)).unwrap();
    for span in ids(&document, "span") {
        document.unwrap(span).unwrap();
    }
}

fn edit_nested(n: usize, plan: fn(Edit) -> Edit) {
    let text = format!("tea{}{}", "<span>".repeat(n), "</span>".repeat(n));
    let edit = plan(Edit::new(Selector::new("span").unwrap()));
    assert_eq!(edit.apply(&Parser::default(), text.as_bytes()).unwrap().matches(), n);
}

fn patterns(n: usize) {
    let dtd = Dtd::html().extend((0..n).map(|i| Row::new(format!("x{i}-*")))).unwrap();
    let text: String = (0..n).map(|i| format!("<x{i}-a/>")).collect();
    black_box(Parser::new(&dtd).parse(&text).unwrap());
}

fn template(extension: &str, text: &str) {
    let parser = Parser::new(&Dtd::html().extend_builtin(extension).unwrap());
    black_box(parser.parse(text).unwrap().root().html());
}

fn check(text: &str) {
    let parser = Parser::new(&Dtd::html().extend_builtin("jinja").unwrap()).fragment(true);
    assert_eq!(parser.diagnostics(true).parse(text).unwrap().check().unwrap(), []);
}

fn attribute_spans(n: usize) {
    let dtd = Dtd::html().extend_builtin("svelte").unwrap();
    let parser = Parser::new(&dtd).limit(Limit::Depth, u64::MAX);
    let document = parser.parse(&"<div a='{{b}'>".repeat(n)).unwrap();
    let spans = document.root().descendants().filter_map(|node| node.attribute_span("a"));
    assert_eq!(spans.count(), n);
}

fn repaired(content: &str) {
    black_box(Parser::new(&Dtd::xml()).recover(true).parse(&format!("<a>{content}")).unwrap());
}
