// Builds the playground into a folder of static files, and serves it on loopback.

import { fileURLToPath } from "node:url";

import { context } from "esbuild";

const here = (/** @type {string} */ path) => fileURLToPath(new URL(path, import.meta.url));
const outdir = here("../generated/playground");

const site = await context({
  entryPoints: [
    ...["index.html", "style.css", "main.ts", "worker.ts"].map(here),
    { in: fileURLToPath(import.meta.resolve("pleach/pleach.wasm")), out: "pleach" },
  ],
  loader: { ".html": "copy", ".wasm": "copy" },
  entryNames: "[name]",
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  outdir,
});
await site.rebuild();
await site.dispose();

// A context with nothing to build only serves.
const server = await context({});
const chosen = process.env["PORT"];
const { port } = await server.serve({ host: "127.0.0.1", servedir: outdir, ...(chosen && { port: Number(chosen) }) });
console.log(`The playground is at http://127.0.0.1:${port}/`);
