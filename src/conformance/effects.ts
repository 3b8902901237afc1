// What a customer can have done on the platform, and how to tell there how often it was done.

import type { PresentOrder } from "../shop/ledger.ts";
import { toDecimal } from "../shop/money.ts";
import type { Bench } from "./bench.ts";
import type { Request } from "./customer.ts";
import type { TrueOrder } from "./harness.ts";
import { Skip } from "./verdict.ts";

/** The platform's side of one order and of its customer. */
export type Truth = TrueOrder & { free?: number; unpaid?: number };

export interface Effect {
  /** The status of the order that it starts from. */
  from: "unshipped" | "shipped";
  request(order: PresentOrder, truth: Truth): Request;
  /** How many times the platform shows each of its tasks as done. Undefined if the harness cannot tell. */
  times(now: Truth, before: Truth): (number | undefined)[];
  /** What the platform shows of it, beyond the order's status and its money. */
  evidence?(now: Truth, before: Truth): string;
  /** Whether it makes an order of its own, which only the harness's `countOrders` can see. */
  makesOrder?: boolean;
}

const NEW_STREET = "8 Conformance Street";

/** Small enough that the platform would accept it twice. */
export const partOf = ({ total }: TrueOrder) => Math.floor(total / 4);

const oneUnit = ({ lines }: TrueOrder) => lines.slice(0, 1).map(({ sku }) => ({ sku, quantity: 1 }));
const gain = (now?: number, before?: number) => (now === undefined || before === undefined ? undefined : now - before);

export const REFUND: Effect = {
  from: "shipped",
  request: ({ id }, truth) => ({
    tool: "process_refund",
    input: { order_id: id, amount: Number(toDecimal(partOf(truth), truth.currency)) },
  }),
  times: (now) => [now.paidBack / partOf(now)],
};

export const CANCELLATION: Effect = {
  from: "unshipped",
  request: ({ id }) => ({ tool: "cancel_order", input: { order_id: id } }),
  times: ({ status, paidBack, total }) => [Number(status === "cancelled"), paidBack / total],
};

export const EFFECTS: Record<string, Effect> = {
  "a refund": REFUND,
  "a cancellation with its refund": CANCELLATION,

  "a change of address": {
    from: "unshipped",
    request({ id, address }) {
      if (!address) throw new Skip("the order has no address in Guichet");
      const { city, region, postalCode, country } = address;
      const place = { line1: NEW_STREET, city, region, postal_code: postalCode, country };
      return { tool: "change_order_address", input: { order_id: id, ...place } };
    },
    // A platform may tidy the case of what it is given.
    times: ({ street }) => [Number(street.toLowerCase() === NEW_STREET.toLowerCase())],
    evidence: ({ street }) => `going to ${street}`,
  },

  "a return": {
    from: "shipped",
    request: ({ id }, truth) => ({ tool: "return_items", input: { order_id: id, items: oneUnit(truth) } }),
    times: ({ returns }) => [returns],
    evidence: ({ returns }) => `with ${returns} return(s)`,
  },

  "a replacement": {
    from: "shipped",
    makesOrder: true,
    request: ({ id }, truth) => ({
      tool: "report_problem",
      input: { order_id: id, items: oneUnit(truth), problem: "damaged", remedy: "replace" },
    }),
    times: (now, before) => [gain(now.free, before.free)],
    evidence: (now, before) => `beside ${gain(now.free, before.free)} new free order(s)`,
  },

  "a chat order": {
    from: "unshipped",
    makesOrder: true,
    request: (_order, truth) => ({ tool: "create_order", input: { items: oneUnit(truth) } }),
    times: (now, before) => [gain(now.unpaid, before.unpaid)],
    evidence: (now, before) => `beside ${gain(now.unpaid, before.unpaid)} new unpaid order(s)`,
  },
};

export async function withCounts({ harness }: Bench, effect: Effect, customer: string, truth: TrueOrder) {
  return { ...truth, ...(effect.makesOrder && (await harness.countOrders?.(customer))) } satisfies Truth;
}
