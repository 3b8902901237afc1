// What an earlier `guichet init`, or the owner, has set in this folder.
import { existsSync } from "node:fs";
import { listAccounts } from "../../modules/staff/accounts.ts";
import { readConfig, setting } from "../settings.ts";
import { databaseLocation, withStore } from "../setup.ts";
import type { Topic } from "./questions.ts";

/** `accounts` are their addresses. */
export type Present = Partial<Record<Topic, string>> & { accounts: string[] };

export async function readPresent(): Promise<Present> {
  const { name, origins } = readConfig();
  return {
    name,
    site: origins[0],
    url: setting("GUICHET_URL"),
    model: setting("GUICHET_MODEL"),
    smtp: setting("GUICHET_SMTP_URL"),
    mailFrom: setting("GUICHET_MAIL_FROM"),
    imap: setting("GUICHET_IMAP_URL"),
    ...(await readDatabase()),
  };
}

/** A setting as it may be shown on the screen. */
export function withoutPassword(value: string): string {
  return value.replace(/^(\w+:\/\/[^:/]*):.*@/, "$1@");
}

async function readDatabase(): Promise<Pick<Present, "currency" | "accounts">> {
  const location = databaseLocation();
  // Opening a SQLite file would make it, though an answer may still be refused.
  if (!location || !(location.includes("://") || existsSync(location))) return { accounts: [] };
  return withStore(async ({ database }) => {
    const shop = await database.sql.selectFrom("shop").select("currency").executeTakeFirstOrThrow();
    return { currency: shop.currency ?? undefined, accounts: (await listAccounts(database)).map(({ email }) => email) };
  });
}
