import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { type RawBuilder, sql } from "kysely";
import { GuichetError } from "../runtime/index.ts";
import { compiled } from "./compiled.ts";
import { type Database, type Dialect, type Sql, sharedNow } from "./database.ts";

/** A holder that has not renewed for this long, by the database's clock, is taken for dead. */
const LEASE_MS = 9_000;

export type Holding = { name: string; holder: string };

const untilLater = (dialect: Dialect): RawBuilder<number> => sql`${sharedNow(dialect)} + ${LEASE_MS}`;

const claim = compiled((db, { name, holder }: Holding, dialect) => {
  const until = untilLater(dialect);
  const hasRunOut = sql<boolean>`leases.until < ${sharedNow(dialect)}`;
  // The clock has been set back. The holder keeps its lease, for the usual time.
  const lastsTooLong = sql<boolean>`leases.until > ${until}`;
  const nextHolder = sql<string>`case when ${hasRunOut} then excluded.holder else leases.holder end`;
  return db
    .insertInto("leases")
    .values({ name, holder, until })
    .onConflict((conflict) =>
      conflict
        .column("name")
        .doUpdateSet({ holder: nextHolder, until })
        .where((eb) => eb.or([hasRunOut, lastsTooLong])),
    )
    .returning("holder");
});
const renew = compiled((db, { name, holder }: Holding, dialect) =>
  db
    .updateTable("leases")
    .set({ until: untilLater(dialect) })
    .where("name", "=", name)
    .where("holder", "=", holder)
    .returning("name"),
);
const giveBack = compiled((db, { name, holder }: Holding) =>
  db.deleteFrom("leases").where("name", "=", name).where("holder", "=", holder),
);

/** For a statement that must do nothing once the lease is lost. Unlike `confirm`, it neither renews nor locks it. */
export function isHeld(db: Sql, { name, holder }: Holding): RawBuilder<boolean> {
  return sql`exists ${db.selectFrom("leases").select("name").where("name", "=", name).where("holder", "=", holder)}`;
}

/** The sole right to something, across processes, for as long as this one lives. */
export interface Lease {
  readonly holding: Holding;
  /** Throws if this process stalled for so long that another took the lease. Otherwise none can until `tx` ends. */
  confirm(tx: Sql): Promise<void>;
  /** A transaction that starts by confirming. */
  write<T>(work: (tx: Sql) => Promise<T>, locks?: string[]): Promise<T>;
  end(): Promise<void>;
}

/** Waits up to `patienceMs` for the lease. `holder` names who has it in the error, as in "another import". */
export async function takeLease(
  database: Database,
  name: string,
  wait: { patienceMs: number; holder: string },
): Promise<Lease> {
  const ours = { name, holder: randomUUID() };
  const isTaken = async () => (await database.writeVolatile((db) => claim(db, ours)))[0]?.holder === ours.holder;
  const deadline = performance.now() + wait.patienceMs;
  for (let pause = 5; !(await isTaken()); pause = Math.min(pause * 2, 100)) {
    if (performance.now() > deadline)
      throw new GuichetError("busy", `${wait.holder} is under way: try again when it ends`);
    await sleep(pause);
  }
  // If a renewal fails, the next real write says so.
  const heartbeat = setInterval(
    () => database.writeVolatile((db) => renew(db, ours)).catch(() => {}),
    LEASE_MS / 3,
  ).unref();

  async function confirm(tx: Sql): Promise<void> {
    if ((await renew(tx, ours)).length === 0) throw new GuichetError("busy", `${wait.holder} took over: try again`);
  }

  return {
    holding: ours,
    confirm,
    write: (work, locks = []) => database.write(locks, (tx) => confirm(tx).then(() => work(tx))),
    async end() {
      clearInterval(heartbeat);
      // One that cannot be given back runs out.
      await database.writeVolatile((db) => giveBack(db, ours)).catch(() => {});
    },
  };
}
