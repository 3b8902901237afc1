// All that is read from Shopify. The tests validate each operation against its published schema.
import type { Operation, Page } from "./api.ts";
import type { InBoth, InShopMoney } from "./money.ts";

const PAGE_INFO = "pageInfo { hasNextPage endCursor }";
const SHOP_MONEY = "{ shopMoney { amount } }";
const BOTH = "{ shopMoney { amount } presentmentMoney { amount } }";

type Text = string | null;
type Count = { count: number } | null;

export interface AddressNode {
  address1: Text;
  address2: Text;
  city: Text;
  province: Text;
  provinceCode: Text;
  zip: Text;
  countryCodeV2: Text;
  firstName: Text;
  lastName: Text;
  company: Text;
  phone: Text;
}
const ADDRESS = "{ address1 address2 city province provinceCode zip countryCodeV2 firstName lastName company phone }";

export interface PersonNode {
  id: string;
  displayName: string;
  defaultEmailAddress: { emailAddress: string } | null;
}
const PERSON = "id displayName defaultEmailAddress { emailAddress }";

export type CustomerNode = PersonNode & { firstName: Text; lastName: Text; defaultAddress: AddressNode | null };
const CUSTOMER = `{ ${PERSON} firstName lastName defaultAddress ${ADDRESS} }`;

export interface VariantNode {
  id: string;
  sku: Text;
  title: string;
  price: string;
  inventoryQuantity: number | null;
  inventoryPolicy: "DENY" | "CONTINUE";
  inventoryItem: { tracked: boolean; duplicateSkuCount: number };
  selectedOptions: { name: string; value: string }[];
}
const VARIANTS = `{ ${PAGE_INFO} nodes {
  id sku title price inventoryQuantity inventoryPolicy
  inventoryItem { tracked duplicateSkuCount } selectedOptions { name value } } }`;

export interface ProductNode {
  id: string;
  title: string;
  description: string;
  status: string;
  publishedAt: Text;
  hasOnlyDefaultVariant: boolean;
  isGiftCard: boolean;
  productType: string;
  category: { fullName: string } | null;
  tags: string[];
  onlineStoreUrl: Text;
  featuredMedia: { preview: { image: { url: string } | null } | null } | null;
  variants: Page<VariantNode>;
}
const PRODUCT = `{
  id title description(truncateAt: 2000) status publishedAt hasOnlyDefaultVariant
  isGiftCard productType category { fullName } tags onlineStoreUrl
  featuredMedia { preview { image { url(transform: { maxWidth: 600 }) } } }
  variants(first: 20) ${VARIANTS} }`;

/** What decides the SKU that a variant has here. */
export type VariantName = Pick<VariantNode, "id" | "sku"> & { inventoryItem: { duplicateSkuCount: number } };

export interface LineNode {
  id: string;
  /** As it was when the order was placed. */
  sku: Text;
  name: string;
  variant: VariantName | null;
  quantity: number;
  currentQuantity: number;
  unfulfilledQuantity: number;
  isGiftCard: boolean;
  originalUnitPriceSet: InBoth;
  discountAllocations: { allocatedAmountSet: InBoth }[];
  taxLines: { priceSet: InBoth }[];
}
const LINES = `{ ${PAGE_INFO} nodes {
  id sku name variant { id sku inventoryItem { duplicateSkuCount } }
  quantity currentQuantity unfulfilledQuantity isGiftCard originalUnitPriceSet ${BOTH}
  discountAllocations { allocatedAmountSet ${BOTH} } taxLines { priceSet ${BOTH} } } }`;

export interface TransactionNode {
  id: string;
  kind: string;
  status: "SUCCESS" | "PENDING" | "AWAITING_RESPONSE" | "FAILURE" | "ERROR" | "UNKNOWN";
  errorCode: Text;
  gateway: Text;
  manualPaymentGateway: boolean;
  parentTransaction: { id: string } | null;
  amountSet: Pick<InBoth, "presentmentMoney">;
}

export type FulfilmentStatus =
  | "FULFILLED"
  | "FULFILLMENT_NOT_REQUIRED"
  | "IN_PROGRESS"
  | "ON_HOLD"
  | "OPEN"
  | "PARTIALLY_FULFILLED"
  | "PENDING_FULFILLMENT"
  | "REQUEST_DECLINED"
  | "RESTOCKED"
  | "SCHEDULED"
  | "UNFULFILLED";

interface FulfilmentNode {
  status: string;
  createdAt: string;
  deliveredAt: Text;
  trackingInfo: { number: Text; company: Text; url: Text }[];
}

export interface OrderNode {
  id: string;
  name: string;
  tags: string[];
  processedAt: string;
  updatedAt: string;
  cancelledAt: Text;
  displayFulfillmentStatus: FulfilmentStatus;
  returnStatus: string;
  currencyCode: string;
  presentmentCurrencyCode: string;
  taxesIncluded: boolean;
  customer: PersonNode | null;
  shippingAddress: AddressNode | null;
  totalPriceSet: InBoth;
  currentShippingPriceSet: InBoth;
  totalReceivedSet: InBoth;
  fulfillments: FulfilmentNode[];
  transactions: TransactionNode[];
  refunds: { id: string; note: Text; transactions: { nodes: { id: string }[] } }[];
  lineItems: Page<LineNode>;
}
const ORDER = `{
  id name tags processedAt updatedAt cancelledAt displayFulfillmentStatus returnStatus
  currencyCode presentmentCurrencyCode taxesIncluded customer { ${PERSON} } shippingAddress ${ADDRESS}
  totalPriceSet ${BOTH} currentShippingPriceSet ${BOTH} totalReceivedSet ${BOTH}
  fulfillments { status createdAt deliveredAt trackingInfo { number company url } }
  transactions {
    id kind status errorCode gateway manualPaymentGateway parentTransaction { id }
    amountSet { presentmentMoney { amount } } }
  refunds { id note transactions(first: 10) { nodes { id } } }
  lineItems(first: 10) ${LINES} }`;

export interface DraftNode {
  id: string;
  name: string;
  /** False while Shopify is still working it out. */
  ready: boolean;
  tags: string[];
  invoiceUrl: Text;
  taxesIncluded: boolean;
  totalPriceSet: InShopMoney;
  totalTaxSet: InShopMoney;
  customer: { id: string } | null;
  order: { id: string } | null;
}
export const DRAFT = `{
  id name ready tags invoiceUrl taxesIncluded totalPriceSet ${SHOP_MONEY} totalTaxSet ${SHOP_MONEY}
  customer { id } order { id } }`;

type ReturnNode = {
  id: string;
  status: string;
  refunds: { nodes: { id: string }[] };
  returnLineItems: { nodes: { customerNote: Text }[] };
};
export type Returnable = { quantity: number; fulfillmentLineItem: { id: string; lineItem: { id: string } } };
type SuggestedLine = { lineItem: { id: string }; location: { id: string } | null };

export type ListQueries<Node> = { list: Operation<{ page: Page<Node> }>; count: Operation<{ all: Count }> };

function listing<Node>(field: string, sortKeys: string, node: string): ListQueries<Node> {
  return {
    list: `query ${field}($first: Int!, $after: String, $query: String, $sortKey: ${sortKeys}) {
      page: ${field}(first: $first, after: $after, query: $query, sortKey: $sortKey) { ${PAGE_INFO} nodes ${node} } }`,
    count: `query ${field}Count { all: ${field}Count(limit: null) { count } }`,
  };
}

export const PRODUCTS = listing<ProductNode>("products", "ProductSortKeys", PRODUCT);
export const CUSTOMERS = listing<CustomerNode>("customers", "CustomerSortKeys", CUSTOMER);
export const ORDERS = listing<OrderNode>("orders", "OrderSortKeys", ORDER);

export const ONE_ORDER: Operation<{ order: OrderNode | null }> = `query order($id: ID!) { order(id: $id) ${ORDER} }`;

export const MORE_LINES: Operation<{ order: Pick<OrderNode, "lineItems"> | null }> = `
  query lineItems($id: ID!, $after: String) { order(id: $id) { lineItems(first: 50, after: $after) ${LINES} } }`;

export const ONE_CUSTOMER: Operation<{ customer: CustomerNode | null }> = `
  query customer($id: ID!) { customer(id: $id) ${CUSTOMER} }`;

export const ONE_PRODUCT: Operation<{ product: ProductNode | null }> = `
  query product($id: ID!) { product(id: $id) ${PRODUCT} }`;

export const MORE_VARIANTS: Operation<{ product: Pick<ProductNode, "variants"> | null }> = `
  query variants($id: ID!, $after: String) { product(id: $id) { variants(first: 250, after: $after) ${VARIANTS} } }`;

export const PRODUCTS_OF_ITEM: Operation<{
  inventoryItem: { variants: { nodes: { product: { id: string } }[] } | null } | null;
}> = `query inventoryItem($id: ID!) { inventoryItem(id: $id) { variants(first: 10) { nodes { product { id } } } } }`;

export const STILL_THERE: Operation<{ nodes: ({ id: string } | null)[] }> = `
  query nodes($ids: [ID!]!) { nodes(ids: $ids) { id } }`;

export const REFUNDABLE: Operation<{
  order: { suggestedRefund: { maximumRefundableSet: Pick<InBoth, "presentmentMoney"> } | null } | null;
}> = `query suggestedRefund($id: ID!) { order(id: $id) {
  suggestedRefund(suggestFullRefund: true) { maximumRefundableSet { presentmentMoney { amount } } } } }`;

export const RESTOCK_LOCATIONS: Operation<{
  order: { suggestedRefund: { refundLineItems: SuggestedLine[] } | null } | null;
}> = `query restockLocations($id: ID!, $lines: [RefundLineItemInput!]) { order(id: $id) {
  suggestedRefund(refundLineItems: $lines) { refundLineItems { lineItem { id } location { id } } } } }`;

export const CANCELLATION: Operation<{ node: { status: string; errors: { message: string }[] } | null }> = `
  query cancellation($id: ID!) { node(id: $id) { ... on OrderCancelJobResult { status errors { message } } } }`;

export const RETURNS: Operation<{ order: { returns: { nodes: ReturnNode[] } } | null }> = `
  query returns($id: ID!) { order(id: $id) { returns(first: 25, reverse: true) {
    nodes { id status refunds(first: 1) { nodes { id } } returnLineItems(first: 1) { nodes { customerNote } } } } } }`;

type RefundedUnits = { quantity: number; restockType: string; lineItem: { id: string } };
type ItemisedRefund = {
  id: string;
  createdAt: Text;
  return: { id: string } | null;
  refundLineItems: Page<RefundedUnits>;
};
const REFUND_LINES = `{ ${PAGE_INFO} nodes { quantity restockType lineItem { id } } }`;

export const REFUNDED_UNITS: Operation<{ order: { refunds: ItemisedRefund[] } | null }> = `
  query refundedUnits($id: ID!) { order(id: $id) { refunds { id createdAt return { id }
    refundLineItems(first: 250) ${REFUND_LINES} } } }`;

export const MORE_REFUNDED_UNITS: Operation<{ refund: Pick<ItemisedRefund, "refundLineItems"> | null }> = `
  query refundLineItems($id: ID!, $after: String) { refund(id: $id) {
    refundLineItems(first: 250, after: $after) ${REFUND_LINES} } }`;

/** An item that Shopify could not match with a parcel has no `fulfillmentLineItem`. */
type ReturningUnits = {
  quantity: number;
  refundedQuantity: number;
  fulfillmentLineItem?: { lineItem: { id: string } };
};
type ItemisedReturn = { id: string; status: string; createdAt: string; returnLineItems: Page<ReturningUnits> };
const RETURN_LINES = `{ ${PAGE_INFO} nodes {
  quantity refundedQuantity ... on ReturnLineItem { fulfillmentLineItem { lineItem { id } } } } }`;

export const RETURNING_UNITS: Operation<{ order: { returns: { nodes: ItemisedReturn[] } } | null }> = `
  query returningUnits($id: ID!) { order(id: $id) { returns(first: 5, reverse: true) { nodes { id status createdAt
    returnLineItems(first: 40) ${RETURN_LINES} } } } }`;

export const MORE_RETURNING_UNITS: Operation<{ return: Pick<ItemisedReturn, "returnLineItems"> | null }> = `
  query returnLineItems($id: ID!, $after: String) { return(id: $id) {
    returnLineItems(first: 150, after: $after) ${RETURN_LINES} } }`;

type Shipment = { id: string; items: Page<Returnable> };
const RETURNABLE_LINES = `{ ${PAGE_INFO} nodes { quantity fulfillmentLineItem { id lineItem { id } } } }`;

export const RETURNABLE: Operation<{ shipments: Page<Shipment> }> = `
  query returnableFulfillments($id: ID!, $after: String) {
    shipments: returnableFulfillments(orderId: $id, first: 5, after: $after) { ${PAGE_INFO} nodes {
      id items: returnableFulfillmentLineItems(first: 40) ${RETURNABLE_LINES} } } }`;

export const MORE_RETURNABLE: Operation<{ shipment: Pick<Shipment, "items"> | null }> = `
  query returnableFulfillment($id: ID!, $after: String) { shipment: returnableFulfillment(id: $id) {
    items: returnableFulfillmentLineItems(first: 150, after: $after) ${RETURNABLE_LINES} } }`;

export const ONE_DRAFT: Operation<{ draftOrder: DraftNode | null }> = `
  query draftOrder($id: ID!) { draftOrder(id: $id) ${DRAFT} }`;

export const DRAFTS: Operation<{ draftOrders: { nodes: DraftNode[] } }> = `
  query draftOrders($query: String!) { draftOrders(first: 5, query: $query) { nodes ${DRAFT} } }`;

export const SHOP: Operation<{
  shop: { name: string; currencyCode: string; primaryDomain: { url: string } };
  currentAppInstallation: { accessScopes: { handle: string }[] };
}> = `query shop {
  shop { name currencyCode primaryDomain { url } } currentAppInstallation { accessScopes { handle } } }`;

export const SUBSCRIPTIONS: Operation<{
  webhookSubscriptions: { nodes: { id: string; topic: string; uri: string }[] };
}> = "query webhookSubscriptions { webhookSubscriptions(first: 250) { nodes { id topic uri } } }";
