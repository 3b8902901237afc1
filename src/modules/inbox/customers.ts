import { type RawBuilder, sql } from "kysely";
import type { Database, Sql } from "../../db/database.ts";
import { pageOf } from "../../db/paging.ts";
import { holds, searchable } from "../../db/search.ts";
import type { CustomerStore, Person } from "../../desk/staff/customers.ts";
import { type Customer, orderKey } from "../../shop/records.ts";
import { personalDataOf } from "../privacy/personal-data.ts";

export function sqlCustomers(database: Database): CustomerStore {
  return {
    async list(search, { limit, after = "" }) {
      const rows = await database.sql
        .selectFrom("customers")
        .select("record")
        .where("id", ">", after)
        .where(search ? fits(database.sql, search) : sql<boolean>`true`)
        .orderBy("id")
        .limit(limit + 1)
        .execute();
      return pageOf(rows.map(personIn), limit, ({ id }) => id);
    },

    personalData: (id) => personalDataOf(database.sql, id),

    async addressesGivenIn(conversation) {
      const givenIn = (table: "readers" | "sign_in_codes") =>
        database.sql.selectFrom(table).select("email").where("conversation_id", "=", conversation);
      const rows = await givenIn("readers").union(givenIn("sign_in_codes")).execute();
      return rows.flatMap(({ email }) => email ?? []);
    },
  };
}

/** Fetches the people of a page in one query, and returns how to look each up. */
export async function peopleOf(db: Sql, ids: (string | null)[]): Promise<(id: string | null) => Person | null> {
  const known = ids.filter((id) => id !== null);
  const rows =
    known.length === 0 ? [] : await db.selectFrom("customers").select("record").where("id", "in", known).execute();
  const people = new Map(rows.map(personIn).map((person) => [person.id, person]));
  return (id) => (id === null ? null : (people.get(id) ?? { id, name: null, email: null }));
}

function fits(db: Sql, search: string): RawBuilder<boolean> {
  const buyers = db.selectFrom("orders").select("customer_id").where("order_key", "=", orderKey(search));
  return sql`(id = ${search} or id in ${buyers} or ${holds(sql`search`, searchable(search))})`;
}

function personIn(row: { record: string }): Person {
  const { id, name, email }: Customer = JSON.parse(row.record);
  return { id, name, email };
}
