// All that the desk's code says or mails to customers in English. Amounts and dates arrive formatted.

export const en = {
  away: (until: string) => `Our team is away until ${until}.`,
  awayMail: "If we have your e-mail address, you will get the answer there too.",
  /** Of the services behind the tools that guichet.yaml describes. */
  services: {
    notFound: "I found nothing under that.",
    noEmail: "That needs an e-mail address, and your account has none.",
    unreachable: "That service cannot be reached just now, so nothing was done. Please try again later.",
    refused: "That could not be done, and nothing has changed.",
  },
  notInHelp: "Our help pages do not say. I can put you through to a person if you like.",

  mail: {
    subject: (shop: string | undefined, topic: string) => (shop ? `${shop}: ${topic}` : topic),
    codeSubject: "Your sign-in code",
    code: (code: string, minutes: number) =>
      `Your code is ${code}\n\nType it in the chat's sign-in form within ${minutes} minutes. Nobody from our team will ever ask you for it.\n\nIf you did not ask for a code, you can ignore this e-mail.`,
    replySubject: "We have answered your message",
    outcomeSubject: "News of your request",
    greeting: "Hello,",
    staffWrote: (name: string, text: string) => `${name} wrote:\n${text}`,
    howToAnswer: (site: string | undefined) => `To answer, open the chat on ${site ?? "our site"}.`,
  },

  guide: {
    welcome: "Hello! This is an automatic menu. Pick an option, or type what you need, such as a product's name.",
    menu: "What else can I do for you?",
    thanks: "You are welcome!",
    whoIAm: "I am an automatic menu: neither a person nor an AI. You can ask for a person at any time.",
    notUnderstood: "I have no answer to that: this automatic menu knows only simple requests. A person can help.",
    failed: "Something went wrong on our side. Please try again, or ask for a person.",
    needsStaff: "Our team has to do that for you. Shall I put you through?",
    recapWaits: "Nothing has been done yet. Use Confirm or Decline on the recap above, or ask again.",
    signIn: "Please sign in first, so that I know whose account this is about.",

    catalogue: "Here is some of what we sell. You can also type a product's name.",
    emptyCatalogue: "The catalogue is empty for now.",
    noProduct: "I cannot find that in the catalogue. Here is some of what we sell:",
    found: "Here is what I found:",
    row: (title: string, amount: string, note: string | undefined) =>
      `• ${title}: ${amount}${note ? ` (${note})` : ""}`,
    inStock: "in stock",
    soldOut: "out of stock",
    fewLeft: (count: number) => `only ${count} left`,
    whichProduct: "Which one do you mean?",
    didYouMean: "Do you mean this one?",
    howMany: (name: string) => `${name}: how many would you like? Pick a number, or type one.`,
    tooManyItems: (most: number) => `I can take up to ${most} different products in one message.`,

    whichOrder: "Which order? You can also type its number.",
    noOrderTo: {
      track: "I see no order on your account.",
      refund: "I see no shipped or delivered order with anything left to refund.",
      cancel: "I see no order that can still be cancelled: that is only possible before it ships.",
      return: "I see no shipped or delivered order with anything left to return.",
    },
    wholeRefund: "This is for all that can be refunded. For a part of it, type the amount.",
    whichItem: "What would you like to return?",
    howManyBack: (name: string) => `${name}: how many are you returning?`,
    standing: (order: string, status: string) => `Order ${order} ${status}.`,
    status: {
      pending: "has been received, and has not shipped yet",
      processing: "is being prepared",
      partly_shipped: "has partly shipped",
      shipped: "is on its way",
      delivered: "has been delivered",
      cancelled: "was cancelled",
    },
    shortStatus: {
      pending: "Not shipped yet",
      processing: "Being prepared",
      partly_shipped: "Partly shipped",
      shipped: "On its way",
      delivered: "Delivered",
      cancelled: "Cancelled",
    },
    total: (amount: string) => `Total: ${amount}`,
    refunded: (amount: string) => `Refunded: ${amount}`,
    refundPending: (amount: string) => `Refund under way: ${amount}`,
    cancellationRequested: "Its cancellation is requested, and not confirmed yet.",
    tracking: (parcel: string) => `Tracking: ${parcel}`,
    noTracking: "I have no tracking number for it.",

    sorry: "I am sorry about that.",
    personReason: (lastMessage: string | undefined) =>
      `The customer asked for a person.${lastMessage ? ` Last message: ${lastMessage}` : ""}`,
    problemReason: (message: string) => `Problem with a delivery: ${message}`,

    buttons: {
      products: "See products",
      track: "Track an order",
      refund: "Ask for a refund",
      cancel: "Cancel an order",
      return: "Return an item",
      everything: "The whole order",
      myOrders: "See my orders",
      person: "Talk to a person",
      menu: "Back to the menu",
      signedIn: "I have signed in",
      buy: (name: string) => `Order ${name}`,
      wants: (what: string) => `I would like to have ${what}`,
      aboutOrder: (order: string) => `Order ${order}`,
    },
  },
};
