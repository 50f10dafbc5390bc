// Does the jobs that the page asks for, in their order.

import { init } from "pleach";

import { type Jobs, jobs } from "./jobs.js";

const ready = init();

addEventListener("message", async ({ data: [name, given] }: MessageEvent<[keyof Jobs, unknown[]]>) => {
  try {
    await ready;
    postMessage({ value: Reflect.apply(jobs[name], jobs, given) });
  } catch (error) {
    postMessage({ failure: (error as Error).message });
  }
});
