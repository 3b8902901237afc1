// A full disk, on either database: its error, and the check behind `/healthz` and `guichet doctor`.
import { sql } from "kysely";
import { GuichetError } from "../runtime/index.ts";
import type { Database } from "./database.ts";

export interface Disk {
  /** Whether a write has found it full since `checkDisk` last passed. */
  hasRefusedWrite: boolean;
  /** Only for a SQLite file. */
  freeBytes?(): number;
  /** Only for a SQLite file. Throws unless there is room to write records of so many bytes, and to delete them again. */
  requireRoom?(bytes: number): void;
}

/** About what a turn writes. */
const ROOM_KIB = 256;

export function diskFull(cause?: unknown): GuichetError {
  return new GuichetError("disk_full", "the database's disk is full: free some space, then try again", { cause });
}

/** It writes nothing, so it is cheap enough for every health check. */
export function mayBeFull(disk: Disk): boolean {
  return disk.hasRefusedWrite || isShort(disk);
}

/** Throws unless the database can be written to. Only a real write shows a quota, or the disk of another machine. */
export async function checkDisk({ disk, write }: Database): Promise<void> {
  if (isShort(disk)) throw diskFull();
  await write(["disk check"], async (tx) => {
    await sql`
      create table disk_check as
      with recursive numbers(n) as (select 1 union all select n + 1 from numbers where n < ${sql.lit(ROOM_KIB)})
      select ${sql.lit("x".repeat(1024))} as filler from numbers`.execute(tx);
    await sql`drop table disk_check`.execute(tx);
  });
  disk.hasRefusedWrite = false;
}

function isShort({ freeBytes }: Disk): boolean {
  return freeBytes !== undefined && freeBytes() < ROOM_KIB * 1024;
}
