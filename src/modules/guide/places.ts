// Picks from the list that was just shown by a position in it: "the first one", "the latest".
import { z } from "zod";
import { buttonsOf, type Choice } from "../../desk/buttons.ts";
import type { Message } from "../../runtime/index.ts";
import type { Dialogue } from "./dialogue.ts";
import { positionIn } from "./reading/positions.ts";
import type { Request } from "./reading/requests.ts";

const rowsSchema = z.object({ rows: z.array(z.object({ button: z.number().optional() })) });
const VERBS = ["track", "cancel", "refund", "return", "withdraw", "exchange", "change"] as const;

export function pickedByPosition({ desk }: Dialogue, request: Request, shown: Message | undefined): Choice | undefined {
  const listed = listedIn(shown);
  const first = listed.find(Boolean);
  if (!first) return undefined;
  const topic = VERBS.filter((verb) => verb === first.kind);
  const position = positionIn(request, desk.shop.languages.all, topic);
  if (position === undefined) return undefined;

  const orders = new Set(listed.map((choice) => choice && "order" in choice && choice.order));
  if ("order" in first && orders.size > 1) {
    // Orders are listed newest first. A place that the list does not have gets the question again.
    return typeof position === "number" ? (listed[position] ?? { ...first, order: undefined }) : first;
  }
  return position === "latest" ? undefined : listed.at(position === "last" ? -1 : position);
}

/** A row that cannot be pressed keeps its place. Without rows, the list is the buttons that answer one question. */
function listedIn(message: Message | undefined): (Choice | undefined)[] {
  const buttons = buttonsOf(message);
  const rows = rowsSchema.safeParse(message?.extra).data?.rows;
  if (rows) return rows.map(({ button }) => (button === undefined ? undefined : buttons[button]?.choice));
  const answers = buttons.filter(({ label, choice }) => {
    const isCount = /^\d+$/.test(label);
    const isEverything = "everything" in choice && choice.everything && !("remedy" in choice && choice.remedy);
    return choice.kind === buttons[0]?.choice.kind && !isCount && !isEverything;
  });
  return answers.length > 1 ? answers.map(({ choice }) => choice) : [];
}
