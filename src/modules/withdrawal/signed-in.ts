// The page's two steps for a customer who is signed in. They are a conversation's turns, played by code.

import type { Desk } from "../../desk/desk.ts";
import { type CodeTurn, GuichetError, type Turn } from "../../runtime/index.ts";
import { goodsText, shortList } from "../../shop/labels.ts";
import { WITHDRAW_TOOL } from "../../shop/tools/withdraw.ts";
import { takeNotice } from "./intake.ts";
import { addressOnRecord } from "./mail.ts";
import { findNotice, type Notice } from "./notices.ts";
import { goodsOf, type Items, offeredOrder } from "./orders.ts";
import { declaration } from "./wording.ts";

const LATEST_ORDERS = 20;

type Asked = { order_id: string; items?: Items };

export async function ownOrders(desk: Desk, conversation: string) {
  const { id, name } = await customerIn(desk, conversation);
  const latest = await desk.store.data.ordersOf(id, desk.now(), LATEST_ORDERS);
  const orders = latest.filter(({ status }) => status !== "cancelled").map((order) => offeredOrder(desk, order));
  return { name, email: (await addressOnRecord(desk, id)) ?? null, orders: await Promise.all(orders) };
}

/** The tool's recap, or else why it has none. */
export async function recapOf(desk: Desk, conversation: string, asked: Asked) {
  const { content, named, language } = await noticeAsked(desk, conversation, asked);
  // A message has a limit of length. The recap and the notice name every item.
  const items = named ? shortList(named, language).join(", ") : null;

  async function playedBy(turn: CodeTurn): Promise<void> {
    const outcome = await turn.call(WITHDRAW_TOOL, asked);
    if (outcome.status === "refused") turn.say(outcome.message);
    if (outcome.status === "error") turn.say(language.phrases.runtime.failed);
  }
  const { proposal, messages, reply } = await desk.shop
    .conversation(conversation)
    .send(declaration({ ...content, items }, language), { playedBy });
  // After a refusal, the recap of an earlier choice may still be waiting.
  const recap = messages.find(({ kind }) => kind === "recap");
  if (!proposal || !recap) return { proposal: null, text: reply };
  // The page has a button where the chat asks for a yes or a no.
  return { proposal: proposal.id, text: recap.text.replace(language.phrases.runtime.confirm, "").trim() };
}

/** Always ends in a notice: if the tool had no recap, or cannot carry it out any more, the notice goes to staff. */
export async function confirmNotice(
  desk: Desk,
  conversation: string,
  { proposal, ...asked }: Asked & { proposal?: string | null },
): Promise<{ notice: Notice; receipt: string | null }> {
  const { content, language } = await noticeAsked(desk, conversation, asked);
  const turn = proposal
    ? await desk.shop.conversation(conversation).confirm(proposal, { useModel: false }).catch(unlessClosed)
    : undefined;
  const recorded = proposal && (await findNotice(desk.store.database.sql, proposal));
  if (recorded) return { notice: recorded, receipt: turn?.receipts[0]?.summary ?? null };
  return { notice: await takeNotice(desk, content, language.code), receipt: null };
}

function unlessClosed(error: unknown): Turn | undefined {
  if (error instanceof GuichetError && error.code === "proposal_closed") return undefined;
  throw error;
}

async function noticeAsked(desk: Desk, conversation: string, { order_id: typed, items }: Asked) {
  const { id, name, language } = await customerIn(desk, conversation);
  const order = await desk.store.data.orderOf(id, typed, desk.now());
  if (!order) throw new GuichetError("not_found", "this customer has no such order");
  const goods = new Map(goodsOf(order).map((it) => [it.sku, it]));
  const named = items?.map(({ sku, quantity }) => {
    const bought = goods.get(sku);
    if (!bought) throw new GuichetError("bad_input", `items: order ${order.id} has no ${sku}`);
    return goodsText({ ...bought, quantity });
  });
  const content = { customer_id: id, name, email: null, order_number: order.id, items: named?.join(", ") ?? null };
  return { content, named, language };
}

async function customerIn({ shop, store }: Desk, conversation: string) {
  const { user, language } = await shop.conversation(conversation).transcript();
  if (user === null) throw new GuichetError("forbidden", "sign in first, or give notice at /v1/withdrawal/notices");
  return { id: user, name: (await store.data.customer(user))?.name ?? null, language: shop.languages.get(language) };
}
