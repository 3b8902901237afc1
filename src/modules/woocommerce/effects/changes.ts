// Cancellations and new addresses.
import { z } from "zod";
import { PlatformError } from "../../../platform/error.ts";
import type { Address } from "../../../platform/records.ts";
import { countryCode } from "../../../shop/countries.ts";
import { toDecimal } from "../../../shop/money.ts";
import { type Api, parsed } from "../api.ts";
import { META } from "../read/order-schema.ts";
import type { WooOrder } from "../read/orders.ts";
import { FULL_PRECISION, figure, minorUnits } from "../read/values.ts";

const REGION_CODE = /^(?:[A-Z]{2}-?)?[A-Z\d]{1,3}$/i;

/** WooCommerce puts the goods back in stock by itself. */
export async function cancel(api: Api, { ref }: WooOrder): Promise<void> {
  await api.write("PUT", `orders/${ref}`, { status: "cancelled", meta_data: [{ key: META.cancelled, value: "yes" }] });
}

/** WooCommerce works the tax out again with any new address, at today's rates, even for an order that is paid. */
export async function changeAddress(api: Api, order: WooOrder, address: Address): Promise<void> {
  const { ref, paid, currency } = order;
  const shipping = placeOf(address);
  if (REGION_CODE.test(order.source.shipping.state) && shipping.state !== "" && !REGION_CODE.test(shipping.state))
    throw new PlatformError("refused", "it was not sent, since WooCommerce needs the region's code, and not its name");
  // This goes in the same call, so that a new total shows on the order even if the answer is lost.
  const meta_data = paid > 0 ? [{ key: META.paid, value: String(paid) }] : [];
  const answer = await api.write("PUT", `orders/${ref}`, { shipping, meta_data }, FULL_PRECISION);

  const total = minorUnits(parsed(z.object({ total: figure }), answer, `order ${ref}`).total, currency);
  if (total === order.total) return;
  const [before, after] = [order.total, total].map((amount) => `${toDecimal(amount, currency)} ${currency}`);
  throw new PlatformError(
    "unclear",
    `WooCommerce has the address, and has changed the total from ${before} to ${after}`,
  );
}

/** Every field is given, since one that is left out would keep what it had. */
export function placeOf({ line1, line2, city, region, postalCode, country: written }: Address) {
  const country = countryCode(written);
  if (!country) throw new PlatformError("refused", "it was not sent, since the address's country is not known");
  const state = REGION_CODE.test(region) ? region.toUpperCase() : region;
  return { address_1: line1, address_2: line2, city, state, postcode: postalCode, country };
}
