// What customers read in Dutch of claims, returns, withdrawal and delivery. Amounts and dates arrive formatted.
import type { remedies as english } from "../en/remedies.ts";
import { PERSON } from "./shop.ts";

export const remedies: typeof english = {
  deliversOnlyTo: (countries) => `We leveren alleen in deze landen: ${countries}.`,
  withDelivery: (amount) => `Daarin zit ${amount} aan verzendkosten.`,
  goodwill: (order, amount) => `Terugbetaling uit coulance van ${amount} op bestelling ${order}.`,
  tooLateToCancel: (order) =>
    `Bestelling ${order} was al onderweg, dus we konden deze niet annuleren. Zodra ze is bezorgd, kunt u hier een retour aanvragen.`,
  tooLateToMove: (order) => `Bestelling ${order} was al onderweg en gaat dus naar het eerdere adres. ${PERSON}`,
  tooLateToRemove: (order) =>
    `Die artikelen van bestelling ${order} waren al onderweg en blijven er dus in. Zodra ze zijn bezorgd, kunt u hier een retour aanvragen.`,

  returns: {
    portal: (link) => `U kunt de retour hier regelen: ${link}`,
    fee: (amount) => `Hiervoor rekenen we ${amount} aan kosten.`,
    notAccepted: (goods) => `Deze artikelen konden we niet aannemen: ${goods}. ${PERSON}`,
  },

  claim: {
    recaps: {
      damaged: (order) => `Beschadigd, in bestelling ${order}:`,
      wrong_item: (order) => `Besteld in ${order}, maar iets anders ontvangen:`,
      missing: (order) => `Ontbreekt in bestelling ${order}:`,
      lost: (order) => `Nooit ontvangen, van bestelling ${order}:`,
    },
    replacement: "We sturen deze gratis opnieuw. U hoeft niets terug te sturen.",
    notSent: "Wat nog niet is verzonden, wordt niet meer verstuurd.",
    replacementBooked: (order) =>
      `Uw gratis vervanging voor bestelling ${order} is vastgelegd. We laten het u hier weten zodra er nieuws is.`,
    replacementOrdered: (order) => `De vervanging voor bestelling ${order} wordt klaargemaakt voor verzending.`,
    replacementDropped: (order) =>
      `Ons team kon de vervanging voor bestelling ${order} niet versturen. U kunt hier om een andere oplossing vragen.`,
    notLostYet: (order, date) =>
      `Bestelling ${order} is misschien nog onderweg. Is ze er op ${date} nog niet, laat het me dan weten, dan kan ik haar als zoekgeraakt behandelen.`,
    mayTurnUp: (order, date) =>
      `Bestelling ${order} staat als bezorgd, en zulke pakketten duiken vaak op bij de buren of een afhaalpunt. Is dat op ${date} nog niet gebeurd, laat het me dan weten, dan kan ik haar als zoekgeraakt behandelen.`,
  },

  withdrawal: {
    recap: (order) => `Ik herroep de overeenkomst voor deze artikelen van bestelling ${order}:`,
    receipt: (order) => `We hebben uw herroeping voor bestelling ${order} ontvangen.`,
    notSent: "Wat daarvan nog niet is verzonden, houden we tegen; u stuurt alleen terug wat u hebt ontvangen.",
    hasLeft: (order) =>
      `Bestelling ${order} kon niet meer worden tegengehouden. Uw herroeping blijft geldig, dus stuur de artikelen terug zodra ze aankomen.`,
  },

  refusals: {
    return_first: (order) =>
      `Bij bestelling ${order} betalen we artikelen terug zodra ze zijn teruggestuurd. U kunt een retour aanvragen, of me laten weten als er iets mis mee is.`,
    item_excluded: (order) => `Een van die artikelen in bestelling ${order} nemen we niet terug. ${PERSON}`,
    status_unknown: (order) =>
      `Bestelling ${order} heeft een status die ik niet ken, dus ik kan die niet wijzigen of terugbetalen. ${PERSON}`,
    other_currency: (order) => `Bestelling ${order} is in een andere valuta, dus dat kan ik niet berekenen. ${PERSON}`,
    delivery_fee_differs: (order) =>
      `Bezorging in dat land kost niet hetzelfde, dus ik kan bestelling ${order} daar niet heen sturen. ${PERSON}`,
    unknown_product: () => "Ik kan een van die producten niet in de catalogus vinden.",
    item_unavailable: () => "Een van die producten is niet in dat aantal leverbaar.",
    quantity_limit: (order) =>
      `Dan zou bestelling ${order} meer van één product bevatten dan ik kan aannemen. ${PERSON}`,
    nothing_left_to_ship: (order) => `Dan blijft er niets over in bestelling ${order}. Ik kan deze wel annuleren.`,
    problem_not_covered: () => `Naar zo'n probleem moet ons team kijken. ${PERSON}`,
    only_replaced: () => `Voor dat probleem kan ik een vervanging aanbieden, maar geen terugbetaling. ${PERSON}`,
    only_refunded: () => `Voor dat probleem kan ik een terugbetaling aanbieden, maar geen vervanging. ${PERSON}`,
    not_shipped_yet: (order) => `Bestelling ${order} is nog niet verzonden.`,
    still_to_come: (order) =>
      `Sommige van die artikelen van bestelling ${order} zijn nog niet verzonden en komen nog. Wacht u liever niet, meld ze dan als ontbrekend en vraag om een terugbetaling.`,
    already_claimed: (order) =>
      `In bestelling ${order} zijn niet meer zoveel van die artikelen zonder vervanging, terugbetaling of retour. ${PERSON}`,
    claim_window_closed: (order) =>
      `De termijn om een probleem met bestelling ${order} te melden is verstreken. ${PERSON}`,
    photo_needed: () => "Stuur me alstublieft een foto waarop het probleem te zien is, dan kan ik verder.",
    replacement_unavailable: () =>
      "Een van die artikelen is niet op voorraad, dus ik kan het niet vervangen. U kunt om een terugbetaling of een medewerker vragen.",
    partly_refunded: (order) =>
      `Voor een deel van bestelling ${order} is er al een terugbetaling, dus ik kan dat niet ook nog allemaal vervangen. ${PERSON}`,
    already_replaced: (order) =>
      `Voor de artikelen van bestelling ${order} is er al een vervanging, dus ik kan niet meer teruggeven. ${PERSON}`,
    nothing_to_refund: (order) =>
      `Die artikelen van bestelling ${order} waren gratis, dus er valt niets terug te betalen.`,
    goodwill_used: (order) => `Voor bestelling ${order} is al een terugbetaling uit coulance gedaan. ${PERSON}`,
    nothing_left_to_withdraw: (order) =>
      `Voor alles in bestelling ${order} is er al een retour of een terugbetaling. ${PERSON}`,
  },
};
