import { Problem } from "./api.ts";

const LONGEST_PAUSE_MS = 15_000;

/** Whether the server was not reached, or was too busy to answer. */
export function mayPass(error: unknown): boolean {
  return !(error instanceof Problem) || error.status === 503;
}

/** Longer each time, and over as soon as the network is back. */
export function pause(attempt: number): Promise<void> {
  return new Promise((resolve) => {
    const end = () => {
      removeEventListener("online", end);
      resolve();
    };
    setTimeout(end, Math.min(500 * 2 ** attempt, LONGEST_PAUSE_MS) * (0.5 + Math.random() / 2));
    addEventListener("online", end);
  });
}

/** Tries until the server has answered, whatever it answers. */
export async function insist(call: () => Promise<unknown>): Promise<void> {
  for (let attempt = 0; await call().then(() => false, mayPass); attempt++) await pause(attempt);
}
