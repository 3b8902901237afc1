// Decides recent requests again under the policy in force and under a proposed one, and gathers what differs.
import { setImmediate as yieldToOthers } from "node:timers/promises";
import { DAY_MS } from "../../../base/time.ts";
import type { Desk } from "../../../desk/desk.ts";
import { overridden } from "../../../desk/settings/fields.ts";
import { versionsBefore } from "../../../desk/settings/versions.ts";
import { policyIn } from "../../../shop/policy.ts";
import { orderKey } from "../../../shop/records.ts";
import { type PastRecords, recordsAt } from "./past.ts";
import { type Decision, Replay } from "./replay.ts";
import { type PastRequest, pagesOfConversations, requestsIn } from "./requests.ts";

export const LIMITS = { days: 90, conversations: 20_000, requests: 1_000 };
const VERSIONS_CONSULTED = 50;

export interface Difference extends Pick<PastRequest, "conversation" | "tool" | "at"> {
  order: string | null;
  /** The order's own, if it has one. */
  currency: string | undefined;
  before: Decision;
  after: Decision;
}

export interface Comparison {
  /** From when every request was looked at. It is later than asked for if a limit was reached. */
  since: number;
  isCutShort: boolean;
  replayed: number;
  notReplayed: { byStaff: number; recordsChanged: number };
  differences: Difference[];
}

export async function compare(
  desk: Desk,
  { present, proposed }: { present: Replay; proposed: Replay },
  signal: AbortSignal,
  limits = LIMITS,
): Promise<Comparison> {
  const since = desk.now() - limits.days * DAY_MS;
  const notReplayed = { byStaff: 0, recordsChanged: 0 };
  const result: Comparison = { since, isCutShort: false, replayed: 0, notReplayed, differences: [] };
  const replayAt = await earlierPolicies(desk);
  const isRepeat = repeats();
  const counted = { conversations: 0, requests: 0 };

  async function judge(request: PastRequest): Promise<void> {
    const records = await recordsAt(desk.store, request);
    const [before, after] = [await present.decide(request, records), await proposed.decide(request, records)];
    // If no known policy gives the answer that the customer got, the records no longer show what was decided on.
    const isFaithful =
      [before, after].some((decision) => agrees(decision, request)) ||
      agrees(await replayAt(request.at).decide(request, records), request);
    if (!isFaithful) return void notReplayed.recordsChanged++;
    result.replayed++;
    if (before.outcome !== after.outcome || before.cost !== after.cost)
      result.differences.push({ ...(await subjectOf(request, records)), before, after });
  }

  for await (const page of pagesOfConversations(desk.store, since)) {
    for (const { id, updatedAt, hasActions } of page) {
      const cutShort = { since: updatedAt, isCutShort: true };
      if (++counted.conversations > limits.conversations) return { ...result, ...cutShort };
      const requests = hasActions ? requestsIn(id, await desk.store.read(id), desk.shop.agents[0].name) : [];
      for (const request of requests) {
        if (request.at < since || !present.decides(request.tool) || isRepeat(request)) continue;
        if (request.isByStaff) notReplayed.byStaff++;
        else if (++counted.requests > limits.requests) return { ...result, ...cutShort };
        else await judge(request).then(() => pause(signal));
      }
      if (hasActions) await pause(signal);
    }
    await pause(signal);
  }
  return result;
}

/** SQLite answers without leaving the event loop, so customers' turns would otherwise wait for the whole comparison. */
function pause(signal: AbortSignal): Promise<void> {
  return yieldToOthers(undefined, { signal });
}

function agrees({ outcome, reason }: Decision, { refusal }: PastRequest): boolean {
  return refusal === (outcome === "refused" ? reason : undefined);
}

/** Given the latest first, it tells the refusals that the customer followed with the same kind of request on that order. */
function repeats(): (request: PastRequest) => boolean {
  const seen = new Set<string>();
  return ({ customer, tool, order = "", refusal, isByStaff }) => {
    const key = JSON.stringify([customer, tool, orderKey(order), isByStaff]);
    const isRepeat = refusal !== undefined && seen.has(key);
    seen.add(key);
    return isRepeat;
  };
}

/** The console's settings at some time, over today's file. What the file said then is not known. */
async function earlierPolicies(desk: Desk): Promise<(time: number) => Replay> {
  const { file, fields, saved } = desk.settings;
  const versions = await versionsBefore(desk.store.database.sql, (saved?.version ?? 0) + 1, VERSIONS_CONSULTED);
  const built = new Map<number, Replay>();
  return (time) => {
    const { version = 0, overrides = {} } = versions.find(({ savedAt }) => savedAt <= time) ?? {};
    const replay = built.get(version) ?? new Replay(desk, policyIn(overridden(file, overrides, fields)));
    built.set(version, replay);
    return replay;
  };
}

async function subjectOf({ conversation, customer, tool, at, order: typed = "" }: PastRequest, records: PastRecords) {
  const order = await records.orderOf(customer, typed, at);
  return { conversation, tool, at, order: order?.id ?? null, currency: order?.currency };
}
