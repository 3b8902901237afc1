import type { Claim } from "../../lang/claims.ts";
import { GuichetError } from "../errors.ts";
import type { Json } from "../json.ts";
import type { Model } from "../model/reply.ts";

/** Something that a read shows to have happened to a record. */
export type Fact = {
  claim: Claim;
  subject: string;
  /** A decimal string. */
  amount?: string;
  /** Set while it is not done yet. Once it is `approved`, a reply may say that it will happen. */
  stage?: "requested" | "approved";
};

export const CHECK_PARTS = ["amounts", "ids", "claims", "stock", "durations"] as const;
export type CheckPart = (typeof CHECK_PARTS)[number];

export interface ReplyCheckOptions {
  /** The parts of the check to leave out. */
  off?: readonly CheckPart[];
  /**
   * The fields of tool results that hold minor units, each with its number of decimals: `{ amount_due: 2 }`.
   * A field with `cents` in its name needs no entry.
   */
  minorUnits?: Readonly<Record<string, number>>;
  claims?: readonly CustomClaim[];
  /** A second model, which reads each reply that has passed the rest of the check. Replies are then not streamed. */
  reviewer?: Model;
}

/** Something of your own that a reply may say only once it is true. */
export interface CustomClaim {
  /** Tried on each clause as it was written. A question, a denial or a condition makes no claim. */
  patterns?: readonly RegExp[];
  /** Sentences that make the claim. With `embeddings`, a clause that means the same makes it too, in any language. */
  examples?: readonly string[];
  /** The names of the actions whose effect makes it true. */
  actions?: readonly string[];
  /** Whether the result of a read shows it to be true already. */
  isShownBy?(read: { tool: string; output: Json }): boolean;
}

export function validOptions(options: ReplyCheckOptions): ReplyCheckOptions {
  const { off = [], minorUnits = {}, claims = [] } = options;
  const faults = [
    ...off
      .filter((part) => !CHECK_PARTS.includes(part))
      .map((part) => `off has "${part}", and the parts are ${CHECK_PARTS.join(", ")}`),
    ...Object.entries(minorUnits).flatMap(([field, decimals]) =>
      [0, 1, 2, 3].includes(decimals) ? [] : `minorUnits.${field} must be a number of decimals, from 0 to 3`,
    ),
    ...claims.flatMap(({ patterns, examples }, index) =>
      patterns?.length || examples?.length ? [] : `claims[${index}] needs patterns or examples`,
    ),
  ];
  if (faults.length > 0) throw new GuichetError("bad_definition", `replyCheck is not valid: ${faults.join("; ")}`);
  return options;
}
