import { expect, test, vi } from "vitest";
import { inThread } from "../../src/base/thread.ts";

const SOURCE = `
  import { parentPort, threadId } from "node:worker_threads";
  parentPort.on("message", (order) => {
    if (order === "exit") process.exit(3);
    parentPort.postMessage(threadId);
    if (order === "fail afterwards") setTimeout(() => { throw new Error("too late"); }, 20);
  });`;

function newThread() {
  return inThread<string, number>(`data:text/javascript,${encodeURIComponent(SOURCE)}`, { keepMs: 1_000 });
}

test("a thread that exits without an answer fails its call, and the next call gets a new thread", async () => {
  const ask = newThread();
  const [first, second] = [ask("exit"), ask("answer")];
  await expect(first).rejects.toThrow("exited with 3");
  expect(await second).toBeGreaterThan(0);
});

test("a thread that fails between two calls is replaced, and the process goes on", async () => {
  const ask = newThread();
  const failing = await ask("fail afterwards");
  await vi.waitFor(async () => expect(await ask("answer")).not.toBe(failing), { timeout: 30_000, interval: 200 });
});
