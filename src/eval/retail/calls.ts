// The benchmark's tool calls as Guichet's. Nothing is validated here, so that the runtime gets to refuse bad calls.
import { z } from "zod";
import type { RetailAction, RetailDatabase } from "./files.ts";
import { shopAddress } from "./records.ts";

export interface ShopCall {
  tool: string;
  args: object;
  /** For a search that Guichet answers with a wider read: whether the answer holds what was looked for. */
  finds?(output: unknown): boolean;
}

export function shopCall({ name, arguments: args }: RetailAction, user: string | null, db: RetailDatabase): ShopCall {
  const { order_id, payment_method_id: payment_method } = args;
  // Guichet's tools take no customer, since the conversation has one. Naming another is an unknown argument.
  const whose = args.user_id === user ? {} : { user_id: args.user_id ?? null };

  switch (name) {
    case "get_user_details":
      return { tool: "get_account", args: whose };
    case "find_user_id_by_email":
      return findAccount(({ email }) => isSame(email, args.email));
    case "find_user_id_by_name_zip":
      return findAccount(
        (it) => isSame(it.name, `${args.first_name} ${args.last_name}`) && it.address.postal_code === args.zip,
      );
    case "get_order_details":
      return { tool: "lookup_order", args: { order_id } };
    case "get_product_details":
      return {
        tool: "list_variants",
        args: { sku: Object.keys(db.products[`${args.product_id}`]?.variants ?? {})[0] },
      };
    case "get_item_details":
      return { tool: "check_stock", args: { sku: args.item_id } };
    case "list_all_product_types":
      return { tool: "search_products", args: { query: "" } };
    case "transfer_to_human_agents":
      return { tool: "transfer_to_human", args: { reason: args.summary } };
    case "cancel_pending_order":
      return { tool: "cancel_order", args: { order_id, reason: args.reason } };
    case "modify_pending_order_address":
      return { tool: "change_order_address", args: { order_id, ...shopAddress(args) } };
    case "modify_pending_order_payment":
      return { tool: "change_order_payment", args: { order_id, payment_method } };
    case "modify_pending_order_items":
      return { tool: "change_order_items", args: { order_id, items: itemsIn(args), payment_method } };
    case "return_delivered_order_items":
      return { tool: "return_items", args: { order_id, items: itemsIn(args), payment_method } };
    case "exchange_delivered_order_items":
      return { tool: "exchange_items", args: { order_id, items: itemsIn(args), payment_method } };
    case "modify_user_address":
      return { tool: "change_customer_address", args: { ...whose, ...shopAddress(args) } };
    default:
      return { tool: name, args };
  }
}

/** Pairs the two lists. Where one is shorter, an item lacks a field. */
function itemsIn({ item_ids, new_item_ids }: RetailAction["arguments"]) {
  const listed = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
  const [old, next] = [listed(item_ids), listed(new_item_ids)];
  const length = Math.max(old.length, next.length);
  return Array.from({ length }, (_, index) => ({ sku: old[index], quantity: 1, new_sku: next[index] }));
}

const account = z.object({ name: z.string(), email: z.string(), address: z.object({ postal_code: z.string() }) });

/** Guichet has no tool for looking up customers, so a search can find only the one who is signed in. */
function findAccount(fits: (found: z.output<typeof account>) => boolean): ShopCall {
  return { tool: "get_account", args: {}, finds: (output) => fits(account.parse(output)) };
}

function isSame(known: string, typed: unknown): boolean {
  return known.toLowerCase() === String(typed).toLowerCase();
}
