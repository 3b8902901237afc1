// One user's calls from a loop that is not ours. Each is a turn played by code, so it goes through the door.
import { createHash } from "node:crypto";
import { serialQueue } from "../../base/queues.ts";
import {
  type Agent,
  type Conversation,
  GuichetError,
  type Locale,
  type Outcome,
  type Runtime,
  type Tool,
  type Turn,
} from "../../runtime/index.ts";
import { PHRASES } from "../phrases.ts";
import { type Call, isHandoff, servedTool } from "./offer.ts";
import { keepRecent } from "./recent.ts";
import { refused, type Slip, type Step, standingOf } from "./result.ts";

const REPEAT_WINDOW_MS = 15 * 60_000;
const REMEMBERED_CALLS = 100;
/** Every turn reads the whole journal, so a conversation is not kept for ever. */
const CONVERSATION = { calls: 200, idleMs: 60 * 60_000 };
/** It has no word that would change the conversation's language. */
const LABEL = "[tool call]";

export interface CounterOptions<Data> {
  /** Who your own sign-in says it is; null is a guest. */
  user: string | null;
  locale?: Locale;
  /** Whose tools are offered. Default: the runtime's first agent. */
  agent?: Agent<Data>;
  /** The runtime's clock, if it has its own. */
  now?: () => number;
}

export class Counter<Data> {
  readonly user: string | null;
  readonly locale: Locale;
  readonly agent: Agent<Data>;
  readonly #runtime: Runtime<Data>;
  readonly #now: () => number;
  /** By fingerprint, oldest first. */
  readonly #slips = new Map<string, Slip>();
  #current: { conversation: Conversation; calls: number; usedAt: number } | undefined;
  /** Otherwise a call and its reissue could both find that they are the first. */
  readonly #inTurn = serialQueue();

  constructor(runtime: Runtime<Data>, { user, locale = "en", agent, now = Date.now }: CounterOptions<Data>) {
    this.user = user;
    this.locale = locale;
    this.agent = agent ?? runtime.agents[0];
    this.#runtime = runtime;
    this.#now = now;
  }

  /** If the caller `canAsk` nobody, only reads run. */
  call(call: Call, { canAsk, signal }: { canAsk: boolean; signal?: AbortSignal }): Promise<Step> {
    return this.#inTurn(async () => {
      const tool = servedTool(this.agent, call.tool);
      if (!tool) return { status: "error", code: "unknown_tool", message: "There is no such tool." };
      if (tool.kind === "action") {
        if (!canAsk) return refused("consent_unavailable", PHRASES[this.locale].cannotAsk);
        const earlier = await this.#earlier(tool, this.fingerprint(call));
        if (earlier) return earlier;
      }
      return this.#play(call, signal);
    });
  }

  /** Any process can take the answer, and a second "yes" gets the first one's result. */
  answer(slip: Slip, accepted: boolean): Promise<Step> {
    return this.#inTurn(async () => {
      const conversation = this.#runtime.conversation(slip.conversation);
      const turn = await unlessGone(conversation[accepted ? "confirm" : "decline"](slip.proposal));
      // If the terms changed, the turn ends on a new recap.
      const next = await this.#track({ ...slip, proposal: recapIn(turn) ?? slip.proposal });
      if (next && (turn || next.status !== "question")) return next;
      if (!turn) return refused("proposal_closed", PHRASES[this.locale].over);
      return refused(accepted ? "not_done" : "declined", turn.reply);
    });
  }

  /** Resolves once the calls under way are over, so that the store can be closed. */
  async idle(): Promise<void> {
    await this.#inTurn(async () => {});
  }

  /** Equal for calls that ask for the same thing. All hand-offs do, however they are worded. */
  fingerprint({ tool, args, repeatKey }: Call): string {
    const asked = isHandoff(this.agent.tools.get(tool)) ? [tool] : [tool, args, repeatKey];
    return createHash("sha256").update(JSON.stringify(asked, sortKeys)).digest("base64url");
  }

  /** What became of the same call, if this one may be its reissue. */
  async #earlier(tool: Tool<Data>, fingerprint: string): Promise<Step | undefined> {
    const slip = this.#slips.get(fingerprint);
    if (!slip) return undefined;
    const conversation = this.#runtime.conversation(slip.conversation);
    const standing = standingOf((await unlessGone(conversation.events())) ?? [], slip);
    if (!standing) return undefined;

    const { step, since } = standing;
    const { state, proposal } = await conversation.transcript();
    if (step.status === "question") return proposal?.id === slip.proposal ? step : undefined;
    const isWithStaff = state === "with_human" && (isHandoff(tool) || step.status === "unknown");
    const isRecent = !isHandoff(tool) && this.#now() < since + REPEAT_WINDOW_MS;
    if (!isWithStaff && !isRecent && step.status !== "awaiting_approval") return undefined;
    return { ...step, message: `${step.message}\n${PHRASES[this.locale].repeated}`, repeated: true };
  }

  async #play(call: Call, signal: AbortSignal | undefined): Promise<Step> {
    const conversation = await this.#conversation();
    const played: { outcome?: Outcome } = {};
    await conversation.send(LABEL, {
      signal,
      async playedBy(code) {
        played.outcome = await code.call(call.tool, call.args);
        // A turn that says nothing is a dead end, which would open a ticket.
        if (!proposalIn(played.outcome)) code.say(`[${played.outcome.status}]`);
      },
    });

    const { outcome } = played;
    const proposal = outcome && proposalIn(outcome);
    const fingerprint = this.fingerprint(call);
    const step = proposal && (await this.#track({ conversation: conversation.id, proposal, fingerprint }));
    if (step) return step;
    if (outcome && (outcome.status === "ok" || "code" in outcome)) return outcome;
    return { status: "error", code: "not_started", message: "The call did not run." };
  }

  /** Where a proposal stands. One that is over is not remembered, lest it hide a later one that took effect. */
  async #track(slip: Slip): Promise<Step | undefined> {
    const events = await unlessGone(this.#runtime.conversation(slip.conversation).events());
    const step = standingOf(events ?? [], slip)?.step;
    if (step) keepRecent(this.#slips, slip.fingerprint, slip, REMEMBERED_CALLS);
    return step;
  }

  /** A conversation that staff have stays theirs, and calls go on in a new one. */
  async #conversation(): Promise<Conversation> {
    const usedAt = this.#now();
    const kept = this.#current;
    const isFresh = kept && kept.calls < CONVERSATION.calls && usedAt < kept.usedAt + CONVERSATION.idleMs;
    const state = isFresh ? (await unlessGone(kept.conversation.transcript()))?.state : undefined;
    const { user, locale, agent } = this;
    this.#current =
      kept && state && state !== "with_human"
        ? { ...kept, calls: kept.calls + 1, usedAt }
        : { conversation: await this.#runtime.open({ user, locale, agent }), calls: 1, usedAt };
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
