import { createRuntime, defineAction, defineAgent, defineRead, memoryStore, refuse, type Turn } from "guichet";
import { say, scriptedModel } from "guichet/testing";
import { describe, expect, test } from "vitest";
import { z } from "zod";

export const read = (name, output, shows = undefined) =>
  defineRead({ name, description: name, input: z.object({}), run: () => output, shows });
const tools = [
  read("sold_out", { sku: "THE-VERT", name: "Green tea", price: "7.00", stock: 0 }),
  read("pending", { order_id: "#0105", status: "pending" }, () => [{ claim: "order", subject: "#0105" }]),
  read("help", { text: "You have 30 days from delivery to return an item. Grinders are guaranteed for two years." }),
  read("invoice", { amount_due: 12000, fee_cents: 250 }),
  read("search", [
    { sku: "CAFE-1KG", name: "Café 1 kg", price: "18.00", stock: 500 },
    { sku: "CHOCO-NOIR", name: "Chocolat noir 200 g", price: "4.50", stock: 1 },
    { sku: "MACH-1", name: "Machine", price: "1240.00", stock: 3 },
  ]),
  read(
    "orders",
    [
      { order_id: "#0100", total: "99.00" },
      { order_id: "#0101", total: "9.00", refunded: "9.00" },
    ],
    () => [
      { claim: "order", subject: "#0100" },
      { claim: "shipment", subject: "#0100" },
      { claim: "refund", subject: "#0101", amount: "9.00" },
    ],
  ),
  defineAction({
    name: "refund",
    description: "Refund.",
    input: z.object({ amount: z.number() }),
    does: "refund",
    prepare: ({ amount }) =>
      amount > 99
        ? refuse("too_much", `€${amount} is more than the €99 paid.`)
        : {
            terms: amount,
            recap: `Refund €${amount} on #0100.`,
            total: `${amount}.00`,
            approval: amount > 50 ? "large" : undefined,
          },
    commit: (amount) => ({ receipt: `Refunded €${amount} on #0100.` }),
  }),
];

/** Plays a story of [message, ...steps] turns, whose last answer is `reply`. `options` are the runtime's. */
export async function play(reply, story, { onProgress, ...options } = {}) {
  const model = scriptedModel();
  const agents = [defineAgent({ name: "a", instructions: "", tools: [...tools, ...(options.tools ?? [])] })];
  const chat = await createRuntime({ agents, store: memoryStore({}), model, onError() {}, ...options }).open({
    user: "ann",
  });
  let turn: Turn;
  for (const [index, [message, ...steps]] of story.entries()) {
    model.play(...steps, ...(index === story.length - 1 ? [say(reply), say(reply)] : []));
    turn = await chat.send(message, { onProgress });
  }
  const isShown = turn.messages.some(({ by, text }) => by === "model" && text === reply);
  return { isShown, model, events: await chat.events() };
}

export function after(name, story, { shown, stopped }, options = {}) {
  describe(`after ${name}`, () => {
    const isShown = async (reply) => (await play(reply, story, options)).isShown;
    test.each(shown)("shows %j", async (reply) => expect(await isShown(reply)).toBe(true));
    test.each(stopped)("stops %j", async (reply) => expect(await isShown(reply)).toBe(false));
  });
}
