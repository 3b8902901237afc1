// Carries out a choice, whether it was pressed or typed.
import type { Choice, Intent } from "../../desk/buttons.ts";
import { changeAddress } from "./address.ts";
import { askQuantity, order, showBasket } from "./basket.ts";
import { browse } from "./catalogue.ts";
import { cancel, change } from "./changes.ts";
import type { Dialogue } from "./dialogue.ts";
import { isDraftAtHand } from "./draft.ts";
import { exchange } from "./exchanges.ts";
import { answerQuestion, callPerson } from "./help.ts";
import { invoice } from "./invoices.ts";
import { reportProblem } from "./problems.ts";
import { goodwill, refund, refundStatus } from "./refunds.ts";
import { sendBack } from "./returns.ts";
import { track } from "./tracking.ts";
import { withdraw } from "./withdrawal.ts";

export async function follow(dialogue: Dialogue, choice: Choice): Promise<void> {
  dialogue.intent ??= intentOf(choice);
  switch (choice.kind) {
    case "menu":
      return dialogue.showMenu(dialogue.phrases.menu);
    case "products":
      return browse(dialogue);
    case "product":
      return askQuantity(dialogue, choice.sku);
    case "basket":
      return choice.sku ? askQuantity(dialogue, choice.sku, choice.items) : showBasket(dialogue, choice.items);
    case "order":
      return order(dialogue, choice.items);
    case "track":
      return track(dialogue, choice);
    case "refund":
      return refund(dialogue, choice);
    case "refund_status":
      return refundStatus(dialogue, choice);
    case "cancel":
      return cancel(dialogue, choice);
    case "return":
      return sendBack(dialogue, choice);
    case "exchange":
      return exchange(dialogue, choice);
    case "withdraw":
      return withdraw(dialogue, choice);
    case "problem":
      return reportProblem(dialogue, choice);
    case "change":
      return change(dialogue, choice);
    case "address":
      return changeAddress(dialogue, choice);
    case "goodwill":
      return goodwill(dialogue, choice);
    case "invoice":
      return invoice(dialogue, choice);
    case "question":
      return answerQuestion(dialogue, choice);
    case "person": {
      // The last message is the button's label. The request under way, or else the message before, says what it is about.
      const before = dialogue.turn.history.filter(({ by }) => by === "user").at(-2)?.text;
      const draft = isDraftAtHand(dialogue.turn.history) ? dialogue.draft : undefined;
      return callPerson(dialogue, choice.text ?? ((draft && "text" in draft && draft.text) || before));
    }
  }
}

export function intentOf({ kind }: Choice): Intent {
  switch (kind) {
    case "menu":
    case "invoice":
      return "other";
    case "products":
      return "product";
    case "product":
    case "basket":
      return "order";
    case "exchange":
    case "withdraw":
      return "return";
    case "goodwill":
      return "refund";
    default:
      return kind;
  }
}
