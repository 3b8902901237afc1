import { setTimeout as sleep } from "node:timers/promises";
import { checkBooks, play, start, TURNS } from "../customer.mjs";
import { addedAt, range } from "../figures.mjs";
import { USUAL_MODEL_MS } from "../model.mjs";

const OVERLOAD = { turnsPerSecond: 1_200, seconds: 10, warmUp: 500, tickMs: 10 };

/** Far more turns than the server can take, each sent at its time and never again, in a conversation of its own. */
export async function overload({ newDesk, model }) {
  const { turnsPerSecond, seconds, warmUp, tickMs } = OVERLOAD;
  const offered = turnsPerSecond * seconds;
  const desk = await newDesk({ customers: warmUp + offered, products: 1_000 });
  const search = (chat) => play(chat, TURNS.slice(0, 1), model);
  model.delayMs = 0;
  for (const _ of range(warmUp)) await search(await start(desk));
  const chats = [];
  while (chats.length < offered) chats.push(...(await Promise.all(range(20).map(() => start(desk)))));

  model.delayMs = USUAL_MODEL_MS;
  const failures = { refused: 0, reset: 0 };
  function countFailure(error) {
    // The operating system resets a connection once too many wait to be accepted.
    if (error.status !== 503 && error.code !== "ECONNRESET") throw error;
    failures[error.status ? "refused" : "reset"]++;
    return [];
  }
  const [outcomes, began] = [[], performance.now()];
  while (outcomes.length < offered) {
    const due = Math.min(((performance.now() - began) * turnsPerSecond) / 1000, offered);
    while (outcomes.length < due) outcomes.push(search(chats.pop()).catch(countFailure));
    await sleep(tickMs);
  }
  const accepted = (await Promise.all(outcomes)).flat();
  const elapsedSeconds = (performance.now() - began) / 1000;
  await checkBooks(desk);
  return {
    [`${turnsPerSecond} turns a second`]: {
      acceptedPerSecond: accepted.length / elapsedSeconds,
      refusedPercent: (100 * failures.refused) / offered,
      connectionsReset: failures.reset,
      addedP50Ms: addedAt(accepted, 0.5),
      addedP99Ms: addedAt(accepted, 0.99),
      addedMostMs: addedAt(accepted, 1),
    },
  };
}
