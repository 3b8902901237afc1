// The right of withdrawal: which order, and all of it or which items. No reason is asked.
import type { ChoiceOf } from "../../desk/buttons.ts";
import { WITHDRAW_TOOL } from "../../shop/tools/withdraw.ts";
import type { Dialogue } from "./dialogue.ts";
import { chosenGoods, goodsOf, itemsOf } from "./goods.ts";
import { chosenOrder, remediesFor } from "./orders.ts";

export async function withdraw(dialogue: Dialogue, asked: ChoiceOf<"withdraw">): Promise<void> {
  const { phrases, turn } = dialogue;
  if (!dialogue.offers("withdraw")) return dialogue.offer(phrases.needsStaff, "person", "menu");
  const toGuest = `${phrases.signIn} ${phrases.withdrawAsGuest(turn.language.phrases.withdrawal.open)}`;
  const order = dialogue.requireCustomer(asked, toGuest) && (await chosenOrder(dialogue, asked));
  if (!order) return;
  const { order_id: id } = order;
  const offered = goodsOf(order);
  const action = {
    tool: WITHDRAW_TOOL,
    line: phrases.preparing.withdrawal(id),
    instead: () => remediesFor(dialogue, order, "track"),
  };

  // Given no items, the shop takes all that the customer still has, and refunds the delivery too.
  if (asked.everything || offered.length === 0) {
    const hasParts = offered.length > 1 || offered.some(({ quantity }) => quantity > 1);
    const line = hasParts ? `${action.line} ${phrases.wholeWithdrawal}` : action.line;
    return dialogue.propose({ ...action, line, args: { order_id: id }, draft: { ...asked, order: id } });
  }
  const chosen = await chosenGoods(dialogue, order, asked, { offered, which: phrases.whichPart });
  if (!chosen) return;
  dialogue.propose({ ...action, args: { order_id: id, items: itemsOf(chosen.goods) }, draft: chosen.choice });
}
