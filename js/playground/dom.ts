// The only way in which the page makes elements. A string always becomes text, and never markup.

export function make(name: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const element = document.createElement(name);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/** A message of the library's, in which backticks stand around code. */
export function worded(message: string): (Node | string)[] {
  return message.split(/`([^`]+)`/).map((part, place) => (place % 2 ? make("code", "", part) : part));
}

export const byId = <T extends HTMLElement = HTMLElement>(id: string) => document.getElementById(id) as T;

/** Shows a message in its place, or none. */
export function note(id: string, message: string, isFailure = false): void {
  byId(id).replaceChildren(...(message ? worded(message) : []));
  byId(id).classList.toggle("failed", isFailure);
}
