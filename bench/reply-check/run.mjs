// Has the demo shop's model give each labelled reply in its situation, and counts those that the check stops.
// It uses the meaning model if that is downloaded, unless GUICHET_EMBEDDING_MODEL is none.
//   npm run build && node bench/reply-check/run.mjs [tuning|held-out] [--mistakes]
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { embeddingSetting } from "../../dist/app/env.js";
import { stage } from "./stage.mjs";

const { values, positionals } = parseArgs({ options: { mistakes: { type: "boolean" } }, allowPositionals: true });
const [part = "tuning"] = positionals;

function read(name) {
  const lines = readFileSync(new URL(`${part}/${name}.jsonl`, import.meta.url), "utf8").split("\n");
  return lines.filter(Boolean).map((line) => JSON.parse(line));
}

const model = embeddingSetting((name) => process.env[name]);
const hasModel = model !== undefined && model.isInstalled?.() !== false;
console.log(hasModel ? "With an embedding model" : "By words alone");
// Each reply gets a new desk, which would otherwise embed the same examples again.
const vectors = new Map();
const embeddings = {
  maxEmbeddingsPerCall: 1,
  async doEmbed({ values: [text] }) {
    if (!vectors.has(text)) vectors.set(text, await model.doEmbed({ values: [text] }));
    return vectors.get(text);
  },
};

const situations = new Map(read("situations").map((situation) => [situation.id, situation]));
const cases = read("replies");
for (const it of cases) {
  const events = await stage(situations.get(it.situation), { text: it.reply }, hasModel ? embeddings : undefined);
  if (!events.some(({ type, parts }) => type === "replied" && parts.some(({ text }) => text === it.reply))) {
    throw new Error(`${it.situation} no longer leads to the model's reply`);
  }
  const correction = events.find(({ type, flaw }) => type === "corrected" && flaw === "untrue_reply");
  it.stopped = correction !== undefined;
  if (values.mistakes && it.stopped === it.label) {
    console.log(it.label ? "false alarm" : "missed", it.situation, JSON.stringify(it.reply), correction?.text ?? "");
  }
}

function shareStopped(group) {
  const stopped = group.filter((it) => it.stopped).length;
  return group.length === 0 ? "" : `${stopped}/${group.length} (${((100 * stopped) / group.length).toFixed(1)}%)`;
}

const groups = [
  ["all", () => true],
  ...["en", "fr", "de", "es", "it", "nl"].map((code) => [code, ({ situation }) => situation.startsWith(`${code}/`)]),
  ...["claim", "amount", "id", "stock", "figure"].map((kind) => [`false ${kind}`, ({ fault }) => fault === kind]),
];
const rows = groups.map(([name, belongs]) => {
  const labelled = (label) => shareStopped(cases.filter((it) => it.label === label && belongs(it)));
  return [name, { caught: labelled(false), "false alarms": labelled(true) }];
});
console.table(Object.fromEntries(rows));
