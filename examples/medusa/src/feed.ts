import type { Feed } from "guichet/desk";
import type { Client, Query } from "./client.ts";

export const PAGE_SIZE = 50;

export function changedSince(since: number | null): Query {
  return since === null ? {} : { "updated_at[$gte]": new Date(since).toISOString() };
}

/** Orders or customers. A page starts after the last id of the one before, so no change can shift it. */
export function feedById<Row extends { id: string }, Translated>(
  client: Client,
  kind: "orders" | "customers",
  always: Query,
  translate: (row: Row) => Translated,
): Feed<Translated> & { search(text: string): Promise<Translated[]> } {
  const find = async (query: Query, signal?: AbortSignal) =>
    (await client.get<Record<typeof kind, Row[]>>(kind, { ...always, ...query }, signal))[kind];

  return {
    async list({ since, cursor, signal }) {
      const rows = await find({ ...changedSince(since), "id[$gt]": cursor, order: "id", limit: PAGE_SIZE }, signal);
      return { records: rows.map(translate), next: rows[PAGE_SIZE - 1]?.id ?? null };
    },
    // An empty list is surely Medusa's answer, whereas a 404 could be a proxy's.
    read: async (id) => (await find({ id })).map(translate)[0],
    search: async (q) => (await find({ q, order: "-id" })).map(translate),
  };
}
