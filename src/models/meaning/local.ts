// The meaning model runs in a process of its own, so it cannot hold up the event loop, and its crash ends no turn.
import { type ChildProcess, fork } from "node:child_process";
import { type EmbeddingModel, GuichetError } from "../../runtime/index.ts";
import { hasRuntime, isDownloaded, modelFolder, RUNTIME_PACKAGE } from "./files.ts";

/** From `src` or `dist` alike, since Node 20 cannot run TypeScript. */
const ENCODER = new URL("../../../dist/models/meaning/encoder.js", import.meta.url);

export interface MeaningModel extends EmbeddingModel {
  /** Frees its memory for good. The model does not keep a program from ending, so most need not call this. */
  close(): void;
}

/**
 * The multilingual model that `guichet pull` downloads, on this machine's CPU. It starts at its first use, and
 * downloads nothing. `cache` is the folder that `GUICHET_CACHE` named for the download, if it named one.
 */
export function meaningModel({ cache }: { cache?: string } = {}): MeaningModel {
  const folder = modelFolder(cache);
  let encoder: Encoder | undefined;
  let isClosed = false;
  // It may be downloaded while a server runs, so the files are looked for until they are in use.
  const isInstalled = () => !isClosed && (encoder !== undefined || (isDownloaded(folder) && hasRuntime()));

  return {
    maxEmbeddingsPerCall: 16,
    isInstalled,
    async doEmbed({ values, abortSignal, isBackground = false }) {
      if (!isInstalled())
        throw new GuichetError(
          "bad_setting",
          `the meaning model needs "guichet pull" and the package ${RUNTIME_PACKAGE}`,
        );
      if (!encoder?.isRunning) encoder = new Encoder(folder);
      return { embeddings: await encoder.encode(values, abortSignal, isBackground) };
    },
    close() {
      isClosed = true;
      encoder?.stop();
    },
  };
}

class Encoder {
  isRunning = true;
  readonly #child: ChildProcess;
  /** Oldest first, which is the order of the answers. */
  readonly #waiting: { resolve(embeddings: number[][]): void; reject(error: unknown): void; isBackground: boolean }[] =
    [];

  constructor(folder: string) {
    this.#child = fork(ENCODER, [folder], {
      // The runtime would otherwise report its use to its makers. It needs none of the shop's secrets.
      env: { ORT_DISABLE_TELEMETRY: "1" },
      execArgv: ["--max-semi-space-size=4"],
      serialization: "advanced",
      stdio: ["ignore", "ignore", "inherit", "ipc"],
    });
    this.#child.on("message", (embeddings: number[][]) => {
      this.#waiting.shift()?.resolve(embeddings);
      this.#keepProgramAliveIfAwaited();
    });
    this.#child.on("error", (error) => this.#fail(error));
    this.#child.on("exit", (code, signal) => this.#fail(new Error(`the meaning model stopped (${signal ?? code})`)));
  }

  encode(texts: string[], signal: AbortSignal | undefined, isBackground: boolean): Promise<number[][]> {
    signal?.throwIfAborted();
    let giveUp = () => {};
    return new Promise<number[][]>((resolve, reject) => {
      giveUp = () => {
        // A process that has let a call time out is stuck, and the next call starts another.
        if (signal?.reason?.name === "TimeoutError") this.#fail(signal.reason);
        reject(signal?.reason);
      };
      signal?.addEventListener("abort", giveUp);
      this.#waiting.push({ resolve, reject, isBackground });
      this.#keepProgramAliveIfAwaited();
      this.#child.send(texts);
    }).finally(() => signal?.removeEventListener("abort", giveUp));
  }

  stop(): void {
    this.#child.kill("SIGKILL");
  }

  #keepProgramAliveIfAwaited(): void {
    const isAwaited = this.#waiting.some(({ isBackground }) => !isBackground);
    for (const handle of [this.#child, this.#child.channel]) handle?.[isAwaited ? "ref" : "unref"]();
  }

  #fail(error: Error): void {
    this.isRunning = false;
    this.stop();
    for (const { reject } of this.#waiting.splice(0)) reject(error);
  }
}
