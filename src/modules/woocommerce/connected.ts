// The module of a shop that has keys: the platform's own, with a sync that the console can follow.
import { isDeepStrictEqual } from "node:util";
import { messageOf, storable } from "../../base/errors.ts";
import { serialQueue } from "../../base/queues.ts";
import { connectorState } from "../../db/connector-state.ts";
import type { Desk } from "../../desk/desk.ts";
import type { Module, SyncProgress, SyncRequest } from "../../desk/module.ts";
import { platformModule } from "../../platform/adapter/module.ts";
import { periodicSync } from "../../platform/sync/catch-up.ts";
import { GuichetError } from "../../runtime/index.ts";
import { type PlatformOptions, woocommercePlatform } from "./platform.ts";
import { JOBS } from "./settings.ts";
import { noteSync } from "./sync-state.ts";

/** Holds the mapping of statuses under which the mirror's orders were read. */
const READ_UNDER = "woocommerce statuses";

export function connectedModule(options: Omit<PlatformOptions, "warn">): Module {
  let warn: SyncRequest["onWarning"];
  const isConnected = () => options.keys() !== undefined;
  const module = platformModule(woocommercePlatform({ ...options, warn: (text) => warn?.(text) }), isConnected);

  async function sync(desk: Desk, request: SyncRequest): Promise<void> {
    if (!isConnected()) return;
    warn = request.onWarning;
    const state = connectorState(desk.store.database);
    const [statuses, readUnder] = [options.statuses(), (await state.recall([READ_UNDER])).get(READ_UNDER)];
    if (readUnder === undefined) await state.remember(READ_UNDER, statuses);
    const isRemapped = readUnder !== undefined && !isDeepStrictEqual(readUnder, statuses);
    const inTurn = serialQueue();
    let hasRead = false;

    function onProgress(progress: SyncProgress): void {
      hasRead = true;
      request.onProgress?.(progress);
      // If a write fails, the next page tries again.
      inTurn(async () => {
        await noteSync(state, { at: desk.now(), progress });
        // The walk over every order now has its place stored, and so goes on by itself if it is cut short.
        if (isRemapped && progress.kind === "orders") await state.remember(READ_UNDER, statuses);
      }).catch(() => {});
    }

    try {
      await module.sync?.(desk, { ...request, extent: isRemapped ? "all" : request.extent, onProgress });
      if (hasRead) await inTurn(() => noteSync(state, { at: desk.now() }));
    } catch (error) {
      const isAnotherSyncing = error instanceof GuichetError && error.code === "busy";
      const failure = request.signal?.aborted ? undefined : storable(messageOf(error));
      if (!isAnotherSyncing) await inTurn(() => noteSync(state, { at: desk.now(), failure })).catch(() => {});
      throw error;
    }
  }

  return { ...module, sync, periodic: { [JOBS.sync]: periodicSync(sync) } };
}
