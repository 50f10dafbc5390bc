import assert from "node:assert/strict";
import { test } from "node:test";

import { article, clean, data, LimitError, parse, Policy, suggest, TableError } from "pleach";

const STORY = `<title>Brewing Assam | Tea Notes</title><nav><a href=/>Home</a></nav>
  <article><h1>Brewing Assam</h1>
  <p onclick=f()>Warm the pot, and give the <a href=/leaves>leaves</a> four minutes in water that has just boiled.
  <p class=more>Pour it through a strainer, and add the milk last if you take any at all.</article>`;

test("an article is the same from a string, from bytes and from a document", () => {
  const [doc, bytes] = [parse(STORY), Buffer.from(STORY)];
  const all = [article(STORY), article(bytes), article(doc)];
  bytes.fill(0);
  for (const story of all) {
    assert.deepEqual({ ...story }, { ...all[0] });
    assert.deepEqual([story.title, story.text.slice(0, 12), story.author], ["Brewing Assam", "Warm the pot", null]);
    assert.match(story.render("markdown", { frontMatter: true }), /^---\n.*# Brewing Assam/s);
    assert.match(story.nodes[0].text, /Warm the pot/);
    assert.equal(story.chunks(90).at(-1).title, "Brewing Assam");
  }
  assert.equal(all[2].nodes[0].document, doc);
});

test("an article takes its options, and leaves the document as it was", () => {
  const doc = parse(STORY);
  const story = article(doc, { url: "https://tea.test/", removeNodes: ".more" });
  assert.match(story.markdown, /\(https:\/\/tea.test\/leaves\)/);
  assert.doesNotMatch(story.html, /strainer|onclick/);
  assert.equal(doc.source, STORY);
  assert.match(article(STORY, { clean: false }).html, /onclick/);
  assert.doesNotMatch(article(STORY, { links: false }).markdown, /\/leaves/);
  assert.throws(() => article(STORY, { limits: { nodes: 5 } }), LimitError);
  assert.throws(() => article(STORY, { hints: "nonsense = 1" }), TableError);
  assert.throws(() => article(doc, { fragment: true }), /parsed already/);
  assert.throws(() => article(doc.root), TypeError);
});

test("each way to clean gives the same safe HTML", () => {
  const dirty = "<?xml version='1.0'?><p onclick=f()><a href=javascript:f()>Thé</a><script>f()</script>";
  for (const input of [dirty, Buffer.from(dirty), parse(dirty, { syntax: "html" }).selectOne("p")]) {
    assert.equal(clean(input), "<p><a>Thé</a></p>");
  }
  assert.match(clean(dirty, { document: true }), /<html>.*<body><p><a>Thé/);
});

test("a policy is made of its options", () => {
  const html = "<a href=x id=y title=z><i>Tea</i></a><svg><path d=M0 /></svg>";
  assert.equal(clean(html, { policy: null, allow: { a: ["href"], "*": ["title"] } }), '<a href="x" title="z">Tea</a>');
  assert.equal(clean(html, { policy: null, allow: new Set(["i"]) }).trim(), "<i>Tea</i>");
  assert.equal(clean(html, { policy: "[element.i]" }).trim(), "<i>Tea</i>");
  assert.match(clean(html, { svg: true, base: "https://tea.test/" }), /href="https:\/\/tea.test\/x".*<path/);
  assert.equal(clean("<blink>", { escape: true }), "&lt;blink&gt;");
  const own = new Policy(new Policy("comment", { linkRel: "ugc" }), { linkify: true });
  assert.match(clean("www.tea.test", { policy: own }), /rel="ugc"/);
});

test("a mistake in a policy is refused, and never passed over", () => {
  assert.throws(() => new Policy("coment"), /comment/);
  assert.throws(() => new Policy(""), TableError);
  assert.throws(() => new Policy("prose", { allow: ["script"] }), { name: "TableError", line: null });
  assert.throws(() => clean("", { ALLOWED_TAGS: [] }), /no option is named `ALLOWED_TAGS`/);
  assert.throws(() => clean("", "comment"), TypeError);
  assert.throws(() => clean(undefined), TypeError);
});

test("data gives the items of a type, and warns of a broken block", () => {
  const block = (json) => `<script type=application/ld+json>${json}</script>`;
  const page = block('{"@type":"Product","offers":{"@type":"Offer","price":4}}') + block("{]");
  const warnings = [];
  const { items } = data(page, { type: "Offer", onWarning: (it) => warnings.push(it) });
  assert.deepEqual([items, warnings.length], [[{ "@type": "Offer", price: 4 }], 1]);
  assert.equal(data("<meta property=og:title content=Tea>", { url: "https://tea.test/" }).url, "https://tea.test/");
});

test("a guess gives its own samples", () => {
  const card = (tea, at) => `<li class=tea><h2>${tea}</h2><span class=price>€${at + 4}.50</span>`;
  const doc = parse(`<ul>${["Assam", "Sencha", "Keemun", "Oolong"].map(card).join("")}</ul>`);
  const [{ selector, count, fields, samples }] = suggest(doc);
  assert.equal(count, 4);
  assert.deepEqual(doc.records(selector, fields).slice(0, 3), samples);
});
