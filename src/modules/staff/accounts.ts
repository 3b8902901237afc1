// The people who may use the console.

import { randomUUID } from "node:crypto";
import { z } from "zod";
import { iso } from "../../base/time.ts";
import type { Database } from "../../db/database.ts";
import { ROLES, type Role } from "../../desk/access.ts";
import { GuichetError } from "../../runtime/index.ts";
import { hashPassword } from "./passwords.ts";

export interface Account {
  id: string;
  email: string;
  /** Customers see it, and decisions are recorded under it. */
  name: string;
  role: Role;
  createdAt: number;
}

export type Credentials = { account: Account; passwordHash: string };

/** Keeps two admins from removing each other at once, and a sign-in from outliving the password that it used. */
export const ACCOUNTS_LOCK = "staff accounts";
export const ACCOUNT_COLUMNS = ["id", "email", "name", "role", "created_at as createdAt"] as const;

export const MIN_PASSWORD_CHARS = 12;
const MAX_PASSWORD_CHARS = 200;

const passwordSchema = z
  .string()
  .min(MIN_PASSWORD_CHARS, `a password needs at least ${MIN_PASSWORD_CHARS} characters`)
  .max(MAX_PASSWORD_CHARS, `a password has at most ${MAX_PASSWORD_CHARS} characters`);

const newAccountSchema = z.object({
  email: z
    .string()
    .transform(normalEmail)
    .pipe(z.email({ pattern: z.regexes.html5Email, error: "that is not an e-mail address" }).max(254)),
  name: z
    .string()
    .trim()
    .regex(/^\P{Cc}{1,60}$/u, "a name has 1 to 60 characters, on one line"),
  password: passwordSchema,
  role: z.enum(ROLES),
});

export function normalEmail(email: string): string {
  return email.trim().toLowerCase();
}

export function listAccounts({ sql: db }: Database): Promise<Account[]> {
  return db.selectFrom("staff_accounts").select(ACCOUNT_COLUMNS).orderBy("created_at").orderBy("email").execute();
}

export async function credentialsOf({ sql: db }: Database, email: string): Promise<Credentials | undefined> {
  const accounts = db.selectFrom("staff_accounts").select(ACCOUNT_COLUMNS).select("password");
  const row = await accounts.where("email", "=", normalEmail(email)).executeTakeFirst();
  if (!row) return undefined;
  const { password, ...account } = row;
  return { account, passwordHash: password };
}

export async function createAccount(
  database: Database,
  input: z.input<typeof newAccountSchema>,
  now: number,
): Promise<Account> {
  const { password, ...person } = checked(newAccountSchema, input);
  const row = { id: randomUUID(), ...person, password: await hashPassword(password), created_at: now };
  const account = await database.write([], (tx) =>
    tx
      .insertInto("staff_accounts")
      .values(row)
      .onConflict((conflict) => conflict.doNothing())
      .returning(ACCOUNT_COLUMNS)
      .executeTakeFirst(),
  );
  if (account) return account;
  if (await credentialsOf(database, person.email))
    throw new GuichetError("conflict", `${person.email} already has an account`);
  throw new GuichetError("conflict", `another account is named ${person.name}, and decisions are recorded by name`);
}

/** Also signs the account out everywhere. */
export async function setPassword(database: Database, id: string, typed: string): Promise<void> {
  const password = await hashPassword(checked(passwordSchema, typed));
  await database.write([ACCOUNTS_LOCK], async (tx) => {
    const result = await tx.updateTable("staff_accounts").set({ password }).where("id", "=", id).executeTakeFirst();
    if (result.numUpdatedRows === 0n) throw noSuchAccount();
    await tx.deleteFrom("staff_sessions").where("account_id", "=", id).execute();
  });
}

export function removeAccount(database: Database, id: string): Promise<void> {
  return database.write([ACCOUNTS_LOCK], async (tx) => {
    const all = await tx.selectFrom("staff_accounts").select(["id", "role"]).execute();
    const account = all.find((it) => it.id === id);
    if (!account) throw noSuchAccount();
    const isLastAdmin = account.role === "admin" && !all.some((it) => it.role === "admin" && it !== account);
    if (isLastAdmin) throw new GuichetError("conflict", "that is the last admin: add another first");
    await tx.deleteFrom("staff_sessions").where("account_id", "=", id).execute();
    await tx.deleteFrom("staff_accounts").where("id", "=", id).execute();
  });
}

function checked<Schema extends z.ZodType>(schema: Schema, input: z.input<Schema>): z.output<Schema> {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  throw new GuichetError("bad_input", result.error.issues.map((issue) => issue.message).join("; "));
}

function noSuchAccount(): GuichetError {
  return new GuichetError("not_found", "there is no such account");
}

export function accountJson({ createdAt, ...account }: Account) {
  return { ...account, created_at: iso(createdAt) };
}
