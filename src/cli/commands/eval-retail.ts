import { modelSetting } from "../../app/env.ts";
import { openScratchStore } from "../../db/scratch.ts";
import { readText } from "../../eval/files.ts";
import { type RetailDatabase, readDatabase, readReplay } from "../../eval/retail/files.ts";
import { playRetail } from "../../eval/retail/live.ts";
import { type ReplayStore, replayRetail } from "../../eval/retail/replay.ts";
import { readTasks } from "../../eval/retail/tasks.ts";
import { importRecords } from "../../import/index.ts";
import { GuichetError } from "../../runtime/index.ts";
import { environmentFor } from "../eval/environment.ts";
import { interruption, publisher, type ResultFlags, showProgress } from "../eval/results.ts";
import { readConfig, setting } from "../settings.ts";

const MAX_RULES_MB = 0.1;
const CUSTOMER_LIMITS = { ms: 90_000, replyTokens: 4_096 };
const DEFAULT_TURNS = 30;

interface Flags extends ResultFlags {
  db: string;
  replay?: string;
  tasks?: string[];
  rules?: string;
  only?: string[];
  repeat?: number;
  turns?: number;
}

export async function run(flags: Flags): Promise<void> {
  if (flags.replay !== undefined) return replay(readDatabase(flags.db), flags.replay);
  if (flags.tasks !== undefined) return live(readDatabase(flags.db), flags.tasks, flags);
  throw new GuichetError("bad_input", "give --tasks to play the benchmark with a model, or --replay to replay actions");
}

async function replay(db: RetailDatabase, file: string): Promise<void> {
  const lines = readReplay(file);
  const store = await openScratchStore();
  const bench: ReplayStore = {
    store,
    load: (kind, records, currency) => importRecords(store, kind, records, { currency }),
    reset: store.reset,
  };
  try {
    for await (const result of replayRetail(bench, db, lines)) process.stdout.write(`${JSON.stringify(result)}\n`);
  } finally {
    await store.close();
  }
}

async function live(db: RetailDatabase, files: string[], flags: Flags): Promise<void> {
  const tasks = readTasks(files, db, flags.only);
  const model = modelSetting(setting, "GUICHET_MODEL");
  if (!model) throw new GuichetError("bad_setting", "playing the benchmark needs a model: set GUICHET_MODEL");
  const config = readConfig();
  const { model_seconds: ms = CUSTOMER_LIMITS.ms, reply_tokens: replyTokens = CUSTOMER_LIMITS.replyTokens } =
    config.limits;
  // The owner's instructions are about another shop.
  const instructions = flags.rules === undefined ? undefined : readText(flags.rules, MAX_RULES_MB);
  const names = tasks.map(({ id }) => `retail/${id}`);
  const publish = publisher(flags, names, "live");
  const report = await playRetail(tasks, {
    ...environmentFor({ ...config, instructions }),
    db,
    model,
    customer: { model: modelSetting(setting, "GUICHET_CUSTOMER_MODEL") ?? model, ms, replyTokens },
    maxTurns: flags.turns ?? DEFAULT_TURNS,
    repeats: flags.repeat ?? 1,
    signal: interruption(),
    onPlay: showProgress,
  });
  publish(report);
}
