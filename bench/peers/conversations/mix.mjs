// A shop's tickets, written as the conversations of script.mjs are. docs/performance.md gives the source of the shares.
// The tickets of one kind weigh the same. One in five status questions is plain, as among the held-out messages.
import { lookUp, search } from "./script.mjs";

const LIST = ["list_orders", {}];
const help = (query) => ["search_help", { query }];
const items = (sku, more) => [{ sku, quantity: 1, ...more }];
const ask = (says, looks, answers) => ({ says, looks, answers });
const YES = { says: "Yes" };

/** She has one order under way, as most people who ask after one do. The other tickets are Alice's, of the demo. */
export const CHLOE = { id: "C003", name: "Chloé", email: "chloe@example.com" };
export const CHLOES_ORDER = {
  id: "0200",
  customer_id: CHLOE.id,
  status: "shipped",
  paid: "36.00",
  parcels: [{ number: "6A20481937551", carrier: "Colissimo" }],
  lines: [{ sku: "CAFE-1KG", name: "Café 1 kg", quantity: 2, unit_price: "18.00" }],
};

const FIND_PARCEL = [LIST, lookUp("0200")];
const ON_ITS_WAY = "Your order 0200 has shipped with Colissimo, and is not late. Its tracking number is 6A20481937551.";
const parcel = (...turns) => ({ user: CHLOE.id, turns });

const RETURN_MUG = ["return_items", { order_id: "0106", items: items("TASSE-BLEU-L") }];
const AWAITED = "Your return from order 0106 is recorded. The refund of €15.00 follows once the mug has reached us.";
/** `earlier` is an action that the customer confirmed in another conversation. */
const refundStatus = (says, looks = [LIST, lookUp("0106")]) => ({
  earlier: RETURN_MUG,
  turns: [ask(says, looks, AWAITED)],
});

const question = (says, look, answers) => ({ turns: [ask(says, [look], answers)] });
const action = (says, looks, proposes) => ({ turns: [{ says, looks, proposes }, YES] });
const handOff = (says, reason, looks = []) => ({ turns: [{ says, looks, handsOff: reason }] });

export const MIX = {
  "order status": {
    share: 32,
    tickets: [
      parcel(ask("Hi, where is my order?", FIND_PARCEL, ON_ITS_WAY)),
      parcel(ask("ordered some coffee the other day, has it gone out yet", FIND_PARCEL, ON_ITS_WAY)),
      parcel(ask("I never got a tracking email for 0200", [lookUp("0200")], ON_ITS_WAY)),
      parcel(ask("wheres my parcle", FIND_PARCEL, ON_ITS_WAY)),
      parcel(
        ask("Still no sign of my delivery, can you check?", FIND_PARCEL, ON_ITS_WAY),
        ask("And who is the carrier again?", [], "It is Colissimo."),
      ),
    ],
  },
  "refund status": {
    share: 6,
    tickets: [
      refundStatus("Any news on my refund?"),
      refundStatus("I sent a mug back, when do I get the money?"),
      refundStatus("nothing on my card yet for 0106", [lookUp("0106")]),
      refundStatus("Did you get my return?"),
      refundStatus("still waiting to be paid back"),
    ],
  },
  "returns and exchanges": {
    share: 14,
    tickets: [
      question(
        "Can I return coffee if I opened it?",
        help("return opened coffee"),
        "Only if something is wrong with it.",
      ),
      action("I'd like to send back one of the blue mugs", [LIST, lookUp("0106")], RETURN_MUG),
      action(
        "Can I swap one mug from 0106 for the smaller one?",
        [lookUp("0106"), ["list_variants", { sku: "TASSE-BLEU-L" }]],
        ["exchange_items", { order_id: "0106", items: items("TASSE-BLEU-L", { new_sku: "TASSE-BLEU-S" }) }],
      ),
    ],
  },
  "product questions": {
    share: 15,
    tickets: [
      question("do you do decaf?", search("decaf"), "Yes: ground decaf, at €6.90 for 250 g."),
      question("Are there nuts in the milk chocolate?", search("milk chocolate"), "Yes, it has hazelnuts."),
      question("What are the grinder's burrs made of", search("grinder"), "They are made of steel."),
    ],
  },
  discounts: {
    share: 12,
    tickets: [
      action(
        "Forgot to put my code in on 0106, it was 3 euros off",
        [lookUp("0106")],
        ["goodwill_refund", { order_id: "0106", amount: 3, reason: "Forgot a discount code" }],
      ),
      handOff("WELCOME10 isn't working at checkout", "The code WELCOME10 fails", [help("discount code")]),
    ],
  },
  accounts: {
    share: 7,
    tickets: [
      handOff("I can't reset my password, the mail never comes", "Gets no password mail", [help("reset password")]),
      action(
        "We moved, please update my account: 5 rue Hugo, 75011 Paris, France",
        [],
        ["change_customer_address", { line1: "5 rue Hugo", postal_code: "75011", city: "Paris", country: "France" }],
      ),
    ],
  },
  "damaged or wrong goods": {
    share: 6,
    tickets: [
      action(
        "There was only one mug in the box and I paid for two",
        [LIST, lookUp("0106")],
        ["report_problem", { order_id: "0106", problem: "missing", items: items("TASSE-BLEU-L"), remedy: "refund" }],
      ),
      {
        turns: [
          ask("One of my mugs came cracked", [LIST, lookUp("0106")], "I am sorry. Could you send a photo of it?"),
        ],
      },
    ],
  },
  other: {
    share: 8,
    tickets: [
      action("Please cancel 0105, I ordered by mistake", [], ["cancel_order", { order_id: "0105" }]),
      action("2 bags of the 1kg coffee please", [], ["create_order", { items: [{ sku: "CAFE-1KG", quantity: 2 }] }]),
      question("Do you ship to Belgium?", help("countries we ship to"), "Yes, we deliver to Belgium."),
      handOff("Can I speak to someone?", "Asks for a person"),
    ],
  },
};

const GREETINGS = ["Hello", "hi", "Hi, anyone there?"];
const THANKS = ["Thanks!", "ok thank you", "Lovely, that's a relief"];

/** Every fifth ticket opens with a greeting, and every third closes with thanks, unless staff have it by then. */
export function withCourtesies({ turns, ...ticket }, index) {
  const greeting = index % 5 === 0 && ask(GREETINGS[(index / 5) % 3], [], "Hello! How can I help you?");
  const thanks = index % 3 === 0 && !turns.at(-1).handsOff && ask(THANKS[(index / 3) % 3], [], "You are welcome!");
  return { ...ticket, turns: [greeting, ...turns, thanks].filter(Boolean) };
}
