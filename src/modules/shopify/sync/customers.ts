import type { CustomerPatch } from "../../../import/source.ts";
import { forgetCustomer } from "../../../platform/sync/customers.ts";
import type { Address } from "../../../shop/records.ts";
import type { Connection } from "../connection.ts";
import { numberOf } from "../ids.ts";
import { type AddressNode, type CustomerNode, ONE_CUSTOMER, type PersonNode } from "../queries.ts";

export function importCustomers(shopify: Connection, nodes: CustomerNode[]): Promise<void> {
  const customers = nodes.map((node) => ({ ...personOf(node), address: addressOf(node.defaultAddress) }));
  return shopify.publish({ customers });
}

export async function refreshCustomer(shopify: Connection, gid: string): Promise<void> {
  const { customer } = await shopify.api.run(ONE_CUSTOMER, { id: gid });
  if (customer) return importCustomers(shopify, [customer]);
  await forgetCustomer(shopify, numberOf(gid));
}

export function personOf({ id, displayName, defaultEmailAddress }: PersonNode): CustomerPatch {
  return { id: numberOf(id), name: displayName, email: defaultEmailAddress?.emailAddress ?? null };
}

export function addressOf(node: AddressNode | null): Address | null {
  if (!node?.address1 && !node?.city) return null;
  return {
    line1: node.address1 ?? "",
    line2: node.address2 ?? "",
    city: node.city ?? "",
    region: node.provinceCode ?? "",
    postalCode: node.zip ?? "",
    country: node.countryCodeV2 ?? "",
  };
}
