// All the playground's calls of the package. They run in the worker, so that typing never waits.

import {
  article,
  type Document,
  type Node,
  parse,
  ParseError,
  type ParseOptions,
  PleachError,
  Policy,
  suggest,
  XPath,
} from "pleach";

import { nodeAt, type Outline, outlineOf, shownNodes } from "./outline.js";
import { isXPath, type State } from "./state.js";

/** What is wrong with the source or the rows. */
export interface Fault {
  message: string;
  line: number | null;
}

/** More reports than these are only counted. */
const MOST_REPORTS = 5000;

let current:
  | {
      state: State;
      options: ParseOptions;
      document: Document;
      nodes: Node[];
      places: Map<Node, number>;
      outline: Outline;
    }
  | undefined;

function parsed(): NonNullable<typeof current> {
  if (!current) throw new Error("There is no tree.");
  return current;
}

function faultOf({ reason, line }: PleachError, outcome: string): Fault {
  return { message: `${line ? `Line ${line}: ` : ""}${reason}\n${outcome}`, line };
}

export const jobs = {
  /** The text of a file, in the encoding that the command would find. */
  decode(bytes: ArrayBuffer, file: string) {
    const document = parse(bytes, { file, recover: true, onWarning() {} });
    const { source } = document;
    document.free();
    return source;
  },

  /** A fault in the rows or in XML still leaves a tree to look at, since both are wrong while they are typed. */
  parse(state: State) {
    current?.document.free();
    current = undefined;
    const options: ParseOptions = { file: state.file, fragment: state.fragment };
    // The line end keeps a first word from being taken for the name of a built-in extension.
    if (state.usesRows && state.rows.trim()) options.extend = `${state.rows}\n`;
    const [faults, warnings]: [{ rows?: Fault; source?: Fault }, string[]] = [{}, []];
    let document: Document | undefined;
    while (!document) {
      try {
        document = parse(state.source, { ...options, onWarning: (message) => warnings.push(message) });
      } catch (error) {
        if (error instanceof PleachError && error.name === "TableError" && options.extend) {
          faults.rows = faultOf(error, "The tree is built without these rows.");
          delete options.extend;
        } else if (error instanceof ParseError && !options.recover) {
          faults.source = faultOf(error, "The tree is the repaired one.");
          options.recover = true;
        } else throw error;
      }
    }
    const nodes = shownNodes(document);
    const places = new Map(nodes.map((node, place) => [node, place]));
    const outline = outlineOf(places, state.source.length);
    current = { state, options, document, nodes, places, outline };
    return { outline, faults, warnings };
  },

  check() {
    const { document, outline } = parsed();
    const all = document.check();
    const reports = all
      .slice(0, MOST_REPORTS)
      .map((report) => ({ ...report, node: nodeAt(outline, report.start ?? 0) }));
    return { reports, count: all.length };
  },

  search(text: string): { matches: number[]; note: string } {
    const { document, places } = parsed();
    if (!text.trim()) return { matches: [], note: "" };
    const value = isXPath(text) ? document.xpath(text) : undefined;
    if (value !== undefined && !Array.isArray(value))
      return {
        matches: [],
        note: `The value is ${typeof value === "string" ? JSON.stringify(value.slice(0, 500)) : value}.`,
      };
    const query = value ? new XPath(text) : text;
    const found = document.select(query);
    const { length } = value ?? found;
    const note =
      length === 0
        ? `No match: ${document.explain(query)}`
        : `${length} ${length === 1 ? "match" : "matches"}. Enter goes to the next.`;
    return { matches: found.flatMap((node) => places.get(node) ?? []), note };
  },

  describe(place: number) {
    const node = parsed().nodes[place];
    return node && { type: node.type, name: node.name, row: node.row, selector: node.selector() };
  },

  markdown: () => parsed().document.markdown,

  article: () => article(parsed().document).render("markdown"),

  clean() {
    const { state, options } = parsed();
    // The command leaves out a file's last line end too.
    return new Policy().clean(state.source.replace(/\n$/, ""), {
      ...options,
      document: !state.fragment,
      onWarning() {},
    });
  },

  suggest: () => suggest(parsed().document),
};

export type Jobs = typeof jobs;

export type Report = ReturnType<Jobs["check"]>["reports"][number];
