import { sql } from "kysely";
import { GuichetError } from "../runtime/index.ts";
import type { Database, Dialect, Sql } from "./database.ts";
import { indexInterruptedIntents } from "./intents.ts";
import { channelSchema } from "./schema/channels.ts";
import { FORMAT_1, FORMAT_2, FORMAT_3, format4, format6, format7 } from "./schema/index.ts";
import { OUTBOX_SCHEMA } from "./schema/outbox.ts";
import { BOSS_SCHEMA } from "./schema/pg-boss.ts";
import { volatileSchema } from "./schema/volatile.ts";

interface Migration {
  statements(dialect: Dialect): readonly string[];
  /** Fills the new tables from what the earlier format holds. */
  fill?(tx: Sql): Promise<void>;
}

/** What leads to each format, from format 1. A released format's statements are never edited. */
const MIGRATIONS: readonly Migration[] = [
  {
    statements: (dialect) => [
      ...FORMAT_1,
      ...volatileSchema(dialect),
      ...(dialect === "sqlite" ? OUTBOX_SCHEMA : [BOSS_SCHEMA]),
    ],
  },
  { statements: () => FORMAT_2, fill: indexInterruptedIntents },
  { statements: () => FORMAT_3 },
  { statements: format4 },
  { statements: channelSchema },
  { statements: format6 },
  { statements: format7 },
];
export const LATEST_FORMAT = MIGRATIONS.length;

/**
 * Brings the database to the newest format, all at once or not at all, and once if several servers start together.
 * Kysely's migrator would leave a failed SQLite migration half applied.
 */
export async function migrate(database: Database): Promise<void> {
  if ((await formatOf(database, database.sql)) === LATEST_FORMAT) return;
  await database.write(["migration"], async (tx) => {
    const format = await formatOf(database, tx);
    await sql`create table if not exists guichet_format (version integer primary key)`.execute(tx);
    for (const [index, { statements, fill }] of MIGRATIONS.entries()) {
      if (index < format) continue;
      for (const statement of statements(database.dialect)) await sql.raw(statement).execute(tx);
      await fill?.(tx);
      await sql`insert into guichet_format values (${index + 1})`.execute(tx);
    }
  });
}

/** 0 for an empty database. Throws for one that this release cannot use. */
export async function formatOf(database: Database, db: Sql): Promise<number> {
  const tables = await tableNames(database, db);
  if (!tables.includes("guichet_format")) {
    if (tables.length === 0) return 0;
    throw new GuichetError(
      "bad_database",
      `the database holds another program's tables (${tables[0]}): use an empty one`,
    );
  }
  const { rows } = await sql<{ version: number }>`select max(version) as version from guichet_format`.execute(db);
  const format = rows[0]?.version ?? 0;
  if (format > LATEST_FORMAT) {
    throw new GuichetError(
      "bad_database",
      `the database has format ${format}, and this release reads up to ${LATEST_FORMAT}: upgrade Guichet`,
    );
  }
  return format;
}

export async function tableNames({ dialect }: Database, db: Sql): Promise<string[]> {
  const query =
    dialect === "sqlite"
      ? sql<{ name: string }>`select name from sqlite_master where type = 'table' and name not like 'sqlite_%'`
      : sql<{ name: string }>`select tablename as name from pg_tables where schemaname = current_schema()`;
  return (await query.execute(db)).rows.map(({ name }) => name);
}
