// Loaded into the server, to tell the benchmark what it has used. A statement is one call to the database's driver.
import { createRequire } from "node:module";

const require = createRequire(process.argv[1]);
const counts = new Map();

function countCalls(prototype, method, textOf) {
  const original = prototype[method];
  prototype[method] = function (...args) {
    const text = textOf(this, args[0]);
    counts.set(text, (counts.get(text) ?? 0) + 1);
    return original.apply(this, args);
  };
}

if (process.env.GUICHET_DB.startsWith("postgres")) {
  countCalls(require("pg").Client.prototype, "query", (_, query) => query.text ?? query);
} else {
  const Sqlite = require("better-sqlite3");
  const statement = Object.getPrototypeOf(new Sqlite(":memory:").prepare("select 1"));
  for (const method of ["run", "all"]) countCalls(statement, method, ({ source }) => source);
  countCalls(Sqlite.prototype, "exec", (_, text) => text);
}

process.on("message", (wanted) => {
  const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
  const statements = [...counts.values()].reduce((total, count) => total + count, 0);
  const usage = { cpuMs: (userCPUTime + systemCPUTime) / 1000, peakMB: maxRSS / 1024, statements };
  process.send(wanted === "statements" ? [...counts] : usage);
});
process.channel.unref();
