// The settings in force, for the commands that build no desk: guichet.yaml, with what the console saved laid over it.
import type { WholeConfig } from "../app/features.ts";
import { connect, type Database } from "../db/database.ts";
import { tableNames } from "../db/migrate.ts";
import { EDITABLE_SHAPE } from "../desk/config.ts";
import { fieldsOf, overridden } from "../desk/settings/fields.ts";
import { newestVersion, type SettingsVersion } from "../desk/settings/versions.ts";
import { existingDatabase } from "./setup.ts";

/** It only reads: a database that is missing is not created, and an old one is not migrated. */
export async function readSavedSettings(): Promise<SettingsVersion | undefined> {
  const location = existingDatabase();
  if (location === undefined) return undefined;
  const database = await connect(location);
  return savedIn(database).finally(database.close);
}

/** Only the kernel's settings are laid over the file's. The policy is among them. */
export function inForce(file: WholeConfig, saved: SettingsVersion | undefined): WholeConfig {
  return overridden(file, saved?.overrides ?? {}, fieldsOf(EDITABLE_SHAPE));
}

async function savedIn(database: Database): Promise<SettingsVersion | undefined> {
  const hasTable = (await tableNames(database, database.sql)).includes("setting_versions");
  return hasTable ? newestVersion(database.sql) : undefined;
}
