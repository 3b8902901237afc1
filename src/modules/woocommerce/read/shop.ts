import type { Api } from "../api.ts";
import type { Statuses } from "../settings.ts";

/** What reading a shop's records takes. */
export interface Shop {
  api: Api;
  currency(): Promise<string>;
  statuses(): Statuses;
  /** Says that a record is left out. */
  warn(warning: string): void;
  now(): number;
  /** Undefined while the site does not say. */
  canRefund(gateway: string): Promise<boolean | undefined>;
  /** The tracking routes that the site turned out not to have, with when that was. */
  missingRoutes: Map<string, number>;
}
