// The only code that writes to the ledger. It runs inside a commit, on what a decision has already allowed.
import type { ShopRecords } from "./data.ts";
import type { Payout, Share } from "./decisions/payment.ts";
import { type EntryFields, type EntryKind, type LedgerEntry, newEntry } from "./entry.ts";
import { netMoves, type PresentOrder, unsettled } from "./ledger.ts";
import type { Order, TaskKind } from "./records.ts";
import { assignTask } from "./tasks/assign.ts";
import type { Connector } from "./tasks/connector.ts";

/** `task` is the work that the entry calls for. A null `method` is the way that the customer paid. */
type Fields<Kind extends EntryKind> = Omit<EntryFields<Kind>, "opens" | "method"> & {
  task?: TaskKind;
  method?: string | null;
};

interface Commit {
  data: ShopRecords;
  key: string;
  now: number;
  user: string | null;
  /** Where the customer is told how the task ended. */
  conversation: string | null;
}

type Subject = Pick<Order, "id" | "currency"> | undefined;

/** What a refund is for. `about` is the entry that it stands or falls with. */
type Purpose = Pick<EntryFields<"refund">, "reason" | "goods" | "shipping" | "about">;

/** The entries of one commit, about one order. */
export class Books {
  readonly #commit: Commit;
  readonly #order: Subject;
  readonly #connectors: readonly Connector[];
  #count = 0;

  constructor(commit: Commit, order: Subject, connectors: readonly Connector[]) {
    this.#commit = commit;
    this.#order = order;
    this.#connectors = connectors;
  }

  /** Books an entry. Its task goes to the first connector that takes it, or else to staff. */
  async add<Kind extends EntryKind>(kind: Kind, { task, method, ...fields }: Fields<Kind>): Promise<LedgerEntry> {
    const { data, key, now, user, conversation } = this.#commit;
    const id = ++this.#count === 1 ? key : `${key}:${this.#count}`;
    const opens = task && { kind: task, conversationId: conversation };
    const { id: orderId = null, currency } = this.#order ?? {};
    const subject = { orderId, currency, customerId: user, method: method ?? undefined };
    const entry = newEntry<EntryKind>({ id, kind, at: now, ...subject, opens, ...fields });
    const assigned = await assignTask(entry, this.#connectors, data);
    await data.book(assigned);
    return assigned;
  }

  /** All money that goes back to a customer passes here: it is booked, for a connector or staff to pay. */
  async payBack(shares: readonly Share[], { goods, shipping, ...purpose }: Purpose = {}): Promise<Payout[]> {
    // Split between several methods, no one refund is for all of the goods.
    const fields = shares.length === 1 ? { ...purpose, goods, shipping: shipping || undefined } : purpose;
    const payouts: Payout[] = [];
    for (const { method, amount } of shares.filter((share) => share.amount > 0)) {
      const balances = await this.#onGiftCard(method, amount);
      const { state } = await this.add("refund", { ...fields, refunded: amount, method, balances, task: "pay_refund" });
      payouts.push({ method, amount, pending: state === "pending" });
    }
    return payouts;
  }

  /** The fields of a change that staff must collect money for. It is not paid yet, but a gift card cannot spend it again. */
  async toCollect({ method, amount }: Share) {
    return { due: amount, method, balances: await this.#onGiftCard(method, -amount), task: "collect_payment" as const };
  }

  /** Books money that staff collected, and that no change still sets aside. */
  async receive({ method, amount }: Share, paidBefore: number): Promise<void> {
    if (amount === 0) return;
    const balances = await this.#onGiftCard(method, -amount);
    await this.add("payment", { charged: amount, method, balances, paidBefore });
  }

  async reverse({ id, edit, stock, balances }: LedgerEntry): Promise<void> {
    await this.add("reversal", {
      settles: id,
      edit: edit && { from: edit.to, to: edit.from },
      stock: stock.map(opposite),
      balances: balances.map(opposite),
    });
  }

  /** Drops what was still to be collected, and gives back the stock that Guichet took for the order. */
  async cancel(
    order: PresentOrder,
    fields: Pick<Fields<"cancellation">, "reason" | "ground" | "task">,
  ): Promise<LedgerEntry> {
    const dropped = unsettled(order.entries);
    for (const entry of dropped) await this.reverse(entry);
    const taken = order.entries.filter((entry) => !dropped.includes(entry)).flatMap((entry) => entry.stock);
    const edit = { from: { status: order.status }, to: { status: "cancelled" as const } };
    const cancellation = await this.add("cancellation", { ...fields, edit, stock: netMoves(taken).map(opposite) });
    if (cancellation.opens) await this.#closeShipTask(order);
    return cancellation;
  }

  /** The task of stopping the order takes the place of the task of shipping it. */
  async #closeShipTask({ entries }: PresentOrder): Promise<void> {
    const isClosed = (task: string) => entries.some(({ closes }) => closes?.task === task);
    const opener = entries.find(({ id, opens }) => opens?.kind === "ship_order" && !isClosed(id));
    if (opener) await this.add("task_done", { closes: { task: opener.id, staff: "Guichet", choice: "not_shipped" } });
  }

  async #onGiftCard(method: string | null, change: number): Promise<LedgerEntry["balances"]> {
    const { data, user } = this.#commit;
    // A balance is in the shop's currency, so staff credit a foreign order's refund themselves.
    if (method === null || user === null || this.#order?.currency) return [];
    const card = (await data.customer(user))?.paymentMethods.find(({ id }) => id === method);
    return card?.kind === "gift_card" ? [{ method, change }] : [];
  }
}

function opposite<Move extends { change: number }>(move: Move): Move {
  return { ...move, change: -move.change };
}
