import type { EmbeddingModel } from "../base/embeddings.ts";
import { messageOf } from "../base/errors.ts";
import { Meaning } from "../base/meaning.ts";
import { Queues } from "../base/queues.ts";
import { sleep } from "../base/sleep.ts";
import { type LanguageDefinition, languageFrom } from "../lang/definition.ts";
import type { Locale } from "../lang/language.ts";
import { Languages } from "../lang/languages.ts";
import {
  type ApprovalRules,
  type Decision,
  decide,
  expireApprovals,
  validRules,
  waitingApprovals,
} from "./approvals.ts";
import { ClaimsByMeaning } from "./check/by-meaning.ts";
import { type ReplyCheckOptions, validOptions } from "./check/options.ts";
import type { WithContext } from "./context.ts";
import { Conversation } from "./conversation/conversation.ts";
import { findConversation, type OpenOptions, openConversation } from "./conversation/open.ts";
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
import { Registry } from "./registry.ts";
import type { Clock, Engine } from "./scope.ts";
import type { Agent } from "./tools/agent.ts";
import { ReadCache } from "./tools/cache.ts";
import type { Hook } from "./tools/hooks.ts";
import { Rates } from "./tools/rates.ts";
import type { Tool } from "./tools/tool.ts";
import { type CallTrial, type Offered, type ReplyTrial, type Trial, tryCall, tryPrompt, tryReply } from "./trial.ts";

export interface RuntimeOptions<Data, Context = unknown> {
  /** The agents of conversations and coordinators. Conversations get the first, unless they name one. */
  agents: readonly Agent<Data, Context>[];
  /** Default: `memoryStore()`, which has no data. Tools from `toolsFor` need one that has. */
  store?: Store<Data>;
  model?: Model;
  /** Takes over when the model fails, in mid-turn if need be. */
  fallback?: Model;
  /** Answers when no model can. Without it, such a turn is handed off. */
  guide?: Guide<Context>;
  /** @internal Gets each message before the model does. True says that it has answered in its place. */
  intercept?: Engine["intercept"];
  /** @internal What another runtime has gathered. Both must have the same languages and models. */
  kept?: Partial<Kept>;
  /** Gives the bytes of a user's image, to show to the model. Without it, the model is only told that a file was sent. */
  readAttachment?: Engine["readAttachment"];
  hooks?: readonly Hook<Data, Context>[];
  approvals?: ApprovalRules;
  /** Added to English, French, German, Spanish, Italian and Dutch. */
  languages?: readonly LanguageDefinition[];
  /** The language of the reasons that code gives for a hand-off. Default: the conversation's `locale`. */
  staffLocale?: Locale;
  /** Lets the reply check, and a shop's search for products, go by meaning as well as by words. */
  embeddings?: EmbeddingModel;
  replyCheck?: ReplyCheckOptions;
  /** Asked before each model call; `budget` from `guichet/models` makes one. False sends the turn to `guide`, or to staff. */
  withinBudget?: Engine["withinBudget"];
  /** @internal Asked before a hand-off that the user's message led to. False refuses it, and the user is told so. */
  mayHandOff?: Engine["mayHandOff"];
  limits?: Partial<Limits>;
  clock?: Partial<Clock>;
  /** Ids must be unique across processes, and hard to guess. */
  newId?(prefix: string): string;
  /** Gets the details of failures, which the model and the user never do. Default: standard error. */
  onError?: Engine["onError"];
}

/** What does not depend on a runtime's agents, and would be costly or wrong to start afresh. */
type Kept = Pick<Engine, "languages" | "claimsByMeaning" | "restingUntil" | "turns" | "rates"> & { meaning: Meaning };

export interface Runtime<Data = unknown, Context = unknown> {
  /** As they were given or registered. The first is the one that conversations get. */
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
  open(options?: OpenOptions<Data, Context>): Promise<Conversation<Context>>;
  /** @internal The conversation that `open` gives for this key, without making it. If there is none, it throws `not_found` when used. */
  find(options: OpenOptions<Data, Context> & { key: string }): Promise<Conversation>;
  /** A conversation that this or any other process opened on the same store. */
  conversation(id: string): Conversation<Context>;
  coordinate<Result>(
    options: RunOptions & WithContext<Context>,
    work: (run: Run<Data>) => Promise<Result>,
  ): Promise<Result>;
  /** Adds an agent, or gives a tool to an agent: by default the first. It holds in this process, from each conversation's next turn. */
  register(item: Agent<Data, Context> | Tool<Data, Context>, options?: { agent?: Agent<Data, never> }): void;
  /** What waits for staff, oldest first. */
  approvals(): Promise<(Approval & WithContext<Context>)[]>;
  /** One request, decided or not. */
  approval(id: string): Promise<(Approval & WithContext<Context>) | undefined>;
  approve(id: string, staff: string): Promise<Decision>;
  /** The user is told the `reason`, word for word. */
  reject(id: string, staff: string, options?: { reason?: string }): Promise<Decision>;
  /** Ends the approvals that have waited too long, and tells their users. Call it now and then. */
  expireApprovals(): Promise<Approval[]>;
  /** The external actions that have begun and are not settled, oldest first. */
  intents(): Promise<(Intent & WithContext<Context>)[]>;
  /** Settles the intents that a crash interrupted, or hands them to a person. Returns all that wait for one. Call it now and then. */
  sweepIntents(): Promise<Intent[]>;
  /** Records what a person found out about an intent, tells its user, and frees its locks. */
  settleIntent(id: string, staff: string, finding: IntentFinding): Promise<void>;
}

export function createRuntime<Data = undefined, Context = unknown>(
  options: RuntimeOptions<Data, Context>,
): Runtime<Data, Context> {
  // The runtime hands a context on and never looks into it, so its type matters only to the caller.
  return untypedRuntime(options as RuntimeOptions<unknown>) as Runtime<Data, Context>;
}

function untypedRuntime(options: RuntimeOptions<unknown>): Runtime {
  if (options.store instanceof Promise)
    throw new GuichetError("bad_definition", "the store is a promise: await it first");
  const agents = new Registry(options.agents, { hasData: options.store?.data !== undefined });
  const clock = { now: () => Date.now(), sleep, ...options.clock };
  const onError: Engine["onError"] =
    options.onError ??
    ((error, { conversation, source }) => console.error(`guichet: ${source} failed in ${conversation}:`, error));
  const replyCheck = validOptions(options.replyCheck ?? {});
  const kept = { ...freshState(options, replyCheck, onError), ...options.kept };
  const engine = {
    ...kept,
    store: withIntents(options.store ?? memoryStore()),
    agents,
    model: options.model,
    fallback: options.fallback,
    guide: options.guide,
    intercept: options.intercept,
    readAttachment: options.readAttachment,
    staffLocale: options.staffLocale,
    replyCheck,
    hooks: options.hooks ?? [],
    approvalRules: validRules(options.approvals),
    limits: withDefaults(options.limits),
    withinBudget: options.withinBudget ?? (() => true),
    mayHandOff: options.mayHandOff,
    cache: new ReadCache(clock.now),
    clock,
    newId: options.newId ?? randomId,
    onError,
  } satisfies Engine;

  return {
    agents: agents.agents,
    languages: engine.languages,
    meaning: kept.meaning,
    kept,
    trial: {
      reply: (conversation, trial) => tryReply(engine, conversation, trial),
      call: (trial) => tryCall(engine, trial),
      prompt: (instructions, text) => tryPrompt(engine, instructions, text),
    },
    open: (openOptions) => openConversation(engine, openOptions),
    find: (openOptions) => findConversation(engine, openOptions),
    register: (item, { agent = agents.agents[0] } = {}) =>
      "kind" in item ? agents.addTool(item, agent) : agents.addAgent(item),
    conversation: (id) => new Conversation(engine, id),
    coordinate: (runOptions, work) => coordinate(engine, runOptions, work),
    approvals: () => waitingApprovals(engine),
    approval: (id) => engine.store.approval(id),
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

function randomId(prefix: string): string {
  const uuid = crypto.randomUUID();
  // The two ends of a UUID are wholly random: 80 bits.
  return `${prefix}_${uuid.slice(0, 8)}${uuid.slice(-12)}`;
}
