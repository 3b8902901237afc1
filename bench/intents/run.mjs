// Plays each message as the first of a new conversation, by a signed-in customer of the demo shop, in guided mode.
// Usage: node bench/intents/run.mjs [--words] [--remedies] [--misses] FILE...
// --words leaves out the meaning model, --remedies turns on claims, withdrawal and goodwill, and --misses prints each
// message that went wrong.
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { embeddingSetting } from "../../dist/app/env.js";
import { offlineModules, parseConfig } from "../../dist/app/features.js";
import { openDeskStore } from "../../dist/db/store.js";
import { sendMessage } from "../../dist/desk/chat.js";
import { createDesk } from "../../dist/desk/desk.js";
import { importFiles } from "../../dist/import/index.js";
import { classifierOf } from "../../dist/modules/guide/learning/classifier.js";
import { messagesIn } from "./labels.mjs";

/** The intents that ask for each tool's recap. */
const INTENTS_OF_TOOL = {
  create_order: ["order"],
  process_refund: ["refund"],
  goodwill_refund: ["refund"],
  cancel_order: ["cancel"],
  return_items: ["return"],
  withdraw_order: ["return", "cancel"],
  report_problem: ["problem", "refund"],
  add_or_remove_items: ["change", "cancel"],
  change_order_address: ["address"],
};

/** One remedy and no photo, so that a report reaches its recap as soon as it can. */
const claim = { remedies: ["refund"] };
const REMEDIES = {
  problems: { damaged: claim, wrong_item: claim, missing: claim, lost: claim },
  withdrawal: { days: 14 },
  refunds: { goodwill: { up_to: 10 } },
};

const { values: flags, positionals: files } = parseArgs({
  options: { words: { type: "boolean" }, remedies: { type: "boolean" }, misses: { type: "boolean" } },
  allowPositionals: true,
});
if (files.length === 0) throw new Error("name at least one file of messages: .yml, .csv or .jsonl");

const demo = (path) => fileURLToPath(new URL(`../../demo/${path}`, import.meta.url));
const store = await openDeskStore(":memory:");
await importFiles(store, [demo("shop.json")]);
const config = parseConfig({ help: demo("help"), ...(flags.remedies && REMEDIES) });
const embeddings = flags.words ? undefined : embeddingSetting((name) => process.env[name] || undefined);
function onError(error) {
  // A failure of the model would leave the rest to words, and the score would not be the model's.
  console.error(error);
  process.exit(1);
}
const desk = createDesk({
  store,
  modules: await offlineModules(store, config),
  settings: { config, embeddings, onError },
});
if (!flags.words && !(await classifierOf(desk).prepare()))
  throw new Error('the examples could not be embedded: run "guichet pull" first, or pass --words');

for (const file of files) {
  const messages = messagesIn(file);
  const counts = { right: 0, unsure: 0, recaps: 0, tickets: 0 };
  for (const { text, label, intents, language } of messages) {
    const { id } = await desk.shop.open({ user: "C001", locale: language });
    const turn = await sendMessage(desk, id, { text });
    const [{ extra, text: said }] = turn.messages;
    const found = {
      right: intents.includes(extra?.intent),
      unsure: desk.shop.languages.all.some(({ phrases }) => phrases.guide.unsure === said),
      recaps: turn.proposal !== null && !INTENTS_OF_TOOL[turn.proposal.tool]?.some((it) => intents.includes(it)),
      tickets: turn.state === "with_human" && !intents.includes("person") && !intents.includes("problem"),
    };
    for (const name of Object.keys(counts)) counts[name] += Number(found[name]);
    if (flags.misses && (!found.right || found.recaps))
      console.log([label, extra?.intent, turn.state, text].join("\t"));
  }
  const share = (count) => `${((100 * count) / messages.length).toFixed(1)}% (${count})`;
  console.log(
    `${file}: ${messages.length} messages, right intent ${share(counts.right)}, asked which ${share(counts.unsure)},`,
    `unasked recaps ${share(counts.recaps)}, unasked tickets ${share(counts.tickets)}`,
  );
}
embeddings?.close?.();
await store.close();
