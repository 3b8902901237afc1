// The first step for a customer who is signed in.
import { useState } from "preact/hooks";
import { askRecap, type Customer, confirmRecap, locale, type Order } from "./api.ts";
import type { Draft } from "./confirmation.tsx";
import { Field, Form, useWords } from "./parts.tsx";

interface OrderPickerProps {
  customer: Customer;
  /** The number that the link names. */
  named: string;
  onDraft(draft: Draft): void;
}

const MAX_LISTED = 10;

const bare = (number: string) => number.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
const listed = (items: Order["items"]) => items.map(({ quantity, name }) => `${quantity} × ${name}`).join(", ");

/** Enough to tell one order from another. */
function inBrief(items: Order["items"]): string {
  const leftOut = items.length - MAX_LISTED;
  return leftOut > 0 ? `${listed(items.slice(0, MAX_LISTED))}, … +${leftOut}` : listed(items);
}

export function OrderPicker({ customer: { session, name, email, orders }, named, onDraft }: OrderPickerProps) {
  const words = useWords();
  const [order, pick] = useState(() => {
    if (named) return orders.find(({ id }) => bare(id) === bare(named));
    return orders.length === 1 ? orders[0] : undefined;
  });

  async function review(field: (name: string) => string) {
    if (!order) return undefined;
    const chosen = order.items.map((it, index) => ({ ...it, quantity: Number(field(`item ${index}`)) }));
    const isWhole = !isDivisible(order) || chosen.every((it, index) => it.quantity === order.items[index]?.quantity);
    const some = chosen.flatMap(({ sku, ...item }) => (sku !== null && item.quantity > 0 ? { sku, ...item } : []));
    if (!isWhole && some.length === 0) return words.chooseItem;

    const asked = {
      order_id: order.id,
      items: isWhole ? undefined : some.map(({ sku, quantity }) => ({ sku, quantity })),
    };
    const { proposal, text } = await askRecap(session, asked);
    onDraft({
      name,
      email,
      order_number: order.id,
      items: isWhole ? "" : listed(some),
      [proposal ? "recap" : "refusal"]: text,
      send: () => confirmRecap(session, asked, proposal),
    });
    return undefined;
  }

  return (
    <Form verb={words.next} act={review}>
      <fieldset>
        <legend>{words.yourOrder}</legend>
        {orders.map((it) => (
          <div key={it.id} class="order">
            <label class="choice">
              <input type="radio" name="order" required checked={it === order} onChange={() => pick(it)} />
              <span>
                <strong>{it.id}</strong> {dateAndTotal(it)}
                <small>{inBrief(it.items)}</small>
              </span>
            </label>
            {it === order && isDivisible(it) && <Quantities order={it} />}
          </div>
        ))}
      </fieldset>
    </Form>
  );
}

function Quantities({ order }: { order: Order }) {
  return (
    <fieldset class="quantities">
      <legend>{useWords().quantities}</legend>
      {order.items.map(({ sku, name, quantity }, index) => (
        <Field
          key={sku}
          label={name}
          name={`item ${index}`}
          type="number"
          inputMode="numeric"
          min={0}
          max={quantity}
          defaultValue={quantity}
        />
      ))}
    </fieldset>
  );
}

/** Items are named by their SKU, so an order with a line that has none is taken whole. */
function isDivisible({ items }: Order): boolean {
  const units = items.reduce((sum, { quantity }) => sum + quantity, 0);
  return units > 1 && items.every(({ sku }) => sku !== null);
}

function dateAndTotal({ placed_at: placedAt, total, currency }: Order): string {
  const date =
    placedAt && new Date(placedAt).toLocaleDateString(locale === "en" ? "en-GB" : locale, { dateStyle: "medium" });
  const amount = Number(total).toLocaleString(locale, { style: "currency", currency });
  return date ? `· ${date} · ${amount}` : `· ${amount}`;
}
