import { expect } from "vitest";
import { ADMIN_TOKEN } from "./server.ts";

export const ALICE = "alice@example.com";
export const BOB = "bob@example.com";

/** A CSV with a row for each sender and message. */
export const ticketsCsv = (...rows) => `email,message\n${rows.map(([from, text]) => `${from},"${text}"\n`).join("")}`;

export async function upload({ origin }, body, query = {}) {
  const response = await fetch(`${origin}/v1/admin/rehearsals/files?${new URLSearchParams(query)}`, {
    method: "POST",
    headers: { authorization: `Bearer ${ADMIN_TOKEN}`, "content-type": "application/octet-stream" },
    body,
  });
  return { status: response.status, json: await response.json() };
}

export async function ticketsOf({ admin }, { id }, query = "") {
  return (await admin("GET", `/rehearsals/${id}/tickets${query}`)).json.items;
}

/** Waits until it no longer runs, and gives it with its tickets as `items`. */
export async function ended(server, { id }) {
  const read = async () => (await server.admin("GET", `/rehearsals/${id}`)).json;
  const status = () => server.desk.outbox.drain().then(async () => (await read()).status);
  await expect.poll(status, { timeout: 20_000 }).not.toBe("running");
  return { ...(await read()), items: await ticketsOf(server, { id }) };
}

export async function play(server, { id }, terms = {}) {
  const started = await server.admin("POST", `/rehearsals/${id}/start`, terms);
  expect(started.status, started.text).toBe(200);
  return ended(server, { id });
}

export async function rehearse(server, file, terms = {}) {
  return play(server, (await upload(server, file)).json, terms);
}
