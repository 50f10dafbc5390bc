// A tree as flat arrays, which pass quickly from the worker to the page. A node is its place in them.

import type { Document, Node, NodeType } from "pleach";

export interface Outline {
  types: NodeType[];
  /** An element's name, or the start of another node's text. */
  labels: string[];
  attributes: string[];
  implied: Uint8Array;
  depths: Uint32Array;
  /** Each has -1 for a node at the top. */
  parents: Int32Array;
  /** Each node's offsets in the source. Both of an implied element's are where it would be written. */
  starts: Uint32Array;
  ends: Uint32Array;
  /** The nodes that were written, in the order of the source. */
  written: Uint32Array;
}

const SHOWN = 80;

const shortened = (text: string) =>
  text.length > SHOWN ? `${text.slice(0, SHOWN).replace(/[\ud800-\udbff]$/, "")}…` : text;

/** The nodes of a document, without the text that is all blanks. */
export function shownNodes(document: Document): Node[] {
  return document.descendants.filter((node) => node.type !== "text" || /[^ \t\n\r\f]/.test(node.text));
}

function labelOf(node: Node, type: NodeType): string {
  if (type === "text") return JSON.stringify(shortened(node.text));
  return node.name ?? shortened(node.source).replace(/\s+/g, " ");
}

function attributesOf(node: Node): string {
  const each = Object.entries(node.attrs).map(([name, value]) => `${name}=${JSON.stringify(shortened(value))}`);
  return shortened(each.join(" "));
}

export function outlineOf(places: Map<Node, number>, length: number): Outline {
  const nodes = [...places.keys()];
  const types = nodes.map((node) => node.type);
  const parents = Int32Array.from(nodes, (node) => places.get(node.parent!) ?? -1);
  const depths = new Uint32Array(nodes.length);
  parents.forEach((parent, place) => (depths[place] = parent < 0 ? 0 : depths[parent]! + 1));

  const [starts, ends, written] = [new Uint32Array(nodes.length), new Uint32Array(nodes.length), [] as number[]];
  for (let place = nodes.length - 1, next = length; place >= 0; place--) {
    const { start, end } = nodes[place]!;
    if (start !== null) written.push(place);
    starts[place] = next = start ?? next;
    ends[place] = end ?? next;
  }
  return {
    types,
    labels: nodes.map((node, place) => labelOf(node, types[place]!)),
    attributes: nodes.map((node, place) => (types[place] === "element" ? attributesOf(node) : "")),
    implied: Uint8Array.from(nodes, (node) => Number(node.isImplied)),
    depths,
    parents,
    starts,
    ends,
    written: Uint32Array.from(written).toSorted((one, other) => starts[one]! - starts[other]! || one - other),
  };
}

/** The innermost node that holds an offset, or else the last one before it, or else -1. */
export function nodeAt({ written, starts, ends, parents }: Outline, offset: number): number {
  let [low, high] = [0, written.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (starts[written[middle]!]! <= offset) low = middle + 1;
    else high = middle;
  }
  const last = written[low - 1] ?? -1;
  for (let node = last; node >= 0; node = parents[node]!) {
    if (starts[node]! <= offset && offset < ends[node]!) return node;
  }
  return last;
}
