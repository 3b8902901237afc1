// Each action's form, and the arguments that its values make.
import { Problem } from "../../lib/api.ts";
import { money } from "../../lib/format.ts";
import { t } from "../../words/index.ts";
import { Field, Select, type Values } from "../form.tsx";
import { Additions, itemsIn, Quantities, Swaps } from "./items.tsx";
import type { Action, Input, StaffOrder } from "./types.ts";

const words = t.orders.fields;

const ADDRESS = [
  { name: "line1", maxLength: 100 },
  { name: "line2", maxLength: 100, required: false },
  { name: "postal_code", maxLength: 20, required: false },
  { name: "city", maxLength: 60 },
  { name: "region", maxLength: 60, required: false },
  { name: "country", maxLength: 60 },
] as const;

const WITH_ITEMS: Action[] = [
  "change_order_items",
  "add_or_remove_items",
  "return_items",
  "exchange_items",
  "report_problem",
  "withdraw_order",
];

export function ActionFields({ action, order }: { action: Action; order: StaffOrder }) {
  const reason = (
    <Field label={words.optionalReason} name="reason" required={false} maxLength={500} autocomplete="off" />
  );
  const otherMethods = Object.fromEntries(order.other_payment_methods.map(({ id, name }) => [id, name]));
  const method = order.other_payment_methods.length > 0 && (
    <Select label={words.method} name="payment_method" options={{ "": words.sameMethod, ...otherMethods }} />
  );

  switch (action) {
    case "process_refund":
      return (
        <>
          <Amount order={order} />
          {reason}
        </>
      );
    case "goodwill_refund":
      return (
        <>
          <Amount order={order} />
          <Field label={words.reason} name="reason" pattern=".*\S.*" maxLength={200} autocomplete="off" />
        </>
      );
    case "cancel_order":
      return reason;
    case "change_order_address":
      return (
        <>
          {ADDRESS.map((it) => (
            <Field
              key={it.name}
              label={words.address[it.name]}
              defaultValue={order.address?.[it.name]}
              autocomplete="off"
              {...it}
            />
          ))}
        </>
      );
    case "change_order_items":
      return (
        <>
          <Swaps items={order.items} among="free" />
          {method}
        </>
      );
    case "add_or_remove_items":
      return (
        <>
          <Quantities legend={words.toRemove} items={order.items} among="free" startWith="none" />
          <Additions />
        </>
      );
    case "change_order_payment":
      return <Select label={words.newMethod} name="payment_method" options={otherMethods} />;
    case "return_items":
      return (
        <>
          <Quantities legend={words.toReturn} items={order.items} among="free_and_shipped" />
          {method}
          {reason}
        </>
      );
    case "exchange_items":
      return (
        <>
          <Swaps items={order.items} among="free_and_shipped" />
          {method}
          {reason}
        </>
      );
    case "report_problem":
      return (
        <>
          <Select label={words.problem} name="problem" options={t.orders.problems} />
          <Quantities legend={words.concerned} items={order.items} among="free" />
          <Select label={words.remedy} name="remedy" options={t.orders.remedies} />
          {reason}
        </>
      );
    case "withdraw_order":
      return <Quantities legend={words.concerned} items={order.items} among="free" startWith="all" />;
  }
}

function Amount({ order: { refundable, currency } }: { order: StaffOrder }) {
  const label = words.amount(money(refundable, currency));
  return <Field label={label} name="amount" inputMode="decimal" pattern="\s*\d+([.,]\d+)?\s*" autocomplete="off" />;
}

/** A field is named for its argument, except those of items, which have a colon. The server checks the values. */
export function inputOf(action: Action, values: Values, order: StaffOrder): Input {
  const isGiven = ([name, value]: [string, string]) => !name.includes(":") && (value !== "" || name === "postal_code");
  const plain: Input = Object.fromEntries(
    Object.entries(values)
      .filter(isGiven)
      .map(([name, value]) => [name, value.trim()]),
  );
  const [items, add] = [itemsIn(values, "item"), itemsIn(values, "add")];

  const isAll = order.items.every(({ sku, free }) => free === 0 || Number(values[`item:${sku}`]) === free);
  if (!WITH_ITEMS.includes(action) || (action === "withdraw_order" && isAll)) return plain;
  if (items.length + add.length === 0) throw new Problem({ code: "refused", detail: words.noItem });
  return action === "add_or_remove_items" ? { add, remove: items } : { ...plain, items };
}
