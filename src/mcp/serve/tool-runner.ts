// Runs one user's tool calls for an MCP client or another framework's loop. Each call becomes a turn of a conversation,
// so the runtime checks it as it would a call from its own model.
import { createHash } from "node:crypto";
import { serialQueue } from "../../base/queues.ts";
import type { Language } from "../../lang/language.ts";
import {
  type Agent,
  type Conversation,
  GuichetError,
  inContext,
  type Locale,
  type Outcome,
  type Runtime,
  type Tool,
  type Turn,
} from "../../runtime/index.ts";
import { type ClientCall, isHandoff, servedTool } from "./offer.ts";
import { keepRecent } from "./recent.ts";
import { type CallState, type ProposalRef, progressOf, refused } from "./result.ts";

const REPEAT_WINDOW_MS = 15 * 60_000;
const REMEMBERED_CALLS = 100;
/** Every turn reads the whole journal, so a new conversation is opened after this many calls or this long a pause. */
const CONVERSATION = { calls: 200, idleMs: 60 * 60_000 };
/** The user's message in each of those turns. It has no word that would change the conversation's language. */
const LABEL = "[tool call]";

export interface ToolRunnerOptions<Data, Context = unknown> {
  /** Who your own sign-in says it is; null is a guest. */
  user: string | null;
  /** As in `runtime.open`. */
  context?: Context;
  /** Of recaps and refusals, such as `de`. Default: `locale`. */
  language?: string;
  locale?: Locale;
  /** Whose tools are offered. Default: the runtime's first agent. */
  agent?: Agent<Data, never>;
  /** The runtime's clock, if it has its own. */
  now?: () => number;
}

export class ToolRunner<Data> {
  readonly user: string | null;
  readonly context: unknown;
  readonly language: Language;
  readonly #agent: Agent<Data>;
  readonly #runtime: Runtime<Data>;
  readonly #now: () => number;
  /** The proposals of recent calls, by the call's fingerprint, oldest first. */
  readonly #proposals = new Map<string, ProposalRef>();
  #current: { conversation: Conversation; calls: number; usedAt: number } | undefined;
  /** If a call and its retry ran side by side, neither would see the other, and both would take effect. */
  readonly #oneAtATime = serialQueue();

  constructor(runtime: Runtime<Data>, options: ToolRunnerOptions<Data>) {
    const { user, context, language, locale, agent, now = Date.now } = options;
    this.user = user;
    this.context = context;
    this.language = runtime.languages.get(language ?? locale);
    this.#agent = (agent as Agent<Data> | undefined) ?? runtime.agents[0];
    this.#runtime = runtime;
    this.#now = now;
  }

  /** With the tools that it has now, in this context. */
  get agent(): Agent<Data> {
    const registered = this.#runtime.agents.find(({ name }) => name === this.#agent.name);
    return inContext(registered ?? this.#agent, this.context);
  }

  /** `canAsk` says whether the client can ask its user for consent. If it cannot, actions are refused. */
  call(call: ClientCall, { canAsk, signal }: { canAsk: boolean; signal?: AbortSignal }): Promise<CallState> {
    return this.#oneAtATime(async () => {
      const tool = servedTool(this.agent, call.tool);
      if (!tool) return { status: "error", code: "unknown_tool", message: "There is no such tool." };
      if (tool.kind === "action") {
        if (!canAsk) return refused("consent_unavailable", this.language.phrases.mcp.cannotAsk);
        const earlier = await this.#resultIfRepeated(tool, this.fingerprint(call));
        if (earlier) return earlier;
      }
      return this.#run(call, signal);
    });
  }

  /** Passes on the user's answer to a recap, from any process. A second "yes" gets the first one's result. */
  answer(ref: ProposalRef, accepted: boolean): Promise<CallState> {
    return this.#oneAtATime(async () => {
      const conversation = this.#runtime.conversation(ref.conversation);
      const turn = await unlessGone(conversation[accepted ? "confirm" : "decline"](ref.proposal));
      // If the terms changed, the turn ends on a new recap.
      const next = await this.#track({ ...ref, proposal: recapIn(turn) ?? ref.proposal });
      const hasExpired = !turn && next?.status === "question";
      if (next && !hasExpired) return next;
      if (!turn) return refused("proposal_closed", this.language.phrases.mcp.over);
      return refused(accepted ? "not_done" : "declined", turn.reply);
    });
  }

  /** Resolves once the calls under way are over, so that the store can be closed. */
  async idle(): Promise<void> {
    await this.#oneAtATime(async () => {});
  }

  /** The same for calls that ask for the same thing. All hand-offs count as the same, whatever their arguments. */
  fingerprint({ tool, args, repeatKey }: ClientCall): string {
    const asked = isHandoff(this.agent.tools.get(tool)) ? [tool] : [tool, args, repeatKey];
    return createHash("sha256").update(JSON.stringify(asked, sortKeys)).digest("base64url");
  }

  /** If this call looks like a retry of an earlier one, returns what became of that one. */
  async #resultIfRepeated(tool: Tool<Data>, fingerprint: string): Promise<CallState | undefined> {
    const ref = this.#proposals.get(fingerprint);
    if (!ref) return undefined;
    const conversation = this.#runtime.conversation(ref.conversation);
    const progress = progressOf((await unlessGone(conversation.events())) ?? [], ref);
    if (!progress) return undefined;

    const { state, since } = progress;
    const transcript = await conversation.transcript();
    if (state.status === "question") return transcript.proposal?.id === ref.proposal ? state : undefined;
    const isWithStaff = transcript.state === "with_human" && (isHandoff(tool) || state.status === "unknown");
    const isRecent = !isHandoff(tool) && this.#now() < since + REPEAT_WINDOW_MS;
    const isRepeat = isWithStaff || isRecent || state.status === "awaiting_approval";
    if (!isRepeat) return undefined;
    return { ...state, message: `${state.message}\n${this.language.phrases.mcp.repeated}`, repeated: true };
  }

  async #run(call: ClientCall, signal: AbortSignal | undefined): Promise<CallState> {
    const conversation = await this.#conversation();
    const played: { outcome?: Outcome } = {};
    await conversation.send(LABEL, {
      signal,
      isLabel: true,
      async playedBy(code) {
        played.outcome = await code.call(call.tool, call.args);
        // A turn that says nothing is a dead end, which would open a ticket.
        if (!proposalIn(played.outcome)) code.say(`[${played.outcome.status}]`);
      },
    });

    const { outcome } = played;
    const proposal = outcome && proposalIn(outcome);
    const fingerprint = this.fingerprint(call);
    const state = proposal && (await this.#track({ conversation: conversation.id, proposal, fingerprint }));
    if (state) return state;
    if (outcome && (outcome.status === "ok" || "code" in outcome)) return outcome;
    return { status: "error", code: "not_started", message: "The call did not run." };
  }

  /** Reads a proposal's state and remembers the proposal. A closed one is skipped, as it could hide a later one. */
  async #track(ref: ProposalRef): Promise<CallState | undefined> {
    const events = await unlessGone(this.#runtime.conversation(ref.conversation).events());
    const state = progressOf(events ?? [], ref)?.state;
    if (state) keepRecent(this.#proposals, ref.fingerprint, ref, REMEMBERED_CALLS);
    return state;
  }

  /** The current conversation, or a new one if it is too old, was erased or has been handed to staff. */
  async #conversation(): Promise<Conversation> {
    const usedAt = this.#now();
    const kept = this.#current;
    const isFresh = kept && kept.calls < CONVERSATION.calls && usedAt < kept.usedAt + CONVERSATION.idleMs;
    const state = isFresh ? (await unlessGone(kept.conversation.transcript()))?.state : undefined;
    const canContinue = kept && state !== undefined && state !== "with_human";
    const opening = { user: this.user, context: this.context, language: this.language.code, agent: this.#agent };
    this.#current = canContinue
      ? { ...kept, calls: kept.calls + 1, usedAt }
      : { conversation: await this.#runtime.open(opening), calls: 1, usedAt };
    return this.#current.conversation;
  }
}

function proposalIn(outcome: Outcome): string | undefined {
  if (outcome.status === "done") return outcome.effect.id;
  return "proposal" in outcome ? outcome.proposal : undefined;
}

function recapIn(turn: Turn | undefined): string | undefined {
  return turn?.messages.findLast(({ kind }) => kind === "recap")?.proposal;
}

/** Undefined for a proposal that is over, or a conversation that was erased. */
async function unlessGone<T>(work: Promise<T>): Promise<T | undefined> {
  try {
    return await work;
  } catch (error) {
    if (error instanceof GuichetError && ["not_found", "proposal_closed"].includes(error.code)) return undefined;
    throw error;
  }
}

function sortKeys(_key: string, value: unknown): unknown {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}
