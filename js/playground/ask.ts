// The page's end of the worker, which answers in the order in which it is asked.

import type { Jobs } from "./jobs.js";

/** What a job gave, or the message of its error. */
export type Answer<T> = { value: T; failure?: undefined } | { value?: undefined; failure: string };

const worker = new Worker("worker.js", { type: "module" });
const waiting: ((answer: Answer<never>) => void)[] = [];

worker.addEventListener("message", ({ data }) => waiting.shift()?.(data));
worker.addEventListener("error", () =>
  waiting.splice(0).forEach((answer) => answer({ failure: "The worker could not start." })),
);

export function ask<Name extends keyof Jobs>(
  name: Name,
  ...given: Parameters<Jobs[Name]>
): Promise<Answer<ReturnType<Jobs[Name]>>> {
  worker.postMessage([name, given], []);
  return new Promise((resolve) => waiting.push(resolve));
}
