// What the local meaning model costs. It reads the memory from /proc, so it needs Linux.
//   npm run build && node dist/cli/main.js pull && node bench/meaning.mjs
import { readFileSync } from "node:fs";
import { meaningModel } from "../dist/models/meaning/local.js";

const ROUNDS = 51;
const SHORT = "My parcel has not arrived yet.";
const model = meaningModel({ cache: process.env.GUICHET_CACHE });

async function medianMs(text) {
  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    const start = performance.now();
    await model.doEmbed({ values: [text] });
    times.push(performance.now() - start);
  }
  return Number(times.sort((a, b) => a - b)[ROUNDS >> 1].toFixed(1));
}

const times = {
  "A short sentence, ms": await medianMs(SHORT),
  "128 tokens, ms": await medianMs(`${SHORT} `.repeat(20)),
};
const child = readFileSync(`/proc/self/task/${process.pid}/children`, "utf8").trim();
const [, peakKb] = /VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${child}/status`, "utf8"));
console.table({ ...times, "Peak memory of its process, MB": Math.round(peakKb / 1024) });
model.close();
