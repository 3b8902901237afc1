import { anyOf } from "../lists.ts";
import type { PlainPhrases } from "../plain.ts";

const order = anyOf`(?:(?:meine?[mrs]?|die|das|der) )?(?:letzten? )?(?:bestellung|pakets?|lieferung|sendung)(?: (?:nummer |nr )?#)?,
    #`;
const refund = anyOf`(?:meiner?|die|der) (?:erstattung|rue?ckerstattung|rue?ckzahlung)(?: (?:fur|zu|von) ${order})?`;
const where = anyOf`wo (?:ist|bleibt|befindet sich), (?:wie ist )?(?:der )?(?:status|stand)(?: von| zu)?,
    gibt es (?:neuigkeiten|neues) zu`;

export const plain: PlainPhrases = {
  whereabouts: anyOf`${where} ${order}, wo ${order} (?:ist|bleibt), (?:eine bestellung|${order}) verfolgen,
    (?:ist|wurde) ${order} (?:schon |bereits )?(?:unterwegs|verschickt|versendet|versandt|raus),
    (?:wie (?:ist|lautet) )?(?:die |meine )?(?:sendungsnummer|sendungsverfolgung|trackingnummer|lieferstatus|bestellstatus)(?: (?:fur|zu|von) ${order})?`,
  arrival: anyOf`wann kommt ${order}(?: an)?, wann wird ${order} (?:geliefert|zugestellt),
    wann (?:erhalte|bekomme) ich ${order}, wann ${order} (?:kommt|ankommt|geliefert wird)`,
  refund: anyOf`${where} ${refund}, status (?:ruck|rueck)?erstattung,
    (?:ist|wurde) ${refund} (?:schon |bereits )?(?:bearbeitet|uberwiesen|veranlasst|unterwegs)`,
  greeting: anyOf`hallo(?: zusammen)?, hi, moin, servus, guten (?:tag|morgen|abend), sehr geehrte damen und herren,
    ich habe eine frage, ich brauche hilfe`,
  thanks: anyOf`(?:(?:ok|okay|super|perfekt|alles klar) )?(?:danke(?: schon| sehr)?|dankeschon|(?:vielen|besten) dank)(?: fur (?:die|ihre|deine) hilfe)?,
    tschuss, auf wiedersehen, schonen tag(?: noch)?`,
  filler: anyOf`bitte, (?:konnen|konnten) sie mir(?: bitte)? sagen, ich (?:mochte|wurde gerne?)(?: wissen)?,
    (?:kurze )?frage, ${order}`,
};
