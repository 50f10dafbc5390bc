// Searches and fields, as `js/src/search.rs` and `js/src/records.rs` read them.

import { entries, string, wrong } from "./arguments.js";

/** The URI of each prefix, beside those that an XML document's root declares. */
export type Namespaces = { readonly [prefix: string]: string };

/** @internal */
export function checkedNamespaces(namespaces: Namespaces = {}): Namespaces {
  entries(namespaces, "`namespaces`").forEach(([, uri]) => string(uri, "a namespace"));
  return { ...namespaces };
}

/** Says that a query or a field is XPath, where a plain string would be a CSS selector. */
export class XPath {
  readonly expression: string;
  readonly namespaces: Namespaces;

  constructor(expression: string, namespaces?: Namespaces) {
    this.expression = string(expression, "an expression");
    this.namespaces = checkedNamespaces(namespaces);
  }
}

export type Query = string | XPath;

type OneField = Query | Fields | readonly [Query, Fields];

/**
 * A field is a query that starts at the match. With fields of its own, as `[".seller", { name: "b" }]`,
 * it gives a nested record. Alone in an array, as `[".tag"]`, it gives all its matches.
 */
export type Fields = { readonly [name: string]: OneField | readonly [OneField] };

type ValueOf<Field> = Field extends XPath
  ? string | number | boolean
  : Field extends `${string}::number`
    ? number
    : Field extends string
      ? string extends Field
        ? string | number
        : string
      : Field extends readonly [Query, infer Inner]
        ? RecordOf<Inner>
        : RecordOf<Field>;

/** The record that some fields give. */
export type RecordOf<Given> = string extends keyof Given
  ? { [name: string]: unknown }
  : {
      -readonly [Name in keyof Given]: Given[Name] extends readonly [infer Each]
        ? ValueOf<Each>[]
        : ValueOf<Given[Name]> | null;
    };

/** An object of fields can hold itself. */
const MOST_NESTED = 32;

const isQuery = (value: unknown): value is Query => typeof value === "string" || value instanceof XPath;

/** @internal */
export function searchOf(query: Query): [string, Namespaces | null] {
  if (!isQuery(query)) throw wrong("a query", "a string or an XPath", query);
  return typeof query === "string" ? [query, null] : [query.expression, query.namespaces];
}

/** @internal */
export function fieldsOf(fields: Fields, depth = 0): unknown[] {
  if (depth > MOST_NESTED) throw new RangeError(`records nest at most ${MOST_NESTED} deep`);
  return entries<unknown>(fields, "the fields").map(([name, given]) => {
    const [key, field] = Array.isArray(given) && given.length === 1 ? [`${name}[]`, given[0]] : [name, given];
    if (isQuery(field)) return [key, searchOf(field), null];
    const [query, inner] = Array.isArray(field) && field.length === 2 ? field : ["", field];
    if (typeof inner !== "object" || inner === null || Array.isArray(inner)) {
      throw wrong(`the field \`${name}\``, "a query, fields, a pair of both, or an array of one of those", given);
    }
    return [key, searchOf(query), fieldsOf(inner, depth + 1)];
  });
}
