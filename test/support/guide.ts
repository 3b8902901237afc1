import { expect } from "vitest";
import { sendMessage } from "../../src/desk/chat.ts";
import type { Turn } from "../../src/runtime/index.ts";
import { testDesk } from "./server.ts";

export const guided = (options = {}) => testDesk({ model: undefined, ...options });
export const buttonsOf = (turn) => turn.messages.at(-1).extra.buttons;
export const intentOf = (turn) => turn.messages[0].extra.intent;
export const press = async (chat, { label, text = label, choice }) =>
  (await chat.post("/messages", { text, choice })).json;

/**
 * The last turn of a new conversation in which Alice says these things, apart by "|". A leading "de: " gives the
 * conversation's language, and "@Café" presses the first button with that in its label.
 */
export async function after({ desk }, script) {
  const [, locale, messages] = /^(?:([a-z]{2}): )?(.*)$/s.exec(script);
  const { id } = await desk.shop.open({ user: "C001", locale });
  let turn: Turn | undefined;
  for (const text of messages.split("|")) {
    const button = text.startsWith("@") && buttonsOf(turn).find(({ label }) => label.includes(text.slice(1)));
    turn = await sendMessage(desk, id, button ? { text: button.label, choice: button.choice } : { text });
  }
  return turn;
}

/** Each script must end in a recap for that total, or in none for null. */
export async function expectTotals(desk, totals) {
  const found = {};
  for (const script of Object.keys(totals)) {
    const turn = await after(desk, script);
    found[script] = turn.messages.at(-1).kind === "recap" ? turn.proposal.total : null;
  }
  expect(found).toEqual(totals);
  expect(desk.errors).toEqual([]);
}
