import { type Requests, sentences } from "../requests.ts";

export const examples: Requests["examples"] = {
  track: sentences(`Avete già spedito il mio acquisto? | Il mio pacco non arriva`),
  cancel: sentences(`Annullate il mio acquisto, per favore | Ci ho ripensato, non speditelo`),
  refund: sentences(`Ridatemi quello che ho pagato | Chiedo di essere rimborsato`),
  refund_status: sentences(`Il rimborso non risulta sul mio conto | Quando mi riaccreditate i soldi?`),
  return: sentences(`Voglio fare il reso di questo articolo | Vorrei rispedirvi la merce`),
  change: sentences(`Togliete un articolo dal mio ordine | Vorrei modificare la quantità ordinata`),
  address: sentences(`Speditelo al mio nuovo indirizzo`),
  problem: sentences(`Non è quello che avevo ordinato | La merce è arrivata danneggiata`),
  order: sentences(`Prendo due confezioni di tè | Mi dia una teiera`),
  product: sentences(`Questo tè è forte? | Che prezzo ha la teiera?`),
  question: sentences(`Quali sono le spese di spedizione? | Entro quanti giorni si può fare un reso?`),
  person: sentences(`Mi passi un operatore`),
  complaint: sentences(`È inaccettabile, nessuno mi risponde`),
  other: sentences(`Ciao, come va?`),
};
