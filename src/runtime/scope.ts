import type { Queues } from "../base/queues.ts";
import type { Locale } from "../lang/language.ts";
import type { Languages } from "../lang/languages.ts";
import type { ApprovalRules } from "./approvals.ts";
import type { ClaimsByMeaning } from "./check/by-meaning.ts";
import type { ReplyCheckOptions } from "./check/options.ts";
import type { CodeTurn, Guide } from "./conversation/respond.ts";
import { GuichetError, hasCode } from "./errors.ts";
import type { StoreWithIntents } from "./intents/in-memory.ts";
import { type Attachment, type Events, MAIN } from "./journal/events.ts";
import { Journal } from "./journal/journal.ts";
import { attachmentsOf } from "./journal/queries.ts";
import { canonical, type Json } from "./json.ts";
import type { FullLimits } from "./limits.ts";
import type { Model } from "./model/reply.ts";
import type { StepState } from "./plans/progress.ts";
import type { Registry } from "./registry.ts";
import type { Awaitable, Stopper } from "./timing.ts";
import { type Agent, defineAgent } from "./tools/agent.ts";
import type { ReadCache } from "./tools/cache.ts";
import type { Hook } from "./tools/hooks.ts";
import { inContext } from "./tools/in-context.ts";
import type { Rates } from "./tools/rates.ts";
import type { ToolContext } from "./tools/tool.ts";
import type { Offered } from "./trial.ts";

export interface Clock {
  now(): number;
  sleep(ms: number, signal?: AbortSignal): Promise<void>;
}

/** What a runtime was given, with its defaults filled in. */
export interface Engine {
  store: StoreWithIntents;
  agents: Registry;
  model: Model | undefined;
  fallback: Model | undefined;
  /** When each model that failed is next worth trying before its fallback. */
  restingUntil: WeakMap<Model, number>;
  guide: Guide | undefined;
  intercept?(turn: CodeTurn, useModel: boolean): Promise<boolean>;
  readAttachment?(attachment: Attachment, conversation: string): Awaitable<Uint8Array | undefined>;
  languages: Languages;
  staffLocale: Locale | undefined;
  replyCheck: ReplyCheckOptions;
  claimsByMeaning: ClaimsByMeaning;
  /** The turns that wait in this process, by conversation. */
  turns: Queues;
  hooks: readonly Hook[];
  approvalRules: ApprovalRules;
  withinBudget(conversation: {
    id: string;
    events: Events;
    /** @internal */
    header: { user: string | null };
  }): Awaitable<boolean>;
  /** @internal */
  mayHandOff?(conversation: string, user: string | null): Promise<boolean>;
  cache: ReadCache;
  rates: Rates;
  limits: FullLimits;
  clock: Clock;
  newId(prefix: string): string;
  onError(error: unknown, where: { conversation: string; source: string }): void;
}

/** What a user may be shown before the turn ends. `text` has passed the reply check; `discard` withdraws it. */
export type Progress =
  | { type: "thinking" }
  /** `call` is its id in the journal, which the runtime always sets. `subAgent` names the sub-agent that made it, if one did. */
  | { type: "tool"; tool: string; call?: string; subAgent?: string }
  | { type: "step"; plan: string; step: string; status: StepState["status"] }
  | { type: "text"; text: string }
  | { type: "discard" };

export interface TurnOptions {
  /** Stops the model and the reads. A commit that has begun is never interrupted. */
  signal?: AbortSignal;
  /** Setting it makes the model stream. */
  onProgress?(progress: Progress): void;
}

/** An operator's leave for one commit of one action. */
export interface OperatorGrant {
  id: string;
  tool: string;
  scope: Json;
  covers(terms: unknown): boolean;
}

/** What all the agents of one turn share. */
export interface Session extends TurnOptions {
  engine: Engine;
  journal: Journal;
  /** The turn stops when one of these passes its limit. */
  spent: { steps: number; tokens: number; since: number };
  /** What a coordinator has allowed. */
  grants?: readonly OperatorGrant[];
  /** Only a trial has this. It gathers what actions offer, and none of them goes further. */
  offered?: Offered[];
  /** Set while a turn is handed off only because no model could answer. */
  isOutage?: true;
  /** Set while code hands off something that staff must see, such as a failed refund. No limit refuses that. */
  isHandOffOwed?: boolean;
}

/** One agent at work in a turn. */
export interface Scope extends Session {
  agent: Agent;
  thread: string;
}

const MAX_RELOADS = 5;

/**
 * Loads a journal, runs `work` on it and stores what it added. If another writer got in first, `work` starts over on
 * the fresh journal, so it must look there for what it has already done.
 */
export async function inSession<T>(
  engine: Engine,
  id: string,
  { signal, onProgress }: TurnOptions,
  work: (session: Session) => Promise<T>,
): Promise<T> {
  const spent = { steps: 0, tokens: 0, since: engine.clock.now() };
  for (let reloads = 0; ; reloads++) {
    const journal = new Journal(id, await engine.store.read(id), engine.store, engine.clock.now);
    try {
      const result = await work({ engine, journal, spent, signal, onProgress });
      await journal.flush();
      return result;
    } catch (error) {
      if (!hasCode(error, "stale_write") || reloads === MAX_RELOADS) throw error;
      onProgress?.({ type: "discard" });
    }
  }
}

/** The same, once the turns that came first are over, in this process and in any other. */
export function inTurn<T>(
  engine: Engine,
  id: string,
  options: TurnOptions,
  work: (session: Session) => Promise<T>,
): Promise<T> {
  return engine.turns.run(id, () => engine.store.exclusive(id, () => inSession(engine, id, options, work)));
}

export function scopeOf(session: Session, agentName: string): Scope {
  const agent = session.engine.agents.get(agentName);
  if (!agent) throw new GuichetError("bad_definition", `no agent named "${agentName}" is among this runtime's agents`);
  return scopeFor(session, agent, MAIN);
}

/** For ending what an agent began. One that has been removed since is stood in for by one with no tools. */
export function scopeEvenIfRemoved(session: Session, name: string): Scope {
  const agent = session.engine.agents.get(name) ?? defineAgent({ name, instructions: "", tools: [] });
  return scopeFor(session, agent, MAIN);
}

export function scopeFor(session: Session, agent: Agent, thread: string): Scope {
  return { ...session, agent: inContext(agent, session.journal.header.context), thread };
}

export function contextOf(
  { journal, engine }: Session,
  data: unknown,
  stopper: Stopper,
): ToolContext<unknown, string | null> {
  const { user, context, locale, channel } = journal.header;
  const language = engine.languages.get(journal.header.language);
  return {
    user,
    data,
    conversation: journal.id,
    channel,
    locale,
    language,
    languageCode: language.code,
    now: engine.clock.now(),
    // A copy, so that no handler can change it for the others.
    context: context && structuredClone(context),
    get attachments() {
      return attachmentsOf(journal.events);
    },
    get signal() {
      return stopper.signal;
    },
  };
}

/** Whose cached reads and rate limits apply. Guests share neither, and one id in two contexts may be two people. */
export function callerKey({ journal }: Session): string {
  const { user, context } = journal.header;
  return user === null ? `guest ${journal.id}` : `user ${canonical([user, context])}`;
}

/** Details go to the log, never to the model or the user. A stale write is no failure: it must unwind the turn. */
export function report({ engine, journal }: Session, source: string, error: unknown): void {
  if (hasCode(error, "stale_write")) throw error;
  engine.onError(error, { conversation: journal.id, source });
}
