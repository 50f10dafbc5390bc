// Checks of what a caller gave, which the module would misread if it had the wrong type.

type Type = "boolean" | "string" | "function" | "object" | "any";

/** The type of each option. */
export type Shape<T> = { readonly [Name in keyof T]-?: Type };

export function wrong(what: string, wanted: string, value: unknown): TypeError {
  const given = typeof value === "object" ? (value?.constructor?.name ?? "null") : typeof value;
  return new TypeError(`${what} must be ${wanted}, not ${given}`);
}

export function string(value: unknown, what: string): string {
  if (typeof value !== "string") throw wrong(what, "a string", value);
  return value;
}

export function count(value: unknown, what: string, most = 2 ** 32 - 1): number {
  if (typeof value !== "number") throw wrong(what, "a number", value);
  if (!(value >= 0) || Math.floor(value) !== value) throw new RangeError(`${what} must be a whole number from 0`);
  return Math.min(value, most);
}

/** The items of a collection, or one item alone. */
export function many<T>(given: T | Iterable<T> | null | undefined): T[] {
  if (given === undefined || given === null) return [];
  return typeof given === "object" && Symbol.iterator in given ? [...given] : [given];
}

export function strings(given: unknown, what: string): string[] {
  return many(given).map((each) => string(each, what));
}

/** The entries of an object. A `Map` or an array would seem to have none, or the wrong ones. */
export function entries<T>(given: { readonly [name: string]: T }, what: string): [string, T][] {
  if (typeof given !== "object" || given === null || Symbol.iterator in given)
    throw wrong(what, "a plain object", given);
  return Object.entries(given).filter(([, value]) => value !== undefined);
}

/** The options that are set, once each is known and has its type. */
export function checked<T extends object>(options: T, shape: Shape<T>): T {
  const set = entries(options as Record<string, unknown>, "the options").filter(([, value]) => value !== null);
  for (const [name, value] of set) {
    if (!Object.hasOwn(shape, name)) {
      throw new TypeError(`no option is named \`${name}\`; there are ${Object.keys(shape).join(", ")}`);
    }
    const type = shape[name as keyof T];
    if (type !== "any" && typeof value !== type) throw wrong(`\`${name}\``, `of the type ${type}`, value);
  }
  return Object.fromEntries(set) as T;
}
