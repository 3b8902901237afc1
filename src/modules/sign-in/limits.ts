// How many codes are sent. Anyone can ask for anyone's, so no one asker may use up those of an e-mail address.
import { DAY_MS, HOUR_MS } from "../../base/time.ts";
import type { CodeRequest } from "./queries.ts";

const CODES_AN_HOUR = 5;
/** An e-mail address's first codes of the day, which go to whoever asks. */
const ORDINARY = { codes: 10, tries: 5 };
/** Those that follow are for askers who have had few. They allow fewer tries, since someone may be guessing. */
const RESERVE = { codes: 20, tries: 2, perAsker: 2 };

/** A refusal says whose share is used up: the asker's own, or that of all who ask for this e-mail address. */
export type Allowance = { tries: number } | { usedUp: "own" | "all" };

export function allowanceFor(request: Omit<CodeRequest, "triesLeft">, earlier: readonly CodeRequest[]): Allowance {
  const within = (ms: number) => (it: CodeRequest) => it.askedAt > request.askedAt - ms;
  const inConversation = earlier.filter((it) => it.conversation === request.conversation);
  const today = earlier.filter((it) => it.email === request.email).filter(within(DAY_MS));
  const own = today.filter((it) => it.asker === request.asker);

  const isTooFast = [inConversation, own].some((asked) => asked.filter(within(HOUR_MS)).length >= CODES_AN_HOUR);
  if (isTooFast) return { usedUp: "own" };
  if (today.length < ORDINARY.codes) return { tries: ORDINARY.tries };
  if (own.length >= RESERVE.perAsker) return { usedUp: "own" };
  return today.length < ORDINARY.codes + RESERVE.codes ? { tries: RESERVE.tries } : { usedUp: "all" };
}
