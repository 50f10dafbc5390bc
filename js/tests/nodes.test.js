import assert from "node:assert/strict";
import { test } from "node:test";
import { inspect } from "node:util";

import { Document, EditError, Markup, parse, XPath } from "pleach";

const names = (nodes) => nodes.map((node) => node.name ?? node.type);

test("a node knows its neighbours, and has one object", () => {
  const doc = parse("<ul><li>1</li> <li id=b>2</li><!--c--><li>3</ul>");
  const item = doc.selectOne("#b");
  assert.deepEqual(names(item.ancestors), ["ul", "body", "html", "document"]);
  assert.deepEqual(names([item.previousSibling, item.nextSibling]), ["text", "comment"]);
  assert.deepEqual([item.previousElementSibling.text, item.nextElementSibling.text], ["1", "3"]);
  assert.deepEqual(names([...item.previousSiblings, ...item.nextSiblings]), ["text", "li", "comment", "li"]);
  assert.deepEqual(names(doc.elements("head", "ul")), ["head", "ul"]);
  assert.equal(item.parent.descendants.length, 8);
  assert.ok(doc.xpathOne("//*[@id]") === item && item.closest("li") === item && item.matches("ul > *"));
  assert.ok(doc.root.parent === doc && item.document instanceof Document && doc.parent === null);
  assert.deepEqual([doc.root.isImplied, doc.root.start, item.isImplied], [true, null, false]);
  assert.deepEqual([item.selector(), inspect(item)], ["#b", "[pleach: <li> at line 1]"]);
});

test("a name from the document is only ever a key", () => {
  const node = parse("<p __proto__=a constructor=b>").selectOne("p");
  assert.deepEqual(Object.entries(node.attrs), [
    ["__proto__", "a"],
    ["constructor", "b"],
  ]);
  assert.deepEqual([node.attrs.toString, node.has("CONSTRUCTOR"), node.get("x")], [undefined, true, null]);
  assert.throws(() => (node.attrs.id = "lost"), TypeError);
  const [row] = parse("<table><tr><th>__proto__<tr><td>x").selectOne("table").rows();
  assert.deepEqual(Object.entries(row), [["__proto__", "x"]]);
});

test("XML has namespaces and instructions", () => {
  const doc = parse('<?go now?><a><s:b xmlns:s="urn:s">1</s:b></a>', { syntax: "xml" });
  const [inner] = doc.root.children;
  assert.deepEqual([inner.name, inner.localName, inner.namespace], ["s:b", "b", "urn:s"]);
  assert.deepEqual([doc.children[0].target, doc.children[0].text], ["go", "now"]);
  assert.equal(doc.xpath("sum(//t:b)", { namespaces: { t: "urn:s" } }), 1);
  assert.throws(() => doc.xpath("//t:b"), /bind it with namespaces/);
  assert.equal(String(inner), inner.xml);
  assert.deepEqual(parse("<a><b>1</b></a>", { syntax: "xml" }).toDict(), { a: { b: "1" } });
});

test("XPath's values and variables cross whole", () => {
  const doc = parse("<a href=x>1</a><a href=y>2</a>");
  const links = doc.select("a");
  for (const value of [0.1 + 0.2, 1e21, -Infinity, NaN, "7", "", true]) {
    assert.equal(doc.xpath("$value", { variables: { value } }), value);
  }
  assert.deepEqual(doc.xpath("$all[2]/@href | $one/text()", { variables: { all: links, one: links[0] } }), ["1", "y"]);
  assert.equal(doc.xpathOne("//b"), null);
  assert.deepEqual(
    doc.select(new XPath("//@href")).map((node) => links.indexOf(node)),
    [0, 1],
  );
  assert.throws(() => doc.select(new XPath("1")), { name: "SelectorError" });
  assert.throws(() => parse("").xpath("$it", { variables: { it: links } }), /another document/);
});

test("records nest, and warn of a field that is not finished", () => {
  const warnings = [];
  const doc = parse("<p><a href=/x>1</a><a href=/y>2</a></p>", { onWarning: (it) => warnings.push(it) });
  const fields = { links: [["a", { n: "::number" }]], own: { none: "b" } };
  assert.deepEqual(doc.records(new XPath("//p"), fields), [{ links: [{ n: 1 }, { n: 2 }], own: { none: null } }]);
  assert.deepEqual(warnings, []);
  doc.record({ url: "a::url" });
  assert.match(warnings[0], /parse it with `url`/);
  assert.match(doc.explain("p > b"), /`p` finds 1/);
  fields.own = fields;
  assert.throws(() => doc.record(fields), RangeError);
});

test("tables and forms", () => {
  const doc = parse("<table><tr><td rowspan=2>a<td>b<tr></table><form><input name=q value=1><button name=go>");
  assert.deepEqual(doc.selectOne("table").grid(), [
    ["a", "b"],
    ["a", null],
  ]);
  assert.deepEqual(doc.selectOne("form").formData(doc.selectOne("button")), [
    ["q", "1"],
    ["go", ""],
  ]);
  assert.throws(() => doc.rows(), /only a table/);
});

test("each format takes its options", () => {
  const doc = parse("<title>T</title><p>a<br><a href=x>b</a><p hidden>c", { url: "https://tea.test/" });
  assert.equal(doc.selectOne("p").textLine, "a b");
  assert.equal(doc.selectOne("p").innerHtml, 'a<br><a href="x">b</a>');
  assert.doesNotMatch(doc.render("markdown", { links: false, visible: true }), /[xc]/);
  assert.match(doc.render("text", { frontMatter: true }), /^---\ntitle: "?T"?\nurl: "?https:/);
  assert.equal(JSON.parse(doc.selectOne("a").render("json", { pretty: true })).name, "a");
  assert.equal(doc.chunks(100, { format: "text" })[0].url, "https://tea.test/");
  assert.throws(() => doc.render("pdf"), /no format is named `pdf`/);
});

test("edits keep the rest of the source, and text stays text", () => {
  const doc = parse("<DIV  id=a><I>1</I><U>2</U><S>3</S><Q>4</Q></DIV>", { fragment: true, url: "https://tea.test/" });
  const [first, second, third, fourth] = doc.root.children;
  first.rename("em");
  second.unwrap();
  third.replaceWith(new Markup("<a href=x>5</a>"));
  fourth.remove();
  fourth.setText("<b>");
  first.insertBefore(fourth);
  doc.root.append(doc.createElement("hr"));
  doc.resolveUrls();
  assert.deepEqual([doc.root.delete("id"), doc.root.delete("id")], [true, false]);
  assert.equal(doc.html, '<div><q>&lt;b&gt;</q><em>1</em>2<a href="https://tea.test/x">5</a><hr></div>');
  assert.match(doc.source, /^<DIV\s*><Q>&lt;b/);
  first.setInnerHtml("<div></div>");
  assert.deepEqual(
    doc.check().map(({ code }) => code),
    ["element-not-allowed"],
  );
  assert.throws(() => parse("<p>").root.append(first), EditError);
  assert.throws(() => first.append(doc.root), EditError);
});

test("a raw value holds a template's code", () => {
  const doc = parse("<a></a>", { extend: "jinja", fragment: true });
  doc.root.set("title", new Markup("{{ name }}"));
  assert.equal(new TextDecoder().decode(doc.forcedBytes()), '<a title="{{ name }}"></a>');
});
