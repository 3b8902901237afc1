// What a trial's events say the assistant would have done.
import { z } from "zod";
import { cutTo } from "../../base/cut.ts";
import type { REHEARSAL_PLAYERS } from "../../db/schema/rehearsals.ts";
import { isPlainAnswer } from "../../desk/endings.ts";
import { asksForPerson } from "../../lang/answers.ts";
import type { Language } from "../../lang/language.ts";
import type { JournalEvent, Offered, Trial } from "../../runtime/index.ts";
import type { Action, Answer, Outcome } from "./json.ts";
import { MAX_LINE_CHARS } from "./limits.ts";

const GIVES_BACK: readonly Offered["does"][] = ["refund", "cancellation", "return"];

const handOffArgs = z.object({ reason: z.string() });
const signInExtra = z.object({ after_sign_in: z.object({}) });

export interface Verdict {
  outcome: Outcome;
  action?: Action;
  answer: Answer;
}

interface Circumstances {
  message: string;
  /** The shop's. */
  currency: string;
  languages: readonly Language[];
}

export function verdictOn(trial: Trial, { message, currency, languages }: Circumstances): Verdict {
  const { text: reply, offered, events } = trial;
  const calls = callsIn(events);
  if (offered?.does === "handoff") {
    const reason = handOffArgs.safeParse(offered.args).data?.reason;
    return { outcome: "handed_off", answer: { reply, calls, handoff_reason: reason } };
  }
  if (offered) {
    const { tool, total, recap, approval, does } = offered;
    const money = total === undefined ? undefined : { amount: total, currency: offered.currency ?? currency };
    return {
      outcome: approval === undefined ? "proposed" : "needs_approval",
      action: { tool, money, gives_back: GIVES_BACK.includes(does) },
      answer: { reply, recap, approval, calls },
    };
  }
  // In a real turn, code drops the words of a model that talks past this request, and hands off.
  if (!isGuided(trial) && asksForPerson(message, languages)) return { outcome: "handed_off", answer: { calls } };
  const unanswered = whyUnanswered(trial, languages);
  return { outcome: unanswered ? "unanswered" : "answered", answer: { reply, calls, unanswered } };
}

export function playerOf(trial: Trial, useModel: boolean): (typeof REHEARSAL_PLAYERS)[number] {
  if (!useModel) return "guide";
  if (trial.events.some((event) => event.type === "said" && isPlainAnswer(event))) return "code";
  return isGuided(trial) ? "stand_in" : "model";
}

function isGuided({ events }: Trial): boolean {
  return events.some((event) => event.type === "said" && event.by === "guide");
}

/** A reply is no answer if its last look-up led nowhere. A refusal by the shop's rules is an answer. */
export function whyUnanswered({ text, events }: Trial, languages: readonly Language[]): Answer["unanswered"] {
  if (text === undefined) return "no_reply";
  const last = events.findLast((event) => event.type === "called")?.outcome;
  const refusal = last?.status === "refused" ? last.code : undefined;
  // Guided mode may give up without a call, and then says so in its language's own words.
  const asksToSignIn = events.some((event) => event.type === "said" && signInExtra.safeParse(event.extra).success);
  if (refusal === "sign_in_required" || asksToSignIn) return "unknown_sender";
  if (languages.some(({ phrases: { guide } }) => text === guide.notUnderstood || text === guide.unsure))
    return "not_understood";
  if (refusal === "not_in_help" || languages.some(({ phrases }) => text === phrases.desk.notInHelp))
    return "not_in_help";
  return last?.status === "error" ? "failed" : undefined;
}

function callsIn(events: readonly JournalEvent[]): Answer["calls"] {
  return events
    .filter((event) => event.type === "called")
    .map(({ tool, args, outcome }) => ({
      tool,
      args: cutTo(MAX_LINE_CHARS, JSON.stringify(args)),
      refusal: "code" in outcome ? outcome.code : undefined,
    }));
}
