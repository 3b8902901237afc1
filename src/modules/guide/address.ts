// A new address for an order or for the account. The recap shows how it was read, and the country is never assumed.
import type { Button, ChoiceOf } from "../../desk/buttons.ts";
import { countryCode, countryName } from "../../shop/countries.ts";
import { paragraph } from "../../shop/tools/kit.ts";
import type { Dialogue } from "./dialogue.ts";
import { accountAddressButton, chosenOrder, isToShip, type Order, remediesFor, sayTooLate } from "./orders.ts";

type Move = ChoiceOf<"address">;

const MAX_COUNTRY_BUTTONS = 8;

/** `preface` is said before a question that has to be asked again. */
export async function changeAddress(dialogue: Dialogue, asked: Move, preface?: string): Promise<void> {
  const { phrases } = dialogue;
  const tool = asked.account ? "change_customer_address" : "change_order_address";
  if (!dialogue.hasTool(tool)) return dialogue.offer(phrases.cannotChangeAddress, "person", "menu");
  if (!dialogue.requireCustomer(asked)) return;
  const order = asked.account ? undefined : await chosenOrder(dialogue, asked);
  if (!order && !asked.account) return;
  if (order && !isToShip(order)) return sayTooLate(dialogue, order);

  const draft = { ...asked, order: order?.order_id };
  const { to } = draft;
  if (!to) {
    const question = order ? phrases.whereTo(order.order_id) : phrases.whichAddress;
    const buttons = [...(order ? accountAddressButton(dialogue) : []), ...dialogue.buttons("person", "menu")];
    return dialogue.say(paragraph(preface ?? question, phrases.addressForm), { buttons, draft });
  }
  if (!to.country) {
    const buttons = likelyCountries(dialogue, order).map(
      (country): Button => ({
        label: countryName(country, dialogue.turn.language),
        choice: { ...draft, to: { ...to, country } },
      }),
    );
    return dialogue.say(phrases.whichCountry, { buttons: [...buttons, ...dialogue.buttons("person", "menu")], draft });
  }
  dialogue.propose({
    tool,
    args: { ...to, ...(order && { order_id: order.order_id }) },
    line: phrases.preparing.address,
    draft,
    draftIfRefused: draft,
    instead: () => (order ? remediesFor(dialogue, order, "address", "cancel") : accountAddressButton(dialogue)),
  });
}

/** Where the order goes now, and where the shop delivers. */
function likelyCountries({ desk }: Dialogue, order: Order | undefined): string[] {
  const present = countryCode(order?.address?.country ?? "") ?? [];
  return [...new Set([present, Object.keys(desk.config.delivery.countries ?? {})].flat())].slice(
    0,
    MAX_COUNTRY_BUTTONS,
  );
}
