// The small types that nodes give and take.

import { string } from "./arguments.js";

/** HTML or XML that you trust. An edit parses it, and takes a plain string as text. */
export class Markup {
  readonly #text: string;

  constructor(text: string) {
    this.#text = string(text, "markup");
  }

  toString(): string {
    return this.#text;
  }
}

export type NodeType = "document" | "element" | "text" | "comment" | "doctype" | "instruction" | "code";

export type Format = "text" | "markdown" | "html" | "xml" | "json" | "csv" | "tree" | "esis" | "source";

export interface ChunkOptions {
  format?: "markdown" | "text";
  /** Whether to leave out hidden blocks. */
  visible?: boolean;
  /** Whether Markdown has links. */
  links?: boolean;
  /** Whether Markdown has images. */
  images?: boolean;
}

export interface RenderOptions extends Omit<ChunkOptions, "format"> {
  /** Whether to indent HTML, XML and JSON. */
  pretty?: boolean;
  /** Whether Markdown or text starts with the title and the source as YAML. */
  frontMatter?: boolean;
}

/** A piece of a document for a search index. */
export interface Chunk {
  file: string | null;
  url: string | null;
  title: string | null;
  headings: string[];
  anchor: string | null;
  line: number | null;
  text: string;
}

/** A repair that the parser made, or a breach of the table. */
export interface Diagnostic {
  code: string;
  severity: "error" | "warning";
  message: string;
  line: number | null;
  column: number | null;
  /** Its offsets in the input, in UTF-16 units. */
  start: number | null;
  end: number | null;
}

export interface Doctype {
  name: string | null;
  publicId: string | null;
  systemId: string | null;
}

/** The six columns of an element's row. */
export interface Columns {
  name: string;
  content: string;
  /** Null if any attribute is allowed. */
  attributes: { name: string; values: string[]; default: string | null; required: boolean }[] | null;
  /** Empty if any element may hold it. */
  parents: string[];
  kind: string;
  htext: boolean;
}
