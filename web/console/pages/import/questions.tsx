// What only the person who has the file can settle.
import type { Schemas } from "../../../api-types.ts";
import { Select } from "../../parts/form.tsx";
import { t } from "../../words/index.ts";
import { Message } from "./message.tsx";
import type { Choices } from "./upload.ts";

type Fact = Schemas["ImportFact"];
type Subject = keyof typeof t.import.questions;

const words = t.import.options;
export const CURRENCIES = Object.fromEntries(Intl.supportedValuesOf("currency").map((code) => [code, code]));
export const KINDS = {
  products: t.import.kinds.products,
  customers: t.import.kinds.customers,
  orders: t.import.kinds.orders,
};

/** The questions that a button answers. */
const ANSWERS: { [About in Subject]?: Record<string, string> } = {
  decimal: words.decimal.values,
  date_order: words.date_order.values,
  kind: KINDS,
};

/** The refusals that an answer settles, with no change to the file. */
const QUESTIONS: { [Code in Fact["code"]]?: Subject } = {
  ambiguous_number: "decimal",
  ambiguous_date: "date_order",
  shared_sign: "currency",
  foreign_sign: "currency",
  currency_unconfirmed: "currency",
  other_kind: "kind",
  uncertain_kind: "kind",
  no_header: "map",
  mapped_column_absent: "map",
  no_column: "map",
  no_column_or_other_kind: "map",
  prices_before_tax: "map",
  refund_unstated: "map",
  may_be_refunds: "map",
  rival_price: "map",
  may_be_stock: "map",
  total_differs: "map",
};

export function questionIn({ code, headers }: Fact): Subject | undefined {
  // What a record lacks may be in one of the columns that were not read.
  return headers ? "map" : QUESTIONS[code];
}

export function Question({ about, fact, onAnswer }: { about: Subject; fact?: Fact; onAnswer(it: Choices): void }) {
  const answers = Object.entries(ANSWERS[about] ?? {});
  return (
    <div class="question">
      <div role="alert">
        <h3>{t.import.questions[about]}</h3>
        {fact && <Message fact={fact} />}
      </div>
      <div class="row wrapped">
        {answers.map(([value, label]) => (
          <button key={value} type="button" class="button" onClick={() => onAnswer({ [about]: value })}>
            {label}
          </button>
        ))}

        {about === "currency" && (
          <Select
            label={words.currency}
            options={{ "": "…", ...CURRENCIES }}
            onPick={(currency) => onAnswer({ currency })}
          />
        )}
      </div>
    </div>
  );
}
