// Where extensions keep their own data: small JSON values, by key.

import { GuichetError, type Json } from "../runtime/index.ts";
import type { ExtensionStorage } from "../shop/data.ts";
import type { Sql } from "./database.ts";
import type { Write } from "./shop-data.ts";

const MAX_VALUE_BYTES = 64 * 1024;
/** PostgreSQL's text takes neither a NUL nor half a character. */
const LABEL = /^[^\p{Cc}\p{Cs}]{1,200}$/u;

export function extensionStorage(db: Sql, write: Write, name: string, customerId: string | null): ExtensionStorage {
  const owner = { name: label("name", name), customer_id: customerId === null ? "" : label("customer id", customerId) };
  const rowOf = (key: string) => ({ ...owner, key: label("key", key) });

  return {
    async get(key) {
      const row = await db
        .selectFrom("extension_data")
        .select("value")
        .where((eb) => eb.and(rowOf(key)))
        .executeTakeFirst();
      return row && JSON.parse(row.value);
    },

    async set(key, json) {
      const row = { ...rowOf(key), value: serialised(key, json) };
      await write(({ sql }) =>
        sql
          .insertInto("extension_data")
          .values(row)
          .onConflict((conflict) => conflict.columns(["customer_id", "name", "key"]).doUpdateSet({ value: row.value }))
          .execute(),
      );
    },

    async delete(key) {
      await write(({ sql }) =>
        sql
          .deleteFrom("extension_data")
          .where((eb) => eb.and(rowOf(key)))
          .execute(),
      );
    },
  };
}

/** Every value that is kept for these customers. */
export async function storedFor(db: Sql, customerIds: string[]) {
  const all = db.selectFrom("extension_data").selectAll().where("customer_id", "in", customerIds);
  const rows = await all.orderBy("customer_id").orderBy("name").orderBy("key").execute();
  return rows.map(({ value, ...row }) => ({ ...row, value: JSON.parse(value) as Json }));
}

function label(what: string, text: string): string {
  if (typeof text === "string" && LABEL.test(text)) return text;
  throw new GuichetError("bad_input", `a storage ${what} must be 1 to 200 characters of text, on one line`);
}

function serialised(key: string, value: Json): string {
  const text: string | undefined = JSON.stringify(value);
  if (text === undefined)
    throw new GuichetError("bad_input", `the value of "${key}" is not JSON: use delete to remove it`);
  if (Buffer.byteLength(text) <= MAX_VALUE_BYTES) return text;
  throw new GuichetError("too_large", `the value of "${key}" is over ${MAX_VALUE_BYTES} bytes`);
}
