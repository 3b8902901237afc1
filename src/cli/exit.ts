import { CommanderError } from "commander";
import { messageOf } from "../base/errors.ts";
import { printable } from "./output.ts";

/** Errors that the same command may not meet a second time. Any other of ours is wrong usage or unusable input. */
const PASSING = new Set(["busy", "disk_full", "stale_write", "timeout", "unavailable"]);

/** Exit 2 for wrong usage or unusable input, 1 for a failure. Either way, one line names the cause. */
export function exitOn(error: unknown): void {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
    return;
  }
  const isOurs = error instanceof Error && error.name === "GuichetError";
  console.error(`guichet: ${printable(messageOf(error))}`);
  if (process.env.GUICHET_DEBUG) console.error(error);
  process.exitCode = isOurs && !PASSING.has(Reflect.get(error, "code")) ? 2 : 1;
}
