// A run: plain code that directs sub-agents and tools for an operator, with nobody to ask for consent.

import { type Locale, localeOf } from "../lang/language.ts";
import { storedContext } from "./context.ts";
import { bindUser } from "./conversation/conversation.ts";
import { type Caller, callerFor } from "./conversation/respond.ts";
import { GuichetError } from "./errors.ts";
import { recoverInterrupted } from "./intents/recovery.ts";
import { KEPT_OUT } from "./intents/waiting.ts";
import type { Approval, Effect, Events, JournalEvent } from "./journal/events.ts";
import { effectsOf, findingOf, lastOf, stillAt } from "./journal/queries.ts";
import { type AsJson, canonical, toJson } from "./json.ts";
import { fingerprint } from "./model/fingerprint.ts";
import type { Plan } from "./plans/plan.ts";
import type { PlanReport } from "./plans/progress.ts";
import { runPlan } from "./plans/run.ts";
import { type Engine, inTurn, type OperatorGrant, type Session, scopeOf, type TurnOptions } from "./scope.ts";
import type { Agent } from "./tools/agent.ts";
import { delegate, type TaskOptions, type Work } from "./tools/delegate.ts";
import type { Finding } from "./tools/finding.ts";
import type { Action } from "./tools/tool.ts";

/** It takes any agent or action, whatever its context: the runtime's type has already been checked against theirs. */
export interface Run<Data = unknown> {
  /** The id of its journal. */
  readonly id: string;
  readonly data: Data;
  /** Binds the user for all that follows. A run never changes user. */
  as(user: string): Run<Data>;
  /** Allows one commit of `action`, on terms that `covers` accepts. `scope` says the same for the journal. */
  grant<Terms>(
    action: Action<Data, unknown, Terms, unknown, never>,
    grant: { scope: unknown; covers(terms: Terms): boolean },
  ): void;
  /** Runs an agent on `task` until it answers or its goal is reached: by default, until it has committed something. */
  delegate<Output = unknown>(
    agent: Agent<Data, never>,
    task: unknown,
    options?: TaskOptions<Output>,
  ): Promise<Work<Output>>;
  /** Calls tools in that agent's role, with no model. */
  caller(agent: Agent<Data, never>): Caller;
  /** Runs a plan in that agent's role. One that could not run to its end throws `bad_plan`, and runs nothing. */
  plan<Output = unknown>(agent: Agent<Data, never>, plan: Plan<Output>): Promise<PlanReport & { output: Output }>;
  /** From tool results, never from prose. */
  finding<Value>(finding: Finding<Value>, subject: string): Value | undefined;
  effects(): Effect[];
  /** Those of one action, with the type of its output. */
  effects<Output>(action: Action<Data, unknown, unknown, Output, never>): Effect<AsJson<Output>>[];
  /** What this run has left waiting for staff. */
  approvals(): Approval[];
}

export interface RunOptions extends TurnOptions {
  /** What was asked, for the journal. */
  request?: unknown;
  /** Who asked. With `approvals: { selfApproval: false }`, they cannot approve what the run leaves for staff. */
  requestedBy?: string;
  /** Running again with the same key and request returns the first result. */
  key?: string;
  /** Of what the tools say. Default: `locale`. */
  language?: string;
  locale?: Locale;
}

/** `work` returns JSON data. After a crash it runs again on the same journal, where its used grants stay used. */
export async function coordinate<Result>(
  engine: Engine,
  options: RunOptions & { context?: unknown },
  work: (run: Run) => Promise<Result>,
): Promise<Result> {
  const { key, requestedBy } = options;
  const context = storedContext(options.context);
  const { code: language } = engine.languages.get(options.language ?? options.locale);
  const id = key === undefined ? engine.newId("run") : `run_${fingerprint(key)}`;
  const request = toJson(options.request);

  return inTurn(engine, id, options, async (session) => {
    const { journal } = session;
    const opened = lastOf(journal.events, "opened");
    if (!opened) {
      const asked = { request, requestedBy, context };
      journal.add({ type: "opened", agent: null, user: null, locale: localeOf(language), language, ...asked });
    } else if (canonical([opened.request, opened.context]) !== canonical([request, context])) {
      throw new GuichetError("key_reused", `the key "${key}" was used for another request`);
    }
    const ended = lastOf(journal.events, "turn_ended");
    // It was a `Result` when the first run returned it.
    if (ended) return ended.result as Result;

    await recoverInterrupted(session);
    const start = journal.events.length;
    const result = await work(runIn(session));
    // The same key must be able to try again once the locks are free.
    if (!wasKeptOut(journal.events.slice(start))) journal.add({ type: "turn_ended", result: toJson(result) });
    return result;
  });
}

/** Whether a run did nothing, because an intent held its locks. */
function wasKeptOut(events: Events): boolean {
  const isKeptOut = (event: JournalEvent) =>
    event.type === "called" && "code" in event.outcome && KEPT_OUT.includes(event.outcome.code);
  return events.some(isKeptOut) && !events.some((event) => event.type === "granted");
}

function runIn(bare: Session): Run {
  const grants: OperatorGrant[] = [];
  const session = { ...bare, grants };
  const { id, events } = session.journal;
  const run: Run = {
    id,
    get data() {
      return session.engine.store.data;
    },
    as(user) {
      bindUser(session, user);
      return run;
    },
    grant({ name }, { scope, covers }) {
      grants.push({ id: `grant_${grants.length + 1}`, tool: name, scope: toJson(scope), covers });
    },
    delegate<Output>(agent: { name: string }, task: unknown, options?: TaskOptions<Output>) {
      const scope = scopeOf(session, agent.name);
      // Its output has passed the schema that gives this type.
      return delegate(scope, scope.agent, toJson(task), options) as Promise<Work<Output>>;
    },
    caller: (agent) => callerFor(scopeOf(session, agent.name)),
    plan: (agent, plan) => runPlan(scopeOf(session, agent.name), plan),
    finding: (finding, subject) => findingOf(events, finding, subject),
    effects: (action?: { name: string }) => effectsOf(events).filter(({ tool }) => !action || tool === action.name),
    approvals: () => stillAt(events, "held").map((held) => held.approval),
  };
  return run;
}
