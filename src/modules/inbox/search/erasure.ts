import { mapInSteps } from "../../../base/steps.ts";
import { dialectOf, type Sql } from "../../../db/database.ts";
import { deleteOutdated } from "./full-text.ts";

/** SQLite takes milliseconds to overwrite each document's words, so it does one at a time, and only if it must. */
export function eraseDocuments(tx: Sql, conversations: string[], { rewrite }: { rewrite: boolean }): Promise<unknown> {
  if (rewrite || dialectOf(tx) === "postgres") return deleteOutdated(tx, conversations);
  return mapInSteps(conversations, (id) =>
    tx.deleteFrom("search_documents").where("conversation_id", "=", id).execute(),
  );
}

/** An erased customer's orders stay, without their tracking numbers. */
export async function eraseParcelKeys(tx: Sql, customers: string[]): Promise<[]> {
  await tx.updateTable("order_versions").set({ parcel_keys: "" }).where("customer_id", "in", customers).execute();
  return [];
}
