import type { Sql } from "./database.ts";

/** Undefined unless exactly one customer has this address. */
export async function customerWith(db: Sql, email: string): Promise<string | undefined> {
  const all = await db.selectFrom("customers").select("id").where("email", "=", email).limit(3).execute();
  if (all.length <= 1) return all[0]?.id;
  // A guest, and a customer from a file that had no ids, go by their address. An account with it is the same person.
  const [account, another] = all.filter(({ id }) => id !== email);
  if (!account || another) return undefined;
  const hasOrders = async (id: string) =>
    (await db.selectFrom("orders").select("id").where("customer_id", "=", id).limit(1).execute()).length > 0;
  // Opening an account, which anyone can do under any address, must not hide the orders that a guest has placed.
  return !(await hasOrders(account.id)) && (await hasOrders(email)) ? email : account.id;
}
