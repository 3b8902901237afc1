// How many messages code takes for a plain request, and how many of those it takes for the wrong one. A desk answers
// fewer, since the conversation and the orders must leave no doubt either.
// Usage: node bench/intents/plain.mjs [--show] FILE...
// --show prints each message that was taken.
import { parseArgs } from "node:util";
import { Languages } from "../../dist/lang/languages.js";
import { plainRequestIn } from "../../dist/modules/guide/plain/reading.js";
import { messagesIn } from "./labels.mjs";

const INTENT_OF_KIND = {
  whereabouts: "track",
  arrival: "track",
  refund: "refund_status",
  person: "person",
  greeting: "other",
  thanks: "other",
};

const { values: flags, positionals: files } = parseArgs({
  options: { show: { type: "boolean" } },
  allowPositionals: true,
});
if (files.length === 0) throw new Error("name at least one file of messages: .yml, .csv or .jsonl");

const languages = new Languages();
for (const file of files) {
  const messages = messagesIn(file).map((message) => {
    const kind = plainRequestIn(message.text, languages.get(message.language))?.kind;
    return { ...message, kind, isWrong: kind !== undefined && !message.intents.includes(INTENT_OF_KIND[kind]) };
  });
  const taken = messages.filter(({ kind }) => kind);
  if (flags.show)
    for (const { isWrong, kind, label, text } of taken)
      console.log([isWrong ? "WRONG" : "right", kind, label, text].join("\t"));

  const asksForStatus = ({ intents: [likeliest] }) => likeliest === "track" || likeliest === "refund_status";
  console.log(
    `${file}: ${messages.length} messages, taken ${taken.length}, wrongly ${taken.filter((it) => it.isWrong).length}.`,
    `Of ${messages.filter(asksForStatus).length} that ask after an order or a refund, ${taken.filter(asksForStatus).length}`,
  );
}
