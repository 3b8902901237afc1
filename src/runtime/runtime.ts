import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { EmbeddingModel } from "../base/embeddings.ts";
import { messageOf } from "../base/errors.ts";
import { Meaning } from "../base/meaning.ts";
import { Queues } from "../base/queues.ts";
import { type LanguageDefinition, languageFrom } from "../lang/definition.ts";
import { type Locale, localeOf } from "../lang/language.ts";
import { Languages } from "../lang/languages.ts";
import { type Decision, decide, expireApprovals, waitingApprovals } from "./approvals.ts";
import { ClaimsByMeaning } from "./check/by-meaning.ts";
import { type ReplyCheckOptions, validOptions } from "./check/options.ts";
import { Conversation } from "./conversation/conversation.ts";
import type { Guide } from "./conversation/respond.ts";
import { coordinate, type Run, type RunOptions } from "./coordinator.ts";
import { GuichetError } from "./errors.ts";
import { withIntents } from "./intents/in-memory.ts";
import { type IntentFinding, listIntents, settleIntent, sweepIntents } from "./intents/recovery.ts";
import type { Approval, Intent, Outcome } from "./journal/events.ts";
import { memoryStore } from "./journal/memory-store.ts";
import type { Store } from "./journal/store.ts";
import { type Limits, withDefaults } from "./limits.ts";
import type { Model } from "./model/reply.ts";
import type { Clock, Engine } from "./scope.ts";
import { type Agent, indexByName, withSubAgents } from "./tools/agent.ts";
import { ReadCache } from "./tools/cache.ts";
import type { Hook } from "./tools/hooks.ts";
import { Rates } from "./tools/rates.ts";
import { type CallTrial, type Offered, type ReplyTrial, type Trial, tryCall, tryPrompt, tryReply } from "./trial.ts";

export interface RuntimeOptions<Data> {
  /** Every agent that a conversation or a coordinator will use. Conversations get the first, unless they name one. */
  agents: readonly Agent<Data>[];
  /** Default: `memoryStore()`, which has no data. Tools from `toolsFor` need one that has. */
  store?: Store<Data>;
  model?: Model;
  /** Takes over when the model fails, in mid-turn if need be. */
  fallback?: Model;
  /** Answers when no model can. Without it, such a turn is handed off. */
  guide?: Guide;
  /** @internal Gets each message before the model does. True says that it has answered in its place. */
  intercept?: Engine["intercept"];
  /** @internal What another runtime has gathered. Both must have the same languages and models. */
  kept?: Partial<Kept>;
  /** Gives the bytes of a user's image, to show to the model. Without it, the model is only told that a file was sent. */
  readAttachment?: Engine["readAttachment"];
  hooks?: readonly Hook<Data>[];
  /** Added to English, French, German, Spanish, Italian and Dutch. */
  languages?: readonly LanguageDefinition[];
  /** The language of the reasons that code gives for a hand-off. Default: the conversation's `locale`. */
  staffLocale?: Locale;
  /** Lets the reply check, and a shop's search for products, go by meaning as well as by words. */
  embeddings?: EmbeddingModel;
  replyCheck?: ReplyCheckOptions;
  /** Asked before each model call; `budget` from `guichet/models` makes one. False sends the turn to `guide`, or to staff. */
  withinBudget?: Engine["withinBudget"];
  limits?: Partial<Limits>;
  clock?: Partial<Clock>;
  /** Ids must be unique across processes, and hard to guess. */
  newId?(prefix: string): string;
  /** Gets the details of failures, which the model and the user never do. Default: standard error. */
  onError?: Engine["onError"];
}

/** What does not depend on a runtime's agents, and would be costly or wrong to start afresh. */
type Kept = Pick<Engine, "languages" | "claimsByMeaning" | "restingUntil" | "turns" | "rates"> & { meaning: Meaning };

interface OpenOptions<Data> {
  /** Who your own sign-in says it is; null or nothing is a guest. */
  user?: string | null;
  /** The language to start in, such as `de` or `de-AT`. Default: `locale`. English stands in for an unknown one. */
  language?: string;
  locale?: Locale;
  agent?: Agent<Data>;
}

export interface Runtime<Data = unknown> {
  /** As they were given. The first is the one that conversations get. */
  readonly agents: readonly [Agent<Data>, ...Agent<Data>[]];
  /** @internal */
  readonly languages: Languages;
  /** @internal */
  readonly meaning: Meaning;
  /** @internal */
  readonly kept: Kept;
  /** @internal */
  readonly trial: {
    reply(conversation: string, trial: ReplyTrial): Promise<Trial>;
    call(trial: CallTrial): Promise<Offered | Outcome>;
    prompt(instructions: string, text: string): Promise<Trial>;
  };
  open(options?: OpenOptions<Data>): Promise<Conversation>;
  /** A conversation that this or any other process opened on the same store. */
  conversation(id: string): Conversation;
  coordinate<Result>(options: RunOptions, work: (run: Run<Data>) => Promise<Result>): Promise<Result>;
  /** What waits for staff, oldest first. */
  approvals(): Promise<Approval[]>;
  approve(id: string, staff: string): Promise<Decision>;
  /** The user is told the `reason`, word for word. */
  reject(id: string, staff: string, options?: { reason?: string }): Promise<Decision>;
  /** Ends the approvals that have waited too long, and tells their users. Call it now and then. */
  expireApprovals(): Promise<Approval[]>;
  /** The external actions that have begun and are not settled, oldest first. */
  intents(): Promise<Intent[]>;
  /** Settles the intents that a crash interrupted, or hands them to a person. Returns all that wait for one. Call it now and then. */
  sweepIntents(): Promise<Intent[]>;
  /** Records what a person found out about an intent, tells its user, and frees its locks. */
  settleIntent(id: string, staff: string, finding: IntentFinding): Promise<void>;
}

export function createRuntime<Data = undefined>(options: RuntimeOptions<Data>): Runtime<Data> {
  const [firstAgent, ...otherAgents] = options.agents;
  if (!firstAgent) throw new GuichetError("bad_definition", "a runtime needs at least one agent");
  const agents = indexByName(withSubAgents(options.agents), "agents");
  if (options.store?.data === undefined) requireNoData(agents.values());
  const clock = { now: () => Date.now(), sleep: sleepUnlessAborted, ...options.clock };
  const onError: Engine["onError"] =
    options.onError ??
    ((error, { conversation, source }) => console.error(`guichet: ${source} failed in ${conversation}:`, error));
  const replyCheck = validOptions(options.replyCheck ?? {});
  const kept = { ...freshState(options, replyCheck, onError), ...options.kept };
  const engine = {
    ...kept,
    // With no store, `Data` is undefined or unknown.
    store: withIntents(options.store ?? (memoryStore() as Store<Data>)),
    agents,
    model: options.model,
    fallback: options.fallback,
    guide: options.guide,
    intercept: options.intercept,
    readAttachment: options.readAttachment,
    staffLocale: options.staffLocale,
    replyCheck,
    hooks: options.hooks ?? [],
    limits: withDefaults(options.limits),
    withinBudget: options.withinBudget ?? (() => true),
    cache: new ReadCache(clock.now),
    clock,
    newId: options.newId ?? randomId,
    onError,
  } satisfies Engine;

  return {
    agents: [firstAgent, ...otherAgents],
    languages: engine.languages,
    meaning: kept.meaning,
    kept,
    trial: {
      reply: (conversation, trial) => tryReply(engine, conversation, trial),
      call: (trial) => tryCall(engine, trial),
      prompt: (instructions, text) => tryPrompt(engine, instructions, text),
    },
    async open({ user = null, agent = firstAgent, ...asked } = {}) {
      if (engine.agents.get(agent.name)?.fingerprint !== agent.fingerprint)
        throw new GuichetError("bad_definition", `${agent.name} is not among this runtime's agents`);
      const id = engine.newId("conv");
      const tag = asked.language ?? asked.locale;
      const language = tag === undefined ? undefined : engine.languages.find(tag)?.code;
      const opened = { type: "opened", agent: agent.name, user, locale: localeOf(language), language } as const;
      await engine.store.append(id, 0, [
        { ...opened, isLanguageAssumed: language === undefined || undefined, at: engine.clock.now() },
      ]);
      return new Conversation(engine, id);
    },
    conversation: (id) => new Conversation(engine, id),
    coordinate: (runOptions, work) => coordinate(engine, runOptions, work),
    approvals: () => waitingApprovals(engine),
    approve: (id, staff) => decide(engine, id, { staff, approve: true }),
    reject: (id, staff, { reason } = {}) => decide(engine, id, { staff, approve: false, reason }),
    expireApprovals: () => expireApprovals(engine),
    intents: () => listIntents(engine),
    sweepIntents: () => sweepIntents(engine),
    settleIntent: (id, staff, finding) => settleIntent(engine, id, staff, finding),
  };
}

function freshState(
  { embeddings, languages }: Pick<RuntimeOptions<unknown>, "embeddings" | "languages">,
  { claims = [] }: ReplyCheckOptions,
  onError: Engine["onError"],
): Kept {
  const meaning = new Meaning(embeddings, (error) => onError(error, { conversation: "", source: "embeddings" }));
  return {
    meaning,
    languages: languagesWith(languages),
    claimsByMeaning: new ClaimsByMeaning(meaning, claims),
    restingUntil: new WeakMap(),
    turns: new Queues(),
    rates: new Rates(),
  };
}

function languagesWith(added: readonly LanguageDefinition[] = []): Languages {
  try {
    return new Languages(added.map(languageFrom));
  } catch (cause) {
    throw new GuichetError("bad_definition", `a language is not valid: ${messageOf(cause)}`, { cause });
  }
}

function requireNoData(agents: Iterable<Agent>): void {
  const needy = [...agents].flatMap((agent) => [...agent.tools.values()]).find((tool) => tool.needsData);
  if (!needy) return;
  throw new GuichetError(
    "bad_definition",
    `${needy.name} comes from toolsFor, so it works on a store's data, and this runtime has none: pass a store such as memoryStore(data)`,
  );
}

function randomId(prefix: string): string {
  const uuid = randomUUID();
  // The two ends of a UUID are wholly random: 80 bits.
  return `${prefix}_${uuid.slice(0, 8)}${uuid.slice(-12)}`;
}

async function sleepUnlessAborted(ms: number, signal?: AbortSignal): Promise<void> {
  await sleep(ms, undefined, { signal }).catch(() => {});
}
