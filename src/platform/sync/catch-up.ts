// The first sync and every catch-up are the same walk, over what has changed since the last one began.
// The place is stored after each page is imported, and importing a page twice changes nothing.
import { z } from "zod";
import { DAY_MS, MINUTE_MS } from "../../base/time.ts";
import type { Remember } from "../../db/connector-state.ts";
import type { Desk } from "../../desk/desk.ts";
import type { SyncRequest } from "../../desk/module.ts";
import type { PeriodicJob } from "../../desk/outbox.ts";
import { applyUpdates } from "../../desk/tasks/updates.ts";
import { GuichetError } from "../../runtime/index.ts";
import type { TaskUpdate } from "../../shop/tasks/connector.ts";
import type { Link } from "../link.ts";

const EVERY_MS = 5 * MINUTE_MS;
/** Allows for a platform's search lagging behind its records, and for the two clocks. */
export const OVERLAP_MS = 5 * MINUTE_MS;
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
type Keeper = Pick<Link, "name" | "state">;

/** One kind of record, as the walk needs it. */
export interface Listing {
  kind: "products" | "customers" | "orders";
  /** For records that can change without being listed as changed, as a product's stock can. */
  isReadWholeDaily?: boolean;
  /** How many records there are, for a platform whose pages do not say. */
  count?(): Promise<number | undefined>;
  importPage(query: { since: number | null; cursor: string | null }): Promise<ImportedPage>;
  /** Runs after a walk over every record, since no listing shows a deletion. */
  retireDeleted?(): Promise<void>;
}

interface ImportedPage {
  read: number;
  next: string | null;
  total?: number;
  /** What the page shows of our tasks. */
  updates?: TaskUpdate[];
}

type Run = SyncRequest & { link: Link; desk: Desk; remember: Remember };

/** Reads what has changed since the last time, or goes on where that stopped. */
export async function catchUp(link: Link, listings: Listing[], desk: Desk, asked: SyncRequest): Promise<void> {
  // The last sync may seem to lie ahead, if the clock has been set back.
  const isDue = async () =>
    asked.extent !== "due" || Math.abs(link.now() - ((await syncedAsOf(link)) ?? 0)) >= EVERY_MS;
  if (!(await isDue())) return;
  await link.state.alone("sync", asked.extent === "due" ? 0 : PATIENCE_MS, async (remember) => {
    if (!(await isDue())) return;
    await link.currency();
    for (const listing of listings) await walk({ ...asked, link, desk, remember }, listing);
  });
}

/** Has one of the servers catch up whenever that is due. */
export function periodicSync(sync: (desk: Desk, request: SyncRequest) => Promise<void>): PeriodicJob<Desk> {
  return {
    everyMs: MINUTE_MS,
    isDueAtStart: true,
    run: (desk, signal) =>
      sync(desk, { extent: "due", signal, onWarning: desk.onWarning }).catch((error) => {
        const isAnotherSyncing = error instanceof GuichetError && error.code === "busy";
        if (!isAnotherSyncing && !signal.aborted) throw error;
      }),
  };
}

/** Null until the first sync has ended. */
export async function syncedAsOf(link: Keeper): Promise<number | null> {
  return (await placeOf(link, "orders")).asOf;
}

async function walk({ link, desk, remember, extent, signal, onProgress }: Run, listing: Listing): Promise<void> {
  const { kind } = listing;
  const place = await placeOf(link, kind);
  const isWholeDue = listing.isReadWholeDaily && link.now() - (place.wholeAsOf ?? 0) >= DAY_MS;
  // Asking for the changes since a time that lies ahead would miss some.
  const wasClockSetBack = (place.asOf ?? 0) - link.now() >= EVERY_MS;
  const isWhole = extent === "all" || isWholeDue || wasClockSetBack;
  const fresh = { startedAt: link.now(), since: isWhole ? null : place.asOf, after: null, read: 0 };
  let walk = extent === "all" ? fresh : (place.walk ?? fresh);
  const { startedAt, since } = walk;
  const counted = since === null && onProgress ? await listing.count?.() : undefined;

  do {
    signal?.throwIfAborted();
    const page = await listing.importPage({ since: since === null ? null : since - OVERLAP_MS, cursor: walk.after });
    await applyUpdates(link.name, page.updates ?? [], desk);
    if (page.next !== null && page.next === walk.after)
      throw new GuichetError("bad_definition", `the ${kind} of ${link.title} have a page that leads back to itself`);
    walk = { ...walk, after: page.next, read: walk.read + page.read };
    if (walk.after !== null) await remember(keyOf(link, kind), { ...place, walk });
    onProgress?.({ kind, read: walk.read, total: page.total ?? counted ?? null });
  } while (walk.after !== null);

  if (since === null) await listing.retireDeleted?.();
  const wholeAsOf = since === null ? startedAt : place.wholeAsOf;
  await remember(keyOf(link, kind), { asOf: startedAt, wholeAsOf, walk: null });
}

async function placeOf(link: Keeper, kind: string): Promise<Place> {
  const stored = (await link.state.recall([keyOf(link, kind)])).get(keyOf(link, kind));
  return stored === undefined ? { asOf: null, wholeAsOf: null, walk: null } : placeSchema.parse(stored);
}

function keyOf({ name }: Keeper, kind: string): string {
  return `${name} ${kind}`;
}
