// One turn at a time for each conversation, across processes. A lease is a row, so a turn holds no connection.

import { sleep } from "../base/sleep.ts";
import { GuichetError } from "../runtime/index.ts";
import type { Database } from "./database.ts";
import { keyOf } from "./keys.ts";

/** A holder that has not renewed for this long is taken for dead. */
const LEASE_MS = 9_000;
const PATIENCE_MS = 120_000;

/** Milliseconds by the database's clock, which every process shares. */
const NOW = {
  postgres: "extract(epoch from clock_timestamp()) * 1000",
  sqlite: "(julianday('now') - 2440587.5) * 86400000",
};

export async function withLease<T>({ dialect, query }: Database, id: string, work: () => Promise<T>): Promise<T> {
  const ours = [keyOf(id), crypto.randomUUID()];
  const expiry = `${NOW[dialect]} + ${LEASE_MS}`;
  const claim = `
    insert into guichet_store_leases values (?, ?, ${expiry})
    on conflict (conversation) do update set holder = excluded.holder, expires_at = excluded.expires_at
    where guichet_store_leases.expires_at < ${NOW[dialect]}
    returning holder as value`;
  const deadline = performance.now() + PATIENCE_MS;
  for (let pause = 5; (await query(claim, ours)).length === 0; pause = Math.min(pause * 2, 100)) {
    if (performance.now() > deadline)
      throw new GuichetError("busy", `another turn of conversation ${id} is under way: try again when it ends`);
    await sleep(pause);
  }

  // A lease that cannot be renewed or given back runs out. If another turn then writes, this one's next append fails.
  const onOurs = (change: string) => query(`${change} where conversation = ? and holder = ?`, ours).catch(() => {});
  const heartbeat = setInterval(() => onOurs(`update guichet_store_leases set expires_at = ${expiry}`), LEASE_MS / 3);
  try {
    return await work();
  } finally {
    clearInterval(heartbeat);
    await onOurs("delete from guichet_store_leases");
  }
}
