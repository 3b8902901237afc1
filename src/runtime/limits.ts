import { DAY_MS, MINUTE_MS } from "../base/time.ts";
import { GuichetError } from "./errors.ts";

export interface Limits {
  /** Model calls in one turn, those of sub-agents included. */
  steps: number;
  /** Tokens sent and received in one turn. */
  turnTokens: number;
  turnMs: number;
  /** One attempt at a model call. */
  modelMs: number;
  /** The wait for the first token of an attempt. Setting it makes the model stream. */
  firstTokenMs?: number;
  /** Further attempts after a passing failure. */
  modelRetries: number;
  /** A model that asks to be left alone for longer counts as down. */
  retryWaitMs: number;
  /** Tokens in one reply. Doubled for the second try at a reply that was cut short. */
  replyTokens: number;
  /** Estimated tokens of history sent to the model. Beyond it, the oldest exchanges are left out. */
  historyTokens: number;
  /** Characters of one tool result that the model is shown. */
  resultChars: number;
  callsPerReply: number;
  /** A tool or a hook, unless the tool has a `timeoutMs`. */
  toolMs: number;
  /** The wait for locks that an external action holds. */
  lockWaitMs?: number;
  /** Steps of one plan that run at once. */
  planConcurrency: number;
  /** Further attempts at a read in a plan, after a passing failure. */
  planRetries: number;
  /** Items in a list that a plan goes through. */
  planItems?: number;
  messageChars: number;
  proposalMs: number;
  /** In place of `proposalMs`, for a recap that answers a message with a `channel`. */
  channelProposalMs?: number;
  approvalMs: number;
}

/** With the defaults filled in. */
export type FullLimits = Limits & Required<Pick<Limits, "lockWaitMs" | "planItems" | "channelProposalMs">>;

const DEFAULTS: FullLimits = {
  steps: 8,
  turnTokens: 300_000,
  turnMs: 90_000,
  modelMs: 45_000,
  firstTokenMs: undefined,
  modelRetries: 2,
  retryWaitMs: 20_000,
  replyTokens: 4_096,
  historyTokens: 24_000,
  resultChars: 8_000,
  callsPerReply: 16,
  toolMs: 30_000,
  lockWaitMs: 15_000,
  planConcurrency: 8,
  planRetries: 2,
  planItems: 100,
  messageChars: 8_000,
  proposalMs: 15 * MINUTE_MS,
  channelProposalMs: 3 * DAY_MS,
  approvalMs: 7 * DAY_MS,
};

export function withDefaults(given: Partial<Limits> = {}): FullLimits {
  const stated = Object.entries(given).filter(([, value]) => value !== undefined);
  for (const [name, value] of stated) {
    if (!Object.hasOwn(DEFAULTS, name)) throw new GuichetError("bad_definition", `there is no limit named "${name}"`);
    if (!Number.isSafeInteger(value) || value < (name.endsWith("Retries") ? 0 : 1)) {
      throw new GuichetError("bad_definition", `the limit ${name} must be a positive whole number, not ${value}`);
    }
  }
  return { ...DEFAULTS, ...Object.fromEntries(stated) };
}
