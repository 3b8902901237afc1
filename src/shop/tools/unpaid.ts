import { type Refusal, refuse } from "../../runtime/index.ts";
import { hasRoomForUnpaid, UNPAID_LIMIT } from "../decisions/unpaid.ts";
import type { Policy } from "../policy.ts";
import type { Context } from "./kit.ts";

/**
 * For an action that sets goods aside unpaid, in a new order or in the one named. A commit holds its customer's lock,
 * so conversations that confirm at once are counted one after the other.
 */
export async function refuseIfTooManyUnpaid(
  { data, user, now, language }: Context,
  policy: Policy,
  orderId?: string,
): Promise<Refusal | undefined> {
  const others = (await data.ordersThatMovedStock(user, now)).filter(({ id }) => id !== orderId);
  return hasRoomForUnpaid(others, policy) ? undefined : refuse(UNPAID_LIMIT, language.phrases.shop.order.unpaidLimit);
}
