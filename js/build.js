// Builds the package into js/dist. PLEACH_PROFILE=dev gives a large, slow module in much less time.

import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

import { build } from "esbuild";

const TARGET = "wasm32-unknown-unknown";
const profile = process.env["PLEACH_PROFILE"] ?? "wasm";

/**
 * Runs a program, and gives its output. A program that fails has said why.
 * @param {string} program
 * @param {string[]} words
 */
function run(program, words) {
  try {
    return execFileSync(program, words, { encoding: "utf8", maxBuffer: 1 << 28, stdio: ["ignore", "pipe", "inherit"] });
  } catch (error) {
    const { code, stdout } = /** @type {{ code?: string, stdout?: string }} */ (error);
    console.error(code === "ENOENT" ? `${program} was not found.` : program === "cargo" ? "" : stdout);
    console.error(`Building pleach takes Rust, after \`rustup target add ${TARGET}\`.`);
    return process.exit(1);
  }
}

/** Compiles the binding, and gives the module's path. */
function compile() {
  process.env["CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS"] ??= "-Ctarget-feature=+simd128";
  const choice = ["--locked", "--package=pleach-js", `--target=${TARGET}`, `--profile=${profile}`];
  const messages = run("cargo", ["build", ...choice, "--message-format=json-render-diagnostics"]);
  /** @type {string[]} */
  const files = messages
    .trim()
    .split("\n")
    .flatMap((line) => JSON.parse(line).filenames ?? []);
  return files.findLast((file) => file.endsWith(".wasm")) ?? "";
}

/**
 * Writes the glue as a function, so that each call of it serves a new instance of the module.
 * @param {string} module
 */
function writeGlue(module) {
  run("cargo", ["run", "--locked", "--package=pleach-bindgen", "--", module, "js/generated"]);
  const [code, types] = ["js", "d.ts"].map((it) => readFileSync(`js/generated/native.${it}`, "utf8"));
  // The parameters hide two globals. The glue would look in `document` for a script that it is not.
  const glue = `export function newGlue(FinalizationRegistry, document) {\n${code}\nreturn wasm_bindgen;\n}\n`;
  writeFileSync("js/generated/native.js", glue);
  const declaration = "export function newGlue(registry: unknown): typeof wasm_bindgen;";
  writeFileSync("js/generated/native.d.ts", `${types}\n${declaration}\nexport type { wasm_bindgen as Native };\n`);
}

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
writeGlue(compile());
rmSync("js/dist", { recursive: true, force: true });
await build({
  entryPoints: ["js/lib/index.ts"],
  outfile: "js/dist/pleach.js",
  bundle: true,
  format: "esm",
  target: "es2022",
});
copyFileSync("js/generated/native_bg.wasm", "js/dist/pleach.wasm");
run(process.execPath, ["node_modules/typescript/bin/tsc", "--project", "js/lib"]);
