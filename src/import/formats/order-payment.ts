// What was paid for an order in anyone's own table, and what has been refunded.

import { sum } from "../../shop/money.ts";
import { badInput, type Warnings } from "../messages/index.ts";
import type { Reading } from "../source.ts";
import type { Column, Rows } from "../table/format.ts";
import type { Row } from "../table/row.ts";
import type { TotalOf } from "./order-lines.ts";
import { agreed, agreedOn, idOf } from "./order-rows.ts";
import { type OrderField as Field, NOT_AN_AMOUNT, PAYMENTS, type Payment, type State } from "./order-words.ts";

type Known = { total: number | undefined; totalOf: TotalOf | undefined; state: State };

export function readPayment(rows: Rows<Field>, { total, totalOf, state }: Known, reading: Reading) {
  const [head] = rows;
  const readWord = (row: Row<Field>) => row.word("payment_status", PAYMENTS, { code: "not_a_payment" });
  const payment = agreedOn(rows, "payment_status", readWord) ?? state.payment ?? assumedPayment(head, state, reading);
  const statedPaid = isPaidByLine(rows, totalOf) ? sum(amountsPaid(rows)) : amountOrAll(rows, "paid", total);
  const paid = statedPaid ?? paidByWord(payment, total) ?? (head.has("paid") ? 0 : undefined);
  if (payment === "part_paid" && !statedPaid) {
    reading.warnings.count(idOf(head), { code: "part_payment_unstated" });
  }

  if (totalOf === "line") refuseRefundsByLine(rows);
  const refunded = payment === "refunded" ? paid : (amountOrAll(rows, "refunded", paid) ?? adjustment(rows, total));
  if (payment === "refunded" ? refunded === undefined : payment === "part_refunded" && !refunded) {
    throw badInput(head.where, { code: "refund_unstated" });
  }
  if (paid !== undefined && refunded !== undefined && refunded > paid) {
    const field = head.has("refunded") ? "refunded" : "adjusted_total";
    throw (rows.find((row) => row.text(field)) ?? head).error(field, { code: "above_paid" });
  }
  return { paid, refunded };
}

/** A refund that goes unread could be paid again. `suspects` are the unread columns that may tell of one. */
export function checkUnreadRefunds(rows: Rows<Field>, suspects: Column[], warnings: Warnings): void {
  const [head] = rows;
  const readsRefunds = head.has("refunded") || head.has("adjusted_total");
  for (const { title, position } of suspects) {
    const row = rows.find((it) => !it.isNothing(position));
    if (!row) continue;
    if (!readsRefunds && !NOT_AN_AMOUNT.test(title)) {
      throw badInput(row.where, { code: "may_be_refunds", header: title });
    }
    const isToldAlready = NOT_AN_AMOUNT.test(title) && rows.some((it) => !it.isNothing("refunded"));
    if (isToldAlready) continue;
    warnings.count(idOf(head), { code: "unread_refund", header: title });
  }
}

/** An order that counts as paid can be refunded, so payment is assumed only with `--assume-paid`. */
function assumedPayment(row: Row<Field>, { status }: State, { options, warnings }: Reading): Payment | undefined {
  if (row.has("paid") || row.has("payment_status") || status === "cancelled") return undefined;
  if (!row.has("total") && !row.has("line_total") && !row.has("status")) return undefined;
  if (options.assumePaid) return "paid";
  warnings.add({ code: "no_payment_column" });
  return undefined;
}

function paidByWord(payment: Payment | undefined, total: number | undefined): number | undefined {
  if (payment === undefined || payment === "part_paid") return undefined;
  return payment === "unpaid" ? 0 : total;
}

const amountsPaid = (rows: Rows<Field>) => rows.map((row) => row.amountIfAny("paid") ?? 0);

/** Where each row has its own total, it may have its own payment too. */
function isPaidByLine(rows: Rows<Field>, totalOf: TotalOf | undefined): boolean {
  return totalOf === "line" && rows.every((row) => row.amountIfAny("paid") === row.amount("total"));
}

/** When each row has its own total, 5.00 refunded on two rows could be one refund or two, so the file is refused. */
function refuseRefundsByLine(rows: Rows<Field>): void {
  const [first, second] = rows.filter((row) => row.amountIfAny("refunded"));
  if (first && second) throw second.error("refunded", { code: "second_refund", earlier: first.number });
}

/** A column such as "Payé" may hold amounts, or yes and no. */
function amountOrAll(rows: Rows<Field>, field: Field, all: number | undefined) {
  return agreedOn(rows, field, (row) => {
    if (!/^\p{L}+$/u.test(row.text(field) ?? "")) return field === "refunded" ? readRefund(row) : row.amount(field);
    if (!row.flag(field)) return 0;
    if (all === undefined) throw row.error(field, { code: "amount_unstated" });
    return all;
  });
}

/** Accounts write a refund below zero. */
function readRefund(row: Row<Field>): number | null | undefined {
  const amount = row.signedAmount("refunded");
  return amount && Math.abs(amount);
}

/** Etsy writes 0 as the adjusted total of an order that was never adjusted. */
function adjustment(rows: Rows<Field>, total: number | undefined): number | undefined {
  const adjusted = agreed(rows, "adjusted_total", "amount");
  if (!adjusted) return undefined;
  if (total === undefined) return rows[0].missing("total");
  if (adjusted > total) throw rows[0].error("adjusted_total", { code: "above_total" });
  return total - adjusted;
}
