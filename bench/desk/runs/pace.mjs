import { setTimeout as sleep } from "node:timers/promises";
import { checkBooks, converse, TURNS } from "../customer.mjs";
import { addedAt, named, range } from "../figures.mjs";
import { USUAL_MODEL_MS } from "../model.mjs";
import { seededRandom } from "../shop.mjs";

const PACE = { turnsPerSecond: 100, warmUpSeconds: 10, seconds: 15, thinkMs: 1000 };

/** Conversations arrive at random, and each turn is sent at its time, however slow the other conversations' are. */
export async function pace({ newDesk, model }) {
  const { turnsPerSecond, warmUpSeconds, seconds, thinkMs } = PACE;
  const spanMs = (warmUpSeconds + seconds) * 1000;
  const customers = (turnsPerSecond * spanMs) / 1000 / TURNS.length;
  const desk = await newDesk({ customers, products: 1_000 });
  model.delayMs = USUAL_MODEL_MS;

  const [random, start] = [seededRandom(), performance.now()];
  const conversations = range(customers).map(async () => {
    const arrival = random() * spanMs;
    await sleep(arrival);
    return converse(desk, model, (turn) => start + arrival + (turn + 1) * thinkMs);
  });
  const usages = [warmUpSeconds * 1000, spanMs].map((ms) => sleep(ms).then(desk.usage));
  const [before, after, ...all] = await Promise.all([...usages, ...conversations]);
  await checkBooks(desk);

  const turns = all.flat().filter(({ at }) => at >= start + warmUpSeconds * 1000 && at < start + spanMs);
  const added = (some) => ({ addedP50Ms: addedAt(some, 0.5), addedP99Ms: addedAt(some, 0.99) });
  const load = { turnsPerSecond: turns.length / seconds, cpuMsPerTurn: (after.cpuMs - before.cpuMs) / turns.length };
  return {
    "all turns": { ...added(turns), ...load },
    ...Object.fromEntries(TURNS.map(({ name }) => [name, added(named(name, turns))])),
  };
}
