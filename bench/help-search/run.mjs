// How often search_help puts the right passage first, and how often it admits that the pages do not say.
//   node bench/help-search/run.mjs tuning|held-out|second-shop|demo [--misses]
// A model wrote and labelled the pages and the questions, and saw nothing of the search except for `demo`.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { offlineModules, parseConfig } from "../../dist/app/features.js";
import { openDeskStore } from "../../dist/db/store.js";
import { createDesk } from "../../dist/desk/desk.js";
import { meaningModel } from "../../dist/models/index.js";

const beside = (path) => fileURLToPath(new URL(path, import.meta.url));
const WARM_UP = "Is the index ready?";
const PAGES = { tuning: "pages", "held-out": "pages", "second-shop": "second-pages", demo: "../../demo/help" };

const { values, positionals } = parseArgs({ allowPositionals: true, options: { misses: { type: "boolean" } } });
const [part] = positionals;
if (!Object.hasOwn(PAGES, part)) {
  console.error(`Name a part: ${Object.keys(PAGES).join(", ")}.`);
  process.exit(2);
}
const lines = readFileSync(beside(`${part}.jsonl`), "utf8")
  .trim()
  .split("\n");
const questions = lines.map((line) => JSON.parse(line));

report("Words alone", await ask(undefined));
const model = meaningModel({ cache: process.env.GUICHET_CACHE });
if (model.isInstalled()) report("Words and meaning", await ask(model).finally(model.close));
else console.log('\nFor the rates with the meaning model, run "guichet pull" first.');

/** Each question opens a conversation in its language, and goes to the tool as it was typed. */
async function ask(model) {
  const embedded = new Set();
  const embeddings = model && {
    ...model,
    doEmbed(options) {
      for (const text of options.values) embedded.add(text);
      return model.doEmbed(options);
    },
  };
  const store = await openDeskStore(":memory:");
  const config = parseConfig({ help: beside(PAGES[part]) });
  let outcome;
  const asker = {
    name: "asker",
    async guide(turn) {
      outcome = await turn.call("search_help", { query: turn.text });
    },
  };
  const errors = [];
  const settings = { config, embeddings, onError: (error) => errors.push(error) };
  const { shop } = createDesk({ store, settings, modules: [asker, ...(await offlineModules(store, config))] });
  // A search goes by words until the index is built, and only then embeds its query.
  while (model && !embedded.has(WARM_UP) && errors.length === 0) await (await shop.open({})).send(WARM_UP);
  const results = [];
  for (const question of questions) {
    outcome = undefined;
    await (await shop.open({ language: question.language })).send(question.question);
    const isAnswer = outcome?.status === "ok" || outcome?.code === "not_in_help";
    if (!isAnswer || errors.length > 0)
      throw new Error(`no search for "${question.question}"`, { cause: errors[0] ?? outcome });
    results.push({ ...question, found: outcome.output?.passages.map(({ source }) => source) ?? [] });
  }
  await store.close();
  return results;
}

function report(title, results) {
  const languages = [...new Set(results.map(({ language }) => language))].sort();
  const byLanguage = languages.map((code) => [code, rates(results.filter(({ language }) => language === code))]);
  console.log(`\n${title}`);
  console.table(Object.fromEntries([["all", rates(results)], ...byLanguage]));
  if (!values.misses) return;
  for (const { question, answers, found } of results.filter((result) => !isRight(result)))
    console.log(`${question}\n  wanted: ${answers[0] ?? "nothing"}\n  found: ${found[0] ?? "nothing"}`);
}

function rates(results) {
  const answerable = results.filter(({ answers }) => answers.length > 0);
  const unanswerable = results.filter(({ answers }) => answers.length === 0);
  return {
    "right first": share(answerable, isRight),
    "right among 3": share(answerable, ({ answers, found }) => found.some((source) => answers.includes(source))),
    "wrongly refused": share(answerable, ({ found }) => found.length === 0),
    "unanswerable refused": share(unanswerable, isRight),
  };
}

function isRight({ answers, found }) {
  return answers.length > 0 ? answers.includes(found[0]) : found.length === 0;
}

function share(results, holds) {
  const count = results.filter(holds).length;
  return results.length > 0 ? `${Math.round((100 * count) / results.length)}% (${count}/${results.length})` : "";
}
