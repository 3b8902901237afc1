// How a case ends when it does not pass.

/** The connector or the harness does not do what the case is about. */
export class Skip extends Error {}

export class Failure extends Error {
  override readonly name = "ConformanceFailure";
}

/** What each side shows, as the end of the sentence "The platform shows…" or "Guichet shows…". */
export type Sides = { platform: string; guichet: string };

export function expectThat(holds: unknown, expected: string, { platform, guichet }: Sides): asserts holds {
  if (!holds) throw new Failure(`Expected ${expected}. The platform shows ${platform}, and Guichet shows ${guichet}.`);
}
