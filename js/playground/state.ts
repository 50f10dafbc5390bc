// All that the user has set, and the link that holds it.

export const TABS = ["check", "markdown", "article", "clean", "suggest"] as const;

export interface State {
  source: string;
  /** The name whose ending chooses the syntax. */
  file: string;
  fragment: boolean;
  rows: string;
  usesRows: boolean;
  query: string;
  tab: (typeof TABS)[number];
}

export const BLANK: State = {
  source: "",
  file: "page.html",
  fragment: false,
  rows: "",
  usesRows: true,
  query: "",
  tab: "check",
};

/** The most bytes of a file, or of what a link unpacks to. */
export const MOST_BYTES = 16 << 20;

/** A selector cannot start as a path does, or with a function's name. */
export const isXPath = (query: string) => /^\s*([/(@]|\.\.?(\/|$)|[\w-]+\s*\(|[\w*-]+\/)/.test(query);

export async function toFragment(state: State): Promise<string> {
  const packed = new Blob([JSON.stringify(state)]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/** It throws if the fragment is damaged, as it is when a link has been cut short. */
export async function fromFragment(fragment: string): Promise<State> {
  const bytes = Uint8Array.from(atob(decodeURIComponent(fragment)), (character) => character.charCodeAt(0));
  let size = 0;
  const bounded = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      if ((size += chunk.length) > MOST_BYTES) throw new RangeError("the link holds too much");
      output.enqueue(chunk);
    },
  });
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(bounded);
  const given = await new Response(unpacked).json();
  const parts = Object.entries(BLANK).map(([name, usual]) => [
    name,
    typeof given[name] === typeof usual ? given[name] : usual,
  ]);
  return { ...Object.fromEntries(parts), tab: TABS.find((tab) => tab === given.tab) ?? BLANK.tab };
}
