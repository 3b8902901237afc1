import { text } from "node:stream/consumers";
import { type Account, Accounts, accountJson, type Role } from "../../modules/staff/accounts.ts";
import { randomPassword } from "../../modules/staff/passwords.ts";
import { GuichetError } from "../../runtime/index.ts";
import { columns, print, printJson } from "../output.ts";
import { databaseLocation, withStore } from "../setup.ts";

type Flags = { json?: boolean; passwordStdin?: boolean };

export function list({ json }: Flags): Promise<void> {
  return withAccounts(async (accounts) => {
    const all = await accounts.list();
    if (json) return printJson({ items: all.map(accountJson) });
    if (all.length === 0) return print("There is no account yet. Add one with: guichet staff add EMAIL");
    print(...columns(all.map(({ email, role, name }) => [email, role, name])));
  });
}

export function add(email: string, flags: Flags & { name?: string; role?: Role }): Promise<void> {
  return withAccounts(async (accounts) => {
    const password = await passwordFor(flags);
    const role = flags.role ?? ((await accounts.list()).length === 0 ? "admin" : "agent");
    const account = await accounts.create({ email, name: flags.name ?? email.replace(/@.*/s, ""), role, password });
    report(`Added ${account.email} as an ${role}.`, account, password, flags);
  });
}

export function reset(email: string, flags: Flags): Promise<void> {
  return withAccounts(async (accounts) => {
    const account = await find(accounts, email);
    const password = await passwordFor(flags);
    await accounts.setPassword(account.id, password);
    report(`${account.email} has a new password, and is signed out everywhere.`, account, password, flags);
  });
}

export function remove(email: string, { json }: Flags): Promise<void> {
  return withAccounts(async (accounts) => {
    const account = await find(accounts, email);
    await accounts.remove(account.id);
    return json ? printJson(accountJson(account)) : print(`Removed ${account.email}.`);
  });
}

function withAccounts(work: (accounts: Accounts) => Promise<void>): Promise<void> {
  // An account in the scratch demo shop would be gone before anyone could use it.
  if (!databaseLocation()) throw new GuichetError("bad_input", "there is no shop here yet: run guichet init first");
  return withStore((store) => work(new Accounts(store.staff.accounts, Date.now)));
}

async function find(accounts: Accounts, email: string): Promise<Account> {
  const account = await accounts.withEmail(email);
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
