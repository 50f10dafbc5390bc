// A document in the module's memory.

import type { Native } from "../generated/native.js";
import { wrong } from "./arguments.js";
import { located, PleachError } from "./errors.js";
import { Instance, LONG } from "./instance.js";
import { type ParseOptions, recipeOf } from "./options.js";
import type { Diagnostic } from "./values.js";

export type Input = string | Uint8Array | ArrayBuffer;

/** @internal It also takes bytes from another realm, such as a test runner's. */
export function contentOf(input: Input): string | Uint8Array {
  if (typeof input === "string") return input;
  const type = Object.prototype.toString.call(input);
  if (type === "[object Uint8Array]") return input as Uint8Array;
  if (type === "[object ArrayBuffer]") return new Uint8Array(input);
  throw wrong("the input", "a string, a Uint8Array or an ArrayBuffer", input);
}

/** @internal A call of one of the tree's methods in the module. */
export type Job<T> = (native: Native.Tree) => T;

/** @internal */
export class Tree {
  readonly url: string | undefined;
  readonly warn: (message: string) => void;
  #held: { instance: Instance; native: Native.Tree } | undefined;

  /** `options` have been checked. */
  constructor(input: Input, options: ParseOptions) {
    const [content, recipe, { file, url }] = [contentOf(input), recipeOf(options), options];
    if (content.length > LONG) Instance.for().call((it) => it.checkLength(recipe, file, content.length));
    const instance = Instance.for(content.length);
    const native = instance.call((it) =>
      typeof content === "string"
        ? it.Tree.ofText(content, recipe, file, url)
        : it.Tree.ofBytes(content, recipe, file, url),
    );
    this.#held = { instance, native };
    this.url = url;
    this.warn = options.onWarning ?? ((message) => console.warn(`pleach: ${message}`));
    try {
      this.#warnOfParse(options);
    } catch (error) {
      this.free();
      throw error;
    }
  }

  #warnOfParse({ recover }: ParseOptions): void {
    const warnings = this.call((it) => it.warnings());
    if (warnings === undefined) return;
    const [doubts, omissions]: [string[], Diagnostic[]] = JSON.parse(warnings);
    const unasked = omissions.filter(({ code }) => !(recover && code === "not-well-formed"));
    [...doubts, ...unasked.map((it) => located(`${it.message} [${it.code}]`, it))].forEach((it) => this.warn(it));
  }

  /** As `Instance.call`. */
  call<T>(job: Job<T>): T {
    const held = this.#held;
    if (!held) throw new PleachError("the document has been freed");
    return held.instance.call(() => job(held.native));
  }

  /** Calls a method that gives JSON. */
  json<T>(job: Job<string>): T {
    return JSON.parse(this.call(job));
  }

  get isUsable(): boolean {
    return this.#held?.instance.isLost === false;
  }

  free(): void {
    if (this.isUsable) this.call((it) => it.free());
    this.#held = undefined;
  }
}
