// The buttons that answer a question or a doubt. Each keeps what was read of the request.
import { z } from "zod";
import type { Button, Choice, ChoiceOf, Part } from "../../desk/buttons.ts";
import type { Topic } from "../../lang/requests.ts";
import { clipped, type Dialogue } from "./dialogue.ts";
import { quoteHelp } from "./help.ts";
import { lookUp, standingOf } from "./orders.ts";
import { goodsIn, namesWhatToRefund, partIn, partOf } from "./parts.ts";
import { type Request, textOf } from "./reading/requests.ts";
import { has, isCurrency } from "./reading/tokens.ts";
import { changeIn, moveIn, reasonFor, reportIn } from "./remedies.ts";

export const MAX_REQUESTS = 4;
export const REMEDIES = ["cancel", "refund", "return"] as const;

type Remedy = ChoiceOf<(typeof REMEDIES)[number]>;
/** What a question may be about, and a button then starts. */
type Offered = Remedy | ChoiceOf<"withdraw" | "exchange" | "change">;

export function remedyIn(request: Request, kind: Remedy["kind"]): Remedy {
  const { tokens, orders, amounts, bareNumbers } = request;
  const [order] = orders;
  const part = partIn(request);
  // What is named after "except" is the part that is not meant, so the customer is asked for the one that is.
  if (has(tokens, "except") && kind !== "cancel")
    return kind === "refund" ? { kind, order, amount: "" } : { kind, order };
  if (kind === "cancel") return { kind, order, part };
  if (kind === "return") {
    const goods = goodsIn(request);
    const which = !goods && has(tokens, "all") ? { everything: true as const } : { part: goods };
    return { kind, order, ...which, reason: reasonFor(request) };
  }

  const [amount, rival] = new Set([...amounts, ...bareNumbers]);
  // An amount that is meant and cannot be read must not become all that is refundable. The empty one is asked for.
  const isUnread = has(tokens, "partly") || tokens.some((token) => isCurrency(token) || token.text === "%");
  if (rival !== undefined || (amount === undefined && isUnread)) return { kind, order, amount: "" };
  if (amount !== undefined) return { kind, order, amount };
  return namesWhatToRefund(request) ? { kind, order, part, partial: true } : { kind, order, part };
}

const aboutOrderSchema = z.object({ order_id: z.string() });

/** "Cancel it" is about the order that the last answer was about, unless it names goods which that order lacks. */
export async function withOrderAtHand<Asked extends Choice & { order?: string; part?: Part; edit?: string }>(
  dialogue: Dialogue,
  { tokens }: Request,
  choice: Asked,
): Promise<Asked> {
  const { turn } = dialogue;
  const id = aboutOrderSchema.safeParse(turn.history.at(-2)?.extra).data?.order_id;
  const isAboutAnother = choice.kind !== "change" && has(tokens, "add", "instead");
  if (id === undefined || choice.order !== undefined || isAboutAnother) return choice;
  const namesItsGoods = choice.part !== undefined && choice.edit !== "add" && turn.user !== null;
  const order = namesItsGoods ? await lookUp(dialogue, id) : undefined;
  const named = order && (await partOf(dialogue, order.lines, choice.part));
  return named?.isElsewhere && named.lines.length === 0 ? choice : { ...choice, order: id };
}

/** A question gets its answer, if there is one, and a button that leads straight to the recap. */
export async function offerRemedy(dialogue: Dialogue, request: Request, choice: Offered): Promise<void> {
  const { phrases, turn } = dialogue;
  const ids = [...new Set([choice.order ?? [], request.orders].flat())].slice(0, MAX_REQUESTS);
  const buttons = (ids.length > 0 ? ids : [undefined]).map((order) => remedyButton(dialogue, { ...choice, order }));
  if (ids.length === 0 && (await quoteHelp(dialogue, textOf(request), ...buttons))) return;
  const order = choice.order && turn.user !== null ? await lookUp(dialogue, choice.order) : undefined;
  const lines = [...(order && ids.length === 1 ? [standingOf(dialogue, order)] : []), phrases.onlyIfYouAsk];
  const about = ids.length === 1 ? choice.order : undefined;
  dialogue.say(lines.join(" "), { buttons: [...buttons, dialogue.button("menu")], order_id: about });
}

function remedyButton(dialogue: Dialogue, choice: Offered): Button {
  const { buttons } = dialogue.phrases;
  const { kind, order } = choice;
  if (choice.kind === "change" && choice.edit) return { label: buttons[`${choice.edit}Item`], choice };
  if (kind === "withdraw" || kind === "exchange" || kind === "change") return { ...dialogue.button(kind), choice };
  return { label: order ? buttons[`${kind}Order`](order) : buttons[kind], choice };
}

export function askWhich(dialogue: Dialogue, request: Request, guesses: Topic[]): void {
  const topics: Topic[] = [...guesses.filter((topic) => topic !== "other"), "other"];
  const buttons = topics.map((topic) => buttonFor(dialogue, request, topic));
  dialogue.say(dialogue.phrases.unsure, { buttons: [...new Map(buttons.map((it) => [it.label, it])).values()] });
}

export function buttonFor(dialogue: Dialogue, request: Request, topic: Topic): Button {
  const labelled = (
    kind: "track" | "refund_status" | "change" | "address" | "problem" | "question",
    choice: Choice,
  ) => {
    return { label: dialogue.phrases.buttons[kind], choice };
  };
  switch (topic) {
    case "cancel":
    case "refund":
    case "return":
      return remedyButton(dialogue, remedyIn(request, topic));
    case "track":
    case "refund_status":
      return labelled(topic, { kind: topic, order: request.orders[0] });
    case "change":
      return labelled(topic, changeIn(dialogue, request));
    case "address":
      return labelled(topic, moveIn(request));
    case "problem":
      return labelled(topic, reportIn(request));
    case "question":
      return labelled(topic, { kind: topic, text: clipped(textOf(request)) });
    case "order":
    case "product":
      return dialogue.button("products");
    default:
      return dialogue.button(topic === "other" ? "menu" : "person");
  }
}
