// Turns a platform into a module: its connector, its sync, and the jobs behind its webhooks and notes.
import { z } from "zod";
import { enqueue } from "../../db/queue/index.ts";
import type { Desk } from "../../desk/desk.ts";
import { described } from "../../desk/job-handler.ts";
import type { Module, SyncRequest } from "../../desk/module.ts";
import { applyUpdates } from "../../desk/tasks/updates.ts";
import type { Connector } from "../../shop/tasks/connector.ts";
import { jobKindsOf } from "../job-kinds.ts";
import type { Platform } from "../platform.ts";
import { periodicSync } from "../sync/catch-up.ts";
import { refreshHook, refreshJob } from "../sync/refresh.ts";
import { type Connection, connect } from "./connection.ts";
import { connectorFor } from "./connector.ts";
import { addNote, entryToNote } from "./order-notes.ts";
import { checked, refsSchema } from "./schemas.ts";
import { recordRefresher, refresherOf, sync } from "./sync.ts";
import { changedChatOrder } from "./tasks/chat-order.ts";

/** `isConnected` is for a platform whose keys can be given while the desk runs. Until then the module does nothing. */
export function platformModule(platform: Platform, isConnected = () => true): Module {
  const { name } = platform;
  const kinds = jobKindsOf(name);
  const refresh = recordRefresher();

  let made: Connection | undefined;
  function connection(desk: Desk): Connection {
    made ??= connect(platform, desk);
    return { ...made, staffLanguage: desk.config.staff_language ?? "en" };
  }

  async function syncShop(desk: Desk, request: SyncRequest): Promise<void> {
    if (isConnected()) await sync(connection(desk), desk, request);
  }

  /** Only the records' refs are taken from a webhook, so it does not matter how late or how often that comes. */
  function webhook(desk: () => Desk): Connector["webhook"] {
    return async (request, now) => {
      const records = checked(refsSchema, (await platform.webhook?.(request)) ?? [], `the webhook of ${name}`);
      const jobs = records.map(({ kind, ref }) => refreshJob(kinds.refresh, `${kind} ${ref}`, now));
      if (jobs.length > 0)
        await desk().store.database.write([], async (tx) => {
          for (const job of jobs) await enqueue(tx, job);
        });
      return [];
    };
  }

  return {
    name,
    isOffered: isConnected,
    connector: (desk) => ({
      ...connectorFor(platform, () => connection(desk())),
      webhook: platform.webhook && webhook(desk),
    }),
    hooks(desk) {
      const refresher = refresherOf(() => connection(desk()));
      return [refreshHook(name, refresher, desk)];
    },
    sync: syncShop,
    periodic: { [kinds.sync]: periodicSync(syncShop) },

    async on(event, tx) {
      if (!isConnected()) return;
      const changed = await changedChatOrder(event, name, tx);
      if (changed) await enqueue(tx, refreshJob(kinds.refresh, `order ${changed.ref}`, changed.at));
      const entry = platform.addNote && entryToNote(event, name);
      if (!entry) return;
      const job = { id: `${kinds.note} ${entry.id}`, kind: kinds.note, conversation: null, payload: entry.id };
      await enqueue(tx, { ...job, dueAt: entry.at });
    },

    jobs: {
      [kinds.refresh]: described<Desk>(
        async ({ payload }, desk) => {
          if (isConnected()) await applyUpdates(name, await refresh(connection(desk), recordIn(payload)), desk);
        },
        ({ payload }) => ({ from: name, subject: String(payload) }),
      ),
      [kinds.note]: described<Desk>(
        async ({ payload }, desk) => {
          if (isConnected()) await addNote(connection(desk), z.string().parse(payload), desk);
        },
        () => ({ to: name }),
      ),
    },
  };
}

function recordIn(payload: unknown) {
  const [kind, ...ref] = z.string().parse(payload).split(" ");
  return refsSchema.element.parse({ kind, ref: ref.join(" ") });
}
