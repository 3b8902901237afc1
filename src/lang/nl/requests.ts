import { wordList } from "../lists.ts";
import { cuesFrom, numbersFrom, type Requests } from "../requests.ts";
import { examples } from "./examples.ts";

const cues = cuesFrom({
  cancel: `annuleren, annul*, geannuleerd, cancel*, afbestel*, intrekken, ongedaan, hoeft niet meer, niet meer
    versturen, niet meer opsturen, laat _ maar zitten`,
  regret: `dubbel besteld, per ongeluk, me bedacht`,
  refund: `terugbetaling, terugbetal*, terugbetaald, geld _ terug, euro terug, bedrag terug, *bedrag terugkrijgen,
    terugstort*, teruggestort, betaal _ terug, stort _ terug, restitutie, vergoed*, terugboek*`,
  back: `terug, terugkrijgen`,
  return: `retourneren, retour*, geretourneerd, terugsturen, terugzenden, teruggestuurd, teruggeven, stuur _ terug,
    terug _ sturen, ruilen, omruil*, herroep*`,
  change: `wijzigen, wijzig*, gewijzigd, verander*, aanpass*, aangepast, pas _ aan, corriger*, bedoelde, vergist,
    vergeten toe, aantal`,
  add: `toevoeg*, voeg, erbij, ook, nog een, extra, meer`,
  remove: `verwijder*, haal, halen, eruit, eraf, weg, schrap*`,
  without: `zonder, minder`,
  address: `adres, *adres, verhuisd, verhuizing, huisnummer, *straat, naar mijn werk, naar kantoor, verkeerde
    postcode, buren bezorgen, ergens anders, afhaalpunt, huisnr`,
  damage: `over de datum, was open, was leeg`,
  broken: `beschadigd*, kapot*, gebroken, gebarsten, barst, geplet, gescheurd, defect*, scherven, lekt, beschimmeld*,
    werkt niet, doet het niet, bekrast, gedeukt, stuk aangekomen, is stuk, doet t niet, gesmolten, opengescheurd, gaat
    niet aan`,
  wrongItem: `verkeerd* _ ontvangen, verkeerd* _ geleverd, verkeerd* _ gekregen, verkeerd* _ gestuurd, verkeerd
    artikel, verkeerd product, niet wat ik`,
  missing: `ontbre*, mist, onvolledig, incompleet, zat niet in`,
  lost: `kwijt*, zoek geraakt, zoekgeraakt, gestolen, nooit aangekomen, nooit ontvangen, staat _ bezorgd`,
  track: `waar is, waar blijft, waar zijn, status, volgen, track*, onderweg, verstuurd, verzonden, hoe staat het`,
  waiting: `wanneer, nog steeds, wacht, vertraag*, vertraging, te laat, beloofd, nieuws, nog niet, nog niets, nog
    niks, nog geen, niet ontvangen, niet gekregen, niet aangekomen, komt`,
  purchase: `bestelling, bestellingen, bestelnummer, order, pakket*, zending, mijn levering`,
  bought: `besteld, gekocht`,
  received: `ontvangen, gekregen, aangekomen, bezorgd, geleverd, kwam`,
  money: `geld, bedrag, gestort, overgemaakt`,
  buy: `kopen, koop, bestellen, bestel, neem, doe mij, doe me, bestelling plaatsen, nieuwe bestelling, bijbestel*`,
  want: `wil, graag, willen, nodig, stuur me, stuur mij, geef me, geef mij, eis, wens, verzoek, gelieve`,
  price: `hoeveel, prijs, prijzen, kost, kosten, duur, hebben jullie, heeft u, verkopen, zoek`,
  product: `aanrad*, raden, advies, verschil, bevat, zit er, zitten er, ingrediënt*, maat, biologisch, vegan, gluten*,
    vaatwasser*, smaak, smaakt, herkomst, allerg*, cafeïne*, materiaal, hoe groot, hoe zwaar, geschikt, beste, mild*,
    vandaan`,
  stock: `voorraad, beschikbaar, leverbaar, uitverkocht`,
  browse: `producten, product, assortiment, catalogus, wat verkopen jullie`,
  policy: `*beleid, *voorwaarden, *termijn, bedenktijd, hoe lang, hoelang, hoeveel dagen, garantie, verzendkosten,
    bezorgkosten, retourkosten, levertijd*, betaalm*, betalen, accepteren, ideal, paypal, bezorgen jullie, leveren
    jullie, verzenden jullie, buitenland, openingstijd*, winkel, korting*, gratis, hoe werkt, jullie open,
    cadeauverpakking, achteraf, creditcard, versturen jullie, uitverkoop, cadeaukaart, cadeaubon`,
  shipping: `verzending, verzenden, levering, bezorging, bezorgen, leveren, porto`,
  person: `mens, medewerker, persoon, iemand, klantenservice, leidinggevende, manager, bel me, terugbellen, baas,
    eigenaar`,
  talk: `spreken, praten, verbind*, doorverbind*, contact, bereiken, bellen`,
  complaint: `klacht*, klagen, schandalig, schande, waardelo*, belachelijk, onacceptabel, oplichting, fraude, dubbel
    afgeschreven, twee keer afgeschreven, dubbel betaald, slechte service, schandal*, zat van, boos, ongehoord,
    bizar`,
  account: `account, profiel, wachtwoord, registr*, nieuwsbrief, abonnement, afmelden, uitschrijven, factuur,
    facturen, mailadres, emailadres, mijn gegevens, review, beoordeling, betaling _ mislukt, toestemming`,
  signIn: `inloggen, aanmelden`,
  bot: `bot, robot, chatbot, machine, computer`,
  whoAreYou: `wie ben je, wie bent u, ben je _ mens, bent u _ mens, ben jij _ mens, ben je _ robot, ben je _ bot`,
  greeting: `hallo, hoi, hey, goedemorgen, goedemiddag, goedenavond, goedendag, hulp, help, menu, een vraag, een
    probleem, goedenacht, hoihoi`,
  thanks: `bedankt, dank je, dank u, dankjewel, dankuwel, doei, tot ziens`,
  withdraw: `herroep*, hierbij herroep, overeenkomst herroepen, herroep _ overeenkomst, koop ontbinden, overeenkomst
    ontbinden`,
  exchange: `ruilen, omruil*, andere maat, andere kleur, maat groter, maat kleiner, maat wijzigen, kleur wijzigen`,
  misfit: `te klein, te groot, te strak, te wijd, te kort, past niet, passen niet, verkeerde maat, verkeerde kleur`,
  replacement: `vervang*, een nieuw*, opnieuw, nastur*, nazend*`,
  invoice: `factuur, facturen, aankoopbewijs`,
  discount: `korting*, actiecode, coupon, mijn code, de code`,
  forgot: `vergeten, vergat, niet _ toegepast, niet _ verrekend`,
  because: `omdat, want, reden`,
  keep: `houd, houden, hou`,
  both: `beide, allebei, allemaal`,
  not: `niet, geen, niets, niks, nooit`,
  opener: `kan, kun, kunt, kunnen, mag, moet, zou, is, zijn, wordt, heeft, hebben, heb je, krijg ik, wilt u, hoe, wat,
    wanneer, waar, waarom, welk*`,
  doubt: `mogelijk, weten, vraag, vroeg me af, misschien, overweeg, twijfel, informatie, lukt niet, kan niet, weet
    niet`,
  if: `als, indien, in geval, stel`,
  past: `geannuleerd, terugbetaald, teruggestort, teruggestuurd, geretourneerd, al, aangevraagd, heb een, bedankt
    voor, mijn terugbetaling, de terugbetaling, mijn retour, de annulering, betaald`,
  instead: `liever, toch, maak er, doe maar, eigenlijk`,
  insteadOf: `in plaats van, ipv`,
  replace: `vervang*, wissel*, verander*`,
  with: `door, voor, naar`,
  only: `alleen, slechts, enkel`,
  partly: `helft, deel, gedeelte*`,
  all: `alles, hele, gehele, volledig*`,
  except: `behalve, uitgezonderd`,
  and: `en, plus, daarna`,
  but: `want, omdat`,
  article: `een`,
  pause: `wacht, wacht even, momentje, een moment, ogenblik, een ogenblik, een seconde, ho, oeps, eh, ehm, hm, ah, oh,
    sorry, pardon`,
  filler: `alstublieft, alsjeblieft, aub, ok, oké, ja, top, x, keer, zak, zakken, zakje, zakjes, pak, pakken, reep,
    repen, stuk, stuks, artikel, artikelen, iets, mandje, winkelmandje, laatste, toe, doe, zou, wel`,
  unit: `kg, kilo, g, gram, ml, cl, cm, mm, liter, procent, dag, dagen, week, weken, maand, maanden, jaar, uur`,
  currency: `eur, euro, euros, dollar`,
  cents: `cent`,
  month: `januari, februari, maart, april, mei, juni, juli, augustus, september, oktober, november, december`,
  date: `sinds, in, op, van`,
  number: `nummer, nr`,
  otherNumber: `telefoon*, tel, mobiel, postcode, kaart`,
});

export const requests: Requests = {
  cues,
  numbers: numbersFrom(`eentje, twee, drie, vier, vijf, zes, zeven, acht, negen, tien, elf, twaalf/dozijn, dertien,
    veertien, vijftien, zestien, zeventien, achttien, negentien, twintig, dertig, veertig, vijftig, zestig, zeventig,
    tachtig, negentig, honderd`),
  plurals: wordList(`/s /en /n /eren k/kken l/llen m/mmen n/nnen p/ppen s/ssen t/tten g/ggen f/ven s/zen aas/azen
    oos/ozen aal/alen aan/anen aat/aten aar/aren eep/epen eel/elen een/enen oon/onen oot/oten oop/open oom/omen
    uur/uren`),
  positions: {
    nth: wordList(`eerste/1e/bovenste tweede/2e derde/3e vierde/4e vijfde/5e zesde/6e`),
    last: wordList(`laatste onderste`),
    latest: wordList(`nieuwste recente recentste`),
    relative: wordList(`voor na onder boven andere`),
  },
  everyday: wordList(`even goed prima zeker echt juist fout bedoel bedoelde denk weet zeg zeggen kijk geef maak maken
    laat laten straks later vandaag tijd ding dingen zelfde minder meer klopt gewoon meest`),
  examples,
};
