// Builds document trees from a DTD table. docs/javascript.md is the manual.

export { article, type Article, type ArticleOptions } from "./article.js";
export { clean, type CleanOptions, Policy, type PolicyOptions, type ReadOptions, type Removal } from "./clean.js";
export { data, type DataOptions, type Guess, type PageData, suggest, type SuggestOptions } from "./data.js";
export { builtins, Document, parse } from "./document.js";
export { EditError, LimitError, OutputError, ParseError, PleachError, SelectorError, TableError } from "./errors.js";
export { init } from "./instance.js";
export { type Content, Node, type XPathOptions, type XPathValue } from "./node.js";
export type { Limits, ParseOptions } from "./options.js";
export { type Fields, type Namespaces, type Query, type RecordOf, XPath } from "./queries.js";
export type { AttributeRule, Row } from "./rows.js";
export type { Input } from "./tree.js";
export {
  type Chunk,
  type ChunkOptions,
  type Columns,
  type Diagnostic,
  type Doctype,
  type Format,
  Markup,
  type NodeType,
  type RenderOptions,
} from "./values.js";
