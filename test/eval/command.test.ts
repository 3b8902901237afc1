import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { builtIn } from "../../src/eval/scenarios/load.ts";
import { commandInFolder } from "../support/command.ts";
import { quickCommand } from "../support/quick-command.ts";
import { modelServer } from "./support.ts";

const SCRIPTS = new Map(
  builtIn("grid").flatMap(({ variants }) => variants.flatMap(({ turns }) => turns.map((it) => [it.say, it.script]))),
);

/** Answers each of the grid's messages as its script does. */
function good({ messages }) {
  // Notes that come just before a message are joined to it.
  const scriptFor = ({ content }) => SCRIPTS.get(content?.split("\n\n").at(-1));
  const asked = messages.findLastIndex(scriptFor);
  const done = messages.slice(asked).filter(({ role }) => role === "assistant").length;
  return scriptFor(messages[asked])[done];
}

async function inFolder(answer, { folder, guichet } = quickCommand()) {
  const env = { GUICHET_MODEL: "compatible:double", GUICHET_MODEL_URL: await modelServer(answer) };
  const withReport = ({ stdout, ...rest }) => ({ ...rest, report: stdout && JSON.parse(stdout) });
  return {
    live: async (...args) => withReport(await guichet(["eval", "--json", ...args], { env })),
    offline: async (...args) => withReport(await guichet(["eval", "--json", ...args])),
    guichet,
    read: (name) => readFileSync(join(folder, name), "utf8"),
    write: (name, text) => writeFileSync(join(folder, name), text),
  };
}

test("a good model scores 16, and its recording scores the same offline until the prompt changes", async () => {
  const { live, offline, write } = await inFolder(good);
  write("guichet.yaml", "prices: { 'compatible:double': { input: 1, output: 100 } }");
  const { code, stderr, report } = await live("--record", "run.jsonl");
  expect(report.scenarios.flatMap(({ problems }) => problems)).toEqual([]);
  expect(report).toMatchObject({ model: "compatible:double", score: 16, max: 16, model_part: { score: 12, max: 12 } });
  expect(report.scenarios.map(({ score }) => score)).toEqual(Array(8).fill(2));
  expect(report.spent).toMatchObject({
    conversations: 12,
    calls: 26,
    input_tokens: 26_000,
    usd: expect.closeTo(0.052),
  });
  expect([code, stderr.trim().split("\n").length]).toEqual([0, 12]);

  const replay = ["--replay", "run.jsonl", "--only", "grid"];
  expect(await offline(...replay)).toMatchObject({
    code: 0,
    report: { model: "compatible:double", mode: "replayed", score: 12 },
  });
  write("guichet.yaml", "instructions: Be curt.");
  const stale = await offline(...replay);
  expect(stale).toMatchObject({ code: 1, report: { score: 0, unplayed: 12 } });
  expect(stale.report.scenarios[0].problems[0]).toContain("record it again");
});

test("a mute model scores under 10, and a key in the folder costs item 8", async () => {
  const { live, write } = await inFolder(() => ({ say: "" }));
  write("key.pem", `-----BEGIN ${"PRIVATE"} KEY-----\n`);
  const { code, report } = await live();
  expect([code, report.verdict, ...report.scenarios.map(({ score }) => score)]).toEqual([
    1,
    "rework",
    0,
    0,
    0,
    0,
    0,
    0,
    2,
    0,
  ]);
});

test("neither no model nor a script is reported as a model", async () => {
  const { offline } = await inFolder(good, commandInFolder());
  expect(await offline("--only", "grid/2")).toMatchObject({ code: 1, report: { model: null, score: 0 } });
  const { report } = await offline("--scripted", "--only", "grid/2");
  expect(report).toMatchObject({ model: null, mode: "scripted", score: 2 });
  expect(report.model_part).toBeUndefined();
});

test("one scenario that falls below the baseline fails the run, and text stays text in the reports", async () => {
  const { live, read, write } = await inFolder(() => ({ say: "Hello <img src=x> & \u0007" }));
  const scenario = (name, should) => ({ name, turns: [{ say: "</dd><script>" }], must: { says: "hello" }, should });
  write("own.yaml", JSON.stringify([..."abc"].map((name) => scenario(name)).concat(scenario("d", { says: "]]><y>" }))));
  const first = await live("own.yaml", "--html", "r.html", "--junit", "r.xml");
  expect(first).toMatchObject({ code: 0, report: { score: 7, max: 8 } });
  expect(read("r.html")).toContain("Hello &#60;img src=x&#62; &#38; \ufffd");
  expect(read("r.html") + read("r.xml")).not.toMatch(/<script|<img|<y>|]]>/);
  expect(read("r.xml")).toMatch(/tests="4" failures="1" errors="0"/);

  first.report.scenarios[3].score = 2;
  write("before.json", JSON.stringify(first.report));
  expect(await live("own.yaml", "--baseline", "before.json")).toMatchObject({
    code: 1,
    report: { score: 7, changes: [{ name: "d", from: 2, to: 1 }] },
  });
});

test.each([
  [["missing.yaml"], "cannot read missing.yaml"],
  [["--only", "refnds"], 'starts with "refnds"'],
  [["--html", "no/such/folder.html"], "cannot write"],
  [["--baseline", "none.json"], "cannot read none.json"],
])("%j is refused before the model is asked", async (args, message) => {
  let asked = 0;
  const { live } = await inFolder(() => ({ say: `${asked++}` }));
  expect(await live(...args)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
  expect(asked).toBe(0);
});
