import { checkBooks, converse, TURNS } from "../customer.mjs";
import { meter, range } from "../figures.mjs";

const COST = { warmUpRounds: 20, rounds: 12, customersAtOnce: 10, conversationsEach: 3 };

/**
 * Ten customers at a time, with a model that answers at once. With `--against`, the two desks take turns, so that
 * noise falls on both. A turn's figures include its share of opening the conversation, and of the jobs that ran.
 */
export async function cost({ newDesk, model, flags }) {
  const { warmUpRounds, rounds, customersAtOnce, conversationsEach } = COST;
  const size = { customers: (warmUpRounds + rounds) * customersAtOnce * conversationsEach, products: 1_000 };
  model.delayMs = 0;
  const subjects = [{ name: "this build", desk: await newDesk(size), used: {} }];
  if (flags.against) subjects.push({ name: "the other", desk: await newDesk(size, flags.against), used: {} });

  async function playRound(desk) {
    const customers = range(customersAtOnce).map(async () => {
      for (const _ of range(conversationsEach)) await converse(desk, model);
    });
    await Promise.all(customers);
    return customersAtOnce * conversationsEach * TURNS.length;
  }
  for (let round = -warmUpRounds; round < rounds; round++) {
    for (const { desk, used } of subjects) await meter(desk, round < 0 ? {} : used, () => playRound(desk));
  }
  if (flags.statements) printStatements(await subjects[0].desk.statements(), size.customers * TURNS.length);

  const table = {};
  for (const { name, desk, used } of subjects) {
    await checkBooks(desk);
    table[name] = {
      cpuMsPerTurn: used.cpuMs / used.count,
      statementsPerTurn: used.statements / used.count,
      turnsPerSecond: used.count / (used.ms / 1000),
    };
  }
  return table;
}

function printStatements(counts, turns) {
  const frequent = counts.filter(([, count]) => count >= turns / 50).sort(([, a], [, b]) => b - a);
  for (const [text, count] of frequent)
    console.error((count / turns).toFixed(2), text.replace(/\s+/g, " ").slice(0, 160));
}
