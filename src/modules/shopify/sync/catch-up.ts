// The first sync and every catch-up are the same walk, over what has changed since the last one began.
// The place is stored after each page is imported, and importing a page twice changes nothing.
import { z } from "zod";
import { DAY_MS, iso } from "../../../base/time.ts";
import type { Remember } from "../../../db/connector-state.ts";
import type { TaskUpdate } from "../../../shop/tasks/connector.ts";
import { NotRun, type Page, quoted } from "../api.ts";
import type { Connection } from "../connection.ts";
import { CUSTOMERS, type Listing, ORDERS, PRODUCTS } from "../queries.ts";
import { importCustomers } from "./customers.ts";
import { importOrders } from "./orders.ts";
import { importProducts, retireDeleted } from "./products.ts";

const EVERY_MS = 5 * 60_000;
/** Allows for Shopify's search lagging behind its records, and for our clock. */
const OVERLAP_MS = 5 * 60_000;
/** Longer than the lease of a process that was killed. */
const PATIENCE_MS = 15_000;

const placeSchema = z.object({
  /** When the last finished walk began, and the last that read every record. */
  asOf: z.number().nullable(),
  wholeAsOf: z.number().nullable(),
  /** The walk under way. Without `since`, it reads every record. */
  walk: z
    .object({ startedAt: z.number(), since: z.number().nullable(), after: z.string().nullable(), read: z.int() })
    .nullable(),
});
type Place = z.output<typeof placeSchema>;

interface Subject<Node> {
  kind: "products" | "customers" | "orders";
  listing: Listing<Node>;
  pageSize: number;
  import(shopify: Connection, nodes: Node[]): Promise<TaskUpdate[]> | Promise<void>;
}

export type SyncProgress = { kind: string; read: number; total: number | null };

export interface CatchUp {
  /** `due` does nothing if any process has caught up lately, or is doing so. `all` reads every record again. */
  extent: "due" | "changes" | "all";
  signal?: AbortSignal;
  onProgress?(progress: SyncProgress): void;
  onWarning?(warning: string): void;
}

type Apply = (updates: TaskUpdate[]) => Promise<void>;
type Run = CatchUp & { shopify: Connection; apply: Apply; remember: Remember };

/** Reads what has changed since the last time, or goes on where that stopped. `apply` gets what it shows of our tasks. */
export async function catchUp(base: Connection, asked: CatchUp, apply: Apply): Promise<void> {
  const shopify = { ...base, background: { signal: asked.signal }, warn: asked.onWarning };
  const isDue = async () => asked.extent !== "due" || shopify.now() - ((await syncedAsOf(shopify)) ?? 0) >= EVERY_MS;
  if (!(await isDue())) return;
  await shopify.state.alone("sync", asked.extent === "due" ? 0 : PATIENCE_MS, async (remember) => {
    if (!(await isDue())) return;
    const run = { ...asked, shopify, apply, remember };
    await shopify.currency();
    await walk(run, { kind: "products", listing: PRODUCTS, pageSize: 50, import: importProducts });
    await walk(run, { kind: "customers", listing: CUSTOMERS, pageSize: 250, import: importCustomers });
    await walk(run, { kind: "orders", listing: ORDERS, pageSize: 100, import: importOrders });
  });
}

/** Null until the first sync has ended. */
export async function syncedAsOf(shopify: Connection): Promise<number | null> {
  return (await placeOf(shopify, "orders")).asOf;
}

async function walk<Node>(run: Run, subject: Subject<Node>): Promise<void> {
  const { shopify, remember, extent } = run;
  const { kind, listing } = subject;
  const place = await placeOf(shopify, kind);
  // Not every change of stock counts as a change of its product.
  const isWhole = extent === "all" || (kind === "products" && shopify.now() - (place.wholeAsOf ?? 0) >= DAY_MS);
  const fresh = { startedAt: shopify.now(), since: isWhole ? null : place.asOf, after: null, read: 0 };
  let walk = extent === "all" ? fresh : (place.walk ?? fresh);
  const { startedAt, since } = walk;
  const counted =
    since === null && run.onProgress ? await shopify.api.run(listing.count, {}, shopify.background) : undefined;

  for (let hasMore = true; hasMore; ) {
    const { nodes, pageInfo } = await readPage(shopify, subject, walk);
    await run.apply((await subject.import(shopify, nodes)) ?? []);
    walk = { ...walk, after: pageInfo.endCursor, read: walk.read + nodes.length };
    hasMore = pageInfo.hasNextPage;
    if (hasMore) await remember(keyOf(kind), { ...place, walk });
    run.onProgress?.({ kind, read: walk.read, total: counted?.all?.count ?? null });
  }
  if (kind === "products" && since === null) await retireDeleted(shopify);
  await remember(keyOf(kind), { asOf: startedAt, wholeAsOf: since === null ? startedAt : place.wholeAsOf, walk: null });
}

/** Shopify does not publish how it prices a query, so a page that it finds too dear is halved. */
async function readPage<Node>(
  { api, background }: Connection,
  subject: Subject<Node>,
  { since, after }: NonNullable<Place["walk"]>,
): Promise<Page<Node>> {
  const query = since === null ? null : `updated_at:>=${quoted(iso(since - OVERLAP_MS))}`;
  const variables = { after, query, sortKey: since === null ? "ID" : "UPDATED_AT" };
  for (;;) {
    try {
      return (await api.run(subject.listing.list, { ...variables, first: subject.pageSize }, background)).page;
    } catch (error) {
      if (!(error instanceof NotRun && error.code === "MAX_COST_EXCEEDED" && subject.pageSize > 1)) throw error;
      subject.pageSize = Math.floor(subject.pageSize / 2);
    }
  }
}

async function placeOf({ state }: Connection, kind: string): Promise<Place> {
  const stored = (await state.recall([keyOf(kind)])).get(keyOf(kind));
  return stored === undefined ? { asOf: null, wholeAsOf: null, walk: null } : placeSchema.parse(stored);
}

function keyOf(kind: string): string {
  return `shopify ${kind}`;
}
