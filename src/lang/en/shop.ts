// What the shop's code says to customers in English. Amounts arrive formatted.

export const PERSON = "I can put you through to a person if you like.";
const WILL_TELL = "We will tell you here once it is confirmed.";

const nothingPaid = (order: string) => `Nothing has been paid on order ${order}, so there is nothing to refund.`;
const alreadyRefunded = (order: string) => `Order ${order} has already been refunded in full.`;

export const shop = {
  orderNotFound: "I cannot find that order among yours.",
  productNotFound: "I cannot find that product in the catalogue.",
  nearProducts: (names: string) => `That is not an exact SKU. The closest: ${names}.`,
  noAccount: `Your account is not in the shop's records yet. ${PERSON}`,
  shopUnreachable: `I cannot reach the shop's records just now. Please try again in a moment. ${PERSON}`,
  customerNotFound: "There is no such customer.",
  /** Ends a list of items that is cut short. */
  andMore: (count: number) => `… and ${count} more`,

  order: {
    recap: (lines: string, shipping: string, total: string) =>
      `Here is your order:\n${lines}\nShipping: ${shipping}\nTotal: ${total}`,
    goesTo: (address: string) => `Delivery address: ${address}`,
    noAddress: "Our team will ask you for a delivery address.",
    receipt: (order: string, total: string) =>
      `Your order ${order} is placed, for ${total}. Nothing has been charged: our team will contact you about payment and delivery.`,
    receiptWithLink: (order: string, total: string) =>
      `Your order ${order} is placed, for ${total}. Nothing has been charged: a link to pay follows here in a moment.`,
    unknownCustomer: `Your account is not in the shop's records yet, so I cannot order for you. ${PERSON}`,
    outOfStock: (name: string, left: number) =>
      `${left === 0 ? `${name} is out of stock.` : `We only have ${left} left of ${name}.`} ${PERSON}`,
    quantityLimit: (name: string, most: number) => `I can order at most ${most} of ${name} at a time. ${PERSON}`,
    totalLimit: (most: string) => `I cannot take an order of more than ${most}. ${PERSON}`,
    unpaidLimit: `You already have orders waiting to be paid, so I cannot set more goods aside until one is paid or cancelled. ${PERSON}`,
  },

  refund: {
    recap: (order: string, amount: string) => `Refund of ${amount} on order ${order}.`,
    goesTo: (method: string) => `It goes back to your ${method}.`,
    receipt: (order: string, amount: string) =>
      `Your refund of ${amount} on order ${order} is booked. Our team will pay it back to you.`,
    requested: (order: string, amount: string) =>
      `Your refund of ${amount} on order ${order} is requested, and pending at our payment service. We will tell you here once it is paid.`,
    invalid_amount: "The amount must be above zero, with no more decimals than the currency has.",
    not_shipped: (order: string) =>
      `Only a shipped or delivered order can be refunded here, and ${order} is not. ${PERSON}`,
    nothing_paid: nothingPaid,
    already_refunded: alreadyRefunded,
    refund_in_progress: (order: string) => `A refund of all that is left on order ${order} is already under way.`,
    exceeds_refundable: (order: string, most: string) => `At most ${most} can be refunded on order ${order}.`,
  },

  cancel: {
    recap: (order: string) => `Cancel order ${order}.`,
    moreLines: (count: number) =>
      `… and ${count} more. The whole order will be cancelled; ask me about it to see the rest.`,
    receipt: (order: string) => `Your order ${order} is cancelled.`,
    requested: (order: string) => `The cancellation of order ${order} is requested. ${WILL_TELL}`,
    reasons: (reasons: string) => `I can cancel an order only for one of these reasons: ${reasons}. ${PERSON}`,
  },

  orderAddress: {
    recap: (order: string, address: string) => `New delivery address for order ${order}: ${address}`,
    receipt: (order: string, address: string) => `The delivery address of order ${order} is now: ${address}`,
    requested: (order: string, address: string) =>
      `A new delivery address is requested for order ${order}: ${address}. ${WILL_TELL}`,
  },

  customerAddress: {
    recap: (address: string) => `New address for your account (existing orders keep theirs): ${address}`,
    receipt: (address: string) => `The address of your account is now: ${address}`,
  },

  items: {
    recap: (order: string, swaps: string, oldTotal: string, total: string) =>
      `Change to order ${order}:\n${swaps}\nOld total: ${oldTotal}\nNew total: ${total}`,
    final: "Check that nothing is missing: after this, the order can be neither changed nor cancelled.",
    receipt: (order: string, oldTotal: string, total: string) =>
      `Your order ${order} is changed. Its total was ${oldTotal}, and is now ${total}.`,
  },

  payment: {
    recap: (order: string, amount: string, method: string) =>
      `Pay the ${amount} of order ${order} with your ${method} instead. Your earlier payment goes back to you once the new one is collected.`,
    receipt: (order: string, amount: string, method: string) =>
      `Your request is booked for order ${order}. Our team will collect ${amount} from your ${method}, then pay your earlier payment back.`,
  },

  return: {
    recap: (order: string) => `Return from order ${order}:`,
    receipt: (order: string) => `Your return on order ${order} is booked.`,
    requested: (order: string) => `Your return on order ${order} is requested, for our team to accept.`,
  },

  exchange: {
    recap: (order: string) => `Exchange on order ${order}:`,
    costs: (old: string, next: string) => `What you send back cost ${old}, and what you get costs ${next}.`,
    receipt: (order: string) =>
      `Your exchange on order ${order} is booked, and our team will ship the replacement once your items arrive.`,
  },

  /** Said of returns and exchanges alike. */
  returns: {
    howToSend: "Our team will tell you how to send the items back.",
    back: (amount: string, method: string) => `Once we have received them, ${amount} goes back to your ${method}.`,
    toCollect: (amount: string, method: string) =>
      `Once we have received them, our team will collect ${amount} from your ${method}.`,
    nothingDue: "There is nothing to pay or to refund.",
    once: "Check that nothing is missing: an order can have only one return or exchange.",
  },

  money: {
    back: (amount: string, method: string) => `${amount} goes back to your ${method}.`,
    booked: (amount: string, method: string) =>
      `A refund of ${amount} is booked, which our team will pay to your ${method}.`,
    requested: (amount: string, method: string) =>
      `A refund of ${amount} to your ${method} is pending, and we will tell you here once it is paid.`,
    toCollect: (amount: string, method: string) => `Our team will collect ${amount} more from your ${method}.`,
  },

  /** By code. Each is given the order's id. */
  refusals: {
    order_cancelled: (order: string) => `Order ${order} is cancelled.`,
    too_late_to_change: (order: string) => `It is too late for me to change or cancel order ${order}. ${PERSON}`,
    change_in_progress: (order: string) => `An earlier request about order ${order} is still under way. ${PERSON}`,
    already_changed: (order: string) => `Order ${order} has already been changed, so I cannot do that. ${PERSON}`,
    payment_outstanding: (order: string) =>
      `Our team has yet to collect the payment for the last change to order ${order}. ${PERSON}`,
    refund_in_progress: (order: string) => `A refund on order ${order} has to be settled first. ${PERSON}`,
    total_limit: (order: string) => `That would take order ${order} past the most that I can accept. ${PERSON}`,
    item_not_in_order: (order: string) => `One of those items is not in order ${order}.`,
    quantity_exceeded: (order: string) => `Order ${order} does not have that many of one of those items left.`,
    item_not_returnable: (order: string) =>
      `One of those items in order ${order} is not marked as shipped, or is not something that can be sent back. ${PERSON}`,
    same_variant: () => `An item can only be swapped for a different variant. ${PERSON}`,
    not_a_variant: () => "An item can only be swapped for another variant of the same product.",
    variant_unavailable: () => "One of the new variants is not available in that quantity.",
    unknown_payment_method: () => "I cannot find that payment method among yours.",
    gift_card_insufficient: () => "The gift card's balance is too low for that.",
    refund_method_not_allowed: (order: string) =>
      `The money cannot go back to that payment method. It can go to the one that paid for order ${order}.`,
    same_payment_method: (order: string) => `That is already the payment method of order ${order}.`,
    no_payment_to_move: (order: string) => `Order ${order} has no payment to move. ${PERSON}`,
    not_delivered: (order: string) => `Order ${order} has not been delivered, so nothing can be sent back yet.`,
    return_window_closed: (order: string) => `The time to send back items of order ${order} has passed. ${PERSON}`,
    already_returned: (order: string) => `Order ${order} already has its one return or exchange. ${PERSON}`,
    nothing_paid: nothingPaid,
    already_refunded: alreadyRefunded,
  },

  /** The `method` of the phrases above. Its label may follow, as in "card Visa 4242". */
  methods: {
    original: "original payment method",
    card: "card",
    paypal: "PayPal account",
    gift_card: "gift card",
    other: "payment method",
  },

  /** What customers hear when staff have done their part. */
  notices: {
    paidBack: (order: string, amount: string) => `Our team has paid back ${amount} on order ${order}.`,
    refundDropped: (order: string, amount: string) =>
      `Our team has closed the refund of ${amount} on order ${order} without paying it. ${PERSON}`,
    paid: (order: string) => `We have received your payment for order ${order}.`,
    shipped: (order: string) => `Your order ${order} has been shipped.`,
    cancelledUnpaid: (order: string) => `Your order ${order} was not paid, so it is cancelled.`,
    changeUndone: (order: string) =>
      `We could not collect the payment for the change to order ${order}, so the order is back as it was.`,
    changeDropped: (order: string) =>
      `Our team could not do what you asked about order ${order}, so it stays as it was. ${PERSON}`,
    received: (order: string) => `We have received the items that you sent back from order ${order}.`,
    returnRefused: (order: string) =>
      `Our team has closed your return or exchange on order ${order} without accepting it. ${PERSON}`,
    replacementShipped: (order: string) => `The replacement for order ${order} has been shipped.`,
  },

  /** What customers hear when a connector has done its part, or could not. */
  connectorTasks: {
    refunded: (order: string, amount: string) =>
      `Your refund of ${amount} on order ${order} has been paid. Your bank may take a few days to show it.`,
    refundFailed: (order: string, amount: string) =>
      `Your refund of ${amount} on order ${order} did not go through. Our team will take it up.`,
    refundUnknown: (order: string, amount: string) =>
      `We cannot tell yet whether your refund of ${amount} on order ${order} went through. Our team will check.`,
    withStaff: (order: string) => `We could not confirm your request about order ${order}. Our team will take it up.`,
    link: (order: string, link: string) => `You can pay for order ${order} here: ${link}`,
    noLink: (order: string) => `Order ${order} cannot be paid by link now. Our team will contact you about payment.`,
  },

  handoff: {
    recap: "Hand the conversation to a person.",
    receipt: (ticket: string) =>
      `I have passed this conversation to our team (ticket ${ticket}). A person will answer you here.`,
  },
};
