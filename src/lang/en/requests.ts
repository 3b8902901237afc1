import { wordList } from "../lists.ts";
import { cuesFrom, numbersFrom, type Requests } from "../requests.ts";
import { examples } from "./examples.ts";

const cues = cuesFrom({
  cancel: `cancel, cancel*, call off, call _ order off, withdraw _ order, annul*, pull _ order, halt _ order, scrap _
    order, void _ order, revoke _ order, abort _ order, stop order, stop my order, stop the order, stop this order`,
  regret: `changed my mind, by mistake, by accident, do not send, don't send, dont send, do not ship, don't ship, dont
    ship, no longer want, no longer need, back out`,
  refund: `refund, refund*, reimburs*, money _ back, cash back, pay me back, paid back, repay, repayment, give _ my
    money, return _ money, payment back, back on my card, back to my card, credit my card, repaid, reverse _ payment,
    reverse _ charge, fee back, return _ amount, compensation`,
  back: `back`,
  return: `return, return*, send _ back, sending _ back, sent _ back, ship _ back, post _ back, mail _ back, give it
    back, bring _ back, take it back, take them back, exchang*, rma, has to go back, withdrawal, withdraw from`,
  change: `change, changing, changed, modif*, edit, editing, amend*, alter, adjust*, update my, update the, correct
    my, correct the, increase, reduce, quantity, forgot to, meant to, i meant, picked the wrong, chose the wrong,
    selected the wrong, ordered the wrong, upgrade`,
  add: `add, adding, also, too, as well, more, another, extra, plus`,
  remove: `remove, removing, delete, deleting, drop, take _ off, take _ out, leave _ out, forget the, skip the, get
    rid of, no more`,
  without: `without`,
  address: `address, addresses, adress, addr, moved, moving house, house number, flat number, apartment number,
    street, wrong postcode, wrong zip, my office, my work, workplace, somewhere else, elsewhere, another location,
    different location, redirect*, reroute, pickup point, to my neighbo*`,
  damage: `not as described, was open, already open*, was empty, expired, out of date`,
  broken: `damaged, broken, cracked, smashed, shattered, crushed, torn, ripped, dented, scratched, stained, chipped,
    snapped, faulty, defective, leaking, leaked, leaks, mouldy, moldy, rotten, spoiled, melted, in pieces, not
    working, doesn't work, doesnt work, does not work, stopped working, won't turn on, wont turn on, won't charge,
    malfunction*, defect, it broke`,
  wrongItem: `wrong item, wrong items, wrong product, sent _ wrong, received _ wrong, got _ wrong, delivered _ wrong,
    not what i ordered`,
  missing: `missing, incomplete, only received, only got, not in the box, not in the parcel`,
  lost: `stolen, parcel _ lost, package _ lost, order _ lost, lost my parcel, lost my package, lost parcel, lost
    package, lost in the post, lost in transit, never arrived, never came, never received, says delivered, as
    delivered, marked delivered, shows delivered`,
  track: `track, tracking, trace, status, where is, where's, wheres, where are my, whereabouts, dispatched,
    despatched, been shipped, been sent, shipped yet, on its way, on the way, in transit, eta`,
  waiting: `when, still, yet, waiting, waited, late, delay*, overdue, any news, any update*, update on, promised,
    expect*, arrive, arriving, coming, no sign, not _ received, not _ arrived, not _ come, haven't _ received, havent
    _ received, hasn't _ arrived, hasnt _ arrived, didn't get, didnt get, didn't receive, didnt receive, not showing,
    chasing, chase, holdup, meant to come, meant to arrive`,
  purchase: `order, orders, order no, parcel, parcels, package, packages, purchase, shipment, my delivery`,
  bought: `ordered, bought, purchased`,
  received: `received, arrived, came, delivered, i got, you sent`,
  money: `money, my bank, credited, cash, amount`,
  buy: `buy, buying, like to order, want to order, wish to order, need to order, how to order, how do i order, can i
    order, could i order, i'll order, like to purchase, want to purchase, do i purchase, can i purchase, place _
    order, new order, i'll take, i'll have, i will take, to my cart, to my basket, to cart, to basket, reorder,
    re-order, order _ through`,
  want: `want, wanna, need, would like, i'd like, send me, get me, give me, take, request, demand`,
  price: `how much, price, prices, priced, cost, costs, expensive, cheap*, do you have, do you sell, do you carry,
    have you got, looking for`,
  product: `recommend*, suggest*, advice, difference, compare, contain, contains, ingredient*, made of, made from,
    material, what size, sizes, dimensions, measurements, how big, how heavy, weigh*, compatible, suitable,
    waterproof, washable, dishwasher, organic, vegan, gluten, allerg*, flavour*, flavor*, taste, specs, best, better,
    choose, choosing, fabric`,
  stock: `stock, available, availability, sold out, restock*, back in stock`,
  browse: `products, product, catalog*, what do you sell, what do you have, your range`,
  policy: `policy, policies, terms, conditions, how long, how many days, warranty, guarantee, fee, fees, cancellation
    fee*, return window, return period, returns free, free return*, shipping cost*, delivery cost*, delivery charge*,
    delivery time*, shipping time*, delivery option*, shipping option*, free shipping, free delivery, payment method*,
    payment option*, pay with, pay by, pay in, who pays, accept, paypal, klarna, instalment*, installment*, cash on
    delivery, do you ship, do you deliver, abroad, international*, customs, opening hours, opening times, you open,
    physical store, showroom, discount*, promo*, coupon*, voucher*, loyalty, gift wrap*, gift card*, trade in, trade
    ins, a shop in, a store in, your stores, your shops, bulk, cancellation charge*, cancellation policy, cancellation
    terms, refund policy, return policy, returns policy, exchange rate`,
  shipping: `ship, shipping, shipped, deliver, delivery, deliveries, delivering, postage, courier, carrier`,
  person: `human, humans, person, agent, operator, representative, advisor, adviser, employee, manager, supervisor,
    customer service, customer support, customer care, support team, your team, live chat, call me, real people, to
    someone, with someone, someone from, to somebody, with somebody, somebody from, to staff, your staff, member of
    staff`,
  talk: `talk, talking, speak, speaking, chat with, chat to, contact, reach, connect me, transfer me, put me through,
    get in touch, get hold of, escalate, your phone number, ur phone number, your number, whatsapp, over the phone,
    return my call`,
  complaint: `complain*, disgrace*, unacceptable, appalling, terrible, awful, horrible, worst, ridiculous, outrageous,
    useless, rude, scam, fraud, furious, angry, fed up, disgust*, shameful, poor service, bad service, charged twice,
    charged me twice, double charged, overcharged`,
  account: `account, accounts, profile, password, username, register, registration, sign up, sign me up, newsletter*,
    mailing list, subscri*, unsubscribe, invoice*, receipt, email address, e-mail address, my email, my data, personal
    data, review, feedback, payment _ failed, payment _ declined, card _ declined, payment error, bill, bills,
    billing, saved card, marketing, change _ email, email adress, card _ expired, website, site, app, consent`,
  signIn: `sign in, log in, login, sign me in, log me in`,
  bot: `bot, robot, chatbot, machine, ai, automatic menu`,
  whoAreYou: `who are you, are you _ human, are you _ person, are you _ bot, are you _ robot, are you _ ai, is this _
    human, is this _ bot, is this _ person`,
  greeting: `hello, hi, hey, hiya, good morning, good afternoon, good evening, good day, good night, how are you,
    help, menu, a question, a problem`,
  thanks: `thanks, thank you, thx, cheers, bye, goodbye`,
  withdraw: `withdraw, withdrawing, withdrawal, hereby withdraw, withdraw _ contract, right of withdrawal, right to
    withdraw, cooling off, cancel _ contract`,
  exchange: `exchang*, swap, another size, different size, other size, bigger size, larger size, smaller size, size
    up, size down, another colo*, different colo*, change _ size, change _ colo*`,
  misfit: `too small, too big, too large, too tight, too loose, too short, doesn't fit, doesnt fit, does not fit,
    don't fit, dont fit, do not fit, wrong size, wrong colo*`,
  replacement: `replacement, replacements, replace, replaced, resend, reship, send _ again, new one, new ones, send
    another`,
  invoice: `invoice, invoices, receipt, my bill`,
  discount: `discount*, promo*, coupon*, voucher*, my code, the code`,
  forgot: `forgot, forgotten, not applied, wasn't applied, wasnt applied, didn't apply, didnt apply, did not apply,
    didn't use, didn't enter`,
  because: `because, since, reason`,
  keep: `keep, keeping`,
  both: `both, all`,
  not: `not, don't, dont, doesn't, didn't, isn't, wasn't, no need, never, nothing, no`,
  opener: `can, could, may, would, will, shall, should, is, are, was, were, do you, do i, do we, does, did, have you,
    have i, has, how, what, what's, when, where, why, which, who, any, am i`,
  doubt: `possible, wonder*, to know, maybe, perhaps, might, may, thinking, considering, question, information, info,
    about, regarding, how to, whether, not sure, can't, cant, cannot, unable, don't know, dont know, do not know, to
    see, to check, check my, check the, check on, explain, explanation`,
  if: `if, in case, unless, suppose`,
  past: `refunded, reimbursed, cancelled, canceled, returned, exchanged, sent _ back, already, requested, asked for, i
    have a, i had, i got, thanks for, thank you for, my refund, the refund, your refund, my return, the cancellation,
    my cancellation, paid`,
  instead: `instead, rather, actually, make it, make that, make the`,
  insteadOf: `instead of, rather than, in place of`,
  replace: `replace, swap, switch, change`,
  with: `with, for, by, to`,
  only: `only, just`,
  partly: `half, part, partial*, partly, some of, percent`,
  all: `everything, whole, entire, full, total, all of it, all items`,
  except: `except, apart from, other than, all but, everything but, excluding`,
  and: `and, plus, then`,
  but: `but, because`,
  article: `a, an, another`,
  pause: `wait, hold on, hang on, hold up, oops, whoops, hmm, hm, um, uh, oh, ah, one sec, a sec, one second, a second
    please, wait a second, just a second, one moment, a moment, a minute, one minute, my bad, my mistake, scratch
    that`,
  filler: `please, pls, plz, ok, okay, yes, great, perfect, sorry, bag, bags, pack, packs, packet, packets, bar, bars,
    unit, units, piece, pieces, item, items, something, each, many, much, lot, get, got, see, show, sell, ones, x,
    basket, cart, left, last, latest, worth, like`,
  unit: `kg, kilo, kilos, g, gr, gram, grams, lb, oz, l, ml, cl, cm, mm, m, inch, inches, percent, day, days, week,
    weeks, month, months, year, years, hours, minutes, times, pm, st, nd, rd, th`,
  currency: `eur, euro, euros, usd, dollar, dollars, bucks, gbp, pound, pounds, quid, chf, francs`,
  cents: `cent, cents, pence`,
  month: `january, february, march, april, may, june, july, august, september, october, november, december, jan, feb,
    aug, sept, oct, nov, dec`,
  date: `since, in, on, from, dated`,
  number: `number, no, nr, ref, reference, id`,
  otherNumber: `phone, telephone, tel, mobile, call, postcode, post code, postal code, zip, zip code, card, phone
    number, card number`,
});

export const requests: Requests = {
  cues,
  numbers: numbersFrom(`one, two/couple/pair, three, four, five, six, seven, eight, nine, ten, eleven, twelve/dozen,
    thirteen, fourteen, fifteen, sixteen, seventeen, eighteen, nineteen, twenty, thirty, forty, fifty, sixty, seventy,
    eighty, ninety, hundred`),
  plurals: wordList(`/s /es y/ies f/ves fe/ves z/zzes us/i man/men child/children foot/feet tooth/teeth goose/geese
    mouse/mice`),
  positions: {
    nth: wordList(`first/1st/top second/2nd third/3rd fourth/4th fifth/5th sixth/6th`),
    last: wordList(`last final bottom`),
    latest: wordList(`latest newest recent`),
    relative: wordList(`before after above below next but other wrong`),
  },
  everyday: wordList(`hold hang well good fine nice cool right wrong sure mean meant think thought know look said tell
    told give gave made came went done stop start next later soon today time really quite thing things stuff same else
    less back work try again mind guess hope wish love hate feel seem find sent call`),
  examples,
};
