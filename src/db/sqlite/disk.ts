// Deleting rows takes room too, in the write-ahead log, and that log is only emptied once the file has grown to hold
// it. A database that fills its disk to the last byte can therefore delete nothing. So an import stops short of that.
import { closeSync, ftruncateSync, openSync, rmSync, statfsSync, statSync } from "node:fs";
import { resolve } from "node:path";
import type { Database as Driver } from "better-sqlite3";
import { codeOf } from "../../base/errors.ts";
import { type Disk, diskFull } from "../disk.ts";

/** A record is written to the log and then to the file, each time with its indexes. */
const BYTES_PER_RECORD_BYTE = 4;
/** For the pages that are there already, which a write copies to the log as it changes them. */
const LOG_ROOM_BYTES = 16 * 1024 * 1024;

/** SQLite reports a quota, or a limit on a file's size, as a write that failed. */
export const NO_ROOM = /^SQLITE_(FULL|IOERR_WRITE|IOERR_SHMSIZE)$/;

export function diskOf(driver: Driver): Disk {
  if (driver.memory) return { hasRefusedWrite: false };
  const file = resolve(driver.name);
  const pragma = (name: string) => Number(driver.pragma(name, { simple: true }));

  function freeBytes(): number {
    const { bavail, bsize } = statfsSync(file);
    return bavail * bsize;
  }

  function requireRoom(bytes: number): void {
    const pageSize = pragma("page_size");
    const size = pragma("page_count") * pageSize;
    const reusable = pragma("freelist_count") * pageSize;
    const sizeAfter = size + Math.max(0, bytes * BYTES_PER_RECORD_BYTE - reusable);
    const needed = sizeAfter - statSync(file).size + Math.min(size, LOG_ROOM_BYTES);
    if (freeBytes() < needed || isOverSizeLimit(`${file}-size`, sizeAfter)) throw diskFull();
  }

  return { hasRefusedWrite: false, freeBytes, requireRoom };
}

/** Asks the system by setting the length of an empty file, which takes no room. */
function isOverSizeLimit(scratchFile: string, bytes: number): boolean {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(scratchFile, "w");
    ftruncateSync(descriptor, bytes);
    return false;
  } catch (error) {
    return codeOf(error) === "EFBIG";
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
    rmSync(scratchFile, { force: true });
  }
}
