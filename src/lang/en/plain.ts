import { anyOf } from "../lists.ts";
import type { PlainPhrases } from "../plain.ts";

const goods = anyOf`order, parcel, package, delivery, shipment, purchase`;
const order = anyOf`(?:(?:my|the|our) )?(?:(?:last|latest|recent) )?${goods}(?: (?:number |no |nr )?#)?, #`;
const refund = anyOf`(?:my|the) (?:refund|reimbursement)(?: (?:for|on|of) ${order})?`;
const news = anyOf`any (?:news|updates?) (?:on|about|of|for), (?:an )?update on,
    (?:(?:what is|what s|whats) )?(?:the )?status (?:of|on|for), check(?: on| the status of)?`;
const where = anyOf`where is, where s, wheres`;
const sent = anyOf`(?:been )?(?:shipped|sent|dispatched|despatched)(?: out)?(?: yet)?, on (?:its|the) way(?: yet)?`;
const tracking = anyOf`(?:(?:my|the|a) )?tracking(?: (?:number|link|info|details))?(?: (?:for|of) ${order})?`;
const arrive = anyOf`(?:(?:going|due) to )?(?:arrive|come|get here|be here|be delivered), arriving, coming`;
const thanks = anyOf`(?:thanks|thank you|thx|cheers)(?: a lot| so much| very much)?(?: for (?:your|the) help)?`;

export const plain: PlainPhrases = {
  whereabouts: anyOf`${where} ${order}(?: now| at)?, where ${order} is, ${news} ${order},
    track (?:(?:my|the|an) ${goods}|${order}), (?:check )?${order} (?:status|tracking|update),
    (?:has|is|was) ${order} ${sent}, (?:if|whether) ${order} (?:has|is|was) ${sent}, did ${order} ship(?: yet)?,
    have you (?:shipped|sent|dispatched) ${order}(?: yet)?,
    (?:(?:what is|what s|whats|any|can i have|can i get) )?${tracking}`,
  arrival: anyOf`when (?:will|does|should|is) ${order} ${arrive},
    when ${order} (?:will |is due to |is going to )?(?:arrives?|be delivered),
    when (?:will|do|can) i (?:get|receive|expect) ${order},
    (?:(?:what is|what s) the )?(?:eta|delivery date) (?:of|for|on) ${order}`,
  refund: anyOf`${where} ${refund}, where ${refund} is, ${news} ${refund}, track ${refund},
    (?:check )?(?:my )?refund status(?: (?:for|on|of) ${order})?,
    (?:has|is|was) ${refund} (?:been )?(?:processed|issued|approved|paid|sent|gone through)(?: yet)?`,
  greeting: anyOf`(?:hello|hi|hey|hiya)(?: there| team)?, good (?:morning|afternoon|evening|day),
    dear (?:team|sir or madam|customer service), i have a question, i need (?:some )?help, can you help(?: me)?`,
  thanks: anyOf`(?:(?:ok|okay|great|perfect|brilliant|many) )?${thanks},
    (?:good)?bye, that s all, have a (?:nice|good|great) day`,
  filler: anyOf`please, pls, plz, kindly, (?:can|could) you(?: please)?(?: tell me| let me know)?, tell me,
    (?:i d like|i would like|i want|i need) to(?: know)?, (?:i was |just )wondering, (?:quick )?question, ${order}`,
};
