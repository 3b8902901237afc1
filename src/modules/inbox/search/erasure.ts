import type { Sql } from "../../../db/database.ts";

export function eraseDocuments(tx: Sql, conversations: string[]): Promise<unknown> {
  return tx.deleteFrom("search_documents").where("conversation_id", "in", conversations).execute();
}

/** An erased customer's orders stay, without their tracking numbers. */
export async function eraseParcelKeys(tx: Sql, customers: string[]): Promise<[]> {
  await tx.updateTable("order_versions").set({ parcel_keys: "" }).where("customer_id", "in", customers).execute();
  return [];
}
