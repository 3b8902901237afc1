import { callerKey, type Session } from "../scope.ts";
import type { Tool } from "./tool.ts";

/** Counts each user's calls to the tools that have a `rateLimit`, in this process, over a sliding window. */
export class Rates {
  /** In order of last call, so that the idle are at the front. */
  readonly #calls = new WeakMap<Tool, Map<string, number[]>>();

  allow(session: Session, tool: Tool): boolean {
    if (!tool.rateLimit) return true;
    const now = session.engine.clock.now();
    const since = now - tool.rateLimit.perMs;
    const callers = this.#calls.get(tool) ?? new Map<string, number[]>();
    this.#calls.set(tool, callers);
    for (const [caller, times] of callers) {
      if (times.some((time) => time > since)) break;
      callers.delete(caller);
    }

    const caller = callerKey(session);
    // A call that is yet to come was counted before the clock was set back.
    const recent = callers.get(caller)?.filter((time) => time > since && time <= now) ?? [];
    if (recent.length >= tool.rateLimit.calls) return false;
    callers.delete(caller);
    callers.set(caller, [...recent, now]);
    return true;
  }
}
