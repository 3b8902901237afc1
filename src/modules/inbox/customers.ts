import { type RawBuilder, sql } from "kysely";
import type { Sql } from "../../db/database.ts";
import { type Page, type Paging, pageOf } from "../../db/paging.ts";
import { holds, searchable } from "../../db/search.ts";
import { type Customer, orderKey } from "../../shop/records.ts";

/** A customer whom the shop's files do not know has an id and nothing else. */
export interface Person {
  id: string;
  name: string | null;
  email: string | null;
}

/** By id. `search` is part of a name or an address, or the whole id of a customer or of one of their orders. */
export async function listCustomers(
  db: Sql,
  search: string | undefined,
  { limit, after = "" }: Paging,
): Promise<Page<Person>> {
  const rows = await db
    .selectFrom("customers")
    .select("record")
    .where("id", ">", after)
    .where(search ? fits(db, search) : sql<boolean>`true`)
    .orderBy("id")
    .limit(limit + 1)
    .execute();
  return pageOf(rows.map(personIn), limit, ({ id }) => id);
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
