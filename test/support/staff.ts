import { randomUUID, scryptSync } from "node:crypto";
import { expect } from "vitest";
import { ACCOUNT_COLUMNS } from "../../src/modules/staff/accounts.ts";

export const PASSWORD = "a password for tests";

/** A hash names its own cost. The real one would add a third of a second to each hiring and each sign-in. */
const CHEAP_HASH = `scrypt$2$1$1$salt$${scryptSync(PASSWORD, "salt", 32, { N: 2, r: 1, p: 1 }).toString("base64url")}`;

/** Adds an account, whose address is its name at shop.example. */
export async function hire({ desk }, name, role = "agent") {
  const email = `${name.toLowerCase()}@shop.example`;
  const row = { id: randomUUID(), email, name, role, password: CHEAP_HASH, created_at: desk.now() };
  return desk.store.database.write([], (tx) =>
    tx.insertInto("staff_accounts").values(row).returning(ACCOUNT_COLUMNS).executeTakeFirst(),
  );
}

export function tryPassword({ http }, email, password, headers = {}) {
  return http("POST", "/v1/admin/session", { body: { email, password }, headers });
}

/** Hires someone and signs them in. The result calls /v1/admin as the console does, and carries their account. */
export async function staffMember(server, name, role = "agent") {
  const account = await hire(server, name, role);
  const { status, headers, json } = await tryPassword(server, account.email, PASSWORD);
  expect(status).toBe(200);
  const [cookie] = headers.get("set-cookie").split(";");
  const ask = (method, path, body) =>
    server.http(method, `/v1/admin${path}`, { body, headers: { cookie, "x-csrf-token": json.csrf_token } });
  return Object.assign(ask, { account, cookie, csrfToken: json.csrf_token });
}

/** Has a customer confirm a refund in guided mode. Returns the conversation and the proposal's id. */
export async function refundAsked({ talk }, order, customer = "C001") {
  const chat = await talk(customer);
  const turn = await chat.send(`Please refund order ${order}`);
  await chat.confirm(turn);
  return { chat, id: turn.proposal.id };
}
