// What a trial's events say the assistant would have done.
import { z } from "zod";
import type { REHEARSAL_PLAYERS } from "../../db/schema/rehearsals.ts";
import type { JournalEvent, Offered, Trial } from "../../runtime/index.ts";
import type { Action, Answer, Outcome } from "./json.ts";
import { MAX_LINE_CHARS } from "./limits.ts";
import { cutTo } from "./sources/source.ts";

const GIVES_BACK: readonly Offered["does"][] = ["refund", "cancellation", "return"];

const handOffArgs = z.object({ reason: z.string() });
const guideExtra = z.object({ intent: z.string().optional(), after_sign_in: z.unknown().optional() });

export interface Verdict {
  outcome: Outcome;
  action?: Action;
  answer: Answer;
}

interface Circumstances {
  /** The shop's. */
  currency: string;
  /** Whether the customer asked for a person in so many words. */
  asksForPerson: boolean;
}

export function verdictOn(trial: Trial, { currency, asksForPerson }: Circumstances): Verdict {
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
  if (asksForPerson && playerOf(trial, true) === "model") return { outcome: "handed_off", answer: { calls } };
  const unanswered = whyUnanswered(trial);
  return { outcome: unanswered ? "unanswered" : "answered", answer: { reply, calls, unanswered } };
}

export function playerOf({ events }: Trial, useModel: boolean): (typeof REHEARSAL_PLAYERS)[number] {
  if (!useModel) return "guide";
  return events.some((event) => event.type === "said" && event.by === "guide") ? "stand_in" : "model";
}

/** A reply is no answer if nothing that it looked for was found. A refusal by the shop's rules is one. */
function whyUnanswered({ text, events }: Trial): Answer["unanswered"] {
  if (text === undefined) return "no_reply";
  const outcomes = events.filter((event) => event.type === "called").map(({ outcome }) => outcome);
  const codes = outcomes.flatMap((outcome) => (outcome.status === "refused" ? outcome.code : []));
  const extras = events.flatMap((event) => (event.type === "said" && guideExtra.safeParse(event.extra).data) || []);
  if (codes.includes("sign_in_required") || extras.some((extra) => extra.after_sign_in)) return "unknown_sender";
  if (outcomes.some(({ status }) => status === "ok")) return undefined;
  if (extras.some(({ intent }) => intent === "other")) return "not_understood";
  // Guided mode does not search where there are no help pages.
  if (codes.includes("not_in_help") || extras.some(({ intent }) => intent === "question")) return "not_in_help";
  return outcomes.length > 0 && outcomes.every(({ status }) => status === "error") ? "failed" : undefined;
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
