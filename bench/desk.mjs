// Loads `guichet serve`, in a process of its own and on a durable database, against a scripted model on loopback.
//   npm run build && node bench/desk.mjs [--only sqlite|postgres] [--run NAME] [--json]
// `--run cost` also takes `--statements`, which lists them, and `--against FOLDER`, a built checkout to compare with.
// It starts its own PostgreSQL, unless BENCH_POSTGRES names a server on which it may create databases.
import { mkdtempSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { DATABASES } from "./desk/databases.mjs";
import { startModel } from "./desk/model.mjs";
import { cost } from "./desk/runs/cost.mjs";
import { crowd } from "./desk/runs/crowd.mjs";
import { growth } from "./desk/runs/growth.mjs";
import { length } from "./desk/runs/length.mjs";
import { overload } from "./desk/runs/overload.mjs";
import { pace } from "./desk/runs/pace.mjs";
import { startDesk } from "./desk/server.mjs";
import { fillShop } from "./desk/shop.mjs";

const RUNS = { cost, pace, crowd, overload, length, growth };
const [text, yes] = [{ type: "string" }, { type: "boolean" }];
const { values: flags } = parseArgs({ options: { only: text, run: text, against: text, statements: yes, json: yes } });
const [kinds, runs] = [chosen(DATABASES, flags.only), chosen(RUNS, flags.run)];
const figures = { machine: `Node ${process.versions.node}, ${cpus().length} × ${cpus()[0]?.model}` };
if (!flags.json) console.log(figures.machine);

const folder = mkdtempSync(join(tmpdir(), "guichet-bench-"));
const model = await startModel();
const cleanUps = [() => rmSync(folder, { recursive: true, force: true }), model.stop];
process.on("SIGINT", () => cleanUp(0).finally(() => process.exit(130)));
try {
  for (const [kind, start] of kinds) {
    const databases = await start(folder);
    const kept = cleanUps.push(databases.stop);
    figures[kind] = {};
    for (const [name, run] of runs) {
      figures[kind][name] = await run({ newDesk: (...options) => deskWith(databases, ...options), model, flags });
      if (!flags.json) print(`${kind}, ${name}`, figures[kind][name]);
      await cleanUp(kept);
    }
    await cleanUp(kept - 1);
  }
  if (flags.json) console.log(JSON.stringify(figures, null, 2));
} finally {
  await cleanUp(0);
}

/** `checkout` is the folder of another build. */
async function deskWith(databases, size, checkout) {
  const location = await databases.create();
  const shop = await fillShop(location, folder, size, checkout);
  const desk = await startDesk({ location, folder, modelUrl: model.url, checkout });
  cleanUps.push(desk.stop);
  return { ...desk, location, shop };
}

async function cleanUp(kept) {
  while (cleanUps.length > kept) await cleanUps.pop()();
}

function chosen(all, name) {
  if (name === undefined) return Object.entries(all);
  if (!Object.hasOwn(all, name)) throw new Error(`expected ${Object.keys(all).join(" or ")}, not "${name}"`);
  return [[name, all[name]]];
}

function print(title, table) {
  console.log(`\n${title}`);
  console.table(
    JSON.parse(JSON.stringify(table, (_, it) => (typeof it === "number" ? Number(it.toPrecision(3)) : it))),
  );
}
