// The parts of a Medusa order that the connector asks for. Amounts are in major units.
import type { Person } from "./customers.ts";

export const ORDER_FIELDS = [
  "id,display_id,status,email,currency_code,created_at,updated_at,total,*customer,*shipping_address,*items,*items.detail",
  "*shipping_methods,shipping_methods.detail.return_id,*fulfillments,*fulfillments.labels,*returns,*returns.items",
  "*payment_collections.payments,*payment_collections.payments.captures,*payment_collections.payments.refunds",
  "payment_collections.updated_at,*transactions",
].join();

export interface Order {
  id: string;
  display_id: number;
  status: string;
  email: string | null;
  currency_code: string;
  created_at: string;
  updated_at: string;
  customer: (Person & { id: string; has_account: boolean }) | null;
  shipping_address: (Person & Record<AddressPart, string | null>) | null;
  items: Item[];
  shipping_methods: { total: number; detail: { return_id: string | null } }[];
  fulfillments: Fulfillment[];
  returns: Return[];
  payment_collections: { updated_at: string; payments: Payment[] }[];
  transactions: { reference: string; reference_id: string; created_at: string }[];
}

type AddressPart = "address_1" | "address_2" | "city" | "province" | "postal_code" | "country_code";

export interface Item {
  id: string;
  title: string;
  variant_id: string | null;
  variant_sku: string | null;
  quantity: number;
  unit_price: number;
  /** It falls as units come back. */
  total: number;
  return_received_total: number;
  return_dismissed_total: number;
  detail: { fulfilled_quantity: number; shipped_quantity: number; delivered_quantity: number };
}

export interface Fulfillment {
  location_id: string;
  shipped_at: string | null;
  delivered_at: string | null;
  canceled_at: string | null;
  labels: { tracking_number: string; tracking_url: string }[];
}

export interface Return {
  id: string;
  status: "open" | "requested" | "partially_received" | "received" | "canceled";
  created_at: string;
  received_at: string | null;
  metadata: { guichet?: string } | null;
  items: { item_id: string; quantity: number }[];
}

export interface Payment {
  id: string;
  provider_id: string;
  currency_code: string;
  captures: { amount: number }[];
  refunds: { id: string; amount: number; note: string | null; created_at: string }[];
}
