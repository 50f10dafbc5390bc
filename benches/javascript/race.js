// node --expose-gc race.js FOLDER [JOB...] times each job on the folder's pages, as strings. The entrants take
// turns, and each keeps its best processor time. That includes the engine's other threads, and so
// the collection of an entrant's garbage.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import * as cheerio from "cheerio";
import createPurifier from "dompurify";
import { parseDocument } from "htmlparser2";
import { JSDOM, VirtualConsole } from "jsdom";
import * as parse5 from "parse5";

import { article, clean, parse } from "../../js/dist/pleach.js";

const [folder, ...chosen] = process.argv.slice(2);
const all = readdirSync(folder).map((name) => readFileSync(join(folder, name), "utf8"));
const purifier = createPurifier(new JSDOM("", { virtualConsole: new VirtualConsole() }).window);
const quiet = { onWarning() {} };

const onTree = (job) => (page) => {
  const doc = parse(page, quiet);
  job(doc);
  doc.free();
};

function linksByCheerio(page) {
  const $ = cheerio.load(page);
  return $("a[href]")
    .toArray()
    .map((link) => link.attribs.href);
}

// DOMPurify takes so long that it gets every fifth page.
const JOBS = {
  parse: [7, all, { pleach: onTree(() => {}), parse5: parse5.parse, htmlparser2: parseDocument }],
  links: [
    5,
    all,
    { pleach: onTree((doc) => doc.select("a[href]").map((link) => link.get("href"))), cheerio: linksByCheerio },
  ],
  clean: [
    3,
    all.filter((_, place) => place % 5 === 0),
    { pleach: (page) => clean(page), DOMPurify: (page) => purifier.sanitize(page) },
  ],
  markdown: [5, all, { pleach: onTree((doc) => doc.markdown) }],
  article: [5, all, { pleach: (page) => article(page, quiet) }],
};

function seconds(job, pages) {
  const start = process.cpuUsage();
  pages.forEach((page) => job(page));
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1e6;
}

function race(name, [rounds, pages, entrants]) {
  const best = new Map(Object.keys(entrants).map((entrant) => [entrant, Infinity]));
  for (let round = 0; round < rounds; round++) {
    for (const [entrant, job] of Object.entries(entrants)) {
      // An entrant would otherwise pay for the garbage of the one before it.
      globalThis.gc();
      best.set(entrant, Math.min(best.get(entrant), seconds(job, pages)));
    }
  }
  const megabytes = pages.reduce((sum, page) => sum + Buffer.byteLength(page), 0) / 1e6;
  for (const [entrant, time] of best) {
    const ratio = entrant === "pleach" ? "" : `pleach is ${(time / best.get("pleach")).toFixed(1)} times as fast`;
    console.log(name.padEnd(9), entrant.padEnd(12), (megabytes / time).toFixed(1).padStart(7), "MB/s ", ratio);
  }
}

/** Prints the process's memory as it goes through 100,000 pages, each cut to 10 KB, without yielding. */
function memory() {
  const pages = all.map((page) => page.slice(0, 10_000));
  const jobs = {
    clean: (page) => clean(page),
    article: (page) => article(page, quiet),
    freed: onTree(() => {}),
    "not freed": (page) => parse(page, quiet),
  };
  for (const [name, job] of Object.entries(jobs)) {
    const sizes = [];
    for (let turn = 1; turn <= 100_000; turn++) {
      job(pages[turn % pages.length]);
      if (turn % 20_000 === 0) sizes.push(Math.round(process.memoryUsage.rss() / 1e6));
    }
    console.log(name.padEnd(9), sizes.join(" "), "MB after each 20,000 pages");
  }
}

for (const file of ["pleach.wasm", "pleach.js"]) {
  const bytes = readFileSync(new URL(`../../js/dist/${file}`, import.meta.url));
  console.log(`${file}: ${bytes.length} bytes, ${gzipSync(bytes, { level: 9 }).length} gzipped`);
}
for (const name of chosen.length > 0 ? chosen : Object.keys(JOBS)) {
  if (name === "memory") memory();
  else race(name, JOBS[name]);
}
