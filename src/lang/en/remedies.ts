// What customers read in English of claims, returns, withdrawal and delivery. Amounts and dates arrive formatted.
import { PERSON } from "./shop.ts";

export const remedies = {
  deliversOnlyTo: (countries: string) => `We deliver only to these countries: ${countries}.`,
  withDelivery: (amount: string) => `That includes ${amount} for delivery.`,
  goodwill: (order: string, amount: string) => `Goodwill refund of ${amount} on order ${order}.`,
  tooLateToCancel: (order: string) =>
    `Order ${order} had already left, so we could not cancel it. You can ask here to return it once it arrives.`,
  tooLateToMove: (order: string) => `Order ${order} had already left, so it goes to its earlier address. ${PERSON}`,
  tooLateToRemove: (order: string) =>
    `Those items of order ${order} had already left, so they stay in it. You can ask here to return them once they arrive.`,

  returns: {
    portal: (link: string) => `You can arrange the return here: ${link}`,
    fee: (amount: string) => `A fee of ${amount} applies.`,
    notAccepted: (goods: string) => `We could not accept these: ${goods}. ${PERSON}`,
  },

  claim: {
    recaps: {
      damaged: (order: string) => `Damaged, in order ${order}:`,
      wrong_item: (order: string) => `Ordered in ${order}, and something else came:`,
      missing: (order: string) => `Missing from order ${order}:`,
      lost: (order: string) => `Never received, from order ${order}:`,
    },
    replacement: "We send these again, free of charge. You need not send anything back.",
    notSent: "What has not left yet will not be sent.",
    replacementBooked: (order: string) =>
      `Your free replacement for order ${order} is booked. We will tell you here when there is news of it.`,
    replacementOrdered: (order: string) => `The replacement for order ${order} is being prepared for shipping.`,
    replacementDropped: (order: string) =>
      `Our team could not send the replacement for order ${order}. You can ask here for another remedy.`,
    notLostYet: (order: string, date: string) =>
      `Order ${order} may still be on its way. If it has not come by ${date}, tell me and I can treat it as lost.`,
    mayTurnUp: (order: string, date: string) =>
      `Order ${order} is marked as delivered, and such parcels often turn up with a neighbour or at a pick-up point. If it has not by ${date}, tell me and I can treat it as lost.`,
  },

  withdrawal: {
    /** In the first person, since confirming it is the customer's own declaration. */
    recap: (order: string) => `I withdraw from the contract for these goods of order ${order}:`,
    receipt: (order: string) => `We have received your withdrawal for order ${order}.`,
    notSent: "Those that have not left yet will be held back, so you send back only what you have received.",
    hasLeft: (order: string) =>
      `Order ${order} could not be stopped. Your withdrawal stands, so please send the goods back once they arrive.`,
  },

  /** By code. Each is given the order's id. */
  refusals: {
    return_first: (order: string) =>
      `For order ${order}, we refund goods once they are sent back. You can ask for a return, or tell me if something is wrong with them.`,
    item_excluded: (order: string) =>
      `One of those items in order ${order} is of a kind that we do not take back. ${PERSON}`,
    status_unknown: (order: string) =>
      `Order ${order} has a status that I do not know, so I cannot change or refund it. ${PERSON}`,
    other_currency: (order: string) => `Order ${order} is in another currency, so I cannot work that out. ${PERSON}`,
    delivery_fee_differs: (order: string) =>
      `Delivery to that country does not cost the same, so I cannot send order ${order} there. ${PERSON}`,
    unknown_product: () => "I cannot find one of those products in the catalogue.",
    item_unavailable: () => "One of those products is not available in that quantity.",
    quantity_limit: (order: string) =>
      `That would put more of one product in order ${order} than I can accept. ${PERSON}`,
    nothing_left_to_ship: (order: string) => `That would leave nothing in order ${order}. I can cancel it instead.`,
    problem_not_covered: () => `Our team has to look at that kind of problem. ${PERSON}`,
    only_replaced: () => `For that problem I can offer a replacement, but not a refund. ${PERSON}`,
    only_refunded: () => `For that problem I can offer a refund, but not a replacement. ${PERSON}`,
    not_shipped_yet: (order: string) => `Order ${order} has not been shipped yet.`,
    still_to_come: (order: string) =>
      `Some of those items of order ${order} have not left yet, and are still to come. If you would rather not wait, tell me that they are missing and ask for a refund.`,
    already_claimed: (order: string) =>
      `Order ${order} does not have that many of those items left that have had no replacement, refund or return. ${PERSON}`,
    claim_window_closed: (order: string) => `The time to report a problem with order ${order} has passed. ${PERSON}`,
    photo_needed: () => "Please send me a photo that shows the problem, and I can go on.",
    replacement_unavailable: () =>
      "One of those items is out of stock, so I cannot replace it. You can ask for a refund, or for a person.",
    partly_refunded: (order: string) =>
      `Part of order ${order} has a refund already, so I cannot replace all of that as well. ${PERSON}`,
    already_replaced: (order: string) =>
      `The goods of order ${order} have had a replacement, so I cannot give back more. ${PERSON}`,
    nothing_to_refund: (order: string) => `Those items of order ${order} cost nothing, so there is nothing to refund.`,
    goodwill_used: (order: string) => `Order ${order} has already had a goodwill refund. ${PERSON}`,
    nothing_left_to_withdraw: (order: string) =>
      `Everything in order ${order} already has a return or a refund. ${PERSON}`,
  },
};
