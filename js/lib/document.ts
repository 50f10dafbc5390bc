// The node that holds all others, and what is known of the whole.

/// <reference lib="esnext.disposable" preserve="true" />

import { checked, string } from "./arguments.js";
import { Instance } from "./instance.js";
import { Family, Node } from "./node.js";
import { PARSE_OPTIONS, type ParseOptions } from "./options.js";
import { type Input, Tree } from "./tree.js";
import type { Diagnostic, Doctype } from "./values.js";

/** A parsed document or fragment. */
export class Document extends Node {
  readonly #family: Family;
  readonly #tree: Tree;

  /** @internal */
  constructor(tree: Tree) {
    const [family, top] = [new Family(tree), tree.call((it) => it.top())];
    super(family, top);
    family.known.set(top, this);
    this.#family = family;
    this.#tree = tree;
  }

  /** The first element at the top, such as `html`. */
  get root(): Node | null {
    return this.#family.one((it) => it.rootElement());
  }

  /** The rules that it was parsed by. */
  get syntax(): "html" | "xml" | "sgml" {
    return this.#tree.call((it) => it.syntax()) as "html" | "xml" | "sgml";
  }

  /** The encoding that its bytes were read in, or null if it was parsed from a string. */
  get encoding(): string | null {
    return this.#tree.call((it) => it.encoding()) ?? null;
  }

  /** The URL that it was parsed with. */
  get url(): string | null {
    return this.#tree.url ?? null;
  }

  get doctype(): Doctype | null {
    return this.#tree.json((it) => it.doctype());
  }

  /** What the parser repaired in XML or left out, such as an entity that it may not read. */
  get diagnostics(): Diagnostic[] {
    return this.#tree.json((it) => it.diagnostics());
  }

  /** Every repair that the parser made and every breach of the table, in source order. */
  check(): Diagnostic[] {
    return this.#tree.json((it) => it.check());
  }

  /** A new element of this document, with no place yet. */
  createElement(name: string): Node {
    string(name, "a name");
    return this.#family.one((it) => it.createElement(name))!;
  }

  /** Makes its URLs absolute, by its `<base>` and by `url` or else the URL it was parsed with. */
  resolveUrls(url?: string): void {
    const location = url === undefined ? this.#tree.url : string(url, "a URL");
    this.#tree.call((it) => it.resolveUrls(location));
  }

  /** Its `source` in the encoding that it was read in, or in UTF-8 if it came from a string. */
  bytes(): Uint8Array {
    return this.#tree.call((it) => it.bytes());
  }

  /** As `bytes`, but it goes ahead where the edits may break a template or be read otherwise. */
  forcedBytes(): Uint8Array {
    return this.#tree.call((it) => it.forcedBytes());
  }

  /** Gives back its memory now. To use it or one of its nodes is then an error. */
  free(): void {
    this.#tree.free();
    this.#family.known.clear();
  }

  [Symbol.dispose](): void {
    this.free();
  }
}

/**
 * Parses a string or bytes, as HTML unless an option says otherwise.
 *
 * @throws {ParseError} If XML is not well formed. HTML always has a tree.
 * @throws {LimitError} If the input is past a limit.
 */
export function parse(input: Input, options: ParseOptions = {}): Document {
  return new Document(new Tree(input, checked(options, PARSE_OPTIONS)));
}

/** The description of each built-in table and extension, by its name. */
export function builtins(): Record<"tables" | "extensions", Record<string, string>> {
  return JSON.parse(Instance.for().call((it) => it.builtins()));
}

/**
 * @internal Does a job on a caller's node, or else on a document that is parsed for it and then freed.
 * `useful` names the options that a node can take.
 */
export function withNode<T>(
  page: Node | Input,
  options: ParseOptions,
  useful: string[],
  job: (family: Family, id: number) => T,
): T {
  if (page instanceof Node) {
    const unused = Object.keys(options).find((name) => !useful.includes(name));
    if (unused) throw new TypeError(`the document is parsed already, so \`${unused}\` is of no use`);
    return job(...Node.partsOf(page));
  }
  const document = new Document(new Tree(page, options));
  try {
    return job(...Node.partsOf(document));
  } finally {
    document.free();
  }
}

/** @internal Refuses one node, where a job reads a whole page. */
export function whole<Page>(page: Page): Page {
  if (page instanceof Node && !(page instanceof Document))
    throw new TypeError("give a whole document, not one of its nodes");
  return page;
}
