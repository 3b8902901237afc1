import { checkBooks, converse, TURNS } from "../customer.mjs";
import { addedAt, named, range } from "../figures.mjs";
import { fillJournal } from "../shop.mjs";

const GROWTH = { warmUpRounds: 4, rounds: 8, conversationsPerRound: 10 };
const SIZES = {
  "a thousand of each": { products: 1_000, events: 1_000 },
  "a million events": { products: 1_000, events: 1_000_000 },
  "100,000 products": { products: 100_000, events: 1_000 },
};

/** One conversation at a time, with a model that answers at once. The desks take turns, so that noise falls on all. */
export async function growth({ newDesk, model }) {
  const { warmUpRounds, rounds, conversationsPerRound } = GROWTH;
  model.delayMs = 0;
  const subjects = [];
  for (const [name, { products, events }] of Object.entries(SIZES)) {
    const desk = await newDesk({ customers: 1 + (warmUpRounds + rounds) * conversationsPerRound, products });
    await converse(desk, model);
    await fillJournal(desk.location, events);
    subjects.push({ name, desk, turns: [], cpuMs: 0 });
  }
  for (let round = -warmUpRounds; round < rounds; round++) {
    for (const subject of subjects) {
      const [turns, before] = [[], await subject.desk.usage()];
      for (const _ of range(conversationsPerRound)) turns.push(...(await converse(subject.desk, model)));
      if (round < 0) continue;
      subject.turns.push(...turns);
      subject.cpuMs += (await subject.desk.usage()).cpuMs - before.cpuMs;
    }
  }

  const table = {};
  for (const { name, desk, turns, cpuMs } of subjects) {
    const ratioOf = (kind) => addedAt(named(kind, turns), 0.5) / addedAt(named(kind, subjects[0].turns), 0.5);
    table[name] = {
      addedP50Ms: addedAt(turns, 0.5),
      cpuMsPerTurn: cpuMs / turns.length,
      worstRatio: Math.max(...TURNS.map((turn) => ratioOf(turn.name))),
      peakMB: (await desk.usage()).peakMB,
    };
    await checkBooks(desk);
  }
  return table;
}
