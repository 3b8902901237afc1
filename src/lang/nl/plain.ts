import { anyOf } from "../lists.ts";
import type { PlainPhrases } from "../plain.ts";

const order = anyOf`(?:(?:mijn|mn|m n|de|het) )?(?:laatste )?(?:bestelling|order|pakket|pakketje|zending)(?: (?:nummer |nr )?#)?,
    #`;
const refund = anyOf`(?:mijn|mn|de) (?:terugbetaling|restitutie|terugstorting)(?: (?:van|voor) ${order})?`;
const where = anyOf`waar (?:is|blijft), hoe staat het met, (?:wat is )?(?:de )?status(?: van)?,
    is er (?:al )?nieuws over`;

export const plain: PlainPhrases = {
  whereabouts: anyOf`${where} ${order}, waar ${order} (?:is|blijft), (?:een bestelling|${order}) volgen,
    is ${order} (?:al )?(?:onderweg|verzonden|verstuurd),
    (?:wat is )?(?:de |mijn )?track (?:en |and )?trace(?: code)?(?: (?:van|voor) ${order})?`,
  arrival: anyOf`wanneer komt ${order}(?: aan)?, wanneer wordt ${order} (?:geleverd|bezorgd),
    wanneer (?:ontvang|krijg) ik ${order}, wanneer ${order} (?:komt|aankomt|wordt (?:geleverd|bezorgd))`,
  refund: anyOf`${where} ${refund}, status (?:terugbetaling|terugstorting),
    is ${refund} (?:al )?(?:verwerkt|overgemaakt|onderweg)`,
  greeting: anyOf`hallo, hoi, hi, goe(?:de|ie)(?:morgen|middag), goedenavond, goedendag, geachte heer mevrouw,
    ik heb een vraag, ik heb hulp nodig`,
  thanks: anyOf`(?:(?:ok|oke|top|prima|super) )?(?:bedankt|dank (?:je|u)(?: wel)?|dankjewel|dankuwel|hartelijk dank)(?: voor (?:de|je|uw) hulp)?,
    doei, tot ziens, fijne dag`,
  filler: anyOf`graag, alstublieft, alsjeblieft, aub,
    (?:kunt u|kun je|kunnen jullie) (?:mij |me )?(?:vertellen|zeggen), ik wil(?: graag)?(?: weten)?, vraag, ${order}`,
};
