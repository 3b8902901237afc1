// Moves that come in the middle of a commit: another conversation's yes, or the death of the process.

import type { Harness, Written } from "./harness.ts";
import type { Moment } from "./moves.ts";
import type { Answer } from "./play.ts";

type Perform = () => Promise<Answer>;

/**
 * Holds `first` up at that moment, and runs `second` until it ends or has to wait. Then both go on.
 * With "together", `second` is held up at the same place, so their two commits take turns at each await.
 */
export async function race(
  harness: Harness,
  at: Moment | "together",
  first: Perform,
  second: Perform,
): Promise<[Answer, Answer]> {
  const moment = at === "together" ? "intent" : at;
  const [firstHeld, secondHeld, go] = [signal(), signal(), signal()];
  const holdUp = (held: Signal, until: Promise<unknown>) => {
    harness.onMoment = undefined;
    held.give();
    return until;
  };

  harness.onMoment = (reached) => reached === moment && holdUp(firstHeld, go.given);
  const firstAnswer = first();
  await Promise.race([firstAnswer, firstHeld.given]);

  harness.onMoment = (reached) => {
    if (reached === "waiting") return holdUp(secondHeld, firstAnswer);
    return at === "together" && reached === moment && holdUp(secondHeld, go.given);
  };
  const secondAnswer = second();
  await Promise.race([secondAnswer, secondHeld.given]);

  harness.onMoment = undefined;
  go.give();
  return Promise.all([firstAnswer, secondAnswer]);
}

/** From that moment on, nothing that the process does reaches the store. If it never comes, the move ends as usual. */
export async function crash(harness: Harness, at: Moment, perform: Perform): Promise<Answer> {
  let lost: Written[] | undefined;
  harness.onMoment = (reached, pending) => {
    if (reached === at) lost ??= pending;
    harness.isDead = lost !== undefined;
  };
  const answer = await perform();
  harness.onMoment = undefined;
  harness.isDead = false;
  return lost ? { lost } : answer;
}

type Signal = { given: Promise<void>; give(): void };

function signal(): Signal {
  let give = () => {};
  const given = new Promise<void>((resolve) => {
    give = resolve;
  });
  return { given, give };
}
