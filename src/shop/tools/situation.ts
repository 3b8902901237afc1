// Between the pure decisions and the tools: gathering what they look at, and wording what they refuse.
import { type Refusal, refuse } from "../../runtime/index.ts";
import type { Situation } from "../decisions/change.ts";
import type { PresentOrder } from "../ledger.ts";
import type { Policy } from "../policy.ts";
import { type Wording, wordingFor } from "../wording.ts";
import { type Context, ownOrder } from "./kit.ts";

export type WordedSituation = Situation & Wording & { refuse(code: keyof Wording["phrases"]["refusals"]): Refusal };

export async function situationOf(context: Context, typed: string, policy: Policy): Promise<WordedSituation | Refusal> {
  const order = await ownOrder(context, typed);
  if ("code" in order) return order;
  const { data, user, language, now } = context;
  const [customer, currency] = [await data.customer(user), await data.currency()];
  const wording = wordingFor(language, currency, customer);
  const explain: WordedSituation["refuse"] = (code) => refuse(code, wording.phrases.refusals[code](order.id));
  return { order, customer, currency, policy, now, ...wording, refuse: explain };
}

/** In a commit, where `prepare` has just found that order. */
export async function committedOrder({ data, user, now }: Context, id: string): Promise<PresentOrder> {
  const order = await data.orderOf(user, id, now);
  if (!order) throw new Error(`order ${id} went missing within a transaction`);
  return order;
}

export async function wordingOf({ data, user, language }: Context): Promise<Wording> {
  return wordingFor(language, await data.currency(), await data.customer(user));
}
