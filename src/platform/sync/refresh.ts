// Single records are read again when a webhook names them, and whenever a tool is about to rely on them.
import type { NewJob } from "../../db/queue/queue.ts";
import type { Desk } from "../../desk/desk.ts";
import { applyUpdates } from "../../desk/tasks/updates.ts";
import { type Hook, refuse } from "../../runtime/index.ts";
import type { ShopData } from "../../shop/data.ts";
import type { PresentOrder } from "../../shop/ledger.ts";
import type { Product } from "../../shop/records.ts";
import type { TaskUpdate } from "../../shop/tasks/connector.ts";

/** One change sends several webhooks. Those that name a record within this time make one job. */
const GATHER_MS = 2_000;
const MAX_READINGS = 4;

type HookCall = Parameters<NonNullable<Hook<ShopData>["before"]>>[0];

/** Brings the mirror up to what a call is about. */
export interface Refresher {
  /** `known` is the customer's order of that number, if the mirror has one. */
  order(customerId: string, typed: string, known: PresentOrder | undefined): Promise<TaskUpdate[]>;
  /** An order for these products would also use the customer's address. */
  basket(customerId: string, products: Product[]): Promise<void>;
}

export function refreshJob(kind: string, record: string, now: number): NewJob {
  const dueAt = (Math.floor(now / GATHER_MS) + 1) * GATHER_MS;
  return { id: `${kind} ${record} ${dueAt}`, kind, conversation: null, payload: record, dueAt };
}

/** No action is proposed on what the platform could not confirm, but a look-up makes do with the mirror. */
export function refreshHook(name: string, refresher: Refresher, desk: () => Desk): Hook<ShopData> {
  async function refreshTouched({ touches, user, data, now }: HookCall): Promise<void> {
    if (user === null) return;
    const read = new Set<string>();
    // What is read can change what the call touches, as when a product's name turns out to be another's by now.
    for (let readings = 0; readings < MAX_READINGS; readings++) {
      const unread = (await touches()).filter(({ kind, id }) => !read.has(`${kind} ${id}`));
      if (unread.length === 0) return;
      for (const { kind, id } of unread) read.add(`${kind} ${id}`);

      const idsOf = (wanted: string) => unread.filter(({ kind }) => kind === wanted).map(({ id }) => id);
      for (const typed of idsOf("order")) {
        const known = await data.orderOf(user, typed, now);
        await applyUpdates(name, await refresher.order(user, typed, known), desk());
      }
      const skus = idsOf("product");
      if (skus.length > 0) await refresher.basket(user, await data.products(skus));
    }
    throw new Error("the records that this call is about kept changing while they were read");
  }

  return {
    async before(call) {
      // The commit stage is left out because it runs inside a transaction.
      if (call.stage !== "propose" && call.stage !== "read") return undefined;
      try {
        await refreshTouched(call);
        return undefined;
      } catch (error) {
        desk().onError(error, { conversation: "", source: name });
        return call.stage === "propose"
          ? refuse("shop_unreachable", call.language.phrases.shop.shopUnreachable)
          : undefined;
      }
    },
  };
}
