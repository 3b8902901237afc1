import { z } from "zod";
import type { Language } from "../../lang/language.ts";
import { type Refusal, refuse } from "../../runtime/index.ts";
import { addressText } from "../address-text.ts";
import { Books } from "../books.ts";
import { countryName } from "../countries.ts";
import { refuseAddress } from "../decisions/change.ts";
import { deliversTo } from "../decisions/delivery.ts";
import { MONEY_LOCK } from "../ledger.ts";
import type { Policy } from "../policy.ts";
import type { Address } from "../records.ts";
import type { Connector } from "../tasks/connector.ts";
import { defineAction, id, line, touchedOrder } from "./kit.ts";
import { committing, situationOf } from "./situation.ts";

const needed = (maxLength: number) => line(maxLength).refine((text) => text !== "", "is empty");

const ADDRESS = {
  line1: needed(100),
  line2: line(100).nullish(),
  city: needed(60),
  region: line(60).nullish(),
  postal_code: line(20),
  country: needed(60),
};

function addressIn({
  line1,
  line2,
  city,
  region,
  postal_code,
  country,
}: z.output<z.ZodObject<typeof ADDRESS>>): Address {
  return { line1, line2: line2 ?? "", city, region: region ?? "", postalCode: postal_code, country };
}

/** In the shape that these tools take, so that the model can copy one address to another place. */
export function describeAddress(address: Address | null) {
  if (!address) return undefined;
  const { line1, line2, city, region, postalCode, country } = address;
  return { line1, line2: line2 || undefined, city, region: region || undefined, postal_code: postalCode, country };
}

export function notDeliveredThere({ delivery }: Policy, language: Language): Refusal {
  const countries = Object.keys(delivery.countries ?? {}).map((code) => countryName(code, language));
  return refuse("not_delivered_there", language.phrases.remedies.deliversOnlyTo(countries.join(", ")));
}

const orderAddressInput = z.object({ order_id: id, ...ADDRESS });

export function changeOrderAddress(policy: Policy, connectors: readonly Connector[]) {
  return defineAction({
    name: "change_order_address",
    description: "Change where an order goes, before it ships.",
    input: orderAddressInput,
    touches: touchedOrder,
    does: "change",

    async prepare(input, context) {
      const situation = await situationOf(context, input.order_id, policy);
      if ("code" in situation) return situation;
      const to = addressIn(input);
      const refusal = refuseAddress(situation, to);
      if (refusal === "not_delivered_there") return notDeliveredThere(policy, context.language);
      if (refusal) return situation.refuse(refusal);
      const { order, phrases } = situation;
      return {
        terms: { orderId: order.id, from: order.address, to },
        recap: phrases.orderAddress.recap(order.id, situation.address(to)),
        locks: [MONEY_LOCK],
      };
    },

    async commit({ orderId, from, to }, context) {
      const { books, phrases, address } = await committing(context, orderId, policy, connectors);
      const edit = { from: { address: from }, to: { address: to } };
      await books.add("address_change", { edit, task: "update_order" });
      const receipt = phrases.orderAddress.requested(orderId, address(to));
      return { receipt, output: { order_id: orderId }, pending: true };
    },
  });
}

const customerAddressInput = z.object(ADDRESS);

export function changeCustomerAddress(policy: Policy) {
  return defineAction({
    name: "change_customer_address",
    description: "Change the address of the customer's account. Existing orders keep theirs.",
    input: customerAddressInput,
    does: "change",

    async prepare(input, { data, user, language }) {
      const phrases = language.phrases.shop;
      const customer = await data.customer(user);
      if (!customer) return refuse("unknown_customer", phrases.noAccount);
      const to = addressIn(input);
      if (!deliversTo(policy, to)) return notDeliveredThere(policy, language);
      return { terms: { from: customer.address, to }, recap: phrases.customerAddress.recap(addressText(to, language)) };
    },

    async commit({ from, to }, context) {
      const edit = { from: { address: from }, to: { address: to } };
      // Connectors take only tasks that are about an order.
      await new Books(context, undefined, []).add("customer_address", { edit, task: "update_customer" });
      return { receipt: context.language.phrases.shop.customerAddress.receipt(addressText(to, context.language)) };
    },
  });
}
