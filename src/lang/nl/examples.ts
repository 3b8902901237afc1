import { type Requests, sentences } from "../requests.ts";

export const examples: Requests["examples"] = {
  track: sentences(`Is mijn aankoop al de deur uit? | Mijn pakketje is er nog niet`),
  cancel: sentences(`Annuleer mijn aankoop alstublieft | Ik heb me bedacht, stuur het maar niet op`),
  refund: sentences(`Geef me terug wat ik betaald heb | Ik vraag om terugbetaling`),
  refund_status: sentences(`De terugbetaling staat nog niet op mijn rekening | Wanneer krijg ik mijn geld terug?`),
  return: sentences(`Ik wil dit artikel terugsturen | Ik heb een retourlabel nodig`),
  change: sentences(`Haal een artikel uit mijn bestelling | Ik wil het bestelde aantal aanpassen`),
  address: sentences(`Bezorg het op mijn nieuwe adres`),
  problem: sentences(`Dit is niet wat ik besteld had | Het artikel is beschadigd aangekomen`),
  order: sentences(`Ik neem twee pakjes thee | Voor mij graag een theepot`),
  product: sentences(`Is deze thee sterk? | Hoe duur is de theepot?`),
  question: sentences(`Wat zijn de verzendkosten? | Binnen hoeveel dagen mag je iets retourneren?`),
  person: sentences(`Ik wil een medewerker spreken`),
  complaint: sentences(`Schandalig, niemand geeft antwoord`),
  other: sentences(`Hoi, hoe gaat het?`),
};
