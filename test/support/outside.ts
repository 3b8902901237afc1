// An action whose effect lives in another system, which a test can hold up, break and count.
import { defineAction, refuse } from "guichet";
import { call } from "guichet/testing";
import { z } from "zod";
import { latch } from "./bank.ts";

export const crediting = (amount, invoice = "1") => call("credit", { amount, invoice });

/** Each invoice can be credited up to 100, and past 60 staff approve. `answers` is what each attempt does once it has arrived. */
export function billing({ external = true, ...traits } = {}) {
  const system = { credited: {}, keys: [], answers: [] };
  const credit = defineAction({
    name: "credit",
    description: "Credit an invoice.",
    input: z.object({ invoice: z.string(), amount: z.int().positive() }),
    external,
    prepare(terms) {
      const total = (system.credited[terms.invoice] ?? 0) + terms.amount;
      if (total > 100) return refuse("too_much", "That is more than was paid.");
      const approval = total > 60 ? "large" : undefined;
      return { terms, recap: `Credit ${terms.amount}.`, approval, locks: [`invoice:${terms.invoice}`] };
    },
    async commit({ invoice, amount }, { key }) {
      system.keys.push(key);
      const answer = await (system.answers.shift() ?? slowly)();
      if (answer) return answer;
      system.credited[invoice] = (system.credited[invoice] ?? 0) + amount;
      return { receipt: "Credited." };
    },
    ...traits,
  });

  /** Holds the next attempt up until `finish` is called. */
  function holdNext() {
    const [reached, finished] = [latch(), latch()];
    system.answers.push(() => reached.open() ?? finished.opened);
    return { reached: reached.opened, finish: finished.open };
  }
  return Object.assign(system, { credit, holdNext });
}

export const lost = () => Promise.reject(new Error("the reply was lost"));

/** The same store with no turn-taking, as after the process that held a turn has died. */
export const unleased = (store, more = {}) =>
  Object.assign(Object.create(store), { exclusive: (_id, work) => work() }, more);

function slowly() {
  return new Promise((resolve) => setTimeout(resolve, 5));
}
