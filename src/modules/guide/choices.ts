// Carries out a choice, whether it was pressed or typed.
import type { Choice, Intent } from "../../desk/buttons.ts";
import { askQuantity, order, showBasket } from "./basket.ts";
import { browse } from "./catalogue.ts";
import type { Dialogue } from "./dialogue.ts";
import { callPerson, helpWith } from "./help.ts";
import { cancel, track } from "./orders.ts";
import { refund, refundStatus } from "./refunds.ts";
import { sendBack } from "./returns.ts";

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
    case "person":
      // The last message is the button's label. The one before says what it is about.
      return callPerson(dialogue, dialogue.turn.history.filter(({ by }) => by === "user").at(-2)?.text);
    default:
      return helpWith(dialogue, choice);
  }
}

function intentOf({ kind }: Choice): Intent {
  if (kind === "menu") return "other";
  if (kind === "products") return "product";
  return kind === "product" || kind === "basket" ? "order" : kind;
}
