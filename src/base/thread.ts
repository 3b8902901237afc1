// For work that would hold up the server's requests, and that its library cannot do a piece at a time.
import { once } from "node:events";
import { parentPort, type ResourceLimits, Worker } from "node:worker_threads";
import { serialQueue } from "./queues.ts";

/** From `src` or `dist` alike, since Node 20 cannot run TypeScript. */
const DIST = new URL("../../dist/", import.meta.url);

/**
 * Calls the function that `file`, a path within `dist`, gives to `answerWith`, one call at a time. What it throws arrives
 * with its message and its fields, but without its class. The thread ends once it has been idle for `keepMs`.
 */
export function inThread<Input, Output>(file: string, options: { keepMs: number; resourceLimits?: ResourceLimits }) {
  const { keepMs, resourceLimits } = options;
  const inTurn = serialQueue();
  let thread: Worker | undefined;
  let idle: NodeJS.Timeout | undefined;

  function end(): void {
    void thread?.terminate();
    thread = undefined;
  }

  function start(): Worker {
    const started = new Worker(new URL(file, DIST), { execArgv: [], resourceLimits });
    // A thread that fails between two calls must neither end the process nor be asked again.
    started.on("error", () => started === thread && end());
    // A call waits for an answer or an error, and every later call waits for that one.
    started.on("exit", (code) => started.emit("error", new Error(`the thread of ${file} exited with ${code}`)));
    return started;
  }

  async function ask(input: Input): Promise<Output> {
    clearTimeout(idle);
    thread ??= start();
    try {
      thread.ref();
      thread.postMessage(input);
      const [output] = await once(thread, "message");
      thread.unref();
      idle = setTimeout(end, keepMs).unref();
      return output;
    } catch (error) {
      end();
      throw error;
    }
  }

  return (input: Input) => inTurn(() => ask(input));
}

/** The thread's side. A failure is left uncaught, which ends the thread and reaches the caller. */
export function answerWith<Input>(work: (input: Input) => unknown): void {
  parentPort?.on("message", async (input: Input) => parentPort?.postMessage(await work(input)));
}

/** Bytes cross between threads as a plain array. This copies nothing. */
export function asBuffer({ buffer, byteOffset, byteLength }: Uint8Array): Buffer {
  return Buffer.from(buffer, byteOffset, byteLength);
}
