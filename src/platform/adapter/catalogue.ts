// A platform's products and customers, as the mirror keeps them.
import { storableLine } from "../../base/storable.ts";
import type { ProductPatch } from "../../import/source.ts";
import type { Product } from "../../shop/records.ts";
import type { PlatformCustomer, PlatformProduct, PlatformVariant } from "../records.ts";
import { offSale } from "../sync/catalogue.ts";
import { forgetCustomer } from "../sync/customers.ts";
import { type Connection, idFor, refIn } from "./connection.ts";
import { checked, customerSchema, productSchema } from "./schemas.ts";

export async function importProducts(link: Connection, products: PlatformProduct[]): Promise<void> {
  for (const product of products) checked(productSchema, product, `the product ${product?.ref}`);
  const patches = await offSale(
    link,
    products.map(({ ref }) => idFor(link, ref)),
  );
  for (const { ref, variants } of products) {
    for (const variant of variants) patches.set(variant.sku, productPatch(idFor(link, ref), variant));
  }
  await link.publish({ products: [...patches.values()] });
}

/** One that the platform no longer has is taken off sale. */
export async function refreshProducts(link: Connection, refs: readonly string[]): Promise<PlatformProduct[]> {
  const products: PlatformProduct[] = [];
  for (const ref of new Set(refs)) products.push((await link.platform.products.read(ref)) ?? { ref, variants: [] });
  await importProducts(link, products);
  return products;
}

/** The platform's refs for those of the products that came from it. */
export function refsOf(link: Connection, products: readonly Product[]): string[] {
  return products.flatMap(({ family }) => refIn(link, family) ?? []);
}

export function importCustomers(link: Connection, all: PlatformCustomer[]): Promise<void> {
  const customers = all.map((customer) => {
    const { ref, address = null } = checked(customerSchema, customer, `the customer ${customer?.ref}`);
    return { ...personOf(ref, customer), address };
  });
  return link.publish({ customers });
}

export async function refreshCustomer(link: Connection, ref: string): Promise<void> {
  const customer = await link.platform.customers.read(ref);
  await (customer ? importCustomers(link, [customer]) : forgetCustomer(link, ref));
}

/** Undefined for a guest, and for a customer whom only a file brought. */
export async function accountOf(link: Connection, customerId: string): Promise<PlatformCustomer | undefined> {
  return isGuest(customerId) ? undefined : link.platform.customers.read(customerId);
}

export function isGuest(customerId: string): boolean {
  return customerId.includes("@");
}

export function personOf(id: string, { name, email }: Pick<PlatformCustomer, "name" | "email">) {
  const address = storableLine(email ?? "").trim() || null;
  return { id, name: storableLine(name).trim() || (address ?? id), email: address };
}

function productPatch(family: string, variant: PlatformVariant): ProductPatch {
  const {
    sku,
    name,
    price,
    stock,
    options = {},
    description = null,
    categories = [],
    image = null,
    url = null,
  } = variant;
  const listed = categories.length > 0 ? [...new Set(categories)] : null;
  return { sku, name, price, stock, available: true, family, options, description, categories: listed, image, url };
}
