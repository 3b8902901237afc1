// Every desk has this module, since a shop can be connected while it runs. It only watches for keys, and loads the
// code that does the work once there are some.
import { serialQueue } from "../../base/queues.ts";
import { MINUTE_MS } from "../../base/time.ts";
import { connectorState } from "../../db/connector-state.ts";
import type { DeskStore } from "../../db/store.ts";
import type { Desk } from "../../desk/desk.ts";
import { described } from "../../desk/job-handler.ts";
import type { Module } from "../../desk/module.ts";
import { ownSettings } from "../../desk/settings/live.ts";
import type { Connector } from "../../shop/tasks/connector.ts";
import type { Transport } from "./api.ts";
import { type Stored, storedKeys } from "./keys.ts";
import { JOBS, NAME, type Statuses, woocommerceSettings } from "./settings.ts";

export interface ModuleOptions extends Transport {
  store: DeskStore;
  secret: string | undefined;
  statuses: Statuses;
  isDemo?: boolean;
}

/** How soon a process notices that another has changed the keys. */
const LOOK_EVERY_MS = 3_000;

export function woocommerceModule(options: ModuleOptions): Module {
  const { store, secret, isDemo, now = Date.now } = options;
  const inTurn = serialQueue();
  let { statuses } = options;
  let stored: Stored = {};
  let lookedAt = Number.NEGATIVE_INFINITY;
  let connected: Module | undefined;

  async function look(): Promise<void> {
    const found = isDemo ? {} : await storedKeys(connectorState(store.database), secret);
    if (found.keys && !connected) {
      const { connectedModule } = await import("./connected.ts");
      connected = connectedModule({ ...options, keys: () => stored.keys, statuses: () => statuses });
    }
    stored = found;
    lookedAt = now();
  }

  const isLookDue = () => Math.abs(now() - lookedAt) >= LOOK_EVERY_MS;
  const lookNow = () => inTurn(look);

  function connectorOn(desk: () => Desk): Connector {
    if (typeof connected?.connector !== "function") throw new Error("WooCommerce is not connected");
    return connected.connector(desk);
  }

  const job = (kind: string) =>
    described<Desk>(
      async (...call) => connected?.jobs?.[kind]?.(...call),
      (...call) => connected?.jobs?.[kind]?.describe?.(...call) ?? {},
    );

  return {
    name: NAME,
    editable: woocommerceSettings,
    onSettings(config) {
      statuses = ownSettings({ config }, woocommerceSettings).woocommerce.statuses;
    },
    async refresh() {
      if (isLookDue()) await inTurn(async () => isLookDue() && look());
    },
    isOffered: () => stored.keys !== undefined,
    start({ onWarning }) {
      if (stored.isUnreadable) onWarning?.("WooCommerce is off, since another GUICHET_SECRET sealed its keys");
    },
    routes: async () => (await import("./routes.ts")).routesFor({ ...options, lookNow }),

    connector: (desk) => ({
      name: NAME,
      plan: (task) => connectorOn(desk).plan(task),
      attempt: (...call) => connectorOn(desk).attempt(...call),
      webhook: async (...call) => (await connectorOn(desk).webhook?.(...call)) ?? [],
    }),
    hooks: (desk) => connected?.hooks?.(desk) ?? [],
    sync: async (...call) => connected?.sync?.(...call),
    on: async (...call) => connected?.on?.(...call),
    jobs: Object.fromEntries([JOBS.refresh, JOBS.note].map((kind) => [kind, job(kind)])),
    periodic: {
      [JOBS.sync]: {
        everyMs: MINUTE_MS,
        isDueAtStart: true,
        run: async (...call) => connected?.periodic?.[JOBS.sync]?.run(...call),
      },
    },
  };
}
