import type { ClaimWords, Verbs } from "../claims.ts";
import { anyOf } from "../lists.ts";
import { figures } from "./figures.ts";

const STAFF = anyOf`kolleg\w+, mitarbeit\w+, \w*team\w*, jemand, \w*service, \w*abteilung, buchhaltung, support, berater\w*, sachbearbeit\w+, lager`;
const MONEY = String.raw`(?:\b(?:\w*erstattung|ruckzahlung|geld|betrag|euro)\b|€)`;

/** The verb may stand anywhere, and a negation after it, so a match runs to the clause's end. `doing` has stems. */
function assertions({ done, doing }: Verbs): string[] {
  const stated = String.raw`\b${done}\b.*`;
  if (!doing) return [stated];
  return [
    stated,
    String.raw`\b(?:ich ${doing}e|${doing}e ich|wir ${doing}en|${doing}en wir)\b.*`,
    String.raw`\b(?:werde|werden wir|wir werden|konnte)\b.*\b${doing}e?n\b.*`,
  ];
}

export const claims: ClaimWords = {
  kinds: {
    refund: {
      noun: anyOf`\w*erstattung\w*, ruckzahlung, ruckuberweisung, gutschrift, geld, betrag, auszahlung`,
      done: anyOf`(?:ruck|zuruck)?erstattet, (?:zuruck|ruck)?uberwiesen, zuruckgezahlt, zuruckgebucht, gutgeschrieben, ausgezahlt, angewiesen, zuruckerhalten, zuruckbekommen`,
      doing: anyOf`erstatt, uberweis`,
    },
    cancellation: {
      noun: anyOf`stornierung, storno`,
      done: anyOf`storniert, annulliert, gestrichen, gestoppt, abgebrochen, geloscht, ruckgangig gemacht`,
      doing: "stornier",
    },
    exchange: {
      noun: anyOf`umtausch, austausch, ersatz\w*, neue[rs]?(?! \w*(?:adresse|anschrift))`,
      done: anyOf`(?:um|aus)?getauscht, ersetzt`,
      doing: "ersetz",
    },
    return: { noun: anyOf`retoure\w*, ruckgabe, rucksend\w+, abholung, \w*etikett, \w*label` },
    discount: {
      noun: anyOf`\w*rabatt\w*, \w*gutschein\w*, nachlass, gratisversand, versandkosten, express\w*`,
      done: anyOf`erlassen, abgezogen`,
    },
    message: { noun: anyOf`e-?mail, \w*mail, sms, rechnung, postfach`, done: "gemailt", doing: "mail" },
    change: {
      noun: anyOf`\w*anderung, \w*adresse, \w*anschrift, umleitung`,
      done: anyOf`geandert, aktualisiert, angepasst, korrigiert, umgestellt, umgeleitet, entfernt, reduziert`,
      doing: anyOf`ander, aktualisier`,
    },
    handoff: {
      noun: anyOf`ticket, fall, anliegen, reklamation, beschwerde, \w*nachforschung\w*, garantiefall, ${STAFF}`,
      done: anyOf`weitergeleitet, weitergegeben, eskaliert, verbunden, informiert, benachrichtigt, verstandigt, gemeldet, eingeschaltet, hinzugezogen, kontaktiert, bescheid gegeben`,
      doing: anyOf`verbind, informier, eskalier, ubergeb`,
    },
    shipment: { done: anyOf`verschickt, versandt, versendet, abgeschickt, losgeschickt, rausgegangen` },
    delivery: { done: anyOf`zugestellt, (?:aus)?geliefert, angekommen, abgegeben, abgelegt` },
    order: {
      noun: anyOf`\w*bestellung, auftrag, einkauf`,
      done: anyOf`(?:vor|nach)?bestellt, reserviert, zuruckgelegt, gekauft`,
      doing: anyOf`bestell, reservier`,
    },
  },
  completion: {
    done: anyOf`veranlasst, ausgelost, durchgefuhrt, ausgefuhrt, bearbeitet, abgeschlossen, erledigt, angelegt, erstellt, eroffnet, aufgegeben, aufgenommen,
      eingegangen, eingeleitet, eingereicht, eingetragen, erfasst, hinterlegt, gespeichert, registriert, angemeldet, (?:ge|ver)bucht, bestatigt, genehmigt, bewilligt,
      freigegeben, freigeschaltet, akzeptiert, angenommen, (?:zu)?gesendet, (?:zu)?geschickt, beauftragt, angestossen, hinzugefugt, gewahrt, aktiviert, ubergeben, ubernommen,
      ausgestellt, erfolgt, geklappt, durchgegangen, erfolgreich, auf den weg gebracht, in die wege geleitet, in bearbeitung, im system, (?:ist|sind) (?:\w+ )?(?:durch|raus)(?! \w), organisiert, lauft`,
    doing: anyOf`veranlass, erstell, buch, send, schick, eroffn`,
  },
  assertions,
  deed: String.raw`(?:\b(?:ich habe?|habe? ich|wir haben|haben wir|^habe)\b).*\b(?:\w*ge\w{3,}(?:t|en)|\w+iert|(?:be|ver|er|ent|uber|hinter)\w{3,}t)\W*$`,
  harmless: anyOf`\w*gepruft, uberpruft, gefunden, \w*gesehen, \w*geschaut, \w*gesucht, versucht, vorbereitet, verstanden, notiert, erwahnt, verglichen, \w*gerechnet,
    berechnet, aufgerufen, aufgelistet, entdeckt, gelesen, vorgeschlagen, zusammengestellt, insgesamt, \w*gegen, bereit, \w*gezeigt`,
  idioms: [
    ["arrival", String.raw`\b(?:schon|bereits)\b.*\b(?:konto|karte)\b.*\bgutgeschrieben.*`],
    [
      "arrival",
      String.raw`${MONEY}.*\b(?:auf|bei) (?:ihre[mr]|deine[mr]|paypal)\b.*\b(?:eingegangen|angekommen|gelandet)|${MONEY}.*\b(?:ist|sind) (?:schon|bereits) (?:wieder )?auf (?:ihre|deine)[mr].*`,
    ],
    [
      "refund",
      String.raw`${MONEY}.*\b(?:unterwegs|auf dem (?:ruck)?weg|(?:geht|gehen|kommt|kommen)\b.*\bzuruck).*|\b(?:bekommen|erhalten|bekommst|erhaltst|kriegst)\b.*${MONEY}.*\b(?:zuruck|wieder|auf jeden fall).*`,
    ],
    ["payment", String.raw`\b(?:abgebucht|belastet|zahlung\b.*\b(?:eingegangen|erhalten))\b.*`],
    [
      "exchange",
      String.raw`\b(?:ersatz\w*|neue[rs]? (?!\w*adresse|anschrift))\b.*\b(?:unterwegs|auf dem weg|raus)\b.*`,
    ],
    [
      "shipment",
      String.raw`\b(?:unterwegs|auf dem weg|in (?:der )?zustellung|(?:lager|haus|rosterei)\b.*\bverlassen|(?:paketdienst|zusteller|versanddienstleister|post|colissimo|dhl)\b.*\b(?:ubergeben|abgeholt)|ging\b(?!.*mail).*\braus)\b.*`,
    ],
    [
      "delivery",
      String.raw`\b(?:(?:kommt|kommen|trifft)\b.*\b(?:morgen|heute|\w+tag)\b.*\b(?:an|ein|bei ihnen)|liegt\b.*\b(?:briefkasten|abholung|paketshop|nachbarn))\b.*`,
    ],
    ["order", String.raw`\bdanke? fur (?:ihre|deine) bestellung`],
    [
      "change",
      String.raw`\b(?:geht|gehen|kommt|liefern)\b.*\b(?:jetzt|nun) (?:\w+ )?(?:an|nach|in|zur)\b.*|\w*(?:adresse|anschrift) (?:ist|lautet) (?:jetzt|nun).*`,
    ],
    [
      "handoff",
      String.raw`\b(?:${STAFF}\b.*\b(?:melde[tn]|kummer[tn]|ubernimmt|ruft|weiss bescheid|kontaktier\w+)|(?:melde[tn]|kummer[tn]) sich\b.*${STAFF}|lieg(?:t|en)\b.*\b(?:bei|beim) (?:\w+ )?${STAFF}|(?:leite|gebe|reiche|stelle)\b.*\b(?:weiter|durch))\b.*`,
    ],
    [
      "message",
      String.raw`\b(?:(?:liegt|ist|finden)\b.*\b(?:postfach|posteingang)|(?:erhalten|bekommen|erhaltst|bekommst|ging|geht)\b.*\b\w*mail)\b.*`,
    ],
    [undefined, String.raw`^(?:(?:ist|das ist|schon|alles) )*(?:erledigt|fertig)\W*$|^(?:das )?hat geklappt`],
    ["forecast", String.raw`\b(?:geht|kommt|liefern|bringt)\b.*\b(?:an|nach|in)\b.*`],
    [undefined, String.raw`\b(?:grunes licht|zugestimmt|abgesegnet)\b.*`],
    [
      "shipment",
      String.raw`\b(?:in der post|im (?:lieferwagen|zustellfahrzeug)|geht\b.*\b(?:heute|morgen|gerade)\b.*\b(?:raus|versand))\b.*`,
    ],
    ["arrival", String.raw`${MONEY}.*\b(?:ist|sind) wieder auf (?:ihre|deine)[mr].*`],
    ["refund", String.raw`${MONEY}.*\b(?:ist|sind) (?:ihnen|dir) sicher.*`],
  ],
  staff: STAFF,
  conjunctions: anyOf`und, sondern, denn`,
  orderAsAside: "(?:fur|zu|zur|aus|von|bei|der) (?:(?:die|ihre|ihrer|deine|deiner|diese|der) )?bestellung",
  hedges: {
    negation: anyOf`nicht, nichts, nie, kein(?!e sorge| problem)\w*, weder, ohne, zu spat, abgelehnt, unverandert, bleibt`,
    doubt: anyOf`kann\w*, konnen, konnten?(?!.* (?:stornier|erstatt|ander)en$), muss\w*, soll\w*, darf, durfen, ware\w*, hatte\w*, bekame\w*, ginge\w*, kame\w*, vielleicht, moglich\w*, lasst sich, ^oder`,
    condition: anyOf`wenn, falls, sobald, ob, sofern, solange, nachdem, bevor, bis (?!zu|\d|\w+ \w*tag)\w+, erst, dann, danach, sonst, auf wunsch, nur bei, nach (?:\w+ )?(?:bestatigung|eingang|erhalt|freigabe|prufung|versand), wann, (?:bei|mit) (?:\w+ )?\W?ja`,
    offer: "gerne?",
    request: String.raw`(?:bitte|\w+en sie|sag|gib|nenn\w*|schreib\w*|antworte|bestatige)`,
    generality: anyOf`(?:(?:alle|unsere) )?(?:erstattungen|ruckerstattungen|bestellungen|retouren|artikel|pakete|rechnungen), jede[rs]?`,
    habit: anyOf`normalerweise, in der regel, meist\w*, ublicherweise, gewohnlich, grundsatzlich`,
    sympathy: anyOf`leid, schade, argerlich`,
    asking: "^(?:ist|sind|hat|haben|hast|wurden?|soll\\w*|darf|kann\\w*|konnen|mochte\\w*|willst|wollen)",
    relative: "^(?:die|das|den|der|was) (?:sie|du)",
  },
  tenses: {
    promise: anyOf`wird, werde, werden, melde[tn], bekomm\w+, erhalt\w+, gehen, geht, kontaktiert (?:sie|dich)`,
    past: anyOf`habe?, haben, hat, wurden?, worden, ist, sind, ging`,
    particular: anyOf`ich, jetzt, nun, gerade, bereits, schon, soeben, heute, morgen, unterwegs, auf jeden fall`,
    earlier: anyOf`bereits, schon, fruher, damals, wurden?, weiterhin, laut, am \d+, hast du, haben sie, insgesamt`,
    anew: anyOf`soeben, gerade, eben, erneut, noch einmal, nochmals?, zweite[ns]?`,
    unsettled: anyOf`\w*antrag\w*, beantragt, \w*anfrage, angefragt, prufung, bearbeitung, freigabe, eingereicht, eingegangen, erfasst, vorgemerkt, gebucht, verbucht, vermerkt, registriert`,
    approved: anyOf`genehmigt, bewilligt, freigegeben, akzeptiert, grunes licht, zugestimmt, abgesegnet`,
    finished: anyOf`abgeschlossen`,
  },
  figures,
};
