import type { PostgresPool, PostgresPoolClient } from "kysely";
import pg from "pg";
import { GuichetError } from "../../runtime/index.ts";
import { type Disk, diskFull } from "../disk.ts";
import { pipelined } from "./pipeline.ts";
import { noAnswer, type Watchdog } from "./watchdog.ts";

/**
 * SQLSTATEs: a broken connection, a server that stops or starts, a transaction that stalled, and a prepared statement
 * that another release's migration has outdated.
 */
const CONNECTION_LOST = /^(08|57P|25P03|0A000)/;
const DISK_FULL = "53100";

/** Each holds memory on every connection. Long statements list an import's values, and are seldom seen twice. */
const PREPARED = { most: 500, chars: 4_000 };
const names = new Map<string, string>();

/** The pool as Kysely uses it. A database that is out of reach is "unavailable", which requests answer with 503. */
export function guardedPool(pool: pg.Pool, watchdog: Watchdog, disk: Disk): PostgresPool {
  return {
    async connect() {
      if (watchdog.hasGivenUp) throw noAnswer();
      try {
        return guarded(await pool.connect(), disk);
      } catch (cause) {
        throw unavailable(cause);
      }
    },
    end: () => pool.end(),
  };
}

function guarded(client: pg.PoolClient, disk: Disk): PostgresPoolClient {
  const send = pipelined(client);
  let isLost = false;
  async function query(text: string, values: unknown[]): Promise<pg.QueryResult> {
    const isOneStatement = values.length > 0 || (text.startsWith("select") && !text.includes(";"));
    try {
      return await send({ text, values, name: isOneStatement ? nameOf(text) : undefined });
    } catch (error) {
      if (error instanceof pg.DatabaseError && error.code === DISK_FULL) {
        disk.hasRefusedWrite = true;
        throw diskFull(error);
      }
      // What the server did not say itself comes from the socket.
      if (error instanceof pg.DatabaseError && !CONNECTION_LOST.test(error.code ?? "")) throw error;
      isLost = true;
      throw unavailable(error);
    }
  }
  // Kysely's other form of `query` is for cursors, which it is not given.
  return { query: query as unknown as PostgresPoolClient["query"], release: () => client.release(isLost) };
}

/** A statement with a name is parsed and planned once for each connection. */
function nameOf(text: string): string | undefined {
  if (text.length > PREPARED.chars) return undefined;
  if (!names.has(text) && names.size < PREPARED.most) names.set(text, `guichet_${names.size}`);
  return names.get(text);
}

function unavailable(cause: unknown): GuichetError {
  if (cause instanceof GuichetError) return cause;
  return new GuichetError("unavailable", "the database cannot be reached: try again shortly", { cause });
}
