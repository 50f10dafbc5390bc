// Drives the playground in the Chromium that is on the PATH. SCREENSHOTS=FOLDER keeps pictures of it.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { after, before, test } from "node:test";

import { chromium } from "playwright-core";

const PATIENCE = 120_000;
const requests = [];
const errors = [];
let server, browser, page, address;

before(async () => {
  server = spawn(process.execPath, ["serve.js"], { cwd: import.meta.dirname, stdio: ["ignore", "pipe", "inherit"] });
  const [line] = await Promise.race([once(server.stdout, "data"), once(server, "exit")]);
  [address] = String(line).match(/http:\/\/127\.0\.0\.1:\d+\//);
  const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  const context = await browser.newContext({
    viewport: { width: 1280, height: 720 },
    permissions: ["clipboard-read", "clipboard-write"],
  });
  context.setDefaultTimeout(PATIENCE);
  context.on("request", (request) => requests.push(request.url()));
  page = await context.newPage();
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  await page.goto(address);
});

after(async () => {
  await browser?.close();
  server?.kill();
});

const settled = () => page.waitForSelector("main[aria-busy=false]");
const line = (text) => page.getByRole("treeitem").filter({ hasText: text }).first();

/** The text of each element that a selector finds, once the page has caught up. */
async function texts(selector) {
  await settled();
  return page.locator(selector).allTextContents();
}

const text = async (selector) => (await texts(selector)).join("");

/** Each line of the tree that is in sight, as its depth and its label. */
async function tree() {
  await settled();
  return page
    .getByRole("treeitem")
    .evaluateAll((all) => all.map((it) => `${it.ariaLevel} ${it.children[1].textContent}`));
}

async function picture(name) {
  await settled();
  if (process.env.SCREENSHOTS)
    await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png`, fullPage: true });
}

async function example(label) {
  await page.getByLabel("Example").selectOption({ label });
  await settled();
}

/** Drops a file whose bytes are the codes of these characters. */
async function drop(name, content) {
  const dataTransfer = await page.evaluateHandle(
    (file) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(file.content, (it) => it.charCodeAt(0))], file.name));
      return transfer;
    },
    { name, content },
  );
  await page.dispatchEvent("#source .cm-content", "drop", { dataTransfer });
  await page.waitForFunction((given) => document.getElementById("file").value === given, name);
  await settled();
}

test("it opens on a row that mends the tree", async () => {
  assert.deepEqual((await tree()).slice(0, 3), ["1 h1", "2 icon", '2 "Your basket"']);
  assert.match(await text("#commands"), /^pleach --extend rows.toml --fragment basket.html\npleach check /);
  await picture("first");
  await page.getByLabel("Use them").uncheck();
  assert.deepEqual((await tree()).slice(0, 3), ["1 h1", "2 icon", '3 "Your basket"']);
  assert.doesNotMatch(await text("#commands"), /--extend/);
  await picture("without-rows");
  await page.getByLabel("Use them").check();
});

test("implied elements and reports are marked in the source and the tree", async () => {
  assert.deepEqual(await texts("#source .implied"), ["<tbody>"]);
  assert.deepEqual(await texts("#tree .implied"), ["tbody (implied)"]);
  assert.equal(await text("#source .error"), "</b>");
  assert.deepEqual(await texts("#tree .badge"), ["● dropped-end-tag"]);
  await page.locator(".report").click();
  assert.match(await text("#tree .chosen"), /dropped-end-tag/);
});

test("pointing at a node marks its source, and the reverse", async () => {
  await line("/pay").hover();
  assert.equal(await text("#source .pointed"), "<a href=/pay>Pay now</a>");
  await page.locator("#source .text", { hasText: "Assam" }).hover();
  assert.equal(await text("#tree .pointed"), '"Assam"');
});

test("a chosen node shows its six columns, and a selector that finds it", async () => {
  await line("leaf").click();
  const [names, values] = [await texts("#node dt"), await texts("#node dd")];
  assert.deepEqual(names, ["selector", "name", "content", "attributes", "parents", "kind", "htext"]);
  assert.deepEqual(values.slice(1, 4), ["icon", "empty", "name"]);
  await page.mouse.move(0, 0);
  await picture("chosen");
  await page.fill("#query", values[0]);
  assert.equal(await text("#source .match"), "<icon name=leaf>");
});

test("the box takes CSS or XPath", async () => {
  await page.fill("#query", "td");
  assert.deepEqual(
    [await texts("#tree .match"), await text("#query-note")],
    [["td", "td"], "2 matches. Enter goes to the next."],
  );
  await page.press("#query", "Enter");
  assert.match(await text("#source .chosen"), /^<td>4.50/);
  await page.fill("#query", "//a[. = 'Pay now']/@href");
  assert.equal(await text("#source .match"), "<a href=/pay>Pay now</a>");
  assert.match(await text("#commands"), /^pleach select --xpath '\/\/a\[. = '\\''Pay now'\\''\]\/@href' /);
  await page.fill("#query", "td >");
  assert.match(await text("#query-note.failed"), /column \d/);
  await page.fill("#query", "td b");
  assert.match(await text("#query-note"), /^No match: td finds 2/);
});

test("the tree follows each keystroke in the source and the rows", async () => {
  await page.getByRole("textbox", { name: "Source" }).press("Control+End");
  await page.keyboard.type("<x>🍵");
  assert.deepEqual((await tree()).slice(-2), ["2 x", '3 "🍵"']);
  await page.getByRole("textbox", { name: "Added rows" }).press("Control+End");
  await page.keyboard.type('[element.x]\ncontent = "emp');
  assert.match(await text("#rows-note"), /^Line 5: /);
  assert.equal(await text("#rows .error"), 'content = "emp');
  await picture("wrong-row");
  await page.keyboard.type('ty"');
  assert.deepEqual([(await tree()).slice(-2), await text("#rows-note")], [["2 x", '2 "🍵"'], ""]);
});

test("a link holds the state", async () => {
  const shown = [await tree(), await page.inputValue("#query")];
  assert.equal(page.url(), address);
  await page.click("#share");
  await page.getByText("The link is copied").waitFor();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await page.reload();
  assert.deepEqual([await tree(), await page.inputValue("#query")], shown);
  assert.equal(page.url(), link);
  await page.goto(link.slice(0, -12));
  await page.getByText("The link is damaged").waitFor();
});

test("each example shows what it says", async () => {
  await example("A template");
  assert.match((await tree())[2], /^3 {% for/);
  await picture("template");
  await example("A bank statement");
  assert.equal(await text("#query-note"), "The value is 94.5.");
  await picture("statement");
  await example("A feed");
  assert.match(await text("#result .cm-content"), /## Assam is back/);
  await page.getByRole("textbox", { name: "Source" }).fill("<a>\n<b></a>");
  await page.fill("#file", "a.xml");
  assert.match(await text("#source-note"), /^Line 2: .*repaired/s);
  assert.match(await text("#commands"), /--recover/);
});

test("the tabs give the records, Markdown, the article and the cleaned HTML", async () => {
  await example("A shop's page");
  assert.deepEqual((await texts("#result td")).slice(0, 2), ["Assam", "€4.50"]);
  await picture("records");
  const shown = async (name) => {
    await page.getByRole("tab", { name }).click();
    return text("#result .cm-content");
  };
  assert.match(await shown("Markdown"), /\[Home\].*# New teas/);
  assert.match(await shown("Article"), /^# New teasThree teas/);
  assert.match(await shown("Cleaned HTML"), /<p>Three teas/);
  assert.doesNotMatch(await text("#result .cm-content"), /track/);
  assert.match(await text("#commands"), /pleach clean --document shop.html$/);
});

test("the keyboard reaches every pane, and walks the tree and the tabs", async () => {
  await example("One row mends a tree");
  await page.focus("#example");
  const stops = [];
  for (let turn = 0; turn < 12; turn++) {
    await page.keyboard.press("Tab");
    stops.push(await page.evaluate(() => document.activeElement.closest("[id]").id));
  }
  assert.equal(
    stops.join(" "),
    "open share file fragment source query tree uses-rows rows check result-list result-list",
  );
  await page.focus("#tree");
  for (const key of ["End", "ArrowLeft"]) await page.keyboard.press(key);
  assert.equal(await text("#source .chosen"), "<a href=/pay>Pay now</a>");
  await page.getByRole("textbox", { name: "Source" }).press("ArrowRight");
  assert.equal(await text("#tree [aria-selected=true]"), "h1");
  await page.locator("#check").press("ArrowRight");
  assert.match(await text("#result .cm-content"), /^# Your basket/);
});

test("it fits a narrow screen, and follows the dark scheme", async () => {
  await example("A feed");
  const background = () => page.locator("body").evaluate((body) => getComputedStyle(body).backgroundColor);
  const light = await background();
  await page.emulateMedia({ colorScheme: "dark" });
  assert.notEqual(await background(), light);
  await picture("dark");
  await page.setViewportSize({ width: 375, height: 700 });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375);
  assert.ok((await page.locator("#tree").boundingBox()).width > 340);
  await picture("narrow");
  await page.emulateMedia({ colorScheme: "light" });
  await page.setViewportSize({ width: 1280, height: 720 });
});

test("a dropped file is read in its encoding, and only ever as text", async () => {
  const hostile = `<img src=${address}bait onerror=window.ran=1><script>window.ran=1</script><link rel=stylesheet href=${address}bait>`;
  const escaped = hostile.replaceAll("<", "&lt;");
  await drop(
    "saved.HTM",
    `<meta charset=latin1>\r\n<p>caf\xe9${hostile}<ul>${[1, 2, 3, 4].map((it) => `<li><a href=/${it}>${it}${escaped}</a>`).join("")}`,
  );
  assert.ok((await tree()).includes('4 "café"'));
  await line("café").hover();
  assert.equal(await text("#source .pointed"), "café");
  for (const tab of await page.getByRole("tab").all()) {
    await tab.click();
    await settled();
    assert.equal(await page.locator("main :is(img[src], script, link, a)").count(), 0);
  }
  assert.equal(await page.evaluate(() => window.ran), undefined);
});

test("a page of 2 MB draws only what is in sight, and takes keys while it is parsed", async () => {
  const item = (_, place) => `<li><a href=/${place}>Tea ${place}</a> ${"leaves ".repeat(140)}\n`;
  await drop("large.html", `<!doctype html><ul>\n${Array.from({ length: 2000 }, item).join("")}`);
  await page.getByRole("textbox", { name: "Source" }).press("Control+End");
  await page.keyboard.type("<hr><li>Last");
  assert.ok((await tree()).includes('5 "Last"'));
  assert.ok((await page.locator("main *").count()) < 2000);
  await picture("large");
});

test("nothing but the page's own files was loaded, and nothing went wrong", () => {
  const paths = new Set(requests.map((url) => url.replace(address, "/").replace(/#.*/, "")));
  assert.deepEqual([...paths].toSorted(), ["/", "/main.js", "/pleach.wasm", "/style.css", "/worker.js"]);
  assert.deepEqual(errors, []);
});
