import type { Feed, PlatformCustomer } from "guichet/desk";
import type { Client } from "./client.ts";
import { feedById } from "./feed.ts";

export type Person = { first_name: string | null; last_name: string | null };
type Customer = Person & { id: string; email: string | null };

/** Medusa also makes a customer for each guest's address. Those have no account, and are left out. */
export function customers(client: Client): Feed<PlatformCustomer> {
  const query = { has_account: "true", fields: "id,email,first_name,last_name" };
  return feedById(client, "customers", query, (customer: Customer) => ({
    ref: customer.id,
    name: nameOf(customer) || (customer.email ?? customer.id),
    email: customer.email,
  }));
}

export function nameOf(person: Person | null): string {
  return [person?.first_name, person?.last_name].filter(Boolean).join(" ");
}
