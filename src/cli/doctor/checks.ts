// Each check tries the real thing. None changes a record or sends a mail.
import { statSync } from "node:fs";
import type { DeskStore } from "../../desk/store.ts";
import { readHelpPages } from "../../modules/help/pages.ts";
import { GuichetError } from "../../runtime/index.ts";
import { readEnvFile } from "../env-file.ts";
import { CONFIG_FILE, ENV_FILE, mailerSetting, readConfig, secretSetting } from "../settings.ts";

/** A `warning` is something missing that the desk can run without. */
export type Verdict = { status: "ok"; detail: string } | { status: "warning" | "failed"; detail: string; fix: string };

export const ok = (detail: string): Verdict => ({ status: "ok", detail });
export const warning = (detail: string, fix: string): Verdict => ({ status: "warning", detail, fix });
export const failed = (error: unknown, fix: string): Verdict => {
  const [detail = ""] = (error instanceof Error ? error.message : String(error)).split("\n");
  return { status: "failed", detail: detail.slice(0, 300), fix };
};

const MAX_DEAD_JOBS = 100;

export function checkConfig(): Verdict {
  try {
    const { origins, help } = readConfig();
    const pages = new Set(help === undefined ? [] : readHelpPages(help).map(({ page }) => page)).size;
    if (origins.length === 0)
      return warning("no site may show the widget", `List yours in ${CONFIG_FILE}: origins: [https://shop.example]`);
    return ok(`widget allowed on ${origins.join(", ")}; help pages: ${pages}`);
  } catch (error) {
    return failed(error, "Correct that file. docs/desk.md lists every key.");
  }
}

/** Undefined if every line is understood. */
export function checkEnvFile(): Verdict | undefined {
  const { warnings } = readEnvFile();
  return warnings.length > 0
    ? warning(warnings.join("; "), "Correct each, or start it with # as a comment.")
    : undefined;
}

export function checkSecrets(): Verdict {
  const fix = `Set each to 32 random characters or more in ${ENV_FILE}, as guichet init does.`;
  try {
    const unset = ["GUICHET_SECRET", "GUICHET_ADMIN_TOKEN"].filter((name) => secretSetting(name) === undefined);
    if (unset.length > 0) return warning(`${unset.join(" and ")} unset: the server will run on loopback only`, fix);
  } catch (error) {
    return failed(error, fix);
  }
  const isShared = process.platform !== "win32" && (statSync(ENV_FILE, { throwIfNoEntry: false })?.mode ?? 0) & 0o077;
  return isShared ? warning(`other users can read ${ENV_FILE}`, `Run: chmod 600 ${ENV_FILE}`) : ok("set");
}

export async function checkRecords(store: DeskStore): Promise<Record<string, Verdict>> {
  const { value: products = [] } = await store.data.catalogue()[Symbol.asyncIterator]().next();
  const { length: accounts } = await store.staff.accounts.list();
  const dead = await store.outbox.dead(MAX_DEAD_JOBS);
  const [latest] = dead;
  return {
    catalogue: products.length > 0 ? ok("imported") : warning("no products", "Run: guichet import FILE"),
    staff:
      accounts > 0
        ? ok(accounts === 1 ? "1 account" : `${accounts} accounts`)
        : warning("nobody can use the console", "Run: guichet init"),
    jobs: latest
      ? warning(
          `${dead.length}${dead.length === MAX_DEAD_JOBS ? " or more" : ""} given up; the latest, a ${latest.kind}: ${latest.error}`,
          "Mend the cause, then run: guichet doctor --retry-jobs",
        )
      : ok("none given up"),
  };
}

export async function checkMail(): Promise<Verdict> {
  const settings = "GUICHET_SMTP_URL and GUICHET_MAIL_FROM";
  try {
    const mailer = await mailerSetting();
    if (!mailer) return warning("none: no sign-in codes, and no answers by e-mail", `Set ${settings} in ${ENV_FILE}.`);
    await mailer.verify();
    return ok("the server accepts the connection");
  } catch (error) {
    if (error instanceof GuichetError) return failed(error, `Correct ${settings}.`);
    if (error instanceof Error && Reflect.get(error, "code") === "EAUTH")
      return failed(error, "Check the user and password in GUICHET_SMTP_URL. Write @ in them as %40.");
    return failed(error, "Check the host and port in GUICHET_SMTP_URL: smtp:// for port 587, smtps:// for 465.");
  }
}
