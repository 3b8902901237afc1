import { text } from "node:stream/consumers";
import type { Database } from "../../db/database.ts";
import type { Role } from "../../desk/access.ts";
import {
  type Account,
  accountJson,
  createAccount,
  credentialsOf,
  listAccounts,
  removeAccount,
  setPassword,
} from "../../modules/staff/accounts.ts";
import { randomPassword } from "../../modules/staff/passwords.ts";
import { deleteSecondFactor, withSecondFactor } from "../../modules/staff/stored-factors.ts";
import { GuichetError } from "../../runtime/index.ts";
import { columns, print, printJson } from "../output.ts";
import { databaseLocation, withStore } from "../setup.ts";

type Flags = { json?: boolean; passwordStdin?: boolean };

export function list({ json }: Flags): Promise<void> {
  return withDatabase(async (database) => {
    const all = await listAccounts(database);
    const enrolled = await withSecondFactor(database.sql);
    if (json)
      return printJson({ items: all.map((it) => ({ ...accountJson(it), has_second_factor: enrolled.has(it.id) })) });
    if (all.length === 0) return print("There is no account yet. Add one with: guichet staff add EMAIL");
    print(
      ...columns(
        all.map(({ id, email, role, name }) => [email, role, name, ...(enrolled.has(id) ? ["second factor"] : [])]),
      ),
    );
  });
}

export function add(email: string, flags: Flags & { name?: string; role?: Role }): Promise<void> {
  return withDatabase(async (database) => {
    const password = await passwordFor(flags);
    const role = flags.role ?? ((await listAccounts(database)).length === 0 ? "admin" : "agent");
    const account = await createAccount(
      database,
      { email, name: flags.name ?? email.replace(/@.*/s, ""), role, password },
      Date.now(),
    );
    report(`Added ${account.email} as an ${role}.`, account, password, flags);
  });
}

export function reset(email: string, flags: Flags): Promise<void> {
  return withDatabase(async (database) => {
    const account = await find(database, email);
    const password = await passwordFor(flags);
    const hadSecondFactor = await setPassword(database, account.id, password, (tx) =>
      deleteSecondFactor(tx, account.id),
    );
    const cleared = hadSecondFactor
      ? " Their second factor is cleared, and they can set it up again under Settings."
      : "";
    report(`${account.email} has a new password, and is signed out everywhere.${cleared}`, account, password, flags);
  });
}

export function remove(email: string, { json }: Flags): Promise<void> {
  return withDatabase(async (database) => {
    const account = await find(database, email);
    await removeAccount(database, account.id);
    return json ? printJson(accountJson(account)) : print(`Removed ${account.email}.`);
  });
}

function withDatabase(work: (database: Database) => Promise<void>): Promise<void> {
  // An account in the scratch demo shop would be gone before anyone could use it.
  if (!databaseLocation()) throw new GuichetError("bad_input", "there is no shop here yet: run guichet init first");
  return withStore((store) => work(store.database));
}

async function find(database: Database, email: string): Promise<Account> {
  const account = (await credentialsOf(database, email))?.account;
  if (!account) throw new GuichetError("not_found", `${email} has no account: guichet staff lists them`);
  return account;
}

/** Never an argument, which other users of the machine could read. */
async function passwordFor({ passwordStdin }: Flags): Promise<string> {
  return passwordStdin ? (await text(process.stdin)).replace(/\r?\n$/, "") : randomPassword();
}

function report(done: string, account: Account, password: string, { json, passwordStdin }: Flags): void {
  if (json) printJson({ ...accountJson(account), password: passwordStdin ? undefined : password });
  else print(done, ...(passwordStdin ? [] : [`Password, shown this once: ${password}`]));
}
