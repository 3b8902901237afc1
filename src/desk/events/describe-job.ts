import type { DeskStore } from "../../db/store.ts";
import type { JobDescription } from "../job-handler.ts";
import { describeEvent } from "./data.ts";
import type { ShopEventRef } from "./shop-events.ts";

/** For a job that passes an event on. */
export async function describeEventJob(ref: ShopEventRef, store: DeskStore): Promise<JobDescription> {
  const event = await describeEvent(ref, store);
  if (!event) return { event: ref.type };
  const { order_id: order, amount, currency, summary, reason, conversation_id: conversation } = event.data;
  return {
    event: ref.type,
    order,
    money: amount && currency ? { amount, currency } : undefined,
    text: summary ?? reason,
    conversation: typeof conversation === "string" ? conversation : undefined,
  };
}
