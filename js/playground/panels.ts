// What the lower panes hold: the reports, the suggested records, and the chosen node's row.

import type { Columns, Guess } from "pleach";

import { make, worded } from "./dom.js";
import type { Jobs, Report } from "./jobs.js";

const MOST_LISTED = 200;

export const hint = (text: string) => make("p", "hint", text);

export function reportList(reports: Report[], count: number, goTo: (report: Report) => void): HTMLElement[] {
  if (count === 0) return [hint("The parser repaired nothing, and the tree keeps to its table.")];
  const lines = reports.slice(0, MOST_LISTED).map((report) => {
    const place = make("span", "place", report.line ? `${report.line}:${report.column}` : "");
    const line = make(
      "button",
      "report",
      place,
      make("span", "", ...worded(report.message)),
      make("span", `badge ${report.severity}`, `● ${report.code}`),
    );
    line.addEventListener("click", () => goTo(report));
    return line;
  });
  return count > lines.length ? [...lines, hint(`${count - lines.length} more are not listed.`)] : lines;
}

export function guessList(guesses: Guess[], search: (selector: string) => void): HTMLElement[] {
  if (guesses.length === 0) return [hint("Nothing repeats in this document.")];
  return guesses.flatMap(({ selector, count, fields, samples }) => {
    const button = make("button", "", make("code", "", selector));
    button.addEventListener("click", () => search(selector));
    const head = Object.entries(fields).map(([name, field]) => make("th", "", `${name}=${field}`));
    const rows = samples.map((sample) =>
      Object.values(sample).map((value) => make("td", "", String(value ?? "").slice(0, 80))),
    );
    const table = make("table", "", ...[head, ...rows].map((cells) => make("tr", "", ...cells)));
    return [make("p", "", button, ` finds ${count} ${count === 1 ? "record" : "records"}`), table];
  });
}

function columns({ name, content, attributes, parents, kind, htext }: Columns): [string, string][] {
  const names = attributes?.map((each) => (each.required ? `${each.name} (required)` : each.name));
  return [
    ["name", name],
    ["content", content],
    ["attributes", names ? names.join(", ") || "none" : "any"],
    ["parents", parents.join(", ") || "any"],
    ["kind", kind],
    ["htext", String(htext)],
  ];
}

export function nodeFacts(node: ReturnType<Jobs["describe"]>): HTMLElement[] {
  if (!node) return [hint("Choose an element in the tree or the source, to see its row and a selector for it.")];
  if (node.type !== "element") return [hint(`This is a node of the type “${node.type}”. Only an element has a row.`)];
  const facts = [
    ...(node.selector ? [["selector", node.selector] as const] : []),
    ...(node.row ? columns(node.row) : []),
  ];
  const list = make("dl", "", ...facts.flatMap(([name, value]) => [make("dt", "", name), make("dd", "", value)]));
  return node.row ? [list] : [list, hint(`The table has no row for <${node.name}>. You can add one.`)];
}
