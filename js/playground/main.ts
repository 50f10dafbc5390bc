// Where a document comes from: an example, a file or a link.

import { ask } from "./ask.js";
import { byId, note } from "./dom.js";
import { EXAMPLES } from "./examples.js";
import { BLANK, fromFragment, MOST_BYTES, type State, toFragment } from "./state.js";
import { load, state } from "./workbench.js";

/** Browsers refuse a longer address. */
const LONGEST_LINK = 2_000_000;

const [examples, picker] = [byId<HTMLSelectElement>("example"), byId<HTMLInputElement>("picker")];

const say = (message: string, isFailure = false) => note("about", message, isFailure);

/** `example` is its place among the examples, if it is one. */
function show(given: State, about: string, example = -1): void {
  examples.selectedIndex = example + 1;
  say(about);
  load(given);
}

function showExample(place: number): void {
  const example = EXAMPLES[place]!;
  show(example.state, example.about, place);
}

const forgetLink = () => history.replaceState(null, "", location.pathname);

async function openFile(file: File | undefined): Promise<void> {
  if (!file) return;
  if (file.size > MOST_BYTES)
    return say(`${file.name} is past ${MOST_BYTES >> 20} MiB. The command reads larger files.`, true);
  const bytes = await file.arrayBuffer().catch(() => undefined);
  if (!bytes) return say(`${file.name} cannot be read.`, true);
  if (/\.toml$/i.test(file.name))
    return show(
      { ...state(), rows: new TextDecoder().decode(bytes), usesRows: true },
      `The rows are those of ${file.name}.`,
    );
  const { value, failure } = await ask("decode", bytes, file.name);
  if (failure !== undefined) return say(failure, true);
  forgetLink();
  // Rows that the user wrote stay, but an example's have nothing to do with this file.
  const { rows } = state();
  const ownRows = EXAMPLES.some((example) => example.state.rows === rows) ? "" : rows;
  show(
    { ...BLANK, source: value, file: file.name, rows: ownRows },
    "The file is read here, and does not leave your browser.",
  );
}

async function followLink(): Promise<void> {
  try {
    show(await fromFragment(location.hash.slice(1)), "This is the document that the link holds.");
  } catch {
    showExample(0);
    say("The link is damaged or cut short, so this is the first example.", true);
  }
}

/** The address is set only on request, because a browser may send its history to a server. */
async function share(): Promise<void> {
  const fragment = await toFragment(state());
  if (fragment.length > LONGEST_LINK) return say("This document is too large for a link.", true);
  history.replaceState(null, "", `#${fragment}`);
  try {
    await navigator.clipboard.writeText(location.href);
    say("The link is copied. It holds the whole document, as it is now.");
  } catch {
    say("The link is in the address bar. It holds the whole document, as it is now.");
  }
}

examples.append(
  Object.assign(new Option("Examples"), { disabled: true }),
  ...EXAMPLES.map(({ title }) => new Option(title)),
);
examples.addEventListener("change", () => {
  forgetLink();
  showExample(examples.selectedIndex - 1);
});
byId("share").addEventListener("click", share);
byId("open").addEventListener("click", () => picker.click());
picker.addEventListener("change", () => openFile(picker.files?.[0]).finally(() => (picker.value = "")));
addEventListener("hashchange", () => location.hash && followLink());

// These come before the editors' own handlers, which would paste the file as UTF-8.
for (const type of ["dragover", "dragleave", "drop"] as const) {
  const onDrag = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    document.body.classList.toggle("dropping", type === "dragover");
    if (type === "drop") void openFile(event.dataTransfer.files[0]);
  };
  addEventListener(type, onDrag, { capture: true });
}

if (location.hash) await followLink();
else showExample(0);
