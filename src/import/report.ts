import { GuichetError } from "../runtime/index.ts";
import type { Currency } from "../shop/money.ts";

export type Counts = { added: number; updated: number; unchanged: number };

export type FileKind =
  | "shop_file"
  | "shopify_orders"
  | "shopify_products"
  | "shopify_customers"
  | "woocommerce_products"
  | "magento_products"
  | "prestashop_products"
  | "square_items"
  | "customers"
  | "products"
  | "orders";

export type ImportReport = {
  dryRun: boolean;
  /** Null until the shop has an amount. */
  currency: Currency | null;
  /** Set while nobody has named the currency, which can then still be corrected. */
  currencyAssumed?: boolean;
  /** The currency that this import corrects. */
  replacedCurrency?: Currency;
  /** A workbook has one for each sheet that was read. */
  files: { name: string; kind: FileKind }[];
  customers: Counts;
  products: Counts;
  orders: Counts;
  ledger: Counts;
  warnings: string[];
};

const EXAMPLES = 3;

/** Keeps the first few warnings on each topic and counts the rest, so that a huge file gives a short report. */
export class Warnings {
  readonly #topics = new Map<string, { examples: string[]; count: number }>();
  readonly #counted = new Map<string, { noun: string; examples: string[]; count: number }>();

  add(topic: string, message: string): void {
    const seen = this.#topics.get(topic) ?? { examples: [], count: 0 };
    this.#topics.set(topic, seen);
    if (seen.examples.includes(message)) return;
    if (seen.count++ < EXAMPLES) seen.examples.push(message);
  }

  /** One line for all the records with the same fault: `2 orders (#1001, #1004) with no e-mail`. */
  count(noun: string, example: string, description: string): void {
    const seen = this.#counted.get(description) ?? { noun, examples: [], count: 0 };
    this.#counted.set(description, seen);
    if (seen.count++ < EXAMPLES) seen.examples.push(example);
  }

  list(): string[] {
    const counted = [...this.#counted].map(([description, { noun, examples, count }]) => {
      const named = count > EXAMPLES ? [...examples, "…"] : examples;
      return `${count} ${noun}${count > 1 ? "s" : ""} (${named.join(", ")}) ${description}`;
    });
    const listed = [...this.#topics].flatMap(([topic, { examples, count }]) =>
      count > EXAMPLES ? [...examples, `and ${count - EXAMPLES} more ${topic}`] : examples,
    );
    return [...listed, ...counted];
  }
}

export function badInput(where: string, problem: string): GuichetError {
  return new GuichetError("bad_input", `${where}: ${problem}`);
}

/** A value as a message shows it: on one line, and short. */
export function quote(value: unknown): string {
  const text = JSON.stringify(value) ?? "nothing";
  return text.length > 80 ? `${text.slice(0, 78)}…` : text;
}
