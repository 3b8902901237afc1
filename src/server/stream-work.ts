import type { Context } from "hono";
import { streamSSE } from "hono/streaming";
import { serialQueue } from "../base/queues.ts";
import { internalProblem, problemFor } from "./problems.ts";

type Send = (event: string, data: unknown) => void;

/** Answers with the events that `work` sends, in order. The status has left by then, so a failure is a `problem` event. */
export function streamWork(c: Context, work: (send: Send) => Promise<void>, onUnexpected: (error: unknown) => void) {
  // Or nginx would hold the events back.
  c.header("x-accel-buffering", "no");
  return streamSSE(c, async (stream) => {
    const inOrder = serialQueue();
    const write = (event: string, data: string) => void inOrder(() => stream.writeSSE({ event, data }));
    try {
      await work((event, data) => write(event, JSON.stringify(data)));
    } catch (error) {
      const known = problemFor(error);
      if (!known) onUnexpected(error);
      write("problem", await (known ?? internalProblem()).text());
    }
    // The stream closes on return, so this waits for the events that are still queued.
    await inOrder(async () => {});
  });
}
