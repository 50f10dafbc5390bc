// The main content of a page.

import { checked, count, entries, string, strings } from "./arguments.js";
import { Document, whole, withNode } from "./document.js";
import { Instance } from "./instance.js";
import { Node } from "./node.js";
import { PARSE_OPTIONS, type ParseOptions } from "./options.js";
import { contentOf, type Input, type Job, Tree } from "./tree.js";
import type { Chunk } from "./values.js";

export interface ArticleOptions extends ParseOptions {
  /** The text of files of hints, to add to the built-in ones. */
  hints?: string | Iterable<string>;
  /** CSS selectors of elements to leave out. */
  removeNodes?: string | Iterable<string>;
  /** Makes links absolute by the page's canonical URL, if it has no `url`. */
  detectBase?: boolean;
  /** Whether Markdown has links. */
  links?: boolean;
  /** Whether Markdown has images. */
  images?: boolean;
  /** Whether `html` is made safe to show, by the policy `prose`. */
  clean?: boolean;
}

const ARTICLE_OPTIONS = {
  ...PARSE_OPTIONS,
  hints: "any",
  removeNodes: "any",
  detectBase: "boolean",
  links: "boolean",
  images: "boolean",
  clean: "boolean",
} as const;

/** The main content of a page, and what the page says of it. The headline is no part of the content. */
export class Article {
  declare readonly title: string | null;
  declare readonly author: string | null;
  /** The day of publication, as YYYY-MM-DD. */
  declare readonly date: string | null;
  declare readonly language: string | null;
  declare readonly canonical: string | null;
  declare readonly description: string | null;
  declare readonly site: string | null;
  declare readonly image: string | null;
  declare readonly text: string;
  declare readonly markdown: string;
  declare readonly html: string;

  /** It holds the input and not its tree, so that it has nothing to free. A method parses it again. */
  #page: Document | Input;
  #options: ParseOptions;
  readonly #request: string;

  /** @internal */
  constructor(page: Document | Input, options: ParseOptions, request: string, cleans: boolean) {
    [this.#page, this.#options, this.#request] = [page, options, request];
    Object.assign(this, JSON.parse(this.#call((it) => it.article(request, cleans))));
    if (page instanceof Document) return;
    // The caller has been warned once, and may now write over its bytes.
    const content = contentOf(page);
    this.#page = typeof content === "string" ? content : new Uint8Array(content);
    this.#options = { ...options, onWarning() {} };
  }

  #call<T>(job: Job<T>): T {
    return withNode(this.#page, this.#options, ["url", "limits"], ({ tree }) => tree.call(job));
  }

  /** The largest nodes of the document that are all content, as the page wrote them. */
  get nodes(): Node[] {
    if (!(this.#page instanceof Document))
      [this.#page, this.#options] = [new Document(new Tree(this.#page, this.#options)), {}];
    return Node.partsOf(this.#page)[0].all((it) => it.articleNodes(this.#request));
  }

  /** The headline and the content, after the metadata if `frontMatter` is set. */
  render(format: "markdown" | "text" = "markdown", options: { frontMatter?: boolean } = {}): string {
    const { frontMatter = false } = checked(options, { frontMatter: "boolean" });
    string(format, "a format");
    return this.#call((it) => it.renderArticle(this.#request, format, frontMatter));
  }

  /** The headline and the content in pieces of at most `size` characters. */
  chunks(size: number, options: { format?: "markdown" | "text" } = {}): Chunk[] {
    const [most, { format = "markdown" }] = [count(size, "the size"), checked(options, { format: "string" })];
    return JSON.parse(this.#call((it) => it.articleChunks(this.#request, most, format)));
  }
}

/** Finds the main content of a document, which it does not change, or of what `parse` takes. */
export function article(page: Document | Input, options: ArticleOptions = {}): Article {
  const {
    hints,
    removeNodes,
    detectBase = false,
    links = true,
    images = true,
    clean = true,
    ...rest
  } = checked(options, ARTICLE_OPTIONS);
  const limits = Object.fromEntries(entries(rest.limits ?? {}, "`limits`"));
  const nodes = limits["nodes"] ?? Instance.for().call((it) => it.articleNodeLimit());
  const request = JSON.stringify({
    hints: strings(hints, "`hints`"),
    removeNodes: strings(removeNodes, "`removeNodes`"),
    url: rest.url ?? (page instanceof Document ? page.url : null),
    maxNodes: count(nodes, "the limit `nodes`"),
    detectBase,
    links,
    images,
  });
  return new Article(whole(page), { ...rest, limits: { ...limits, nodes } }, request, clean);
}
