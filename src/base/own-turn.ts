import { setImmediate as yieldToOthers } from "node:timers/promises";
import { serialQueue } from "./queues.ts";

const inTurn = serialQueue();

/**
 * Callers that wait here together go on one at a time, each in its own turn of the event loop. Twenty searches that
 * were waiting for the same thing would otherwise run back to back, and hold up every other request.
 */
export function ownTurn(): Promise<void> {
  return inTurn(() => yieldToOthers());
}
