import type { Address } from "../../shop/records.ts";
import { headers } from "../table/format.ts";

const ADDRESS_FIELDS = ["address", "address2", "city", "region", "postal_code", "country"] as const;
type AddressField = (typeof ADDRESS_FIELDS)[number];

type Cells = Record<"id" | "text", (field: AddressField) => string | null | undefined> & {
  has(field: AddressField): boolean;
};

/** Where a table has both, the address to ship to comes before the one that is only called "address". */
const shipTo = (...words: string[]) =>
  words.flatMap((word) => [
    `shipping ${word}`,
    `ship ${word}`,
    `ship to ${word}`,
    `delivery ${word}`,
    `${word} (shipping)`,
  ]);

export const ADDRESS_COLUMNS: Record<AddressField, string[]> = {
  address: [
    ...shipTo("address", "address 1", "address line 1", "street"),
    ...headers("adresse de livraison, address, address 1, address line 1, street, street 1, street address"),
    ...headers("adresse, adresse 1, rue"),
  ],
  address2: [
    ...shipTo("address 2", "address line 2"),
    ...headers("address 2, address line 2, street 2, adresse 2, complément d'adresse, complément"),
  ],
  city: [...shipTo("city"), ...headers("ville de livraison, city, town, ville, commune")],
  region: [...shipTo("state", "province", "region"), ...headers("region, state, province, county, département")],
  postal_code: [
    ...shipTo("zip", "zip code", "postcode", "postal code"),
    ...headers("code postal de livraison, postal code, postcode, zip, zip code, code postal, cp"),
  ],
  country: [...shipTo("country", "country code"), ...headers("pays de livraison, country, country code, pays")],
};

/** The parts of an address that the table has columns for. An empty cell clears its part. */
export function readAddress(row: Cells): Partial<Address> | undefined {
  if (!ADDRESS_FIELDS.some((field) => row.has(field))) return undefined;
  const cleared = (text: string | null | undefined) => (text === null ? "" : text);
  return {
    line1: cleared(row.text("address")),
    line2: cleared(row.text("address2")),
    city: cleared(row.text("city")),
    region: cleared(row.text("region")),
    postalCode: cleared(row.id("postal_code")),
    country: cleared(row.text("country")),
  };
}
