// The real shop, set up for the explorer.

import type { Mirror } from "../../import/mirror.ts";
import { GuichetError, type Hook, type Json, type Store, type Tool } from "../../runtime/index.ts";
import { withoutOutsideEffect } from "../../runtime/tools/stand-in.ts";
import type { ExtensionData, ShopRecords } from "../../shop/data.ts";
import { createShop, type Shop, type ShopData } from "../../shop/index.ts";
import type { Policy } from "../../shop/policy.ts";
import { rulesOf } from "../../testing/explorer/promises.ts";
import type { Invariant, Setup, Step } from "../../testing/explorer/setup.ts";
import { audit, type StepAudit } from "./books/audit.ts";
import { type Books, openingBooks, RULES } from "./books/books.ts";
import { castFor, refundJob } from "./calls.ts";
import { eventsIn, type Load } from "./events.ts";
import { DAY, MINUTE, START } from "./measures.ts";
import { type Records, readRecords, type StoredValue } from "./records.ts";
import { CUSTOMERS, fileOf, sampleFor } from "./sample.ts";
import { switchedOff } from "./switches.ts";

const MAX_OBSERVED = 200;

export type ShopSetup = Setup<ShopData, Records, Books, Shop>;

export interface Check {
  /** An empty store, and the way to import into it. */
  store: Store<ShopRecords> & { mirror: Mirror; recordsVersion(): Promise<string> };
  load: Load;
  policy: Policy;
  /** The user's own. */
  invariants?: Readonly<Record<string, (step: Step<Records>) => ReturnType<Invariant<Records>>>>;
  tools?: readonly string[];
  extensions?: Extensions;
}

/** What a shop's extensions add. The runtime's promises are checked for their tools, and the shop's books are not. */
export interface Extensions {
  tools: readonly Tool<ExtensionData>[];
  hooks: readonly Hook<ExtensionData>[];
  values: Record<string, readonly Json[]>;
  seed(customerIds: readonly string[]): Promise<void>;
  storedFor(customerIds: string[]): Promise<StoredValue[]>;
}

export async function setUpShop(check: Check): Promise<ShopSetup> {
  const { store, load, policy, invariants = {}, tools, extensions } = check;
  const taken = [...rulesOf({}), ...RULES].find((rule) => Object.hasOwn(invariants, rule));
  if (taken) throw new GuichetError("bad_input", `"${taken}" is one of the built-in rules: give yours another name`);
  const sample = sampleFor(policy);
  const file = fileOf(sample);
  for (const kind of ["customers", "products", "orders"] as const) await load(kind, file[kind]);
  await extensions?.seed(Object.keys(CUSTOMERS));
  const added = { tools: extensions?.tools.map(withoutOutsideEffect) ?? [], hooks: extensions?.hooks };
  const isAdded = (name: string) => added.tools.some((tool) => tool.name === name);
  const ownOnly = <Act extends { tool: string }>(acts: Act[]) => acts.filter(({ tool }) => !isAdded(tool));

  // Each rule asks about each step, which is entered in the books only once.
  const audits = new WeakMap<Step<Records>, StepAudit>();
  const auditOf = (step: Step<Records>, books: Books) => {
    const result =
      audits.get(step) ??
      audit(
        { ...step, calls: ownOnly(step.calls), commits: ownOnly(step.commits), waiting: ownOnly(step.waiting) },
        books,
        policy,
      );
    audits.set(step, result);
    return result;
  };
  const rules = RULES.map((rule): [string, Invariant<Records, Books>] => [
    rule,
    (step, books) => auditOf(step, books).problems.get(rule),
  ]);

  // Most steps write only to the journal, and reading the records again would cost more than the step did.
  const observed = new Map<string, Records>();
  async function observe(now: number): Promise<Records> {
    const version = `${now} ${await store.recordsVersion()}`;
    const known = observed.get(version);
    if (known) return known;
    const records = await readRecords(store.data, store.mirror, sample, now);
    if (extensions) records.stored = await extensions.storedFor(["", ...Object.keys(CUSTOMERS)]);
    if (observed.size === MAX_OBSERVED) observed.clear();
    observed.set(version, records);
    return records;
  }

  const cast = castFor(sample);
  return {
    store,
    runtime: (rig) => createShop({ policy, ...added, ...rig }),
    without: (action, rig) =>
      isAdded(action)
        ? createShop({ policy, ...added, tools: added.tools.filter(({ name }) => name !== action), ...rig })
        : createShop({ policy: switchedOff(policy, action), ...added, ...rig }),
    // Staff's own actions on an order are started from the console, which is not explored.
    idleAgents: ["staff_admin", "staff_agent"],
    now: START,
    ...cast,
    values: { ...extensions?.values, ...cast.values },
    tools,
    jobs: policy.actions.process_refund ? [refundJob(sample)] : [],
    events: (records) => eventsIn(records, sample, load),
    waits: [MINUTE, policy.orders.unpaid_days * DAY],
    observe: (_data, now) => observe(now),
    books: { opening: openingBooks(sample), keep: (books, step) => auditOf(step, books).books },
    invariants: { ...Object.fromEntries(rules), ...invariants },
  };
}
