// The real shop, set up for the explorer.
import type { Mirror } from "../../import/mirror.ts";
import { GuichetError, type Store } from "../../runtime/index.ts";
import { createShop, type Shop, type ShopData } from "../../shop/index.ts";
import type { Policy } from "../../shop/policy.ts";
import { rulesOf } from "../../testing/explorer/promises.ts";
import type { Invariant, Setup, Step } from "../../testing/explorer/setup.ts";
import { audit, type Verdict } from "./books/audit.ts";
import { type Books, openingBooks, RULES } from "./books/books.ts";
import { castFor, refundJob } from "./calls.ts";
import { eventsIn, type Load } from "./events.ts";
import { type Records, readRecords } from "./records.ts";
import { DAY, fileOf, MINUTE, START, sampleFor } from "./sample.ts";

export type ShopSetup = Setup<ShopData, Records, Books, Shop>;

export interface Check {
  /** An empty store, and the way to import into it. */
  store: Store<ShopData> & { mirror: Mirror };
  load: Load;
  policy: Policy;
  /** The user's own. */
  invariants?: Readonly<Record<string, (step: Step<Records>) => ReturnType<Invariant<Records>>>>;
  tools?: readonly string[];
}

export async function setUpShop({ store, load, policy, invariants = {}, tools }: Check): Promise<ShopSetup> {
  const taken = [...rulesOf({}), ...RULES].find((rule) => Object.hasOwn(invariants, rule));
  if (taken) throw new GuichetError("bad_input", `"${taken}" is one of the built-in rules: give yours another name`);
  const sample = sampleFor(policy);
  const file = fileOf(sample);
  for (const kind of ["customers", "products", "orders"] as const) await load(kind, file[kind]);

  // Each rule asks about each step, which is entered in the books only once.
  const verdicts = new WeakMap<Step<Records>, Verdict>();
  const verdictOn = (step: Step<Records>, books: Books) => {
    const verdict = verdicts.get(step) ?? audit(step, books, policy);
    verdicts.set(step, verdict);
    return verdict;
  };
  const rules = RULES.map((rule): [string, Invariant<Records, Books>] => [
    rule,
    (step, books) => verdictOn(step, books).problems.get(rule),
  ]);

  const { calls, ...cast } = castFor(sample);
  // The coordinator keeps its refunds whatever the assistant is offered.
  const isOn: Record<string, boolean> = { ...policy.actions, process_refund: true };
  return {
    store,
    runtime: (rig) => createShop({ policy, ...rig }),
    without: (action, rig) =>
      createShop({ policy: { ...policy, actions: { ...policy.actions, [action]: false } }, ...rig }),
    now: START,
    ...cast,
    calls: calls.filter(({ tool }) => isOn[tool] !== false),
    tools,
    jobs: policy.actions.process_refund ? [refundJob(sample)] : [],
    events: (records) => eventsIn(records, sample, load),
    waits: [MINUTE, policy.orders.unpaid_days * DAY],
    observe: (data, now) => readRecords(data, store.mirror, sample, now),
    books: { opening: openingBooks(sample), keep: (books, step) => verdictOn(step, books).books },
    invariants: { ...Object.fromEntries(rules), ...invariants },
  };
}
