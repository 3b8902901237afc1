// A platform together with our side of it, and how its refs are written here.
import type { Desk } from "../../desk/desk.ts";
import { type Link, linkTo } from "../link.ts";
import type { Platform } from "../platform.ts";
import type { LinkedTask } from "../tasks/send.ts";
import { checked, shopSchema } from "./schemas.ts";

export interface Connection extends Link {
  platform: Platform;
}

export type PlatformTask = LinkedTask & { link: Connection };

export function connect(platform: Platform, { store, config, now }: Desk): Connection {
  const { name, title = name } = platform;
  const shop = async () => checked(shopSchema, await platform.shop(), `the shop of ${title}`);
  return { ...linkTo({ name, title, store, now, shop, staffLanguage: config.staff_language ?? "en" }), platform };
}

/**
 * An order's `paymentRef` in the mirror, or a product's `family`. It is no payment service's id, so no other connector
 * can take a refund of that order.
 */
export function idFor({ name }: Pick<Link, "name">, ref: string): string {
  return `${name}:${ref}`;
}

/** Undefined for an id that is not this platform's. */
export function refIn(link: Pick<Link, "name">, id: string | null | undefined): string | undefined {
  const prefix = idFor(link, "");
  return id?.startsWith(prefix) ? id.slice(prefix.length) : undefined;
}

/**
 * A guest goes by their address alone. Many platforms let anyone put any address on an account, so an account never
 * gains the orders that a guest placed under it.
 */
export function customerIdOf({ ref, email }: { ref: string | null; email: string | null }): string | null {
  return ref ?? (email?.trim().toLowerCase() || null);
}
