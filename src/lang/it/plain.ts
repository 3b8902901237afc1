import { anyOf } from "../lists.ts";
import type { PlainPhrases } from "../plain.ts";

const order = anyOf`(?:(?:il|la|l) )?(?:mio |mia )?(?:ultimo )?(?:ordine|pacco|spedizione)(?: (?:numero |nr |n )?#)?,
    (?:lo |il )?#`;
const ofOrder = anyOf`(?:del |della |dello |dell |per )?${order}`;
const refund = anyOf`(?:il )?(?:mio )?rimborso(?: ${ofOrder})?`;
const where = anyOf`dov e, dove e, dove si trova, a che punto e`;
const state = anyOf`(?:qual e )?(?:lo )?stato, (?:ci sono )?(?:novita|notizie) (?:sul|sulla|sull)`;

export const plain: PlainPhrases = {
  whereabouts: anyOf`${where} ${order}, ${state} ${ofOrder}, (?:tracciare|seguire) (?:un ordine|${order}),
    (?:qual e )?(?:il )?(?:(?:numero|codice) di )?(?:tracking|tracciamento)(?: ${ofOrder})?,
    (?:se )?avete (?:gia )?spedito ${order}, (?:se )?${order} e (?:gia )?(?:stat[oa] spedit[oa]|partit[oa])`,
  arrival: anyOf`quando (?:mi )?(?:arriva|arrivera|consegnano|ricevero|verra consegnat[oa]) ${order}`,
  refund: anyOf`${where} ${refund}, ${state} (?:del )?${refund},
    ${refund} e (?:gia )?stato (?:emesso|effettuato|elaborato)`,
  greeting: anyOf`buongiorno, buonasera, salve, ciao, ho una domanda, ho bisogno di aiuto`,
  thanks: anyOf`(?:(?:ok|perfetto|ottimo|va bene) )?grazie(?: mille| tante)?(?: (?:per l|dell) aiuto)?, arrivederci,
    buona (?:giornata|serata)`,
  filler: anyOf`per (?:favore|piacere|cortesia), (?:mi )?(?:puo|potete|sapete) dir(?:e|mi),
    (?:vorrei|volevo|voglio)(?: sapere)?, domanda, ${order}`,
};
