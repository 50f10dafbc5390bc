// The three CodeMirror editors: the source, the rows, and a result.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { EditorState, type Extension, type Range, StateEffect, type Text } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  keymap,
  lineNumbers,
  placeholder,
  ViewPlugin,
  type ViewUpdate,
  WidgetType,
} from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

import { byId, make } from "./dom.js";
import type { Marks } from "./marks.js";

/** More implied elements than these are not shown in one screen of the source. */
const MOST_GHOSTS = 500;

export const setMarks = StateEffect.define<Marks>();

/** The tag of an implied element, where it would be written. */
class Ghost extends WidgetType {
  readonly name: string;

  constructor(name: string) {
    super();
    this.name = name;
  }

  override eq(other: Ghost): boolean {
    return other.name === this.name;
  }

  toDOM(): HTMLElement {
    return Object.assign(make("span", "implied", `<${this.name}>`), { title: "The parser implies this element" });
  }
}

/** Only what is in sight is decorated, so the time does not grow with the marks of a large page. */
function decorate(
  { outline, reports, matches, pointed, chosen, faultyLine }: Marks,
  text: Text,
  sight: { from: number; to: number },
): Range<Decoration>[] {
  const ranges: Range<Decoration>[] = [];
  const mark = (start: number, end: number, className: string, title?: string) => {
    const [from, to] = [Math.max(start, sight.from), Math.min(end, sight.to)];
    if (from < to)
      ranges.push(Decoration.mark({ class: className, attributes: title ? { title } : {} }).range(from, to));
  };
  if (faultyLine && faultyLine <= text.lines) mark(text.line(faultyLine).from, text.line(faultyLine).to, "error");
  if (!outline) return ranges;

  const { types, labels, implied, starts, ends, written } = outline;
  let [ghosts, matchedTo] = [0, 0];
  for (let node = 0; node < types.length; node++) {
    const [start, end] = [starts[node]!, ends[node]!];
    if (end < sight.from || start > sight.to) continue;
    if (types[node] !== "element") mark(start, end, types[node]!);
    if (implied[node] && ghosts++ < MOST_GHOSTS) {
      ranges.push(Decoration.widget({ widget: new Ghost(labels[node]!), side: ghosts - MOST_GHOSTS - 1 }).range(start));
    }
  }
  for (const node of matches.size > 0 ? written : []) {
    if (!matches.has(node) || ends[node]! <= matchedTo) continue;
    mark(Math.max(starts[node]!, matchedTo), ends[node]!, "match");
    matchedTo = ends[node]!;
  }
  for (const { start, end, severity, message } of reports) {
    // A report on a place between characters marks the one before it.
    if (start !== null && end !== null)
      mark(start === end ? Math.max(start - 1, 0) : start, Math.max(end, 1), severity, message);
  }
  if (pointed >= 0) mark(starts[pointed]!, ends[pointed]!, "pointed");
  if (chosen >= 0) mark(starts[chosen]!, ends[chosen]!, "chosen");
  return ranges;
}

/** Marks are for the text as it was when they were set. After an edit, the old ones only move along. */
const marking = ViewPlugin.fromClass(
  class {
    marks: Marks | undefined;
    decorations: DecorationSet = Decoration.none;

    update({ view, changes, docChanged, transactions, viewportChanged }: ViewUpdate) {
      const given = transactions.flatMap(({ effects }) => effects).findLast((effect) => effect.is(setMarks))?.value as
        Marks | undefined;
      const marks = (this.marks = given ?? (docChanged ? undefined : this.marks));
      if (!marks) this.decorations = this.decorations.map(changes);
      else if (given || viewportChanged) {
        this.decorations = Decoration.set(
          view.visibleRanges.flatMap((sight) => decorate(marks, view.state.doc, sight)),
          true,
        );
      }
    }
  },
  { decorations: (plugin) => plugin.decorations },
);

function editor(id: string, label: string, ...extensions: Extension[]): EditorView {
  const named = EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" });
  return new EditorView({ parent: byId(id), extensions: [named, EditorView.lineWrapping, extensions] });
}

/** Tab is left alone, so that it moves on to the next pane. */
function editing(onUpdate: (update: ViewUpdate) => void): Extension {
  return [
    lineNumbers(),
    history(),
    keymap.of([...defaultKeymap, ...historyKeymap]),
    marking,
    EditorView.updateListener.of(onUpdate),
  ];
}

export function sourceEditor(onUpdate: (update: ViewUpdate) => void): EditorView {
  return editor("source", "Source", editing(onUpdate), placeholder("Type or paste a document, or drop a file."));
}

export function rowsEditor(onUpdate: (update: ViewUpdate) => void): EditorView {
  const language = [StreamLanguage.define(toml), syntaxHighlighting(classHighlighter)];
  return editor(
    "rows",
    "Added rows",
    editing(onUpdate),
    language,
    placeholder('Teach it a tag, in TOML:\n[element.icon]\ncontent = "empty"'),
  );
}

export function resultEditor(): EditorView {
  return editor("result-text", "Result", EditorState.readOnly.of(true), placeholder("There is nothing here."));
}

export function setText(view: EditorView, text: string): void {
  view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: text } });
}

/** Scrolls an editor, and not the page around it, until an offset is in sight. */
export function reveal(view: EditorView, offset: number): void {
  const [at, box] = [view.coordsAtPos(offset), view.scrollDOM.getBoundingClientRect()];
  if (at && at.top >= box.top && at.bottom <= box.bottom) return;
  // On a narrow screen the editor may be out of sight, and to scroll to it would hide the tree.
  if (box.top >= 0 && box.bottom <= innerHeight)
    view.dispatch({ effects: EditorView.scrollIntoView(offset, { y: "center" }) });
}
