import { HOUR_MS, iso } from "../../base/time.ts";
import { type Check, ok, warning } from "../../desk/check.ts";

/** For `guichet doctor`. `about` names the shop, and `howToSync` is what starts a first sync. */
export function checkSyncAge(asOf: number | null, about: string, howToSync: string): Check {
  if (asOf === null) return warning(`${about}: the first sync has not ended`, howToSync);
  const synced = `${about}, synced as of ${iso(asOf)}`;
  return Date.now() - asOf > HOUR_MS ? warning(synced, "Start guichet serve, or look in its log.") : ok(synced);
}
