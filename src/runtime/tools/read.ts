import type { Found } from "../journal/events.ts";
import { canonical, type Json, toJson } from "../json.ts";
import { callerKey } from "../scope.ts";
import { within } from "../timing.ts";
import { type Invocation, refused, timed } from "./checks.ts";
import type { Result } from "./door.ts";
import { HANDLERS, type Read, type ReadContext, Refusal } from "./tool.ts";

const MAX_OUTPUT_CHARS = 1_000_000;

export function runRead(invocation: Invocation, read: Read, args: Json, input: unknown): Promise<Result> {
  const { scope } = invocation;
  if (read.cacheMs === undefined) return readAfresh(invocation, read, input);

  const key = canonical([scope.agent.name, read.name, callerKey(scope), scope.journal.header.language, args]);
  // Other turns may join this call, so this turn's abort ends only its own wait.
  const shared = { ...invocation, scope: { ...scope, signal: undefined } };
  const result = scope.engine.cache.through(key, read, read.cacheMs, () => readAfresh(shared, read, input));
  return within(scope.engine.limits.turnMs, scope.signal, () => result);
}

async function readAfresh(invocation: Invocation, read: Read, input: unknown): Promise<Result> {
  const handlers = read[HANDLERS];
  const found: Found[] = [];
  const keep: ReadContext["found"] = ({ name }, subject, value) => {
    found.push({ finding: name, subject, value: toJson(value) });
  };
  const returned = await timed(invocation, { found: keep }, (context) => handlers.run(input, context));
  // "There is no such customer" is a finding too.
  if (returned instanceof Refusal) return { outcome: refused(returned), found };

  const checked = await read.output?.["~standard"].validate(returned);
  if (checked?.issues) throw new TypeError(`the output does not fit its schema: ${checked.issues[0]?.message}`);
  // What the schema drops stays out of the model's sight.
  const output = toJson(checked ? checked.value : returned);
  if (JSON.stringify(output).length > MAX_OUTPUT_CHARS)
    throw new RangeError(`output over ${MAX_OUTPUT_CHARS} characters`);
  return { outcome: { status: "ok", output }, found, facts: handlers.shows?.(returned) };
}
