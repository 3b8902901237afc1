// An order's invoice: its link if the shop has given one, and otherwise staff, who can send the file.
import type { Button, ChoiceOf } from "../../desk/buttons.ts";
import { orderCardsFrom } from "../../desk/order-cards.ts";
import { clipped, type Dialogue } from "./dialogue.ts";
import { chosenOrder } from "./orders.ts";

export async function invoice(dialogue: Dialogue, choice: ChoiceOf<"invoice">): Promise<void> {
  const { phrases } = dialogue;
  const order = await chosenOrder(dialogue, choice);
  if (!order) return;
  const { order_id: id } = order;
  // The card keeps a link only if it is a web address.
  const link = orderCardsFrom([order])[0]?.invoice_url;
  if (link) return dialogue.say(phrases.invoice(id, link), { buttons: dialogue.buttons("menu"), order_id: id });
  const text = clipped(`${phrases.buttons.aboutOrder(id)}. ${choice.text}`);
  const person: Button = { label: phrases.buttons.person, choice: { kind: "person", text } };
  dialogue.say(`${phrases.noInvoice(id)} ${phrases.offerPerson}`, { buttons: [person, dialogue.button("menu")] });
}
