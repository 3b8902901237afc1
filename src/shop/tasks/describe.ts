import { staffLanguage } from "../../lang/languages.ts";
import { STAFF_PHRASES, type StaffPhrases } from "../../lang/staff.ts";
import type { Locale } from "../../runtime/index.ts";
import type { ShopRecords } from "../data.ts";
import { keyOf } from "../decisions/goods.ts";
import { fullName } from "../decisions/order.ts";
import type { Goods } from "../entry.ts";
import { goodsText } from "../labels.ts";
import { type Currency, toDecimal } from "../money.ts";
import type { Policy } from "../policy.ts";
import { type Customer, isFromPlatform, type OrderLine, type Product, type TaskKind } from "../records.ts";
import { paragraph } from "../tools/kit.ts";
import { type Wording, wordingFor } from "../wording.ts";
import { amountOf, type Choice, choicesOf, divisibleGoods, type TaskDetails } from "./kinds.ts";
import { warningFor } from "./warnings.ts";

/** A task as staff see it. */
export interface Task {
  id: string;
  kind: TaskKind;
  summary: string;
  /** Why staff should stop or wait before they act. The summary starts with it. */
  warning: string | null;
  /** The first is the usual outcome. */
  choices: { id: string; label: string }[];
  orderId: string | null;
  customerId: string | null;
  conversationId: string | null;
  /** Of a return that staff may accept in part, by naming `items` in their answer. Otherwise empty. */
  goods: { sku: string; name: string; quantity: number }[];
  /** A decimal string. */
  amount: string | null;
  /** The order's. */
  currency: Currency;
  openedAt: number;
  done: { at: number; by: string; choice: string } | null;
}

/** The records that a task's wording draws on, beside its own. */
interface Background {
  customer: Customer | undefined;
  products: Product[];
  policy: Policy;
}

type Reader = { shopCurrency: Currency; policy: Policy; locale: Locale };

export async function describeTask(data: ShopRecords, task: TaskDetails, reader: Reader): Promise<Task> {
  const { policy, locale } = reader;
  const currency = task.order?.currency ?? reader.shopCurrency;
  const { id, kind, orderId, customerId, conversationId, openedAt, done } = task;
  const phrases = STAFF_PHRASES[locale];
  const background = { ...(await backgroundOf(data, task)), policy };
  const wording = wordingFor(staffLanguage(locale), currency, background.customer);
  const amount = amountOf(task);
  const warning = warningFor(task, wording.money, phrases);
  const instruction = !warning?.replacesInstruction && instructionOf(task, background, wording, phrases);
  const labelOf = (choice: Choice) =>
    kind === "settle_refund" && choice === "paid_back" ? phrases.paidAnotherWay : phrases.choices[choice];
  return {
    id,
    kind,
    summary: paragraph(warning?.text, instruction, instruction && whyOf(task, phrases), connectorNote(task, phrases)),
    warning: warning?.text ?? null,
    choices: choicesOf(task).map((choice) => ({ id: choice, label: labelOf(choice) })),
    orderId,
    customerId,
    conversationId,
    goods: divisibleGoods(task).map((it) => ({ sku: keyOf(it), name: it.name, quantity: it.quantity })),
    amount: amount === null ? null : toDecimal(amount, currency),
    currency,
    openedAt,
    done,
  };
}

/** Most tasks need neither the customer nor the catalogue, and cost no query. */
async function backgroundOf(data: ShopRecords, { kind, entry, order, customerId }: TaskDetails) {
  const needsCustomer = entry?.method !== undefined || kind === "update_customer";
  const listed = kind === "fulfil_order" || kind === "ship_order" ? (order?.lines ?? []) : [];
  return {
    customer: needsCustomer && customerId !== null ? await data.customer(customerId) : undefined,
    products: await data.products(listed.flatMap(({ sku }) => sku ?? [])),
  };
}

function whyOf({ kind, entry }: TaskDetails, phrases: StaffPhrases): string | undefined {
  if (!entry || kind === "pay_refund" || kind === "settle_refund") return undefined;
  return paragraph(entry.ground && phrases.grounds[entry.ground], entry.reason && phrases.reason(entry.reason));
}

function connectorNote({ entry, cause, done }: TaskDetails, phrases: StaffPhrases): string | undefined {
  const assignment = entry?.errand;
  if (assignment && cause) return `(${assignment.connector}: ${cause})`;
  const hasLiveLink = assignment?.link && assignment.status === "open" && !done;
  return hasLiveLink ? phrases.hasLink : undefined;
}

/** An open task gives the latest address, so that two changes end right in whichever order staff make them. */
function addressOf({ kind, entry, order, done }: TaskDetails, customer: Customer | undefined) {
  const asked = entry?.edit?.to.address;
  const latest = kind === "update_customer" ? customer?.address : order?.address;
  return done || kind === "settle_change" ? (asked ?? latest) : (latest ?? asked);
}

/** A line may bear only the name that all the variants of its product share. */
function withVariant(line: OrderLine, products: readonly Product[]): OrderLine {
  const product = products.find(({ sku }) => sku === line.sku);
  return product?.name === line.name ? { ...line, name: fullName(product) } : line;
}

function instructionOf(task: TaskDetails, background: Background, wording: Wording, phrases: StaffPhrases): string {
  const { entry, order } = task;
  const { money } = wording;
  // Staff can look up an id that the customer's record does not explain.
  const method = (id: string | undefined) => wording.knownMethod(id) ?? (id || wording.phrases.methods.original);
  const id = task.orderId ?? "";
  const amount = money(amountOf(task) ?? 0);
  const list = (goods: readonly Goods[] = []) => goods.map(goodsText).join(", ");
  const lines = order?.lines.map((line) => withVariant(line, background.products));
  const address = addressOf(task, background.customer);
  const place = address ? wording.address(address) : phrases.noAddress;

  switch (task.kind) {
    case "pay_refund":
      return phrases.payRefund(id, amount, method(entry?.method));
    case "settle_refund": {
      const about = [id, amount, entry?.paymentRef ?? "", entry?.id ?? ""] as const;
      if (entry?.errand?.status === "failed") return phrases.refundFailed(...about);
      return paragraph(phrases.refundUnknown(...about), order && isFromPlatform(order) && phrases.lookAtProvider);
    }
    case "settle_change":
      return entry?.kind === "cancellation" ? phrases.settleCancellation(id) : phrases.settleAddress(id, place);
    case "collect_payment":
      return phrases.collect(id, amount, method(entry?.method));
    case "fulfil_order":
      return phrases.fulfil(id, amount, list(lines));
    case "ship_order":
      return phrases.ship(id, list(lines), place);
    case "stop_order":
      return phrases.stop(id);
    case "update_order":
      if (entry?.kind === "claim") return phrases.holdBack(id, list(entry.goods));
      return entry?.goods ? phrases.changeItems(id, list(entry.goods)) : phrases.changeAddress(id, place);
    case "update_customer":
      return phrases.changeCustomer(task.customerId ?? "", place);
    case "receive_return": {
      const due = entry?.due ?? 0;
      const then = due > 0 ? phrases.collectFirst : phrases.thenRefund;
      const { instructions, portal } = background.policy.returns;
      const awaited = (instructions || portal ? phrases.receiveOnly : phrases.receive)(id, list(entry?.goods));
      if (due === 0) return awaited;
      return paragraph(awaited, amountOf(task) === 0 ? phrases.nothingToRefund : then(amount, method(entry?.method)));
    }
    case "ship_exchange":
      return phrases.ship(
        id,
        list(entry?.goods?.map(({ quantity, replacement, ...old }) => ({ ...old, ...replacement, quantity }))),
        place,
      );
    case "ship_replacement":
      return phrases.shipReplacement(id, list(entry?.goods), place);
    case "check_refund_overlap":
      return phrases.checkOverlap(id, amount, money(order?.refundedInFiles ?? 0));
  }
}
