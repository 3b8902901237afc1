// A notice is the shop's proof of when a customer withdrew, so its dates and its order outlive its conversation.

import type { ExpressionBuilder } from "kysely";
import type { Tables } from "../../db/schema/index.ts";
import type { Desk } from "../../desk/desk.ts";
import type { Module } from "../../desk/module.ts";
import { noticeJson } from "./notices.ts";

/** Their own, those that staff matched to their orders, and those that were given under their address. */
const belongsTo = (ids: string[]) => (eb: ExpressionBuilder<Tables, "withdrawals">) =>
  eb("customer_id", "in", ids).or("email", "in", ids);

export const erase: Module["erase"] = {
  async conversations(tx, ids) {
    await tx
      .updateTable("withdrawals")
      .set({ conversation_id: null, name: null, email: null, items: null })
      .where("conversation_id", "in", ids)
      .execute();
    // An approval goes with its conversation, and no event says so.
    await tx
      .updateTable("withdrawals")
      .set({ status: "lapsed" })
      .where("status", "=", "awaiting_approval")
      .where("proposal_id", "not in", tx.selectFrom("approvals").select("id"))
      .execute();
  },
  customer: (tx, ids) => tx.deleteFrom("withdrawals").where(belongsTo(ids)).execute(),
};

export async function exportNotices(ids: string[], { store }: Desk) {
  const own = store.database.sql.selectFrom("withdrawals").selectAll().where(belongsTo(ids));
  return { withdrawals: (await own.orderBy("given_at").execute()).map(noticeJson) };
}
