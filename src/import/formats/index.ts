import type { Format } from "../table/format.ts";
import { customersByEmail, customersById, shopifyCustomers } from "./customers.ts";
import { magentoProducts } from "./magento-products.ts";
import { orders, ordersByPlainId, ordersIfTold } from "./orders.ts";
import { prestashopProducts } from "./prestashop-products.ts";
import { products } from "./products.ts";
import { shopifyOrders } from "./shopify-orders.ts";
import { shopifyProducts } from "./shopify-products.ts";
import { squareItems } from "./square-items.ts";
import { woocommerceProducts } from "./woocommerce-products.ts";

export const FORMATS: readonly Format[] = [
  products,
  orders,
  ordersByPlainId,
  ordersIfTold,
  customersByEmail,
  customersById,
  shopifyOrders,
  shopifyProducts,
  shopifyCustomers,
  woocommerceProducts,
  magentoProducts,
  prestashopProducts,
  squareItems,
];
