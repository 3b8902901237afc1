import { accessSync, constants, existsSync } from "node:fs";
import { dirname } from "node:path";
import { checkShopify } from "../../modules/shopify/check.ts";
import { checkStripe } from "../../modules/stripe/check.ts";
import {
  checkConfig,
  checkEnvFile,
  checkMail,
  checkRecords,
  checkSecrets,
  failed,
  ok,
  type Verdict,
  warning,
} from "../doctor/checks.ts";
import { checkModel } from "../doctor/model.ts";
import { checkServer } from "../doctor/server.ts";
import { checkWebhooks } from "../doctor/webhooks.ts";
import { columns, print, printJson } from "../output.ts";
import { setting } from "../settings.ts";
import { databaseLocation, withStore } from "../setup.ts";

export async function run({ json, retryJobs }: { json?: boolean; retryJobs?: boolean }): Promise<void> {
  const [database, model, fallback, mail, stripe] = await Promise.all([
    checkDatabase(retryJobs),
    checkModel("GUICHET_MODEL"),
    setting("GUICHET_FALLBACK_MODEL") ? checkModel("GUICHET_FALLBACK_MODEL") : undefined,
    checkMail(),
    checkStripe(),
  ]);
  const verdicts = {
    policy: checkConfig(),
    env: checkEnvFile(),
    secrets: checkSecrets(),
    server: await checkServer(),
    ...database,
    model,
    fallback,
    mail,
    stripe,
    shopify: await checkShopify(database.database?.status === "ok"),
    webhooks: checkWebhooks(),
  };
  const checks = Object.entries(verdicts).flatMap(([name, verdict]) => (verdict ? [{ name, ...verdict }] : []));
  const isSound = checks.every(({ status }) => status !== "failed");
  if (!isSound) process.exitCode = 1;

  if (json) return printJson({ ok: isSound, checks });
  const rows = checks.flatMap((check) => [
    [check.status, check.name, check.detail],
    ...("fix" in check ? [["", "", `→ ${check.fix}`]] : []),
  ]);
  print(...columns(rows));
}

async function checkDatabase(retryJobs = false): Promise<Record<string, Verdict>> {
  const isServer = setting("GUICHET_DB")?.includes("://");
  try {
    const location = databaseLocation();
    if (location === undefined)
      return { database: warning("none, so commands run on the scratch demo shop", "Run: guichet init") };
    // Opening a file that is missing would create it, so this only checks that it could be created.
    if (!isServer && !existsSync(location)) {
      accessSync(`${dirname(location)}/`, constants.W_OK);
      return { database: warning(`there is no file ${location} yet`, "Run: guichet init") };
    }
    return await withStore(async (store) => {
      await store.transaction([], async () => {});
      if (retryJobs) await store.outbox.revive(Date.now());
      return { database: ok(isServer ? "PostgreSQL" : `SQLite, in ${location}`), ...(await checkRecords(store)) };
    });
  } catch (error) {
    const fix = isServer
      ? "Check the host, user and password in GUICHET_DB, and that the database exists."
      : "Check that GUICHET_DB names Guichet's own file, and that this user may write to it and to its folder.";
    return { database: failed(error, fix) };
  }
}
