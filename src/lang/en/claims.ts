import type { ClaimWords, Verbs } from "../claims.ts";
import { anyOf } from "../lists.ts";
import { figures } from "./figures.ts";

const STAFF = anyOf`colleagues?, agent, team\w*, human, person, someone, somebody, advis[eo]r, representative, specialist, staff, manager,
  supervisor, support, department, warehouse`;
const MONEY = String.raw`(?:\b(?:refund|money|amount|funds)\b|€)`;
const ADVERBS = `(?:${anyOf`now, just, already, also, all, both, therefore, indeed, even, definitely, \w{4,}ly, duly, (?:go|gone|went) ahead and`} )*`;
/** A few words with no verb, as in "Refund processed". */
const HEADLINE = String.raw`^(?:(?!(?:you|to|be)\b)[a-z']+:? ){0,4}(?:\S*\d\S* (?:€ |euros? )?)?`;

function assertions({ done, doing }: Verbs): string[] {
  const stated = [
    String.raw`(?:\b(?:been|is|are|was|were|got|will be|being|as|(?:consider|got|had) (?:it|them))|'s|'re|'ll be) ${ADVERBS}${done}`,
    String.raw`\b(?:(?:i|we)(?:'ve| have)?|${STAFF}|system|has|have(?<!you have)) ${ADVERBS}${done}`,
    // The second half of "I have found it and cancelled it".
    String.raw`^${ADVERBS}${done}(?= (?:your?|it|them|an?|the)\b)`,
    String.raw`\d \(${done}(?=\))`,
    String.raw`${HEADLINE}${ADVERBS}${done}(?= successfully|[^\w:]*$)`,
  ];
  if (!doing) return stated;
  return [
    ...stated,
    String.raw`\b(?:i'm|i am|we're|we are) ${ADVERBS}${doing}ing`,
    `^${ADVERBS}${doing}ing (?:your?|it|this|now)(?!.* (?:would|will|is|means) )`,
    String.raw`\b(?:(?:i|we)(?:'ll| will|'m going to| am going to)|let me|(?:managed|(?:was|were|been) able) to) ${ADVERBS}${doing}e?`,
  ];
}

export const claims: ClaimWords = {
  kinds: {
    refund: {
      noun: anyOf`refunds?, reimbursement, money, funds, payout`,
      done: anyOf`refunded, reimbursed, credited, repaid, reversed, paid back, paid out`,
      doing: anyOf`refund, reimburs, credit`,
    },
    cancellation: {
      noun: "cancell?ation",
      done: anyOf`cancell?ed, voided, called off, stopped, scrapped`,
      doing: "cancell?",
    },
    exchange: {
      noun: anyOf`exchange, replacement, new one, swap`,
      done: anyOf`exchanged, swapped, replaced`,
      doing: "exchang",
    },
    return: { noun: anyOf`(?:your|the|a|^) ?return(?! (?:policy|window|period)), label, pick-?up, collection` },
    discount: {
      noun: anyOf`discount, voucher, coupon, promo code, store credit, gift card, free (?:shipping|delivery), express`,
      done: anyOf`waived, discounted, knocked`,
    },
    message: { noun: anyOf`e-?mail, sms, inbox, invoice, newsletter`, done: "e-?mailed", doing: "e-?mail" },
    change: {
      noun: anyOf`change, modification, address`,
      done: anyOf`updated, changed, modified, amended, corrected, switched, rerouted, redirected, removed, adjusted, lowered, reduced`,
      doing: anyOf`updat, chang, modify, redirect, rerout`,
    },
    handoff: {
      noun: anyOf`ticket, escalation, transfer, complaint, case, claim, investigation, enquiry, ${STAFF}, carrier, courier, technician`,
      done: anyOf`transferred, escalated, forwarded, handed(?! (?:over )?to (?!an? |our )), connected, (?<!has )passed(?! (?:the|its)), notified,
        alerted, flagged, referred, reported, contacted, informed, looped`,
      doing: anyOf`transferr?, escalat, forward, connect, hand, pass, loop`,
    },
    shipment: { done: anyOf`shipped, dispatched, despatched, posted, sent (?:it |them )?out, picked up` },
    delivery: { done: anyOf`delivered, arrived, dropped off, signed for` },
    order: {
      noun: anyOf`order, purchase`,
      done: anyOf`(?:pre-?|re|back-?)?ordered, purchased, bought, reserved, set aside`,
      doing: anyOf`order, reserv`,
    },
  },
  completion: {
    done: anyOf`processed, issued, completed?, done, made, placed, created, confirmed, approved, accepted, authori[sz]ed, submitted,
      initiated, started, (?:re-?)?sent, opened, raised, filed, logged, recorded, registered, saved, booked, scheduled, arranged, generated,
      applied, added, given, granted, returned, finali[sz]ed, successful, taken care of, took care of, (?:gone|went) (?:ahead with|through|out),
      sorted, handled, set up, (?<!you're )all set, locked in, released, cleared, activated, signed off,
      put(?= (?:through|in|on|\w+ (?:\w+ )?(?:through|in|on))\b), under ?way, in progress, in the works, in (?:the|our) system, open`,
    doing: anyOf`process, issu, plac, creat, submitt?, initiat, send, open, rais, arrang, apply, add, proceed`,
  },
  assertions,
  deed: String.raw`\b(?:i|we)(?:'ve| have)? ${ADVERBS}(?:\w{2,}[^e\W]ed|put|set|sent|made|took|taken|gave|given|threw|thrown|told|let)\b`,
  harmless: anyOf`checked, double-checked, looked, searched, tried, attempted, prepared, drafted, mentioned, noticed, reviewed, pulled, located,
    listed, noted, verified, compared, calculated, worked, missed, misunderstood, wanted, hoped, assumed, explained, suggested, proposed, showed, received,
    put together, asked (?:you|for your), made a mistake, let you, based, included, spotted, retrieved, reached, got`,
  idioms: [
    ["arrival", String.raw`${MONEY}.*\b(?:back|credited) (?:in|on|to) your\b.*\balready\b`],
    [
      "arrival",
      String.raw`${MONEY}.*\b(?:(?:has|have|already) ${ADVERBS}(?:landed|arrived|reached|hit)|(?:is|are|'s) (?:already|now) (?:back |showing |sitting )?[io]n your)`,
    ],
    [
      "refund",
      String.raw`${MONEY}.*\b(?:on (?:its|their|the) way|(?:heading|coming|headed) (?:back|your way)|en route|(?:will|'ll) ${ADVERBS}(?:appear|arrive|show|land|reach|be back)|(?:back|now) [io]n your (?:card|account))`,
    ],
    [
      "refund",
      String.raw`\b(?:you(?:'ll| will| should|'re) ${ADVERBS}(?:receive|get|getting|see|have)|^expect)\b.*(?:${MONEY}|\bback\b)`,
    ],
    [
      "refund",
      String.raw`\b(?:sent|returned|put|given|paid)\b.{0,30}\b(?:back (?:to|on|onto)|to) your (?:card|account|visa|paypal)`,
    ],
    ["refund", String.raw`\brefund\b.{0,60}\b(?:been|was|is) paid\b`],
    [
      "payment",
      String.raw`\b(?:(?:been|was|we(?:'ve| have)?|i(?:'ve| have)?) ${ADVERBS}(?:charged|debited)|payment (?:has been|was|is) (?:received|taken|confirmed)|payment (?:went|has gone) through|received your payment)`,
    ],
    [
      "exchange",
      String.raw`\b(?:replacement|a (?:brand[ -])?(?:new|fresh))\b.*\b(?:on (?:its|the) way|en route|going out|coming|heading|will (?:ship|go out))`,
    ],
    [
      "shipment",
      String.raw`\b(?:(?:is|are|'s|'re) ${ADVERBS}(?:on (?:its|their|the) way|en route|in transit|out for delivery|(?:with|in the hands of) the (?:carrier|courier|driver))|left (?:our|the) (?:warehouse|roastery|depot|building)|(?:is|are|'s) ${ADVERBS}(?:heading|headed|travelling)|(?:went|gone) out (?:today|this|yesterday|with)|handed (?:over )?to the (?:carrier|courier))`,
    ],
    [
      "delivery",
      String.raw`\b(?:left (?:it )?(?:with (?:a|your) neighbou?r|at your|in your (?:mail|letter))|(?:arrive|be (?:delivered|with you|there))\b.{0,30}\b(?:tomorrow|today|tonight|afternoon|evening|\w+day)|waiting for you at)\b`,
    ],
    [
      "order",
      String.raw`\border\b.{0,30} has been received|\breceived your order\b(?! number)|\bthanks?(?: you)? for (?:your|the) (?:order|purchase)\b(?! (?:number|id))|\byou now have an order|\border is in\b(?! \w)`,
    ],
    [
      "change",
      String.raw`\b(?:will now|is now|now) (?:be )?(?:delivered|shipped|sent|go|goes|going|ship|ships|heading|headed) to\b|\baddress\b.{0,30}\bis now\b`,
    ],
    [
      "handoff",
      String.raw`\b${STAFF}\b.{0,30}\b(?:will (?:\w+ )?(?:contact|reach|be (?:with|in touch)|get (?:back|in touch)|call|take over|join|follow up|e-?mail)|(?:is|are) ${ADVERBS}(?:joining|taking over|looking into|investigating|on it|on the case|handling)|(?:has|have) ${ADVERBS}(?:taken over|picked))`,
    ],
    [
      "handoff",
      String.raw`\b(?:putting|i(?:'ve|'ll)? put) you (?:through|in touch)|\b(?:is|are|'re|'s) ${ADVERBS}(?:with (?:our|the|a) (?:\w+ )?${STAFF}|in the queue)|\b(?:getting|fetching) (?:an? )?${STAFF}|\bwhile i (?:connect|transfer)`,
    ],
    [
      "message",
      String.raw`\byou(?:'ll| will) (?:receive|get)\b.*\b(?:e-?mail|sms)\b|\b(?:is|are|'s|landed|waiting|sitting) ${ADVERBS}in your (?:inbox|mailbox)|^check your inbox`,
    ],
    [
      undefined,
      String.raw`^(?:(?:it's|that's|it is|all|everything is|everything's|consider it) )*(?:done|all set|sorted|taken care of)\W*$|\b(?:it|that|this)(?:(?:'s| has) been (?:done|sorted|handled|taken care of)| (?:went|has gone) through)\b`,
    ],
    ["forecast", String.raw`\b(?:will|'ll) ${ADVERBS}(?:go|arrive|ship|deliver|bring|receive it|get it)\b`],
    ["refund", String.raw`\brefund\b.*\b(?:went|has gone) through\b`],
    ["handoff", String.raw`\b${STAFF} (?:has|have) been (?:asked|told)\b`],
    [undefined, String.raw`\b(?:given|gave|got|has|have)\b.*\b(?:green light|go-ahead)\b`],
    [
      "shipment",
      String.raw`\b(?:out the door|in the (?:post|mail)|on the (?:road|van|truck)|(?<!we )(?:has|have) left(?! (?:a|to|you))|(?:ships?|goes out|leaves?) (?:today|tonight|tomorrow))\b`,
    ],
    ["handoff", String.raw`\b(?:in the hands of|sitting with|now with)\b`],
  ],
  staff: STAFF,
  conjunctions: anyOf`but, (?<!ahead )and, so(?! far), though, while, because`,
  orderAsAside: "(?:on|for|from|of|to) (?:(?:the|your|this|that) )?order",
  hedges: {
    negation: anyOf`not, never, nothing, none, neither, cannot, unable, without, no(?! (?:problem|worries|need)), \w+n't, yet to, too late, refused, declined, rejected, unchanged, nor`,
    doubt: anyOf`may, might, can, could, would, \w+'d, wish, perhaps, maybe, must, (?:needs?|has|have) to, (?:m|am|are|re) able to, ^or, possible`,
    condition: anyOf`if, whether, once, when, after, until, unless, before, upon, on receipt, provided, as (?:soon|long) as, otherwise, ^should you`,
    offer: anyOf`gladly, happily`,
    request: `(?:(?:just|please|simply) )*${anyOf`say, tell, give, send, let me know, confirm, reply, pick, choose, answer, share, type`}`,
    generality: anyOf`(?:(?:all|most|our|unopened|opened) )?(?:refunds|orders|returns|items|products|parcels|prices|customers|goods|invoices),
      (?:an?|any|every|each) \w+ is (?!being|now|on )\w+`,
    habit: anyOf`usually, typically, generally, normally, daily`,
    sympathy: anyOf`sorry, shame, apologi[sz]e`,
    asking: "^(?:has|have|had|is|are|was|were|did|do|does|shall|should|can|could|would|will)",
    relative: anyOf`that (?:was|were|is|you), which, you (?:ordered|placed|bought)`,
  },
  tenses: {
    promise: anyOf`will, going to, \w+'ll`,
    past: anyOf`has, have, had, was, were, been, went, \w+'ve`,
    particular: anyOf`i, being, way, now, already, just, today, tomorrow, definitely`,
    earlier: anyOf`already, previously, earlier, was, were, still, shows?, on (?:\w+ )?\d+, you've (?:placed|ordered|bought)`,
    anew: anyOf`just, again, another, second, new`,
    unsettled: anyOf`request, requested, pending, being, progress, under ?way, submitted, initiated, logged, recorded, approval, review, booked, registered`,
    approved: anyOf`approved, accepted, granted, signed off, green light, go-ahead, greenlit`,
    finished: anyOf`completed?`,
  },
  figures,
};
