import type { Link } from "../link.ts";

/** A customer whom the platform has deleted is left with nothing to sign in by. */
export async function forgetCustomer(link: Link, id: string): Promise<void> {
  if (await link.data.customer(id)) await link.publish({ customers: [{ id, name: id, email: null, address: null }] });
}
