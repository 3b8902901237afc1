// Puts a past request to the shop's own tools under some policy. It is a trial, so nothing is booked or stored.
import { z } from "zod";
import type { Desk } from "../../../desk/desk.ts";
import type { Offered } from "../../../runtime/index.ts";
import { sum } from "../../../shop/money.ts";
import type { Policy } from "../../../shop/policy.ts";
import { buildShop, type Shop } from "../../../shop/shop.ts";
import type { PastRecords } from "./past.ts";
import type { PastRequest } from "./requests.ts";

export interface Decision {
  outcome: "allowed" | "approval" | "refused";
  /** Why it needs approval, or the code of the refusal. */
  reason: string | null;
  /** What goes back to the customer in money or free goods, in minor units of the order's currency. */
  back: number;
  /** What the customer pays. It is negative if they get money. */
  cost: number;
}

/** The money in the terms of the shop's actions. */
const moneyTerms = z.object({
  amount: z.number().default(0),
  due: z.number().optional(),
  difference: z.number().optional(),
  total: z.number().optional(),
  remedy: z.string().optional(),
  goods: z.array(z.object({ value: z.number().default(0) })).default([]),
});

/** It decides one request at a time. Extensions are left out, since their hooks may call other services. */
export class Replay {
  readonly #shop: Shop;
  #present: { request: PastRequest; records: PastRecords } | undefined;

  constructor({ store, shop, onError }: Desk, policy: Policy) {
    const records = () => this.#present?.records ?? store.data;
    const data: typeof store.data = {
      ...store.data,
      customer: (...asked) => records().customer(...asked),
      orderOf: (...asked) => records().orderOf(...asked),
      products: (...asked) => records().products(...asked),
      claimsOf: (...asked) => records().claimsOf(...asked),
      refundedSince: (...asked) => records().refundedSince(...asked),
    };
    this.#shop = buildShop(
      {
        policy,
        onError,
        store: { ...store, data, read: async () => this.#present?.request.journal ?? [] },
        clock: { now: () => this.#present?.request.at ?? 0 },
        // A guide plays on the conversation's own journal, so the tool sees the photos that had been sent by then.
        guide: async (turn) => {
          if (this.#present) await turn.call(this.#present.request.tool, this.#present.request.args);
          turn.say("Replayed.");
        },
      },
      [],
      shop,
    );
  }

  /** Whether it is one of the shop's own actions, on which a policy has a say. */
  decides(tool: string): boolean {
    const [{ tools, retired, handoff }] = this.#shop.agents;
    return tool !== handoff?.name && (tools.has(tool) || retired.has(tool));
  }

  offers(tool: string): boolean {
    return this.#shop.agents[0].tools.has(tool);
  }

  async decide(request: PastRequest, records: PastRecords): Promise<Decision> {
    if (!this.offers(request.tool)) return refused("switched_off");
    this.#present = { request, records };
    const { offered, events } = await this.#shop.trial.reply(request.conversation, { tools: "all", useModel: false });
    if (offered) return decisionIn(offered);
    const outcome = events.find((event) => event.type === "called")?.outcome;
    return refused(outcome && "code" in outcome ? outcome.code : "tool_failed");
  }
}

function refused(reason: string): Decision {
  return { outcome: "refused", reason, back: 0, cost: 0 };
}

function decisionIn({ approval, terms }: Offered): Decision {
  const { amount, due, difference, total, remedy, goods } = moneyTerms.parse(terms);
  return {
    outcome: approval === undefined ? "allowed" : "approval",
    reason: approval ?? null,
    back: remedy === "replace" ? sum(goods.map(({ value }) => value)) : amount,
    cost: due ?? difference ?? total ?? -amount,
  };
}
