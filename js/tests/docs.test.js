// The examples of the manual. Each must pass `tsc --strict`, and give what its `// =>` comments say.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { transformSync } from "esbuild";

const top = new URL("../../", import.meta.url);
const folder = new URL("js/generated/examples/", top);
const manual = readFileSync(new URL("docs/javascript.md", top), "utf8");
const examples = Array.from(manual.matchAll(/^```js\n(.*?)^```$/gms), (found) => ({
  line: manual.slice(0, found.index).split("\n").length,
  code: found[1],
}));

rmSync(folder, { recursive: true, force: true });
mkdirSync(folder, { recursive: true });

for (const { line, code } of examples) {
  test(`the example on line ${line}`, async () => {
    const checked = code.replace(/^(.+);\s\/\/ => (.+)$/gm, "assert.deepEqual($1, $2);");
    assert.ok(checked !== code && !checked.includes("// =>"), "each claim must be checked");
    const file = new URL(`${line}.mjs`, folder);
    const program = `import assert from "node:assert/strict";\n${checked}`;
    writeFileSync(file, transformSync(program, { target: "node20" }).code);
    await import(file);
  });
}

test("the examples and the package's types pass tsc --strict, without the types of Node or the DOM", () => {
  assert.ok(examples.length >= 8);
  examples.forEach(({ line, code }) => writeFileSync(new URL(`${line}.mts`, folder), code));
  const compilerOptions = { strict: true, noEmit: true, module: "nodenext", lib: ["es2022"], types: [] };
  writeFileSync(new URL("tsconfig.json", folder), JSON.stringify({ compilerOptions }));
  const tsc = fileURLToPath(new URL("node_modules/typescript/bin/tsc", top));
  const { status, stdout } = spawnSync(process.execPath, [tsc], { cwd: folder, encoding: "utf8" });
  assert.equal(status, 0, stdout);
});
