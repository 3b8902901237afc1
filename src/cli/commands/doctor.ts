import { accessSync, constants, existsSync } from "node:fs";
import { dirname } from "node:path";
import { FEATURES, parseConfig } from "../../app/features.ts";
import { codeOf } from "../../base/errors.ts";
import { checkDisk } from "../../db/disk.ts";
import { type Check, failed, ok, warning } from "../../desk/check.ts";
import type { SettingsVersion } from "../../desk/settings/versions.ts";
import { checkConfig, checkEnvFile, checkSaved, checkSecrets } from "../doctor/checks.ts";
import { checkMeaning } from "../doctor/meaning.ts";
import { checkModel } from "../doctor/model.ts";
import { checkServer } from "../doctor/server.ts";
import { columns, print, printJson } from "../output.ts";
import { inForce, readSavedSettings } from "../saved-settings.ts";
import { readConfig, setting } from "../settings.ts";
import { databaseLocation, withEmptyStore, withStore } from "../setup.ts";

export async function run({ json, retryJobs }: { json?: boolean; retryJobs?: boolean }): Promise<void> {
  const database = await checkDatabase(retryJobs);
  const saved = database.status === "ok" ? await readSavedSettings() : undefined;
  const [model, fallback, reviewer, meaning, features] = await Promise.all([
    checkModel("GUICHET_MODEL"),
    setting("GUICHET_FALLBACK_MODEL") ? checkModel("GUICHET_FALLBACK_MODEL") : undefined,
    setting("GUICHET_REVIEW_MODEL") ? checkModel("GUICHET_REVIEW_MODEL") : undefined,
    checkMeaning(),
    checkFeatures(database.status === "ok", saved),
  ]);
  const all = {
    policy: checkConfig(saved),
    overrides: saved && checkSaved(saved),
    env: checkEnvFile(),
    secrets: checkSecrets(),
    server: await checkServer(),
    database,
    model,
    fallback,
    reviewer,
    meaning,
    ...features,
  };
  const checks = Object.entries(all).flatMap(([name, check]) => (check ? [{ name, ...check }] : []));
  const isSound = checks.every(({ status }) => status !== "failed");
  if (!isSound) process.exitCode = 1;

  if (json) return printJson({ ok: isSound, checks });
  const rows = checks.flatMap((check) => [
    ...check.detail.split("\n").map((line, index) => (index === 0 ? [check.status, check.name, line] : ["", "", line])),
    ...("fix" in check ? check.fix.split("\n").map((line) => ["", "", `→ ${line}`]) : []),
  ]);
  print(...columns(rows));
}

function checkFeatures(hasDatabase: boolean, saved?: SettingsVersion): Promise<Record<string, Check | undefined>> {
  // A guichet.yaml that cannot be read has a check of its own. The features can still check the environment.
  const config = checkConfig(saved).status === "failed" ? parseConfig({}) : inForce(readConfig(), saved);
  return (hasDatabase ? withStore : withEmptyStore)(async (store) => {
    const setup = { store, config, env: setting, isServer: true, isDemo: false, hasDatabase };
    return Object.fromEntries(await Promise.all(FEATURES.map(async ({ name, check }) => [name, await check?.(setup)])));
  });
}

async function checkDatabase(retryJobs = false): Promise<Check> {
  const isServer = setting("GUICHET_DB")?.includes("://");
  try {
    const location = databaseLocation();
    if (location === undefined) return warning("none, so commands run on the scratch demo shop", "Run: guichet init");
    // Opening a file that is missing would create it, so this only checks that it could be created.
    if (!isServer && !existsSync(location)) {
      accessSync(`${dirname(location)}/`, constants.W_OK);
      return warning(`there is no file ${location} yet`, "Run: guichet init");
    }
    return await withStore(async (store) => {
      await checkDisk(store.database);
      if (retryJobs) await store.outbox.revive(Date.now());
      return ok(isServer ? "PostgreSQL" : `SQLite, in ${location}`);
    });
  } catch (error) {
    return failed(error, fixForDatabase(codeOf(error), isServer));
  }
}

function fixForDatabase(code: string, isServer = false): string {
  if (code === "disk_full") return "Delete other files from that disk, or enlarge it. A server then goes on by itself.";
  if (code === "busy") return "End the other program's transaction on that file.";
  if (code === "unavailable") return "Check that PostgreSQL is running, and that this machine can reach it.";
  return isServer
    ? "Check the host, user and password in GUICHET_DB, and that the database exists."
    : "Check that GUICHET_DB names Guichet's own file, and that this user may write to it and to its folder.";
}
