import type { Currency } from "../shop/money.ts";
import type { ImportFact } from "./messages/index.ts";
import type { Samples } from "./samples/sample.ts";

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
  /** @internal The facts of `warnings`, in the same order. */
  warningFacts: ImportFact[];
  /** @internal Only with the option `withSamples`. */
  samples?: Samples;
};
