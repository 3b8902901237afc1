// How the sync is getting on. It may run in another process than the one that is asked.
import { z } from "zod";
import type { ConnectorState } from "../../db/connector-state.ts";

const STORED_AS = "woocommerce sync";

const noteSchema = z.object({
  at: z.number(),
  /** Of a sync that is under way. */
  progress: z.object({ kind: z.string(), read: z.int(), total: z.int().nullable() }).optional(),
  /** Why the last one stopped. */
  failure: z.string().optional(),
});
type SyncNote = z.output<typeof noteSchema>;

export function noteSync(state: ConnectorState, { at, progress, failure }: SyncNote): Promise<void> {
  return state.remember(STORED_AS, { at, ...(progress && { progress }), ...(failure && { failure }) });
}

export async function lastSyncNote(state: ConnectorState): Promise<SyncNote | undefined> {
  return noteSchema.safeParse((await state.recall([STORED_AS])).get(STORED_AS)).data;
}
