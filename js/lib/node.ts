// A node of a document.

import { checked, count, entries, many, string, strings, wrong } from "./arguments.js";
import type { Document } from "./document.js";
import { EditError, PleachError } from "./errors.js";
import {
  checkedNamespaces,
  type Fields,
  fieldsOf,
  type Namespaces,
  type Query,
  type RecordOf,
  searchOf,
  XPath,
} from "./queries.js";
import type { Job, Tree } from "./tree.js";
import {
  type Chunk,
  type ChunkOptions,
  type Columns,
  type Format,
  Markup,
  type NodeType,
  type RenderOptions,
} from "./values.js";

/** What an edit puts in a place. A node moves, and a string stays text. */
export type Content = Node | string | Markup;

export interface XPathOptions {
  namespaces?: Namespaces;
  /** The value of each `$variable`. */
  variables?: { readonly [name: string]: string | number | boolean | Node | Iterable<Node> };
}

export type XPathValue = (Node | string)[] | string | number | boolean;

const STYLE = { visible: "boolean", links: "boolean", images: "boolean" } as const;

/** @internal A tree, with the one object for each of its nodes that has been asked for. */
export class Family {
  readonly tree: Tree;
  readonly known = new Map<number, Node>();

  constructor(tree: Tree) {
    this.tree = tree;
  }

  node(id: number): Node {
    let node = this.known.get(id);
    if (!node) this.known.set(id, (node = new Node(this, id)));
    return node;
  }

  one(job: Job<number | undefined>): Node | null {
    const id = this.tree.call(job);
    return id === undefined ? null : this.node(id);
  }

  all(job: Job<Uint32Array>): Node[] {
    const nodes = [];
    for (const id of this.tree.call(job)) nodes.push(this.node(id));
    return nodes;
  }
}

/** An element, a run of text, a comment or another node. Each node has one object, so `===` compares them. */
export class Node {
  readonly #family: Family;
  readonly #tree: Tree;
  readonly #id: number;

  /** @internal */
  constructor(family: Family, id: number) {
    this.#family = family;
    this.#tree = family.tree;
    this.#id = id;
  }

  /** @internal */
  static partsOf(node: Node): [family: Family, id: number] {
    return [node.#family, node.#id];
  }

  // What it is.

  get type(): NodeType {
    return this.#tree.call((it) => it.typeOf(this.#id)) as NodeType;
  }

  /** An element's name, with its prefix if it has one. */
  get name(): string | null {
    return this.#tree.call((it) => it.name(this.#id)) ?? null;
  }

  get localName(): string | null {
    return this.#tree.call((it) => it.localName(this.#id)) ?? null;
  }

  /** The URI of an element's namespace. */
  get namespace(): string | null {
    return this.#tree.call((it) => it.namespace(this.#id)) ?? null;
  }

  /** The target of a processing instruction, whose data is its `text`. */
  get target(): string | null {
    return this.#tree.call((it) => it.target(this.#id)) ?? null;
  }

  /** The attributes as they are now. The object is frozen, and `set` changes an attribute. */
  get attrs(): Readonly<Record<string, string>> {
    return Object.freeze(
      Object.setPrototypeOf(
        this.#tree.json((it) => it.attributes(this.#id)),
        null,
      ),
    );
  }

  /** The value of an attribute. Letter case matters only in XML. */
  get(name: string): string | null {
    string(name, "a name");
    return this.#tree.call((it) => it.attribute(this.#id, name)) ?? null;
  }

  has(name: string): boolean {
    return this.get(name) !== null;
  }

  /** An element's row, if the table has one for it. */
  get row(): Columns | null {
    return this.#tree.json((it) => it.row(this.#id));
  }

  /** Whether it is an element that the parser supplied, such as a `tbody` that was left out. */
  get isImplied(): boolean {
    return this.#tree.call((it) => it.isImplied(this.#id));
  }

  /** The line on which it starts, from 1. A node that was implied or added has none. */
  get line(): number | null {
    return this.#tree.call((it) => it.line(this.#id)) ?? null;
  }

  /** The character of that line at which it starts, from 1. */
  get column(): number | null {
    return this.#tree.call((it) => it.column(this.#id)) ?? null;
  }

  /** Where it starts in the input, in UTF-16 units. */
  get start(): number | null {
    return this.#tree.call((it) => it.start(this.#id)) ?? null;
  }

  /** Where it ends in the input, in UTF-16 units. */
  get end(): number | null {
    return this.#tree.call((it) => it.end(this.#id)) ?? null;
  }

  /** A short CSS selector that finds this element in its document, and nothing else. */
  selector(): string | null {
    return this.#tree.call((it) => it.selector(this.#id)) ?? null;
  }

  // Its neighbours. Each array has the nodes that are there when it is asked for.

  get document(): Document {
    return this.#family.node(this.#tree.call((it) => it.top())) as Document;
  }

  get parent(): Node | null {
    return this.#family.one((it) => it.parent(this.#id));
  }

  get nextSibling(): Node | null {
    return this.#family.one((it) => it.sibling(this.#id, true, false));
  }

  get previousSibling(): Node | null {
    return this.#family.one((it) => it.sibling(this.#id, false, false));
  }

  get nextElementSibling(): Node | null {
    return this.#family.one((it) => it.sibling(this.#id, true, true));
  }

  get previousElementSibling(): Node | null {
    return this.#family.one((it) => it.sibling(this.#id, false, true));
  }

  get children(): Node[] {
    return this.#family.all((it) => it.children(this.#id));
  }

  get descendants(): Node[] {
    return this.#family.all((it) => it.descendants(this.#id));
  }

  get ancestors(): Node[] {
    return this.#family.all((it) => it.ancestors(this.#id));
  }

  get nextSiblings(): Node[] {
    return this.#family.all((it) => it.nextSiblings(this.#id));
  }

  get previousSiblings(): Node[] {
    return this.#family.all((it) => it.previousSiblings(this.#id));
  }

  /** The elements under it that have one of these names, or all of them. */
  elements(...names: string[]): Node[] {
    strings(names, "a name");
    return this.#family.all((it) => it.elements(this.#id, names));
  }

  // Searching.

  /** The elements under it that match a selector. XPath gives its nodes, and an attribute's element. */
  select(query: Query): Node[] {
    const [text, namespaces] = searchOf(query);
    if (!namespaces) return this.#family.all((it) => it.select(this.#id, text));
    const context = this.#context({ namespaces });
    return this.#family.all((it) => it.xpathNodes(this.#id, text, context));
  }

  selectOne(query: Query): Node | null {
    if (query instanceof XPath) return this.select(query)[0] ?? null;
    string(query, "a selector");
    return this.#family.one((it) => it.selectOne(this.#id, query));
  }

  matches(selector: string): boolean {
    string(selector, "a selector");
    return this.#tree.call((it) => it.matches(this.#id, selector));
  }

  /** The nearest of itself and its ancestors that matches. */
  closest(selector: string): Node | null {
    string(selector, "a selector");
    return this.#family.one((it) => it.closest(this.#id, selector));
  }

  /** Why a query finds nothing from here, or null if it finds something. */
  explain(query: Query): string | null {
    const search = JSON.stringify(searchOf(query));
    return this.#tree.call((it) => it.explain(this.#id, search)) ?? null;
  }

  /** The value of an XPath 1.0 expression. In an array, attributes and text are strings. */
  xpath(expression: string, options: XPathOptions = {}): XPathValue {
    return this.#evaluate(expression, options, 2 ** 32 - 1);
  }

  /** The first item that `xpath` would list, or null. Any other value is given as it is. */
  xpathOne(expression: string, options: XPathOptions = {}): Node | string | number | boolean | null {
    const value = this.#evaluate(expression, options, 1);
    return Array.isArray(value) ? (value[0] ?? null) : value;
  }

  #evaluate(expression: string, options: XPathOptions, most: number): XPathValue {
    const [text, context] = [string(expression, "an expression"), this.#context(options)];
    type Value = (number | string)[] | string | boolean | { number: string };
    const value = this.#tree.json<Value>((it) => it.xpath(this.#id, text, context, most));
    if (Array.isArray(value)) return value.map((item) => (typeof item === "number" ? this.#family.node(item) : item));
    return typeof value === "object" ? Number(value.number) : value;
  }

  #context(options: XPathOptions): string {
    const { namespaces, variables = {} } = checked(options, { namespaces: "object", variables: "object" });
    const values = entries(variables, "`variables`").map(([name, value]) => {
      if (value === null) throw wrong(`\`$${name}\``, "a string, a number, a boolean or nodes", value);
      if (typeof value === "object") return [name, { nodes: many(value).map((it) => this.#own(it, `\`$${name}\``)) }];
      return [name, { [typeof value]: typeof value === "number" ? String(value) : value }];
    });
    return JSON.stringify([checkedNamespaces(namespaces), Object.fromEntries(values)]);
  }

  /** The number of a node of the same document. */
  #own(node: unknown, what: string, Refusal = PleachError): number {
    if (!(node instanceof Node)) throw wrong(what, "a node", node);
    if (node.#tree !== this.#tree) throw new Refusal(`${what} is a node of another document`);
    return node.#id;
  }

  // Records.

  /** A record for each match. A field gives the text of its first match, or null. */
  records<const Given extends Fields>(query: Query, fields: Given): RecordOf<Given>[] {
    const [search, given] = [JSON.stringify(searchOf(query)), JSON.stringify(fieldsOf(fields))];
    return this.#records((it) => it.records(this.#id, search, given));
  }

  /** One record, whose fields start at this node. */
  record<const Given extends Fields>(fields: Given): RecordOf<Given> {
    const given = JSON.stringify(fieldsOf(fields));
    return this.#records<RecordOf<Given>>((it) => it.record(this.#id, given))[0]!;
  }

  /** A record for each row of a table, whose keys are the table's header. */
  rows(): Record<string, string | null>[] {
    return this.#records((it) => it.rows(this.#id));
  }

  #records<T>(job: Job<string>): T[] {
    const [records, warnings] = this.#tree.json<[T[], string[]]>(job);
    warnings.forEach((message) => this.#tree.warn(message));
    return records;
  }

  /** The text of a table's cells. A cell that spans stands in each place that it covers. */
  grid(): (string | null)[][] {
    const [texts, rows] = this.#tree.json<[string[], (number | null)[][]]>((it) => it.grid(this.#id));
    return rows.map((row) => row.map((cell) => (cell === null ? null : texts[cell]!)));
  }

  /** The names and values that a browser would send for a form, if this button were pressed. */
  formData(submitter?: Node): [name: string, value: string][] {
    const button = submitter === undefined ? undefined : this.#own(submitter, "the button");
    return this.#tree.json((it) => it.formData(this.#id, button));
  }

  /** It as objects, arrays and strings, in the shape that xmltodict gives. */
  toDict(): unknown {
    return this.#tree.json((it) => it.render(this.#id, "object", "{}"));
  }

  // Writing.

  /** All the text in it, joined as it stands. For a comment, the comment's own. */
  get text(): string {
    return this.#tree.call((it) => it.text(this.#id));
  }

  /** The text that a reader sees, on one line. */
  get textLine(): string {
    return this.#tree.call((it) => it.textLine(this.#id));
  }

  get html(): string {
    return this.#tree.call((it) => it.html(this.#id));
  }

  get innerHtml(): string {
    return this.#tree.call((it) => it.innerHtml(this.#id));
  }

  get xml(): string {
    return this.render("xml");
  }

  get markdown(): string {
    return this.render("markdown");
  }

  /** It as it was written, but for what has been edited. */
  get source(): string {
    return this.render("source");
  }

  render(format: Format, options: RenderOptions = {}): string {
    string(format, "a format");
    const style = JSON.stringify(checked(options, { ...STYLE, pretty: "boolean", frontMatter: "boolean" }));
    return this.#tree.call((it) => it.render(this.#id, format, style));
  }

  /** Its Markdown or text in pieces of at most `size` characters. */
  chunks(size: number, options: ChunkOptions = {}): Chunk[] {
    const { format = "markdown", ...style } = checked(options, { ...STYLE, format: "string" });
    const most = count(size, "the size");
    return this.#tree.json((it) => it.chunks(this.#id, most, format, JSON.stringify(style)));
  }

  /** Its `html`, or its `xml` if the document is not HTML. */
  toString(): string {
    return this.document.syntax === "html" ? this.html : this.xml;
  }

  /** @internal What Node's console shows. */
  [Symbol.for("nodejs.util.inspect.custom")](): string {
    if (!this.#tree.isUsable) return "[pleach: a node of a freed document]";
    return `[pleach: ${this.name === null ? this.type : `<${this.name}>`}${this.line ? ` at line ${this.line}` : ""}]`;
  }

  // Editing.

  /** Sets an attribute. In `Markup`, references are decoded and a template's code is code. */
  set(name: string, value: string | Markup): void {
    const isRaw = value instanceof Markup;
    const [key, text] = [string(name, "a name"), string(isRaw ? String(value) : value, "a value")];
    this.#tree.call((it) => it.setAttribute(this.#id, key, text, isRaw));
  }

  /** Removes an attribute, and says whether it was there. */
  delete(name: string): boolean {
    string(name, "a name");
    return this.#tree.call((it) => it.removeAttribute(this.#id, name));
  }

  /** Takes it out, with all inside it. It can still be read, and be inserted again. */
  remove(): void {
    this.#tree.call((it) => it.remove(this.#id));
  }

  /** Takes an element out, and leaves what it holds in its place. */
  unwrap(): void {
    this.#tree.call((it) => it.unwrap(this.#id));
  }

  rename(name: string): void {
    string(name, "a name");
    this.#tree.call((it) => it.rename(this.#id, name));
  }

  /** Makes this text all that it holds. The text never becomes markup. */
  setText(text: string): void {
    string(text, "the text");
    this.#tree.call((it) => it.setText(this.#id, text));
  }

  /** Parses HTML that you trust, and makes it all that the node holds. */
  setInnerHtml(html: string): void {
    string(html, "the HTML");
    this.#tree.call((it) => it.setInnerHtml(this.#id, html));
  }

  append(content: Content): void {
    this.#put("last", content);
  }

  prepend(content: Content): void {
    this.#put("first", content);
  }

  insertBefore(content: Content): void {
    this.#put("before", content);
  }

  insertAfter(content: Content): void {
    this.#put("after", content);
  }

  replaceWith(content: Content): void {
    this.#put("instead", content);
  }

  #put(place: "first" | "last" | "before" | "after" | "instead", content: Content): void {
    const isMarkup = content instanceof Markup;
    if (!isMarkup && typeof content !== "string" && !(content instanceof Node)) {
      throw wrong("the content", "a node, a string or Markup", content);
    }
    const [node, text] =
      content instanceof Node ? [this.#own(content, "the content", EditError), ""] : [null, String(content)];
    this.#tree.call((it) => it.put(this.#id, place, node, text, isMarkup));
  }
}
