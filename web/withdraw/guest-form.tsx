// The first step for someone who has not signed in.
import { type Customer, giveNotice } from "./api.ts";
import type { Draft } from "./confirmation.tsx";
import { Field, Form, useWords } from "./parts.tsx";

const NOT_BLANK = String.raw`.*\S.*`;

interface GuestFormProps {
  /** Fills in the form for a customer whose order is not listed. */
  customer: Customer | undefined;
  order: string;
  onDraft(draft: Draft): void;
}

export function GuestForm({ customer, order, onDraft }: GuestFormProps) {
  const words = useWords();

  function review(field: (name: string) => string) {
    const notice = { name: field("name"), order_number: field("order"), email: field("email"), items: field("items") };
    onDraft({ ...notice, send: () => giveNotice(notice) });
  }

  return (
    <Form verb={words.next} act={review}>
      <Field
        label={words.name}
        name="name"
        autocomplete="name"
        maxLength={80}
        pattern={NOT_BLANK}
        defaultValue={customer?.name ?? ""}
      />
      <Field
        label={words.order}
        name="order"
        autocomplete="off"
        maxLength={40}
        pattern={NOT_BLANK}
        defaultValue={order.slice(0, 40)}
      />
      <Field
        label={words.email}
        name="email"
        type="email"
        autocomplete="email"
        maxLength={254}
        defaultValue={customer?.email ?? ""}
      />
      <Field label={words.someItems} name="items" autocomplete="off" maxLength={200} required={false} />
    </Form>
  );
}
