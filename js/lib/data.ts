// The data that a page declares, and the lists that it shows.

import { checked, entries, string, strings } from "./arguments.js";
import { type Document, whole, withNode } from "./document.js";
import { PARSE_OPTIONS, type ParseOptions } from "./options.js";
import type { Input } from "./tree.js";

export interface DataOptions extends ParseOptions {
  /** With a type such as "Product", `items` has each item of that type, nested ones too. */
  type?: string | Iterable<string>;
}

export interface PageData {
  url: string | null;
  items: Record<string, unknown>[];
  opengraph: Record<string, string | string[]>;
  meta: Record<string, string | string[]>;
}

/** Reads the JSON-LD, microdata, RDFa, Open Graph and `meta` elements of a page. */
export function data(page: Document | Input, options: DataOptions = {}): PageData {
  const { type, ...rest } = checked(options, { ...PARSE_OPTIONS, type: "any" });
  const types = strings(type, "`type`");
  return withNode(whole(page), rest, ["url", "onWarning"], ({ tree }) => {
    type Declared = [url: string | null, all: string, chosen: string[], warnings: string[]];
    const [url, all, chosen, warnings] = tree.json<Declared>((it) => it.data(rest.url ?? tree.url, types));
    warnings.forEach((message) => (rest.onWarning ?? tree.warn)(message));
    const { items, opengraph, meta }: PageData = JSON.parse(all);
    return { url, items: types.length > 0 ? chosen.map((each) => JSON.parse(each)) : items, opengraph, meta };
  });
}

export interface SuggestOptions extends ParseOptions {
  /** Names for the fields, each with its value in one record. */
  example?: { readonly [name: string]: string };
}

/** A list that a page shows. `records` takes its selector and its fields as they are. */
export interface Guess {
  selector: string;
  count: number;
  fields: Record<string, string | [string]>;
  samples: Record<string, unknown>[];
}

/** Proposes selectors for the lists of a page, the likeliest first. */
export function suggest(page: Document | Input, options: SuggestOptions = {}): Guess[] {
  const { example = {}, ...rest } = checked(options, { ...PARSE_OPTIONS, example: "object" });
  const values = JSON.stringify(
    entries(example, "`example`").map(([name, value]) => [name, string(value, "an example")]),
  );
  type Found = Omit<Guess, "fields"> & { fields: [string, string][] };
  const found = withNode(whole(page), rest, [], ({ tree }) => tree.json<Found[]>((it) => it.suggest(values)));
  const field = ([name, selector]: [string, string]) =>
    name.endsWith("[]") ? [name.slice(0, -2), [selector]] : [name, selector];
  return found.map((guess) => ({ ...guess, fields: Object.fromEntries(guess.fields.map(field)) }));
}
