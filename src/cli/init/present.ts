// What an earlier `guichet init`, or the owner, has set in this folder.
import { listAccounts } from "../../modules/staff/accounts.ts";
import { inForce, readSavedSettings } from "../saved-settings.ts";
import { readConfig, setting } from "../settings.ts";
import { existingDatabase, withStore } from "../setup.ts";
import type { Topic } from "./questions.ts";

export interface Present extends Partial<Record<Topic, string>> {
  /** Their addresses. */
  accounts: string[];
  /** The paths of the settings that were saved in the console, where guichet.yaml has no effect. */
  setInConsole: string[];
}

export async function readPresent(): Promise<Present> {
  const file = readConfig();
  const saved = await readSavedSettings();
  const { name, origins } = inForce(file, saved);
  return {
    setInConsole: Object.keys(saved?.overrides ?? {}),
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
  if (!existingDatabase()) return { accounts: [] };
  return withStore(async ({ database }) => {
    const shop = await database.sql.selectFrom("shop").select("currency").executeTakeFirstOrThrow();
    return { currency: shop.currency ?? undefined, accounts: (await listAccounts(database)).map(({ email }) => email) };
  });
}
