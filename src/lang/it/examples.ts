import { type Requests, sentences } from "../requests.ts";

export const examples: Requests["examples"] = {
  track: sentences(`Avete già spedito il mio acquisto? | Il mio pacco non arriva | A che punto è l'ordine 5521? |
    Quando mi consegnate il divano? | Il tracking è fermo da giorni | Vorrei sapere dove si trova la mia spedizione |
    Aspetto le scarpe da due settimane | codice di tracciamento per favore | Doveva arrivare martedì e ancora
    niente`),
  cancel: sentences(`Annullate il mio acquisto, per favore | Ci ho ripensato, non speditelo | Ho ordinato per sbaglio
    e non mi serve | Sono in tempo per disdire il televisore? | annullamento ordine 7731 | L'ho trovato a meno
    altrove, lasciate perdere l'ordine | Eliminate l'ordine che ho fatto due volte | Non mi serve più, fermate
    l'ordine`),
  refund: sentences(`Ridatemi quello che ho pagato | Chiedo di essere rimborsato | Come posso riavere i soldi della
    crema? | Potete riaccreditarmi 30 euro sulla carta? | Niente buono, rivoglio i miei soldi | rimborso per favore |
    La qualità è scarsa, chiedo la restituzione dell'importo | Vorrei indietro le spese di spedizione | Mi potete
    rimborsare le candele?`),
  refund_status: sentences(`Il rimborso non risulta sul mio conto | Quando mi riaccreditate i soldi? | Ho reso la
    giacca quindici giorni fa e non ho visto un euro | A che punto è il mio rimborso? | Avete fatto il bonifico
    promesso? | Ho annullato lunedì e l'importo non è ancora tornato | Sto ancora aspettando i miei 40 euro |
    situazione rimborso`),
  return: sentences(`Voglio fare il reso di questo articolo | Mi serve l'etichetta per rispedire la merce | I
    pantaloni sono stretti, posso cambiarli con un'altra taglia? | Come vi rimando indietro le cuffie? | La poltrona
    non mi piace, potete venire a ritirarla? | Vorrei esercitare il diritto di recesso | restituire camicia | Gli
    stivali che ho ricevuto non mi vanno`),
  change: sentences(`Togliete un articolo dal mio ordine | Vorrei modificare la quantità ordinata | Ho sbagliato
    taglia, mettete la L prima di spedire | Posso aggiungere un cavo all'ordine di ieri? | Preferisco il blu al posto
    del nero che ho ordinato | Ne ho ordinato uno ma me ne servono due | Si può spostare la mia consegna a giovedì? |
    Fate 3 invece di 2 nell'ordine 4410`),
  address: sentences(`Speditelo al mio nuovo indirizzo | Ho scritto male il numero civico | Nel frattempo ho cambiato
    casa | Potete portare il pacco in ufficio? | cambiare indirizzo di consegna | Il CAP è errato e manca l'interno |
    Sarò via, mandatelo dai miei genitori | L'ordine 3307 va portato in via Verdi 8`),
  problem: sentences(`Non è quello che avevo ordinato | Lo schermo è arrivato crepato | Mancano le viti del mobile |
    Risulta consegnato ma io non ho niente | L'aspirapolvere non si accende | Gli yogurt erano scaduti | Mi avete
    mandato la M invece della L | Il vestito ha una macchia e un buco | Il flacone si è rovesciato nella scatola | Il
    mio pacco è arrivato danneggiato | Ne ho pagati sei e ne ho ricevuti quattro`),
  order: sentences(`Prendo due confezioni di tè | Vorrei comprare una lampada da scrivania | Aggiungi i jeans al
    carrello | Come faccio a ordinare? | 3 scatole di vitamine per favore | Vorrei ordinare un caricatore | Mi dia una
    bottiglia d'olio | Vorrei riordinare le stesse cose dell'altra volta`),
  product: sentences(`Questo cappotto c'è anche in nero? | Che prezzo ha il tavolino? | Quale portatile mi consigliate
    per studiare? | Questi biscotti contengono lattosio? | Quando torna disponibile il modello bianco? | Vendete pile?
    | Quanto misura il letto? | Le scarpe vestono piccolo? | Cerco una crema per pelli sensibili | La cover va bene
    per il mio telefono?`),
  question: sentences(`Quali sono le spese di spedizione? | Entro quanti giorni si può fare un reso? | Spedite in
    Svizzera? | Si può pagare a rate? | A che ora aprite il sabato? | C'è un codice sconto? | Quanto ci mette di
    solito la consegna? | Cosa copre la garanzia? | È possibile il ritiro in negozio? | Quali sono le regole per i
    rimborsi? | Quando cominciano le offerte?`),
  person: sentences(`Mi passi un operatore | Voglio parlare con una persona vera | Come contatto l'assistenza clienti?
    | Fatemi richiamare da un responsabile | un umano per favore`),
  complaint: sentences(`È inaccettabile, nessuno mi risponde | Voglio presentare un reclamo | Servizio orribile, mai
    più da voi | Il corriere è stato molto maleducato`),
  account: sentences(`Ho dimenticato la password | Mandatemi la fattura del mio ordine | Non voglio più ricevere le
    vostre mail | Il pagamento non va a buon fine | Cancellate il mio account | Dove lascio una recensione?`),
  other: sentences(`Ciao, come va? | Grazie, è tutto | Che tempo fa domani? | Raccontami una barzelletta | Chi ha
    vinto la partita?`),
};
