import type { WithContext } from "../context.ts";

/** A kind of fact that a read can establish about a subject, such as "this customer exists". */
export interface Finding<Value = unknown> {
  readonly name: string;
  /** Whether a finding with this value opens a gate. */
  holds(value: Value): boolean;
}

export function defineFinding<Value>(name: string, holds: (value: Value) => boolean = () => true): Finding<Value> {
  return { name, holds };
}

/** Open only when the latest finding about that very subject holds. No finding, or a check that throws, means no. */
export interface Gate<Input = unknown, Context = unknown> {
  finding: Finding;
  about(call: { input: Input; user: string | null } & WithContext<Context>): string | null;
}
