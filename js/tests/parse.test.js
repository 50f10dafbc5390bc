import assert from "node:assert/strict";
import { test } from "node:test";
import { runInNewContext } from "node:vm";

import { builtins, parse, ParseError, TableError } from "pleach";

const latin1 = (text) => Uint8Array.from(text, (character) => character.charCodeAt(0));

function warningsOf(input, options) {
  const warnings = [];
  parse(input, { ...options, onWarning: (message) => warnings.push(message) });
  return warnings;
}

test("a string and each sort of bytes give the same tree", () => {
  const page = "<p>Thé 🍵";
  const bytes = new TextEncoder().encode(`..${page}`).subarray(2);
  const foreign = runInNewContext("Uint8Array.from(bytes)", { bytes });
  for (const input of [page, bytes, Buffer.from(page), bytes.slice().buffer, foreign]) {
    assert.equal(parse(input).html, `<html><head></head><body><p>Thé 🍵</p></body></html>`);
  }
});

test("bytes are read in their encoding, and written back in it", () => {
  const bytes = latin1("<meta charset=latin1>\r\n<p>caf\xe9");
  const doc = parse(bytes);
  assert.deepEqual([doc.encoding, doc.selectOne("p").text], ["windows-1252", "café"]);
  doc.selectOne("p").set("title", "thé");
  assert.deepEqual(doc.bytes(), latin1('<meta charset=latin1>\r\n<p title="th\xe9">caf\xe9'));
  assert.equal(parse(Buffer.from("\ufeff<p>茶", "utf16le")).text, "茶");
  assert.equal(parse(latin1("\xe9"), { encoding: "koi8-r" }).text, "И");
});

test("offsets count the units of the string that was given", () => {
  for (const start of ["", "\ufeff", "é茶🍵\r\n".repeat(100), "\ud800 \udfff"]) {
    const page = `${start}<b>🍵</b>${"é".repeat(200)}</i>`;
    const doc = parse(page, { fragment: true });
    const [bold, report] = [doc.selectOne("b"), doc.check().at(-1)];
    assert.equal(page.slice(bold.start, bold.end), "<b>🍵</b>");
    assert.equal(page.slice(report.start, report.end), "</i>");
  }
  const doc = parse(Buffer.from("\ufeff🍵<b>x</b>"));
  assert.equal(doc.source.slice(doc.selectOne("b").start), "<b>x</b>");
});

test("a file's name or start chooses the syntax", () => {
  assert.equal(parse("<rss><link>x</link></rss>", { file: "news.RSS" }).syntax, "xml");
  assert.equal(parse("<?xml version='1.0'?><a/>", { file: "download" }).syntax, "xml");
  assert.equal(parse("{{ a<b }}", { file: "a.jinja", fragment: true }).children[0].type, "code");
  const statement = parse("<OFX><STMTTRN><TRNAMT>-4.50<NAME>Tea</STMTTRN></OFX>", { file: "a.ofx" });
  assert.deepEqual(statement.record({ sum: "TRNAMT::number" }), { sum: -4.5 });
});

test("SGML and XML read their own declarations, and warn of those outside", () => {
  const sgml = "<!DOCTYPE a [<!ELEMENT a - - (b+)><!ELEMENT b - O (#PCDATA)>]><a><b>1<b>2</a>";
  assert.equal(parse(sgml, { syntax: "sgml" }).root.children.length, 2);
  const xml = '<!DOCTYPE a [<!ENTITY e SYSTEM "tea.txt">]><a>&e;</a>';
  assert.match(warningsOf(xml, { syntax: "xml" })[0], /unread-entity/);
  assert.deepEqual(parse("<!doctype html>").doctype, { name: "html", publicId: null, systemId: null });
});

test("rows may name each other, and have their keys in camel case", () => {
  const extend = [
    { name: "x-tab", parents: ["x-tabs"] },
    { name: "x-tabs", content: "x-tab*" },
    { name: "span", selfClosing: true, addAttributes: [{ name: "size", values: ["s"] }] },
  ];
  const doc = parse("<x-tabs><x-tab><span/>1<x-tab>2", { extend, fragment: true });
  assert.equal(doc.html, "<x-tabs><x-tab><span></span>1</x-tab><x-tab>2</x-tab></x-tabs>");
  assert.deepEqual(doc.selectOne("x-tab").row.parents, ["x-tabs"]);
  const size = doc.selectOne("span").row.attributes.find(({ name }) => name === "size");
  assert.deepEqual(size, { name: "size", values: ["s"], default: null, required: false });
});

test("a table may be TOML, as Windows saves it", () => {
  const dtd = '\ufeffsyntax = "sgml"\r\n[element.a]\r\ncontent = "empty"\r\n[element.b]\r\n';
  assert.equal(parse("<b><a>x</b>", { dtd }).root.children.length, 2);
  assert.ok("ofx" in builtins().tables && "jinja" in builtins().extensions);
});

test("a wrong table says where, or what to use", () => {
  assert.throws(() => parse("", { extend: "\n[element.a]\ncontnet = 1" }), { name: "TableError", line: 3 });
  assert.throws(() => parse("", { extend: { name: "a", contnet: "x" } }), { line: null, message: /content/ });
  assert.throws(() => parse("", { extend: "ofx" }), /use dtd: "ofx"/);
  assert.throws(() => parse("", { extend: "jinjer" }), TableError);
  assert.throws(() => parse("", { extend: "rows.toml" }), /reads no files/);
});

test("a document that may be misread gives a warning, by default on the console", (context) => {
  assert.match(warningsOf("<tr><td>Tea")[0], /try fragment: true/);
  assert.deepEqual(warningsOf("<a><b></a>", { syntax: "xml", recover: true }), []);
  assert.throws(() => parse("<a><b></a>", { syntax: "xml" }), ParseError);
  const warn = context.mock.method(console, "warn", () => {});
  parse("<?xml version='1.0'?><rss/>");
  assert.match(warn.mock.calls[0].arguments[0], /^pleach: .*try syntax: "xml"/);
});
