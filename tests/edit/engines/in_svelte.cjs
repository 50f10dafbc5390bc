// Prints each of the given components that Svelte compiles.

const { readFileSync } = require("node:fs");
const { compile } = require("svelte/compiler");

for (const path of process.argv.slice(2)) {
  try {
    compile(readFileSync(path, "utf8"), { generate: false });
    console.log(path);
  } catch (error) {
    if (error.name !== "CompileError") throw error;
  }
}
