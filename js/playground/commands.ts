// The commands that give what the page shows.

import { isXPath, type State } from "./state.js";

/** A word as a POSIX shell takes it. */
const quoted = (word: string) => (/^[\w./:@,+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

/** `recovers` says that the tree is that of XML which is not well formed. */
export function commandsFor(state: State, recovers: boolean): string[] {
  const hasRows = state.usesRows && state.rows.trim() !== "";
  const flags = [...(hasRows ? ["--extend", "rows.toml"] : []), ...(state.fragment ? ["--fragment"] : [])];
  const file = state.file.startsWith("-") ? `./${state.file}` : state.file || "-";
  const command = (...words: string[]) => ["pleach", ...words, ...flags, file].map(quoted).join(" ");
  const [query, recover] = [state.query.trim(), recovers ? ["--recover"] : []];
  const search = isXPath(query) ? ["--xpath", query] : [query.replace(/^-/, "\\-")];
  const ofTab = {
    check: ["check", ...recover],
    markdown: ["-f", "markdown", ...recover],
    article: ["article", "-f", "markdown", ...recover],
    clean: state.fragment ? ["clean"] : ["clean", "--document"],
    suggest: ["suggest", ...recover],
  };
  return [query ? command("select", ...search, ...recover) : command(...recover), command(...ofTab[state.tab])];
}
