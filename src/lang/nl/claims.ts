import type { ClaimWords, Verbs } from "../claims.ts";
import { anyOf } from "../lists.ts";
import { figures } from "./figures.ts";

const STAFF = anyOf`collega\S*, medewerk\w+, \w*team\w*, iemand, \w*service, \w*afdeling, administratie, support, specialist, magazijn`;
const MONEY = String.raw`(?:\b(?:terugbetaling|geld|bedrag|euro)\b|€)`;

/** The verb may stand anywhere, and a negation after it, so a match runs to the clause's end. `doing` follows "ik". */
function assertions({ done, doing }: Verbs): string[] {
  const stated = String.raw`\b${done}\b.*`;
  return doing ? [stated, String.raw`\b(?:ik ${doing}|${doing} ik|ik (?:ga|zal) .*${doing})\b.*`] : [stated];
}

export const claims: ClaimWords = {
  kinds: {
    refund: {
      noun: anyOf`terugbetaling\w*, terugstorting, restitutie, geld, bedrag, refund`,
      done: anyOf`terugbetaald, (?:terug)?gestort, teruggeboekt, overgemaakt, vergoed, gecrediteerd, uitbetaald, bijgeschreven, teruggekregen, terugontvangen`,
      doing: anyOf`stort, terugbetalen, terugstorten, vergoed`,
    },
    cancellation: {
      noun: "annulering",
      done: anyOf`geannuleerd, gecanceld, stopgezet, geschrapt, ingetrokken, tegengehouden`,
      doing: anyOf`annuleer, annuleren`,
    },
    exchange: { noun: anyOf`omruiling, vervang\w+, nieuwe?(?! \w*adres)`, done: anyOf`(?:om)?geruild, vervangen` },
    return: { noun: anyOf`retour\w*, \w*label, ophaal\w*` },
    discount: {
      noun: anyOf`\w*korting\w*, tegoed\w*, \w+bon, voucher, \w+kosten, die kosten, spoed\w*`,
      done: "kwijtgescholden",
    },
    message: { noun: anyOf`e-?mail, \w*mail\w*, sms, factuur, inbox`, done: "gemaild", doing: "mail" },
    change: {
      noun: anyOf`\w*wijziging, \w*adres`,
      done: anyOf`gewijzigd, aangepast, bijgewerkt, veranderd, gecorrigeerd, omgezet, omgeleid, verwijderd, verlaagd`,
      doing: anyOf`wijzig, wijzigen, aanpassen`,
    },
    handoff: {
      noun: anyOf`ticket, klacht, melding, claim, \w*onderzoek, zaak, vervoerder, ${STAFF}, \w+claim`,
      done: anyOf`doorgezet, doorgestuurd, doorgegeven, doorverbonden, overgedragen, geescaleerd, ingeschakeld, ingelicht, geinformeerd, gemeld, neergelegd, op de hoogte`,
      doing: anyOf`verbind, doorverbinden, schakel, doorzetten`,
    },
    shipment: { done: anyOf`verzonden, verstuurd, opgestuurd, op de post` },
    delivery: { done: anyOf`bezorgd, (?:af)?geleverd, aangekomen, afgegeven` },
    order: {
      noun: anyOf`\w*bestelling, order, aankoop`,
      done: anyOf`(?:na|bij)?besteld, gereserveerd, apart gelegd, apart gezet, gekocht`,
      doing: anyOf`bestel, bestellen`,
    },
  },
  completion: {
    done: anyOf`verwerkt, uitgevoerd, afgerond, afgehandeld, geregeld, geplaatst, aangemaakt, aangemeld, geregistreerd, vastgelegd, opgeslagen, ingediend, ingepland,
      geboekt, bevestigd, goedgekeurd, geaccepteerd, toegekend, toegevoegd, toegepast, gestart, geopend, gestuurd, gelukt, voltooid, doorgevoerd, geactiveerd, vrijgegeven,
      in gang gezet, in behandeling, in (?:ons|het) systeem, is (?:\w+ )?(?:rond|akkoord|binnen)(?! \d), genoteerd(?= en), definitief`,
    doing: anyOf`verwerk, regel, plaats, stuur`,
  },
  assertions,
  deed: String.raw`\b(?:ik heb|heb ik|w(?:e|ij) hebben|hebben w(?:e|ij))\b.*\b(?:\w*ge\w{2,}(?:[td]|en|aan))\b.*`,
  harmless: anyOf`\w*gekeken, bekeken, gevonden, gezien, gecontroleerd, gecheckt, \w*gezocht, geprobeerd, klaargezet, genoteerd, genoemd, vergeleken, \w*gerekend,
    gelezen, voorgesteld, \w*gegevens?, morgen, dagen, negen, vragen, mogelijkheid, getoond`,
  idioms: [
    ["arrival", String.raw`\b(?:al|inmiddels)\b.*\bbijgeschreven.*`],
    ["arrival", String.raw`${MONEY}.*\b(?:staat|staan) (?:al|alweer|inmiddels|nu)\b.*\bop (?:je|uw|jouw).*`],
    [
      "refund",
      String.raw`${MONEY}.*\b(?:onderweg|komt (?:eraan|terug)|(?:krijg\w*|ontvang\w*|gaat|komt)\b.*\bterug).*|\b(?:krijgt?|ontvangt?)\b.*${MONEY}.*\bterug.*`,
    ],
    ["payment", String.raw`\b(?:afgeschreven|geincasseerd|betaling\b.*\b(?:ontvangen|binnen|gelukt))\b.*`],
    [
      "exchange",
      String.raw`\b(?:vervangend\w*|nieuwe? (?!\w*adres))\b.*\b(?:onderweg|kant op|de deur uit|komt eraan)\b.*`,
    ],
    [
      "shipment",
      String.raw`\b(?:onderweg|de deur uit|magazijn\b.*\bverlaten|(?:vervoerder|pakketdienst|bezorger|koerier|colissimo|postnl)\b.*\b(?:mee|overgedragen|opgehaald|meegegeven)|(?:is|ligt|zijn)\b.*\bbij de (?:vervoerder|bezorger|koerier))\b.*`,
    ],
    [
      "delivery",
      String.raw`\b(?:(?:morgen|vandaag|\w+dag)\b.*\b(?:bezorgd|in huis|binnen$)|ligt\b.*\b(?:brievenbus|afhaalpunt|buren))\b.*`,
    ],
    ["order", String.raw`\b(?:bedankt|dank\w*(?: \w+)?) voor (?:je|uw) bestelling`],
    ["change", String.raw`\b(?:gaat|gaan) nu naar\b.*|adres (?:is|staat) nu.*`],
    [
      "handoff",
      String.raw`\b(?:${STAFF}\b.*\b(?:neemt|nemen|laat|pakt|belt|mailt|kijkt er|is er(?:\w*| \w+)? ?mee bezig)|(?:ligt|staat)\b.*\bbij (?:\w+ ){0,2}${STAFF}|(?:zet|geef|stuur|verbind)\b.*\bdoor)\b.*`,
    ],
    [
      "message",
      String.raw`\b(?:(?:zit|staat|ligt|vind\w*)\b.*\b(?:mailbox|inbox|mail)|(?:krijgt?|ontvangt?)\b.*\b\w*mail)\b.*`,
    ],
    [
      undefined,
      String.raw`^(?:(?:dat is|het is|is|alles is) )*(?:geregeld|gelukt|gedaan|klaar|rond|gebeurd|voor elkaar)\b\W*(?:$|:)`,
    ],
    ["forecast", String.raw`\b(?:gaat|komt|bezorgen|brengt)\b.*\b(?:naar|op|in)\b.*`],
    [undefined, String.raw`\b(?:groen licht|akkoord gegeven|in kannen en kruiken)\b.*`],
    ["shipment", String.raw`\b(?:in de (?:bus|bestelbus)|(?:gaat|vertrekt)\b.*\b(?:vandaag|morgen|vanmiddag))\b.*`],
  ],
  staff: STAFF,
  conjunctions: anyOf`(?<!nog )maar, en, want, dus, terwijl`,
  orderAsAside: "(?:voor|van|op|uit|bij) (?:(?:je|uw|jouw|deze|de) )?bestelling",
  hedges: {
    negation: anyOf`niet, niets, niks, nooit, geen(?! zorgen| probleem), zonder, te laat, geweigerd, afgewezen, ongewijzigd, blijft`,
    doubt: anyOf`kan, kun, kunt, kunnen, moet, moeten, mag, zou, zouden, misschien, mogelijk`,
    condition: anyOf`als(?! \w*(?:ge\w+|verzonden|bezorgd|excuus|compensatie|goedmakertje)), indien, zodra, wanneer, of, nadat, voordat, totdat, zolang, tenzij, pas, eerst, dan, daarna, anders, na (?:\w+ )?(?:bevestiging|ontvangst|goedkeuring|akkoord|verzending)`,
    offer: "graag",
    request: anyOf`zeg, geef, laat, stuur (?:me|mij), antwoord, bevestig, typ`,
    generality: anyOf`(?:(?:alle|onze) )?(?:terugbetalingen|bestellingen|retouren|artikelen|pakketten|producten|facturen), elke?, iedere?`,
    habit: anyOf`meestal, normaal, doorgaans, gewoonlijk, in de regel, altijd`,
    sympathy: anyOf`vervelend, jammer, spijt`,
    asking: "^(?:is|zijn|heb|hebt|heeft|zal|kan|kun|kunt|wil|wilt|mag|wordt)",
    relative: "(?:die|dat|wat) (?:je|u)",
  },
  tenses: {
    promise: anyOf`wordt, worden, zal, zullen, gaat?, gaan, laat, neemt, krijgt?, ontvangt?`,
    past: anyOf`heb, hebben, heeft, is, zijn, werd, werden`,
    particular: anyOf`ik, nu, al, inmiddels, zojuist, net(?! niet), vandaag, morgen, onderweg, sowieso`,
    earlier: anyOf`al, eerder, destijds, werd, nog steeds, volgens, op \d+, heb je, hebt u, heeft u`,
    anew: anyOf`zojuist, net(?! niet), opnieuw, nogmaals, tweede`,
    unsettled: anyOf`\w*verzoek, \w*aanvraag, aangevraagd, behandeling, ingediend, goedkeuring, beoordeling, vastgelegd, geboekt, geregistreerd, genoteerd`,
    approved: anyOf`goedgekeurd, geaccepteerd, toegekend, akkoord, groen licht, akkoord gegeven`,
    finished: anyOf`afgerond`,
  },
  figures,
};
