// Measures how long this thread's event loop is held. Loaded into the server, it answers the benchmark's questions.
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { isMainThread } from "node:worker_threads";

const TICK_MS = 2;
/** Only Linux tells a thread's own time on a processor, which other programs' load does not stretch. */
const threadCpuMs = () => Number.parseInt(readFileSync("/proc/thread-self/schedstat", "latin1"), 10) / 1e6;
const times = () => ({ ms: performance.now(), cpuMs: threadCpuMs() });

let last = times();
let longest = { ms: 0, cpuMs: 0 };

function tick() {
  const now = times();
  longest = { ms: Math.max(longest.ms, now.ms - last.ms), cpuMs: Math.max(longest.cpuMs, now.cpuMs - last.cpuMs) };
  last = now;
}

/** The longest time between two ticks since this was last called. */
export async function longestHold() {
  await sleep(2 * TICK_MS);
  const held = longest;
  longest = { ms: 0, cpuMs: 0 };
  return held;
}

if (isMainThread) {
  setInterval(tick, TICK_MS).unref();
  process.on("SIGUSR2", async () => process.send(await longestHold()));
}
