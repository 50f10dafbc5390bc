// What is marked in both the source and the tree.

import type { Report } from "./jobs.js";
import type { Outline } from "./outline.js";

export interface Marks {
  outline: Outline | undefined;
  reports: Report[];
  matches: Set<number>;
  /** The node under the pointer, and the one that was clicked. Each is -1 for none. */
  pointed: number;
  chosen: number;
  /** The line at which XML is not well formed. */
  faultyLine: number | undefined;
}

export const NO_MARKS: Marks = {
  outline: undefined,
  reports: [],
  matches: new Set(),
  pointed: -1,
  chosen: -1,
  faultyLine: undefined,
};
