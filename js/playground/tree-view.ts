// The tree pane. Only the lines in sight are elements, so a tree of any size scrolls at once.

import { make } from "./dom.js";
import type { Report } from "./jobs.js";
import { type Marks, NO_MARKS } from "./marks.js";
import type { Outline } from "./outline.js";

/** A line's height in pixels, as `--mono` sets it. */
const LINE = 20;

/** Indentation stops growing here, as it does in the command's tree. */
const DEEPEST = 40;

export class TreeView {
  readonly #box: HTMLElement;
  readonly #lines = make("div", "");
  #marks = NO_MARKS;
  #reports = new Map<number, Report[]>();

  constructor(box: HTMLElement, point: (node: number) => void, choose: (node: number) => void) {
    this.#box = box;
    box.append(this.#lines);
    const under = ({ target }: Event) =>
      Number((target as Element).closest<HTMLElement>("[data-node]")?.dataset["node"] ?? -1);
    box.addEventListener("mousemove", (event) => point(under(event)));
    box.addEventListener("mouseleave", () => point(-1));
    box.addEventListener("mousedown", (event) => {
      if (under(event) < 0) return;
      // The line is drawn anew, so the browser would find nothing to give the focus to.
      event.preventDefault();
      box.focus({ preventScroll: true });
      choose(under(event));
    });
    box.addEventListener("keydown", (event) => {
      const node = this.#after(event.key);
      if (node === undefined) return;
      event.preventDefault();
      choose(node);
      this.reveal(node);
    });
    box.addEventListener("scroll", () => this.#draw());
    new ResizeObserver(() => this.#draw()).observe(box);
  }

  show(marks: Marks): void {
    if (marks.reports !== this.#marks.reports) {
      this.#reports = new Map();
      for (const { node } of marks.reports) this.#reports.set(node, []);
      for (const report of marks.reports) this.#reports.get(report.node)!.push(report);
    }
    this.#marks = marks;
    this.#lines.style.height = `${(marks.outline?.types.length ?? 0) * LINE}px`;
    this.#draw();
  }

  reveal(node: number): void {
    const { scrollTop, clientHeight } = this.#box;
    if (node < 0 || (node * LINE >= scrollTop && (node + 1.5) * LINE <= scrollTop + clientHeight)) return;
    this.#box.scrollTop = node * LINE - clientHeight / 2;
  }

  /** The node to which a key moves the choice. */
  #after(key: string): number | undefined {
    const { outline, chosen } = this.#marks;
    if (!outline?.types.length) return undefined;
    const page = Math.floor(this.#box.clientHeight / LINE);
    const moves: Record<string, number> = {
      ArrowDown: chosen + 1,
      ArrowUp: chosen - 1,
      ArrowLeft: (outline.parents[chosen] ?? -1) < 0 ? chosen : outline.parents[chosen]!,
      ArrowRight: outline.parents[chosen + 1] === chosen ? chosen + 1 : chosen,
      PageDown: chosen + page,
      PageUp: chosen - page,
      Home: 0,
      End: Infinity,
    };
    return key in moves ? Math.max(0, Math.min(moves[key]!, outline.types.length - 1)) : undefined;
  }

  #draw(): void {
    const { outline, chosen } = this.#marks;
    const first = Math.max(0, Math.floor(this.#box.scrollTop / LINE) - 10);
    const end = Math.min(outline?.types.length ?? 0, first + Math.ceil(this.#box.clientHeight / LINE) + 20);
    this.#lines.replaceChildren(
      ...Array.from({ length: end - first }, (_, place) => this.#line(outline!, first + place)),
    );
    if (first <= chosen && chosen < end) this.#box.setAttribute("aria-activedescendant", `node-${chosen}`);
    else this.#box.removeAttribute("aria-activedescendant");
  }

  #line({ types, labels, attributes, implied, depths }: Outline, node: number): HTMLElement {
    const { matches, pointed, chosen } = this.#marks;
    const guides = make("span", "guides");
    guides.style.setProperty("--depth", String(Math.min(depths[node]!, DEEPEST)));
    const line = make(
      "div",
      "",
      guides,
      implied[node] ? make("span", "implied", `${labels[node]} (implied)`) : make("span", types[node]!, labels[node]!),
    );
    const reports = this.#reports.get(node) ?? [];
    if (reports[0]) {
      const more = reports.length > 1 ? ` +${reports.length - 1}` : "";
      line.append(make("span", `badge ${reports[0].severity}`, `● ${reports[0].code}${more}`));
      line.title = reports
        .slice(0, 10)
        .map(({ message }) => message)
        .join("\n");
    }
    if (attributes[node]) line.append(make("span", "attributes", attributes[node]));
    line.classList.toggle("match", matches.has(node));
    line.classList.toggle("pointed", node === pointed);
    line.classList.toggle("chosen", node === chosen);
    line.style.top = `${node * LINE}px`;
    line.dataset["node"] = String(node);
    return Object.assign(line, {
      id: `node-${node}`,
      role: "treeitem",
      ariaLevel: String(depths[node]! + 1),
      ariaSelected: String(node === chosen),
    });
  }
}
