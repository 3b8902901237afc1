// Keeps books of its own, from what people did, what customers were told and what the service holds.
// The ledger is read only to be compared with them.

import { runtime as runtimePhrases } from "../../src/lang/en/runtime.ts";
import { STAFF_PHRASES } from "../../src/lang/staff.ts";
import type { Message } from "../../src/runtime/index.ts";
import type { Task } from "../../src/shop/index.ts";
import type { PaymentService } from "./service.ts";
import { type Claim, cents, claimIn } from "./words.ts";

export type Rule = "overpaid" | "lost" | "disagrees" | "untrue" | "stuck" | "error";
export type Finding = `${Rule}: ${string}`;

type Money = { order: string; amount: number };
type Sale = Money & { units?: number };
type Said = Message & { conversation: string };

/** The desk as people can see it, once it is at rest. */
export interface View {
  said: Said[];
  tasks: Task[];
  /** From the export. */
  orders: { id: string; status: string; paid: string; refunded: string }[];
  tickets: { conversation_id: string; reason: string }[];
}

const sum = (moves: Money[], order: string) => moves.reduce((all, it) => all + (it.order === order ? it.amount : 0), 0);
const like = (claim: Money) => (it: Money) => it.order === claim.order && it.amount === claim.amount;

export class Auditor {
  readonly findings: Finding[] = [];
  /** By proposal: the total on the recap that a customer accepted. */
  readonly confirmed = new Map<string, number>();
  readonly approved = new Set<string>();
  /** What reached a customer as an answer. */
  readonly heard: Said[] = [];
  readonly paidByHand: (Money & { at: number })[] = [];
  readonly collectedByHand: Money[] = [];
  /** The order of each replacement that staff sent. */
  readonly sentByHand: string[] = [];
  readonly dropped: Money[] = [];
  readonly #service: PaymentService;
  /** The orders that the shop began with, all paid in full. */
  readonly #imported: Sale[];
  /** By the service's id: the refunds that it has shown as paid, even if they failed afterwards. */
  readonly #oncePaid = new Map<string, Money & { at: number }>();

  constructor(service: PaymentService, imported: Sale[]) {
    this.#service = service;
    this.#imported = imported;
  }

  find(rule: Rule, what: string): void {
    this.findings.push(`${rule}: ${what}`);
  }

  /** To be called whenever the service may have changed. */
  watch(): void {
    for (const refund of this.#service.refunds()) {
      if (refund.status === "paid" && !this.#oncePaid.has(refund.id))
        this.#oncePaid.set(refund.id, { ...refund, at: Date.now() });
    }
  }

  /** Until staff have cleared their lists, money may still be with them. */
  audit(view: View, { staffAreDone }: { staffAreDone: boolean }): void {
    const claims = view.said.flatMap((said) => {
      const claim = claimIn(said.text);
      return claim ? [{ ...said, ...claim }] : [];
    });
    this.#checkConsent(view, staffAreDone);
    this.#checkClaims(claims, view);
    const orders = [...this.#imported, ...claims.filter(({ says }) => says === "ordered")];
    if (orders.length !== view.orders.length)
      this.find("disagrees", `customers know of ${orders.length} orders, and the shop of ${view.orders.length}`);
    for (const order of orders) {
      const itsClaims = claims.filter((claim) => claim.order === order.order);
      this.#checkMoney(order, itsClaims, view, staffAreDone);
      if (staffAreDone) this.#checkLastWords(order.order, itsClaims);
    }
    for (const sale of this.#imported) {
      const itsClaims = claims.filter(({ order }) => order === sale.order);
      this.#checkGoods(sale, itsClaims, view, staffAreDone);
    }
  }

  /** Each replacement that was promised is sent once, and no unit is both replaced and refunded. */
  #checkGoods({ order, amount: total, units = 1 }: Sale, claims: Claim[], view: View, staffAreDone: boolean): void {
    const told = (what: string) => claims.filter(({ says }) => says === what).length;
    const owed = told("replacing") - told("notReplaced");
    const sent = [...(this.#service.replacements?.() ?? []), ...this.sentByHand].filter((it) => it === order).length;
    const withStaff = view.tasks.filter(({ kind, orderId }) => orderId === order && kind === "ship_replacement").length;
    const paidOut = sum(this.#payouts(), order);

    if (sent > owed) this.find("overpaid", `${order} is owed ${owed} replacement(s), and got ${sent}`);
    if (sent * (total / units) + paidOut > total)
      this.find("overpaid", `${order} took ${total}, and got ${sent} replacement(s) and ${paidOut}`);
    if (sent + withStaff < owed) this.find("lost", `a replacement on ${order} is neither sent nor with staff`);
    if (told("replaced") > 0 && sent === 0) this.find("untrue", `${order} has had no replacement`);
    if (staffAreDone && told("replaced") < sent) this.find("lost", `nobody was told of a replacement on ${order}`);
  }

  #checkConsent({ said }: View, staffAreDone: boolean): void {
    for (const { conversation, id, text } of this.heard) {
      if (!said.some((it) => it.conversation === conversation && it.id === id && it.text === text))
        this.find("lost", `"${text}" was said, and is not in the transcript`);
    }
    for (const { proposal } of said.filter(({ kind }) => kind === "recap")) {
      const words = said.filter((it) => it.proposal === proposal);
      const receipts = words.filter(({ kind }) => kind === "receipt");
      const wasHeld = words.some(({ text }) => text === runtimePhrases.sentToStaff);
      const isAllowed = this.confirmed.has(proposal) && (!wasHeld || this.approved.has(proposal));
      if (receipts.length > Number(isAllowed)) this.find("overpaid", `${proposal} has ${receipts.length} receipt(s)`);
      const amount = receipts[0] && claimIn(receipts[0].text)?.amount;
      if (amount && amount !== this.confirmed.get(proposal)) this.find("overpaid", `${proposal} became ${amount}`);
      if (staffAreDone && words.at(-1).text === runtimePhrases.sentToStaff)
        this.find("stuck", `${proposal} has no outcome`);
    }
  }

  /** Each claim was true when it was made. */
  #checkClaims(claims: (Claim & Said)[], { tickets }: View): void {
    const payouts = [...this.#oncePaid.values(), ...this.paidByHand];
    for (const claim of claims) {
      const { says, order, text, at, conversation } = claim;
      const isFalse =
        (says === "paid" && !payouts.some((it) => like(claim)(it) && it.at <= at)) ||
        (says === "dropped" && !this.dropped.some(like(claim))) ||
        (says === "received" && sum(this.#receipts(), order) === 0);
      if (isFalse) this.find("untrue", text);
      if ((says === "failed" || says === "unknown") && !tickets.some((it) => it.conversation_id === conversation))
        this.find("lost", `no ticket follows "${text}"`);
    }
  }

  #checkMoney({ order, amount: total }: Money, claims: (Claim & Said)[], view: View, staffAreDone: boolean): void {
    const paidIn = sum(this.#receipts(), order);
    const isCancelled = claims.some(({ says }) => says === "cancelled");
    const granted = claims.filter(({ says, kind }) => says === "promised" && kind === "receipt");
    // The refund of a cancellation follows from staff's answer on it.
    const isStopping = view.tasks.some(
      ({ kind, orderId }) => orderId === order && /^(stop_order|settle_change)$/.test(kind),
    );
    // What a payment service was asked to pay before staff found that the parcel had left is still paid.
    const wasTooLate = claims.some(({ says }) => says === "tooLate");
    const unstopped = claims.filter(({ says }) => says === "stopping" && wasTooLate);
    const owed =
      isCancelled || isStopping ? paidIn : Math.max(0, paidIn - total) + sum([...granted, ...unstopped], order);
    const paidOut = sum(this.#payouts(), order);
    const open = owed - paidOut - sum(this.dropped, order);
    const tasks = view.tasks.filter(({ kind, orderId }) => orderId === order && /^(pay|settle)_refund$/.test(kind));
    const withStaff = tasks.reduce((all, task) => all + cents(task.amount), 0);

    if (open < 0 || paidOut > paidIn) this.find("overpaid", `${order} took ${paidIn}, owes ${owed}, paid ${paidOut}`);
    if (this.#service.payments().some((it) => it.order === order && it.amount !== total))
      this.find("overpaid", `the link of ${order} did not ask for ${total}`);
    // Shopify cannot say whether staff's payment is the one that it has, so that is left to a person, outside the books.
    const isPaidTwice = sum(this.collectedByHand, order) > 0 && sum(this.#service.payments(), order) > 0;
    if (isPaidTwice && view.tickets.some(({ reason }) => reason.includes(STAFF_PHRASES.en.collectedTwiceTicket(order))))
      return;
    if (open > withStaff && !isStopping)
      this.find("lost", `${open - withStaff} owed on ${order} is neither paid nor with staff`);
    for (const task of tasks.filter(({ kind }) => kind === "settle_refund")) {
      const warnings = claims.filter(({ says }) => says === "failed" || says === "unknown");
      if (!warnings.some(like({ order, amount: cents(task.amount) })))
        this.find("lost", `the customer has not heard of task ${task.id}`);
    }

    const booked = view.orders.find(({ id }) => id === order);
    const theirs = [cents(booked?.paid), cents(booked?.refunded), booked?.status === "cancelled"];
    if (staffAreDone && String(theirs) !== String([paidIn, paidOut, isCancelled]))
      this.find("disagrees", `${order} is booked as ${theirs}, and is ${[paidIn, paidOut, isCancelled]}`);
  }

  /** Whatever was said on the way, the last word on each refund is how it ended. */
  #checkLastWords(order: string, claims: (Claim & Said)[]): void {
    const ends = [
      ...this.#payouts().map((it) => ({ ...it, says: "paid" })),
      ...this.dropped.map((it) => ({ ...it, says: "dropped" })),
    ];
    for (const end of ends.filter((it) => it.order === order)) {
      // A promise that follows from staff's answer can be told late, after a crash, and so after the payout.
      const words = claims.filter(
        (claim) => !["ordered", "promised", "stopping"].includes(claim.says) && like(end)(claim),
      );
      const isTwin = ends.filter(like(end)).length > 1;
      if (!(isTwin ? words : words.slice(-1)).some(({ says }) => says === end.says))
        this.find("untrue", `${end.amount} on ${order} was ${end.says}; the last word is "${words.at(-1)?.text}"`);
    }
  }

  #receipts(): Money[] {
    return [...this.#imported, ...this.#service.payments(), ...this.collectedByHand];
  }

  #payouts(): Money[] {
    return [...this.#service.refunds().filter(({ status }) => status !== "failed"), ...this.paidByHand];
  }
}
