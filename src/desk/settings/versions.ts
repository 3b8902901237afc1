// Every save of the console's settings is kept, with its author.
import type { Selectable } from "kysely";
import { compiled } from "../../db/compiled.ts";
import type { Database, Sql } from "../../db/database.ts";
import type { Tables } from "../../db/schema/index.ts";
import { GuichetError } from "../../runtime/index.ts";
import type { Overrides } from "./fields.ts";

export interface SettingsVersion {
  /** Counted from 1. */
  version: number;
  overrides: Overrides;
  author: string;
  savedAt: number;
}

const selectNewer = compiled((db, { than }: { than: number }) =>
  db.selectFrom("setting_versions").selectAll().where("version", ">", than).orderBy("version", "desc").limit(1),
);

/** The one in force, if it is newer than `than`. */
export async function newestVersion(db: Sql, than = 0): Promise<SettingsVersion | undefined> {
  return (await selectNewer(db, { than })).map(versionOf)[0];
}

/** The newest first. */
export async function versionsBefore(db: Sql, before: number, limit: number): Promise<SettingsVersion[]> {
  const older = db.selectFrom("setting_versions").selectAll().where("version", "<", before);
  return (await older.orderBy("version", "desc").limit(limit).execute()).map(versionOf);
}

/** Throws `conflict` unless it directly follows the one in force, so that nobody undoes a change that they never saw. */
export function addVersion(database: Database, { savedAt, overrides, ...added }: SettingsVersion): Promise<void> {
  return database.write(["settings"], async (tx) => {
    const newest = await newestVersion(tx);
    if ((newest?.version ?? 0) !== added.version - 1)
      throw new GuichetError("conflict", `the settings are at version ${newest?.version ?? 0}: read them again`);
    const row = { ...added, overrides: JSON.stringify(overrides), saved_at: savedAt };
    await tx.insertInto("setting_versions").values(row).execute();
  });
}

function versionOf({ version, overrides, author, saved_at }: Selectable<Tables["setting_versions"]>): SettingsVersion {
  return { version, overrides: JSON.parse(overrides), author, savedAt: saved_at };
}
