// No dead end: however the agent's work ends, the user gets an answer, a recap or a real hand-off.

import { asksForPerson } from "../../lang/answers.ts";
import type { Language, Locale } from "../../lang/language.ts";
import type { JournalEvent, Outcome } from "../journal/events.ts";
import { hasOutageTicket, lastOf } from "../journal/queries.ts";
import { type Json, toJson } from "../json.ts";
import { type Ending, runAgent } from "../loop.ts";
import type { Plan } from "../plans/plan.ts";
import type { PlanReport } from "../plans/progress.ts";
import { runPlan } from "../plans/run.ts";
import { report, type Scope } from "../scope.ts";
import { languageOf, phrasesOf, say, staffPhrasesOf } from "../speech.ts";
import type { Awaitable } from "../timing.ts";
import { callTool, HAND_OFF_LIMIT } from "../tools/door.ts";
import { roomForReason } from "../tools/handoff.ts";
import type { Callable } from "../tools/tool.ts";
import { historyOf, type Message } from "./turn.ts";

const MAX_QUOTED_CHARS = 200;

/** Sends a call through the door. A tool outside the agent's role is an error here too. */
export interface Caller {
  <Args, Output>(tool: Callable<Args, Output>, args: NoInfer<Args>): Promise<Outcome<Output>>;
  (tool: string, args: unknown): Promise<Outcome>;
}

/** What code gets when it plays a turn in the model's place. */
export interface CodeTurn<Context = unknown> {
  /** The user's latest message, and all that was said up to it. */
  text: string;
  history: Message[];
  user: string | null;
  /** What the conversation was opened with. */
  context?: Context;
  /** @internal */
  conversation: string;
  /** As in a tool's context. */
  channel?: string;
  /** @internal */
  language: Language;
  /** As in a tool's context. */
  languageCode?: string;
  locale: Locale;
  call: Caller;
  plan<Output = unknown>(plan: Plan<Output>): Promise<PlanReport & { output: Output }>;
  /** `extra` is stored with the text, for a front end to show. */
  say(text: string, extra?: Json): void;
}

export type Guide<Context = unknown> = (turn: CodeTurn<Context>) => Awaitable<void>;

export function callerFor(scope: Scope): Caller {
  const call = (tool: string | { name: string }, args: unknown) =>
    callTool(scope, {
      id: scope.engine.newId("call"),
      tool: typeof tool === "string" ? tool : tool.name,
      args: toJson(args),
    });
  // The journal holds outputs as JSON; the tool's own type says which.
  return call as Caller;
}

export async function respond(scope: Scope, useModel: boolean): Promise<void> {
  const { journal, engine, agent } = scope;
  if (await engine.intercept?.(codeTurnOf(scope, "code"), useModel)) return;
  const ending = await askAgent(scope, useModel);
  const phrases = phrasesOf(scope);
  const wantsPerson = () => asksForPerson(lastOf(journal.events, "message")?.text ?? "", engine.languages.all);
  // A weak model talks past this request, which would leave the user with no way out.
  const onlyTalked = ["answered", "withheld", "empty_reply", "untrue_reply"].includes(ending.ended);
  if (onlyTalked && wantsPerson() && (await handOff(scope, "asked_for_person")))
    return scope.onProgress?.({ type: "discard" });
  switch (ending.ended) {
    case "acted":
      return;
    case "answered":
    case "withheld":
      return sayAnswer(scope, ending);
    case "aborted":
      return say(scope, phrases.stopped);
    case "empty_reply":
    case "untrue_reply":
      return say(
        scope,
        agent.handoff ? `${phrases.noReliableAnswer} ${phrases.offerPerson}` : phrases.noReliableAnswer,
      );
    case "model_unavailable":
    case "over_budget":
      if (engine.guide) return play(scope, engine.guide);
      return giveUp(wantsPerson() ? scope : { ...scope, isOutage: true }, ending.ended);
    default:
      return giveUp(scope, ending.ended);
  }
}

export function sayAnswer(scope: Scope, ending: Extract<Ending, { text: string }>): void {
  if (ending.ended === "withheld") say(scope, ending.text);
  else scope.journal.add({ type: "said", by: "model", kind: "text", text: ending.text, unchecked: ending.unchecked });
}

export async function askAgent(scope: Scope, useModel: boolean): Promise<Ending> {
  const { events } = scope.journal;
  const start = events.length;
  if (!useModel) return { ended: "model_unavailable" };
  const isForCode = (event: JournalEvent) => event.type === "unknown" || metHandOffLimit(event);
  const ending = await runAgent(scope, { until: () => events.slice(start).some(isForCode) });
  tellOfLimit(scope, start);
  return ending;
}

export async function play(scope: Scope, guide: Guide): Promise<void> {
  const { events } = scope.journal;
  const start = events.length;
  try {
    await guide(codeTurnOf(scope, "guide"));
    if (events.slice(start).some((event) => event.type === "said")) return;
  } catch (error) {
    report(scope, "guide", error);
  }
  await giveUp(scope, "no_answer");
}

export function codeTurnOf(scope: Scope, by: "guide" | "code"): CodeTurn {
  const { journal } = scope;
  const { events, header } = journal;
  const history = historyOf(events);
  return {
    text: lastOf(events, "message")?.text ?? "",
    get history() {
      return history();
    },
    user: header.user,
    context: structuredClone(header.context),
    conversation: journal.id,
    channel: header.channel,
    language: languageOf(scope),
    languageCode: languageOf(scope).code,
    locale: header.locale,
    call: callerFor(scope),
    plan: (plan) => runPlan(scope, plan),
    say: (text, extra) => journal.add({ type: "said", by, kind: "text", text, extra }),
  };
}

async function giveUp(scope: Scope, cause: string): Promise<void> {
  say(scope, phrasesOf(scope).cannotFinish);
  const isAlreadyReported = scope.isOutage && hasOutageTicket(scope.journal.events);
  if (isAlreadyReported || !(await handOff(scope, cause))) say(scope, phrasesOf(scope).tryLater);
}

/** Hands off a turn that could not finish. Returns whether the user has been told what became of that. */
async function handOff(scope: Scope, cause: string): Promise<boolean> {
  const quoted = [...(lastOf(scope.journal.events, "message")?.text ?? "")].slice(0, MAX_QUOTED_CHARS).join("");
  const start = scope.journal.events.length;
  const reason = staffPhrasesOf(scope).ticketReason(cause, quoted);
  return (await callHandOff(scope, reason, { isOwed: false })) || tellOfLimit(scope, start);
}

function metHandOffLimit(event: JournalEvent): boolean {
  return event.type === "called" && event.outcome.status === "refused" && event.outcome.code === HAND_OFF_LIMIT;
}

/** If a hand-off has met its limit since `start`, code says so, since a model may promise a person all the same. */
function tellOfLimit(scope: Scope, start: number): boolean {
  const wasMet = scope.journal.events.slice(start).some(metHandOffLimit);
  if (wasMet) say(scope, phrasesOf(scope).tooManyHandOffs);
  return wasMet;
}

/** Calls the agent's hand-off, if it has one. Returns whether a person now has the conversation. */
export async function callHandOff(scope: Scope, reason: string, { isOwed = true } = {}): Promise<boolean> {
  const { handoff } = scope.agent;
  // An outage's hand-off would end with the user's next message, so it cannot stand in for this one.
  if (handoff) endOutageHandOff(scope);
  if (handoff && !scope.journal.header.withHuman) {
    // A reason that is too long for the schema would be refused, and nobody would be called.
    const fitting = reason.slice(0, roomForReason(handoff.parameters)).replace(/[\ud800-\udbff]$/, "");
    await callerFor({ ...scope, signal: undefined, isHandOffOwed: isOwed })(handoff.name, { reason: fitting });
  }
  return scope.journal.header.withHuman;
}

/** Gives the conversation back to the agent, if staff have it only because of an outage. The ticket stays. */
export function endOutageHandOff({ journal }: Scope): void {
  if (journal.header.withHuman && hasOutageTicket(journal.events)) journal.add({ type: "resumed" });
}
