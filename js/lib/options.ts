// From the options of a parse to the recipe that `js/src/options.rs` reads.

import { count, entries, many, type Shape, string } from "./arguments.js";
import { WRITTEN } from "./errors.js";
import { isName, type Row, rowToml } from "./rows.js";

/** Bounds on the work that an input may cause. */
export type Limits = {
  readonly [
    Name in "depth" | "nodes" | "size" | "diagnostics" | "cells" | "expansion" | "entityDepth" | "work"
  ]?: number;
};

export interface ParseOptions {
  syntax?: "html" | "xml" | "sgml";
  /** The table: a built-in one's name, or the text of a table file. */
  dtd?: string;
  /** What to add to the table: built-in extensions' names, the text of table files, and rows. */
  extend?: string | Row | Iterable<string | Row>;
  /** Reads bytes in this encoding, whatever the document declares. */
  encoding?: string;
  /** Whether it is a fragment of HTML, a bare `<tr>` included. */
  fragment?: boolean;
  /** Parses a fragment as the content of this element. */
  context?: string;
  /** Whether to read `noscript` as a browser with scripts does. */
  scripting?: boolean;
  /** Whether to repair XML that is not well formed. */
  recover?: boolean;
  /** Whether XML's names have namespaces, as they do by default. */
  namespaces?: boolean;
  /** Where it came from, for absolute URLs and to guess an encoding. */
  url?: string;
  /** The name of the file that it came from, whose ending or start then chooses the syntax. */
  file?: string;
  limits?: Limits;
  /** Is told of each sign that the document was misread. By default it is `console.warn`. */
  onWarning?: (message: string) => void;
}

export const PARSE_OPTIONS: Shape<ParseOptions> = {
  syntax: "string",
  dtd: "string",
  extend: "any",
  encoding: "string",
  fragment: "boolean",
  context: "string",
  scripting: "boolean",
  recover: "boolean",
  namespaces: "boolean",
  url: "string",
  file: "string",
  limits: "object",
  onWarning: "function",
};

/** A built-in name, or what errors are to call some TOML and its text. */
type Rows = [name: string, toml: string | null];

const rowsOf = (text: string, name: string): Rows => (isName(text) ? [text, null] : [name, text]);

function extensions(given: ParseOptions["extend"]): Rows[] {
  const all: Rows[] = [];
  for (const each of many<string | Row>(given)) {
    const last = all.at(-1);
    if (typeof each !== "object" || each === null) all.push(rowsOf(string(each, "`extend`"), "extend"));
    // Rows that stand together are added together, so each may name the others.
    else if (last?.[0] === WRITTEN.rows) last[1] += rowToml(each);
    else all.push([WRITTEN.rows, rowToml(each)]);
  }
  return all;
}

function limit([name, most]: [string, unknown]): [string, number] {
  return [name.replace(/[A-Z]/g, "-$&"), count(most, `the limit \`${name}\``, Number.MAX_SAFE_INTEGER)];
}

/** The module keeps a parser for each recipe, so it has nothing that differs from page to page. */
export function recipeOf({ dtd, extend, limits = {}, url: _url, file: _file, ...plain }: ParseOptions): string {
  return JSON.stringify({
    ...plain,
    dtd: dtd === undefined ? undefined : rowsOf(dtd, "dtd"),
    extend: extensions(extend),
    limits: Object.fromEntries(entries(limits, "`limits`").map(limit)),
  });
}
