// The links in what we send. Each is signed for one purpose, and names the message that carried it.

import { createHmac } from "node:crypto";
import { DAY_MS } from "../../base/time.ts";
import { sameSecret } from "../access.ts";
import type { Desk } from "../desk.ts";
import { customerIn, isContactOf } from "./contact.ts";

/** A purpose is also the start of its link's path. */
export type Purpose = "confirm" | "chat" | "rate";

const LIFE_MS = 7 * DAY_MS;
/** A message's id, then its signature. */
const TOKEN = /lk([\da-f]{24})[\da-f]{24}/g;
/** The same, even if a mail program has wrapped it and quoted its lines. */
const WRAPPED_TOKEN = /l[\s>]{0,12}k(?:[\s>]{0,12}[\da-f]){48}/g;

export function canLink({ url, secret }: Desk): boolean {
  return url() !== undefined && secret !== undefined;
}

export function linkTo(desk: Desk, purpose: Purpose, message: string): string | undefined {
  return canLink(desk) ? `${desk.url()}/${purpose}/${tokenFor(desk, purpose, message)}` : undefined;
}

/** The message that carried this link, for as long as its conversation has the same customer and the same address. */
export async function messageLinkedBy(desk: Desk, purpose: Purpose, token: string) {
  const db = desk.store.database.sql;
  const [id] = idsLinkedIn(token);
  if (id === undefined || !desk.secret || !sameSecret(token, tokenFor(desk, purpose, id))) return undefined;
  const message = await db.selectFrom("outbound_messages").selectAll().where("id", "=", id).executeTakeFirst();
  if (!message || desk.now() >= message.created_at + LIFE_MS) return undefined;
  const hasSameCustomer = (await customerIn(db, message.conversation_id)) === message.customer_id;
  return hasSameCustomer && (await isContactOf(desk, message.conversation_id, message)) ? message : undefined;
}

/** The ids of the messages whose links this text quotes. */
export function idsLinkedIn(text: string): string[] {
  return [...text.matchAll(TOKEN)].flatMap(([, id]) => id ?? []);
}

/** Replies quote our links. With one, staff could consent in the customer's name, and a model could pass it on. */
export function withoutTokens(text: string): string {
  return text.replace(WRAPPED_TOKEN, "…");
}

function tokenFor({ secret = "" }: Desk, purpose: Purpose, message: string): string {
  return `lk${message}${createHmac("sha256", secret).update(`link ${purpose} ${message}`).digest("hex").slice(0, 24)}`;
}
