// What staff read in English: their tasks, and the reasons for tickets. Amounts arrive formatted.

export const staff = {
  choices: {
    done: "Done",
    not_done: "Not done, and not to be",
    too_late: "Too late: it has left",
    paid: "Payment received",
    not_paid: "Not paid",
    found: "Found: the service has paid it",
    paid_back: "Paid back",
    already_paid: "I had already paid it",
    dropped: "Not paid, and not to be",
    shipped: "Shipped",
    not_shipped: "Not shipped",
    received: "Received",
    restocked: "Received, and back in stock",
    already_refunded: "Received, and already refunded in the shop",
    refused: "Refused, or never came",
    ours: "It is the same refund",
    separate: "It is another refund",
  },
  draftWaits: "Draft mode: the team answers",
  paidAnotherWay: "Paid another way",
  noAddress: "an address to ask the customer for",
  payRefund: (order: string, amount: string, method: string) => `Pay back ${amount} on order ${order} (${method}).`,
  refundFailed: (order: string, amount: string, payment: string, _id: string) =>
    `The refund of ${amount} on order ${order} (payment ${payment}) failed. Pay it another way, or drop it.`,
  refundUnknown: (order: string, amount: string, payment: string, id: string) =>
    `The refund of ${amount} on order ${order} may have been paid. Before you pay it yourself, look for ${id} among the refunds of payment ${payment}.`,
  lookAtProvider:
    "Look in the payment provider's own records too, since the shop may not list a refund that went through.",
  refundTicket: (order: string, amount: string) =>
    `The refund of ${amount} on order ${order} was not completed. It waits among the tasks.`,
  settleCancellation: (order: string) =>
    `The cancellation of order ${order} is not confirmed. If it can still be stopped, cancel it in your own system without a refund: what was paid goes back once this is done.`,
  settleAddress: (order: string, address: string) =>
    `The new address of order ${order} is not confirmed. If there is still time, send it to ${address}.`,
  collectedTwiceTicket: (order: string) =>
    `Order ${order} was marked as paid here, and has been ordered at its link too. Check that it was not paid twice.`,
  changeTicket: (order: string) => `A request about order ${order} was not completed. It waits among the tasks.`,
  hasLink: "The customer has a payment link: this task closes by itself when they pay.",
  paidTwiceTicket: (order: string, amount: string) =>
    `The refund of ${amount} on order ${order} was paid another way, and the payment service has now paid it too.`,
  collect: (order: string, amount: string, method: string) =>
    `Collect ${amount} (${method}) for a change to order ${order}, before it ships. If it is not paid, the change is undone.`,
  fulfil: (order: string, amount: string, goods: string) =>
    `Collect ${amount} for order ${order}, placed in chat: ${goods}. If it is not paid, it is cancelled.`,
  ship: (order: string, goods: string, address: string) => `For order ${order}, ship ${goods} to ${address}.`,
  stop: (order: string) =>
    `Stop order ${order}: do not ship it, and cancel it in your own system. The customer is told once you have.`,
  shipReplacement: (order: string, goods: string, address: string) =>
    `For order ${order}, ship a free replacement of ${goods} to ${address}.`,
  holdBack: (order: string, goods: string) =>
    `These goods of order ${order} are refunded, so ship none of them that have not left: ${goods}.`,
  changeItems: (order: string, goods: string) => `Change order ${order} before it ships: ${goods}.`,
  changeAddress: (order: string, address: string) => `Send order ${order} to ${address} instead.`,
  changeCustomer: (customer: string, address: string) =>
    `In your own system, change the address of customer ${customer} to ${address}.`,
  receive: (order: string, goods: string) =>
    `Tell the customer how to send back these goods of order ${order}, then receive them: ${goods}.`,
  receiveOnly: (order: string, goods: string) => `Receive these goods of order ${order}: ${goods}.`,
  collectFirst: (amount: string, method: string) => `Collect ${amount} (${method}) before you mark them received.`,
  thenRefund: (amount: string, method: string) => `That books a refund of ${amount} (${method}).`,
  nothingToRefund: "All that was paid has been refunded since, so that books no refund.",
  checkOverlap: (order: string, amount: string, inFiles: string) =>
    `Your own records now show ${inFiles} refunded on order ${order}. Is ${amount} of that a refund that was booked here?`,
  grounds: {
    damaged: "Reported as damaged.",
    wrong_item: "The customer got another item.",
    missing: "Reported as missing.",
    lost: "Reported as lost.",
    goodwill: "A gesture of goodwill.",
    withdrawal: "The customer has withdrawn from the contract.",
  },
  reason: (reason: string) => `Reason given: “${reason}”`,
  warnings: {
    stopFirst: "Wait: stop the goods first. If they have left, this refund is dropped.",
    refundHasGone: "Its refund is already paid. If the goods have left, have them sent back or collect it again.",
    holdBackWithdrawn:
      "Part of this order has not left. Keep what is withdrawn from leaving, and count it as received.",
    doNotCollect: (order: string, amount: string) =>
      `Order ${order} is cancelled: do not collect its ${amount}. If you already have, say so and a refund is booked.`,
    overRefunded: (order: string, amount: string, excess: string) =>
      `Do not pay the refund of ${amount} on order ${order}: with those in your own records, its refunds would pass what was paid by ${excess}.`,
    allInFiles: (order: string, amount: string) =>
      `Your own records already show the refund of ${amount} on order ${order}: do not pay it again.`,
    partInFiles: (part: string, whole: string) =>
      `Your own records already show ${part} of this refund of ${whole}, so only the rest is owed.`,
    refundedOutside: (amount: string) =>
      `Your own records show ${amount} refunded on this order. Before you pay, check that this refund is not part of it.`,
    returnMayBeRefunded: (amount: string) =>
      `The shop shows ${amount} refunded on this order. If that was for this return, answer that it is already refunded.`,
    doNotShip: (order: string) => `Order ${order} is cancelled: do not ship it.`,
    doNotChange: (order: string) => `Order ${order} is cancelled: there is nothing left to change.`,
    alreadyPaid: (order: string) => `Your own records show order ${order} as paid: do not collect it again.`,
    alreadyShipped: (order: string) => `Your own records show order ${order} as shipped: do not ship it again.`,
    withdrawnSince: "The customer has withdrawn from goods of this order: check that they still want this replacement.",
    cancelledSince: "This order has been cancelled since: check what the customer is still owed.",
    shippedSince: "All or part of this order has already shipped.",
    cancellationAwaitsApproval: "Wait: the cancellation of this order awaits approval. Decide on it first.",
    changeAwaitsApproval: "Wait: a change to this order awaits approval. Decide on it first.",
    cancellationPending: "Wait: the cancellation of this order has been asked for, and is not confirmed yet.",
    addressPending: "Wait: a new address for this order has been asked for, and is not confirmed yet.",
    changeUnpaid: "Wait: a change to this order has not been paid for yet, and may be undone.",
  },

  /** Parts of a request as staff read it, where the customer's own recap says "you" or "I". */
  requests: {
    withdrawal: (order: string) => `Withdrawal from order ${order}:`,
    payment: (order: string, amount: string, method: string) =>
      `Collect the ${amount} of order ${order} another way (${method}), then pay the earlier payment back.`,
    back: (amount: string, method: string) => `${amount} goes back to the customer (${method}).`,
    collect: (amount: string, method: string) => `${amount} is to be collected from the customer (${method}).`,
    backOnArrival: (amount: string, method: string) =>
      `Once the goods are received, ${amount} goes back to the customer (${method}).`,
    collectOnArrival: (amount: string, method: string) =>
      `Once the goods are received, ${amount} is to be collected from the customer (${method}).`,
    replacement: (worth: string, address: string) =>
      `A free replacement worth ${worth} is sent to ${address}. Nothing is sent back.`,
  },
  /** By code, the refusals whose words for customers would not suit staff. */
  refusals: {
    order_not_found: "This customer has no such order.",
    order_cancelled: "This order is cancelled, or its cancellation is under way.",
    shop_unreachable: "The shop's records cannot be reached just now. Try again in a moment.",
    not_shipped: "Only an order that has shipped whole can be refunded. Cancel it, or take items out.",
    too_late_to_change: "All or part of this order has shipped, so it cannot be changed or cancelled.",
    change_in_progress: "An earlier request about this order is still under way.",
    already_changed: "This order has had as many changes of payment as the shop allows.",
    payment_outstanding: "The payment for the last change to this order has to be collected first.",
    refund_in_progress: "An earlier refund on this order is waiting, and has to be settled first.",
    total_limit: "That would take the order past the shop's largest total.",
    quantity_limit: "That is more of one product than the shop allows in an order.",
    item_not_returnable: "One of those items has not shipped, or is not something that can be sent back.",
    item_excluded: "One of those items is excluded from returns.",
    same_variant: "An item can only be swapped for a different variant.",
    unknown_product: "One of those products is not in the catalogue.",
    unknown_payment_method: "The customer has no such payment method.",
    no_payment_to_move: "This order has no payment to move.",
    other_currency: "This order is in another currency than the catalogue and gift cards, so that cannot be priced.",
    delivery_fee_differs: "Delivery to that country does not cost the same, so this order cannot be sent there.",
    nothing_left_to_ship: "That would leave nothing in the order. Cancel it instead.",
    not_lost_yet: "This parcel is not due yet, so it does not count as lost.",
    still_to_come: "Some of those items have not left yet. They can only be refunded, as missing.",
    already_claimed: "Some of those items have already been replaced, refunded or returned.",
    replacement_unavailable: "One of those items is out of stock, so it can only be refunded.",
    partly_refunded: "Part of this order is refunded already, so not all of that can be replaced as well.",
    already_replaced: "The goods of this order have been replaced, so no more can go back.",
    goodwill_used: "This order has already had a goodwill refund.",
    nothing_left_to_withdraw: "Everything in this order already has a return or a refund.",
    intent_running: "Another request is still being carried out. Try again in a moment.",
    intent_unknown: "Nobody knows yet whether an earlier request went through. Answer that under Tasks first.",
    commit_failed: "Something went wrong on the server, and nothing was changed.",
  },

  ticketReason: (cause: string, lastMessage: string) =>
    `The assistant could not finish (${cause}). Last message: ${lastMessage}`,
  unknownTicket: (id: string, recap: string) =>
    `The assistant could not finish (outcome_unknown). Find out whether ${id} went through: ${recap}`,
  personReason: (lastMessage: string | undefined) =>
    `The customer asked for a person.${lastMessage ? ` Last message: ${lastMessage}` : ""}`,
  unansweredReason: (message: string) => `Guided mode has no answer to this message: ${message}`,
  problemReason: (message: string) => `Problem with a delivery: ${message}`,
  /** Why a message that came by a channel was kept from the assistant. */
  holds: {
    too_large: "A message was too long, or too large, to be read whole.",
    unreadable: "A message, or one of its files, could not be read.",
    failed: "A message could not be answered, after several tries.",
    forged: "The sender's address failed its DMARC check, and may be forged. Nothing was answered.",
    no_sender: "A message names no address to answer. Nothing was answered.",
    loop: "This address keeps writing, and may be a machine. The assistant no longer answers it.",
    not_set_up: "Answering needs GUICHET_URL and GUICHET_SECRET, and GUICHET_SMTP_URL for mail. Nothing was answered.",
    taken_up: "Staff took up a message that had been set aside.",
  },

  coordinator: {
    unknownCustomer: (customer: string) => `Rejected: there is no customer ${customer}. Nothing was refunded.`,
    notVerified: (customer: string, reason: string) =>
      `Rejected: customer ${customer} could not be verified (${reason}). Nothing was refunded.`,
    refunded: (customer: string, receipt: string) => `Customer ${customer} is verified. Their receipt: ${receipt}`,
    withStaff: (customer: string, order: string) =>
      `Customer ${customer} is verified. The refund on order ${order} was not completed, and waits among staff's tasks.`,
    awaiting: (customer: string, recap: string, approval: string) =>
      `Customer ${customer} is verified. ${recap} It waits for staff to approve ${approval}.`,
    notRefunded: (why: string) => `Nothing was refunded. ${why}`,
    noSuchOrder: (order: string) => `This customer has no order ${order}.`,
    modelFailed: (reason: string) =>
      `The shop's rules allow this refund, but the model did not carry it out (${reason}).`,
  },
};
