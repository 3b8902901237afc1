// `npm run bench`. docs/performance.md gives the method.
import { execFileSync, execSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { measureCpu } from "./cpu.mjs";
import { COLUMNS, SUBJECTS } from "./plan.mjs";
import { printReport, summarise } from "./report.mjs";

const PARTS = [...Object.keys(COLUMNS), "conversations"];
const USAGE = `Usage: npm run bench -- [options]
  --column NAME    only this, and may be repeated: ${PARTS.join(", ")}
  --subject NAME   likewise: ${Object.keys(SUBJECTS).join(", ")}
  --seconds N      of CPU for each subject in each column, half of them to warm up (default: 4)
  --cpu-prof DIR   write a profile of each subject there
  --json           print one JSON document
The peers need Node 22 or later. On an older one, set BENCH_NODE to the path of such a node.`;

function refuse(why) {
  console.error(`${why}\n\n${USAGE}`);
  process.exit(2);
}

function readOptions() {
  const options = {
    column: { type: "string", multiple: true, default: PARTS },
    subject: { type: "string", multiple: true, default: Object.keys(SUBJECTS) },
    seconds: { type: "string", default: "4" },
    "cpu-prof": { type: "string" },
    json: { type: "boolean" },
  };
  try {
    const { values } = parseArgs({ options });
    for (const name of ["column", "subject"]) {
      const unknown = values[name].find((value) => !options[name].default.includes(value));
      if (unknown) throw new Error(`There is no ${name} named ${unknown}.`);
    }
    if (!(Number(values.seconds) > 0)) throw new Error(`--seconds cannot be ${values.seconds}.`);
    return values;
  } catch (error) {
    return refuse(error.message);
  }
}

/** They stay out of the main package, so that nobody installs them to use Guichet. */
function installPeers() {
  const [lock, installed] = ["package-lock.json", "node_modules/.installed"].map((it) => new URL(it, import.meta.url));
  if (existsSync(installed) && readFileSync(installed).equals(readFileSync(lock))) return;
  execSync("npm ci --ignore-scripts --no-audit --no-fund --loglevel=error", {
    cwd: new URL(".", import.meta.url),
    stdio: ["ignore", 2, 2],
  });
  writeFileSync(installed, readFileSync(lock));
}

function versionOf(node) {
  try {
    return execFileSync(node, ["--print", "process.versions.node"], { encoding: "utf8" }).trim();
  } catch {
    return refuse(`BENCH_NODE must be the path of a node, and ${node} cannot be run.`);
  }
}

const { column: parts, subject: subjects, seconds, json, "cpu-prof": profile } = readOptions();
const columns = parts.filter((part) => part in COLUMNS);
// Every timed subject runs on this one. Conversations are counted here, where the SQLite driver was built.
const node = process.env.BENCH_NODE ? resolve(process.env.BENCH_NODE) : process.execPath;
const version = versionOf(node);
const needsPeers = columns.length > 0 && subjects.some((name) => name !== "guichet" && name !== "floor");
if (needsPeers && Number.parseInt(version, 10) < 22) refuse(`This is Node ${version}, on which the peers do not run.`);
installPeers();

const counter = parts.includes("conversations") ? await import("./conversations/count.mjs") : undefined;
const conversations = await counter?.countConversations();
const mix = await counter?.countMix();
const cpu = columns.length > 0 ? await measureCpu({ columns, subjects, seconds: Number(seconds), node, profile }) : {};
const machine = `Node ${version}, ${cpus().length} × ${cpus()[0]?.model}`;
const report = { ...summarise(cpu, conversations, mix), machine };
if (json) {
  console.log(JSON.stringify(report, null, 2));
} else {
  console.log(`${machine}\n`);
  printReport(report);
}
