// The WebAssembly module, and its instances.
//
// An instance's memory never shrinks, and a finalizer cannot run in a loop that does not yield. So
// an instance that has grown takes no more documents. The garbage collector can then take all of it
// when its last document has gone, which needs no finalizer.

import { type Native, newGlue } from "../generated/native.js";
import { errorOf, LimitError, PleachError } from "./errors.js";

/** An instance with more bytes of memory than this takes no more documents. */
const FULL = 256 << 20;

/** @internal An input that is longer than this gets an instance of its own. */
export const LONG = 16 << 20;

let compiled: WebAssembly.Module | undefined;
let current: Instance | undefined;

/** Bundlers know this expression, and copy the file that it names. */
const ownFile = () => new URL("./pleach.wasm", import.meta.url);

/** The module from the package's folder, where there is a file system. */
function readModule(): WebAssembly.Module | undefined {
  const fs = globalThis.process?.getBuiltinModule?.("node:fs");
  return fs && ownFile().protocol === "file:" ? new WebAssembly.Module(fs.readFileSync(ownFile())) : undefined;
}

async function compile(source: unknown): Promise<WebAssembly.Module> {
  if (source instanceof WebAssembly.Module) return source;
  const fetched = typeof source === "string" || source instanceof URL ? await fetch(source) : source;
  if (!(fetched instanceof Response)) return WebAssembly.compile(fetched as BufferSource);
  if (!fetched.ok) throw new PleachError(`cannot load ${fetched.url}: the status is ${fetched.status}`);
  const canStream = fetched.headers.get("Content-Type") === "application/wasm";
  return canStream ? WebAssembly.compileStreaming(fetched) : WebAssembly.compile(await fetched.arrayBuffer());
}

/**
 * Loads the module. A browser or a worker awaits this before any other call. Node need not.
 *
 * @param source `pleach.wasm` as a URL, a `Response`, bytes or a `WebAssembly.Module`. By default it
 * is the file beside this one.
 */
export async function init(source?: string | object): Promise<void> {
  compiled ??= source === undefined ? (readModule() ?? (await compile(ownFile()))) : await compile(await source);
}

/** @internal */
export class Instance {
  readonly #native: typeof Native;
  readonly #memory: WebAssembly.Memory;
  /** Whether a call was cut short, after which nothing in its memory can be trusted. */
  isLost = false;

  private constructor() {
    compiled ??= readModule();
    if (!compiled) throw new PleachError("the module is not loaded; `await init()` first");
    const isSound = () => !this.isLost;
    this.#native = newGlue(
      class extends FinalizationRegistry<number> {
        constructor(free: (pointer: number) => void) {
          super((pointer) => isSound() && free(pointer));
        }
      },
    );
    this.#memory = this.#native.initSync({ module: compiled }).memory;
    this.#native.prepare(crypto.getRandomValues(new Uint32Array(1))[0]! >>> 12);
  }

  /** The instance that is to take an input of this length. */
  static for(length = 0): Instance {
    if (length > LONG) return new Instance();
    if (!current || current.isLost || current.#memory.buffer.byteLength > FULL) current = new Instance();
    return current;
  }

  /** `job` must do nothing but call the module, with arguments of the right types. */
  call<T>(job: (native: typeof Native) => T): T {
    if (this.isLost) throw new PleachError("the document was lost in an earlier failure; parse it again");
    try {
      return job(this.#native);
    } catch (cause) {
      if (typeof cause === "string") throw errorOf(cause);
      this.isLost = true;
      // Rust stops in this way when it is refused memory. A panic comes with its message.
      const lacksMemory = cause instanceof WebAssembly.RuntimeError && /unreachable/i.test(cause.message);
      if (lacksMemory) throw new LimitError("there is not enough memory for this job", {}, { cause });
      throw new PleachError(`the job was cut short: ${(cause as Error).message}`, {}, { cause });
    }
  }
}
