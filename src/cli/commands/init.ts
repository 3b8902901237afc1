import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import type { DeskStore } from "../../db/store.ts";
import { CONFIG_FILE } from "../../desk/config.ts";
import { importRecords } from "../../import/index.ts";
import {
  createAccount,
  credentialsOf,
  editAccount,
  listAccounts,
  MIN_PASSWORD_CHARS,
} from "../../modules/staff/accounts.ts";
import { GuichetError } from "../../runtime/index.ts";
import { type Answers, DEFAULT_PORT, type Flags, gatherAnswers } from "../init/answers.ts";
import { writeConfig, writeEnv } from "../init/files.ts";
import { readPresent } from "../init/present.ts";
import { lacksMeaningModel } from "../meaning.ts";
import { columns, print, remark } from "../output.ts";
import { ENV_FILE, setting } from "../settings.ts";
import { withStore } from "../setup.ts";

/** Makes what is missing, applies what is given and keeps the rest, so it is safe to run again. */
export async function run(flags: Flags): Promise<void> {
  const present = await readPresent();
  const answers = await gatherAnswers(flags, present);
  const account = await setUpDatabase(answers);
  const hadEnv = existsSync(ENV_FILE);
  const done = [
    [`  ${CONFIG_FILE}`, writeConfig(answers)],
    [`  ${ENV_FILE}`, writeEnv(answers)],
    ["  console", account],
  ];
  const publicUrl = answers.variables.GUICHET_URL ?? present.url?.replace(/\/+$/, "");
  const url = publicUrl ?? `http://localhost:${answers.variables.PORT ?? setting("PORT") ?? DEFAULT_PORT}`;
  const site = answers.site ?? present.site;
  if (answers.pull) await (await import("./pull.ts")).pull();
  const lacking = ["GUICHET_SECRET", "GUICHET_ADMIN_TOKEN"].filter((name) => hadEnv && !setting(name));

  print(
    "",
    ...columns(done),
    ...lacking.map((name) => `  Add ${name} to ${ENV_FILE} yourself: 32 random characters or more.`),
    "",
    "Next:",
    ...columns([
      ["  guichet import FILE...", "load your products, customers and orders"],
      ["  guichet connect shopify", "or sync them from Shopify"],
      ["  guichet connect woocommerce", "or from WooCommerce"],
      [`  edit ${ENV_FILE}`, "name the model and its key, your mail server and your mailbox"],
      ...(lacksMeaningModel() ? [["  guichet pull", "download the meaning model"]] : []),
      ["  guichet doctor", "check it all"],
      ["  guichet serve", `then sign in at ${url}/console, and try the widget under Settings`],
    ]),
    "",
    `Paste this before </body> on ${site ?? `your site, and list it under origins in ${CONFIG_FILE}`}:`,
    `  <script src="${url}/widget.js" defer></script>`,
    ...(publicUrl ? [] : ["Once Guichet is online, put its public address in place of localhost."]),
  );
}

/** Returns what became of the admin's account. */
async function setUpDatabase({ admin, currency }: Answers): Promise<string> {
  // Before the database is made, since that puts an end to the demo shop.
  if (admin?.password !== undefined && admin.password.length < MIN_PASSWORD_CHARS)
    throw new GuichetError("bad_input", `a password needs at least ${MIN_PASSWORD_CHARS} characters`);
  return withStore(
    async (store) => {
      // An import of nothing names the currency, by the same rules as any other.
      const report = currency ? await importRecords(store, "products", [], { currency }) : undefined;
      for (const warning of report?.warnings ?? []) remark(`warning: ${warning}`);
      return setUpAdmin(store, admin);
    },
    { create: true },
  );
}

async function setUpAdmin({ database }: DeskStore, admin: Answers["admin"]): Promise<string> {
  const isFirst = (await listAccounts(database)).length === 0;
  if (!admin) return isFirst ? "no account yet: run init again with --email" : "kept: it already has accounts";
  const existing = (await credentialsOf(database, admin.email))?.account;
  if (existing) {
    const { email, name } = await editAccount(database, existing.id, { name: admin.name });
    return `sign in as ${email} (${name}), as before; if you are locked out, run: guichet staff reset ${email}`;
  }
  const name = admin.name ?? (isFirst ? "Support" : admin.email.replace(/@.*/s, ""));
  const password = admin.password ?? randomBytes(12).toString("base64url");
  const { email } = await createAccount(database, { email: admin.email, name, password, role: "admin" }, Date.now());
  return admin.password ? `sign in as ${email}` : `sign in as ${email} with the password ${password} (shown only now)`;
}
