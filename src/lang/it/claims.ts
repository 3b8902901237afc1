import type { ClaimWords, Verbs } from "../claims.ts";
import { anyOf } from "../lists.ts";
import { figures } from "./figures.ts";

const STAFF = anyOf`colleg(?:a|hi|he), operat(?:ore|rice), team, staff, squadra, qualcuno, persona, responsabile, reparto, assistenza, servizio, amministrazione, ufficio, magazzino`;
const MONEY = String.raw`(?:\b(?:rimborso|soldi|importo|denaro|somma|accredito|euro)\b|€)`;

/** `done` has participles without their last vowel, and `doing` the stems of regular verbs. */
function assertions({ done, doing }: Verbs): string[] {
  const stated = String.raw`\b${done}[oaie]`;
  if (!doing) return [stated];
  return [
    stated,
    String.raw`\b(?:(?:sto|stiamo) (?:gia )?${doing}(?:ando|endo)|(?:procedo|provvedo|provveduto|riuscit[oa]) (?:subito )?ad? ${doing}[aei]r\w+)`,
    String.raw`\b(?:${doing}(?:i?amo|[ei]ro|[ei]remo)|(?:ti|le|lo|la|ora|adesso) ${doing}o(?<!la rimborso)|${doing}o subito)`,
  ];
}

export const claims: ClaimWords = {
  kinds: {
    refund: {
      noun: anyOf`rimbors[oi], soldi, importo, denaro, (?:ri)?accredito, storno, bonifico, addebito`,
      done: anyOf`rimborsat, (?:ri)?accreditat, stornat, restituit`,
      doing: anyOf`rimbors, (?:ri)?accredit, restitu`,
    },
    cancellation: {
      noun: anyOf`annullamento, cancellazione`,
      done: anyOf`annullat, cancellat, bloccat, fermat`,
      doing: anyOf`annull, cancell`,
    },
    exchange: {
      noun: anyOf`sostituzione, sostitutiv[oa], ricambio, un[oa]? (?:\w+ )?nuov[oa](?! (?:rimborso|indirizzo)), altr[oa]`,
      done: "sostituit",
    },
    return: { noun: anyOf`reso, restituzione, etichetta, ritiro` },
    discount: {
      noun: anyOf`sconto, buono, coupon, voucher, spedizione gratuita, spese di spedizione, express`,
      done: anyOf`scontat, abbuonat, azzerat`,
    },
    message: { noun: anyOf`(?:e-?)?mail, sms, fattura, ricevuta` },
    change: {
      noun: anyOf`modifica, cambio, indirizzo`,
      done: anyOf`modificat, cambiat, aggiornat, reindirizzat, dirottat, rimoss, spostat`,
      doing: anyOf`modific, cambi, aggiorn`,
    },
    handoff: {
      noun: anyOf`ticket, segnalazione, pratica, reclamo, caso, verifica, corriere, ${STAFF}`,
      done: anyOf`trasferit, inoltrat, girat, segnalat, avvisat, avvertit, informat, contattat, sollecitat, coinvolt`,
      doing: anyOf`trasfer(?:isc)?, inoltr, pass, segnal`,
    },
    shipment: { done: anyOf`spedit, partit, evas`, doing: "sped" },
    delivery: { done: anyOf`consegnat, recapitat, arrivat` },
    order: {
      noun: anyOf`ordine, acquisto`,
      done: anyOf`(?:pre|ri)?ordinat, prenotat, riservat, acquistat, mess(?=[oaie] da parte)`,
      doing: anyOf`ordin, prenot`,
    },
  },
  completion: {
    done: anyOf`elaborat, effettuat, eseguit, fatt, emess, dispost, creat, apert, registrat, confermat, approvat, accettat, autorizzat, avviat, completat, conclus,
      applicat, aggiunt, attivat, generat, programmat, salvat, mandat, inviat, inserit, concess, caricat, inoltrat, processat, in cors, in lavorazion, a buon fin, pres(?=[oaie] in carico)`,
    doing: anyOf`elabor, effettu, emett, registr, apr, mand, invi, applic, avvi, proced`,
  },
  assertions,
  deed: String.raw`\b(?:ho|abbiamo) (?:(?:gia|appena|anche|subito|quindi|comunque) )*(?:\w+[aiu]t[oaie]|fatto|messo|aperto|chiesto|scritto|tolto|preso)\b`,
  harmless: anyOf`controllato, verificato, trovat[oaie], cercato, guardato, provato, tentato, preparato, capito, potuto, consultato, confrontato, calcolato, ricevuto,
    indicato, annotato, preso nota, recuperato, dato un'occhiata, mostrato`,
  idioms: [
    ["arrival", String.raw`\bgia (?:stat[oi] )?accreditat[oi]`],
    [
      "arrival",
      String.raw`${MONEY}.*\b(?:e|sono) gia (?:(?:arrivat|tornat|rientrat)[oi] |visibil[ei] |di nuovo )?sul(?:la)? (?:tu|su)[oa]\b`,
    ],
    [
      "refund",
      String.raw`${MONEY}.*\b(?:in arrivo|in viaggio|(?:arriver|torner|comparir)(?:a|anno)|stanno tornando|riavra[i]?)\b|\b(?:ricever|vedr|(?:ri)?avr|ritrover)(?:ai|a)\b.*${MONEY}`,
    ],
    [
      "payment",
      String.raw`\b(?:addebitat[oaie]|pagamento\b.*\b(?:ricevuto|confermato|a buon fine)|ricevuto il (?:\w+ )?pagamento)\b`,
    ],
    [
      "exchange",
      String.raw`\b(?:sostitutiv[oa]|sostituzione|nuov[oa] (?!indirizzo))\b.*\b(?:in arrivo|in viaggio|parte|partira)\b`,
    ],
    [
      "shipment",
      String.raw`\b(?:in (?:viaggio|transito|consegna|spedizione)|per strada|corriere\b.*\britirato|lasciato il (?:\w+ )?magazzino|(?:affidat[oaie]|in mano|nelle mani|ritirat[oaie]) (?:al|del|dal|a) (?:corriere|colissimo))\b`,
    ],
    [
      "delivery",
      String.raw`\b(?:arriv(?:a|era)|ricever(?:ai|a)|avrai?)\b.*\b(?:domani|oggi|stasera|lunedi|martedi|mercoledi|giovedi|venerdi|sabato)\b`,
    ],
    ["order", String.raw`\bgrazie (?:per (?:il (?:tuo|suo) |l')|dell')(?:ordine|acquisto)`],
    [
      "change",
      String.raw`\b(?:ora|adesso) (?:andra|va|arrivera|verra \w+) (?:a|in|al)\b|\bindirizzo\b.{0,30}\b(?:e ora|ora e|adesso e)\b`,
    ],
    [
      "handoff",
      String.raw`\b(?:${STAFF}\b.*\b(?:(?:ri)?contatter(?:a|anno)|(?:ri)?chiamer(?:a|anno)|risponder(?:a|anno)|scriver(?:a|anno)|sta(?:nno)? (?:gia )?\w+ndo|se ne (?:sta )?occupa\w*|preso in carico)|(?:nelle mani|in carico|in mano) \w+ (?:\w+ )?${STAFF}|(?:ti|la) metto (?:\w+ )?in contatto)\b`,
    ],
    ["message", String.raw`\b(?:ricever(?:ai|a)|arrivera|trov[ia]|troverai?)\b.*\b(?:(?:e-?)?mail|sms|casella)\b`],
    [undefined, String.raw`^(?:(?:ecco|tutto|gia|e) )*(?:fatto|sistemato|risolto)\W*$`],
    ["forecast", String.raw`\b(?:andra|arrivera|portera|riceverai?)\b`],
    [undefined, String.raw`\b(?:dato|arrivato|ottenuto) (?:il via libera|l'ok)\b`],
    ["shipment", String.raw`\b(?:sul furgone|part(?:e|ira)\b.*\b(?:oggi|domani|stasera))\b`],
  ],
  staff: STAFF,
  conjunctions: anyOf`ma, e, ed, quindi, mentre, perché`,
  orderAsAside:
    "(?:(?:dell|sull|all|dall|nell|per l)'|(?:del|sul|al|per il) (?:tuo|suo) |(?:di|per|su) quest(?:'|o ))ordine",
  hedges: {
    negation: anyOf`non(?! (?:ti|si) preoccup| preoccupar| c'e problema), niente, nulla, mai, nessun(?! problema)\w*, ne(?= \w+[aiu]t[oaie]\b), senza, troppo tardi, in attesa d\w+, rifiutat[oa], invariat[oa]`,
    doubt: anyOf`posso, puoi?, possono, possiamo, \w+rebbe(?:ro)?, \w+rei, \w+resti, forse, dev[eo]\w*, dovra, va(?= \w+[ai]t[oa]), vanno, serve, ^o, ^oppure, (?:di|da) essere, possibile`,
    condition: anyOf`se(?! ne), quando, (?<!\b(?:ho|abbiamo|ha|e|stat[oaie]) )appena, una volta, finche, prima, dopo, in caso, salvo, purche, al ricevimento, alla ricezione`,
    offer: "volentieri",
    request: anyOf`dimmi, mi dica, dammi, indica\w*, rispondi\w*, risponda, conferma\w*, confermi, scrivi\w*, basta, fammi`,
    generality: anyOf`(?:(?:tutti )?(?:i|gli|le) (?:nostri )?)(?:rimborsi|ordini|resi|articoli|prodotti|pacchi|fatture), ogni`,
    habit: anyOf`di solito, di norma, in genere, normalmente, generalmente, solitamente`,
    sympathy: anyOf`dispiace, spiace, peccato`,
    asking: "^(?:vuoi|vuole|posso|puoi?|desidera|preferisc[ie]|hai?)",
    relative: "che (?:hai|ha)",
  },
  tenses: {
    promise: anyOf`\w+[aei]r(?:o|emo|ai|a|anno)(?<!\bnumero), verr(?:a|anno), viene, vengono, \w+drai?, \w*avrai?`,
    past: anyOf`ho, abbiamo, ha, hanno, stat[oaie], e, sono, risulta\w*`,
    particular: anyOf`gia, ora, adesso, oggi, domani, sto, stiamo, subito, sicuramente, in viaggio`,
    earlier: anyOf`gia, in precedenza, era, risulta\w*, ancora, il \d+, hai, in totale`,
    anew: anyOf`appena, nuovo, altri, secondo`,
    unsettled: anyOf`richiest[ao], attesa, in corso, in lavorazione, approvazione, verifica, registrat[oaie]`,
    approved: anyOf`approvat[oaie], accettat[oaie], autorizzat[oaie], via libera, (?:arrivato|dato) l'ok`,
    finished: anyOf`completat[oaie]`,
  },
  figures,
};
