// Customers write the names of countries and regions, and Shopify takes codes.

import { foldAccents } from "../../../base/fold.ts";
import { countryCode } from "../../../shop/countries.ts";
import type { Address } from "../../../shop/records.ts";
import type { AddressNode } from "../queries.ts";

/** `known` is an address in the same country, which tells whether that has regions, and the code of one. */
export function addressInput(address: Address, known: AddressNode | null) {
  const { line1: address1, line2: address2, city, postalCode: zip, region } = address;
  const place = { address1, address2, city, zip, countryCode: countryCode(address.country) };
  if (!place.countryCode) return undefined;
  if (region === "" || (known && !known.provinceCode)) return place;
  if (known && bare(region) === bare(known.province ?? "")) return { ...place, provinceCode: known.provinceCode };
  return /^(?:[A-Z]{2}-)?[A-Z\d]{1,3}$/i.test(region) ? { ...place, provinceCode: region.toUpperCase() } : undefined;
}

function bare(text: string): string {
  return foldAccents(text).replace(/\P{L}/gu, "");
}
