// Rows and policies that are given as objects, as the TOML that the library reads.

import { entries, string, wrong } from "./arguments.js";

/** An attribute's name, or an object with its `name` and keys such as `values` and `default`. */
export type AttributeRule = string | { readonly name: string; readonly [key: string]: unknown };

/** Teaches the parser an element. Its keys are those of a row in a table file, in camel case. */
export interface Row {
  readonly name: string;
  readonly content?: string;
  readonly attributes?: readonly AttributeRule[] | "any";
  readonly parents?: readonly string[];
  readonly kind?: string;
  readonly htext?: boolean;
  readonly like?: string;
  readonly [key: string]: unknown;
}

/** A bare word names something built in, and any other string is TOML. */
export function isName(text: string): boolean {
  if (/^[^\s=#]+\.(toml|dtd)$/i.test(text)) throw new TypeError(`pleach reads no files; give the text of ${text}`);
  return /^[\w-]+$/.test(text);
}

export function toml(value: unknown): string {
  if (["string", "number", "boolean"].includes(typeof value)) return JSON.stringify(value);
  if (typeof value !== "object" || value === null) throw wrong("a value", "one that TOML has", value);
  if (Symbol.iterator in value) return `[${Array.from(value as Iterable<unknown>, toml).join(", ")}]`;
  return `{${keys(value).join(", ")}}`;
}

function keys(object: object): string[] {
  const inSnakeCase = (key: string) => key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  const all = entries(object as Record<string, unknown>, "a row");
  return all.map(([key, value]) => `${toml(inSnakeCase(key))} = ${toml(value)}`);
}

export function rowToml({ name, ...rest }: Row): string {
  return [`[element.${toml(string(name, "the `name` of a row"))}]`, ...keys(rest), ""].join("\n");
}
