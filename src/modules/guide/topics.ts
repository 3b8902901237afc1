// What a message is about, by plain matching in French and English.
import { fold } from "../../desk/words.ts";

/** Patterns are written against `fold`ed text, apart by commas. */
function anyOf(patterns: string): string {
  return `(?:${patterns.trim().split(/,\s+/).join("|")})`;
}
const containing = (patterns: string) => new RegExp(`\\b${anyOf(patterns)}\\b`);
const nothingBut = (patterns: string) => new RegExp(`^(?:${anyOf(patterns)}\\b\\W*){1,6}$`);

const SOMEONE = anyOf(`human, person, someone, somebody, agent, advis[eo]r, operator, representative, manager, staff,
  team, support, customer service, humain, personne, quelqu un, conseill(?:er|ere), operateur, responsable, equipe,
  service client, sav`);
const A_PERSON = anyOf("human, person, agent, advis[eo]r, operator, humain, conseill(?:er|ere), operateur");
const PLEASE = "please, svp, stp, s il vous plait, s il te plait";
const THANKS = "thanks, thank you, a lot, very much, cheers, merci, beaucoup, bien, great, perfect, super, parfait";

const PATTERNS = {
  greeting: nothingBut(`hello, hi, hey, there, good (?:morning|afternoon|evening), how are you, bonjour, bonsoir, salut,
    coucou, (?:comment )?ca va, help, menu, aide, (?:i need|can you) help(?: me)?, (?:j ai )?besoin d aide,
    i have a (?:question|problem), j ai une? (?:question|probleme|souci), ${PLEASE}`),
  yes: nothingBut(`yes, yeah, yep, ok, okay, sure, oui, ouais, d accord, volontiers, je veux bien, ${PLEASE}`),
  no: nothingBut("no(?: thanks?(?: you)?)?, nope, never mind, non(?: merci)?, laissez tomber"),
  /** Said to a recap, this may mean either answer. */
  backingOut: nothingBut(`cancel(?: it| that)?, stop, annule[rz]?, no, non, ${PLEASE}`),
  adding:
    containing(`^(?:and|plus|et) (?:an?|une?|\\d+|\\w+ \\w+$), add, also, too, as well, more, r?ajoute[rz]?, aussi,
    (?:de|en) plus`),
  refundRecap: containing("^refund of, ^remboursement de"),
  signIn: new RegExp(
    `^\\S+@\\S+$|•{6}|\\b${anyOf("(?:sign|log) ?(?:me )?in, (?:me|se) connecter, connexion, m identifier")}\\b`,
  ),
  thanks: nothingBut(`${THANKS}, ok, bye, goodbye, au revoir, bonne (?:journee|soiree)`),
  whoAreYou:
    containing(`(?:are you|is this|etes vous|es tu|tu es|vous etes) (?:an? |une? )?(?:real |vraie? )?(?:human|person|robot|bot|ai|humain|personne|ia),
    who are you, qui etes vous`),
  person: new RegExp(
    `\\b(?:talk|speak|chat|contact|reach|transfer|connect|put me|parler|discuter|joindre|contacter|passez|transferez|relation)\\b[^.?!]{0,30}\\b${SOMEONE}\\b` +
      `|\\b(?:want|need|like|get me|veux|voudrais|souhaite|besoin d) (?:an?|une?) (?:real |vraie? )?${A_PERSON}\\b` +
      `|^(?:an? |une? )?(?:real |live |vraie? )?${SOMEONE}\\W*${anyOf(PLEASE)}?\\W*$`,
  ),
  negated: containing(`(?:don t|do not|no) (?:want|need), ne (?:veux|souhaite|voudrais) (?:pas|plus), pas besoin,
    (?:don t|do not) (?:cancel|refund), n annulez? pas, ne (?:me )?remboursez? pas,
    (?:not|nothing(?: is| was)?|isn t|wasn t|pas|rien (?:de|n est)) (?:damaged|broken|abime\\w*|casse\\w*|endommage\\w*)`),
  problem: containing(`damaged, broken, crushed, smashed, torn, leak(?:ing|ed), defective, faulty, mou?ldy, stolen,
    (?:is|are|was|were|got|went|been) (?:lost|missing), missing (?:item|parcel|package)s?, never (?:arrived|received|came),
    wrong (?:item|product|order|size|colou?r)s?, (?:doesn t|does not) work, abimee?s?, endommagee?s?,
    (?:est|sont|arrivee?s?|recue?s?|colis|produits?|articles?|tout) (?:cass|ecras|dechir|perd|vol)[eu]e?s?, cassees?,
    defectueu(?:x|ses?), moisie?s?, il manque, manquante?s?, jamais (?:recue?|arrivee?), mauvais (?:article|produit),
    ne (?:marche|fonctionne) (?:pas|plus)`),
  /** Only staff can look into these. */
  dispute:
    containing(`(?:charged|billed|paid|debitee?s?|prelevee?s?|facturee?s?|payee?) (?:me )?(?:twice|two times|deux fois|2 fois),
    double (?:charged?|debit|prelevement), overcharged, complain\\w*, plainte, reclamation, fraud\\w*, chargeback,
    only (?:got|received), n (?:en )?ai recu que, j en ai recu, password, mot de passe,
    (?:delete|close|erase|supprime[rz]) (?:my|mon|mes) (?:account|data|compte|donnees), unsubscribe, desabonner`),
  mayI: containing(
    "(?:can|could|may) i, how (?:do|can|to), is it possible, puis je, je peux, peut on, est il possible, comment",
  ),
  /** Asks about the rules, and not for something to be done. */
  policy: containing(`polic(?:y|ies), politique, conditions?, what (?:happens )?if, how (?:long|many days), in case,
    how (?:do|does) \\w+ work, do you (?:accept|offer|allow|give|do|refund), que (?:faire|se passe t il) (?:si|en cas), et si,
    en cas d[e]?, delais?, combien de (?:temps|jours), comment (?:fonctionne|marche)(?:nt)?, acceptez vous`),
  refund: containing("refund\\w*, money back, reimburse\\w*, rembours\\w*"),
  /** Has the refund happened? */
  refundStatus: containing("(?:where is|where s|status of) (?:my|the) refund, ou (?:en )?est (?:mon|le) remboursement"),
  cancel: containing("cancel(?:l?ation)?, annul(?:er|ez|e|ation)"),
  return: containing("return, send (?:\\w+ ){1,3}back, retourner, un retour, renvoyer"),
  change: containing(`exchange, (?:change|modify|update) (?:my|the|an?), echanger?, modifier, changer, subscription,
    abonnement, newsletter, (?:cancel|annuler|annulez) (?:my|the|mon|le) (?:refund|return|account|remboursement|retour|compte)`),
  track: containing(`track\\w*, suivi, suivre, (?:my|our) (?:last |latest )?(?:orders?|parcels?|packages?|delivery),
    order status, (?:ma|mon|mes) (?:derniere? )?(?:commandes?|colis|livraison), (?:where is|where s|status of) (?:the )?order,
    ou (?:en )?est (?:la commande|le colis), where ?(?:is| s|s|are) my, i (?:have |ve )?(?:ordered|bought),
    j ai (?:commande|achete), (?:not|n t|\\w+n t) (?:yet )?(?:received|arrived), (?:pas|rien) (?:encore )?(?:recu|arrive)e?s?`),
  stock: containing("stock, available, disponibles?, dispo"),
  delivery:
    containing(`ship\\w*, deliver\\w*, postage, pay, payments?, opening, hours, warranty, invoice, livr(?:aison|ez|er)s?,
    expedi\\w+, frais, paiements?, payer, horaires?, garantie, facture`),
  price: containing(`how much, prices?, costs?, in stock, do you (?:have|sell), have you got, available, combien, prix,
    tarifs?, coute\\w*, en stock, avez vous, vous avez, vendez, disponibles?`),
  buy: containing(`order, buy, purchase, take, want, need, (?:would|d) like, add, send me, get me, give me, commande[rz]?,
    acheter?, prends, prendre, prendrai, veux, voudrais, souhaite, aimerais, ajoutez?, faut, mettez, donnez, envoyez`),
  /** "A grinder, please." */
  oneOf: /^(?:(?:hello|hi|bonjour)\W+)?(?:an?|une?) [^?]+$/,
  browse: containing(`products, catalog(?:ue)?, what do you (?:sell|have), place an order, produits, que vendez vous,
    passer (?:une )?commande`),
};

type Topic = keyof typeof PATTERNS;

export function topicsOf(text: string): (topic: Topic) => boolean {
  const folded = fold(text);
  return (topic) => PATTERNS[topic].test(folded);
}

const NUMBER = String.raw`-?\d+(?:[.,]\d+)*`;
const CURRENCY = String.raw`(?:[€$£]|(?:eur|euros?|usd|dollars?|gbp|pounds?|chf)\b)`;
const AMOUNTS = [
  new RegExp(String.raw`(?<![\w.,#-])(${NUMBER}) ?${CURRENCY}(?!\d)`, "i"),
  new RegExp(`[€$£] ?(${NUMBER})`),
  /(?<![\w.,#-])(-?\d+[.,]\d{1,2})\b/,
  /\b(?:refund|rembours\S*)(?: me| moi| of| de)? (-?\d+(?:[.,]\d+)*) (?:on|of|from|for|sur|de|pour)\b/i,
];

/** "Refund 10 € on #0100". An order's number is a word with a digit that follows "order", or one with three digits. */
export function orderAndAmountIn(text: string): { order?: string; amount?: string } {
  const [spoken = "", amount] = AMOUNTS.map((pattern) => pattern.exec(text)).find(Boolean) ?? [];
  const rest = text.replace(spoken, " ");
  const named = /(?:\b(?:order|commande|number|num[ée]ro)|n[°º]|#) ?#?((?=[\w-]*\d)\w[\w-]{0,99})/i.exec(rest)?.[1];
  const bare = /(?<![\w-])(?=[\w-]*\d{3})\w[\w-]{2,99}\b(?! ?(?:g|ml)\b)/.exec(rest)?.[0];
  return { order: named ?? bare, amount: amount?.slice(0, 20) };
}
