import { z } from "zod";
import { defineFinding, refuse } from "../../runtime/index.ts";
import { toDecimal } from "../money.ts";
import { wordingFor } from "../wording.ts";
import { describeAddress } from "./address.ts";
import { defineRead, id } from "./kit.ts";

export const customerVerified = defineFinding<{ verified: boolean; plan: string | null }>(
  "customer_verified",
  ({ verified }) => verified,
);

/** It reads any customer, so it belongs to the verifier alone, whose words reach no customer. */
export const getCustomer = defineRead({
  name: "get_customer",
  description: "Look a customer up by id.",
  input: z.object({ customer_id: id }),
  guests: true,
  async run({ customer_id }, { data, found, language }) {
    const customer = await data.customer(customer_id);
    found(customerVerified, customer_id, { verified: customer !== undefined, plan: customer?.plan ?? null });
    if (!customer) return refuse("unknown_customer", language.phrases.shop.customerNotFound);
    return { customer_id, plan: customer.plan };
  },
});

export const getAccount = defineRead({
  name: "get_account",
  description: "Give the customer's name, address and payment methods.",
  input: z.object({}),
  async run(_input, { data, user, language }) {
    const customer = await data.customer(user);
    if (!customer) return refuse("unknown_customer", language.phrases.shop.noAccount);
    const currency = await data.currency();
    const { method } = wordingFor(language, currency, customer);
    return {
      name: customer.name,
      email: customer.email ?? undefined,
      address: describeAddress(customer.address),
      payment_methods: customer.paymentMethods.map(({ id, kind, label, balance }) => ({
        id,
        name: method(id),
        kind,
        label: label ?? undefined,
        balance: balance === null ? undefined : toDecimal(balance, currency),
      })),
    };
  },
});
