// A backup is a SQLite database, whichever kind it was taken from, and is restored into either kind.
import { chmod, copyFile, mkdtemp, rename, rm, stat } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { type RawBuilder, sql } from "kysely";
import { GuichetError } from "../runtime/index.ts";
import { beginReading, connect, type Database, dialectOf, type Sql } from "./database.ts";
import { formatOf, LATEST_FORMAT, migrate } from "./migrate.ts";
import { JOBS_AS_ROWS } from "./queue/boss.ts";
import { insertJob } from "./queue/postgres.ts";
import type { JobRow } from "./queue/rows.ts";
import { VOLATILE_TABLES } from "./schema/volatile.ts";
import { plainTables } from "./tables.ts";

type Row = Record<string, unknown>;
/** How many rows each table holds. */
export type Contents = Record<string, number>;

const ROWS_PER_PAGE = 500;
/** A page is held in memory, and a file may be megabytes, so these are copied a row at a time. */
const FILE_TABLES = ["attachments", "inbound_files"];

/** Copies the database as it stands at one moment, and holds up no writer. `file` appears only once it is whole. */
export async function backUp(location: string, file: string): Promise<Contents> {
  if (await exists(file)) throw new GuichetError("bad_input", `${file} exists already: name a new file`);
  if (!location.includes("://") && !(await exists(location)))
    throw new GuichetError("bad_database", `there is no database at ${location}`);

  return inFolderUnder(dirname(file), async (folder) => {
    const draft = join(folder, "backup.db");
    const contents = await using(location, async (source) => {
      // Migrating it first would spoil the backup that is taken before an upgrade.
      const format = await formatOf(source, source.sql);
      if (format === 0) throw new GuichetError("bad_database", "the database is empty");
      if (format < LATEST_FORMAT)
        throw new GuichetError("bad_database", `the database has format ${format}: back it up with its own release`);
      return using(draft, (target) => copy(source, target));
    });
    await chmod(draft, 0o600);
    await rename(draft, file);
    return contents;
  });
}

/** Fills an empty database from a backup of this release or an earlier one, all at once or not at all. */
export function restore(file: string, location: string): Promise<Contents> {
  return inFolderUnder(tmpdir(), async (folder) => {
    // Migrating writes, and the backup must stay as it is.
    const working = join(folder, "backup.db");
    const notABackup = (cause: Error) => {
      throw new GuichetError("bad_input", `${file} is not a usable backup: ${cause.message.replace(working, file)}`);
    };
    await copyFile(file, working)
      .then(() => chmod(working, 0o600))
      .then(() => using(working, checkBackup))
      .catch(notABackup);
    return using(working, (source) => using(location, (target) => copy(source, target)));
  });
}

async function checkBackup(backup: Database): Promise<void> {
  if ((await formatOf(backup, backup.sql)) === 0) throw new Error("it is empty");
  const { rows } = await sql<{ quick_check: string }>`pragma quick_check(1)`.execute(backup.sql);
  if (rows[0]?.quick_check !== "ok") throw new Error("it is damaged");
  await migrate(backup);
}

async function copy(source: Database, target: Database): Promise<Contents> {
  await migrate(target);
  const names = new Set([...(await plainTables(target, target.sql)), "jobs"]);
  const tables = [...names].filter((table) => table !== "guichet_format" && !VOLATILE_TABLES.includes(table));
  const reading = await beginReading(source);
  try {
    return await target.write(["restore"], async (tx) => {
      // A new database has this one row.
      await tx.deleteFrom("shop").execute();
      const contents: Contents = {};
      for (const table of tables) await refuseIfUsed(tx, table);
      for (const table of tables) {
        let count = 0;
        for await (const rows of pagesOf(reading.db, table)) count += await insert(tx, table, rows);
        contents[table] = count;
      }
      return contents;
    });
  } finally {
    await reading.close();
  }
}

async function refuseIfUsed(db: Sql, table: string): Promise<void> {
  if ((await sql`${rowsOf(db, table)} limit 1`.execute(db)).rows.length > 0)
    throw new GuichetError("bad_database", `the database is in use (it holds ${table}): restore into a new one`);
}

function rowsOf(db: Sql, table: string): RawBuilder<Row> {
  if (table === "search_documents") return searchDocuments(db);
  if (table !== "jobs") return sql`select * from ${sql.table(table)}`;
  const jobs = isInBoss(db, table) ? sql`(${JOBS_AS_ROWS}) as jobs` : sql`jobs`;
  // A job with no conversation and no payload is a periodic one. It is left out, since servers schedule those afresh.
  return sql`select * from ${jobs} where conversation_id is not null or payload <> 'null'`;
}

/** In the form that both databases read. Only SQLite numbers these rows, and it numbers the copies afresh. */
function searchDocuments(db: Sql): RawBuilder<Row> {
  const words = dialectOf(db) === "postgres" ? sql`array_to_string(tsvector_to_array(words), ' ')` : sql`words`;
  return sql`select conversation_id, updated_at, ${words} as words from search_documents`;
}

async function* pagesOf(db: Sql, table: string): AsyncGenerator<Row[]> {
  const pageSize = FILE_TABLES.includes(table) ? 1 : ROWS_PER_PAGE;
  if (dialectOf(db) === "postgres") {
    await sql`declare copying no scroll cursor for ${rowsOf(db, table)}`.execute(db);
    const next = async () => (await sql<Row>`fetch ${sql.lit(pageSize)} from copying`.execute(db)).rows;
    for (let rows = await next(); rows.length > 0; rows = await next()) yield rows;
    await sql`close copying`.execute(db);
    return;
  }
  const rows: Row[] = [];
  for await (const row of db
    .selectFrom(sql`(${rowsOf(db, table)})`.as("copied"))
    .selectAll()
    .stream())
    if (rows.push(row) === pageSize) yield rows.splice(0);
  if (rows.length > 0) yield rows;
}

async function insert(tx: Sql, table: string, rows: Row[]): Promise<number> {
  if (isInBoss(tx, table)) for (const row of rows) await insertJob(tx, row as JobRow);
  else await tx.withTables<Record<string, Row>>().insertInto(table).values(rows).execute();
  return rows.length;
}

function isInBoss(db: Sql, table: string): boolean {
  return table === "jobs" && dialectOf(db) === "postgres";
}

async function using<T>(location: string, work: (database: Database) => Promise<T>): Promise<T> {
  const database = await connect(location);
  return work(database).finally(database.close);
}

/** The folder is for its owner's eyes only, and is removed afterwards. */
async function inFolderUnder<T>(parent: string, work: (folder: string) => Promise<T>): Promise<T> {
  const folder = await mkdtemp(join(parent, ".guichet-backup-")).catch((cause: NodeJS.ErrnoException) => {
    throw new GuichetError("bad_input", `cannot write in ${parent}: ${cause.code}`, { cause });
  });
  return work(folder).finally(() => rm(folder, { recursive: true, force: true }));
}

async function exists(path: string): Promise<boolean> {
  return (await stat(path).catch(() => undefined)) !== undefined;
}
