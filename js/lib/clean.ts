// Makes untrusted HTML safe to show.

import { checked, entries, many, type Shape, string } from "./arguments.js";
import { type Document, whole, withNode } from "./document.js";
import { WRITTEN } from "./errors.js";
import { Instance, LONG } from "./instance.js";
import { Node } from "./node.js";
import { PARSE_OPTIONS, type ParseOptions } from "./options.js";
import { type AttributeRule, isName, type Row, rowToml, toml } from "./rows.js";
import type { Input, Job } from "./tree.js";

/** What a policy adds to the one that it extends. Most are the keys of a table file's `[clean]` section. */
export interface PolicyOptions {
  /** More elements: names and rows, or each name's attributes, where `*` stands for every element. */
  allow?: Iterable<string | Row> | { readonly [element: string]: Iterable<AttributeRule> };
  /** Whether to keep drawings too. */
  svg?: boolean;
  /** Whether to show the tags that are not allowed as text. */
  escape?: boolean;
  unwrap?: Iterable<string>;
  drop?: Iterable<string>;
  dropAttributes?: Iterable<string>;
  others?: "unwrap" | "drop" | "escape";
  schemes?: Iterable<string>;
  relativeUrls?: boolean;
  dataImages?: boolean;
  remoteImages?: boolean;
  linkRel?: string;
  idPrefix?: string;
  styleProperties?: Iterable<string>;
  linkify?: boolean;
  declareEncoding?: boolean;
}

const POLICY_OPTIONS: Shape<PolicyOptions> = {
  allow: "any",
  svg: "boolean",
  escape: "boolean",
  unwrap: "object",
  drop: "object",
  dropAttributes: "object",
  others: "string",
  schemes: "object",
  relativeUrls: "boolean",
  dataImages: "boolean",
  remoteImages: "boolean",
  linkRel: "string",
  idPrefix: "string",
  styleProperties: "object",
  linkify: "boolean",
  declareEncoding: "boolean",
};

/** How the HTML is read. */
export interface ReadOptions {
  /** Whether it is a whole page. Otherwise it is read as the content of a `div`. */
  document?: boolean;
  /** Makes URLs absolute, as if the HTML had come from there. */
  base?: string;
}

const READ_OPTIONS: Shape<ReadOptions> = { document: "boolean", base: "string" };

/** One thing that a policy took out, and where it started in the input. */
export interface Removal {
  what: "element" | "tags" | "escaped" | "attribute" | "value" | "comment";
  element: string | null;
  attribute: string | null;
  line: number | null;
  column: number | null;
}

/** The name of a built-in policy, or what errors are to call some TOML and its text. */
type Layer = [name: string, toml: string | null];

function allowed(allow: PolicyOptions["allow"] = []): string {
  if (typeof allow === "string" || Symbol.iterator in Object(allow)) {
    const rows = many(allow as Iterable<string | Row>);
    return rows.map((each) => rowToml(typeof each === "string" ? { name: each } : each)).join("");
  }
  const lists = new Map(entries(allow as Record<string, unknown>, "`allow`").map(([name, own]) => [name, many(own)]));
  const everywhere = `global_attributes = ${toml(lists.get("*") ?? [])}\n`;
  lists.delete("*");
  return everywhere + Array.from(lists, ([name, addAttributes]) => rowToml({ name, addAttributes })).join("");
}

function layersOf(options: PolicyOptions): Layer[] {
  if (Object.keys(options).length === 0) return [];
  const { allow, svg, escape, ...section } = options;
  const text = `clean = ${toml(escape ? { ...section, others: "escape" } : section)}\n${allowed(allow)}`;
  return svg
    ? [
        ["svg", null],
        [WRITTEN.policy, text],
      ]
    : [[WRITTEN.policy, text]];
}

/** What HTML may stay. It is compiled once, and has nothing to free. */
export class Policy {
  readonly #layers: Layer[];
  readonly #json: string;

  /**
   * @param base "prose", "comment", "email", "standard", the text of a table file, another policy, or
   * null to start from nothing.
   * @throws {TableError} If the policy has a mistake, or allows what no policy may.
   */
  constructor(base: Policy | string | null = "prose", options: PolicyOptions = {}) {
    const named = (text: string): Layer => (text === "" || isName(text) ? [text, null] : ["policy", text]);
    const below = base instanceof Policy ? base.#layers : base === null ? [] : [named(string(base, "a policy"))];
    this.#layers = [...below, ...layersOf(checked(options, POLICY_OPTIONS))];
    this.#json = JSON.stringify(this.#layers);
    Instance.for().call((it) => it.checkPolicy(this.#json));
  }

  /** Cleans what `parse` takes, with its options, or else a document or one of its nodes. */
  clean(html: Node | Input, options: ReadOptions & ParseOptions = {}): string {
    const given = checked(options, { ...READ_OPTIONS, ...PARSE_OPTIONS });
    if (typeof html === "string" && html.length <= LONG && Object.keys(given).length === 0) {
      return Instance.for().call((it) => it.cleanText(this.#json, html));
    }
    return this.#call(html, given, (id) => (it) => it.clean(id, this.#json, given.base));
  }

  /** As `clean`, with the list of what was removed. */
  cleanAndList(html: Document | Input, options: ReadOptions & ParseOptions = {}): [html: string, removed: Removal[]] {
    const given = checked(options, { ...READ_OPTIONS, ...PARSE_OPTIONS });
    return JSON.parse(this.#call(whole(html), given, () => (it) => it.cleanAndList(this.#json, given.base)));
  }

  #call(
    html: Node | Input,
    { document, base: _base, ...given }: ReadOptions & ParseOptions,
    job: (id: number) => Job<string>,
  ): string {
    const defaults: ParseOptions = {};
    if (!(html instanceof Node)) {
      // Untrusted text must not choose its own syntax, as it could by starting with `<?xml`.
      if (given.dtd === undefined) defaults.syntax = "html";
      if (!document && !given.fragment) defaults.context = Instance.for().call((it) => it.cleanContext());
    }
    return withNode(html, { ...defaults, ...given }, [], ({ tree }, id) => tree.call(job(id)));
  }
}

export interface CleanOptions extends PolicyOptions, ReadOptions {
  /** The policy that the other options extend. It is "prose" by default. */
  policy?: Policy | string | null;
}

const CLEAN_OPTIONS: Shape<CleanOptions> = { policy: "any", ...READ_OPTIONS, ...POLICY_OPTIONS };

/** Makes untrusted HTML safe to show. It is short for `new Policy(policy, options).clean(html)`. */
export function clean(html: Node | Input, options: CleanOptions = {}): string {
  const { policy: _policy, document, base, ...rest } = checked(options, CLEAN_OPTIONS);
  // Here null is a choice, and `checked` has left it out.
  return new Policy(options.policy, rest).clean(html, { document, base });
}
