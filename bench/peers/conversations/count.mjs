// Model calls and tokens: the shop's real assistant, beside a plain loop.
import { encode } from "gpt-tokenizer/encoding/o200k_base";
import { MIX, withCourtesies } from "./mix.mjs";
import { demoDesk, libraryShop, throughGuichet, throughPlainLoop } from "./play.mjs";
import { CONVERSATIONS } from "./script.mjs";

function textOf(parts) {
  const argumentsOf = (input) => (typeof input === "string" ? input : JSON.stringify(input));
  const each = ({ text, output, toolName, input }) => text ?? output?.value ?? `${toolName} ${argumentsOf(input)}`;
  return typeof parts === "string" ? parts : parts.map(each).join("\n");
}

/** `cacheable` is the input that repeats the start of the call before. A conversation's first call has none. */
function tally(calls) {
  const total = { calls: calls.length, input: 0, output: 0, cacheable: 0 };
  let before = [];
  for (const { tools, prompt, reply } of calls) {
    const offer = tools.map(({ name, description, inputSchema }) => JSON.stringify({ name, description, inputSchema }));
    const sent = encode([...offer, ...prompt.map(({ role, content }) => `${role}: ${textOf(content)}`), ""].join("\n"));
    const differsAt = before.findIndex((token, index) => token !== sent[index]);
    total.input += sent.length;
    total.output += encode(textOf(reply)).length;
    total.cacheable += differsAt < 0 ? before.length : differsAt;
    before = sent;
  }
  return total;
}

/** Adds up rows of `{ side: tally }`, each multiplied by `weight`. */
function sumOf(rows, weight = 1) {
  const sums = {};
  for (const row of rows)
    for (const [side, counts] of Object.entries(row)) {
      sums[side] ??= {};
      for (const [what, count] of Object.entries(counts)) sums[side][what] = (sums[side][what] ?? 0) + weight * count;
    }
  return sums;
}

async function compare(open, conversation) {
  const ours = await throughGuichet(open, conversation);
  return { plain: tally(throughPlainLoop(conversation, ours)), guichet: tally(ours.calls) };
}

/** Returns `{ conversation: { plain, guichet } }`, with their sums under `all`. */
export async function countConversations() {
  const counts = {};
  for (const [name, conversation] of Object.entries(CONVERSATIONS))
    counts[name] = await compare(libraryShop, conversation);
  const onDesk = [];
  for (const conversation of Object.values(CONVERSATIONS))
    onDesk.push(await compare(demoDesk({ plain_answers: false }), conversation));
  return { ...counts, all: sumOf(Object.values(counts)), "all, on the demo's desk": sumOf(onDesk) };
}

/** Returns `{ kind: { plain, guichet, plain_answers } }` for 100 tickets, with their sums under `all`. */
export async function countMix() {
  const [off, on] = [demoDesk({ plain_answers: false }), demoDesk({ plain_answers: true })];
  const counts = {};
  let played = 0;
  for (const [kind, { share, tickets }] of Object.entries(MIX)) {
    const rows = [];
    for (const ticket of tickets) {
      const conversation = withCourtesies(ticket, played++);
      const { calls } = await throughGuichet(on, conversation);
      rows.push({ ...(await compare(off, conversation)), plain_answers: tally(calls) });
    }
    counts[kind] = sumOf(rows, share / tickets.length);
  }
  return { ...counts, all: sumOf(Object.values(counts)) };
}
