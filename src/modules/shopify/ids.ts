// Shopify's ids are such as gid://shopify/Order/12. A customer's id here is the number alone, as the app proxy signs it.

export type Kind = "Order" | "Customer" | "Product" | "ProductVariant" | "InventoryItem";

export function gid(kind: Kind, number: string | number): string {
  return `gid://shopify/${kind}/${number}`;
}

export function isGid(kind: Kind, id: string | null | undefined): id is string {
  return id?.startsWith(gid(kind, "")) ?? false;
}

export function numberOf(id: string): string {
  return id.slice(id.lastIndexOf("/") + 1);
}

/** Files may have brought other customers, whom Shopify does not know. */
export function isShopifyCustomer(id: string | null): id is string {
  return /^[1-9]\d{0,18}$/.test(id ?? "");
}
