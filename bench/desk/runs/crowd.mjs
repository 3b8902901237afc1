import { setTimeout as sleep } from "node:timers/promises";
import { checkBooks, converse } from "../customer.mjs";
import { range } from "../figures.mjs";
import { USUAL_MODEL_MS } from "../model.mjs";

const CROWD = 500;

/**
 * Every conversation starts at once, on a server that has just started, and nobody pauses between turns. A request
 * that gets 503 is sent again a second later, as the answer asks.
 */
export async function crowd({ newDesk, model }) {
  const desk = await newDesk({ customers: CROWD, products: 1_000 });
  model.delayMs = USUAL_MODEL_MS;
  let refusals = 0;
  async function request(...asked) {
    try {
      return await desk.request(...asked);
    } catch (error) {
      if (error.status !== 503) throw error;
      refusals++;
      return sleep(1_000).then(() => request(...asked));
    }
  }
  const [start, before] = [performance.now(), await desk.usage()];
  const turns = (await Promise.all(range(CROWD).map(() => converse({ ...desk, request }, model)))).flat();
  const [seconds, after] = [(performance.now() - start) / 1000, await desk.usage()];
  await checkBooks(desk);
  return {
    "all at once": {
      conversations: CROWD,
      refusals,
      turnsPerSecond: turns.length / seconds,
      cpuMsPerTurn: (after.cpuMs - before.cpuMs) / turns.length,
      peakMB: after.peakMB,
    },
  };
}
