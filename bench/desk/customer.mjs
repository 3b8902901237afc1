// One conversation, the same for every customer. Each answer is checked, and the first wrong one ends the benchmark.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";

const says = (text) => ({ path: "/messages", body: { text } });

export const TURNS = [
  {
    name: "search",
    modelCalls: 2,
    request: ({ customer, wants }) => says(`Hello, I am ${customer.id}. Do you sell any ${wants}?`),
    isRight: ({ reply }, { wants }) => reply.includes(`${wants} costs €`),
  },
  {
    name: "look-up",
    modelCalls: 2,
    request: ({ order }) => says(`Where is order ${order.id}?`),
    isRight: ({ reply }, { order }) => reply === `Order ${order.id} is delivered.`,
  },
  {
    name: "recap",
    modelCalls: 1,
    request: ({ order }) => says(`It is scratched. Please refund €5 of order ${order.id}.`),
    isRight: ({ proposal }) => proposal?.total === "5.00",
  },
  {
    name: "confirmation",
    modelCalls: 0,
    request: (_, { proposal }) => ({ path: `/proposals/${proposal.id}/confirm` }),
    isRight: ({ receipts }) => receipts.length === 1,
  },
  {
    name: "thanks",
    modelCalls: 1,
    request: () => says("Thank you, that is all."),
    isRight: ({ reply }) => reply === "You are welcome.",
  },
];

/** The same with a no in place of the yes, so that one customer can take them again and again. */
export const DECLINING_TURNS = TURNS.with(3, {
  name: "refusal",
  modelCalls: 0,
  request: (_, { proposal }) => ({ path: `/proposals/${proposal.id}/decline` }),
  isRight: ({ state, receipts }) => state === "open" && receipts.length === 0,
});

/** Plays the shop's next customer. `timeOf` says when each turn is due; without it, at once. */
export async function converse(desk, model, timeOf) {
  const chat = await start(desk);
  const turns = await play(chat, TURNS, model, timeOf);
  desk.shop.served.push(chat.person.order.id);
  return turns;
}

/** Opens a conversation for the shop's next customer. */
export async function start(desk) {
  const person = desk.shop.waiting.pop();
  const { id, token } = await desk.request("POST", "/v1/conversations", desk.jwtFor(person.customer.id), {});
  const request = (method, path, ...rest) => desk.request(method, `/v1/conversations/${id}${path}`, token, ...rest);
  return { id, person, request };
}

export async function play(chat, script, model, timeOf) {
  const { person } = chat;
  const turns = [];
  let answer;
  for (const [index, { name, modelCalls, request, isRight }] of script.entries()) {
    const due = timeOf?.(index);
    const earlyMs = due === undefined ? 0 : due - performance.now();
    if (earlyMs > 0) await sleep(earlyMs);
    // A turn that the one before it has made late is charged for the wait.
    const at = performance.now() + Math.min(earlyMs, 0);

    const calls = [];
    model.calls.set(person.customer.id, calls);
    const { path, body } = request(person, answer);
    answer = await chat.request("POST", path, body, randomUUID());
    turns.push({ name, at, addedMs: calls.reduce((left, held) => left - held, performance.now() - at) });
    assert(isRight(answer, person), `a wrong answer to the ${name}: ${JSON.stringify(answer)}`);
    assert.equal(calls.length, modelCalls, `the model calls of the ${name}`);
  }
  return turns;
}

/** Each customer who was served has had one refund, nobody else has, and nothing was logged as an error. */
export async function checkBooks(desk) {
  const { orders, tickets } = await desk.request("GET", "/v1/admin/export", desk.adminToken);
  const refunds = orders.filter(({ refunded }) => refunded !== "0.00").map(({ id, refunded }) => `${id} ${refunded}`);
  assert.deepEqual(refunds.sort(), desk.shop.served.map((id) => `${id} 5.00`).sort());
  assert.deepEqual({ tickets, errors: desk.errors() }, { tickets: [], errors: [] });
}
