import { offeredAmong } from "../desk/assistant.ts";
import type { Desk } from "../desk/desk.ts";
import type { SyncProgress } from "../desk/module.ts";
import { GuichetError } from "../runtime/index.ts";
import { columns, print } from "./output.ts";
import { progressLine } from "./progress.ts";

/** Syncs the shop's platform, shows how far it has got, and prints how many records it read. */
export async function syncShop(desk: Desk, extent: "all" | "changes"): Promise<void> {
  const platforms = offeredAmong(desk.modules).filter(({ sync }) => sync);
  if (platforms.length === 0)
    throw new GuichetError("bad_setting", "no shop platform is connected: run guichet connect, or add an extension");
  const progress = progressLine(
    ({ kind, read, total }: SyncProgress) => `reading ${kind}: ${read}${total ? ` of ${total}` : ""}`,
  );
  for (const platform of platforms) {
    const counts = new Map<string, number>();
    function onProgress(step: SyncProgress): void {
      counts.set(step.kind, step.read);
      progress.show(step);
    }
    await platform.sync?.(desk, { extent, onProgress, onWarning: desk.onWarning }).finally(progress.clear);
    print(...columns([...counts].map(([kind, read]) => [`  ${kind}`, `${read} read`])));
  }
}
