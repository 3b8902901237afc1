// Where WooCommerce sends its webhooks, and what the console's page needs.
import { z } from "@hono/zod-openapi";
import { isoOrNull, MINUTE_MS } from "../../base/time.ts";
import { connectorState } from "../../db/connector-state.ts";
import { receiveWebhook } from "../../desk/tasks/updates.ts";
import { syncedAsOf } from "../../platform/sync/catch-up.ts";
import { GuichetError } from "../../runtime/index.ts";
import type { AdminRouter, Router, Routes, ServerContext } from "../../server/context.ts";
import { download } from "../../server/download.ts";
import { time } from "../../server/fields.ts";
import { bodyText } from "../../server/limits.ts";
import { adminRoute, answers, answersText, body, openRoute, problems } from "../../server/route.ts";
import { storedKeys } from "./keys.ts";
import type { ModuleOptions } from "./module.ts";
import { JOBS, NAME } from "./settings.ts";
import { connect, disconnect, siteOf } from "./setup/connect.ts";
import { CODES, type Finding, Obstacle } from "./setup/findings.ts";
import { inspect, type Standing } from "./setup/inspect.ts";
import { WEBHOOK_PATH } from "./setup/webhooks.ts";
import { lastSyncNote } from "./sync-state.ts";

/** `lookNow` has this process take up the keys as they are stored. */
type Options = ModuleOptions & { lookNow(): Promise<void> };

const MAX_WEBHOOK_BYTES = 2 * 1024 * 1024;
/** A sync that has reported nothing for this long is taken to have been killed. */
const PROGRESS_LIFE_MS = 10 * MINUTE_MS;

const connectionSchema = z
  .object({
    status: z.enum(["off", "connected", "unreadable"]).describe("unreadable: another GUICHET_SECRET sealed the keys"),
    site: z.string().nullable(),
    url: z.string().nullable().describe("Where the site reaches Guichet, if that is known"),
    synced_as_of: time.nullable().describe("Null until the first sync has ended"),
    progress: z.object({ kind: z.string(), read: z.int(), total: z.int().nullable() }).nullable(),
    failure: z.string().nullable().describe("Why the last sync stopped"),
  })
  .openapi("WooCommerceConnection");

const findingSchema = z
  .object({ code: z.enum(CODES), subject: z.string(), what: z.string(), fix: z.string() })
  .openapi("WooCommerceFinding");

const checkSchema = z
  .object({
    obstacle: z.union([findingSchema, z.null()]).describe("What keeps Guichet from working with the site"),
    findings: z.array(findingSchema).describe("What it works in spite of"),
    statuses: z.array(z.object({ slug: z.string(), name: z.string(), orders: z.int() })).describe("Added by plugins"),
  })
  .openapi("WooCommerceCheck");

const webhook = openRoute(`POST ${WEBHOOK_PATH}`, {
  summary: "Where WooCommerce sends its signed events, and its unsigned ping",
  maxBytes: MAX_WEBHOOK_BYTES,
  responses: { 200: { description: "Taken, or of no concern here" }, ...problems },
});

const read = adminRoute("GET /woocommerce", {
  summary: "Whether a WooCommerce shop is connected, and how its sync stands. The keys are never shown",
  responses: answers(connectionSchema, "The connection"),
});

const check = adminRoute("GET /woocommerce/check", {
  summary: "Ask the connected site how it stands. Nothing is written to it",
  responses: answers(checkSchema, "What was found"),
});

const typed = z.string().max(500);
const save = adminRoute("PUT /woocommerce", {
  summary: "Check a site, set its webhooks up, keep its keys and start a sync. What is left out stays as it is",
  request: {
    body: body(z.strictObject({ site: typed, consumer_key: typed, consumer_secret: typed, url: typed }).partial()),
  },
  responses: answers(checkSchema, "What was found. With an obstacle, nothing was kept"),
});

const remove = adminRoute("DELETE /woocommerce", {
  summary: "Forget the keys, and remove the webhooks. The mirror stays",
  responses: answers(z.object({ webhooks_removed: z.boolean() }), "Disconnected"),
});

const plugin = adminRoute("GET /woocommerce/plugin", {
  summary: "The WordPress plugin, which shows the widget and signs customers in",
  responses: answersText("application/zip", "To upload in WordPress"),
});

export function routesFor(options: Options): Routes {
  const { store, secret, lookNow } = options;
  const state = connectorState(store.database);

  function webhookRoute(routes: Router, { desk }: ServerContext): void {
    routes.openapi(webhook, async (c) => {
      const request = { headers: c.req.raw.headers, body: await bodyText(c.req) };
      // The ping comes while a webhook is being made, and so before the keys are kept. It wants exactly 200.
      if (/^webhook_id=\d+$/.test(request.body)) return c.body(null, 200);
      // A refusal counts towards disabling the webhook, and another process may have just connected the shop.
      if (!desk.connectors.some(({ name }) => name === NAME)) await lookNow();
      await receiveWebhook(NAME, request, desk);
      return c.body(null, 200);
    });
  }

  function adminRoutes(routes: AdminRouter, { desk }: ServerContext): void {
    const setup = { ...options, desk };
    const takeUp = () => lookNow().then(() => desk.settings.refresh());

    routes.openapi(read, async (c) => {
      const { keys, isUnreadable } = await storedKeys(state, secret);
      const note = keys && (await lastSyncNote(state));
      const connection: z.infer<typeof connectionSchema> = {
        status: keys ? "connected" : isUnreadable ? "unreadable" : "off",
        site: (await siteOf(store, secret)) ?? null,
        url: desk.url() ?? keys?.deskUrl ?? null,
        synced_as_of: isoOrNull(await syncedAsOf({ name: NAME, state })),
        progress: (note && desk.now() - note.at < PROGRESS_LIFE_MS && note.progress) || null,
        failure: note?.failure ?? null,
      };
      return c.json(connection, 200);
    });

    routes.openapi(check, async (c) => {
      const { keys } = await storedKeys(state, secret);
      if (!keys) throw new GuichetError("not_found", "no WooCommerce shop is connected");
      return c.json(await checkJson(inspect(keys, desk.config, options)), 200);
    });

    routes.openapi(save, async (c) => {
      const { site, consumer_key: consumerKey, consumer_secret: consumerSecret, url } = c.req.valid("json");
      const found = await checkJson(connect(setup, { site, consumerKey, consumerSecret, deskUrl: url ?? desk.url() }));
      await takeUp();
      if (!found.obstacle) desk.outbox.runNow({ id: JOBS.sync, kind: JOBS.sync, conversation: null, payload: null });
      return c.json(found, 200);
    });

    routes.openapi(remove, async (c) => c.json({ webhooks_removed: await disconnect(setup).finally(takeUp) }, 200));

    routes.openapi(plugin, async () => {
      const { pluginZip } = await import("./setup/plugin.ts");
      return download({ name: "guichet.zip", mediaType: "application/zip", content: await pluginZip() });
    });
  }

  return { open: [webhookRoute], admin: [adminRoutes] };
}

async function checkJson(asked: Promise<Standing>): Promise<Omit<Standing, "currency"> & { obstacle: Finding | null }> {
  try {
    const { findings, statuses } = await asked;
    return { obstacle: null, findings, statuses };
  } catch (error) {
    if (!(error instanceof Obstacle)) throw error;
    return { obstacle: error.finding, findings: [], statuses: [] };
  }
}
