// Solves a file in the page's own worker: node bench.js PUZZLES > results.jsonl
// Prints the least time of five runs, reading and writing included, to standard error.

import { readFileSync } from "node:fs";
import { startSite } from "./test/site.js";

const site = await startSite();
const page = await site.browser.newPage();
await page.goto(site.url);
await page.locator("[data-engine=bfs] figcaption", { hasText: "position" }).waitFor();
const { times, results } = await page.evaluate(async (text) => {
  const module = await WebAssembly.compile(await (await fetch("snakepath.wasm")).arrayBuffer());
  const worker = new Worker("worker.js", { type: "module" });
  const times = [];
  let results;
  while (times.length < 5) {
    const started = performance.now();
    results = await new Promise((done, fail) => {
      worker.onmessage = ({ data }) => (data.kind === "results" ? done(data.text) : data.kind === "failed" && fail(data.message));
      worker.postMessage({ module, job: { kind: "solveAll", files: { names: [""], texts: [text] } } });
    });
    times.push(performance.now() - started);
  }
  return { times, results };
}, readFileSync(process.argv[2], "utf8"));
process.stdout.write(results);
console.error(`${Math.min(...times).toFixed(1)} ms; the first run, with the worker's start, ${times[0].toFixed(1)} ms`);
await site.close();
