// The people who may use the console.

import { randomUUID } from "node:crypto";
import { z } from "zod";
import { foldAccents } from "../../base/fold.ts";
import { iso } from "../../base/time.ts";
import type { Database, Sql } from "../../db/database.ts";
import { ROLES, type Role } from "../../desk/access.ts";
import { GuichetError } from "../../runtime/index.ts";
import { hashPassword } from "./passwords.ts";
import { deleteSecondFactor } from "./stored-factors.ts";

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

/** What the admin token's decisions are recorded under. */
const API_NAME = "API";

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

const editSchema = newAccountSchema.omit({ password: true }).partial();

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
  const account = await database.write([ACCOUNTS_LOCK], (tx) =>
    tx
      .insertInto("staff_accounts")
      .values(row)
      .onConflict((conflict) => conflict.doNothing())
      .returning(ACCOUNT_COLUMNS)
      .executeTakeFirst(),
  );
  if (account) return account;
  throw (await credentialsOf(database, person.email)) ? addressTaken(person.email) : nameTaken(person.name);
}

/** What is left out stays as it is. Sessions read the account at each request, so a new role applies at once. */
export async function editAccount(database: Database, id: string, input: z.input<typeof editSchema>): Promise<Account> {
  const { name, email, role } = checked(editSchema, input);
  return database.write([ACCOUNTS_LOCK], async (tx) => {
    const { account, others } = await accountAndOthers(tx, id);
    if (role === "agent") refuseIfLastAdmin(account, others);
    if (email !== undefined && others.some((other) => other.email === email)) throw addressTaken(email);
    if (name !== undefined && name !== account.name) {
      const taken = [API_NAME, ...others.map((other) => other.name)];
      if (taken.some((it) => foldAccents(it) === foldAccents(name))) throw nameTaken(name);
    }
    const person = { name: name ?? account.name, email: email ?? account.email, role: role ?? account.role };
    await tx.updateTable("staff_accounts").set(person).where("id", "=", id).execute();
    return { ...account, ...person };
  });
}

/** Also signs the account out everywhere. `alongside` runs in the same transaction, and its result is returned. */
export async function setPassword<T>(
  database: Database,
  id: string,
  typed: string,
  alongside: (tx: Sql) => Promise<T>,
): Promise<T> {
  const password = await hashPassword(checked(passwordSchema, typed));
  return database.write([ACCOUNTS_LOCK], async (tx) => {
    const result = await tx.updateTable("staff_accounts").set({ password }).where("id", "=", id).executeTakeFirst();
    if (result.numUpdatedRows === 0n) throw noSuchAccount();
    await signOutEverywhere(tx, id);
    return alongside(tx);
  });
}

export function removeAccount(database: Database, id: string): Promise<void> {
  return database.write([ACCOUNTS_LOCK], async (tx) => {
    const { account, others } = await accountAndOthers(tx, id);
    refuseIfLastAdmin(account, others);
    await deleteSecondFactor(tx, id);
    await signOutEverywhere(tx, id);
    await tx.deleteFrom("staff_accounts").where("id", "=", id).execute();
  });
}

/** For a colleague who has lost their phone, which may still be signed in. */
export function clearSecondFactor(database: Database, id: string): Promise<void> {
  return database.write([ACCOUNTS_LOCK], async (tx) => {
    await accountAndOthers(tx, id);
    if (await deleteSecondFactor(tx, id)) await signOutEverywhere(tx, id);
  });
}

async function signOutEverywhere(tx: Sql, id: string): Promise<void> {
  for (const table of ["staff_sessions", "staff_devices"] as const)
    await tx.deleteFrom(table).where("account_id", "=", id).execute();
}

async function accountAndOthers(tx: Sql, id: string): Promise<{ account: Account; others: Account[] }> {
  const all = await tx.selectFrom("staff_accounts").select(ACCOUNT_COLUMNS).execute();
  const account = all.find((it) => it.id === id);
  if (!account) throw noSuchAccount();
  return { account, others: all.filter((it) => it !== account) };
}

function refuseIfLastAdmin({ role }: Account, others: Account[]): void {
  if (role === "admin" && !others.some((other) => other.role === "admin"))
    throw new GuichetError("conflict", "that is the last admin: add another first");
}

function addressTaken(email: string): GuichetError {
  return new GuichetError("conflict", `${email} already has an account`);
}

function nameTaken(name: string): GuichetError {
  return new GuichetError("conflict", `another account is named ${name}, and decisions are recorded by name`);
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
