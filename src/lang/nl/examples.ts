import { type Requests, sentences } from "../requests.ts";

export const examples: Requests["examples"] = {
  track: sentences(`Is mijn aankoop al de deur uit? | Mijn pakketje is er nog niet | Waar blijft bestelling 5521? |
    Wanneer wordt mijn bank bezorgd? | De track en trace staat al dagen stil | Kunt u mij zeggen hoe het met mijn
    order staat? | Ik wacht al twee weken op mijn schoenen | status zending graag | Het zou dinsdag komen maar ik heb
    nog niks`),
  cancel: sentences(`Annuleer mijn aankoop alstublieft | Ik heb me bedacht, stuur het maar niet op | Per ongeluk
    besteld, ik hoef het niet | Kan ik de televisie nog afbestellen? | annulering order 7731 | Elders goedkoper
    gevonden, ik zie af van de bestelling | Verwijder de dubbele bestelling | Ik heb het niet meer nodig, houd de
    bestelling tegen`),
  refund: sentences(`Geef me terug wat ik betaald heb | Ik vraag om terugbetaling | Hoe krijg ik mijn geld voor de
    crème terug? | Kunt u 30 euro terugstorten? | Geen tegoedbon, ik wil mijn geld terug | restitutie graag | De
    kwaliteit valt tegen, ik wil het bedrag vergoed hebben | Ik wil de verzendkosten terug op mijn rekening | Willen
    jullie de kaarsen terugbetalen?`),
  refund_status: sentences(`De terugbetaling staat nog niet op mijn rekening | Wanneer krijg ik mijn geld terug? | Jas
    twee weken geleden teruggestuurd en nog geen geld gezien | Hoe staat het met mijn terugbetaling? | Is het beloofde
    bedrag al overgemaakt? | Maandag geannuleerd, het geld is nog steeds niet terug | Ik wacht nog op mijn 40 euro |
    status terugbetaling`),
  return: sentences(`Ik wil dit artikel terugsturen | Ik heb een retourlabel nodig | De broek is te klein, kan ik hem
    ruilen? | Hoe stuur ik de koptelefoon terug? | De stoel bevalt niet, kunnen jullie hem weer ophalen? | Ik heb het
    overhemd ontvangen maar wil het niet houden | retour aanmelden | De laarzen die ik kreeg passen niet`),
  change: sentences(`Haal een artikel uit mijn bestelling | Ik wil het bestelde aantal aanpassen | Verkeerde maat
    gekozen, maak er voor verzending een L van | Kan ik nog een kabel aan mijn bestelling toevoegen? | Toch liever
    blauw in plaats van de zwarte die ik bestelde | Ik heb er één besteld maar heb er twee nodig | Kan mijn levering
    naar donderdag verzet worden? | Graag 3 in plaats van 2 bij bestelling 4410`),
  address: sentences(`Bezorg het op mijn nieuwe adres | Ik heb het verkeerde huisnummer ingevuld | Ik ben intussen
    verhuisd | Kan het pakket naar mijn werk? | afleveradres wijzigen | De postcode klopt niet | Ik ben niet thuis,
    stuur het maar naar mijn ouders | Bestelling 3307 moet naar Kerkstraat 8`),
  problem: sentences(`Dit is niet wat ik besteld had | Het scherm was gebarsten bij aankomst | De schroeven van de
    kast ontbreken | Er staat bezorgd maar ik heb niets | De stofzuiger gaat niet aan | De yoghurt was over de datum |
    Jullie hebben M gestuurd in plaats van L | Er zit een vlek en een gat in de jurk | De fles heeft in de doos gelekt
    | Mijn pakket is beschadigd aangekomen | Zes betaald en maar vier gekregen`),
  order: sentences(`Ik neem twee pakjes thee | Ik wil een bureaulamp kopen | Doe de spijkerbroek in mijn winkelwagen |
    Hoe plaats ik een bestelling? | 3 potjes vitamine graag | Ik zou graag een oplader bestellen | Voor mij een fles
    olijfolie | Ik wil hetzelfde als vorige keer opnieuw bestellen`),
  product: sentences(`Is deze jas er ook in het zwart? | Hoe duur is de salontafel? | Welke laptop raden jullie aan
    voor een student? | Zitten er noten in deze koekjes? | Wanneer is het witte model weer op voorraad? | Verkopen
    jullie batterijen? | Wat zijn de afmetingen van het bed? | Vallen de schoenen klein? | Ik zoek een crème voor de
    gevoelige huid | Past dit hoesje op mijn telefoon?`),
  question: sentences(`Wat zijn de verzendkosten? | Binnen hoeveel dagen mag je iets retourneren? | Bezorgen jullie in
    België? | Kan ik achteraf of in termijnen betalen? | Hoe laat zijn jullie zaterdag open? | Is er een kortingscode?
    | Hoe lang duurt de levering meestal? | Wat valt er onder de garantie? | Is afhalen in de winkel mogelijk? | Wat
    zijn de regels voor terugbetalingen? | Wanneer begint de uitverkoop?`),
  person: sentences(`Ik wil een medewerker spreken | Verbind me door met een echt mens | Hoe bereik ik de
    klantenservice? | Kan iemand mij terugbellen? | een persoon graag`),
  complaint: sentences(`Schandalig, niemand geeft antwoord | Ik wil een klacht indienen | Waardeloze service, nooit
    meer | De bezorger was erg onbeschoft`),
  account: sentences(`Ik ben mijn wachtwoord vergeten | Stuur me de factuur van mijn bestelling | Ik wil geen
    reclamemails meer | Mijn betaling wordt geweigerd | Verwijder mijn account | Waar kan ik een review
    achterlaten?`),
  other: sentences(`Hoi, hoe gaat het? | Bedankt, dat was alles | Gaat het morgen regenen? | Vertel eens een mop |
    Hebben jullie vacatures?`),
};
