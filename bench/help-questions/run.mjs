// How well the unanswered questions are grouped.
//   node bench/help-questions/run.mjs tuning|held-out [--sweep]
// A model wrote and labelled the questions. `--sweep` tries a range of thresholds in place of the product's own.
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { parse } from "yaml";
import { Meaning } from "../../dist/base/meaning.js";
import { Languages } from "../../dist/lang/languages.js";
import { meaningModel } from "../../dist/models/index.js";
import { groupQuestions, MIN_LIKENESS } from "../../dist/modules/help/questions/groups.js";
import { QuestionVectors } from "../../dist/modules/help/questions/vectors.js";

const { values, positionals } = parseArgs({ allowPositionals: true, options: { sweep: { type: "boolean" } } });
const [part] = positionals;
if (part !== "tuning" && part !== "held-out") {
  console.error("Name a part: tuning or held-out.");
  process.exit(2);
}
const languages = new Languages();
const subjects = Object.entries(parse(readFileSync(new URL(`${part}.yaml`, import.meta.url), "utf8")));
// Subjects take turns, as they do when customers ask.
const questions = subjects
  .flatMap(([subject, lines]) =>
    lines.map((line, rank) => ({ subject, rank, language: languages.get(line.slice(0, 2)), text: line.slice(3) })),
  )
  .sort((a, b) => a.rank - b.rank);
const swept = Array.from({ length: 13 }, (_, step) => (10 + 4 * step) / 100).map((it) => ({ meaning: it, words: it }));

console.log(`${questions.length} questions on ${subjects.length} subjects`);
await report(undefined);
const model = meaningModel({ cache: process.env.GUICHET_CACHE });
if (model.isInstalled()) await report(model).finally(model.close);
else console.log('For the rates with the meaning model, run "guichet pull" first.');

async function report(model) {
  const [embedded, meaning] = [new QuestionVectors(), new Meaning(model, console.error)];
  const same = pairsIn(questions).filter(isSameSubject).length;
  const texts = questions.map(({ text }) => text);
  let vectors;
  // On a busy machine, the questions are not all embedded within one wait.
  while (meaning.isAvailable && !vectors) vectors = await embedded.of(texts, meaning);
  const rows = [];
  for (const thresholds of values.sweep ? swept : [MIN_LIKENESS]) {
    const { by, groups } = await groupQuestions(questions, meaning, vectors, thresholds);
    const together = groups.flatMap(pairsIn);
    const right = together.filter(isSameSubject).length;
    rows.push({
      by,
      threshold: thresholds[by],
      groups: groups.length,
      "grouped pairs that are right": share(right, together.length),
      "right pairs that are grouped": share(right, same),
    });
  }
  console.table(rows);
}

function pairsIn(items) {
  return items.flatMap((first, at) => items.slice(at + 1).map((second) => [first, second]));
}

function isSameSubject([first, second]) {
  return first.subject === second.subject;
}

function share(count, total) {
  return `${Math.round((100 * count) / (total || 1))}% (${count}/${total})`;
}
