// How WooCommerce writes amounts, times, addresses and meta.
import { z } from "zod";
import { plainText } from "../../../import/formats/html.ts";
import type { Address } from "../../../platform/records.ts";
import { decimalsOf } from "../../../shop/money.ts";

/** Without this, amounts are rounded to the shop's decimals, whatever the order's currency. */
export const FULL_PRECISION = { dp: 6 };

/** What plugins leave out or set to null is blank. */
export const text = z.string().catch("");

/** In whole units of a currency. A blank is nothing. */
export const figure = z.union([z.number(), z.string().regex(/^(?:-?\d*\.?\d+)?$/)]).transform(Number);

/** For the fields that end in `_gmt`, which have no zone. */
export const time = z
  .string()
  .transform((written) => Date.parse(`${written.replace(" ", "T").slice(0, 19)}Z`))
  .pipe(z.int());

export const metaSchema = z.array(z.object({ key: text, value: z.unknown().optional() })).default([]);

export const addressSchema = z.object({
  first_name: text,
  last_name: text,
  company: text,
  address_1: text,
  address_2: text,
  city: text,
  state: text,
  postcode: text,
  country: text,
  phone: text,
});
type WooAddress = z.output<typeof addressSchema>;

export function minorUnits(amount: number, currency: string): number {
  // The first rounding forgets the error of a float, which would make 1.005 into 100.
  return Math.round(Number((amount * 10 ** decimalsOf(currency)).toFixed(4)));
}

export function metaOf(record: { meta_data: z.output<typeof metaSchema> }, key: string): unknown {
  return record.meta_data.find((entry) => entry.key === key)?.value;
}

/** Names come as HTML, as in `Tea &amp; cake`. */
export function nameIn(html: string): string {
  return plainText(html) ?? "";
}

export function personIn({ first_name, last_name }: Pick<WooAddress, "first_name" | "last_name">): string {
  return nameIn(`${first_name} ${last_name}`);
}

export function addressIn(written: WooAddress): Address | null {
  const { address_1: line1, address_2: line2, city, state: region, postcode: postalCode, country } = written;
  return line1 === "" ? null : { line1, line2, city, region, postalCode, country };
}

/** Asks for no more than the schema reads, which spares the site most of its work. */
export function fieldsOf({ shape }: z.ZodObject) {
  return { _fields: Object.keys(shape).join() };
}

/** A variation that has no SKU shows its parent's. One with none of its own goes by its id, as in WooCommerce's export. */
export function skuOf(id: number, shown: string, parents = ""): string {
  return (shown !== parents && shown.trim()) || `id:${id}`;
}
