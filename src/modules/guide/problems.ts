// Goods that are damaged, wrong, missing or lost: what happened, to which items, and which remedy.
import type { Button, ChoiceOf } from "../../desk/buttons.ts";
import { hasLeft, PROBLEMS, type Problem, type Remedy } from "../../shop/records.ts";
import { clipped, type Dialogue } from "./dialogue.ts";
import { chosenGoods, type Goods, goodsOf, itemsOf, unitsShipped } from "./goods.ts";
import { handOverProblem } from "./help.ts";
import { chosenOrder, type Order, remediesFor } from "./orders.ts";
import { partOf } from "./parts.ts";
import { isStillExpected, showOrder } from "./tracking.ts";

type Report = ChoiceOf<"problem">;

/** After these refusals, the shop may still give the other remedy. */
const ABOUT_THE_REMEDY = ["only_replaced", "only_refunded", "replacement_unavailable", "partly_refunded"];

/** Whether the shop's rules have a remedy for that problem, or for some problem if it is not known which. */
export function isCovered(dialogue: Dialogue, problem: Problem | undefined): boolean {
  return dialogue.offers("problem") && (!problem || dialogue.desk.config.problems[problem] !== undefined);
}

export async function reportProblem(dialogue: Dialogue, asked: Report): Promise<void> {
  const { phrases, turn, desk } = dialogue;
  const { problem, text } = asked;
  if (!isCovered(dialogue, problem)) return handOverProblem(dialogue, text || clipped(turn.text));
  const order = await chosenOrder(dialogue, asked);
  if (!order) return;
  const { order_id: id } = order;
  if (!problem) return askWhatHappened(dialogue, { ...asked, order: id });
  if (problem === "lost" && isStillExpected(dialogue, order)) return showOrder(dialogue, order);

  // What is missing may be what has yet to leave. An order that has not left at all gets the shop's reason at once.
  const offered = problem === "missing" || !hasLeft(order) ? goodsOf(order) : goodsOf(order, unitsShipped);
  const isWholeParcel = problem === "lost" && (await partOf(dialogue, order.lines, asked.part)).lines.length === 0;
  const report: Report = isWholeParcel || !hasLeft(order) ? { ...asked, everything: true } : asked;
  const chosen = await chosenGoods(dialogue, order, report, { offered, which: phrases.whichAffected });
  if (!chosen) return;
  const { goods, choice } = chosen;

  const remedies = desk.config.problems[problem]?.remedies ?? [];
  if (problem === "missing" && choice.remedy !== "refund" && isStillToCome(order, goods)) {
    const refund = remedies.includes("refund") ? [remedyButton(dialogue, choice, "refund")] : [];
    const buttons = [...refund, ...dialogue.buttons("person", "menu")];
    return dialogue.say(turn.language.phrases.remedies.refusals.still_to_come(id), { buttons, draft: choice });
  }
  const remedy = choice.remedy ?? (remedies.length === 1 || !hasLeft(order) ? remedies[0] : undefined);
  if (!remedy) {
    const buttons = remedies.map((it) => remedyButton(dialogue, choice, it));
    return dialogue.say(phrases.whichRemedy, { buttons, draft: choice });
  }

  const draft = { ...choice, remedy };
  const others = remedies.filter((it) => it !== remedy).map((it) => remedyButton(dialogue, choice, it));
  dialogue.propose({
    tool: "report_problem",
    args: { order_id: id, problem, items: itemsOf(goods), remedy, reason: text || null },
    line: phrases.preparing.problem(id),
    draft,
    // If the shop wants a photo, the message that brings one takes this up again.
    draftIfRefused: draft,
    instead: (code) => {
      if (code === "photo_needed") return [];
      const hasGoods = problem === "damaged" || problem === "wrong_item";
      const mayReturn = hasGoods && code !== "already_claimed";
      return [
        ...(ABOUT_THE_REMEDY.includes(code) ? others : []),
        ...remediesFor(dialogue, order, mayReturn ? "return" : "track", "change", "cancel"),
      ];
    },
  });
}

function askWhatHappened(dialogue: Dialogue, draft: Report): void {
  const { phrases } = dialogue;
  const buttons = PROBLEMS.filter((problem) => isCovered(dialogue, problem)).map(
    (problem): Button => ({ label: phrases.buttons[problem], choice: { ...draft, problem } }),
  );
  const about = clipped(`${phrases.buttons.aboutOrder(draft.order ?? "")}. ${draft.text}`);
  buttons.push({ label: phrases.buttons.otherProblem, choice: { kind: "person", text: about } });
  dialogue.say(`${phrases.sorry} ${phrases.whichProblem}`, { buttons, draft });
}

function remedyButton({ phrases: { buttons } }: Dialogue, report: Report, remedy: Remedy): Button {
  return { label: remedy === "refund" ? buttons.getRefund : buttons.getReplacement, choice: { ...report, remedy } };
}

function isStillToCome(order: Order, goods: readonly Goods[]): boolean {
  const toCome = goodsOf(order, (line) => line.still_to_come ?? 0);
  return goods.some(({ sku }) => toCome.some((line) => line.sku === sku));
}
