// The panes, and how each follows the others.

import { ask } from "./ask.js";
import { commandsFor } from "./commands.js";
import { byId, make, note } from "./dom.js";
import { resultEditor, reveal, rowsEditor, setMarks, setText, sourceEditor } from "./editors.js";
import type { Report } from "./jobs.js";
import { type Marks, NO_MARKS } from "./marks.js";
import { nodeAt } from "./outline.js";
import { guessList, nodeFacts, reportList } from "./panels.js";
import { BLANK, type State, TABS } from "./state.js";
import { TreeView } from "./tree-view.js";

/** What may be out of date, in the order in which it is brought up to date. */
const STEPS = ["parse", "search", "describe", "check", "result"] as const;
type Step = (typeof STEPS)[number];

const stale = new Set<Step>();
let isWorking = false;
let isParsing = false;
let marks = NO_MARKS;
let tab = BLANK.tab;
let recovers = false;
/** What the tab of reports shows. */
let reportLines: HTMLElement[] = [];

const input = (id: string) => byId<HTMLInputElement>(id);
const [file, fragment, usesRows, query] = [input("file"), input("fragment"), input("uses-rows"), input("query")];

const source = sourceEditor((update) => {
  if (update.docChanged) refresh(...STEPS);
  else if (update.transactions.some((it) => it.isUserEvent("select"))) chooseInSource();
});
const rows = rowsEditor((update) => update.docChanged && refresh(...STEPS));
const result = resultEditor();
const tree = new TreeView(
  byId("tree"),
  (pointed) => {
    if (pointed === marks.pointed) return;
    mark({ pointed });
    showInSource(pointed);
  },
  (chosen) => {
    choose(chosen);
    showInSource(chosen);
  },
);

export function state(): State {
  const texts = { source: source.state.doc.toString(), rows: rows.state.doc.toString() };
  return {
    ...texts,
    file: file.value,
    fragment: fragment.checked,
    usesRows: usesRows.checked,
    query: query.value,
    tab,
  };
}

export function load(given: State): void {
  [file.value, query.value, fragment.checked, usesRows.checked] = [
    given.file,
    given.query,
    given.fragment,
    given.usesRows,
  ];
  setText(source, given.source);
  setText(rows, given.rows);
  source.dispatch({ selection: { anchor: 0 } });
  source.scrollDOM.scrollTop = byId("tree").scrollTop = 0;
  mark(NO_MARKS);
  showTab(given.tab);
  refresh(...STEPS);
}

function mark(changes: Partial<Marks>): void {
  marks = { ...marks, ...changes };
  tree.show(marks);
  // While a parse is awaited, the offsets are those of an older text.
  if (!stale.has("parse") && !isParsing) source.dispatch({ effects: setMarks.of(marks) });
}

function choose(chosen: number): void {
  mark({ chosen });
  refresh("describe");
}

function chooseInSource(): void {
  if (!marks.outline) return;
  choose(nodeAt(marks.outline, source.state.selection.main.head));
  tree.reveal(marks.chosen);
}

function showInSource(node: number): void {
  const offset = marks.outline?.starts[node];
  if (offset !== undefined && offset <= source.state.doc.length) reveal(source, offset);
}

function goTo({ node, start }: Pick<Report, "node" | "start">): void {
  choose(node);
  tree.reveal(node);
  reveal(source, Math.min(start ?? 0, source.state.doc.length));
}

function searchFor(selector: string): void {
  query.value = selector;
  refresh("search");
}

function showTab(chosen: State["tab"]): void {
  tab = chosen;
  for (const each of TABS)
    Object.assign(byId(each), { ariaSelected: String(each === tab), tabIndex: each === tab ? 0 : -1 });
  byId("result").setAttribute("aria-labelledby", tab);
  refresh("result");
}

function showResult(content: string | HTMLElement[]): void {
  const isText = typeof content === "string";
  [byId("result-text").hidden, byId("result-list").hidden] = [!isText, isText];
  setText(result, isText ? content : "");
  byId("result-list").replaceChildren(...(isText ? [] : content));
}

const failed = (message: string) => [make("p", "failed", message)];

/** The node that was chosen keeps its place if it is still there. While typing, the cursor chooses. */
function chosenIn(outline: Marks["outline"]): number {
  if (outline && source.hasFocus) return nodeAt(outline, Math.max(source.state.selection.main.head - 1, 0));
  const start = marks.outline?.starts[marks.chosen];
  return outline && start !== undefined ? nodeAt(outline, start) : -1;
}

const work: Record<Step, () => Promise<void>> = {
  async parse() {
    const text = source.state.doc;
    isParsing = true;
    const { value, failure } = await ask("parse", state());
    isParsing = false;
    const { outline, faults, warnings = [] } = value ?? {};
    recovers = faults?.source !== undefined;
    note("source-note", failure ?? faults?.source?.message ?? warnings.join("\n"), !value || recovers);
    note("rows-note", faults?.rows?.message ?? "", true);
    rows.dispatch({ effects: setMarks.of({ ...NO_MARKS, faultyLine: faults?.rows?.line ?? undefined }) });
    mark({ ...NO_MARKS, outline, chosen: chosenIn(outline), faultyLine: faults?.source?.line ?? undefined });
    if (text === source.state.doc) tree.reveal(marks.chosen);
  },

  async search() {
    const { value, failure } = await ask("search", query.value);
    note("query-note", failure ?? value.note, !value);
    mark({ matches: new Set(value?.matches) });
    if (marks.chosen < 0 || document.activeElement === query) tree.reveal(value?.matches[0] ?? -1);
  },

  async describe() {
    byId("node").replaceChildren(...nodeFacts((await ask("describe", marks.chosen)).value));
  },

  async check() {
    const { value, failure } = await ask("check");
    reportLines = value ? reportList(value.reports, value.count, goTo) : failed(failure);
    byId("check").textContent = value?.count ? `Reports (${value.count})` : "Reports";
    mark({ reports: value?.reports ?? [] });
  },

  async result() {
    if (tab === "check") return showResult(reportLines);
    const { value, failure } = await ask(tab);
    showResult(
      failure === undefined ? (typeof value === "string" ? value : guessList(value, searchFor)) : failed(failure),
    );
  },
};

/** Only one job is asked for at a time, so a burst of keystrokes costs one parse, and not one for each. */
function refresh(...steps: Step[]): void {
  steps.forEach((step) => stale.add(step));
  if (isWorking) return;
  isWorking = true;
  const main = document.querySelector("main")!;
  main.ariaBusy = "true";
  // An editor may be in the middle of its update, and then takes no other.
  queueMicrotask(async () => {
    try {
      for (let step; (step = STEPS.find((each) => stale.has(each)));) {
        stale.delete(step);
        await work[step]();
      }
      byId("commands").textContent = commandsFor(state(), recovers).join("\n");
    } finally {
      [isWorking, main.ariaBusy] = [false, "false"];
    }
  });
}

[file, fragment, usesRows].forEach((control) => control.addEventListener("input", () => refresh(...STEPS)));
query.addEventListener("input", () => refresh("search"));
query.addEventListener("keydown", ({ key }) => {
  const all = [...marks.matches];
  const next = all.find((node) => node > marks.chosen) ?? all[0];
  if (key === "Enter" && next !== undefined) goTo({ node: next, start: marks.outline?.starts[next] ?? null });
});

source.contentDOM.addEventListener("mouseleave", () => mark({ pointed: -1 }));
source.contentDOM.addEventListener("mousemove", ({ clientX: x, clientY: y, buttons }) => {
  const at = source.posAndSideAtCoords({ x, y });
  if (!marks.outline || !at || buttons) return;
  const pointed = nodeAt(marks.outline, at.assoc < 0 ? at.pos - 1 : at.pos);
  if (pointed === marks.pointed) return;
  mark({ pointed });
  tree.reveal(pointed);
});

TABS.forEach((each, place) => {
  byId(each).addEventListener("click", () => showTab(each));
  byId(each).addEventListener("keydown", ({ key }) => {
    const step = { ArrowRight: 1, ArrowLeft: -1 }[key];
    if (!step) return;
    showTab(TABS.at((place + step) % TABS.length)!);
    byId(tab).focus();
  });
});
