// Code answers in the model's place when it is sure. Whatever leaves a doubt goes to the model.
import { DAY_MS } from "../../../base/time.ts";
import type { Desk } from "../../../desk/desk.ts";
import { isPlainAnswer } from "../../../desk/endings.ts";
import type { Interception } from "../../../desk/module.ts";
import { orderCardsOf } from "../../../desk/order-cards.ts";
import { ownSettings } from "../../../desk/settings/live.ts";
import { withoutSignature } from "../../../lang/letters.ts";
import type { CodeTurn, Json, Message } from "../../../runtime/index.ts";
import { Dialogue } from "../dialogue.ts";
import { callPerson } from "../help.ts";
import { showProgress } from "../refunds.ts";
import { showOrder } from "../tracking.ts";
import { orderThatAnswers } from "./orders.ts";
import { type PlainQuestion, type PlainRequest, plainRequestIn } from "./reading.ts";
import { plainSettings } from "./settings.ts";

/** Not the one within a link. */
const QUESTION_MARK = /\?(?!\w)/;

export async function answerIfPlain(turn: CodeTurn, desk: Desk, { isForModel }: Interception): Promise<boolean> {
  if (!isForModel || !ownSettings(desk, plainSettings).plain_answers) return false;
  const text = turn.channel === undefined ? turn.text : withoutSignature(turn.text, desk.shop.languages.all);
  const request = plainRequestIn(text, turn.language);
  if (!request || turn.history.findLast(({ by }) => by === "user")?.attachments) return false;

  const dialogue = new Dialogue({ ...turn, say: (words, extra) => turn.say(words, withoutButtons(extra)) }, desk);
  if (!(await answer(dialogue, request, answersSoFar(turn)))) return false;
  await dialogue.finish();
  return true;
}

async function answer(dialogue: Dialogue, request: PlainRequest, earlier: Message[]): Promise<boolean> {
  const { phrases, turn } = dialogue;
  // Once the model or staff have spoken, a message may lean on their words, which code cannot read.
  const standsAlone = earlier.every(isPlainAnswer);
  switch (request.kind) {
    case "greeting":
      // A second "hello?" asks whether anyone is there.
      if (earlier.length > 0) return false;
      dialogue.say(phrases.hello);
      return true;
    case "thanks":
      if (await mayBeReply(dialogue, earlier.at(-1))) return false;
      dialogue.say(phrases.thanks);
      return true;
    case "person":
      // Later on, the model has facts to give staff.
      if (!standsAlone) return false;
      dialogue.intent = "person";
      callPerson(dialogue, turn.text);
      return true;
    default:
      return standsAlone && answerQuestion(dialogue, request, earlier);
  }
}

async function answerQuestion(dialogue: Dialogue, question: PlainQuestion, earlier: Message[]): Promise<boolean> {
  const { phrases, turn } = dialogue;
  const intent = question.kind === "refund" ? "refund_status" : "track";
  dialogue.intent = intent;
  if (turn.user === null) {
    if (earlier.some(({ extra }) => "after_sign_in" in Object(extra))) return false;
    const choice = { kind: intent, order: question.order } as const;
    dialogue.say(phrases.signIn, { after_sign_in: { label: phrases.buttons.signedIn, text: turn.text, choice } });
    return true;
  }

  // Someone who asks again was not helped by the card.
  const shown = earlier.flatMap(orderCardsOf).map(({ order_id: id }) => id);
  if (shown.length > 0 && question.order === undefined) return false;
  const order = await orderThatAnswers(dialogue, question);
  if (!order || shown.includes(order.order_id)) return false;
  if (question.kind === "refund") showProgress(dialogue, [order]);
  else showOrder(dialogue, order);
  return true;
}

/** What the customer has been told of this matter. A chat goes on for months, so there only the last day counts. */
function answersSoFar({ history, channel }: CodeTurn): Message[] {
  const since = channel === undefined ? (history.at(-1)?.at ?? 0) - DAY_MS : 0;
  return history.filter(({ by, at }) => by !== "user" && at >= since);
}

/** After a question or a recap, "thanks" may mean yes or no. After nothing, it is for something that code has not seen. */
async function mayBeReply({ desk, turn }: Dialogue, last: Message | undefined): Promise<boolean> {
  if (!last || QUESTION_MARK.test(last.text)) return true;
  return (await desk.shop.conversation(turn.conversation).transcript()).proposal !== null;
}

/** A press would lead into guided mode, while this customer has the model to write to. */
function withoutButtons(extra: Json | undefined): Json {
  const { buttons: _buttons, ...rest } = Object(extra);
  return rest;
}
