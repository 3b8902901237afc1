// `guichet check` keeps a core busy, so the console runs it in a process of its own.
import { fork } from "node:child_process";
import type { Policy } from "../../../shop/policy.ts";

/** From `src` or `dist` alike, since Node 20 cannot run TypeScript. Only the commands' layer may load the explorer. */
const PROCESS = new URL("../../../../dist/cli/check-process.js", import.meta.url);
const MAX_HEAP_MB = 1024;

export const MAX_MINUTES = 5;

export interface CheckRequest {
  policy: Policy;
  depth: number;
  walks: number;
}

export interface CheckProgress {
  steps: number;
  states: number;
}

export interface CheckReport extends CheckProgress {
  rules: number;
  violations: { rule: string; problem: string; story: string[] }[];
  /** The actions that are on, and that no story could carry out. */
  never_done: string[];
}

export type CheckMessage = { progress: CheckProgress } | { report: CheckReport };

/** Undefined if `signal` stopped it. Either way, the process has ended by then. */
export function runCheck(
  request: CheckRequest,
  signal: AbortSignal,
  onProgress: (progress: CheckProgress) => void,
): Promise<CheckReport | undefined> {
  const child = fork(PROCESS, {
    // It needs none of the shop's secrets.
    env: {},
    execArgv: [`--max-old-space-size=${MAX_HEAP_MB}`],
    stdio: ["ignore", "ignore", "inherit", "ipc"],
    signal,
    killSignal: "SIGKILL",
  });
  return new Promise((resolve, reject) => {
    let report: CheckReport | undefined;
    child.on("message", (message: CheckMessage) => {
      if ("report" in message) report = message.report;
      else onProgress(message.progress);
    });
    child.on("error", (error) => signal.aborted || reject(error));
    child.on("close", (code, killedBy) => {
      if (report || signal.aborted) resolve(report);
      else reject(new Error(`the check of the policy stopped (${killedBy ?? code})`));
    });
    child.send(request);
  });
}
