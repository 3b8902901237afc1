// The people who may use the console.
import { randomUUID } from "node:crypto";
import { z } from "zod";
import { GuichetError } from "../../runtime/index.ts";
import { hashPassword } from "./passwords.ts";

export const ROLES = ["admin", "agent"] as const;
export type Role = (typeof ROLES)[number];

export interface Account {
  id: string;
  email: string;
  /** Customers see it, and decisions are recorded under it. */
  name: string;
  role: Role;
  createdAt: number;
}

export type Credentials = { account: Account; passwordHash: string };

export interface AccountStore {
  list(): Promise<Account[]>;
  withEmail(email: string): Promise<Credentials | undefined>;
  /** False if the address or the name is taken. */
  insert(account: Account, passwordHash: string): Promise<boolean>;
  /** Also ends the account's sessions. False if there is no such account. */
  setPassword(id: string, passwordHash: string): Promise<boolean>;
  remove(id: string): Promise<"removed" | "unknown" | "last_admin">;
}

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

export class Accounts {
  readonly #store: AccountStore;
  readonly #now: () => number;

  constructor(store: AccountStore, now: () => number) {
    this.#store = store;
    this.#now = now;
  }

  list(): Promise<Account[]> {
    return this.#store.list();
  }

  async withEmail(email: string): Promise<Account | undefined> {
    return (await this.#store.withEmail(normalEmail(email)))?.account;
  }

  async create(input: z.input<typeof newAccountSchema>): Promise<Account> {
    const { password, ...person } = checked(newAccountSchema, input);
    const account = { id: randomUUID(), ...person, createdAt: this.#now() };
    if (await this.#store.insert(account, await hashPassword(password))) return account;
    if (await this.withEmail(person.email))
      throw new GuichetError("conflict", `${person.email} already has an account`);
    throw new GuichetError("conflict", `another account is named ${person.name}, and decisions are recorded by name`);
  }

  /** Signs the account out everywhere. */
  async setPassword(id: string, password: string): Promise<void> {
    const hash = await hashPassword(checked(passwordSchema, password));
    if (!(await this.#store.setPassword(id, hash))) throw noSuchAccount();
  }

  async remove(id: string): Promise<void> {
    const outcome = await this.#store.remove(id);
    if (outcome === "unknown") throw noSuchAccount();
    if (outcome === "last_admin") throw new GuichetError("conflict", "that is the last admin: add another first");
  }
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
  return { ...account, created_at: new Date(createdAt).toISOString() };
}
