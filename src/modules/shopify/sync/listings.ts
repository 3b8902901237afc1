// Shopify's products, customers and orders, a page at a time.
import { iso } from "../../../base/time.ts";
import type { Desk } from "../../../desk/desk.ts";
import type { SyncRequest } from "../../../desk/module.ts";
import { catchUp, type Listing } from "../../../platform/sync/catch-up.ts";
import type { TaskUpdate } from "../../../shop/tasks/connector.ts";
import { NotRun, type Page, quoted } from "../api.ts";
import type { Connection } from "../connection.ts";
import { CUSTOMERS, type ListQueries, ORDERS, PRODUCTS } from "../queries.ts";
import { importCustomers } from "./customers.ts";
import { importOrders } from "./orders.ts";
import { importProducts, retireDeleted } from "./products.ts";

interface Subject<Node> {
  queries: ListQueries<Node>;
  pageSize: number;
  import(shopify: Connection, nodes: Node[]): Promise<TaskUpdate[]> | Promise<void>;
}

export function sync(base: Connection, desk: Desk, request: SyncRequest): Promise<void> {
  const shopify = { ...base, background: { signal: request.signal }, warn: request.onWarning };
  const listings: Listing[] = [
    {
      kind: "products",
      ...pagesOf(shopify, { queries: PRODUCTS, pageSize: 50, import: importProducts }),
      isReadWholeDaily: true,
      retireDeleted: () => retireDeleted(shopify),
    },
    { kind: "customers", ...pagesOf(shopify, { queries: CUSTOMERS, pageSize: 250, import: importCustomers }) },
    { kind: "orders", ...pagesOf(shopify, { queries: ORDERS, pageSize: 100, import: importOrders }) },
  ];
  return catchUp(shopify, listings, desk, request);
}

function pagesOf<Node>(shopify: Connection, subject: Subject<Node>): Pick<Listing, "count" | "importPage"> {
  return {
    count: async () => (await shopify.api.run(subject.queries.count, {}, shopify.background)).all?.count,
    async importPage({ since, cursor }) {
      const { nodes, pageInfo } = await readPage(shopify, subject, since, cursor);
      const updates = (await subject.import(shopify, nodes)) ?? [];
      return { read: nodes.length, next: pageInfo.hasNextPage ? pageInfo.endCursor : null, updates };
    },
  };
}

/** Shopify does not publish how it prices a query, so a page that it finds too dear is halved. */
async function readPage<Node>(
  { api, background }: Connection,
  subject: Subject<Node>,
  since: number | null,
  after: string | null,
): Promise<Page<Node>> {
  const query = since === null ? null : `updated_at:>=${quoted(iso(since))}`;
  const variables = { after, query, sortKey: since === null ? "ID" : "UPDATED_AT" };
  for (;;) {
    try {
      return (await api.run(subject.queries.list, { ...variables, first: subject.pageSize }, background)).page;
    } catch (error) {
      if (!(error instanceof NotRun && error.code === "MAX_COST_EXCEEDED" && subject.pageSize > 1)) throw error;
      subject.pageSize = Math.floor(subject.pageSize / 2);
    }
  }
}
