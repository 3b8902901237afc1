// The basket or the request that the customer may still amend.
import { z } from "zod";
import { DAY_MS } from "../../base/time.ts";
import { type Choice, choiceSchema, type Item } from "../../desk/buttons.ts";
import type { Message } from "../../runtime/index.ts";

const MAX_AGE_MS = 30 * 60_000;
/** The goods that are to be photographed may be at home, and the customer at work. */
const MAX_AGE_OF_PROBLEM_MS = DAY_MS;
const extraSchema = z.object({ draft: choiceSchema.nullable() });

/** It ends when anyone but guided mode speaks, as code does with a receipt or after a no. Its own recap does not count. */
export function draftIn(history: readonly Message[]): Choice | undefined {
  const now = history.at(-1)?.at ?? 0;
  const at = history.findLastIndex(({ by, extra }) => by === "guide" && Object.hasOwn(Object(extra), "draft"));
  const message = history[at];
  const draft = extraSchema.safeParse(message?.extra).data?.draft;
  if (!message || !draft) return undefined;
  if (now - message.at > (draft.kind === "problem" ? MAX_AGE_OF_PROBLEM_MS : MAX_AGE_MS)) return undefined;
  const later = history.slice(at + (history[at + 1]?.kind === "recap" ? 2 : 1));
  return later.some(({ by }) => by !== "user" && by !== "guide") ? undefined : draft;
}

/** Whether the draft came with the last thing that guided mode said, so that a few words may be an answer to it. */
export function isDraftAtHand(history: readonly Message[]): boolean {
  return extraSchema.safeParse(history.findLast(({ by }) => by === "guide")?.extra).success;
}

export type Line = Extract<Item, { sku: string }>;

export function linesOf(draft: Choice | undefined): Line[] {
  return draft?.kind === "order" || draft?.kind === "basket" ? draft.items.filter((item) => "sku" in item) : [];
}

/** The lines with this one last, in place of any other for its product. */
export function withLine(lines: readonly Line[], line: Line): Line[] {
  return [...lines.filter(({ sku }) => sku !== line.sku), line];
}
