import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

import { article, clean, LimitError, parse, PleachError } from "pleach";

const isSound = (doc) => assert.equal(doc.selectOne("p").text, "Tea");

test("a freed document and its nodes throw an ordinary error", () => {
  const [doc, other] = [parse("<p>Tea"), parse("<p>Tea")];
  const node = doc.selectOne("p");
  doc[Symbol.dispose]();
  doc.free();
  for (const use of [() => doc.html, () => node.text, () => node.remove(), () => clean(node), () => article(doc)]) {
    assert.throws(use, (error) => error instanceof PleachError && /has been freed/.test(error.message));
  }
  isSound(other);
});

test("an error has its place, and harms no document", () => {
  const doc = parse("<p>Tea");
  assert.throws(() => doc.select("p >\n>"), { name: "SelectorError", line: 2, column: 1 });
  assert.throws(() => doc.xpath("//p["), { name: "SelectorError", line: 1, column: 5 });
  assert.throws(() => doc.select(":is(".repeat(5000)), { name: "SelectorError" });
  assert.throws(() => parse("\n<b><b><b>", { limits: { depth: 3 } }), { name: "LimitError", line: 2 });
  assert.throws(() => parse("<p>Tea", { limits: { size: 3 } }), LimitError);
  assert.throws(() => parse("", { limits: { entityDepth: 1, depht: 1 } }), /no limit is named `depht`/);
  isSound(doc);
});

test("an argument of the wrong type is a TypeError, and harms no document", () => {
  const doc = parse("<p>Tea");
  const methods = "get has select selectOne matches closest explain xpath record render chunks set delete rename";
  const more = "setText setInnerHtml append replaceWith createElement resolveUrls formData elements";
  for (const value of [null, Symbol("x"), 1n, () => {}, [1, 2, 3]]) {
    `${methods} ${more}`.split(" ").forEach((name) => assert.throws(() => doc[name](value), TypeError, name));
    assert.throws(() => parse(value), TypeError);
  }
  for (const options of [{ fragmnet: true }, { fragment: "no" }, { limits: new Map() }, { extend: [1] }, "xml"]) {
    assert.throws(() => parse("", options), TypeError);
  }
  assert.throws(() => doc.chunks(-1), RangeError);
  isSound(doc);
});

test("an input that is too large is refused before it is copied", () => {
  assert.throws(() => parse(new Uint8Array(2 ** 31)), { name: "LimitError", message: /134217728 bytes/ });
  assert.throws(() => clean("x".repeat(2 ** 27 + 1)), LimitError);
});

test("a deep document needs no stack", () => {
  const doc = parse("<div>".repeat(20_000));
  assert.equal(doc.html.length, 20_000 * 11 + 39);
  assert.equal(doc.xpath("count(//div)"), 20_000);
});

/** Runs a module in a process of its own, and gives what it prints. */
function run(flags, program) {
  const words = [...flags, "--input-type=module", "--eval", `import * as pleach from "pleach";\n${program}`];
  return JSON.parse(execFileSync(process.execPath, words, { cwd: import.meta.dirname, encoding: "utf8" }));
}

/** The start of a module that can see each instance's memory. */
const WATCH = `const memories = [], Real = WebAssembly.Instance;
  WebAssembly.Instance = function (...parts) {
    const instance = new Real(...parts);
    memories.push(new WeakRef(instance.exports.memory));
    return instance;
  };
  const size = () => memories.reduce((sum, each) => sum + (each.deref()?.buffer.byteLength ?? 0), 0);
  const pause = async () => { await new Promise(setImmediate); gc(); await new Promise(setImmediate); };
  const page = "<p>Tea<!--" + "x".repeat(50_000) + "-->";`;

test("memory is flat in a loop that never yields", () => {
  const sizes = run(
    [],
    `${WATCH}
    const loop = (count) => {
      for (let turn = 0; turn < count; turn++) {
        pleach.clean(page), pleach.article(page), pleach.data(page), pleach.parse(page).free();
        try { pleach.parse(page + "<", { syntax: "xml" }); } catch {}
      }
      return size();
    };
    console.log([loop(10), loop(100)]);`,
  );
  assert.equal(sizes[1], sizes[0]);
});

test("the collector frees documents, and then whole instances", () => {
  const [first, second, instances, left] = run(
    ["--expose-gc"],
    `${WATCH}
    const litter = (count, input) => { for (let turn = 0; turn < count; turn++) pleach.parse(input); return size(); };
    const first = litter(100, page);
    await pause();
    const second = litter(50, page);
    const kept = memories.length;
    memories[0].deref().grow(4096);
    litter(1, page);
    await pause(), await pause();
    console.log(JSON.stringify([first, second, memories.length - kept, size()]));`,
  );
  assert.equal(second, first);
  assert.equal(instances, 1);
  assert.ok(left < first, `${left} bytes are left`);
});

test("a job that runs out of memory loses its instance, and not the module", () => {
  const results = run(
    ["--wasm-max-mem-pages=400"],
    `
    const attempt = (job) => { try { return job(); } catch (error) { return error.name + ": " + error.message; } };
    const doc = pleach.parse("<p>Tea");
    const jobs = [() => pleach.parse("x".repeat(15e6)), () => doc.text, () => pleach.parse("<p>Tea").text];
    console.log(JSON.stringify(jobs.map(attempt)));
    doc.free();`,
  );
  assert.match(results[0], /^LimitError: there is not enough memory/);
  assert.match(results[1], /^PleachError: the document was lost/);
  assert.equal(results[2], "Tea");
});
