import { wordList } from "../lists.ts";
import { cuesFrom, numbersFrom, type Requests } from "../requests.ts";
import { examples } from "./examples.ts";

const cues = cuesFrom({
  cancel: `cancel, cancel*, call off, call _ off, scrap, stop _ order, void, don't send, do not send, don't ship, do
    not ship, no longer want, don't want _ anymore, don't want _ any more, abort, undo`,
  regret: `changed my mind, by mistake, by accident`,
  refund: `refund, refund*, reimburs*, money back, pay me back, give me back, compensation, repay*, back on my card,
    back to my card`,
  back: `back`,
  return: `return, return*, send _ back, sending _ back, sent _ back, ship _ back, give it back, take _ back,
    exchang*, replacement`,
  change: `change, changing, modif*, edit, editing, amend*, updating, update my, update the, switch, switching, swap,
    adjust, alter, correct my, correct the, correcting, increase the, reduce the, quantity, i meant, picked the wrong,
    chose the wrong, ordered the wrong, forgot to`,
  add: `add, adding, also, too, as well, more, another, extra, plus`,
  remove: `remove, removing, delete, deleting, drop, take _ off, take _ out, leave _ out, forget the, skip the, get
    rid of, no more`,
  without: `without`,
  address: `address, addresses, i moved, have moved, i've moved, house number, street, to my office, to my work,
    redirect, somewhere else, wrong postcode, wrong zip, ship it to, send it to, deliver it to, neighbo*, pickup
    point`,
  damage: `damaged, broken, broke, cracked, chipped, crushed, smashed, shattered, torn, dented, leak*, defective,
    faulty, mouldy, moldy, expired, stolen, is lost, was lost, got lost, been lost, missing, never arrived, never
    received, never came, wrong item*, wrong product*, wrong order, wrong size, wrong colo*, sent _ wrong, got _
    wrong, received _ wrong, doesn't work, does not work, stopped working, says delivered, marked _ delivered, shows _
    delivered, only got, only received, in pieces, but _ sent, and you sent, not what i ordered, was open, was empty,
    half empty, spilled, spilt, scratched, ripped, soaked, rotten, incomplete, but i ordered, but _ got, not in the
    box, not in the parcel`,
  track: `track, tracking, status, where is, where's, wheres, where are my, eta, trace, on its way, been shipped, been
    sent, dispatched, progress, tracking number, whereabouts`,
  waiting: `still, yet, when, news, any update*, an update, waiting, late, delay*, pending, overdue, how soon, arrive,
    arriving, expect, promised, not received, haven't received, haven't got, didn't get, didn't receive, not receive,
    not arrived, hasn't arrived, not delivered, no sign, anything new, so far, so long, coming, show up, shown up,
    turn up, turned up`,
  purchase: `order, orders, order no, parcel*, package*, shipment, my delivery, my purchase, my item*, my product, my
    stuff`,
  bought: `ordered, bought, purchased`,
  received: `received, arrived, came, delivered, i got, you sent`,
  money: `money, my bank, credited`,
  buy: `buy, buying, to purchase, purchasing, make a purchase, to order, i order, ordering, order a, order an, order
    some, place an order, place order, place a new order, placing an order, make an order, making an order, new order,
    i'll take, i'll have, i will take, acquire`,
  want: `want, wanna, need, would like, i'd like, send me, get me, give me, take, request, demand`,
  price: `how much, price*, cost, costs, do you have, do you sell, have you got`,
  product: `recommend*, suggest*, looking for, best, difference, compar*, features, ingredient*, contain*, made of,
    size, sizes, vegan, organic, gluten, dishwasher, genuine, authentic*, original, fake, side effect*, variant*,
    model, models, type of, types of, kind of, custom, customis*, customiz*, suitable, good for, tell me about,
    expiry, advice, which one, material, how big, how heavy, how strong, caffeine, allerg*, flavo*, taste, origin`,
  stock: `stock, available, availability, sold out`,
  browse: `products, product, catalog*, what do you sell, what do you have, your range`,
  policy: `policy, policies, terms, conditions, how long, how many days, warranty, guarantee, money back guarantee,
    fee, fees, charges, penalt*, payment method*, payment option*, of payment*, to pay, i pay, you accept, paypal,
    credit card, cash, instalment*, installment*, you deliver, you ship, shipping to, delivery to, abroad,
    international*, opening, hours, what time, store, stores, showroom*, discount*, offers, coupon*, promo*, trial,
    which cases, what cases, which situations, circumstances, charge, cod, emi, financ*, down payment*, prepaid,
    interest free, delivery option*, shipping option*, delivery method*, shipping method*, taking _ orders, accepting
    _ orders, you delivering, my area, my postcode, my pincode, my zip, branch, branches, outlet*, retailer*,
    stockist*, distributor*, your shop, any shop, shops, offer, you open, you close, gift wrap*`,
  shipping: `ship, shipping, shipped, deliver, delivery, deliveries, delivering, postage, courier, carrier`,
  person: `human, person, someone, somebody, agent, advisor, adviser, operator, representative, manager, supervisor,
    staff, your team, customer service, customer support, customer care, support team, call me, call back, callback,
    your number, helpline`,
  talk: `talk*, speak*, chat*, contact*, reach, transfer me, connect, put me, call`,
  complaint: `complain*, claim against, disgrace*, unacceptable, terrible, awful, worst, appalling, furious, scam,
    fraud*, chargeback, charged twice, charged me twice, billed twice, paid twice, double charge*, overcharged,
    reclamation, grievance, waste of, poor service, bad service, ridiculous, useless, fed up, outrageous, shameful,
    pathetic, a joke of`,
  account: `account, accounts, profile, password, pin, username, user, regist*, sign up, signup, signing up,
    newsletter, subscri*, unsubscri*, invoice*, bill, bills, receipt, email address, mail address, my data, personal
    data, personal information, feedback, review, reviews, payment _ failed, payment issue*, payment problem*, payment
    error*, issue* _ payment*, problem* _ payment*, error* _ payment*, debited, website, referral, personal details,
    personal info, my details, my payment*, deducted, refer`,
  signIn: `sign in, log in, login, sign me in, log me in`,
  bot: `bot, robot, chatbot, machine, ai, automatic menu`,
  whoAreYou: `who are you, are you _ human, are you _ person, are you _ bot, are you _ robot, are you _ ai, is this _
    human, is this _ bot, is this _ person`,
  greeting: `hello, hi, hey, hi there, hello there, good morning, good afternoon, good evening, how are you, help,
    menu, a question, a problem, start over, start again, restart, main menu, good night, morning, yo, hiya`,
  thanks: `thanks, thank you, thx, cheers, bye, goodbye`,
  not: `not, don't, dont, doesn't, didn't, isn't, wasn't, no need, never, nothing, no`,
  opener: `can, could, may, would, will, shall, should, is, are, was, were, do you, do i, do we, does, did, have you,
    have i, has, how, what, what's, when, where, why, which, who, any, am i`,
  doubt: `how to, how i, how do, how can, possible, wonder*, to know, don't know, do not know, dont know, not sure,
    maybe, might, thinking, considering, question, information, info, about, tell me, check*, can't, cant, cannot,
    unable, problem*, issue*, trouble, whether`,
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
  all: `everything, whole, entire, full, all of it, all items`,
  except: `except, apart from, other than, all but, everything but, excluding`,
  and: `and, plus, then`,
  but: `but, because`,
  article: `a, an, another`,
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
  otherNumber: `phone, phone number, tel, mobile, call me, postcode, post code, postal code, zip, zip code, pincode,
    pin code, card, ending, tracking number`,
});

export const requests: Requests = {
  cues,
  numbers: numbersFrom(`one, two/couple/pair, three, four, five, six, seven, eight, nine, ten, eleven, twelve/dozen,
    thirteen, fourteen, fifteen, sixteen, seventeen, eighteen, nineteen, twenty, thirty, forty, fifty, sixty, seventy,
    eighty, ninety, hundred`),
  plurals: wordList(`/s /es y/ies f/ves fe/ves z/zzes us/i man/men child/children foot/feet tooth/teeth goose/geese
    mouse/mice`),
  examples,
};
